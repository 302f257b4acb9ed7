// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/impact.h"

#include "forecast/forward_simulation.h"

namespace toroid {
namespace {

/// Without this limit, a daily reservation would keep a simulation running for ever.
constexpr Seconds impactHorizon = std::chrono::days(366);

struct SimulatedRun {
    explicit SimulatedRun(const ClusterState& state)
        : hardware(Hardware::of(state.config))
        , simulation(state, *hardware)
        , latest(state.now + impactHorizon)
    {
    }

    void step() { isOver = !simulation.step(latest); }
    [[nodiscard]] Time timeReached() const { return isOver ? endOfTime : simulation.state().now; }

    /// Returns the job's simulated start, or else its planned start.
    [[nodiscard]] std::optional<Time> startOf(JobId id) const
    {
        if (const auto started = simulation.starts().find(id); started != simulation.starts().end())
            return started->second;
        const auto* job = simulation.state().jobs.find(id);
        return job != nullptr && job->planned ? std::optional(job->planned->time) : std::nullopt;
    }

    std::unique_ptr<Hardware> hardware;
    ForwardSimulation simulation;
    Time latest;
    bool isOver = false;
};

} // namespace

Impact impactOf(const ClusterState& before, const ClusterState& after, const std::function<bool()>& shouldContinue)
{
    SimulatedRun runWithoutChange(before);
    SimulatedRun runWithChange(after);
    // The simulation that is behind goes next, so that both have come equally far whenever they are stopped.
    while (!(runWithoutChange.isOver && runWithChange.isOver)
           && (std::min(runWithoutChange.timeReached(), runWithChange.timeReached()) == before.now || shouldContinue()))
        (runWithoutChange.timeReached() < runWithChange.timeReached() ? runWithoutChange : runWithChange).step();

    using enum Impact::Delay::Kind;
    Impact impact;
    for (const JobId id : before.index.queue) {
        if (const auto* job = after.jobs.find(id); job == nullptr || !job->isPending())
            continue;
        const auto originalStart = runWithoutChange.startOf(id);
        const auto changedStart = runWithChange.startOf(id);
        if (originalStart && changedStart && *changedStart > *originalStart)
            impact.delays.push_back({id, Exactly, *changedStart - *originalStart});
        else if (originalStart && !changedStart && runWithChange.timeReached() > *originalStart)
            impact.delays.push_back(
                {id, runWithChange.isOver ? ForEver : AtLeast, runWithChange.timeReached() - *originalStart});
        else if (changedStart && *changedStart < originalStart.value_or(runWithoutChange.timeReached()))
            ++impact.earlier;
        else if (!(originalStart && changedStart) && !(runWithoutChange.isOver && runWithChange.isOver))
            ++impact.undecided;
    }
    std::ranges::stable_sort(impact.delays, std::greater(), &Impact::Delay::length);
    return impact;
}

} // namespace toroid
