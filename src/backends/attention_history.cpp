// SPDX-License-Identifier: GPL-3.0-only
// The concerns that only the history shows: nodes on which jobs keep failing, and what has happened lately.
#include "backends/attention.h"
#include "base/fraction.h"
#include "cluster/run_usage.h"
#include "forecast/obstacles.h"
#include "history/file/event_log.h"
#include "history/file/job_history.h"
#include "history/file/replay.h"
#include "slurmtext/time_text.h"

#include <ranges>
#include <set>

namespace toroid {
namespace {

/// One user's failures say more about that user's jobs than about the node.
constexpr int leastFailuresOnNode = 3;
constexpr std::size_t leastUsersFailingOnNode = 2;
constexpr double leastFailureRateOnNode = 0.5;
constexpr double leastRatioToOtherNodes = 2;

struct EndedRun {
    Time ended;
    JobState state = JobState::Completed;
    std::string user;
    std::string nodeList;
};

Result<std::vector<EndedRun>> readEndedRuns(Database& history, TimeSpan span)
{
    const JobSearch search{span};
    auto rows = TRY(selectRuns(history, "end_time, state, user, node_list, start_time", search));
    std::vector<EndedRun> runs;
    while (TRY(rows.step())) {
        if (!rows.isNull(4))
            runs.push_back({rows.time(0), parseJobState(rows.bytes(1)).value_or(JobState::Unknown),
                            std::string(rows.bytes(2)), std::string(rows.bytes(3))});
    }
    return runs;
}

/// Running out of time or of memory is the job's own doing.
bool mayBeNodesFault(JobState state)
{
    return isFailure(state) && state != JobState::Timeout && state != JobState::OutOfMemory;
}

void addFailingNodes(std::vector<Concern>& concerns, std::span<const EndedRun> runs, const ClusterState& state)
{
    struct Tally {
        int runs = 0;
        int failures = 0;
        std::set<std::string_view> users;
        std::optional<Time> firstFailure;
    };
    const auto& table = state.config->nodes;
    std::map<int, Tally> tallies;
    Tally all;
    // A job on several nodes doesn't say which of them is at fault.
    for (const auto& run : runs) {
        const auto node = run.ended > state.now - usualLookBack ? table.find(run.nodeList) : std::nullopt;
        if (!node || (run.state != JobState::Completed && !isFailure(run.state)))
            continue;
        for (auto* tally : {&tallies[*node], &all}) {
            ++tally->runs;
            if (!mayBeNodesFault(run.state))
                continue;
            ++tally->failures;
            tally->users.insert(run.user);
            tally->firstFailure = std::min(tally->firstFailure.value_or(run.ended), run.ended);
        }
    }
    for (const auto& [node, tally] : tallies) {
        const double rateElsewhere = fractionOf(all.failures - tally.failures, all.runs - tally.runs);
        if (tally.failures < leastFailuresOnNode || tally.users.size() < leastUsersFailingOnNode
            || state.index.unavailable.contains(node)
            || fractionOf(tally.failures, tally.runs)
                   < std::max(leastFailureRateOnNode, leastRatioToOtherNodes * rateElsewhere))
            continue;
        concerns.push_back(
            {.kind = Concern::Kind::FailingNodes,
             .urgency = Concern::Urgency::Fault,
             .title = "Jobs keep failing on " + table[node].name,
             .detail = fmt::format("{} of its last day's {} jobs failed, from {} users. Elsewhere {:.0f}% did.",
                                   tally.failures, tally.runs, tally.users.size(), 100 * rateElsewhere),
             .since = tally.firstFailure,
             .nodes = Bitset{node},
             .command = {"scontrol", "update", "NodeName=" + table[node].name, "State=DRAIN",
                         "Reason=jobs keep failing"}});
    }
}

/// Lists the three commonest, as in `ann 12, bob 3`.
std::string commonestOf(const std::map<std::string_view, int>& counts)
{
    std::vector<std::pair<std::string_view, int>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second; });
    Words items;
    for (const auto& [name, count] : sorted | std::views::take(3))
        items.push_back(fmt::format("{} {}", excerpt(name), count));
    return joined(items, ", ") + (sorted.size() > items.size() ? ", and others" : "");
}

