// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/squeue_fields.h"

#include "commands/core/programs.h"
#include "commands/core/resource_text.h"
#include "commands/reports/job_streams.h"
#include "hardware/network/allocation_text.h"
#include "scheduler/plan/demand.h"
#include "scheduler/priority/preemption.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

Cell nodesOrReason(const SqueueRow& row)
{
    const auto reason = reasonNameOf(row.job);
    return row.job.isPending() || reason != "None" ? fmt::format("({})", reason) : row.nodeList();
}

Cell timeLeft(const SqueueRow& row)
{
    const auto limit = row.job.terms.timeLimit;
    // Boots, the prolog and the epilog count as elapsed time, but not against the limit.
    const auto overhead = row.job.nonRunningTime() - row.job.suspendedFor;
    return Cell::duration(limit >= unlimited ? limit
                                             : std::max(Seconds(), limit + overhead - row.job.elapsed(row.state.now)));
}

Cell megabytesCell(std::int64_t megabytes, const SqueueRow& row)
{
    return {row.usesUnitSuffix || megabytes == 0 ? formatMemory(megabytes) : fmt::format("{}M", megabytes), megabytes};
}

/// As in Slurm, MaxMemPerCPU lowers the amount at once, whereas DefMemPerGPU shows only when the job has its GPUs.
Cell minMemoryCell(const SqueueRow& row)
{
    const auto rule = memoryRuleOf(row.job, row.state);
    auto megabytes = std::max(rule.megabytes, row.request.memoryPerGpuMb);
    const auto* partition = row.state.firstPartitionOf(row.job.terms);
    const bool hasGpus = std::ranges::any_of(row.job.allocation.size.gres.items, isGpu, &Count::name);
    if (partition == nullptr || (!rule.perCpu && !hasGpus))
        return megabytesCell(megabytes, row);
    const auto use = demandOf(row.request, row.job.terms, *partition, *row.state.config).use;
    if (hasGpus && use.memoryPerGpuMb > 0)
        megabytes = use.memoryPerGpuMb;
    else if (rule.perCpu && use.memory.perCpu && use.memory.megabytes > 0)
        megabytes = use.memory.megabytes;
    return megabytesCell(megabytes, row);
}

/// Sorts an array's tasks by index, with the folded pending tasks last.
Cell idCell(const SqueueRow& row)
{
    const auto [id, task, hetOffset] = row.job.userFacingId();
    const std::int64_t ranksPerJob = std::int64_t{2} * ArraySpec::largest;
    return {row.jobs.label(),
            id * ranksPerJob + task.value_or(0) + (row.jobs.indexes.empty() ? 0 : ArraySpec::largest)};
}

Cell taskCell(const SqueueRow& row)
{
    return {row.job.arrayTask ? row.jobs.taskText() : "N/A", row.job.userFacingId().arrayIndex.value_or(-1)};
}

Cell textOrUnknown(std::string text)
{
    return text.empty() ? "N/A" : std::move(text);
}

Cell countOrUnknown(std::int64_t count)
{
    return {count > 0 ? std::to_string(count) : "N/A", count};
}

Cell numericIdCell(std::string_view name)
{
    const auto id = numericIdOf(name);
    return id ? Cell::number(*id) : Cell("N/A", -1);
}

Cell tresCell(const SqueueRow& row)
{
    return formatTres(row.tres());
}

Cell priorityCell(std::string text, const SqueueRow& row)
{
    return {std::move(text), std::int64_t{row.priorityTier} * (std::int64_t{priorityScale} + 1) + row.priority()};
}

Cell exitCodeCell(int exitCode, int signal)
{
    return {fmt::format("{}:{}", exitCode, signal), exitCode};
}

Cell streamCell(const SqueueRow& row, JobStream stream)
{
    return orNull(row.expandsPatterns ? streamPath(row.job, stream, row.batchHost()) : streamPattern(row.job, stream));
}

