// SPDX-License-Identifier: GPL-3.0-only
#include "commands/programs.h"
#include "commands/report.h"

namespace toroid {
namespace {

constexpr auto specs = std::to_array<OptionSpec>({
    {"jobs", 'j', "IDS", "only these jobs"},
    {"user", 'u', "NAMES", "only jobs of these users"},
    {"allusers", 'a', "", "everyone's jobs (an administrator's default)"},
    {"account", 'A', "NAMES", "only jobs of these accounts"},
    {"partition", 'r', "NAMES", "only jobs in these partitions"},
    {"name", 0, "NAMES", "only jobs with these names"},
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
    {"allocations", 'X', "", "no steps (there are none)"},
    {"noconvert", 0, "", "no effect: counts are never shortened"},
});

struct Row {
    const JobRecord& job;
    const ClusterState& state;

    [[nodiscard]] Seconds elapsed() const { return job.elapsed(state.now); }
    [[nodiscard]] std::int64_t allocated(std::int64_t count) const { return job.started ? count : 0; }
};

struct Column {
    std::string_view name;
    /// Negative for one aligned left.
    int width = 0;
    std::string (*text)(const Row&) = nullptr;
};

std::string flagsOf(const Row& row)
{
    return !row.job.started ? "" : row.job.backfilled ? "SchedBackfill" : "SchedMain";
}

std::string limitInMinutes(const Row& row)
{
    const auto limit = row.job.timeLimit;
    return limit >= unlimited ? "UNLIMITED" : std::to_string(std::chrono::ceil<std::chrono::minutes>(limit).count());
}

// clang-format off
constexpr auto columns = std::to_array<Column>({
    {"JobID", -12, [](const Row& r) { return std::to_string(r.job.id); }},
    {"JobIDRaw", -12, [](const Row& r) { return std::to_string(r.job.id); }},
    {"JobName", 10, [](const Row& r) { return r.job.name; }},
    {"User", 9, [](const Row& r) { return r.job.user; }},
    {"Account", 10, [](const Row& r) { return r.job.account; }},
    {"Partition", 10, [](const Row& r) { return r.job.partition; }},
    {"Cluster", 10, [](const Row& r) { return r.state.config->name; }},
    {"Comment", 14, [](const Row& r) { return r.job.comment; }},
    {"State", 10, [](const Row& r) { return std::string(nameOf(r.job.state)); }},
    {"ExitCode", 8, [](const Row& r) { return fmt::format("{}:0", r.job.exitCode); }},
    {"Submit", 19, [](const Row& r) { return Cell::time(r.job.submitted, "").text; }},
    {"Start", 19, [](const Row& r) { return Cell::time(r.job.started, r.job.ended ? "None" : "Unknown").text; }},
    {"End", 19, [](const Row& r) { return Cell::time(r.job.ended, "Unknown").text; }},
    {"Elapsed", 10, [](const Row& r) { return formatPaddedDuration(r.elapsed()); }},
    {"ElapsedRaw", 10, [](const Row& r) { return std::to_string(r.elapsed().count()); }},
    {"Planned", 10, [](const Row& r) { return formatPaddedDuration(r.job.waited(r.state.now)); }},
    {"Reserved", 10, [](const Row& r) { return formatPaddedDuration(r.job.waited(r.state.now)); }},
    {"Timelimit", 10, [](const Row& r) { return formatPaddedDuration(r.job.timeLimit); }},
    {"TimelimitRaw", 12, limitInMinutes},
    {"NNodes", 8, [](const Row& r) { return std::to_string(r.job.computeNodes); }},
    {"AllocNodes", 10, [](const Row& r) { return std::to_string(r.allocated(r.job.computeNodes)); }},
    {"NCPUS", 10, [](const Row& r) { return std::to_string(r.job.cpus); }},
    {"AllocCPUS", 10, [](const Row& r) { return std::to_string(r.allocated(r.job.cpus)); }},
    {"CPUTime", 10, [](const Row& r) { return formatPaddedDuration(r.elapsed() * r.job.cpus); }},
    {"CPUTimeRAW", 10, [](const Row& r) { return std::to_string(r.elapsed().count() * r.job.cpus); }},
    {"NodeList", 15, [](const Row& r) { return r.job.nodeList.empty() ? "None assigned" : r.job.nodeList; }},
    {"ConnType", 8, [](const Row& r) { return r.job.connections; }},
    {"Flags", 19, flagsOf},
});
// clang-format on

/// `Name`, `Name%30` or `Name%-30`.
Result<Column> parseColumn(std::string_view item)
{
    const auto percent = item.find('%');
    const auto name = item.substr(0, percent);
    const auto* column =
        std::ranges::find_if(columns, [&](const Column& known) { return equalsIgnoringCase(name, known.name); });
    if (column == columns.end())
        column = std::ranges::find_if(columns, [&](const Column& known) { return abbreviates(name, known.name); });
    const auto width =
        percent == std::string_view::npos ? std::optional<std::int64_t>(0) : parseInteger(item.substr(percent + 1));
    if (column == columns.end() || !width || *width < -10'000 || *width > 10'000)
        return fail("Invalid field requested: \"{}\"; --helpformat lists the fields", excerpt(item));
    return Column{column->name, *width != 0 ? static_cast<int>(*width) : column->width, column->text};
}

class Printer {
public:
    Printer(std::vector<Column> shown, const Options& options)
        : m_columns(std::move(shown))
        , m_parsable(options.has("parsable") || options.has("parsable2"))
        , m_endsWithDelimiter(!options.has("parsable2"))
        , m_delimiter(m_parsable ? options.value("delimiter").value_or("|") : " ")
    {
    }

