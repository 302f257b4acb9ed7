// SPDX-License-Identifier: GPL-3.0-only
#include "config/general_settings.h"

#include "cluster/job.h"
#include "config/known_keys.h"
#include "config/mcs_settings.h"
#include "config/parameter_lists.h"
#include "config/partition_settings.h"
#include "config/priority_settings.h"
#include "config/read_slurm_version.h"
#include "config/setting_values.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr int maxArraySizeLimit = 4'000'001;

Result<Words> parseTrackedTres(std::string_view text)
{
    Words names;
    for (const auto& item : listItems(text)) {
        const auto name = TRY(parseTresName(item));
        if ((name.starts_with("gres/") || name.starts_with("license/")) && !contains(names, name))
            names.push_back(name);
    }
    return names;
}

/// Reads the settings that affect only jobs that really run.
Result<bool> readExecutionSetting(const Setting& setting, ExecutionConfig& execution)
{
    const auto mentions = [&](std::string_view plugin) {
        return lowered(setting.value).find(plugin) != std::string::npos;
    };
    const bool isPlugin = setting.isAnyOf({"TaskPlugin", "ProctrackType", "JobAcctGatherType"});
    if (setting.is("KillWait"))
        execution.killWait = Seconds(TRY(parseCount(setting.value)));
    else if (setting.is("Prolog") || setting.is("Epilog"))
        (setting.is("Prolog") ? execution.prolog : execution.epilog) = setting.value;
    else if (setting.is("InactiveLimit"))
        return parseInteger(setting.value) == 0; // Only 0 is modelled: Toroid never purges an inactive job.
    else if (!isPlugin)
        return false;
    execution.confinement.usesCgroups |= isPlugin && mentions("cgroup");
    execution.confinement.bindsTasks |= isPlugin && mentions("affinity");
    return true;
}

/// Returns whether the key is read by the code for modes, boots or layouts, which needs the nodes first.
bool isReadAfterNodes(const Setting& setting)
{
    return setting.isAnyOf({"Layouts", "NodeFeaturesPlugins", "RebootProgram", "ResumeProgram", "ResumeTimeout",
                            "SuspendExcNodes", "SuspendProgram", "SuspendTime", "TreeWidth", "ResumeRate",
                            "SuspendRate", "SuspendExcParts", "SuspendExcStates", "SuspendTimeout"});
}

Result<bool> readResourceSetting(const Setting& setting, ClusterConfig& config)
{
    // Keys are applied in alphabetical order, so ...PerNode overrides ...PerCPU, as in Slurm.
    if (setting.is("DefMemPerCPU") || setting.is("DefMemPerNode"))
        config.select.defaultMemory = TRY(parseMemoryRule(setting));
    else if (setting.is("MaxMemPerCPU") || setting.is("MaxMemPerNode"))
        config.select.maxMemory = TRY(parseMemoryRule(setting));
    else if (setting.is("DefCpuPerGPU"))
        config.select.gpuDefaults.cpus = TRY(parseCount(setting.value));
    else if (setting.is("DefMemPerGPU"))
        config.select.gpuDefaults.memoryMb = TRY(parseCount(setting.value));
    else if (setting.is("AllowSpecResourcesUsage"))
        config.select.jobsMaySpecialise = TRY(parseYesNo(setting.value));
    else if (setting.is("GresTypes"))
        config.gresTypes = listItems(setting.value);
    else if (setting.is("Licenses"))
        config.licences = TRY(parseLicenceCounts(setting.value));
    else if (setting.is("MaxNodeCount"))
        config.maxNodeCount = TRY(parseCount(setting.value));
    else if (setting.is("ResvOverRun"))
        config.reservationOverrun = TRY(parseOverTimeLimit(setting.value));
    else if (setting.is("CompleteWait"))
        config.completeWait = Seconds(TRY(parseCount(setting.value)));
    else if (setting.is("AccountingStorageTRES"))
        config.accounting.trackedTres = TRY(parseTrackedTres(setting.value));
    else
        return TRY(readExecutionSetting(setting, config.execution)) || TRY(readPrioritySetting(setting, config));
    return true;
}

