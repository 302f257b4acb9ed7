// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/report.h"
#include "commands/reports/report_options.h"
#include "commands/reports/sacct_columns.h"
#include "commands/reports/sacct_json.h"
#include "commands/reports/sacct_selection.h"

#include <map>

namespace toroid {
namespace {

constexpr auto sacctOwnOptions = std::to_array<OptionSpec>({
    {"jobs", 'j', "IDS", "only these jobs"},
    {"user", 'u', "NAMES", "only jobs of these users", "uid"},
    {"allusers", 'a', "", "everyone's jobs (an administrator's default)"},
    {"account", 'A', "NAMES", "only jobs of these accounts", "accounts"},
    {"partition", 'r', "NAMES", "only jobs in these partitions"},
    {"name", 0, "NAMES", "only jobs with these names"},
    {"qos", 'q', "NAMES", "only jobs with these QOS"},
    {"state", 's', "STATES", "only jobs in these states"},
    {"starttime", 'S', "TIME", "only jobs not ended before this"},
    {"endtime", 'E', "TIME", "only jobs submitted by this"},
    {"truncate", 'T', "", "cut starts and ends to -S and -E"},
    {"group", 'g', "NAMES", "only jobs of these groups", "gid"},
    {"wckeys", 'W', "KEYS", "only jobs with these wckeys"},
    {"constraints", 'C', "FEATURES", "only jobs that asked for all of these"},
    {"reason", 'R', "REASONS", "only jobs whose Reason is one of these"},
    {"flags", 'F', "FLAGS", "only jobs started by SchedMain or SchedBackfill"},
    {"nodelist", 'N', "HOSTS", "only jobs that ran on one of these nodes"},
    {"nnodes", 'i', "MIN[-MAX]", "only jobs that ran on this many nodes"},
    {"ncpus", 'I', "MIN[-MAX]", "only jobs that ran on this many CPUs"},
    {"timelimit-min", 'k', "TIME", "only jobs with this time limit"},
    {"timelimit-max", 'K', "TIME", "with -k, the end of a range of limits"},
    {"clusters", 'M', "NAMES", "only jobs of these clusters, in an import of several"},
    {"allclusters", 'L', "", "undo -M"},
    {"duplicates", 'D', "", "each run of a requeued job"},
    {"format", 'o', "FIELDS", "columns, as in JobID,JobName%30,State, or ALL", "fields"},
    {"brief", 'b', "", "JobID, State and ExitCode"},
    {"long", 'l', "", "many columns"},
    {"helpformat", 'e', "", "list the fields"},
    {"noheader", 'n', "", "no header"},
    {"parsable", 'p', "", "a | after each field"},
    {"parsable2", 'P', "", "a | between fields"},
    {"delimiter", 0, "TEXT", "in place of the |"},
    {"allocations", 'X', "", "no steps"},
    {"array", 0, "", "a line for each task of an array that never started"},
    {"noconvert", 0, "", "memory in megabytes"},
    {"units", 0, "K|M|G|T|P", "memory in this unit"},
    {"expand-patterns", 0, "", "fill in %j and the like in StdOut, StdErr and StdIn"},
    {"batch-script", 'B', "", "print the scripts of the jobs of -j"},
    {"env-vars", 0, "", "print NONE for each job of -j, as no environment is kept"},
    {"whole-hetjob", 0, "[yes|no]", "whether -j selects all components of a heterogeneous job"},
    {"use-local-uid", 0, "", "no effect"},
    {"associations", 'x', "IDS", "refused: associations have no ids"},
    {"completion", 'c', "", "refused: there is no job completion log"},
    {"file", 'f', "FILE", "refused, as -c is"},
});
constexpr auto sacctOptions = joinedOptions(sacctOwnOptions, optionsOfEveryReport);

constexpr std::string_view longSacctFormat =
    "JobID,JobIDRaw,JobName,Partition,MaxVMSize,MaxVMSizeNode,MaxVMSizeTask,AveVMSize,MaxRSS,MaxRSSNode,MaxRSSTask,"
    "AveRSS,MaxPages,MaxPagesNode,MaxPagesTask,AvePages,MinCPU,MinCPUNode,MinCPUTask,AveCPU,NTasks,AllocCPUS,Elapsed,"
    "State,ExitCode,AveCPUFreq,ReqCPUFreqMin,ReqCPUFreqMax,ReqCPUFreqGov,ReqMem,ConsumedEnergy,MaxDiskRead,"
    "MaxDiskReadNode,MaxDiskReadTask,AveDiskRead,MaxDiskWrite,MaxDiskWriteNode,MaxDiskWriteTask,AveDiskWrite,ReqTRES,"
    "AllocTRES,TRESUsageInAve,TRESUsageInMax,TRESUsageInMaxNode,TRESUsageInMaxTask,TRESUsageInMin,TRESUsageInMinNode,"
    "TRESUsageInMinTask,TRESUsageInTot,TRESUsageOutMax,TRESUsageOutMaxNode,TRESUsageOutMaxTask,TRESUsageOutAve,"
    "TRESUsageOutTot";

/// As in Slurm, each `--format`, `--brief` and `--long` adds its columns.
std::string sacctFormatOf(const Options& options, const Caller& caller)
{
    auto lists = options.values("format");
    if (options.has("brief"))
        lists.emplace_back("JobID,State,ExitCode");
    if (options.has("long"))
        lists.emplace_back(longSacctFormat);
    if (!lists.empty())
        return joined(lists, ",");
    const auto variable = caller.variable("SACCT_FORMAT");
    return variable.empty() ? "JobID,JobName,Partition,Account,AllocCPUS,State,ExitCode" : variable;
}

Result<MemoryStyle> parseMemoryStyle(const Options& options)
{
    MemoryStyle style{.choosesUnit = !options.has("noconvert")};
    if (const auto text = options.value("units")) {
        std::string_view remainder = *text;
        style.unit = takeUnit(remainder);
        if (style.unit == BinaryUnit::None || !remainder.empty())
            return failBecause("Invalid unit type", "'{}' is not one of K, M, G, T, P", excerpt(*text));
    }
    return style;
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

Result<> printRunsAsTable(Invocation& invocation, const Options& options, const std::vector<JobSelector>& selectors)
{
    const SacctPrinter printer(TRY(parseSacctColumns(sacctFormatOf(options, invocation.caller))), options);
    const auto memoryStyle = TRY(parseMemoryStyle(options));
    const auto runs = TRY(selectSacctRuns(invocation, options, selectors));
    if (!options.has("noheader"))
        printer.printHeader(invocation.output);

    const auto& state = invocation.state();
    const bool isFromRealSlurm = invocation.cluster.isFromRealSlurm();
    const bool expandsPatterns = options.has("expand-patterns");
    const auto print = [&](const JobRecord& run, std::string label, const Step* step) {
        const SacctRow row{run, state, isFromRealSlurm, std::move(label), step, memoryStyle, expandsPatterns};
        printer.print(invocation.output, [&](const SacctColumn& column) {
            return column.isForJobsOnly && step != nullptr ? "" : column.text(row);
        });
    };
    for (std::span<const JobRecord> remainingRuns = runs; !remainingRuns.empty();) {
        const auto& run = remainingRuns.front();
        const auto tasks = takeTasksOfNextLine(remainingRuns, !options.has("array"));
        print(run, tasks.empty() ? run.label() : fmt::format("{}_[{}]", run.id, formatArrayIndexes(tasks)), nullptr);
        for (const auto& step : options.has("allocations") ? std::vector<Step>() : stepsOf(run, *state.config)) {
            if (isSelected(step, run, selectors))
                print(run, stepLabel(run, step), &step);
        }
        TRY(invocation.flushLongOutput());
    }
    return {};
}

/// Returns the batch script of each of these jobs that the caller may read, by the id of the job or its array.
Result<std::map<JobId, SharedText>> findBatchScripts(Invocation& invocation, std::span<const JobRecord> runs)
{
    const auto& actor = invocation.caller.actor;
    std::map<JobId, SharedText> scripts;
    for (const auto& run : runs) {
        if (run.details.kind == JobKind::Batch
            && (run.user == actor.name || actor.administers(*invocation.state().config)))
            scripts[run.id] = {};
    }
    const auto noteScript = [&](const Job* job) {
        if (const auto entry = job != nullptr ? scripts.find(job->userFacingId().id) : scripts.end();
            entry != scripts.end())
            entry->second = job->request->script;
    };
    for (const auto* job : invocation.state().jobs.all())
        noteScript(job);
    // The job history has no scripts, so those of jobs that have left the queue come from the journal.
    if (!invocation.cluster.isFromRealSlurm()
        && std::ranges::any_of(scripts, [](const auto& entry) { return entry.second.empty(); })) {
        TRY(invocation.cluster.readJournal([&](const Event& event, const ClusterState& before) {
            if (const auto* ended = std::get_if<JobEnded>(&event.fact))
                noteScript(before.jobs.find(ended->id));
        }));
    }
    return scripts;
}

/// Implements `--batch-script` and `--env-vars`.
Result<> printScriptsOrEnvironments(Invocation& invocation, const Options& options,
                                    const std::vector<JobSelector>& selectors)
{
    const bool printsScripts = options.has("batch-script");
    if (selectors.empty())
        return fail("name the jobs of --{} with -j", printsScripts ? "batch-script" : "env-vars");
    const auto runs = TRY(selectSacctRuns(invocation, options, selectors));
    auto scripts = printsScripts ? TRY(findBatchScripts(invocation, runs)) : std::map<JobId, SharedText>();
    for (const auto& run : runs) {
        if (!options.has("noheader")) {
            invocation.printLine(printsScripts
                                     ? "Batch Script for " + run.label()
                                     : fmt::format("Environment used for {} (must be batch to display)", run.label()));
            invocation.printLine(std::string(80, '-'));
        }
        const auto script = scripts[run.id].view();
        invocation.printLine(script.empty() ? "NONE"
                                            : script.substr(0, script.size() - (script.ends_with('\n') ? 1 : 0)));
    }
    return {};
}

Result<> sacct(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    if (options.has("completion") || options.has("file"))
        return failBecause("Slurm job completion is disabled",
                           "Toroid keeps no job completion log, only the job history");
    if (options.has("associations"))
        return fail("--associations needs the ids of slurmdbd, which Toroid doesn't have; use --accounts and --user");
    if (options.has("helpformat")) {
        for (const auto& column : allSacctColumns())
            invocation.printLine(column.name);
        return {};
    }

    const auto selectors = TRY(parseSacctSelectors(invocation, options));
    if (options.has("batch-script") || options.has("env-vars"))
        return printScriptsOrEnvironments(invocation, options, selectors);
    if (asksForJsonOrYaml(options))
        return printRunsAsJson(invocation, options, TRY(selectSacctRuns(invocation, options, selectors)), selectors);
    return printRunsAsTable(invocation, options, selectors);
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
