// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "commands/core/report.h"
#include "commands/core/steps.h"
#include "hardware/network/allocation_text.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

constexpr auto sacctOptions = std::to_array<OptionSpec>({
    {"jobs", 'j', "IDS", "only these jobs"},
    {"user", 'u', "NAMES", "only jobs of these users"},
    {"allusers", 'a', "", "everyone's jobs (an administrator's default)"},
    {"account", 'A', "NAMES", "only jobs of these accounts"},
    {"partition", 'r', "NAMES", "only jobs in these partitions"},
    {"name", 0, "NAMES", "only jobs with these names"},
    {"qos", 'q', "NAMES", "only jobs with these QOS"},
    {"state", 's', "STATES", "only jobs in these states"},
    {"starttime", 'S', "TIME", "only jobs not ended before this"},
    {"endtime", 'E', "TIME", "only jobs submitted by this"},
    {"duplicates", 'D', "", "each run of a requeued job"},
    {"format", 'o', "FIELDS", "columns, as in JobID,JobName%30,State"},
    {"brief", 'b', "", "JobID, State and ExitCode"},
    {"helpformat", 'e', "", "list the fields"},
    {"noheader", 'n', "", "no header"},
    {"parsable", 'p', "", "a | after each field"},
    {"parsable2", 'P', "", "a | between fields"},
    {"delimiter", 0, "TEXT", "in place of the |"},
    {"allocations", 'X', "", "no steps"},
    {"array", 0, "", "a line for each task of an array that never started"},
    {"noconvert", 0, "", "no effect: counts are never shortened"},
});

struct SacctRow {
    const JobRecord& job;
    const ClusterState& state;
    /// True if the job is known only from a real cluster's reports, so its resource usage is unknown.
    bool isObserved = false;
    /// The text of the JobID column.
    std::string label;
    /// The step that this row shows, or null in the job's own row.
    const Step* step = nullptr;

    [[nodiscard]] Seconds elapsed() const
    {
        return step != nullptr ? stepElapsedTime(*step, job, state.now) : job.elapsed(state.now);
    }
    [[nodiscard]] std::int64_t countIfStarted(std::int64_t count) const { return job.started ? count : 0; }
    [[nodiscard]] int nodes() const { return step != nullptr ? step->computeNodes : job.computeNodes; }
    [[nodiscard]] std::int64_t cpus() const { return step != nullptr ? step->cpus : job.cpus; }
    [[nodiscard]] std::optional<Time> started() const
    {
        if (step == nullptr)
            return job.started;
        return step->state == JobState::Pending ? std::nullopt : std::optional(step->started);
    }
    [[nodiscard]] std::optional<Time> ended() const { return step != nullptr ? step->ended : job.ended; }
    /// The batch step reports the usage of the whole job.
    [[nodiscard]] const Measurement& measured() const
    {
        return step != nullptr && step->number != batchStep ? step->measured : job.details.measured;
    }

    /// If the history has no eligible time for a started job, its submit time is used.
    [[nodiscard]] std::optional<Time> eligible() const
    {
        return step != nullptr ? step->started
               : job.started   ? job.details.eligible.value_or(job.submitted)
                               : job.details.eligible;
    }
};

struct SacctColumn {
    std::string_view name;
    /// A negative width aligns the column to the left.
    int width = 0;
    std::string (*text)(const SacctRow&) = nullptr;
    /// If this is set, the column is empty in a step's row.
    bool isForJobsOnly = false;
};

constexpr bool jobsOnly = true;

std::string schedulerFlagText(const SacctRow& row)
{
    return !row.job.started ? "" : row.job.backfilled ? "SchedBackfill" : "SchedMain";
}

std::string limitInMinutes(const SacctRow& row)
{
    const auto limit = row.job.timeLimit;
    return limit >= unlimited ? "UNLIMITED" : std::to_string(std::chrono::ceil<std::chrono::minutes>(limit).count());
}

std::string rawId(const SacctRow& row)
{
    const auto id = row.job.details.rawId != 0 ? row.job.details.rawId : row.job.id;
    const auto stepSuffix = row.step != nullptr ? row.label.substr(row.label.find('.')) : "";
    return std::to_string(id) + stepSuffix;
}

std::string timeInQueue(const SacctRow& row)
{
    const auto waitEnd = row.job.started.value_or(row.job.ended.value_or(row.state.now));
    return formatPaddedDuration(std::max(Seconds(), waitEnd - row.eligible().value_or(waitEnd)));
}

