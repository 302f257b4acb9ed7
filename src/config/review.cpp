// SPDX-License-Identifier: GPL-3.0-only
#include "config/review.h"

#include "config/accounts_file.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {
namespace {

/// Returns the bf_resolution that cuts a bf_window into as many time slices as Slurm's defaults do. It is at most ten
/// minutes, as few sites use longer slices.
Seconds advisedResolutionFor(Seconds window)
{
    constexpr int defaultSliceCount = 1440;
    return std::min(window / defaultSliceCount, Seconds(600));
}

class Reviewer {
public:
    Reviewer(const ClusterConfig& config, const GeneralSettings& general, Diagnostics& diagnostics)
        : m_config(config)
        , m_general(general)
        , m_diagnostics(diagnostics)
    {
    }

    void reviewBackfillWindow()
    {
        const Partition* longestPartition = nullptr;
        for (const auto& partition : m_config.partitions) {
            if (partition.maxTime != unlimited
                && (longestPartition == nullptr || partition.maxTime > longestPartition->maxTime))
                longestPartition = &partition;
        }
        const auto& scheduler = m_config.scheduler;
        if (!scheduler.backfill || longestPartition == nullptr || longestPartition->maxTime <= scheduler.backfillWindow)
            return;
        constexpr auto minute = std::chrono::minutes(1);
        const auto resolution = std::max(scheduler.backfillResolution, advisedResolutionFor(longestPartition->maxTime));
        advise("SchedulerParameters",
               fmt::format("bf_window ({} minutes) is shorter than the MaxTime of partition {} ({}), so large jobs can "
                           "starve; set bf_window={},bf_resolution={} in SchedulerParameters",
                           scheduler.backfillWindow / minute, longestPartition->name,
                           formatDuration(longestPartition->maxTime), longestPartition->maxTime / minute,
                           resolution.count()));
    }

    void reviewSchedulerParameters()
    {
        const auto& scheduler = m_config.scheduler;
        const auto resolution = advisedResolutionFor(scheduler.backfillWindow);
        const bool hasFarTooManySlices = scheduler.backfillResolution * 4 <= resolution;
        if (scheduler.backfill && hasFarTooManySlices)
            advise("SchedulerParameters",
                   fmt::format("bf_window holds {} slices of bf_resolution, which makes backfill slow; set "
                               "bf_resolution={}",
                               scheduler.backfillWindow / scheduler.backfillResolution, resolution.count()));
        if (m_general.valueOf("SchedulerParameters").find("max-switch-wait") != std::string::npos)
            advise("SchedulerParameters", "Toroid takes max-switch-wait, but Slurm ignores it; write max_switch_wait");
    }

    void reviewQueueSize()
    {
        constexpr std::int64_t arraysThatShouldFit = 4;
        if (const auto advisedJobCount = arraysThatShouldFit * m_config.maxArraySize;
            m_config.maxJobCount < advisedJobCount)
            advise(isSet("MaxJobCount") ? "MaxJobCount" : "MaxArraySize",
                   fmt::format("MaxJobCount ({}) is not much larger than MaxArraySize ({}), so a few arrays fill the "
                               "queue; raise MaxJobCount to {} or more, or lower MaxArraySize",
                               m_config.maxJobCount, m_config.maxArraySize, advisedJobCount));
    }

    void reviewSelectSettings()
    {
        const auto& select = m_config.select;
        const auto parameters = listItems(m_general.valueOf("SelectTypeParameters"));
        const auto namesCpuCoreOrSocket = std::ranges::any_of(parameters, [](const std::string& item) {
            return item.starts_with("cr_cpu") || item.starts_with("cr_socket") || item == "cr_core"
                   || item == "cr_core_memory";
        });
        if (!select.sharesNodes() && namesCpuCoreOrSocket)
            warn("SelectTypeParameters", "jobs get whole nodes whatever SelectTypeParameters says; set "
                                         "SelectType=select/cons_tres to share them");
        if (select.sharesNodes() && !namesCpuCoreOrSocket && contains(parameters, "cr_memory"))
            warn("SelectTypeParameters", "CR_Memory is treated as CR_CPU_Memory, so jobs don't share CPUs; give "
                                         "partitions OverSubscribe=FORCE if they should");
        for (const std::string rule : {"DefMemPer", "MaxMemPer"}) {
            if (isSet(rule + "CPU") && isSet(rule + "Node"))
                warn(rule + "CPU", fmt::format("{0}CPU is ignored, as {0}Node is set too; keep one of the two", rule));
        }
        const auto hasNoDefaultMemory = [](const Partition& partition) {
            return partition.defaultMemory.megabytes == 0;
        };
        if (select.sharesNodes() && select.tracksMemory && select.defaultMemory.megabytes == 0
            && std::ranges::any_of(m_config.partitions, hasNoDefaultMemory))
            advise(isSet("SelectTypeParameters") ? "SelectTypeParameters" : "SelectType",
                   "a job that doesn't ask for memory takes all of a node's; set DefMemPerCPU");
    }

    void reviewPreemption()
    {
        const bool hasMode = m_config.preemptMode != PreemptMode::Off;
        const bool hasType = m_config.preemptType != PreemptType::None;
        if (hasMode && !hasType)
            warn("PreemptMode",
                 "nothing is preempted without a PreemptType; set preempt/partition_prio or preempt/qos");
        const auto words = listItems(m_general.valueOf("PreemptMode"));
        const bool gang = contains(words, "gang");
        if (hasType && !hasMode && !gang)
            warn("PreemptType",
                 "Slurm refuses a PreemptType while PreemptMode is OFF; set CANCEL, REQUEUE or SUSPEND,GANG");
    }

