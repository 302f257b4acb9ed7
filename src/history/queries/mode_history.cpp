// SPDX-License-Identifier: GPL-3.0-only
#include "history/queries/mode_history.h"

#include "hardware/features/mode_balance.h"
#include "history/file/replay.h"

#include <array>
#include <set>

namespace toroid {
namespace {

/// Adds what the boots cost in a span during which the state didn't change.
void addBootCost(BootCost& cost, const ClusterState& state, TimeSpan span)
{
    const auto length = span.length();
    if (length <= Seconds())
        return;
    cost.capacity += length * state.config->nodes.count();
    Bitset nodesOfBootingJobs;
    for (const auto& boot : state.activity.boots) {
        auto changingNodes = state.activity.modes.empty() ? Bitset() : boot.nodes;
        for (const auto& [nodes, modes] : state.activity.modes) {
            if (modes == boot.modes)
                changingNodes -= nodes;
        }
        if (!changingNodes.empty())
            cost.intoModes[boot.modes] += length * changingNodes.count();
        cost.inSameModes += length * (boot.nodes.count() - changingNodes.count());
        const bool beginsInSpan = boot.span.from == span.from;
        cost.nodeBoots += beginsInSpan ? boot.nodes.count() : 0;
        if (const auto* job = state.jobs.find(boot.job); job != nullptr && job->isConfiguring())
            nodesOfBootingJobs |= job->allocation.resources.wholeNodes();
    }
    if (!nodesOfBootingJobs.empty())
        cost.waiting += length * (nodesOfBootingJobs - state.activity.booting()).count();
}

/// The replay must be at the start of the span, and is left at its end.
Result<ModeSample> replayModeSample(Replay& replay, TimeSpan span, ModeDemandCounter& demandCounter)
{
    ModeSample sample{.span = span};
    auto countedUntil = span.from;
    TRY(replay.playUntil(span.until, [&](const Event& event, const ClusterState& before) {
        addBootCost(sample.cost, before, {countedUntil, event.time});
        countedUntil = std::max(countedUntil, event.time);
    }));
    const auto& state = replay.state();
    addBootCost(sample.cost, state, {countedUntil, span.until});
    for (const auto& [nodes, modes] : nodesByModes(state))
        sample.byModes[modes].nodes = nodes.count();
    for (const auto& [modes, demand] : demandCounter.count(state))
        sample.byModes[modes].wantedNodes = demand.nodes;
    return sample;
}

} // namespace

BootCost& BootCost::operator+=(const BootCost& other)
{
    nodeBoots += other.nodeBoots;
    for (const auto& [modes, time] : other.intoModes)
        intoModes[modes] += time;
    inSameModes += other.inSameModes;
    waiting += other.waiting;
    capacity += other.capacity;
    return *this;
}

Seconds BootCost::changingModes() const
{
    Seconds sum{};
    for (const auto& [modes, time] : intoModes)
        sum += time;
    return sum;
}

double BootCost::shareOfCapacity() const
{
    return capacity > Seconds() ? fractionalHours(total()) / fractionalHours(capacity) : 0;
}

BootCost ModeSeries::cost() const
{
    BootCost sum;
    for (const auto& sample : samples)
        sum += sample.cost;
    return sum;
}

std::vector<Words> ModeSeries::modes() const
{
    std::set<Words> found;
    for (const auto& sample : samples) {
        for (const auto& [combination, count] : sample.byModes)
            found.insert(combination);
        for (const auto& [combination, time] : sample.cost.intoModes)
            found.insert(combination);
    }
    return {found.begin(), found.end()};
}

Seconds roundStepFor(Seconds length, int count)
{
    for (const int minutes : std::array{1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720}) {
        if (const Seconds step = std::chrono::minutes(minutes); step * count >= length)
            return step;
    }
    Seconds step = std::chrono::days(1);
    while (step * count < length)
        step *= 2;
    return step;
}

Result<ModeSeries> ModeHistory::read(Database& database, TimeSpan span, Seconds step,
                                     const std::function<bool()>& shouldContinue)
{
    const auto generation = TRY(database.integer("SELECT generation FROM cluster"));
    if (std::exchange(m_fileGeneration, generation) != generation)
        m_samples.clear();
    // Keep the samples of the neighbouring spans too, for a user who moves back and forth on the time bar.
    std::erase_if(m_samples, [&](const auto& entry) {
        return entry.first < span.from - span.length() || entry.first > span.until + span.length();
    });
    const auto lastEventTime = TRY(recordedSpan(database)).until;

    ModeSeries series{.span = span};
    Replay replay(database);
    std::optional<Time> replayedUntil;
    ModeDemandCounter demandCounter;
    for (auto from = span.from; from < span.until; from = series.samples.back().span.until) {
        const TimeSpan part{from, std::min(roundedUp(from + Seconds(1), step, Time()), span.until)};
        if (const auto known = m_samples.find(part.until); known != m_samples.end() && known->second.span == part) {
            series.samples.push_back(known->second);
            continue;
        }
        // Stop only once this call has added a sample to `m_samples`, or the next call would get no further.
        if (replayedUntil && *replayedUntil < lastEventTime && shouldContinue && !shouldContinue())
            break;
        if (std::exchange(replayedUntil, part.until) != part.from)
            TRY(replay.seek(part.from));
        series.samples.push_back(TRY(replayModeSample(replay, part, demandCounter)));
        // A sample that reaches the journal's last second isn't kept, because more events may yet be recorded in that
        // second.
        if (part.until < lastEventTime)
            m_samples.insert_or_assign(part.until, series.samples.back());
    }
    return series;
}

} // namespace toroid
