// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/impact.h"

#include "base/cancellation.h"
#include "forecast/forward_simulation.h"

#include <future>
#include <thread>

namespace toroid {
namespace {

/// Without this limit, a daily reservation would keep a simulation running for ever.
constexpr Seconds impactHorizon = std::chrono::days(366);

struct SimulatedRun {
    explicit SimulatedRun(const ClusterState& state)
        : hardware(Hardware::of(state.config))
        , simulation(state, *hardware)
        , horizon(state.now + impactHorizon)
    {
    }

    void step() { isOver = !simulation.step(horizon); }
    [[nodiscard]] Time timeReached() const { return isOver ? endOfTime : simulation.state().now; }

    /// Returns the job's simulated start, or else its planned start.
    [[nodiscard]] std::optional<Time> startOf(JobId id) const
    {
        if (const auto started = simulation.starts().find(id); started != simulation.starts().end())
            return started->second.time;
        const auto* job = simulation.state().jobs.find(id);
        return job != nullptr && job->planned ? std::optional(job->planned->time) : std::nullopt;
    }

    std::unique_ptr<Hardware> hardware;
    ForwardSimulation simulation;
    Time horizon;
    bool isOver = false;
};

/// Runs the two on a thread each. Only the calling thread asks `shouldContinue`.
void runSideBySide(SimulatedRun& first, SimulatedRun& second, const std::function<bool()>& shouldContinue)
{
    constexpr std::chrono::milliseconds pollInterval{10};
    std::promise<void> secondIsOver;
    const std::jthread secondThread([&](const std::stop_token& stop) {
        while (!second.isOver && !stop.stop_requested())
            second.step();
        secondIsOver.set_value();
    });
    while (!first.isOver && shouldContinue())
        first.step();
    const auto secondResult = secondIsOver.get_future();
    for (bool isWaiting = first.isOver; isWaiting;)
        isWaiting =
            secondResult.wait_for(pollInterval) == std::future_status::timeout && !isCancelled() && shouldContinue();
}

/// Returns by how much the job runs later in `second` than in `first`, or nothing if it isn't known to run later.
std::optional<Impact::Shift> delayBetween(const SimulatedRun& first, const SimulatedRun& second, JobId id)
{
    using enum Impact::Shift::Kind;
    const auto firstStart = first.startOf(id);
    const auto secondStart = second.startOf(id);
    if (!firstStart)
        return std::nullopt;
    auto length = secondStart.value_or(second.timeReached()) - *firstStart;
    // A planned start doesn't say how long the boot will take, so boots count only if both are known.
    if (first.simulation.starts().contains(id) && second.simulation.starts().contains(id))
        length += second.simulation.starts().at(id).bootWait - first.simulation.starts().at(id).bootWait;
    if (length <= Seconds())
        return std::nullopt;
    return Impact::Shift{id, secondStart ? Exactly : second.isOver ? ForEver : AtLeast, length};
}

} // namespace

Impact impactOf(const ClusterState& before, const ClusterState& after, const std::function<bool()>& shouldContinue)
{
    SimulatedRun runWithoutChange(before);
    SimulatedRun runWithChange(after);
    // What happens at once is always worked out, however little time there is.
    for (auto* run : {&runWithoutChange, &runWithChange}) {
        while (run->timeReached() == before.now)
            run->step();
    }
    if (shouldContinue())
        runSideBySide(runWithoutChange, runWithChange, shouldContinue);

    Impact impact;
    for (const JobId id : before.index.queue) {
        if (const auto* job = after.jobs.find(id); job == nullptr || !job->isPending())
            continue;
        if (const auto delay = delayBetween(runWithoutChange, runWithChange, id))
            impact.delays.push_back(*delay);
        else if (const auto gain = delayBetween(runWithChange, runWithoutChange, id))
            impact.gains.push_back(*gain);
        else if (!(runWithoutChange.startOf(id) && runWithChange.startOf(id))
                 && !(runWithoutChange.isOver && runWithChange.isOver))
            ++impact.undecided;
    }
    if (impact.undecided > 0)
        impact.simulatedTime = std::min(runWithoutChange.timeReached(), runWithChange.timeReached()) - before.now;
    std::ranges::stable_sort(impact.delays, std::greater(), &Impact::Shift::length);
    std::ranges::stable_sort(impact.gains, std::greater(), &Impact::Shift::length);
    return impact;
}

} // namespace toroid
