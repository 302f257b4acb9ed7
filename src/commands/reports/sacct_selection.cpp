// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/sacct_selection.h"

#include "commands/core/programs.h"
#include "commands/reports/sacct_columns.h"
#include "slurmtext/host_list.h"
#include "slurmtext/time_text.h"

#include <set>

namespace toroid {
namespace {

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

using RunTest = std::function<bool(const JobRecord&)>;

/// Tests whether a run was in a state at some time within the span. A state in which runs end is met at the end only.
bool wasInState(const JobRecord& run, JobState state, TimeSpan span, Time now)
{
    const auto end = run.ended.value_or(now);
    if (state == JobState::Running)
        return run.started && *run.started <= span.until && end >= span.from;
    if (state == JobState::Pending) {
        const auto eligible = run.started ? run.details.eligible.value_or(run.submitted) : run.details.eligible;
        return eligible && *eligible <= span.until && run.started.value_or(end) >= span.from && eligible != run.started;
    }
    return run.state == state && (!run.ended || end <= span.until);
}

/// Without a time, `--state` selects by the state that a run has now.
Result<RunTest> stateTest(const Options& options, TimeSpan span, Time now)
{
    const auto states = TRY(parseJobStates(options.value("state").value_or("")));
    const bool hasTime = options.has("starttime") || options.has("endtime");
    const auto unfinishedSpan = options.has("endtime") ? span : TimeSpan{span.from, span.from};
    return [=](const JobRecord& run) {
        return std::ranges::any_of(states, [&](JobState state) {
            const bool isUnfinished = state == JobState::Running || state == JobState::Pending;
            return hasTime ? wasInState(run, state, isUnfinished ? unfinishedSpan : span, now) : run.state == state;
        });
    };
}

/// Parses the `MIN[-MAX]` of `--nnodes` and `--ncpus`.
template <class Number>
Result<RunTest> countTest(std::string_view text, Number JobRecord::* member)
{
    const auto dash = text.find('-');
    const auto lowest = TRY(parseAmount(text.substr(0, dash)));
    const auto highest = dash == std::string_view::npos ? lowest : TRY(parseAmount(text.substr(dash + 1)));
    if (highest < lowest)
        return fail("the range '{}' runs backwards", excerpt(text));
    return [=](const JobRecord& run) { return run.started && run.*member >= lowest && run.*member <= highest; };
}

Result<RunTest> timeLimitTest(const std::string& shortestText, const std::optional<std::string>& longestText)
{
    const auto shortest = TRY(parseTimeLimit(shortestText));
    const auto longest = TRY(parseTimeLimit(longestText.value_or(shortestText)));
    return [=](const JobRecord& run) { return run.timeLimit >= shortest && run.timeLimit <= longest; };
}

/// Compares names, because a run may have had nodes that the cluster no longer has.
Result<RunTest> nodeTest(std::string_view hostList, const ClusterConfig& config)
{
    const auto namesIn = [&config](std::string_view list) {
        const auto places = config.torus ? parsePlaces(list, config) : fail("not a torus");
        return expandHosts(places ? config.nodes.format(places->nodes) : std::string(list));
    };
    const auto names = TRY(namesIn(hostList));
    return [namesIn, wantedNames = std::set(names.begin(), names.end())](const JobRecord& run) {
        return std::ranges::any_of(namesIn(run.nodeList).value_or(Words()),
                                   [&](const std::string& name) { return wantedNames.contains(name); });
    };
}

/// A run must have named every feature, wherever in its expression.
RunTest constraintTest(Words features)
{
    return [features = std::move(features)](const JobRecord& run) {
        auto expression = run.details.constraint;
        std::ranges::replace_if(
            expression, [](char c) { return std::string_view("&|[]()*").find(c) != std::string_view::npos; }, ',');
        const auto namedFeatures = listItems(expression);
        return std::ranges::all_of(features,
                                   [&](const std::string& feature) { return contains(namedFeatures, feature); });
    };
}

Result<RunTest> flagTest(const Words& flags)
{
    const auto knownFlags = listItems("schedsubmit,schedmain,schedbackfill,startreceived");
    Words wantedFlags;
    for (const auto& flag : flags) {
        if (!contains(knownFlags, wantedFlags.emplace_back(lowered(flag))))
            return fail("'{}' is not one of SchedSubmit, SchedMain, SchedBackfill, StartReceived", excerpt(flag));
    }
    return [wantedFlags](const JobRecord& run) {
        return run.started
               && (contains(wantedFlags, "startreceived") || contains(wantedFlags, lowered(schedulerFlagOf(run))));
    };
}

bool passesNameFilters(const SacctRow& row, const Options& options)
{
    const auto& run = row.job;
    const bool wantsAllClusters = options.has("allclusters") || options.allows("clusters", "all");
    return passesCommonFilters(options, run.user, run.account, run.partition, run.name)
           && options.allows("qos", run.details.qos) && options.allows("wckeys", run.details.wckey)
           && allowsNameOrId(options, "group", row.groupName()) && options.allows("reason", row.reason())
           && (wantsAllClusters || options.allows("clusters", row.clusterName()));
}

/// Returns a test for each filter whose value must be parsed.
Result<std::vector<RunTest>> parseRunTests(const Options& options, TimeSpan span, const ClusterState& state)
{
    std::vector<RunTest> tests;
    if (options.has("state"))
        tests.push_back(TRY(stateTest(options, span, state.now)));
    if (const auto range = options.value("nnodes"))
        tests.push_back(TRY(withErrorContext("--nnodes", countTest(*range, &JobRecord::computeNodes))));
    if (const auto range = options.value("ncpus"))
        tests.push_back(TRY(withErrorContext("--ncpus", countTest(*range, &JobRecord::cpus))));
    if (const auto shortest = options.value("timelimit-min"))
        tests.push_back(TRY(withErrorContext("Invalid time limit specification",
                                             timeLimitTest(*shortest, options.value("timelimit-max")))));
    if (const auto hostList = options.value("nodelist"))
        tests.push_back(TRY(withErrorContext("--nodelist", nodeTest(*hostList, *state.config))));
    if (options.has("constraints"))
        tests.push_back(constraintTest(options.list("constraints")));
    if (options.has("flags"))
        tests.push_back(TRY(withErrorContext("--flags", flagTest(options.list("flags")))));
    return tests;
}

/// Cuts a run and its steps to the span. What was still going on at the span's end gets that as its end.
void truncateRun(JobRecord& run, TimeSpan span, Time now)
{
    const auto truncateEnd = [&](std::optional<Time>& ended) {
        if (ended.value_or(now) > span.until || ended)
            ended = std::clamp(ended.value_or(now), span.from, span.until);
    };
    if (run.started) {
        run.started = std::clamp(*run.started, span.from, span.until);
        truncateEnd(run.ended);
        // The history doesn't say when the suspensions were.
        run.details.suspendedFor =
            std::min(run.details.suspendedFor, std::max(Seconds(), run.ended.value_or(now) - *run.started));
    }
    for (auto& step : run.details.steps) {
        step.started = std::clamp(step.started, span.from, span.until);
        truncateEnd(step.ended);
    }
}

} // namespace

Result<std::vector<JobSelector>> parseSacctSelectors(Invocation& invocation, const Options& options)
{
    auto selectors = TRY(parseJobSelectors(options.values("jobs"), StepIds::Allowed));
    const auto answer = options.value("whole-hetjob");
    if (!answer || selectors.empty())
        return selectors;
    const bool wantsAllComponents = answer->empty() || TRY(withErrorContext("--whole-hetjob", parseYesNo(*answer)));
    const auto runs = TRY(runsOfSelectedJobs(invocation, selectors, Time()));
    for (auto& selector : selectors) {
        const auto run = std::ranges::find(runs, selector.id, &JobRecord::id);
        const auto offset = run != runs.end() ? hetOffsetOf(run->details.hetComponent) : std::nullopt;
        selector.id -= static_cast<JobId>(wantsAllComponents ? offset.value_or(0) : 0);
        selector.hetOffset = wantsAllComponents ? std::nullopt : offset;
    }
    return selectors;
}

Result<std::vector<JobRecord>> selectSacctRuns(Invocation& invocation, const Options& options,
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

    if (submittedBy < endedFrom)
        return fail("Start time ({}) requested is after end time ({})", formatTime(endedFrom), formatTime(submittedBy));
    const TimeSpan span{endedFrom, submittedBy};
    const auto tests = TRY(parseRunTests(options, span, state));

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
    const bool isFromRealSlurm = invocation.cluster.isFromRealSlurm();
    std::erase_if(jobs, [&](const JobRecord& job) {
        return job.submitted > submittedBy || (onlyCallersJobs && job.user != actor.name)
               || !passesNameFilters({job, state, isFromRealSlurm}, options)
               || !std::ranges::all_of(tests, [&](const RunTest& test) { return test(job); });
    });
    if (options.has("truncate")) {
        for (auto& job : jobs)
            truncateRun(job, {std::min(span.from, state.now), span.until}, state.now);
    }
    return jobs;
}

std::vector<int> takeTasksOfNextLine(std::span<const JobRecord>& runs, bool foldsArrayTasks)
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
    return indexes.size() > 1 ? indexes : std::vector<int>();
}

} // namespace toroid
