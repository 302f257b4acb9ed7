// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "commands/core/report.h"
#include "commands/core/resource_text.h"
#include "commands/core/steps.h"
#include "hardware/network/allocation_text.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

constexpr auto squeueOptions = std::to_array<OptionSpec>({
    {"jobs", 'j', "IDS", "only these jobs"},
    {"user", 'u', "NAMES", "only jobs of these users"},
    {"me", 0, "", "only your own jobs"},
    {"account", 'A', "NAMES", "only jobs of these accounts"},
    {"partition", 'p', "NAMES", "only jobs in these partitions"},
    {"name", 'n', "NAMES", "only jobs with these names"},
    {"qos", 'q', "NAMES", "only jobs with these QOS"},
    {"reservation", 'R', "NAMES", "only jobs in these reservations"},
    {"licenses", 'L', "NAMES", "only jobs that ask for one of these licences"},
    {"states", 't', "STATES", "only jobs in these states, or all"},
    {"nodelist", 'w', "HOSTS", "only jobs on these nodes"},
    {"all", 'a', "", "jobs in hidden partitions too"},
    {"start", 0, "", "when and where waiting jobs should start"},
    {"long", 'l', "", "more columns"},
    {"format", 'o', "FORMAT", "columns by letter, as in \"%.8i %T %N\""},
    {"Format", 'O', "FIELDS", "columns by name, as in JobID:8,State"},
    {"sort", 'S', "LETTERS", "sort keys, as in P,-D"},
    {"noheader", 'h', "", "no header"},
    {"noconvert", 0, "", "no K, M or G in numbers"},
    {"array", 'r', "", "a line for each waiting task of an array"},
    {"steps", 's', "[IDS]", "list running steps instead"},
});

struct SqueueRow {
    const JobGroup& group;
    const Job& job;
    const JobRequest& request;
    const ClusterState& state;
    bool usesUnitSuffix = true;

    [[nodiscard]] std::string nodeList() const
    {
        return formatPlaces(job.allocation.resources.places(), *state.config);
    }
    [[nodiscard]] std::int64_t priority() const { return job.hold == Hold::None ? job.terms.priority : 0; }
};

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

Cell plannedNodes(const SqueueRow& row)
{
    return orNull(row.job.planned ? formatPlaces(row.job.planned->resources.places(), *row.state.config) : "");
}

/// Sorts an array's tasks by index, with the folded pending tasks last.
Cell idCell(const SqueueRow& row)
{
    const auto [id, task, hetOffset] = row.job.userFacingId();
    const std::int64_t ranksPerJob = std::int64_t{2} * ArraySpec::largest;
    return {row.group.label(),
            id * ranksPerJob + task.value_or(0) + (row.group.indexes.empty() ? 0 : ArraySpec::largest)};
}

Cell taskCell(const SqueueRow& row)
{
    return {row.job.arrayTask ? row.group.taskText() : "N/A", row.job.userFacingId().arrayIndex.value_or(-1)};
}

Cell gresCell(const SqueueRow& row, GresRequest::Per scope)
{
    const auto text = formatGresRequests(row.request, scope);
    return text.empty() ? "N/A" : text;
}

Cell tresCell(const SqueueRow& row)
{
    return formatTres(tresOf(row.request, row.job.size(), row.job.terms.billing, *row.state.config));
}

Cell socketsCoresThreads(const SqueueRow& row)
{
    return fmt::format("{}:{}:{}", countOrAny(row.request.socketsPerNode), countOrAny(row.request.coresPerSocket),
                       countOrAny(row.request.threadsPerCore));
}

Cell batchHost(const SqueueRow& row)
{
    const auto& nodes = row.job.allocation.resources.nodes;
    if (!row.job.allocation.frontEnd.empty())
        return row.job.allocation.frontEnd;
    return nodes.empty() ? "n/a" : row.state.config->nodes.format(nodes.lowest(1));
}

Cell stateCell(std::string_view name, const SqueueRow& row)
{
    return {std::string(name), static_cast<int>(row.job.state)};
}