Cell specialisedCoresCell(const SqueueRow& row)
{
    if (const auto threads = row.request.specialisedThreads)
        return {fmt::format("{} Threads", *threads), *threads};
    return row.request.specialisedCores ? Cell::number(*row.request.specialisedCores) : Cell("N/A", -1);
}

Cell oversubscribeCell(const SqueueRow& row)
{
    // Before 26.05, this field also said whether the job was exclusive.
    return row.state.config->slurmVersion >= SlurmVersion{26, 5} ? nameOf(oversubscriptionOf(row.job, row.state))
                                                                 : oversubscribeText(row.request);
}

Cell federationCell(const SqueueRow& /*row*/)
{
    return "NA";
}

Cell socketsCoresThreads(const SqueueRow& row)
{
    return fmt::format("{}:{}:{}", countOrAny(row.request.socketsPerNode), countOrAny(row.request.coresPerSocket),
                       countOrAny(row.request.threadsPerCore));
}

Cell stateCell(std::string_view name, const SqueueRow& row)
{
    return {std::string(name), static_cast<int>(row.job.state)};
}

// clang-format off
constexpr auto squeueJobFieldTable = std::to_array<Field<SqueueRow>>({
    {{'i', "JobArrayID", "JOBID"}, idCell},
    {{'A', "JobID", "JOBID"}, [](const SqueueRow& r) { return Cell::number(r.jobs.rawId()); }},
    {{'F', "ArrayJobID", "ARRAY_JOB_ID"}, [](const SqueueRow& r) { return Cell::number(r.job.userFacingId().id); }},
    {{'K', "ArrayTaskID", "ARRAY_TASK_ID"}, taskCell},
    {{'j', "Name", "NAME"}, [](const SqueueRow& r) -> Cell { return r.request.name; }},
    {{'u', "UserName", "USER"}, [](const SqueueRow& r) -> Cell { return r.request.user; }},
    {{'a', "Account", "ACCOUNT"}, [](const SqueueRow& r) -> Cell { return orNull(r.job.terms.account); }},
    {{'P', "Partition", "PARTITION"}, [](const SqueueRow& r) -> Cell { return r.partition; }},
    {{'k', "Comment", "COMMENT"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.comment); }},
    {{'t', "StateCompact", "ST"}, [](const SqueueRow& r) { return stateCell(shortNameOf(r.job.shownState()), r); }},
    {{'T', "State", "STATE"}, [](const SqueueRow& r) { return stateCell(nameOf(r.job.shownState()), r); }},
    {{0, "Block", "BG_BLOCK"}, [](const SqueueRow& r) -> Cell { return orNull(r.job.allocation.block); }},
    {{'r', "Reason", "REASON"}, [](const SqueueRow& r) -> Cell { return reasonNameOf(r.job); }},
    {{'R', "ReasonList", "NODELIST(REASON)"}, nodesOrReason},
    {{'N', "NodeList", "NODELIST"}, [](const SqueueRow& r) -> Cell { return r.nodeList(); }},
    {{'Y', "SchedNodes", "SCHEDNODES"}, [](const SqueueRow& r) -> Cell { return orNull(r.plannedNodeList()); }},
    {{'n', "ReqNodes", "REQ_NODES"}, [](const SqueueRow& r) -> Cell { return r.request.requiredNodes; }},
    {{'x', "ExcNodes", "EXC_NODES"}, [](const SqueueRow& r) -> Cell { return r.request.excludedNodes; }},
    {{'D', "NumNodes", "NODES"}, [](const SqueueRow& r) { return countCell(r.job.size().computeNodes, *r.state.config, r.usesUnitSuffix); }},
    {{'C', "NumCPUs", "CPUS"}, [](const SqueueRow& r) { return countCell(r.job.size().cpus, *r.state.config, r.usesUnitSuffix); }},
    {{'m', "MinMemory", "MIN_MEMORY"}, minMemoryCell},
    {{'d', "MinTmpDisk", "MIN_TMP_DISK"}, [](const SqueueRow& r) { return megabytesCell(r.request.tmpDiskMb, r); }},
    {{'M', "TimeUsed", "TIME"}, [](const SqueueRow& r) { return Cell::duration(r.job.elapsed(r.state.now)); }},
    {{'l', "TimeLimit", "TIME_LIMIT"}, [](const SqueueRow& r) { return Cell::duration(r.job.terms.timeLimit); }},
    {{'L', "TimeLeft", "TIME_LEFT"}, timeLeft},
    {{'V', "SubmitTime", "SUBMIT_TIME"}, [](const SqueueRow& r) { return Cell::time(r.job.submitted, ""); }},
    {{'S', "StartTime", "START_TIME"}, [](const SqueueRow& r) { return Cell::time(r.job.expectedStart(), "N/A"); }},
    {{'e', "EndTime", "END_TIME"}, [](const SqueueRow& r) { return Cell::time(expectedEndOf(r.job, r.state), "N/A"); }},
    {{'Q', "PriorityLong", "PRIORITY"}, [](const SqueueRow& r) -> Cell { return priorityCell(std::to_string(r.priority()), r); }},
    {{'p', "Priority", "PRIORITY"}, [](const SqueueRow& r) -> Cell { return priorityCell(fmt::format("{:.14f}", static_cast<double>(r.priority()) / priorityScale), r); }},
    {{'Z', "WorkDir", "WORK_DIR"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.workDirectory); }},
    {{'q', "QOS", "QOS"}, [](const SqueueRow& r) -> Cell { return orNull(r.job.terms.qos); }},
    {{'g', "GroupName", "GROUP"}, [](const SqueueRow& r) -> Cell { return r.groupName(); }},
    {{'E', "Dependency", "DEPENDENCY"}, [](const SqueueRow& r) -> Cell { return orNull(formatDependencies(r.job.dependencies)); }},
    {{'f', "Feature", "FEATURES"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.constraint); }},
    {{'v', "Reservation", "RESERVATION"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.reservation); }},
    {{'W', "Licenses", "LICENSES"}, [](const SqueueRow& r) -> Cell { return orNull(formatLicences(r.request)); }},
    {{'y', "Nice", "NICE"}, [](const SqueueRow& r) { return Cell::number(r.request.nice); }},
    {{'h', "OverSubscribe", "OVER_SUBSCRIBE"}, oversubscribeCell},
    {{'c', "MinCpus", "MIN_CPUS"}, [](const SqueueRow& r) { return Cell::number(minCpusOnEachNode(r.request)); }},
    {{'H', "Sockets", "SOCKETS_PER_NODE"}, [](const SqueueRow& r) -> Cell { return countOrAny(r.request.socketsPerNode); }},
    {{'I', "Cores", "CORES_PER_SOCKET"}, [](const SqueueRow& r) -> Cell { return countOrAny(r.request.coresPerSocket); }},
    {{'J', "Threads", "THREADS_PER_CORE"}, [](const SqueueRow& r) -> Cell { return countOrAny(r.request.threadsPerCore); }},
    {{'z', "SCT", "S:C:T"}, socketsCoresThreads},
    {{'B', "BatchHost", "EXEC_HOST"}, [](const SqueueRow& r) -> Cell { return r.batchHost().empty() ? "n/a" : r.batchHost(); }},
    {{'b', "tres-per-node", "TRES_PER_NODE"}, [](const SqueueRow& r) -> Cell { return textOrUnknown(r.gresPer(GresRequest::Per::Node)); }},
    {{0, "tres-per-job", "TRES_PER_JOB"}, [](const SqueueRow& r) -> Cell { return textOrUnknown(r.gresPer(GresRequest::Per::Job)); }},
    {{0, "tres-per-task", "TRES_PER_TASK"}, [](const SqueueRow& r) -> Cell { return textOrUnknown(r.gresPer(GresRequest::Per::Task)); }},
    {{0, "tres-alloc", "TRES_ALLOC"}, tresCell},
    {{0, "tres", "TRES_ALLOC"}, tresCell},
    {{0, "NumTasks", "TASKS"}, [](const SqueueRow& r) { return Cell::number(taskCountOf(r.job)); }},
    {{0, "cpus-per-task", "CPUS_PER_TASK"}, [](const SqueueRow& r) { return Cell::number(r.request.cpusPerTask); }},
    {{0, "NTPerNode", "NTASKS_PER_NODE"}, [](const SqueueRow& r) { return Cell::number(r.request.tasksPerNode); }},
    {{0, "MinTime", "TIME_MIN"}, [](const SqueueRow& r) -> Cell { return Cell::duration(r.request.minTime.value_or(Seconds())); }},
    {{0, "EligibleTime", "ELIGIBLE_TIME"}, [](const SqueueRow& r) -> Cell { return Cell::time(r.eligible(), "N/A"); }},
    {{0, "PendingTime", "PENDING_TIME"}, [](const SqueueRow& r) { return Cell::number((r.job.started.value_or(r.job.ended.value_or(r.state.now)) - r.job.submitted).count()); }},
    {{0, "ReqSwitch", "REQ_SWITCH"}, [](const SqueueRow& r) { return Cell::number(r.request.switches); }},
    {{0, "Requeue", "REQUEUE"}, [](const SqueueRow& r) { return Cell::number(r.request.requeue ? 1 : 0); }},
    {{0, "BatchFlag", "BATCH_FLAG"}, [](const SqueueRow& r) { return Cell::number(r.request.kind == JobKind::Batch ? 1 : 0); }},
    {{0, "STDOUT", "STDOUT"}, [](const SqueueRow& r) -> Cell { return streamCell(r, JobStream::Output); }},
    {{0, "STDERR", "STDERR"}, [](const SqueueRow& r) -> Cell { return streamCell(r, JobStream::Error); }},
    {{0, "RestartCnt", "RESTART_COUNT"}, [](const SqueueRow& r) { return Cell::number(r.job.restarts); }},
    {{0, "exit_code", "EXIT_CODE"}, [](const SqueueRow& r) -> Cell { return exitCodeCell(r.job.exitCode, r.job.measured.signal); }},
    {{0, "Cluster", "CLUSTER"}, [](const SqueueRow& r) -> Cell { return r.state.config->name; }},
    {{0, "tres-per-socket", "TRES_PER_SOCKET"}, [](const SqueueRow& r) -> Cell { return textOrUnknown(r.gresPer(GresRequest::Per::Socket)); }},
    {{0, "cpus-per-tres", "CPUS_PER_TRES"}, [](const SqueueRow& r) -> Cell { return textOrUnknown(formatAmountPerGpu(r.request.cpusPerGpu, r.state.config->slurmVersion)); }},
    {{0, "mem-per-tres", "MEM_PER_TRES"}, [](const SqueueRow& r) -> Cell { return textOrUnknown(formatAmountPerGpu(r.request.memoryPerGpuMb, r.state.config->slurmVersion)); }},
    {{0, "Gres", "TRES_PER_NODE"}, [](const SqueueRow& r) -> Cell { return textOrUnknown(r.gresPer(GresRequest::Per::Node)); }},
    {{0, "CPUsPerTask", "CPUS_PER_TASK"}, [](const SqueueRow& r) -> Cell { return Cell::number(r.request.cpusPerTask); }},
    {{'O', "Contiguous", "CONTIGUOUS"}, [](const SqueueRow& r) -> Cell { return Cell::number(r.request.isContiguous ? 1 : 0); }},
    {{'X', "CoreSpec", "CORE_SPEC"}, specialisedCoresCell},
    {{'w', "WCKey", "WCKEY"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.wckey); }},
    {{'U', "UserID", "UID"}, [](const SqueueRow& r) -> Cell { return numericIdCell(r.request.user); }},
    {{'G', "GroupID", "GROUP"}, [](const SqueueRow& r) -> Cell { return numericIdCell(r.groupName()); }},
    {{0, "AccrueTime", "ACCRUE_TIME"}, [](const SqueueRow& r) -> Cell { return Cell::time(r.job.eligibleSince, "N/A"); }},
    {{0, "Deadline", "DEADLINE"}, [](const SqueueRow& r) -> Cell { return Cell::time(r.request.deadline, "N/A"); }},
    {{0, "PreemptTime", "PREEMPT_TIME"}, [](const SqueueRow& r) -> Cell { return Cell::time(preemptTimeOf(r.job, r.state), "N/A"); }},
    {{0, "DerivedEC", "DERIVED_EC"}, [](const SqueueRow& r) -> Cell { return exitCodeCell(r.derivedExitCode(), 0); }},
    {{0, "Exclusive", "EXCLUSIVE"}, [](const SqueueRow& r) -> Cell { return nameOf(exclusivityOf(r.job, r.state)); }},
    {{0, "LicensesAlloc", "LICENSES_ALLOC"}, [](const SqueueRow& r) -> Cell { return orNull(formatLicences(r.job.allocation.resources.licences)); }},
    {{0, "MaxCPUs", "MAX_CPUS"}, [](const SqueueRow& r) -> Cell { return Cell::number(r.job.size().cpus); }},
    {{0, "MaxNodes", "MAX_NODES"}, [](const SqueueRow& r) -> Cell { return Cell::number(std::max(r.job.started ? 0 : r.request.maxNodes, r.job.size().computeNodes)); }},
    {{0, "MCSLabel", "MCSLABEL"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.mcsLabel); }},
    {{0, "Network", "NETWORK"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.network); }},
    {{0, "NTPerCore", "NTASKS_PER_CORE"}, [](const SqueueRow& r) -> Cell { return countOrUnknown(r.request.tasksPerCore); }},
    {{0, "NTPerSocket", "NTASKS_PER_SOCKET"}, [](const SqueueRow& r) -> Cell { return countOrUnknown(r.request.tasksPerSocket); }},
    {{0, "Prefer", "PREFER"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.preferredFeatures); }},
    {{0, "Reboot", "REBOOT"}, [](const SqueueRow& r) -> Cell { return Cell::number(r.request.reboot ? 1 : 0); }},
    {{0, "SegmentSize", "SEGMENT_SIZE"}, [](const SqueueRow& r) -> Cell { return countOrUnknown(r.request.segmentSize); }},
    {{0, "STDIN", "STDIN"}, [](const SqueueRow& r) -> Cell { return streamCell(r, JobStream::Input); }},
    {{0, "Wait4Switch", "WAIT4SWITCH"}, [](const SqueueRow& r) -> Cell { return Cell::duration(r.switchWait()); }},
    {{0, "HetJobID", "HET_JOB_ID"}, [](const SqueueRow& r) { return r.job.isHetComponent() ? Cell::number(r.job.hetLeaderId()) : Cell("N/A"); }},
    {{0, "HetJobIDSet", "HET_JOB_ID_SET"}, [](const SqueueRow& r) { return textOrUnknown(r.job.hetIdSet()); }},
    {{0, "HetJobOffset", "HET_JOB_OFFSET"}, [](const SqueueRow& r) { return r.job.isHetComponent() ? Cell::number(r.job.id - r.job.hetLeaderId()) : Cell("N/A"); }},
    // Toroid doesn't keep these.
    {{'o', "Command", "COMMAND"}, nullCell<SqueueRow>},
    {{'s', "SLUID", "SLUID"}, unknownCell<SqueueRow>},
    {{0, "AllocNodes", "ALLOC_NODES"}, unknownCell<SqueueRow>},
    {{0, "AllocSID", "ALLOC_SID"}, unknownCell<SqueueRow>},
    {{0, "AssocID", "ASSOC_ID"}, unknownCell<SqueueRow>},
    {{0, "LastSchedEval", "LAST_SCHED_EVAL"}, unknownCell<SqueueRow>},
    {{0, "ResizeTime", "RESIZE_TIME"}, unknownCell<SqueueRow>},
    {{0, "tres-bind", "TRES_BIND"}, unknownCell<SqueueRow>},
    {{0, "tres-freq", "TRES_FREQ"}, unknownCell<SqueueRow>},
    // No job has these, so they read as in Slurm for a job without them.
    {{0, "admin_comment", "ADMIN_COMMENT"}, nullCell<SqueueRow>},
    {{0, "system_comment", "SYSTEM_COMMENT"}, nullCell<SqueueRow>},
    {{0, "BurstBuffer", "BURST_BUFFER"}, nullCell<SqueueRow>},
    {{0, "BurstBufferState", "BURST_BUFFER_STATE"}, nullCell<SqueueRow>},
    {{0, "ClusterFeature", "CLUSTER_FEATURES"}, nullCell<SqueueRow>},
    {{0, "Container", "CONTAINER"}, nullCell<SqueueRow>},
    {{0, "ContainerID", "CONTAINERID"}, nullCell<SqueueRow>},
    {{0, "ContainerType", "CONTAINERTYPE"}, nullCell<SqueueRow>},
    {{0, "BoardsPerNode", "BOARDS_PER_NODE"}, zeroCell<SqueueRow>},
    {{0, "NTPerBoard", "NTASKS_PER_BOARD"}, zeroCell<SqueueRow>},
    {{0, "SPerBoard", "SOCKETS_PER_BOARD"}, zeroCell<SqueueRow>},
    {{0, "CronJob", "CRON_JOB"}, [](const SqueueRow& /*r*/) -> Cell { return "No"; }},
    {{0, "DelayBoot", "DELAY_BOOT"}, [](const SqueueRow& /*r*/) -> Cell { return Cell::duration({}); }},
    {{0, "Profile", "PROFILE"}, [](const SqueueRow& /*r*/) -> Cell { return "NotSet"; }},
    {{0, "Origin", "ORIGIN"}, federationCell},
    {{0, "OriginRaw", "ORIGIN_RAW"}, federationCell},
    {{0, "SiblingsActive", "ACTIVE_SIBLINGS"}, federationCell},
    {{0, "SiblingsActiveRaw", "ACTIVE_SIBLINGS_RAW"}, federationCell},
    {{0, "SiblingsViable", "VIABLE_SIBLINGS"}, federationCell},
    {{0, "SiblingsViableRaw", "VIABLE_SIBLINGS_RAW"}, federationCell},
});

