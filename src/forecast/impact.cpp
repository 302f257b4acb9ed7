// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/impact.h"

#include "forecast/forward_simulation.h"

namespace toroid {
namespace {

/// A daily reservation would otherwise keep a rehearsal going for ever.
constexpr Seconds impactHorizon = std::chrono::days(366);

struct Future {
    explicit Future(const ClusterState& state)
        : hardware(Hardware::of(state.config))
        , rehearsal(state, *hardware)
        , latest(state.now + impactHorizon)
    {
    }

    void step() { isOver = !rehearsal.step(latest); }
    [[nodiscard]] Time reached() const { return isOver ? endOfTime : rehearsal.state().now; }

    /// The real start, or else the planned one.
    [[nodiscard]] std::optional<Time> startOf(JobId id) const
    {
        if (const auto started = rehearsal.starts().find(id); started != rehearsal.starts().end())
            return started->second;
        const auto* job = rehearsal.state().jobs.find(id);
        return job != nullptr && job->planned ? std::optional(job->planned->time) : std::nullopt;
    }

    std::unique_ptr<Hardware> hardware;
    ForwardSimulation rehearsal;
    Time latest;
    bool isOver = false;
};

} // namespace

Impact impactOf(const ClusterState& before, const ClusterState& after, const std::function<bool()>& goesOn)
{
    Future without(before);
    Future with(after);
    // In step, so that both have looked equally far whenever they are stopped.
    while (!(without.isOver && with.isOver) && (std::min(without.reached(), with.reached()) == before.now || goesOn()))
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
