// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/report_options.h"
#include "commands/reports/squeue_json.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

constexpr auto squeueOwnOptions = std::to_array<OptionSpec>({
    {"jobs", 'j', "[IDS]", "only these jobs"},
    {"user", 'u', "NAMES", "only jobs of these users", "users"},
    {"me", 0, "", "only your own jobs"},
    {"notme", 0, "", "only other users' jobs"},
    {"account", 'A', "NAMES", "only jobs of these accounts", "accounts"},
    {"partition", 'p', "NAMES", "only jobs in these partitions", "partitions"},
    {"name", 'n', "NAMES", "only jobs with these names", "names"},
    {"qos", 'q', "NAMES", "only jobs with these QOS"},
    {"reservation", 'R', "NAMES", "only jobs in these reservations"},
    {"licenses", 'L', "NAMES", "only jobs that ask for one of these licences"},
    {"states", 't', "STATES", "only jobs in these states, or all"},
    {"nodelist", 'w', "HOSTS", "only jobs on these nodes", "nodes"},
    {"running-over", 0, "TIME", "only jobs that have run for longer than this"},
    {"running-under", 0, "TIME", "only jobs that have run for less than this"},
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
    {"priority", 'P', "", "a line for each partition of a waiting job"},
    {"only-job-state", 0, "", "only the id and the state"},
    {"expand-patterns", 0, "", "fill in %j and the like in StdOut, StdErr and StdIn"},
    {"sibling", 0, "", "no effect"},
});
constexpr auto squeueOptions = joinedOptions(squeueOwnOptions, optionsOfSqueueAndSinfo, optionsOfEveryReport);

constexpr auto squeueVariables = std::to_array<OptionVariable>({
    {"SQUEUE_ACCOUNT", "account"},
    {"SQUEUE_ALL", "all"},
    {"SQUEUE_ARRAY", "array"},
    {"SQUEUE_LICENSES", "licenses"},
    {"SQUEUE_NAMES", "name"},
    {"SQUEUE_PARTITION", "partition"},
    {"SQUEUE_PRIORITY", "priority"},
    {"SQUEUE_QOS", "qos"},
    {"SQUEUE_SORT", "sort"},
    {"SQUEUE_STATES", "states"},
    {"SLURM_CLUSTERS", "clusters"},
});
constexpr auto squeueUserVariables = std::to_array<OptionVariable>({{"SQUEUE_USERS", "user"}});
constexpr auto squeueFormatVariables =
    std::to_array<OptionVariable>({{"SQUEUE_FORMAT", "format"}, {"SQUEUE_FORMAT2", "Format"}});

/// A variable gives way to any option that chooses the same thing, such as SQUEUE_FORMAT to `--long`.
Options withSqueueVariables(Options options, const Caller& caller)
{
    if (!options.has("me") && !options.has("notme"))
        options = withVariables(std::move(options), caller, squeueUserVariables);
    constexpr auto formatOptions =
        std::to_array<std::string_view>({"format", "Format", "long", "start", "steps", "only-job-state"});
    if (std::ranges::none_of(formatOptions, [&](auto name) { return options.has(name); }))
        options = withVariables(std::move(options), caller, squeueFormatVariables);
    return withVariables(std::move(options), caller, squeueVariables);
}

std::string_view defaultSqueueFormat(const Options& options)
{
    if (options.has("only-job-state"))
        return "%.18i %.2t";
    if (options.has("start"))
        return "%.18i %.9P %.8j %.8u %.2t %.19S %.6D %20Y %R";
    return options.has("long") ? "%.18i %.9P %.8j %.8u %.8T %.10M %.9l %.6D %R"
                               : "%.18i %.9P %.8j %.8u %.2t %.10M %.6D %R";
}

Result<std::vector<JobSelector>> parseSqueueSelectors(const Options& options)
{
    // An optional value must be attached to its option, so the id in `-j 7` is an operand. Slurm accepts that too.
    if (!options.has("jobs") && !options.has("steps"))
        TRY(options.refuseOperands());
    auto words = options.operands();
    words.push_back(options.value("jobs").value_or(""));
    words.push_back(options.value("steps").value_or(""));
    return parseJobSelectors(words, options.has("steps") ? StepIds::Allowed : StepIds::Refused);
}

/// Parses the forms of a time limit, but keeps the seconds, and takes 0 for no time at all.
Result<Seconds> parseRunningTime(std::string_view text)
{
    if (text.find('-') != std::string_view::npos)
        return parseTimeLimit(text);
    const auto parts = split(text, ':');
    if (parts.size() > 2)
        return parseDuration(text);
    const auto wholeMinutes = TRY(parseCount(parts.front()));
    return std::chrono::minutes(wholeMinutes) + Seconds(parts.size() == 2 ? TRY(parseCount(parts.back())) : 0);
}