constexpr auto squeueStepFieldTable = std::to_array<Field<StepRow>>({
    {{'i', "StepID", "STEPID"}, [](const StepRow& r) { return Cell(stepLabel(r.job, r.step), r.position); }},
    {{'j', "StepName", "NAME"}, [](const StepRow& r) -> Cell { return r.step.name; }},
    {{'P', "Partition", "PARTITION"}, [](const StepRow& r) -> Cell { return r.job.partition; }},
    {{'u', "UserName", "USER"}, [](const StepRow& r) -> Cell { return r.job.user; }},
    {{'M', "TimeUsed", "TIME"}, [](const StepRow& r) { return Cell::duration(stepElapsedTime(r.step, r.job, r.state.now)); }},
    {{'S', "StartTime", "START_TIME"}, [](const StepRow& r) { return Cell::time(r.step.started, ""); }},
    {{'N', "Nodes", "NODELIST"}, [](const StepRow& r) -> Cell { return r.step.state == JobState::Pending ? "(InterconnectBusy)" : r.step.nodeList; }},
    {{'A', "NumTasks", "TASKS"}, [](const StepRow& r) { return Cell::number(r.step.tasks); }},
    {{0, "NumCPUs", "NUM_CPUS"}, [](const StepRow& r) { return Cell::number(r.step.cpus); }},
    {{0, "JobID", "JOB_ID"}, [](const StepRow& r) { return Cell::number(r.job.details.rawId); }},
    {{0, "StepState", "STATE"}, [](const StepRow& r) -> Cell { return nameOf(unfinishedStepState(r.step, r.job)); }},
    {{0, "Network", "NETWORK"}, [](const StepRow& r) -> Cell { return r.step.network; }},
    {{0, "Windows", "WINDOWS"}, [](const StepRow& r) { return Cell::number(windowCountOf(r.step.adapterAllocations)); }},
    {{0, "Grants", "GRANTS"}, [](const StepRow& r) -> Cell { return joined(formatAdapterAllocations(r.step.adapterAllocations), "; "); }},
    {{'U', "UserID", "UID"}, [](const StepRow& r) -> Cell { return numericIdCell(r.job.user); }},
    {{'l', "TimeLimit", "TIME_LIMIT"}, [](const StepRow& /*r*/) -> Cell { return Cell::duration(unlimited); }},
    {{0, "ArrayJobID", "ARRAY_JOB_ID"}, [](const StepRow& r) -> Cell { return Cell::number(r.job.details.arrayIndex ? r.job.id : 0); }},
    {{0, "ArrayTaskID", "ARRAY_TASK_ID"}, [](const StepRow& r) -> Cell { return r.job.details.arrayIndex ? Cell::number(*r.job.details.arrayIndex) : Cell("N/A", -1); }},
    {{0, "Cluster", "CLUSTER"}, [](const StepRow& r) -> Cell { return r.state.config->name; }},
    // Toroid keeps none of these for a step.
    {{0, "CPUFreq", "CPU_FREQ"}, unknownCell<StepRow>},
    {{0, "Container", "CONTAINER"}, nullCell<StepRow>},
    {{0, "ContainerID", "CONTAINERID"}, nullCell<StepRow>},
    {{0, "ContainerType", "CONTAINERTYPE"}, nullCell<StepRow>},
    {{0, "ResvPort", "RESERVED_PORTS"}, nullCell<StepRow>},
    {{0, "STDERR", "STDERR"}, nullCell<StepRow>},
    {{0, "STDIN", "STDIN"}, nullCell<StepRow>},
    {{0, "STDOUT", "STDOUT"}, nullCell<StepRow>},
    {{0, "cpus-per-tres", "CPUS_PER_TRES"}, nullCell<StepRow>},
    {{0, "mem-per-tres", "MEM_PER_TRES"}, nullCell<StepRow>},
    {{0, "tres-bind", "TRES_BIND"}, nullCell<StepRow>},
    {{0, "tres-freq", "TRES_FREQ"}, nullCell<StepRow>},
    {{0, "tres-per-job", "TRES_PER_STEP"}, nullCell<StepRow>},
    {{'b', "tres-per-node", "TRES_PER_NODE"}, nullCell<StepRow>},
    {{0, "tres-per-socket", "TRES_PER_SOCKET"}, nullCell<StepRow>},
    {{0, "tres-per-step", "TRES_PER_STEP"}, nullCell<StepRow>},
    {{0, "tres-per-task", "TRES_PER_TASK"}, nullCell<StepRow>},
});
// clang-format on

} // namespace

std::string SqueueRow::nodeList() const
{
    return formatPlaces(job.allocation.resources.places(), *state.config);
}

std::string SqueueRow::plannedNodeList() const
{
    return job.planned ? formatPlaces(job.planned->resources.places(), *state.config) : "";
}

std::string SqueueRow::batchHost() const
{
    const auto& frontEnd = job.allocation.frontEnd;
    return !frontEnd.empty() ? frontEnd : state.config->nodes.format(job.allocation.resources.nodes.lowest(1));
}

std::string SqueueRow::gresPer(GresRequest::Per scope) const
{
    return formatGresRequests(request, scope, state.config->slurmVersion);
}

Seconds SqueueRow::switchWait() const
{
    const auto longestWait = state.config->scheduler.maxSwitchWait;
    return request.switches > 0 ? std::min(request.switchWait.value_or(longestWait), longestWait) : Seconds();
}

std::span<const Field<SqueueRow>> squeueFields()
{
    return squeueJobFieldTable;
}

std::span<const Field<StepRow>> squeueStepFields()
{
    return squeueStepFieldTable;
}

} // namespace toroid
