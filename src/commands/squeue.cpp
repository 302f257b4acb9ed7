// SPDX-License-Identifier: GPL-3.0-only
#include "base/units.h"
#include "commands/programs.h"
#include "commands/report.h"

namespace toroid {
namespace {

constexpr auto specs = std::to_array<OptionSpec>({
    {"jobs", 'j', "IDS", "only these jobs"},
    {"user", 'u', "NAMES", "only jobs of these users"},
    {"me", 0, "", "only your own jobs"},
    {"account", 'A', "NAMES", "only jobs of these accounts"},
    {"partition", 'p', "NAMES", "only jobs in these partitions"},
    {"name", 'n', "NAMES", "only jobs with these names"},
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
    {"array", 'r', "", "no effect"},
});

struct Row {
    const Job& job;
    const JobRequest& request;
    const ClusterState& state;
    bool convert = true;

    [[nodiscard]] std::string nodeList() const { return state.config->nodes.format(job.allocation.resources.nodes); }
    [[nodiscard]] std::int64_t priority() const { return job.hold == Hold::None ? job.terms.priority : 0; }
};

Cell nodesOrReason(const Row& row)
{
    const auto reason = reasonNameOf(row.job);
    return row.job.isPending() || reason != "None" ? fmt::format("({})", reason) : row.nodeList();
}

Cell timeLeft(const Row& row)
{
    const auto limit = row.job.terms.timeLimit;
    return Cell::duration(limit >= unlimited ? limit : std::max(Seconds(), limit - row.job.elapsed(row.state.now)));
}

Cell memory(const Row& row)
{
    const auto megabytes = std::max(row.request.memoryPerNodeMb, row.request.memoryPerCpuMb);
    return {row.convert || megabytes == 0 ? formatMemory(megabytes) : fmt::format("{}M", megabytes), megabytes};
}

Cell plannedNodes(const Row& row)
{
    return orNull(row.job.planned ? row.state.config->nodes.format(row.job.planned->resources.nodes) : "");
}

Cell stateCell(std::string_view name, const Row& row)
{
    return {std::string(name), static_cast<int>(row.job.state)};
}

// clang-format off
constexpr auto fields = std::to_array<Field<Row>>({
    {{'i', "JobID", "JOBID"}, [](const Row& r) { return Cell::number(r.job.id); }},
    {{'A', "JobArrayID", "JOBID"}, [](const Row& r) { return Cell::number(r.job.id); }},
    {{'j', "Name", "NAME"}, [](const Row& r) -> Cell { return r.request.name; }},
    {{'u', "UserName", "USER"}, [](const Row& r) -> Cell { return r.request.user; }},
    {{'a', "Account", "ACCOUNT"}, [](const Row& r) -> Cell { return orNull(r.request.account); }},
    {{'P', "Partition", "PARTITION"}, [](const Row& r) -> Cell { return r.job.terms.partition; }},
    {{'k', "Comment", "COMMENT"}, [](const Row& r) -> Cell { return orNull(r.request.comment); }},
    {{'t', "StateCompact", "ST"}, [](const Row& r) { return stateCell(shortNameOf(r.job.state), r); }},
    {{'T', "State", "STATE"}, [](const Row& r) { return stateCell(nameOf(r.job.state), r); }},
    {{'r', "Reason", "REASON"}, [](const Row& r) -> Cell { return reasonNameOf(r.job); }},
    {{'R', "ReasonList", "NODELIST(REASON)"}, nodesOrReason},
    {{'N', "NodeList", "NODELIST"}, [](const Row& r) -> Cell { return r.nodeList(); }},
    {{'Y', "SchedNodes", "SCHEDNODES"}, plannedNodes},
    {{'n', "ReqNodes", "REQ_NODES"}, [](const Row& r) -> Cell { return r.request.requiredNodes; }},
    {{'x', "ExcNodes", "EXC_NODES"}, [](const Row& r) -> Cell { return r.request.excludedNodes; }},
    {{'D', "NumNodes", "NODES"}, [](const Row& r) { return countCell(r.job.size().computeNodes, *r.state.config, r.convert); }},
    {{'C', "NumCPUs", "CPUS"}, [](const Row& r) { return countCell(r.job.size().cpus, *r.state.config, r.convert); }},
    {{'m', "MinMemory", "MIN_MEMORY"}, memory},
    {{'M', "TimeUsed", "TIME"}, [](const Row& r) { return Cell::duration(r.job.elapsed(r.state.now)); }},
    {{'l', "TimeLimit", "TIME_LIMIT"}, [](const Row& r) { return Cell::duration(r.job.terms.timeLimit); }},
    {{'L', "TimeLeft", "TIME_LEFT"}, timeLeft},
    {{'V', "SubmitTime", "SUBMIT_TIME"}, [](const Row& r) { return Cell::time(r.job.submitted, ""); }},
    {{'S', "StartTime", "START_TIME"}, [](const Row& r) { return Cell::time(r.job.expectedStart(), "N/A"); }},
    {{'e', "EndTime", "END_TIME"}, [](const Row& r) { return Cell::time(r.job.expectedEnd(), "N/A"); }},
    {{'Q', "PriorityLong", "PRIORITY"}, [](const Row& r) { return Cell::number(r.priority()); }},
    {{'p', "Priority", "PRIORITY"}, [](const Row& r) { return Cell(fmt::format("{:.14f}", static_cast<double>(r.priority()) / 0xFFFF'FFFF), r.priority()); }},
    {{'Z', "WorkDir", "WORK_DIR"}, [](const Row& r) -> Cell { return orNull(r.request.workDirectory); }},
    {{0, "RestartCnt", "RESTART_COUNT"}, [](const Row& r) { return Cell::number(r.job.restarts); }},
    {{0, "exit_code", "EXIT_CODE"}, [](const Row& r) { return Cell::number(r.job.exitCode); }},
    {{0, "Cluster", "CLUSTER"}, [](const Row& r) -> Cell { return r.state.config->name; }},
});
// clang-format on

std::string_view defaultFormat(const Options& options)
{
    if (options.has("start"))
        return "%.18i %.9P %.8j %.8u %.2t %.19S %.6D %20Y %R";
    return options.has("long") ? "%.18i %.9P %.8j %.8u %.8T %.10M %.9l %.6D %R"
                               : "%.18i %.9P %.8j %.8u %.2t %.10M %.6D %R";
}

Result<std::vector<Row>> selectRows(const Invocation& invocation, const Options& options)
{
    const auto& state = invocation.state();
    const auto& actor = invocation.caller.actor;
    const auto ids = TRY(parseJobIds(options.list("jobs")));
    if (ids.size() == 1 && state.jobs.find(ids.front()) == nullptr)
        return fail("Invalid job id specified: {} is unknown, or ended more than MinJobAge ago; try sacct",
                    ids.front());

    const auto usual =
        options.has("start") ? std::vector{JobState::Pending} : std::vector{JobState::Pending, JobState::Running};
    const auto states = TRY(jobStatesIn(options, "states")).value_or(usual);
    const auto nodes =
        TRY(within("Invalid node name specified", state.config->nodes.parse(options.value("nodelist").value_or(""))));
    const bool showsHidden =
        options.has("all") || options.has("partition") || !ids.empty() || actor.administers(*state.config);

    std::vector<Row> rows;
    for (const auto* job : state.jobs.all()) {
        const auto& request = *job->request;
        const auto* partition = state.findPartition(job->terms.partition);
        if (std::ranges::count(states, job->state) > 0 && (ids.empty() || std::ranges::count(ids, job->id) > 0)
            && passesFilters(options, request.user, request.account, job->terms.partition, request.name)
            && (!options.has("me") || request.user == actor.name)
            && (!options.has("nodelist") || nodes.intersects(job->allocation.resources.nodes))
            && (showsHidden || partition == nullptr || !partition->hidden))
            rows.push_back({*job, request, state, !options.has("noconvert")});
    }
    return rows;
}

Result<> squeue(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    const auto names = namesOf<Row>(fields);
    const auto byName = options.value("Format");
    const auto layout =
        TRY(byName ? Layout::fromNames(*byName, names)
                   : Layout::fromLetters(options.value("format").value_or(std::string(defaultFormat(options))), names));
    const auto keys = TRY(parseSortKeys(options.value("sort").value_or(options.has("start") ? "S" : "P,t,-p"), names));
    const auto rows = TRY(selectRows(invocation, options));

    if (options.has("long") && !options.has("noheader"))
        invocation.printLine(formatTimeAs(invocation.state().now, "%a %b %d %H:%M:%S %Y"));
    printReport<Row>(invocation.output, rows, fields, layout, keys, !options.has("noheader"));
    return {};
}

} // namespace

Program squeueProgram()
{
    return {.name = "squeue",
            .synopsis = "[OPTION]...",
            .summary = "List waiting and running jobs",
            .options = specs,
            .run = squeue};
}

} // namespace toroid