Result<> filterByRunningTime(std::vector<const Job*>& jobs, const Options& options, Time now)
{
    for (const std::string_view option : {"running-over", "running-under"}) {
        const auto text = options.value(option);
        if (!text)
            continue;
        const auto bound = TRY(withErrorContext("Invalid time specification", parseRunningTime(*text)));
        std::erase_if(jobs, [&](const Job* job) {
            return !job->started
                   || (option == "running-over" ? job->elapsed(now) <= bound : job->elapsed(now) >= bound);
        });
    }
    return {};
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
    Words hiddenPartitions;
    for (const auto& partition : state.partitions) {
        if (selectors.empty() && !options.has("partition") && !showsPartition(partition, invocation, options))
            hiddenPartitions.push_back(partition.name);
    }

    auto jobs = selectedJobs(selectors, state);
    std::erase_if(
        jobs, [&](const Job* job) { return !filter.passes(*job) || contains(hiddenPartitions, job->terms.partition); });
    TRY(filterByRunningTime(jobs, options, state.now));
    return jobs;
}

/// Implements `squeue --steps` for these jobs.
Result<> listSteps(Invocation& invocation, const Options& options, const std::vector<const Job*>& jobs,
                   const std::vector<JobSelector>& selectors)
{
    const auto steps = selectedUnfinishedSteps(jobs, selectors, invocation.state());
    std::vector<StepRow> rows;
    rows.reserve(steps.size());
    for (const auto& [job, step] : steps)
        rows.push_back({job, step, invocation.state(), std::ssize(rows)});
    if (asksForJsonOrYaml(options)) {
        TRY(beginListing(invocation, options));
        return printStepsAsJson(invocation, options, rows);
    }

    const auto names = namesOf(squeueStepFields());
    const auto lineFormat = TRY(LineFormat::fromOptions(options, "%.15i %.8j %.9P %.8u %.9M %N", names));
    const auto keys = TRY(parseSortKeys(options.value("sort").value_or("P,i"), names));
    TRY(beginListing(invocation, options));
    printReport(invocation.output, rows, squeueStepFields(), lineFormat, keys, !options.has("noheader"));
    return {};
}

std::vector<SqueueRow> squeueRowsOf(const std::vector<JobGroup>& groups, const ClusterState& state,
                                    const Options& options)
{
    const bool splitsPartitions = options.has("priority") && !asksForJsonOrYaml(options);
    const bool usesUnitSuffix = !options.has("noconvert");
    const bool expandsPatterns = options.has("expand-patterns");
    std::vector<SqueueRow> rows;
    rows.reserve(groups.size());
    for (const auto& group : groups) {
        const auto& job = *group.job;
        const auto addRow = [&](std::string_view partition, int tier) {
            rows.push_back({group, job, *job.request, state, partition, tier, usesUnitSuffix, expandsPatterns});
        };
        if (!splitsPartitions) {
            addRow(job.terms.partition, 0);
            continue;
        }
        for (const auto name : split(job.terms.partition, ',')) {
            if (const auto* partition = state.findPartition(name); options.allows("partition", name))
                addRow(name, partition != nullptr ? partition->priorityTier : 0);
        }
    }
    return rows;
}

Result<> listJobs(Invocation& invocation, const Options& options, const std::vector<const Job*>& jobs,
                  const std::vector<JobSelector>& selectors)
{
    const bool listsEachTask = options.has("array") || (options.has("only-job-state") && asksForJsonOrYaml(options));
    const auto groups = groupJobs(jobs, selectors, !listsEachTask);
    const auto rows = squeueRowsOf(groups, invocation.state(), options);
    if (asksForJsonOrYaml(options)) {
        TRY(beginListing(invocation, options));
        return printJobsAsJson(invocation, options, rows);
    }

    const auto names = namesOf(squeueFields());
    const auto lineFormat = TRY(LineFormat::fromOptions(options, defaultSqueueFormat(options), names));
    const auto keys = TRY(parseSortKeys(options.value("sort").value_or(options.has("start") ? "S" : "P,t,-p"), names));
    TRY(beginListing(invocation, options));
    printReport(invocation.output, rows, squeueFields(), lineFormat, keys, !options.has("noheader"));
    return {};
}

Result<> squeue(Invocation& invocation, const Options& commandLine)
{
    const auto options = withSqueueVariables(commandLine, invocation.caller);
    if (options.has("helpformat") || options.has("helpFormat")) {
        const auto names = options.has("steps") ? namesOf(squeueStepFields()) : namesOf(squeueFields());
        invocation.output = options.has("helpformat") ? listFieldLetters(names) : listFieldNames(names);
        return {};
    }
    if (options.has("helpstate")) {
        for (const auto state : TRY(parseJobStates("all")))
            invocation.printLine(lowered(nameOf(state)));
        return {};
    }
    const auto selectors = TRY(parseSqueueSelectors(options));
    const auto jobs = TRY(selectJobs(invocation, options, selectors));
    return options.has("steps") ? listSteps(invocation, options, jobs, selectors)
                                : listJobs(invocation, options, jobs, selectors);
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