/// Reads a setting that is neither in `pluginChoices` nor a list of parameters. Returns false if it is not modelled.
Result<bool> readOrdinarySetting(const Setting& setting, ClusterConfig& config)
{
    const auto& value = setting.value;
    if (setting.is("ClusterName")) {
        config.name = value;
    } else if (setting.is("SlurmUser")) {
        config.slurmUser = value;
    } else if (setting.is("FirstJobId")) {
        config.firstJobId = std::min<JobId>(TRY(parseCount(value, 1)), highestJobId);
    } else if (setting.is("MaxJobCount")) {
        config.maxJobCount = TRY(parseCount(value, 1));
    } else if (setting.is("MaxArraySize")) {
        config.maxArraySize = TRY(parseCount(value));
        if (config.maxArraySize > maxArraySizeLimit)
            return fail("{} is above the limit of {}", value, maxArraySizeLimit);
    } else if (setting.is("MinJobAge")) {
        config.minJobAge = Seconds(TRY(parseCount(value)));
    } else if (setting.is("EnforcePartLimits")) {
        const bool enforcesAll = equalsIgnoringCase(value, "ALL");
        const auto enforcesAny = enforcesAll ? false : equalsIgnoringCase(value, "ANY") ? true : parseYesNo(value);
        if (!enforcesAny)
            return fail("'{}' is not one of ALL, ANY, NO", excerpt(value));
        config.anyPartitionSuffices = *enforcesAny;
        config.enforcePartitionLimits = enforcesAll || *enforcesAny;
    } else if (setting.is("DisableRootJobs")) {
        config.disableRootJobs = TRY(parseYesNo(value));
    } else if (setting.isAnyOf({"MCSPlugin", "MCSParameters"})) {
        TRY(readMcsSetting(setting, config.mcs));
    } else if (setting.is("JobRequeue")) {
        config.requeuesJobs = TRY(parseYesNo(value));
    } else if (setting.is("OverTimeLimit")) {
        config.overTimeLimit = TRY(parseOverTimeLimit(value));
    } else if (setting.isAnyOf({"PreemptMode", "PreemptExemptTime"})) {
        TRY(readPreemptionSetting(setting, config));
    } else if (setting.is("SchedulerTimeSlice")) {
        config.scheduler.timeSlice = Seconds(TRY(parseCount(value, 5)));
    } else {
        return readResourceSetting(setting, config);
    }
    return true;
}

struct PluginChoice {
    std::string_view key;
    /// The first modelled plugin replaces the `unmodelledPlugins`, which Slurm has and Toroid doesn't. It is also the
    /// default, unless that depends on the release.
    std::string_view modelledPlugins;
    std::string_view unmodelledPlugins;
};

constexpr auto pluginChoices = std::to_array<PluginChoice>({
    {"SchedulerType", "sched/backfill,sched/builtin,sched/hold", "sched/wiki,sched/wiki2,sched/gang"},
    {"SelectType", "select/linear,select/cons_res,select/cons_tres,select/bluegene",
     "select/cray,select/cray_aries,select/alps,select/serial"},
    {"PriorityType", "priority/basic,priority/multifactor", "priority/multifactor2"},
    {"PreemptType", "preempt/none,preempt/partition_prio,preempt/qos", "preempt/job_prio"},
    {"LaunchType", "launch/slurm,launch/poe,launch/runjob", "launch/aprun"},
    {"SwitchType", "switch/none,switch/nrt",
     "switch/cray,switch/cray_aries,switch/generic,switch/hpe_slingshot,switch/nvidia_imex"},
    {"TopologyPlugin", "topology/none,topology/tree,topology/block,topology/default,topology/flat",
     "topology/3d_torus,topology/hypercube,topology/node_rank"},
});

void checkPlugin(const PluginChoice& choice, const Location& where, const std::string& plugin, Diagnostics& diagnostics)
{
    const auto modelledPlugins = listItems(choice.modelledPlugins);
    if (contains(modelledPlugins, plugin))
        return;
    const bool isSlurmPlugin = contains(listItems(choice.unmodelledPlugins), plugin);
    diagnostics.warning(
        where,
        fmt::format("{} is {}, so {} is used{}", excerpt(plugin), isSlurmPlugin ? "not modelled" : "unknown",
                    modelledPlugins.front(),
                    didYouMean(plugin, modelledPlugins, "choose from " + joined(modelledPlugins, ", "))),
        Finding::Kind::UnsupportedPlugin);
}

