// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/resource_text.h"
#include "commands/scontrol/scontrol_records.h"
#include "slurmtext/time_text.h"

#include <ranges>

namespace toroid {
namespace {

using std::chrono::minutes;
using Values = std::vector<ConfigValue>;

std::string schedulerParameters(const SchedulerConfig& scheduler)
{
    auto items =
        listItems(fmt::format("bf_interval={},bf_max_job_start={},bf_max_job_test={},bf_resolution={},bf_window={},"
                              "default_queue_depth={},sched_interval={},sched_max_job_start={}",
                              scheduler.backfillInterval.count(), scheduler.backfillMaxStarts, scheduler.backfillDepth,
                              scheduler.backfillResolution.count(), scheduler.backfillWindow / minutes(1),
                              scheduler.quickDepth, scheduler.mainInterval.count(), scheduler.mainMaxStarts));
    const auto addIfSet = [&](std::string_view key, std::int64_t value, std::int64_t defaultValue = 0) {
        if (value != defaultValue)
            items.push_back(fmt::format("{}={}", key, value));
    };
    addIfSet("batch_sched_delay", scheduler.batchDelay.count());
    addIfSet("bf_max_job_part", scheduler.backfillDepthPerPartition);
    addIfSet("bf_max_job_user", scheduler.backfillDepthPerUser);
    addIfSet("bf_min_age_reserve", scheduler.backfillMinAgeToReserve.count());
    addIfSet("max_switch_wait", scheduler.maxSwitchWait.count(), SchedulerConfig().maxSwitchWait.count());
    addIfSet("partition_job_depth", scheduler.partitionDepth);
    addIfSet("sched_min_interval", scheduler.minIntervalMicroseconds);
    if (scheduler.defer)
        items.emplace_back("defer");
    if (scheduler.killsInvalidDependencies)
        items.emplace_back("kill_invalid_depend");
    return joined(items, ",");
}

std::string selectParameters(const SelectConfig& select)
{
    if (!select.sharesNodes())
        return select.tracksMemory ? "CR_MEMORY" : "NONE";
    constexpr std::array units{"CR_CPU", "CR_CORE", "CR_SOCKET"};
    return fmt::format("{}{}{}", units[static_cast<std::size_t>(select.unit)], select.tracksMemory ? "_MEMORY" : "",
                       select.leastLoadedFirst ? ",CR_LLN" : "");
}

Values priorityValues(const PriorityConfig& priority)
{
    if (!priority.multifactor)
        return {{"PriorityType", "priority/basic"}};
    return {
        {"PriorityType", "priority/multifactor"},
        {"PriorityCalcPeriod", formatPaddedDuration(priority.calculationPeriod)},
        {"PriorityDecayHalfLife", formatPaddedDuration(priority.decayHalfLife)},
        {"PriorityFavorSmall", priority.favorSmall ? "Yes" : "No"},
        {"PriorityMaxAge", formatPaddedDuration(priority.maxAge)},
        {"PriorityWeightAge", std::to_string(priority.ageWeight)},
        {"PriorityWeightFairShare", std::to_string(priority.fairShareWeight)},
        {"PriorityWeightJobSize", std::to_string(priority.jobSizeWeight)},
        {"PriorityWeightPartition", std::to_string(priority.partitionWeight)},
        {"PriorityWeightQOS", std::to_string(priority.qosWeight)},
        {"PriorityWeightTRES", formatWeights(priority.tresWeights)},
    };
}

/// Returns the settings that have a value even if slurm.conf doesn't mention them.
Values settingsWithDefaults(const ClusterConfig& config)
{
    constexpr std::array selectTypes{"select/linear", "select/cons_res", "select/cons_tres"};
    constexpr std::array preemptTypes{"preempt/none", "preempt/partition_prio", "preempt/qos"};
    const auto& scheduler = config.scheduler;
    auto selectType = config.terms().selectType;
    if (selectType.empty())
        selectType = selectTypes[static_cast<std::size_t>(config.select.plugin)];
    return {
        {"ClusterName", config.name},
        describeMemoryRule("Def", config.select.defaultMemory),
        describeMemoryRule("Max", config.select.maxMemory),
        {"DisableRootJobs", config.disableRootJobs ? "Yes" : "No"},
        {"EnforcePartLimits", !config.enforcePartitionLimits ? "NO"
                              : config.anyPartitionSuffices  ? "ANY"
                                                             : "ALL"},
        {"FirstJobId", std::to_string(config.firstJobId)},
        {"GresTypes", joined(config.gresTypes, ",")},
        {"JobRequeue", config.requeuesJobs ? "1" : "0"},
        {"Licenses", formatLicences(config.licences)},
        {"MaxArraySize", std::to_string(config.maxArraySize)},
        {"MaxJobCount", std::to_string(config.maxJobCount)},
        {"MinJobAge", fmt::format("{} sec", config.minJobAge.count())},
        {"OverTimeLimit",
         config.overTimeLimit >= unlimited ? "UNLIMITED" : fmt::format("{} min", config.overTimeLimit / minutes(1))},
        {"PreemptMode", std::string(nameOf(config.preemptMode))},
        {"PreemptType", preemptTypes[static_cast<std::size_t>(config.preemptType)]},
        {"SchedulerParameters", schedulerParameters(scheduler)},
        {"SchedulerPolicy", std::string(wordFor(policies, scheduler.policy))},
        {"SchedulerType", scheduler.holdsNewJobs ? "sched/hold"
                          : scheduler.backfill   ? "sched/backfill"
                                                 : "sched/builtin"},
        {"SelectType", std::string(selectType)},
        {"SelectTypeParameters", selectParameters(config.select)},
        {"SlurmUser", config.slurmUser},
        {"SwitchType", config.adapters.empty() ? "switch/none" : "switch/nrt"},
        {"TopologyPlugin", config.switches.empty() ? "topology/none" : "topology/tree"},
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
    std::ranges::move(priorityValues(config.priority), std::back_inserter(values));
    // If a key is repeated, its last line counts. Passwords are never shown.
    std::ranges::copy_if(std::views::reverse(config.values), std::back_inserter(values),
                         [](const ConfigValue& value) { return !lowered(value.key).ends_with("pass"); });

    const auto lowerCaseKey = [](const ConfigValue& value) { return lowered(value.key); };
    std::ranges::stable_sort(values, {}, lowerCaseKey);
    values.erase(std::ranges::unique(values, {}, lowerCaseKey).begin(), values.end());
    return values;
}

} // namespace toroid
