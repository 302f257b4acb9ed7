// SPDX-License-Identifier: GPL-3.0-only
#include "base/host_list.h"
#include "base/units.h"
#include "commands/programs.h"
#include "commands/report.h"
#include "commands/scontrol.h"

namespace toroid {
namespace {

/// One job, node or partition, as lines of `Key=value`.
using Record = Words;

std::string timeText(std::optional<Time> time)
{
    return Cell::time(time, "Unknown").text;
}
std::string_view yesOrNo(bool value)
{
    return value ? "YES" : "NO";
}

Record describe(const Job& job, const ClusterState& state)
{
    const auto& request = *job.request;
    const auto& config = *state.config;
    const auto& nodes = job.allocation.resources.nodes;
    Record record{
        fmt::format("JobId={} JobName={}", job.id, request.name),
        fmt::format("UserId={} Priority={} Account={}", request.user, job.hold == Hold::None ? job.terms.priority : 0,
                    orNull(request.account)),
        fmt::format("JobState={} Reason={}", nameOf(job.state), reasonNameOf(job)),
        fmt::format("Requeue={:d} Restarts={} BatchFlag=1 ExitCode={}:0", request.requeue, job.restarts, job.exitCode),
        fmt::format("RunTime={} TimeLimit={}", formatPaddedDuration(job.elapsed(state.now)),
                    formatPaddedDuration(job.terms.timeLimit)),
        fmt::format(
            "SubmitTime={} EligibleTime={}", timeText(job.submitted),
            timeText(job.deferredUntil.value_or(std::max(job.submitted, request.begin.value_or(job.submitted))))),
        fmt::format("StartTime={} EndTime={}", timeText(job.expectedStart()), timeText(job.expectedEnd())),
        fmt::format("Partition={} Scheduler={}", job.terms.partition, job.backfilled ? "Backfill" : "Main"),
        fmt::format("ReqNodeList={} ExcNodeList={}", orNull(request.requiredNodes), orNull(request.excludedNodes)),
        "NodeList=" + orNull(config.nodes.format(nodes)),
    };
    if (job.planned && !job.planned->resources.nodes.empty())
        record.back() += " SchedNodeList=" + config.nodes.format(job.planned->resources.nodes);
    record.push_back(fmt::format(
        "NumNodes={} NumCPUs={} NumTasks={} CPUs/Task={}", job.size().computeNodes, job.size().cpus,
        request.tasks > 0 ? request.tasks : std::int64_t{job.size().computeNodes} * std::max(1, request.tasksPerNode),
        request.cpusPerTask));
    record.push_back(request.memoryPerCpuMb > 0 ? "MinMemoryCPU=" + formatMemory(request.memoryPerCpuMb)
                                                : "MinMemoryNode=" + formatMemory(request.memoryPerNodeMb));
    if (config.torus) {
        const auto geometry =
            job.started ? config.torus->shape.extentOf(nodes) : request.geometry.value_or(Coordinate());
        record.push_back(fmt::format("Connection={} Rotate={} Geometry={}",
                                     formatConnections(job.started ? job.allocation.connections : request.connections),
                                     lowered(yesOrNo(request.rotate)), formatGeometry(geometry)));
    }
    for (const auto& [key, value] : {std::pair("WorkDir", &request.workDirectory),
                                     {"Comment", &request.comment},
                                     {"StdErr", &request.errorPattern},
                                     {"StdOut", &request.outputPattern}}) {
        if (!value->empty())
            record.push_back(fmt::format("{}={}", key, *value));
    }
    return record;
}

Record describe(int index, const ClusterState& state)
{
    const auto& node = state.config->nodes[index];
    const auto& status = state.statusOf(index);
    const bool busy = state.index.busy.nodes.contains(index);
    Words partitions;
    for (const auto& partition : state.partitions) {
        if (partition.nodes.contains(index))
            partitions.push_back(partition.name);
    }
    const auto baseState = nameOf(nodeState({.down = status.down, .future = status.future}, busy));
    Record record{
        fmt::format("NodeName={} CoresPerSocket={}", node.name, node.coresPerSocket),
        fmt::format("CPUAlloc={} CPUTot={}", busy ? node.cpus : 0, node.cpus),
        "AvailableFeatures=" + orNull(joined(node.features, ",")),
        "ActiveFeatures=" + orNull(joined(node.features, ",")),
        fmt::format("RealMemory={} Sockets={}", node.memoryMb, node.sockets),
        fmt::format("State={}{} ThreadsPerCore={} Weight={}", uppered(baseState), status.drain ? "+DRAIN" : "",
                    node.threadsPerCore, node.weight),
        "Partitions=" + joined(partitions, ","),
    };
    if (!status.reason.empty())
        record.push_back("Reason=" + status.reason
                         + (status.since ? fmt::format(" [{}@{}]", status.setBy, timeText(status.since)) : ""));
    return record;
}

Record describe(const Partition& partition, const ClusterState& state)
{
    const auto& config = *state.config;
    std::int64_t cpus = 0;
    for (const int node : partition.nodes)
        cpus += config.nodes[node].cpus;
    return {
        "PartitionName=" + partition.name,
        fmt::format("Default={}", yesOrNo(partition.isDefault)),
        fmt::format("DefaultTime={} Hidden={}",
                    partition.defaultTime ? formatPaddedDuration(*partition.defaultTime) : "NONE",
                    yesOrNo(partition.hidden)),
        fmt::format("MaxNodes={} MaxTime={} MinNodes={}",
                    partition.maxNodes == anyNodeCount ? "UNLIMITED" : std::to_string(partition.maxNodes),
                    formatPaddedDuration(partition.maxTime), partition.minNodes),
        "Nodes=" + orNull(config.nodes.format(partition.nodes)),
        fmt::format("PriorityTier={}", partition.priorityTier),
        fmt::format("State={} TotalCPUs={} TotalNodes={}", wordFor(partitionStates, partition.state), cpus,
                    partition.nodes.count() * config.computeNodesPerNode()),
    };
}

Result<std::vector<Record>> describeJobs(const std::string& name, const ClusterState& state)
{
    auto jobs = name.empty() ? state.jobs.all() : std::vector<const Job*>();
    for (const JobId id : TRY(parseJobIds(Words{name}))) {
        if (jobs.emplace_back(state.jobs.find(id)) == nullptr)
            return fail("Invalid job id specified: {} is unknown, or ended more than MinJobAge ago; try sacct", id);
    }
    std::vector<Record> records;
    std::ranges::transform(jobs, std::back_inserter(records), [&](const Job* job) { return describe(*job, state); });
    return records;
}

Result<std::vector<Record>> describeAll(std::string_view entity, const std::string& name, const ClusterState& state)
{
    std::vector<Record> records;
    if (abbreviates(entity, "jobs") || abbreviates(entity, "jobid"))
        return describeJobs(name, state);
    if (abbreviates(entity, "nodes") || abbreviates(entity, "nodename")) {
        for (const int node : TRY(within("Node " + excerpt(name) + " not found",
                                         state.config->nodes.parse(name.empty() ? "ALL" : name)))) {
            if (!name.empty() || !state.statusOf(node).future)
                records.push_back(describe(node, state));
        }
    } else if (abbreviates(entity, "partitions") || abbreviates(entity, "partitionname")) {
        if (!name.empty() && state.findPartition(name) == nullptr)
            return fail("Partition {} not found", excerpt(name));
        for (const auto& partition : state.partitions) {
            if (name.empty() || name == partition.name)
                records.push_back(describe(partition, state));
        }
    } else {
        return fail("invalid entity:{} for keyword:show; choose one of {}", excerpt(entity),
                    joined(scontrolWordsAfter("show"), ", "));
    }
    return records;
}

void showConfig(Invocation& invocation)
{
    const auto& config = *invocation.state().config;
    const auto& scheduler = config.scheduler;
    const auto print = [&](std::string_view key, const auto& value) {
        invocation.printLine(fmt::format("{:23} = {}", key, value));
    };
    invocation.printLine("Configuration data as of " + formatTime(invocation.state().now));
    print("ClusterName", config.name);
    print("EnforcePartLimits", config.enforcePartitionLimits ? "ALL" : "NO");
    print("FirstJobId", config.firstJobId);
    print("MaxJobCount", config.maxJobCount);
    print("MinJobAge", fmt::format("{} sec", config.minJobAge.count()));
    print("PriorityType", "priority/basic");
    print("SchedulerParameters",
          fmt::format("bf_interval={},bf_max_job_start={},bf_max_job_test={},bf_resolution={},bf_window={},"
                      "default_queue_depth={},sched_interval={},sched_max_job_start={}{}",
                      scheduler.backfillInterval.count(), scheduler.backfillMaxStarts, scheduler.backfillDepth,
                      scheduler.backfillResolution.count(), scheduler.backfillWindow / std::chrono::minutes(1),
                      scheduler.quickDepth, scheduler.mainInterval.count(), scheduler.mainMaxStarts,
                      scheduler.defer ? ",defer" : ""));
    print("SchedulerPolicy", wordFor(policies, scheduler.policy));
    print("SchedulerType", scheduler.backfill ? "sched/backfill" : "sched/builtin");
    print("SelectType", config.torus ? "select/bluegene" : "select/linear");
    print("SlurmUser", config.slurmUser);
}

Result<> showHosts(Invocation& invocation, std::string_view entity, const std::string& list)
{
    if (list.empty())
        return fail("host list is empty");
    auto names = TRY(expandHosts(list));
    if (abbreviates(entity, "hostnames")) {
        for (const auto& name : names)
            invocation.printLine(name);
        return {};
    }
    if (equalsIgnoringCase(entity, "hostlistsorted"))
        std::ranges::sort(names, hostPrecedes);
    const int digits = invocation.state().config->nodes.coordinateDigits();
    invocation.printLine(digits > 0 ? foldHostBoxes(names, digits) : foldHosts(names));
    return {};
}

} // namespace

Result<> scontrolShow(Invocation& invocation, Arguments arguments, bool oneLiner)
{
    if (arguments.empty() || arguments.size() > 2)
        return fail("too {} arguments for keyword:show", arguments.empty() ? "few" : "many");
    const auto equals = arguments.front().find('=');
    const auto entity = arguments.front().substr(0, equals);
    const auto name =
        equals != std::string::npos ? arguments.front().substr(equals + 1) : joined(arguments.subspan(1), "");

    if (abbreviates(entity, "hostnames", 5) || abbreviates(entity, "hostlistsorted", 5))
        return showHosts(invocation, entity, name);
    if (abbreviates(entity, "config")) {
        showConfig(invocation);
        return {};
    }
    const auto records = TRY(describeAll(entity, name, invocation.state()));
    for (const auto& record : records)
        invocation.printLine(oneLiner ? joined(record, " ") : joined(record, "\n   ") + "\n");
    if (records.empty())
        invocation.printLine(fmt::format("No {} in the system", abbreviates("j", entity)   ? "jobs"
                                                                : abbreviates("n", entity) ? "nodes"
                                                                                           : "partitions"));
    return {};
}

} // namespace toroid