    void printHeader(std::string& output) const
    {
        print(output, [](const Column& column) { return std::string(column.name); });
        if (!m_parsable)
            print(output, [](const Column& column) { return std::string(std::abs(column.width), '-'); });
    }

    void print(std::string& output, const auto& textOf) const
    {
        for (const auto& column : m_columns) {
            auto text = textOf(column);
            const int width = std::abs(column.width);
            if (!m_parsable && std::ssize(text) > width)
                text = fmt::format("{:.{}}+", text, width - 1);
            output += m_parsable ? text : Layout::fitted(text, width, column.width > 0);
            if (m_endsWithDelimiter || &column != &m_columns.back())
                output += m_delimiter;
        }
        output += '\n';
    }

private:
    std::vector<Column> m_columns;
    bool m_parsable;
    bool m_endsWithDelimiter;
    std::string m_delimiter;
};

/// By id, each job's runs oldest first.
Result<std::vector<JobRecord>> selectJobs(Invocation& invocation, const Options& options)
{
    const auto& state = invocation.state();
    const auto timeIn = [&](std::string_view name, Time otherwise) -> Result<Time> {
        const auto text = options.value(name);
        return text ? within("Invalid time specification", parseTime(*text, state.now, ClockTime::Today)) : otherwise;
    };
    JobQuery query{.ids = TRY(parseJobIds(options.list("jobs")))};
    query.ended.from = TRY(timeIn("starttime", query.ended.from));
    const auto submittedBy = TRY(timeIn("endtime", endOfTime));

    auto jobs = TRY(invocation.cluster.finishedJobs(query));
    for (const auto* job : state.jobs.all()) {
        if (!job->isFinished() && (query.ids.empty() || std::ranges::count(query.ids, job->id) > 0))
            jobs.push_back(recordOf(*job, state));
    }
    std::ranges::stable_sort(jobs, std::greater(),
                             [](const JobRecord& job) { return std::pair(job.id, job.ended.value_or(endOfTime)); });
    if (!options.has("duplicates"))
        jobs.erase(std::ranges::unique(jobs, {}, &JobRecord::id).begin(), jobs.end());
    std::ranges::reverse(jobs);

    const auto& actor = invocation.caller.actor;
    const bool onlyOwn =
        !actor.administers(*state.config) && !options.has("allusers") && !options.has("user") && query.ids.empty();
    const auto states = TRY(jobStatesIn(options, "state"));
    std::erase_if(jobs, [&](const JobRecord& job) {
        return job.submitted > submittedBy || (onlyOwn && job.user != actor.name)
               || (states && std::ranges::count(*states, job.state) == 0)
               || !passesFilters(options, job.user, job.account, job.partition, job.name);
    });
    return jobs;
}

Result<> sacct(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    if (options.has("helpformat")) {
        for (const auto& column : columns)
            invocation.printLine(column.name);
        return {};
    }

    const auto* usual =
        options.has("brief") ? "JobID,State,ExitCode" : "JobID,JobName,Partition,Account,AllocCPUS,State,ExitCode";
    std::vector<Column> shown;
    for (const auto& item : listItems(options.value("format").value_or(usual)))
        shown.push_back(TRY(parseColumn(item)));
    const Printer printer(std::move(shown), options);

    const auto jobs = TRY(selectJobs(invocation, options));
    if (!options.has("noheader"))
        printer.printHeader(invocation.output);
    for (const auto& job : jobs)
        printer.print(invocation.output, [&](const Column& column) { return column.text({job, invocation.state()}); });
    return {};
}

} // namespace

Program sacctProgram()
{
    return {
        .name = "sacct", .synopsis = "[OPTION]...", .summary = "List the job history", .options = specs, .run = sacct};
}

} // namespace toroid