void applyPlugins(const GeneralSettings& settings, ClusterConfig& config)
{
    const auto pluginOf = [&](std::string_view key) {
        const auto plugin = settings.valueOf(key);
        return plugin.empty() ? std::string(defaultPluginOf(key, config.slurmVersion)) : plugin;
    };
    const auto scheduler = settings.valueOf("SchedulerType");
    config.scheduler.holdsNewJobs = scheduler == "sched/hold";
    config.scheduler.backfill &= scheduler != "sched/builtin" && scheduler != "sched/hold";
    config.priority.multifactor = pluginOf("PriorityType") == "priority/multifactor";

    const auto select = pluginOf("SelectType");
    if (select == "select/cons_res")
        config.select.plugin = SelectConfig::Plugin::ConsRes;
    else if (select == "select/cons_tres")
        config.select.plugin = SelectConfig::Plugin::ConsTres;
    else if (select == "select/bluegene")
        config.select = {};
    // SelectTypeParameters defaults to CR_Core_Memory.
    if (config.select.sharesNodes() && settings.valueOf("SelectTypeParameters").empty())
        config.select.tracksMemory = true;

    const auto preempt = settings.valueOf("PreemptType");
    if (preempt == "preempt/partition_prio")
        config.preemptType = PreemptType::Partition;
    else if (preempt == "preempt/qos")
        config.preemptType = PreemptType::Qos;

    const auto launch = settings.valueOf("LaunchType");
    if (launch == "launch/poe")
        config.execution.launcher = Launcher::Poe;
    else if (launch == "launch/runjob")
        config.execution.launcher = Launcher::Runjob;
}

void applySetting(const Location& where, const Setting& setting, ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto hasKey = [&](const auto& row) { return setting.is(row.key); };
    if (const auto* plugins = std::ranges::find_if(pluginChoices, hasKey); plugins != pluginChoices.end())
        checkPlugin(*plugins, where, lowered(setting.value), diagnostics);
    else if (!readParameterList(where, setting, config, diagnostics))
        reportReadResult(KeyPlace::General, where, setting.key, readOrdinarySetting(setting, config), diagnostics);
}

} // namespace

void GeneralSettings::add(const ConfigLine& line)
{
    for (auto setting : line.settings) {
        auto& entry = m_entries[lowered(setting.key)];
        // Each backup controller has its own SlurmctldHost line.
        if (!entry.setting.value.empty() && setting.is("SlurmctldHost"))
            setting.value = entry.setting.value + ',' + setting.value;
        else if (!entry.setting.value.empty() && entry.setting.value != setting.value)
            m_diagnostics.advice(line.where, fmt::format("{} replaces the value given at {}; keep one of the two",
                                                         excerpt(setting.key), entry.where.text()));
        entry = {line.where, std::move(setting)};
    }
}

void GeneralSettings::applyTo(ClusterConfig& config) const
{
    for (const auto& [key, entry] : m_entries) {
        config.values.push_back({standardSpelling(KeyPlace::General, entry.setting.key), entry.setting.value});
        // A BlueGene takes no topology plugin. reviewBlueGene() says so, whereas checkPlugin() would suggest another
        // one.
        const bool isReviewedLater = entry.setting.is("TopologyPlugin") && valueOf("SelectType") == "select/bluegene";
        if (!entry.setting.value.empty() && !isReadAfterNodes(entry.setting) && !isReviewedLater)
            applySetting(entry.where, entry.setting, config, m_diagnostics);
    }
    applyPlugins(*this, config);
}

std::string GeneralSettings::valueOf(std::string_view key) const
{
    return lowered(textOf(key));
}

std::string GeneralSettings::textOf(std::string_view key) const
{
    const auto found = m_entries.find(lowered(key));
    return found == m_entries.end() ? "" : found->second.setting.value;
}

bool GeneralSettings::hasConfigOverrides() const
{
    return valueOf("SlurmdParameters").find("config_overrides") != std::string::npos;
}

Location GeneralSettings::lineOf(std::string_view key) const
{
    const auto found = m_entries.find(lowered(key));
    return found == m_entries.end() ? Location{m_file} : found->second.where;
}

} // namespace toroid