void addRecentFailures(std::vector<Concern>& concerns, std::span<const EndedRun> runs, Time since)
{
    std::map<std::string_view, int> states;
    std::map<std::string_view, int> users;
    int endedCount = 0;
    int failedCount = 0;
    for (const auto& run : runs) {
        endedCount += run.ended >= since ? 1 : 0;
        if (run.ended < since || !isFailure(run.state))
            continue;
        ++failedCount;
        ++states[nameOf(run.state)];
        ++users[run.user];
    }
    if (failedCount > 0)
        concerns.push_back({.kind = Concern::Kind::RecentFailures,
                            .urgency = Concern::Urgency::Warning,
                            .title = fmt::format("{} of {} failed", failedCount, countInWords(endedCount, "ended job")),
                            .detail = fmt::format("{}. By user: {}.", commonestOf(states), commonestOf(users)),
                            .since = since,
                            .command = {"sacct", "-aX", "-S", formatTime(since), "-E", "now", "-s", "F,TO,OOM,NF,BF"}});
}

Result<> addRecentFaults(std::vector<Concern>& concerns, Database& history, const ClusterState& state, Time since)
{
    constexpr std::size_t maxFaultsNamed = 4;
    Concern concern{.kind = Concern::Kind::RecentFaults, .urgency = Concern::Urgency::Warning, .since = since};
    Words faults;
    for (const auto& event : TRY(readMachineEvents(history, {{since, state.now}}))) {
        const auto nodes =
            event.kind == "node" ? state.config->nodes.parse(event.subject).value_or(Bitset()) : Bitset();
        // The latest event of a node stands for the earlier ones.
        if (!event.isFault || (!nodes.empty() && concern.nodes.containsAll(nodes)))
            continue;
        concern.nodes |= nodes;
        const bool isBack = !nodes.empty() && !nodes.intersects(state.index.unavailable);
        faults.push_back(fmt::format("{} {} {} at {}{}{}", event.kind, excerpt(event.subject), event.state,
                                     formatTime(event.time),
                                     event.reason.empty() ? "" : fmt::format(" ({})", excerpt(event.reason)),
                                     isBack ? ", since back in service" : ""));
    }
    if (faults.empty())
        return {};
    concern.title = countInWords(std::ssize(faults), "new fault") + (faults.size() == 1 ? " or drain" : " or drains");
    const auto unnamedCount = faults.size() - std::min(faults.size(), maxFaultsNamed);
    faults.resize(faults.size() - unnamedCount);
    concern.detail = fmt::format("Latest first: {}{}.", joined(faults, "; "),
                                 unnamedCount > 0 ? fmt::format("; and {} more", unnamedCount) : "");
    concern.command = {"events", "--faults", "--from", formatTime(since)};
    concerns.push_back(std::move(concern));
    return {};
}

Result<> addRecentCommands(std::vector<Concern>& concerns, Database& history, TimeSpan span)
{
    const auto entries = TRY(readAuditEntries(history, {span}));
    if (!entries.empty())
        concerns.push_back(
            {.kind = Concern::Kind::RecentCommands,
             .title = fmt::format("{} made", countInWords(std::ssize(entries), "change")),
             .detail = fmt::format("The latest, by {}: {}", entries.front().user, entries.front().text.substr(0, 200)),
             .since = span.from,
             .command = {"audit", "--from", formatTime(span.from)}});
    return {};
}

} // namespace

Result<std::vector<Concern>> concernsOfHistory(Database& history, const ClusterState& state, Time since)
{
    since = std::clamp(since, std::min(state.now, TRY(recordedSpan(history)).from), state.now);
    std::vector<Concern> concerns;
    const auto runs = TRY(readEndedRuns(history, {std::min(since, state.now - usualLookBack), state.now}));
    addFailingNodes(concerns, runs, state);
    addRecentFailures(concerns, runs, since);
    TRY(addRecentFaults(concerns, history, state, since));
    TRY(addRecentCommands(concerns, history, {since, state.now}));
    return concerns;
}

} // namespace toroid