std::string allocatedTres(const SacctRow& row)
{
    if (row.step == nullptr)
        return row.job.started ? formatTres(row.job.details.tres) : "";
    return fmt::format("cpu={},node={}", row.cpus(), row.nodes());
}

/// Formats the energy in joules, with K, M or G for powers of 1000.
std::string consumedEnergy(const SacctRow& row)
{
    if (row.isObserved)
        return {};
    auto joules = static_cast<double>(row.job.joules(row.state.now));
    std::string_view unit;
    for (const auto* largerUnit : {"K", "M", "G"}) {
        if (joules < 1000)
            break;
        joules /= 1000;
        unit = largerUnit;
    }
    return fmt::format("{:.{}f}{}", joules, unit.empty() ? 0 : 2, unit);
}

std::string frequency(const SacctRow& row)
{
    const auto kilohertz = row.job.details.kilohertz;
    return kilohertz > 0 ? fmt::format("{:.2f}G", static_cast<double>(kilohertz) / 1e6) : "";
}

/// As in Slurm, a killed job shows the signal only in the rows of its steps.
std::string exitCode(const SacctRow& row)
{
    if (row.job.state == JobState::OutOfMemory && (row.step == nullptr || row.step->number == batchStep))
        return "0:125"; // Slurm's code for a job that ran out of memory
    const bool showsSignal = row.step != nullptr || row.isObserved || row.job.state == JobState::Failed;
    return fmt::format("{}:{}", row.step != nullptr ? row.step->exitCode : row.job.exitCode,
                       showsSignal ? row.measured().signal : 0);
}