// clang-format off
constexpr auto squeueFields = std::to_array<Field<SqueueRow>>({
    {{'i', "JobArrayID", "JOBID"}, idCell},
    {{'A', "JobID", "JOBID"}, [](const SqueueRow& r) { return Cell::number(r.group.rawId()); }},
    {{'F', "ArrayJobID", "ARRAY_JOB_ID"}, [](const SqueueRow& r) { return Cell::number(r.job.userFacingId().id); }},
    {{'K', "ArrayTaskID", "ARRAY_TASK_ID"}, taskCell},
    {{0, "HetJobID", "HET_JOB_ID"}, [](const SqueueRow& r) { return r.job.isHetComponent() ? Cell::number(r.job.hetLeaderId()) : Cell("N/A"); }},
    {{0, "HetJobOffset", "HET_JOB_OFFSET"}, [](const SqueueRow& r) { return r.job.isHetComponent() ? Cell::number(r.job.id - r.job.hetLeaderId()) : Cell("N/A"); }},
    {{0, "HetJobIDSet", "HET_JOB_ID_SET"}, [](const SqueueRow& r) -> Cell { return r.job.isHetComponent() ? r.job.hetIdSet() : "N/A"; }},
    {{'j', "Name", "NAME"}, [](const SqueueRow& r) -> Cell { return r.request.name; }},
    {{'u', "UserName", "USER"}, [](const SqueueRow& r) -> Cell { return r.request.user; }},
    {{'a', "Account", "ACCOUNT"}, [](const SqueueRow& r) -> Cell { return orNull(r.job.terms.account); }},
    {{'P', "Partition", "PARTITION"}, [](const SqueueRow& r) -> Cell { return r.job.terms.partition; }},
    {{'k', "Comment", "COMMENT"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.comment); }},
    {{'t', "StateCompact", "ST"}, [](const SqueueRow& r) { return stateCell(shortNameOf(r.job.shownState()), r); }},
    {{'T', "State", "STATE"}, [](const SqueueRow& r) { return stateCell(nameOf(r.job.shownState()), r); }},
    {{0, "Block", "BG_BLOCK"}, [](const SqueueRow& r) -> Cell { return orNull(r.job.allocation.block); }},
    {{'r', "Reason", "REASON"}, [](const SqueueRow& r) -> Cell { return reasonNameOf(r.job); }},
    {{'R', "ReasonList", "NODELIST(REASON)"}, nodesOrReason},
    {{'N', "NodeList", "NODELIST"}, [](const SqueueRow& r) -> Cell { return r.nodeList(); }},
    {{'Y', "SchedNodes", "SCHEDNODES"}, plannedNodes},
    {{'n', "ReqNodes", "REQ_NODES"}, [](const SqueueRow& r) -> Cell { return r.request.requiredNodes; }},
    {{'x', "ExcNodes", "EXC_NODES"}, [](const SqueueRow& r) -> Cell { return r.request.excludedNodes; }},
    {{'D', "NumNodes", "NODES"}, [](const SqueueRow& r) { return countCell(r.job.size().computeNodes, *r.state.config, r.usesUnitSuffix); }},
    {{'C', "NumCPUs", "CPUS"}, [](const SqueueRow& r) { return countCell(r.job.size().cpus, *r.state.config, r.usesUnitSuffix); }},
    {{'m', "MinMemory", "MIN_MEMORY"}, [](const SqueueRow& r) { return megabytesCell(std::max(r.request.memoryPerNodeMb, r.request.memoryPerCpuMb), r); }},
    {{'d', "MinTmpDisk", "MIN_TMP_DISK"}, [](const SqueueRow& r) { return megabytesCell(r.request.tmpDiskMb, r); }},
    {{'M', "TimeUsed", "TIME"}, [](const SqueueRow& r) { return Cell::duration(r.job.elapsed(r.state.now)); }},
    {{'l', "TimeLimit", "TIME_LIMIT"}, [](const SqueueRow& r) { return Cell::duration(r.job.terms.timeLimit); }},
    {{'L', "TimeLeft", "TIME_LEFT"}, timeLeft},
    {{'V', "SubmitTime", "SUBMIT_TIME"}, [](const SqueueRow& r) { return Cell::time(r.job.submitted, ""); }},
    {{'S', "StartTime", "START_TIME"}, [](const SqueueRow& r) { return Cell::time(r.job.expectedStart(), "N/A"); }},
    {{'e', "EndTime", "END_TIME"}, [](const SqueueRow& r) { return Cell::time(r.job.expectedEnd(), "N/A"); }},
    {{'Q', "PriorityLong", "PRIORITY"}, [](const SqueueRow& r) { return Cell::number(r.priority()); }},
    {{'p', "Priority", "PRIORITY"}, [](const SqueueRow& r) { return Cell(fmt::format("{:.14f}", static_cast<double>(r.priority()) / priorityScale), r.priority()); }},
    {{'Z', "WorkDir", "WORK_DIR"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.workDirectory); }},
    {{'q', "QOS", "QOS"}, [](const SqueueRow& r) -> Cell { return orNull(r.job.terms.qos); }},
    {{'g', "GroupName", "GROUP"}, [](const SqueueRow& r) -> Cell { return r.request.group.empty() ? r.request.user : r.request.group; }},
    {{'E', "Dependency", "DEPENDENCY"}, [](const SqueueRow& r) -> Cell { return orNull(formatDependencies(r.job.dependencies)); }},
    {{'f', "Feature", "FEATURES"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.constraint); }},
    {{'v', "Reservation", "RESERVATION"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.reservation); }},
    {{'W', "Licenses", "LICENSES"}, [](const SqueueRow& r) -> Cell { return orNull(formatLicences(r.request.licences)); }},
    {{'y', "Nice", "NICE"}, [](const SqueueRow& r) { return Cell::number(r.request.nice); }},
    {{'h', "OverSubscribe", "OVER_SUBSCRIBE"}, [](const SqueueRow& r) -> Cell { return oversubscribeText(r.request); }},
    {{'c', "MinCpus", "MIN_CPUS"}, [](const SqueueRow& r) { return Cell::number(minCpusOnEachNode(r.request)); }},
    {{'H', "Sockets", "SOCKETS_PER_NODE"}, [](const SqueueRow& r) -> Cell { return countOrAny(r.request.socketsPerNode); }},
    {{'I', "Cores", "CORES_PER_SOCKET"}, [](const SqueueRow& r) -> Cell { return countOrAny(r.request.coresPerSocket); }},
    {{'J', "Threads", "THREADS_PER_CORE"}, [](const SqueueRow& r) -> Cell { return countOrAny(r.request.threadsPerCore); }},
    {{'z', "SCT", "S:C:T"}, socketsCoresThreads},
    {{'B', "BatchHost", "EXEC_HOST"}, batchHost},
    {{'b', "tres-per-node", "TRES_PER_NODE"}, [](const SqueueRow& r) { return gresCell(r, GresRequest::Per::Node); }},
    {{0, "tres-per-job", "TRES_PER_JOB"}, [](const SqueueRow& r) { return gresCell(r, GresRequest::Per::Job); }},
    {{0, "tres-per-task", "TRES_PER_TASK"}, [](const SqueueRow& r) { return gresCell(r, GresRequest::Per::Task); }},
    {{0, "tres-alloc", "TRES_ALLOC"}, tresCell},
    {{0, "tres", "TRES_ALLOC"}, tresCell},
    {{0, "NumTasks", "TASKS"}, [](const SqueueRow& r) { return Cell::number(taskCountOf(r.job)); }},
    {{0, "cpus-per-task", "CPUS_PER_TASK"}, [](const SqueueRow& r) { return Cell::number(r.request.cpusPerTask); }},
    {{0, "NTPerNode", "TASKS_PER_NODE"}, [](const SqueueRow& r) { return Cell::number(r.request.tasksPerNode); }},
    {{0, "MinTime", "TIME_MIN"}, [](const SqueueRow& r) { return r.request.minTime ? Cell::duration(*r.request.minTime) : Cell("N/A", 0); }},
    {{0, "EligibleTime", "ELIGIBLE_TIME"}, [](const SqueueRow& r) { return Cell::time(r.job.deferredUntil ? r.job.deferredUntil : r.job.eligibleSince, "N/A"); }},
    {{0, "PendingTime", "PENDING_TIME"}, [](const SqueueRow& r) { return Cell::number((r.job.started.value_or(r.job.ended.value_or(r.state.now)) - r.job.submitted).count()); }},
    {{0, "ReqSwitch", "REQ_SWITCH"}, [](const SqueueRow& r) { return Cell::number(r.request.switches); }},
    {{0, "Requeue", "REQUEUE"}, [](const SqueueRow& r) { return Cell::number(r.request.requeue ? 1 : 0); }},
    {{0, "BatchFlag", "BATCH_FLAG"}, [](const SqueueRow& r) { return Cell::number(r.request.kind == JobKind::Batch ? 1 : 0); }},
    {{0, "STDOUT", "STDOUT"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.outputPattern); }},
    {{0, "STDERR", "STDERR"}, [](const SqueueRow& r) -> Cell { return orNull(r.request.errorPattern); }},
    {{0, "RestartCnt", "RESTART_COUNT"}, [](const SqueueRow& r) { return Cell::number(r.job.restarts); }},
    {{0, "exit_code", "EXIT_CODE"}, [](const SqueueRow& r) { return Cell::number(r.job.exitCode); }},
    {{0, "Cluster", "CLUSTER"}, [](const SqueueRow& r) -> Cell { return r.state.config->name; }},
});
// clang-format on

