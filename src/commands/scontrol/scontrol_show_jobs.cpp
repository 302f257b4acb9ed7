// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/batch_host.h"
#include "cluster/file_patterns.h"
#include "cluster/job_option.h"
#include "cluster/job_record.h"
#include "commands/core/report.h"
#include "commands/core/resource_text.h"
#include "commands/core/steps.h"
#include "commands/scontrol/scontrol_gpus.h"
#include "commands/scontrol/scontrol_records.h"
#include "hardware/network/allocation_text.h"
#include "scheduler/priority/preemption.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <fmt/ranges.h>

namespace toroid {
namespace {

std::string timeText(std::optional<Time> time)
{
    return Cell::time(time, "Unknown").text;
}

std::string jobIdLine(const JobGroup& group)
{
    const auto& job = *group.job;
    auto line = fmt::format("JobId={} ", group.rawId());
    if (job.isHetComponent())
        line += fmt::format("HetJobId={} HetJobOffset={} ", job.hetLeaderId(), job.id - job.hetLeaderId());
    if (job.arrayTask)
        line += fmt::format("ArrayJobId={} ArrayTaskId={} ", job.arrayTask->arrayId, group.taskText());
    if (job.arrayTask && job.arrayTask->throttle > 0)
        line += fmt::format("ArrayTaskThrottle={} ", job.arrayTask->throttle);
    return line + "JobName=" + job.request->name;
}

void addTimeLines(Record& record, const Job& job, const ClusterState& state)
{
    const auto now = state.now;
    const auto& request = *job.request;
    record.push_back(fmt::format("RunTime={} TimeLimit={} TimeMin={}", formatPaddedDuration(job.elapsed(now)),
                                 formatPaddedDuration(job.terms.timeLimit),
                                 request.minTime ? formatPaddedDuration(*request.minTime) : "N/A"));
    record.push_back(fmt::format("SubmitTime={} EligibleTime={}", timeText(job.submitted),
                                 timeText(job.deferredUntil ? job.deferredUntil : job.eligibleSince)));
    record.push_back(
        fmt::format("StartTime={} EndTime={}", timeText(job.expectedStart()), timeText(expectedEndOf(job, state))));
    if (job.started && state.config->preemptType != PreemptType::None) {
        const auto chosen = preemptTimeOf(job, state);
        record.push_back(fmt::format("PreemptEligibleTime={} PreemptTime={}", timeText(preemptibleFrom(job, state)),
                                     chosen ? timeText(chosen) : "None"));
    }
    if (job.suspendedSince)
        record.push_back(
            fmt::format("SuspendTime={} SecsPreSuspend={}", timeText(job.suspendedSince), job.elapsed(now).count()));
}

void addPlacementLines(Record& record, const Job& job, const ClusterConfig& config)
{
    const auto& request = *job.request;
    const auto& nodes = job.allocation.resources.nodes;
    record.push_back(
        fmt::format("Partition={} Scheduler={}", job.terms.partition, job.backfilled ? "Backfill" : "Main"));
    record.push_back(
        fmt::format("ReqNodeList={} ExcNodeList={}", orNull(request.requiredNodes), orNull(request.excludedNodes)));
    record.push_back("NodeList=" + orNull(formatPlaces(job.allocation.resources.places(), config)));
    if (job.planned && !job.planned->resources.nodes.empty())
        record.back() += " SchedNodeList=" + formatPlaces(job.planned->resources.places(), config);
    if (!nodes.empty() && request.kind == JobKind::Batch)
        record.push_back("BatchHost="
                         + (job.allocation.frontEnd.empty() ? config.nodes[batchHostOf(job, config)].name
                                                            : job.allocation.frontEnd));
    if (!job.allocation.block.empty())
        record.push_back("Block_ID=" + job.allocation.block);
}

void addSizeLines(Record& record, const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto& request = *job.request;
    const auto nodeCounts =
        job.started || request.nodeCounts.empty() ? std::vector{job.size().computeNodes} : request.nodeCounts;
    record.push_back(fmt::format("NumNodes={} NumCPUs={} NumTasks={} CPUs/Task={} ReqB:S:C:T=0:{}:{}:{}",
                                 fmt::join(nodeCounts, ","), job.size().cpus, taskCountOf(job), request.cpusPerTask,
                                 request.socketsPerNode, countOrAny(request.coresPerSocket),
                                 countOrAny(request.threadsPerCore)));
    const auto tres = formatTres(tresOf(request, job.size(), job.terms.billing, config));
    if (config.slurmVersion >= SlurmVersion{23, 2}) {
        record.push_back("ReqTRES=" + formatTres(requestedTresOf(job, state)));
        record.push_back("AllocTRES=" + (job.started ? tres : "(null)"));
    } else {
        record.push_back("TRES=" + tres);
    }
    const auto memory = memoryRuleOf(job, state);
    record.push_back(fmt::format("MinCPUsNode={} ", minCpusOnEachNode(request))
                     + (memory.perCpu ? "MinMemoryCPU=" : "MinMemoryNode=") + formatMemory(memory.megabytes)
                     + (request.tmpDiskMb > 0 ? " MinTmpDiskNode=" + formatMemory(request.tmpDiskMb) : ""));
    record.push_back("Features=" + orNull(request.constraint));
    record.push_back(
        fmt::format("OverSubscribe={} Licenses={}", oversubscribeText(request), orNull(formatLicences(request))));
    if (const auto label = mcsLabelOf(request, job.terms.account, config); !label.empty())
        record.push_back("MCS_label=" + label);
    if (config.torus) {
        const auto geometry = job.started ? config.torus->shape.extentOf(job.allocation.resources.nodes)
                                          : request.geometry.value_or(Coordinate());
        record.push_back(
            fmt::format("Connection={} Rotate={} Geometry={}",
                        config.torus->textOf(job.started ? job.allocation.connections
                                                         : config.torus->fromUserOrder(request.connections)),
                        request.rotate ? "yes" : "no", config.torus->textOf(geometry)));
        for (const auto& [kind, path] : request.images)
            record.push_back(fmt::format("{}={}", kind, path));
    }
}

void addOptionalLines(Record& record, const Job& job, const ClusterConfig& config)
{
    const auto& request = *job.request;
    const bool writesFiles = config.execution.isReal && job.started && request.kind == JobKind::Batch;
    const auto addLineIfSet = [&](std::string_view key, const std::string& value) {
        if (!value.empty())
            record.push_back(fmt::format("{}={}", key, value));
    };
    addLineIfSet("Reservation", request.reservation);
    addLineIfSet("Network", request.network);
    addLineIfSet("WorkDir", request.workDirectory);
    addLineIfSet("Comment", request.comment);
    addLineIfSet("StdErr", writesFiles ? errorPathOf(job, config) : request.errorPattern);
    addLineIfSet("StdIn", request.inputPattern);
    addLineIfSet("StdOut", writesFiles ? outputPathOf(job, config) : request.outputPattern);
    addLineIfSet("Failure", job.measured.failure);
    const auto maxWait = config.scheduler.maxSwitchWait;
    if (request.switches > 0)
        addLineIfSet("Switches",
                     fmt::format("{}@{}", request.switches,
                                 formatPaddedDuration(std::min(request.switchWait.value_or(maxWait), maxWait))));
    std::ranges::move(linesAboutInsideOfNode(request), std::back_inserter(record));
    addLineIfSet("TresPerJob", formatGresRequests(request, GresRequest::Per::Job, config.slurmVersion));
    addLineIfSet("TresPerNode", formatGresRequests(request, GresRequest::Per::Node, config.slurmVersion));
    addLineIfSet("TresPerSocket", formatGresRequests(request, GresRequest::Per::Socket, config.slurmVersion));
    addLineIfSet("TresPerTask", formatGresRequests(request, GresRequest::Per::Task, config.slurmVersion));
}

Record describe(const JobGroup& group, const ClusterState& state)
{
    const auto& job = *group.job;
    const auto& request = *job.request;
    // Scripts split the line at blanks, so the reason must have none.
    std::string reason(reasonNameOf(job));
    std::ranges::replace(reason, ' ', '_');
    Record record{
        jobIdLine(group),
        fmt::format("UserId={} GroupId={}", request.user, request.group.empty() ? request.user : request.group),
        fmt::format("Priority={} Nice={} Account={} QOS={}", job.hold == Hold::None ? job.terms.priority : 0,
                    request.nice, orNull(job.terms.account), orNull(job.terms.qos)),
        fmt::format("JobState={} Reason={} Dependency={}", nameOf(job.shownState()), reason,
                    orNull(formatDependencies(job.dependencies))),
        fmt::format("Requeue={:d} Restarts={} BatchFlag={:d} ExitCode={}:{}", request.requeue, job.restarts,
                    request.kind == JobKind::Batch, job.exitCode, job.measured.signal),
    };
    if (job.isHetComponent())
        record.insert(record.begin() + 1, "HetJobIdSet=" + job.hetIdSet());
    addTimeLines(record, job, state);
    addPlacementLines(record, job, *state.config);
    addSizeLines(record, job, state);
    addOptionalLines(record, job, *state.config);
    for (const auto& option : jobOptionTable()) {
        if (auto line = option.show ? option.show(request) : std::string(); !line.empty())
            record.push_back(std::move(line));
    }
    if (const auto& power = job.allocation.power; job.started && power.watts > 0)
        record.push_back(fmt::format("Watts={} CpuFreq={}", power.watts,
                                     power.kilohertz > 0 ? std::to_string(power.kilohertz) : "Default"));
    return record;
}

Result<std::vector<JobSelector>> parseKnownJobs(const std::string& name, StepIds stepIds, const ClusterState& state)
{
    auto selectors = TRY(parseJobSelectors(Words{name}, stepIds));
    for (const auto& selector : selectors)
        TRY(selector.requireJobsIn(state));
    return selectors;
}

} // namespace

Result<Records> describeJobs(const std::string& name, const ClusterState& state)
{
    const auto selectors = TRY(parseKnownJobs(name, StepIds::Refused, state));
    const auto groups = groupJobs(selectedJobs(selectors, state), selectors, /*foldsArrayTasks=*/true);
    Records records;
    std::ranges::transform(groups, std::back_inserter(records),
                           [&](const auto& group) { return describe(group, state); });
    return records;
}

Result<Records> describeSteps(const std::string& name, const ClusterState& state)
{
    const auto selectors = TRY(parseKnownJobs(name, StepIds::Allowed, state));
    Records records;
    for (const auto& [job, step] : selectedUnfinishedSteps(selectedJobs(selectors, state), selectors, state)) {
        records.push_back({
            fmt::format("StepId={} UserId={} StartTime={}", stepLabel(job, step), job.user, timeText(step.started)),
            fmt::format("State={} Partition={} NodeList={}", nameOf(unfinishedStepState(step, job)), job.partition,
                        step.nodeList),
            fmt::format("Nodes={} CPUs={} Tasks={} Name={}", step.computeNodes, step.cpus, step.tasks, step.name),
        });
        if (step.sortsMemory)
            records.back().emplace_back("MemBind=sort");
        if (!step.network.empty())
            records.back().push_back("Network=" + step.network);
        if (step.state == JobState::Pending)
            records.back().emplace_back("Reason=InterconnectBusy");
        for (const auto& adapterAllocation : formatAdapterAllocations(step.adapterAllocations))
            records.back().push_back("Adapter=" + adapterAllocation);
    }
    if (records.empty() && !name.empty())
        return fail("Job step {} not found", excerpt(name));
    return records;
}

} // namespace toroid