/// Formats a CPU time, as `MM:SS.mmm` if it is below an hour.
std::string cpuTime(std::int64_t milliseconds)
{
    if (milliseconds == 0 || milliseconds >= 3'600'000)
        return formatPaddedDuration(Seconds(milliseconds / 1000));
    return fmt::format("{:02}:{:02}.{:03}", milliseconds / 60'000, milliseconds / 1000 % 60, milliseconds % 1000);
}

std::string totalCpu(const SacctRow& row)
{
    if (!row.isObserved)
        return cpuTime(row.measured().cpuMilliseconds());
    const auto reportedMilliseconds = row.job.details.totalCpuMilliseconds;
    return reportedMilliseconds && row.step == nullptr ? cpuTime(*reportedMilliseconds) : "";
}

std::string nodeList(const SacctRow& row)
{
    const auto& list = row.step != nullptr ? row.step->nodeList : row.job.nodeList;
    return list.empty() ? "None assigned" : list;
}

// clang-format off
constexpr auto sacctColumns = std::to_array<SacctColumn>({
    {"JobID", -12, [](const SacctRow& r) { return r.label; }},
    {"JobIDRaw", -12, rawId},
    {"JobName", 10, [](const SacctRow& r) { return r.step != nullptr ? r.step->name : r.job.name; }},
    {"User", 9, [](const SacctRow& r) { return r.job.user; }, jobsOnly},
    {"Account", 10, [](const SacctRow& r) { return r.job.account; }},
    {"Partition", 10, [](const SacctRow& r) { return r.job.partition; }, jobsOnly},
    {"Cluster", 10, [](const SacctRow& r) { return r.job.details.cluster.empty() ? r.state.config->name : r.job.details.cluster; }},
    {"Comment", 14, [](const SacctRow& r) { return r.job.comment; }, jobsOnly},
    {"State", 10, [](const SacctRow& r) { return std::string(nameOf(r.step != nullptr ? r.step->state : r.job.state)); }},
    {"ExitCode", 8, exitCode},
    {"Submit", 19, [](const SacctRow& r) { return Cell::time(r.step != nullptr ? r.step->started : r.job.submitted, "").text; }},
    {"Start", 19, [](const SacctRow& r) { return Cell::time(r.started(), r.job.ended ? "None" : "Unknown").text; }},
    {"End", 19, [](const SacctRow& r) { return Cell::time(r.ended(), "Unknown").text; }},
    {"Elapsed", 10, [](const SacctRow& r) { return formatPaddedDuration(r.elapsed()); }},
    {"ElapsedRaw", 10, [](const SacctRow& r) { return std::to_string(r.elapsed().count()); }},
    {"Planned", 10, timeInQueue, jobsOnly},
    {"Reserved", 10, timeInQueue, jobsOnly},
    {"Timelimit", 10, [](const SacctRow& r) { return formatPaddedDuration(r.job.timeLimit); }, jobsOnly},
    {"TimelimitRaw", 12, limitInMinutes, jobsOnly},
    {"NNodes", 8, [](const SacctRow& r) { return std::to_string(r.nodes()); }},
    {"AllocNodes", 10, [](const SacctRow& r) { return std::to_string(r.countIfStarted(r.nodes())); }},
    {"NCPUS", 10, [](const SacctRow& r) { return std::to_string(r.cpus()); }},
    {"AllocCPUS", 10, [](const SacctRow& r) { return std::to_string(r.countIfStarted(r.cpus())); }},
    {"CPUTime", 10, [](const SacctRow& r) { return formatPaddedDuration(r.elapsed() * r.cpus()); }},
    {"CPUTimeRAW", 10, [](const SacctRow& r) { return std::to_string(r.elapsed().count() * r.cpus()); }},
    {"NodeList", 15, nodeList},
    {"ConnType", 8, [](const SacctRow& r) { return r.job.connections; }, jobsOnly},
    {"BlockID", 16, [](const SacctRow& r) { return r.job.details.block; }, jobsOnly},
    {"Flags", 19, schedulerFlagText, jobsOnly},
    {"QOS", 10, [](const SacctRow& r) { return r.job.details.qos; }, jobsOnly},
    {"Reservation", 20, [](const SacctRow& r) { return r.job.details.reservation; }, jobsOnly},
    {"Eligible", 19, [](const SacctRow& r) { return Cell::time(r.eligible(), "Unknown").text; }},
    {"Suspended", 10, [](const SacctRow& r) { return formatPaddedDuration(r.job.details.suspendedFor); }, jobsOnly},
    {"AllocTRES", 10, allocatedTres},
    {"ReqTRES", 10, [](const SacctRow& r) { return formatTres(r.job.details.tres); }, jobsOnly},
    {"ReqMem", 10, [](const SacctRow& r) { return formatMemory(r.job.details.tres["mem"]); }, jobsOnly},
    {"ConsumedEnergy", 14, consumedEnergy, jobsOnly},
    {"ConsumedEnergyRaw", 17, [](const SacctRow& r) { return r.isObserved ? "" : std::to_string(r.job.joules(r.state.now)); }, jobsOnly},
    {"AveCPUFreq", 10, frequency, jobsOnly},
    {"TotalCPU", 10, totalCpu},
    {"UserCPU", 10, [](const SacctRow& r) { return r.isObserved ? "" : cpuTime(r.measured().userMilliseconds); }},
    {"SystemCPU", 10, [](const SacctRow& r) { return r.isObserved ? "" : cpuTime(r.measured().systemMilliseconds); }},
    {"MaxRSS", 10, [](const SacctRow& r) { return r.measured().peakBytes > 0 ? fmt::format("{}K", r.measured().peakBytes / 1024) : ""; }},
    {"Failure", 40, [](const SacctRow& r) { return r.measured().failure; }},
    {"StdOut", 40, [](const SacctRow& r) { return r.job.details.outputPath; }, jobsOnly},
    {"StdErr", 40, [](const SacctRow& r) { return r.job.details.errorPath; }, jobsOnly},
    {"NTasks", 8, [](const SacctRow& r) { return r.step != nullptr && r.step->tasks > 0 ? std::to_string(r.step->tasks) : ""; }},
    {"Network", 20, [](const SacctRow& r) { return r.step != nullptr ? r.step->network : ""; }},
    {"Windows", 8, [](const SacctRow& r) { return r.step != nullptr && !r.step->adapterAllocations.empty() ? std::to_string(windowCountOf(r.step->adapterAllocations)) : ""; }},
    {"Grants", 40, [](const SacctRow& r) { return r.step != nullptr ? joined(formatAdapterAllocations(r.step->adapterAllocations), "; ") : ""; }},
});
// clang-format on

/// Parses `Name`, `Name%30` or `Name%-30`.
Result<SacctColumn> parseSacctColumn(std::string_view item)
{
    const auto percent = item.find('%');
    const auto name = item.substr(0, percent);
    const auto* column = std::ranges::find_if(
        sacctColumns, [&](const SacctColumn& candidate) { return equalsIgnoringCase(name, candidate.name); });
    if (column == sacctColumns.end())
        column = std::ranges::find_if(sacctColumns,
                                      [&](const SacctColumn& candidate) { return abbreviates(name, candidate.name); });
    const auto width =
        percent == std::string_view::npos ? std::optional<std::int64_t>(0) : parseInteger(item.substr(percent + 1));
    constexpr int maxWidth = 10'000;
    if (column == sacctColumns.end() || !width || *width < -maxWidth || *width > maxWidth)
        return failBecause("Invalid field requested", "\"{}\"; --helpformat lists the fields", excerpt(item));
    return SacctColumn{column->name, *width != 0 ? static_cast<int>(*width) : column->width, column->text,
                       column->isForJobsOnly};
}

class SacctPrinter {
public:
    SacctPrinter(std::vector<SacctColumn> columns, const Options& options)
        : m_columns(std::move(columns))
        , m_parsable(options.has("parsable") || options.has("parsable2"))
        , m_endsWithDelimiter(!options.has("parsable2"))
        , m_delimiter(m_parsable ? options.value("delimiter").value_or("|") : " ")
    {
    }

    void printHeader(std::string& output) const
    {
        print(output, [](const SacctColumn& column) { return std::string(column.name); });
        if (!m_parsable)
            print(output, [](const SacctColumn& column) { return std::string(std::abs(column.width), '-'); });
    }

    void print(std::string& output, const auto& textForColumn) const
    {
        for (const auto& column : m_columns) {
            auto text = textForColumn(column);
            const int width = std::abs(column.width);
            if (!m_parsable && std::ssize(text) > width)
                text = fmt::format("{:.{}}+", text, width - 1);
            output += m_parsable ? text : LineFormat::fitToWidth(text, width, column.width > 0);
            if (m_endsWithDelimiter || &column != &m_columns.back())
                output += m_delimiter;
        }
        output += '\n';
    }

private:
    std::vector<SacctColumn> m_columns;
    bool m_parsable;
    bool m_endsWithDelimiter;
    std::string m_delimiter;
};

Result<std::vector<JobRecord>> runsOfSelectedJobs(Invocation& invocation, const std::vector<JobSelector>& selectors,
                                                  Time endedFrom)
{
    const auto& state = invocation.state();
    JobQuery query{.ended = {endedFrom, endOfTime}};
    query.ids = TRY(idsInHistory(selectors, invocation.cluster));
    auto runs = TRY(invocation.cluster.finishedJobs(query));
    // The history indexes tasks by their array's id. An id that isn't found may be a task's JobIDRaw, so search all
    // runs.
    const auto isFound = [&](JobId id) {
        return std::ranges::count(runs, id, &JobRecord::id) > 0 || state.jobs.find(id) != nullptr;
    };
    if (state.arrayTasksCreated > 0 && !std::ranges::all_of(query.ids, isFound))
        runs = TRY(invocation.cluster.finishedJobs({.ended = query.ended}));

    std::erase_if(runs, [&](const JobRecord& run) {
        return !selectors.empty()
               && std::ranges::none_of(selectors, [&](const JobSelector& selector) { return selector.matches(run); });
    });
    for (const auto* job : selectedJobs(selectors, state)) {
        if (!job->isFinished())
            runs.push_back(recordOf(*job, state));
    }
    return runs;
}

/// Job ids wrap around, so an equal id isn't enough: the earlier run must have been requeued, or have ended less than a
/// day before the later one was submitted.
bool areRunsOfOneJob(const JobRecord& laterRun, const JobRecord& earlierRun)
{
    const bool ranAgain = earlierRun.state == JobState::Requeued
                          || laterRun.submitted - earlierRun.ended.value_or(laterRun.submitted) < std::chrono::days(1);
    return laterRun.userFacingId() == earlierRun.userFacingId()
           && (laterRun.details.cluster == earlierRun.details.cluster || !laterRun.ended) && ranAgain;
}

std::vector<JobRecord> keepLastRunOfEachJob(std::vector<JobRecord> runs)
{
    std::vector<JobRecord> lastRuns;
    for (auto& run : runs) {
        if (!lastRuns.empty() && areRunsOfOneJob(run, lastRuns.back()))
            lastRuns.pop_back();
        lastRuns.push_back(std::move(run));
    }
    return lastRuns;
}

/// Returns the selected runs in order of job id, with each job's oldest run first.
Result<std::vector<JobRecord>> selectRecords(Invocation& invocation, const Options& options,
                                             const std::vector<JobSelector>& selectors)
{
    const auto& state = invocation.state();
    const auto parseTimeOption = [&](std::string_view name, Time fallback) -> Result<Time> {
        const auto text = options.value(name);
        return text ? withErrorContext("Invalid time specification", parseTime(*text, state.now, DayOfBareTime::Today))
                    : fallback;
    };
    const auto endedFrom = TRY(parseTimeOption("starttime", JobQuery().ended.from));
    const auto submittedBy = TRY(parseTimeOption("endtime", endOfTime));

    auto jobs = TRY(runsOfSelectedJobs(invocation, selectors, endedFrom));
    // The history lists runs latest first. Sorting downwards and reversing puts those with equal keys oldest first too.
    std::ranges::stable_sort(jobs, std::greater(), [](const JobRecord& job) {
        return std::tuple(job.id, job.details.arrayIndex, job.ended.value_or(endOfTime));
    });
    std::ranges::reverse(jobs);
    if (!options.has("duplicates"))
        jobs = keepLastRunOfEachJob(std::move(jobs));

    const auto& actor = invocation.caller.actor;
    const bool onlyCallersJobs =
        !actor.administers(*state.config) && !options.has("allusers") && !options.has("user") && selectors.empty();
    const auto states = TRY(parseJobStatesOption(options, "state"));
    std::erase_if(jobs, [&](const JobRecord& job) {
        return job.submitted > submittedBy || (onlyCallersJobs && job.user != actor.name)
               || (states && std::ranges::count(*states, job.state) == 0) || !options.allows("qos", job.details.qos)
               || !passesCommonFilters(options, job.user, job.account, job.partition, job.name);
    });
    return jobs;
}

/// Removes the first run from the list and returns its label. With `foldsArrayTasks`, the following tasks of its array
/// share the label if they never started and ended in the same way.
std::string takeNextLabel(std::span<const JobRecord>& runs, bool foldsArrayTasks)
{
    const auto& first = runs.front();
    std::vector<int> indexes;
    for (const auto& run : runs) {
        if (!foldsArrayTasks || !run.details.arrayIndex || run.started || run.id != first.id || run.state != first.state
            || run.ended != first.ended)
            break;
        indexes.push_back(*run.details.arrayIndex);
    }
    runs = runs.subspan(std::max<std::size_t>(1, indexes.size()));
    return indexes.size() > 1 ? fmt::format("{}_[{}]", first.id, formatArrayIndexes(indexes)) : first.label();
}

Result<> sacct(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    if (options.has("helpformat")) {
        for (const auto& column : sacctColumns)
            invocation.printLine(column.name);
        return {};
    }

    const auto* defaultFormat =
        options.has("brief") ? "JobID,State,ExitCode" : "JobID,JobName,Partition,Account,AllocCPUS,State,ExitCode";
    std::vector<SacctColumn> columns;
    for (const auto& item : listItems(options.value("format").value_or(defaultFormat)))
        columns.push_back(TRY(parseSacctColumn(item)));
    const SacctPrinter printer(std::move(columns), options);

    const auto selectors = TRY(parseJobSelectors(Words{options.value("jobs").value_or("")}, StepIds::Allowed));
    const auto jobs = TRY(selectRecords(invocation, options, selectors));
    if (!options.has("noheader"))
        printer.printHeader(invocation.output);
    const bool isObserved = invocation.cluster.isObserved();
    const auto print = [&](const SacctRow& row) {
        printer.print(invocation.output, [&](const SacctColumn& column) {
            return column.isForJobsOnly && row.step != nullptr ? "" : column.text(row);
        });
    };
    for (std::span<const JobRecord> remainingRuns = jobs; !remainingRuns.empty();) {
        const auto& job = remainingRuns.front();
        print({job, invocation.state(), isObserved, takeNextLabel(remainingRuns, !options.has("array"))});
        for (const auto& step :
             options.has("allocations") ? std::vector<Step>() : stepsOf(job, *invocation.state().config)) {
            if (isSelected(step, job, selectors))
                print({job, invocation.state(), isObserved, stepLabel(job, step), &step});
        }
    }
    return {};
}

} // namespace

Program sacctProgram()
{
    return {.name = "sacct",
            .synopsis = "[OPTION]...",
            .summary = "List the job history",
            .options = sacctOptions,
            .run = sacct};
}

} // namespace toroid
