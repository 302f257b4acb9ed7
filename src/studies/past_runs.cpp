// SPDX-License-Identifier: GPL-3.0-only
#include "studies/past_runs.h"

#include "backends/recorded/stored_runs.h"
#include "history/file/job_history.h"
#include "history/file/notes.h"
#include "history/file/replay.h"

#include <unordered_map>

namespace toroid {
namespace {

/// Gives each name a number, in the order in which they come.
class NameNumbers {
public:
    explicit NameNumbers(Words& names)
        : m_names(names)
    {
    }

    int operator[](const std::string& name)
    {
        const auto [entry, isNew] = m_numbers.try_emplace(name, static_cast<int>(m_names.size()));
        if (isNew)
            m_names.push_back(name);
        return entry->second;
    }

private:
    Words& m_names;
    std::unordered_map<std::string, int> m_numbers;
};

bool asksForGres(const JobRecord& run)
{
    return std::ranges::any_of(run.details.tres.items,
                               [](const Count& item) { return item.name.starts_with(gresTresPrefix); });
}

/// Job ids wrap around, but not within an hour.
void markRepeats(std::vector<PastRun>& runs)
{
    std::ranges::sort(runs, {}, [](const PastRun& run) { return std::tuple(run.id, run.task, run.started); });
    for (std::size_t index = 1; index < runs.size(); ++index) {
        const auto& earlier = runs[index - 1];
        auto& run = runs[index];
        run.isRepeat =
            run.id == earlier.id && run.task == earlier.task && run.submitted < earlier.ended + std::chrono::hours(1);
    }
}

} // namespace

Result<PastRuns> PastRuns::read(Database& history, const ClusterState& last)
{
    PastRuns past;
    past.span = TRY(recordedSpan(history));
    past.hasNodeEvents = TRY(history.integer("SELECT 1 FROM incidents WHERE kind = 'node' LIMIT 1")).has_value();
    past.hasInferredMachine = TRY(readNote(history, Note::InferredMachine)).has_value();
    NameNumbers users(past.users);
    NameNumbers partitions(past.partitions);
    const auto add = [&](const JobRecord& run) -> Result<> {
        const auto& details = run.details;
        past.owners.insert({run.user, run.account, run.partition, details.qos});
        past.namesNodes = past.namesNodes || !run.nodeList.empty();
        past.hasEligibleTimes = past.hasEligibleTimes || details.eligible;
        if (run.started)
            past.runs.push_back({run.id, details.arrayIndex, run.submitted, details.eligible.value_or(run.submitted),
                                 *run.started, run.ended.value_or(past.span.until), run.timeLimit,
                                 last.config->unitsOf({.computeNodes = run.computeNodes, .cpus = run.cpus}),
                                 users[run.user], partitions[run.partition],
                                 !asksForGres(run) && details.constraint.empty() && details.reservation.empty()});
        return {};
    };
    TRY(forEachRun(history, {}, add));
    for (const auto& run : unfinishedRunsOf(last))
        TRY(add(run));
    markRepeats(past.runs);
    std::ranges::stable_sort(past.runs, {}, &PastRun::submitted);
    return past;
}

std::span<const PastRun> PastRuns::submittedIn(TimeSpan period) const
{
    const auto first = std::ranges::lower_bound(runs, period.from, {}, &PastRun::submitted);
    return {first, std::ranges::lower_bound(first, runs.end(), period.until, {}, &PastRun::submitted)};
}

} // namespace toroid