    void reviewPriority()
    {
        const auto& priority = m_config.priority;
        if (priority.hasWeights() && !priority.multifactor)
            advise("PriorityType", "the priority weights are not in use; set PriorityType=priority/multifactor");
        if (!priority.hasWeights() && priority.multifactor && isSet("PriorityType"))
            advise("PriorityType",
                   "all priority weights are 0; set PriorityWeightAge, PriorityWeightFairshare or another");
        reviewTresWeights(m_general.lineOf("PriorityWeightTRES"), priority.tresWeights);
        if (!m_config.accounting.associations.empty() && !m_config.accounting.enforceAssociations)
            advise("AccountingStorageEnforce", "accounts, QOS and their limits are known but not enforced; set "
                                               "AccountingStorageEnforce=associations,limits,qos");
    }

    void reviewPartition(const Location& where, const Partition& partition)
    {
        const auto context = "partition " + partition.name;
        if (partition.defaultTime && *partition.defaultTime > partition.maxTime)
            m_diagnostics.warning(where, context + ": DefaultTime is longer than MaxTime; shorten it");
        if (partition.minNodes > partition.maxNodes)
            m_diagnostics.warning(where, context + ": MinNodes is above MaxNodes, so no job fits; lower it");
        if (!partition.defaultTime && m_config.scheduler.backfill && !partition.nodes.empty())
            m_diagnostics.advice(where,
                                 fmt::format("{} has no DefaultTime, so jobs without --time get MaxTime ({}) and "
                                             "backfill plans badly; set a DefaultTime that suits most jobs",
                                             context, formatDuration(partition.maxTime)));
        reviewTresWeights(where, partition.billingWeights);
        reviewAccountAndQosNames(where, partition);
    }

private:
    [[nodiscard]] bool isSet(std::string_view key) const { return !m_general.valueOf(key).empty(); }
    void warn(std::string_view key, std::string_view text) { m_diagnostics.warning(m_general.lineOf(key), text); }
    void advise(std::string_view key, std::string_view text) { m_diagnostics.advice(m_general.lineOf(key), text); }

    void reviewTresWeights(const Location& where, const std::vector<TresWeight>& weights)
    {
        for (const auto& [name, weight] : weights) {
            if (!name.starts_with("gres/") && !name.starts_with("license/")) {
                if (name != "cpu" && name != "mem" && name != "node")
                    m_diagnostics.notModelled(where, {}, "the weight of " + name);
            } else if (!contains(m_config.accounting.trackedTres, name)) {
                m_diagnostics.warning(where, fmt::format("Slurm weighs {} only if it is tracked; add it to "
                                                         "AccountingStorageTRES",
                                                         excerpt(name)));
            }
        }
    }

    void reviewAccountAndQosNames(const Location& where, const Partition& partition)
    {
        const auto& accounting = m_config.accounting;
        if (accounting.associations.empty()) {
            if (!partition.qos.empty())
                m_diagnostics.notModelled(where, "QOS", "a partition's QOS without an accounts file");
            if (const auto& allowedQos = partition.access.allowQos;
                !allowedQos.empty() && !contains(allowedQos, "normal"))
                m_diagnostics.warning(
                    where, fmt::format("partition {} takes only jobs with --qos={}, as no user has a default QOS; "
                                       "give them one in a file that toroid.conf names with Accounts=FILE",
                                       partition.name, joined(allowedQos, " or ")));
            return;
        }
        const auto accounts = accountNamesOf(accounting);
        const auto qos = qosNamesOf(accounting);
        const auto warnOfUnknownNames = [&](std::string_view key, const Words& names, const Words& knownNames) {
            for (const auto& name : names) {
                if (!contains(knownNames, name))
                    m_diagnostics.warning(where, fmt::format("{}: the accounts file has no {}{}", key, excerpt(name),
                                                             didYouMean(name, knownNames, "add it there")));
            }
        };
        warnOfUnknownNames("QOS", listItems(partition.qos), qos);
        warnOfUnknownNames("AllowQos", partition.access.allowQos, qos);
        warnOfUnknownNames("DenyQos", partition.access.denyQos, qos);
        warnOfUnknownNames("AllowAccounts", partition.access.allowAccounts, accounts);
        warnOfUnknownNames("DenyAccounts", partition.access.denyAccounts, accounts);
    }

    const ClusterConfig& m_config;
    const GeneralSettings& m_general;
    Diagnostics& m_diagnostics;
};

} // namespace

void reviewSettings(const ClusterConfig& config, const GeneralSettings& general,
                    const std::vector<Location>& partitionLines, Diagnostics& diagnostics)
{
    Reviewer reviewer(config, general, diagnostics);
    reviewer.reviewBackfillWindow();
    reviewer.reviewSchedulerParameters();
    reviewer.reviewQueueSize();
    reviewer.reviewSelectSettings();
    reviewer.reviewPreemption();
    reviewer.reviewPriority();
    for (std::size_t number = 0; number < partitionLines.size(); ++number)
        reviewer.reviewPartition(partitionLines[number], config.partitions[number]);
    if (!partitionLines.empty() && std::ranges::none_of(config.partitions, &Partition::isDefault))
        diagnostics.advice(partitionLines.front(), "every job must name its partition; give one Default=YES");
}

} // namespace toroid
