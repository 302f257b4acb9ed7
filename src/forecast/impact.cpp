// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/impact.h"

#include "base/cancellation.h"
#include "forecast/forward_simulation.h"

#include <atomic>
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
        , lastStepTime(state.now)
        , nextStepTime(state.now)
    {
    }

    void step()
    {
        lastStepTime = simulation.state().now;
        nextStepTime = simulation.step(horizon) ? simulation.state().now : endOfTime;
    }
    void stepThrough(Time time)
    {
        while (!isOver() && timeReached() <= time)
            step();
    }
    [[nodiscard]] Time timeReached() const { return nextStepTime; }
    [[nodiscard]] bool isOver() const { return timeReached() == endOfTime; }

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
    Time lastStepTime;
    /// The other run's thread reads this.
    std::atomic<Time> nextStepTime;
};

/// Takes one step, or waits a little if the run is far ahead of the other.
void stepUnlessAhead(SimulatedRun& run, const SimulatedRun& other)
{
    constexpr std::chrono::hours maxLead{3};
    constexpr std::chrono::microseconds pause{200};
    if (!run.isOver() && run.timeReached() <= other.timeReached() + maxLead)
        run.step();
    else
        std::this_thread::sleep_for(pause);
}

/// Runs the two on a thread each. Only the calling thread asks `shouldContinue`.
void runSideBySide(SimulatedRun& first, SimulatedRun& second, const std::function<bool()>& shouldContinue)
{
    const std::jthread secondThread([&](const std::stop_token& stop) {
        while (!second.isOver() && !stop.stop_requested())
            stepUnlessAhead(second, first);
    });
    while (std::min(first.timeReached(), second.timeReached()) < endOfTime && !isCancelled() && shouldContinue())
        stepUnlessAhead(first, second);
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
    return Impact::Shift{id, secondStart ? Exactly : second.isOver() ? ForEver : AtLeast, length};
}

} // namespace

std::vector<UserImpact> impactByUser(const Impact& impact, const ClusterState& before)
{
    std::map<std::string, UserImpact> byUser;
    const auto entryOf = [&](const Impact::Shift& shift) -> UserImpact& {
        const auto& user = before.job(shift.job).request->user;
        return byUser.try_emplace(user, UserImpact{user}).first->second;
    };
    for (const auto& shift : impact.gains)
        ++entryOf(shift).earlierJobs;
    for (const auto& shift : impact.delays)
        ++entryOf(shift).laterJobs;
    std::vector<UserImpact> users;
    users.reserve(byUser.size());
    for (auto& [name, user] : byUser)
        users.push_back(std::move(user));
    std::ranges::stable_sort(users, {}, [](const UserImpact& user) { return user.laterJobs - user.earlierJobs; });
    return users;
}

Impact impactOf(const ClusterState& before, const ClusterState& after, const std::function<bool()>& shouldContinue)
{
    SimulatedRun runWithoutChange(before);
    SimulatedRun runWithChange(after);
    if (shouldContinue())
        runSideBySide(runWithoutChange, runWithChange, shouldContinue);
    // Planned starts change as time passes, so they can be compared only if both runs have come equally far.
    const auto commonTime = std::max(runWithoutChange.lastStepTime, runWithChange.lastStepTime);
    runWithoutChange.stepThrough(commonTime);
    runWithChange.stepThrough(commonTime);

    Impact impact;
    for (const JobId id : before.index.queue) {
        if (const auto* job = after.jobs.find(id); job == nullptr || !job->isPending())
            continue;
        if (const auto delay = delayBetween(runWithoutChange, runWithChange, id))
            impact.delays.push_back(*delay);
        else if (const auto gain = delayBetween(runWithChange, runWithoutChange, id))
            impact.gains.push_back(*gain);
        else if (!(runWithoutChange.startOf(id) && runWithChange.startOf(id))
                 && !(runWithoutChange.isOver() && runWithChange.isOver()))
            ++impact.undecided;
    }
    if (impact.undecided > 0)
        impact.simulatedTime = std::min(runWithoutChange.timeReached(), runWithChange.timeReached()) - before.now;
    std::ranges::stable_sort(impact.delays, std::greater(), &Impact::Shift::length);
    std::ranges::stable_sort(impact.gains, std::greater(), &Impact::Shift::length);
    return impact;
}

} // namespace toroid
