// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/report.h"
#include "commands/core/resource_text.h"
#include "commands/scontrol/scontrol_gpus.h"
#include "commands/scontrol/scontrol_records.h"
#include "config/setting_values.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <ranges>

namespace toroid {
namespace {

using std::chrono::minutes;
using Values = std::vector<ConfigValue>;

/// Returns the value that slurm.conf gives the key, or nothing.
std::optional<std::string> writtenValue(const ClusterConfig& config, std::string_view key)
{
    const auto values = std::views::reverse(config.values);
    const auto found =
        std::ranges::find_if(values, [&](const ConfigValue& value) { return equalsIgnoringCase(value.key, key); });
    return found != values.end() && !found->value.empty() ? std::optional(found->value) : std::nullopt;
}

/// Lists the parameters that differ from their defaults.
std::string schedulerParameters(const SchedulerConfig& scheduler)
{
    const SchedulerConfig defaults;
    Words items;
    const auto addIfNotDefault = [&]<class T>(std::string_view key, T SchedulerConfig::* member, T unit = T{1}) {
        if (scheduler.*member != defaults.*member)
            items.push_back(fmt::format("{}={}", key, scheduler.*member / unit));
    };
    addIfNotDefault("batch_sched_delay", &SchedulerConfig::batchDelay);
    addIfNotDefault("bf_interval", &SchedulerConfig::backfillInterval);
    addIfNotDefault("bf_max_job_part", &SchedulerConfig::backfillDepthPerPartition);
    addIfNotDefault("bf_max_job_start", &SchedulerConfig::backfillMaxStarts);
    addIfNotDefault("bf_max_job_test", &SchedulerConfig::backfillDepth);
    addIfNotDefault("bf_max_job_user", &SchedulerConfig::backfillDepthPerUser);
    addIfNotDefault("bf_min_age_reserve", &SchedulerConfig::backfillMinAgeToReserve);
    addIfNotDefault("bf_resolution", &SchedulerConfig::backfillResolution);
    addIfNotDefault("bf_window", &SchedulerConfig::backfillWindow, Seconds(minutes(1)));
    addIfNotDefault("default_queue_depth", &SchedulerConfig::quickDepth);
    addIfNotDefault("max_switch_wait", &SchedulerConfig::maxSwitchWait);
    addIfNotDefault("partition_job_depth", &SchedulerConfig::partitionDepth);
    addIfNotDefault("sched_interval", &SchedulerConfig::mainInterval);
    addIfNotDefault("sched_max_job_start", &SchedulerConfig::mainMaxStarts);
    addIfNotDefault("sched_min_interval", &SchedulerConfig::minIntervalMicroseconds);
    if (scheduler.defer)
        items.emplace_back("defer");
    return joined(items, ",");
}

/// Derives SchedulerType where slurm.conf doesn't set it. The default is sched/backfill, so if slurm.conf has
/// SchedulerParameters and backfill is off, bf_interval=-1 must have turned it off, which doesn't change the plugin.
std::string schedulerType(const ClusterConfig& config)
{
    if (config.scheduler.holdsNewJobs)
        return "sched/hold";
    return config.scheduler.backfill || writtenValue(config, "SchedulerParameters") ? "sched/backfill"
                                                                                    : "sched/builtin";
}

std::string topologyPlugin(const ClusterConfig& config)
{
    const auto* topology = config.findTopology("");
    if (topology != nullptr && topology->kind == TopologyKind::Block)
        return "topology/block";
    return config.switches.empty() ? "topology/none" : "topology/tree";
}

/// cpu, mem, energy and node are tracked whether or not slurm.conf names them.
std::string trackedResources(const ClusterConfig& config)
{
    Words names{"cpu", "mem", "energy", "node"};
    const auto written = writtenValue(config, "AccountingStorageTRES");
    for (const auto& item : written ? listItems(*written) : config.accounting.trackedTres) {
        if (const auto name = parseTresName(item).value_or(item); !contains(names, name))
            names.push_back(name);
    }
    return joined(names, ",");
}

std::string formatPriorityFlags(const PriorityConfig& priority)
{
    Words flags;
    for (const auto& [name, member] : priorityFlags) {
        if (priority.*member)
            flags.emplace_back(name);
    }
    if (!priority.fairTree)
        flags.emplace_back("NO_FAIR_TREE");
    return joined(flags, ",");
}

std::string selectParameters(const SelectConfig& select)
{
    if (!select.sharesNodes())
        return select.tracksMemory ? "CR_MEMORY" : "NONE";
    constexpr std::array units{"CR_CPU", "CR_CORE", "CR_SOCKET"};
    return fmt::format("{}{}{}{}{}", units[static_cast<std::size_t>(select.unit)], select.tracksMemory ? "_MEMORY" : "",
                       select.leastLoadedFirst ? ",CR_LLN" : "", select.packsTasks ? ",CR_PACK_NODES" : "",
                       formatInsideNodeFlags(select));
}

Values priorityValues(const PriorityConfig& priority)
{
    if (!priority.multifactor)
        return {};
    return {
        {"FairShareDampeningFactor", std::to_string(priority.dampeningFactor)},
        {"PriorityCalcPeriod", formatPaddedDuration(priority.calculationPeriod)},
        {"PriorityDecayHalfLife", formatPaddedDuration(priority.decayHalfLife)},
        {"PriorityFavorSmall", priority.favorSmall ? "Yes" : "No"},
        {"PriorityMaxAge", formatPaddedDuration(priority.maxAge)},
        {"PriorityUsageResetPeriod", std::string(keywordFor(usageResetPeriods, priority.usageResetPeriod))},
        {"PriorityWeightAge", std::to_string(priority.ageWeight)},
        {"PriorityWeightAssoc", std::to_string(priority.associationWeight)},
        {"PriorityWeightFairShare", std::to_string(priority.fairShareWeight)},
        {"PriorityWeightJobSize", std::to_string(priority.jobSizeWeight)},
        {"PriorityWeightPartition", std::to_string(priority.partitionWeight)},
        {"PriorityWeightQOS", std::to_string(priority.qosWeight)},
    };
}

/// Returns the plugins and their parameters as slurm.conf has them, even where Toroid doesn't model them. A setting
/// that slurm.conf lacks is derived from the cluster, because an anonymised file or a trace has no slurm.conf.
Values pluginValues(const ClusterConfig& config)
{
    constexpr std::array selectTypes{"select/linear", "select/cons_res", "select/cons_tres"};
    constexpr std::array preemptTypes{"preempt/none", "preempt/partition_prio", "preempt/qos"};
    auto selectType = config.traits().selectType;
    if (selectType.empty())
        selectType = selectTypes[static_cast<std::size_t>(config.select.plugin)];
    const auto asWritten = [&](const char* key, std::string_view derived) {
        return ConfigValue{key, writtenValue(config, key).value_or(std::string(derived))};
    };
    const auto inCapitals = [&](const char* key, std::string_view derived) {
        return ConfigValue{key, uppered(asWritten(key, derived).value)};
    };
    return {
        inCapitals("PreemptMode",
                   fmt::format("{}{}", nameOf(config.preemptMode), config.scheduler.gangScheduling ? ",GANG" : "")),
        asWritten("PreemptType", preemptTypes[static_cast<std::size_t>(config.preemptType)]),
        inCapitals("PriorityFlags", formatPriorityFlags(config.priority)),
        asWritten("PriorityType", config.priority.multifactor ? "priority/multifactor" : "priority/basic"),
        asWritten("PriorityWeightTRES", formatWeights(config.priority.tresWeights)),
        asWritten("SchedulerParameters", schedulerParameters(config.scheduler)),
        {"SchedulerTimeSlice", fmt::format("{} sec", config.scheduler.timeSlice.count())},
        asWritten("SchedulerType", schedulerType(config)),
        asWritten("SelectType", selectType),
        inCapitals("SelectTypeParameters", selectParameters(config.select)),
        asWritten("SwitchType", config.adapters.empty() ? "switch/none" : "switch/nrt"),
        asWritten("TopologyPlugin", topologyPlugin(config)),
    };
}

/// Returns the settings, other than those of plugins and priority, that have a value even if slurm.conf doesn't mention
/// them.
Values settingsWithDefaults(const ClusterConfig& config)
{
    return {
        {"AccountingStorageTRES", trackedResources(config)},
        {"AllowSpecResourcesUsage", config.select.jobsMaySpecialise ? "yes" : "no"},
        {"ClusterName", config.name},
        describeMemoryRule("Def", config.select.defaultMemory),
        describeMemoryRule("Max", config.select.maxMemory),
        {"DisableRootJobs", config.disableRootJobs ? "Yes" : "No"},
        {"EnforcePartLimits", !config.enforcePartitionLimits ? "NO"
                              : config.anyPartitionSuffices  ? "ANY"
                                                             : "ALL"},
        {"FirstJobId", std::to_string(config.firstJobId)},
        {"GresTypes", joined(config.gresTypes, ",")},
        {"JobDefaults", formatGpuDefaults(config.select.gpuDefaults)},
        {"JobRequeue", config.requeuesJobs ? "1" : "0"},
        {"Licenses", formatLicences(config.licences)},
        {"MaxArraySize", std::to_string(config.maxArraySize)},
        {"MaxJobCount", std::to_string(config.maxJobCount)},
        {"MinJobAge", fmt::format("{} sec", config.minJobAge.count())},
        {"OverTimeLimit",
         config.overTimeLimit >= unlimited ? "UNLIMITED" : fmt::format("{} min", config.overTimeLimit / minutes(1))},
        {"PreemptExemptTime", formatPaddedDuration(config.preemption.exemptTime)},
        {"SchedulerPolicy", std::string(keywordFor(policies, config.scheduler.policy))},
        {"SlurmUser", config.slurmUser},
    };
}

} // namespace

ConfigValue describeMemoryRule(std::string_view prefix, const MemoryRule& rule)
{
    return {fmt::format("{}MemPer{}", prefix, rule.perCpu ? "CPU" : "Node"),
            rule.megabytes > 0 ? std::to_string(rule.megabytes) : "UNLIMITED"};
}

std::vector<ConfigValue> describeConfig(const ClusterState& state)
{
    const auto& config = *state.config;
    auto values = settingsWithDefaults(config);
    std::ranges::move(pluginValues(config), std::back_inserter(values));
    std::ranges::move(priorityValues(config.priority), std::back_inserter(values));
    // Add slurm.conf's other settings, except for passwords. Of equal keys, only the first is kept below, so reverse
    // the lines to let the last one count.
    std::ranges::copy_if(std::views::reverse(config.values), std::back_inserter(values),
                         [](const ConfigValue& value) { return !lowered(value.key).ends_with("pass"); });

    const auto lowerCaseKey = [](const ConfigValue& value) { return lowered(value.key); };
    std::ranges::stable_sort(values, {}, lowerCaseKey);
    values.erase(std::ranges::unique(values, {}, lowerCaseKey).begin(), values.end());
    // Slurm shows an empty value as `(null)`, except for PriorityFlags.
    for (auto& [key, value] : values)
        value = key == "PriorityFlags" ? value : orNull(value);
    return values;
}

} // namespace toroid