std::string_view defaultSqueueFormat(const Options& options)
{
    if (options.has("start"))
        return "%.18i %.9P %.8j %.8u %.2t %.19S %.6D %20Y %R";
    return options.has("long") ? "%.18i %.9P %.8j %.8u %.8T %.10M %.9l %.6D %R"
                               : "%.18i %.9P %.8j %.8u %.2t %.10M %.6D %R";
}

Result<std::vector<JobSelector>> parseSqueueSelectors(const Options& options)
{
    // An optional value must be attached to its option, so the id in `-s 7.0` is an operand. Slurm accepts that too.
    auto words = options.has("steps") ? options.operands() : Words();
    if (!options.has("steps"))
        TRY(options.refuseOperands());
    words.push_back(options.value("jobs").value_or(""));
    words.push_back(options.value("steps").value_or(""));
    return parseJobSelectors(words, options.has("steps") ? StepIds::Allowed : StepIds::Refused);
}

Result<std::vector<const Job*>> selectJobs(const Invocation& invocation, const Options& options,
                                           const std::vector<JobSelector>& selectors)
{
    const auto& state = invocation.state();
    // As in Slurm, an unknown job is an error only if it is the only one asked for. Its tasks and steps needn't exist.
    if (selectors.size() == 1)
        TRY(JobSelector{.id = selectors.front().id, .text = selectors.front().text}.requireJobsIn(state));

    auto filter = TRY(JobFilter::of(invocation, options, "states"));
    if (!filter.states) {
        filter.states = options.has("start") ? std::vector{JobState::Pending}
                                             : std::vector{JobState::Pending, JobState::Running, JobState::Suspended};
    }
    const bool showsHidden = options.has("all") || options.has("partition") || !selectors.empty()
                             || invocation.caller.actor.administers(*state.config);

    auto jobs = selectedJobs(selectors, state);
    std::erase_if(jobs, [&](const Job* job) {
        const auto* partition = state.findPartition(job->terms.partition);
        return !filter.passes(*job) || (!showsHidden && partition != nullptr && partition->hidden);
    });
    return jobs;
}

