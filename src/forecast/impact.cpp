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
    [[nodiscard]] Time reached() const { return isOver ? endOfTime : simulation.state().now; }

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
    SimulatedRun without(before);
    SimulatedRun with(after);
    // The simulation that is behind goes next, so that both have come equally far whenever they are stopped.
    while (!(without.isOver && with.isOver)
           && (std::min(without.reached(), with.reached()) == before.now || shouldContinue()))
        (without.reached() < with.reached() ? without : with).step();

    using enum Impact::Delay::Kind;
    Impact impact;
    for (const JobId id : before.index.queue) {
        if (const auto* job = after.jobs.find(id); job == nullptr || !job->isPending())
            continue;
        const auto usual = without.startOf(id);
        const auto changed = with.startOf(id);
        if (usual && changed && *changed > *usual)
            impact.delays.push_back({id, Exactly, *changed - *usual});
        else if (usual && !changed && with.reached() > *usual)
            impact.delays.push_back({id, with.isOver ? ForEver : AtLeast, with.reached() - *usual});
        else if (changed && *changed < usual.value_or(without.reached()))
            ++impact.earlier;
        else if (!(usual && changed) && !(without.isOver && with.isOver))
            ++impact.undecided;
    }
    std::ranges::stable_sort(impact.delays, std::greater(), &Impact::Delay::length);
    return impact;
}

} // namespace toroid
