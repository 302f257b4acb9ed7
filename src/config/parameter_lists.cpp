// SPDX-License-Identifier: GPL-3.0-only
#include "config/parameter_lists.h"

#include "config/known_keys.h"
#include "config/priority_settings.h"
#include "config/read_power.h"
#include "config/setting_values.h"

#include <algorithm>

namespace toroid {
namespace {

/// A reader returns false if it doesn't handle the key.
using ItemReader = Result<bool> (*)(const Setting&, ClusterConfig&);

constexpr auto hetJobPriorities = std::to_array<Keyword<HetJobPriority>>({
    {HetJobPriority::Lowest, "min"},
    {HetJobPriority::Average, "avg"},
    {HetJobPriority::Highest, "max"},
});

Result<std::int64_t> parsePriorityThreshold(std::string_view text)
{
    const auto priority = parseInteger(text);
    if (!priority || *priority < 0)
        return fail("'{}' is not a priority", excerpt(text));
    return *priority;
}

/// Reads the parameters that say which jobs get a planned start, and where.
Result<bool> readPlanningParameter(const Setting& item, SchedulerConfig& scheduler)
{
    const auto& value = item.value;
    if (item.is("bf_min_age_reserve"))
        scheduler.backfillMinAgeToReserve = Seconds(TRY(parseCount(value)));
    else if (item.is("bf_min_prio_reserve"))
        scheduler.backfillMinPriorityToPlan = TRY(parsePriorityThreshold(value));
    else if (item.is("bf_job_part_count_reserve"))
        scheduler.backfillPlansPerPartition = TRY(parseCount(value));
    else if (item.is("bf_max_job_array_resv"))
        scheduler.backfillPlansPerArray = TRY(parseCount(value));
    else if (item.is("bf_licenses"))
        scheduler.backfillPlansLicences = true;
    else if (item.is("bf_one_resv_per_job"))
        scheduler.backfillPlansInFirstPartition = true;
    else if (item.is("bf_busy_nodes"))
        scheduler.backfillPrefersBusyNodes = true;
    else if (item.is("bf_hetjob_prio"))
        scheduler.hetJobPriority = TRY(parseKeyword(hetJobPriorities, value));
    else if (item.is("bf_window_linear"))
        TRY(parseCount(value));
    else // This and bf_window_linear sharpen Slurm's estimate of when running jobs end, which is exact here.
        return item.is("bf_running_job_reserve");
    return true;
}

Result<bool> readBackfillParameter(const Setting& item, SchedulerConfig& scheduler)
{
    const auto& value = item.value;
    if (item.is("bf_interval") && value == "-1")
        scheduler.backfill = false;
    else if (item.is("bf_interval"))
        scheduler.backfillInterval = Seconds(TRY(parseCount(value, 1)));
    else if (item.is("bf_window"))
        scheduler.backfillWindow = std::chrono::minutes(TRY(parseCount(value, 1)));
    else if (item.is("bf_resolution"))
        scheduler.backfillResolution = Seconds(TRY(parseCount(value, 1)));
    else if (item.is("bf_max_job_test"))
        scheduler.backfillDepth = TRY(parseCount(value, 1));
    else if (item.is("bf_max_job_start"))
        scheduler.backfillMaxStarts = TRY(parseCount(value));
    else if (item.is("bf_max_job_part"))
        scheduler.backfillDepthPerPartition = TRY(parseCount(value));
    else if (item.is("bf_max_job_user"))
        scheduler.backfillDepthPerUser = TRY(parseCount(value));
    else if (item.is("bf_max_job_user_part"))
        scheduler.backfillDepthPerUserAndPartition = TRY(parseCount(value));
    else if (item.is("bf_max_job_assoc"))
        scheduler.backfillDepthPerAssociation = TRY(parseCount(value));
    else
        return item.is("bf_hetjob_immediate") || TRY(readPlanningParameter(item, scheduler));
    return true;
}

Result<bool> readDependencyParameter(const Setting& item, ClusterConfig& config)
{
    config.scheduler.killsInvalidDependencies |= item.is("kill_invalid_depend");
    return item.is("kill_invalid_depend");
}

Result<bool> readSchedulerParameter(const Setting& item, ClusterConfig& config)
{
    const auto& value = item.value;
    auto& scheduler = config.scheduler;
    if (item.is("defer"))
        scheduler.defer = true;
    else if (item.is("pack_serial_at_end"))
        config.select.packsSerialJobsAtEnd = true;
    else if (item.is("defer_batch"))
        scheduler.defersBatchJobs = true;
    else if (item.is("assoc_limit_stop"))
        scheduler.stopsAtAssociationLimit = true;
    else if (item.isAnyOf({"whole_hetjob", "whole_pack"}))
        scheduler.actsOnWholeHetJob = true;
    else if (item.is("max_array_tasks"))
        scheduler.maxArrayTasks = TRY(parseCount(value));
    else if (item.is("sched_interval") && value == "-1")
        scheduler.runsMainPass = false;
    else if (item.is("default_queue_depth"))
        scheduler.quickDepth = TRY(parseCount(value));
    else if (item.is("partition_job_depth"))
        scheduler.partitionDepth = TRY(parseCount(value));
    else if (item.is("sched_interval"))
        scheduler.mainInterval = Seconds(std::max(1, TRY(parseCount(value))));
    else if (item.is("sched_max_job_start"))
        scheduler.mainMaxStarts = TRY(parseCount(value));
    else if (item.is("batch_sched_delay"))
        scheduler.batchDelay = Seconds(TRY(parseCount(value)));
    else if (item.is("sched_min_interval"))
        scheduler.minIntervalMicroseconds = TRY(parseCount(value));
    else if (lowered(item.key).starts_with("preempt_"))
        return readPreemptParameter(item, config);
    else if (item.isAnyOf({"max_switch_wait", "max-switch-wait"}))
        scheduler.maxSwitchWait = Seconds(TRY(parseCount(value)));
    else
        return TRY(readDependencyParameter(item, config)) || TRY(readBackfillParameter(item, scheduler));
    return true;
}

Result<bool> readSelectParameter(const Setting& item, ClusterConfig& config)
{
    auto& select = config.select;
    if (item.isAnyOf({"CR_CPU", "CR_CPU_Memory", "CR_Memory"}))
        select.unit = SelectConfig::Unit::Cpu;
    else if (item.is("CR_Core") || item.is("CR_Core_Memory"))
        select.unit = SelectConfig::Unit::Core;
    else if (item.is("CR_Socket") || item.is("CR_Socket_Memory"))
        select.unit = SelectConfig::Unit::Socket;
    else if (item.is("CR_LLN"))
        select.leastLoadedFirst = true;
    else if (item.is("CR_ONE_TASK_PER_CORE"))
        select.hasOneTaskPerCore = true;
    else if (item.is("ENFORCE_BINDING_GRES"))
        select.enforcesGresBinding = true;
    else if (item.is("MULTIPLE_SHARING_GRES_PJ"))
        select.sharesMaySpanGpus = true;
    else if (item.is("LL_SHARED_GRES"))
        select.leastLoadedGpuFirst = true;
    else if (item.is("CR_Pack_Nodes"))
        select.packsTasks = true;
    else
        return false;
    select.tracksMemory |= lowered(item.key).ends_with("_memory");
    return true;
}

Result<bool> readEnforcement(const Setting& item, ClusterConfig& config)
{
    auto& accounting = config.accounting;
    // Slurm also takes `1` for associations, and `2` for associations and limits.
    accounting.enforceLimits |= item.isAnyOf({"limits", "safe", "all", "2"});
    accounting.enforceSafe |= item.isAnyOf({"safe", "all"});
    accounting.enforceQos |= item.is("qos") || item.is("all");
    accounting.enforceAssociations |= accounting.enforceLimits || accounting.enforceQos || item.is("associations")
                                      || item.is("wckeys") || item.is("1");
    const Words fullyModelledItems{"all", "associations", "limits", "qos", "safe", "none", "0", "1", "2"};
    return contains(fullyModelledItems, lowered(item.key));
}

/// config_overrides and node_reg_mem_percent are only accepted here, and used later to check the nodes' registrations.
Result<bool> readDaemonParameter(const Setting& item, ClusterConfig& /*config*/)
{
    return item.is("config_overrides") || item.is("node_reg_mem_percent");
}

Result<bool> readDebugFlag(const Setting& item, ClusterConfig& config)
{
    config.modes.debugNodeFeatures |= item.is("NodeFeatures");
    return item.is("NodeFeatures");
}

Result<bool> readTopologyParameter(const Setting& item, ClusterConfig& config)
{
    config.isDragonfly |= item.is("Dragonfly");
    return item.is("Dragonfly");
}

Result<bool> readLaunchParameter(const Setting& item, ClusterConfig& config)
{
    config.sortsMemory |= item.is("mem_sort");
    return item.is("mem_sort");
}

struct ParameterList {
    std::string_view key;
    /// Absent for a list with too many possible items to check their spelling.
    std::optional<KeyPlace> place;
    ItemReader read;
};

constexpr auto parameterLists = std::to_array<ParameterList>({
    {"SchedulerParameters", KeyPlace::SchedulerParameters, readSchedulerParameter},
    {"SelectTypeParameters", KeyPlace::SelectTypeParameters, readSelectParameter},
    {"DependencyParameters", KeyPlace::DependencyParameters, readDependencyParameter},
    {"SlurmctldParameters", std::nullopt, readDaemonParameter},
    {"SlurmdParameters", std::nullopt, readDaemonParameter},
    {"DebugFlags", std::nullopt, readDebugFlag},
    {"TopologyParam", std::nullopt, readTopologyParameter},
    {"LaunchParameters", std::nullopt, readLaunchParameter},
    {"PowerParameters", std::nullopt, readPowerParameter},
    {"PreemptParameters", std::nullopt, readPreemptParameter},
    {"PriorityFlags", KeyPlace::PriorityFlags, readPriorityFlag},
    {"AccountingStorageEnforce", KeyPlace::AccountingStorageEnforce, readEnforcement},
});

} // namespace

SchedulerConfig defaultSchedulerParameters()
{
    return {.backfillPlansPerArray = 20, .backfillPlansLicences = false};
}

bool readParameterList(const Location& where, const Setting& setting, ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto* list =
        std::ranges::find_if(parameterLists, [&](const ParameterList& row) { return setting.is(row.key); });
    if (list == parameterLists.end())
        return false;
    for (const auto& item : parameterItems(setting.value)) {
        const auto context = fmt::format("{}: {}={}", setting.key, excerpt(item.key), excerpt(item.value));
        const auto wasRead = withErrorContext(context, list->read(item, config));
        if (!diagnostics.reportIfFailed(where, wasRead) || *wasRead)
            continue;
        if (list->place)
            reportUnreadKey(*list->place, where, item.key, diagnostics);
        else
            diagnostics.notModelled(where, fmt::format("{}={}", list->key, item.key));
    }
    // bf_hetjob_immediate overrides bf_hetjob_prio, whichever comes first.
    if (setting.is("SchedulerParameters") && contains(listItems(lowered(setting.value)), "bf_hetjob_immediate"))
        config.scheduler.hetJobPriority = HetJobPriority::Lowest;
    return true;
}

} // namespace toroid