struct StepRow {
    const JobRecord& job;
    const Step& step;
    Time now;
    /// The row's position in order of job and step, by which the StepID column is sorted.
    std::int64_t position = 0;
};

// clang-format off
constexpr auto stepFields = std::to_array<Field<StepRow>>({
    {{'i', "StepID", "STEPID"}, [](const StepRow& r) { return Cell(stepLabel(r.job, r.step), r.position); }},
    {{'j', "StepName", "NAME"}, [](const StepRow& r) -> Cell { return r.step.name; }},
    {{'P', "Partition", "PARTITION"}, [](const StepRow& r) -> Cell { return r.job.partition; }},
    {{'u', "UserName", "USER"}, [](const StepRow& r) -> Cell { return r.job.user; }},
    {{'M', "TimeUsed", "TIME"}, [](const StepRow& r) { return Cell::duration(stepElapsedTime(r.step, r.job, r.now)); }},
    {{'S', "StartTime", "START_TIME"}, [](const StepRow& r) { return Cell::time(r.step.started, ""); }},
    {{'N', "Nodes", "NODELIST"}, [](const StepRow& r) -> Cell { return r.step.state == JobState::Pending ? "(InterconnectBusy)" : r.step.nodeList; }},
    {{'A', "NumTasks", "TASKS"}, [](const StepRow& r) { return Cell::number(r.step.tasks); }},
    {{0, "NumCPUs", "NUM_CPUS"}, [](const StepRow& r) { return Cell::number(r.step.cpus); }},
    {{0, "JobID", "JOB_ID"}, [](const StepRow& r) { return Cell::number(r.job.details.rawId); }},
    {{0, "StepState", "STATE"}, [](const StepRow& r) -> Cell { return nameOf(unfinishedStepState(r.step, r.job)); }},
    {{0, "Network", "NETWORK"}, [](const StepRow& r) -> Cell { return r.step.network; }},
    {{0, "Windows", "WINDOWS"}, [](const StepRow& r) { return Cell::number(windowCountOf(r.step.adapterAllocations)); }},
    {{0, "Grants", "GRANTS"}, [](const StepRow& r) -> Cell { return joined(formatAdapterAllocations(r.step.adapterAllocations), "; "); }},
});
// clang-format on

/// Implements `squeue --steps` for these jobs.
Result<> listSteps(Invocation& invocation, const Options& options, const std::vector<const Job*>& jobs,
                   const std::vector<JobSelector>& selectors)
{
    const auto names = namesOf<StepRow>(stepFields);
    const auto lineFormat = TRY(LineFormat::fromOptions(options, "%.15i %.8j %.9P %.8u %.9M %N", names));
    const auto keys = TRY(parseSortKeys(options.value("sort").value_or("P,i"), names));

    const auto steps = selectedUnfinishedSteps(jobs, selectors, invocation.state());
    std::vector<StepRow> rows;
    rows.reserve(steps.size());
    for (const auto& [job, step] : steps)
        rows.push_back({job, step, invocation.state().now, std::ssize(rows)});
    printReport<StepRow>(invocation.output, rows, stepFields, lineFormat, keys, !options.has("noheader"));
    return {};
}

Result<> squeue(Invocation& invocation, const Options& options)
{
    const auto selectors = TRY(parseSqueueSelectors(options));
    const auto jobs = TRY(selectJobs(invocation, options, selectors));
    if (options.has("steps"))
        return listSteps(invocation, options, jobs, selectors);

    const auto names = namesOf<SqueueRow>(squeueFields);
    const auto lineFormat = TRY(LineFormat::fromOptions(options, defaultSqueueFormat(options), names));
    const auto keys = TRY(parseSortKeys(options.value("sort").value_or(options.has("start") ? "S" : "P,t,-p"), names));
    const auto groups = groupJobs(jobs, selectors, !options.has("array"));
    std::vector<SqueueRow> rows;
    rows.reserve(groups.size());
    for (const auto& group : groups)
        rows.push_back({group, *group.job, *group.job->request, invocation.state(), !options.has("noconvert")});

    if (options.has("long") && !options.has("noheader"))
        invocation.printLine(formatTimeAs(invocation.state().now, "%a %b %d %H:%M:%S %Y"));
    printReport<SqueueRow>(invocation.output, rows, squeueFields, lineFormat, keys, !options.has("noheader"));
    return {};
}

} // namespace

Program squeueProgram()
{
    return {.name = "squeue",
            .synopsis = "[OPTION]...",
            .summary = "List waiting and running jobs",
            .options = squeueOptions,
            .run = squeue};
}

} // namespace toroid
