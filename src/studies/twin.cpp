// SPDX-License-Identifier: GPL-3.0-only
#include "studies/twin.h"

#include "backends/emulated/emulator.h"
#include "scheduler/admission/admission.h"

namespace toroid {
namespace {

/// One that starts whatever fits at once, with nothing to boot.
std::shared_ptr<const ClusterConfig> eagerVersionOf(const ClusterConfig& config)
{
    auto eager = std::make_shared<ClusterConfig>(config);
    eager->scheduler.policy = Policy::Fcfs;
    eager->accounting.enforceLimits = false;
    if (eager->torus)
        eager->torus->control = {.missingBoards = eager->torus->control.missingBoards};
    return eager;
}

/// Submits the job again, and gives its id in the twin.
Result<JobId> resubmit(const Job& job, JobRequest request, ClusterState& state, const Hardware& hardware)
{
    const SubmitJob command{std::make_shared<const JobRequest>(std::move(request)), job.reference().id};
    const auto id = job.task ? firstTaskId + static_cast<JobId>(state.taskCount) : job.id;
    auto facts = TRY(admit(command, {"root"}, state, hardware));
    for (auto& fact : facts)
        apply(state, {state.now, std::move(fact)});
    auto& twin = *state.jobs.edit(id);
    twin.request = job.request;
    twin.submitted = job.submitted;
    twin.eligibleSince = job.eligibleSince;
    return id;
}

/// Leaves the state alone unless the job fits.
std::optional<JobId> place(const Job& job, const Bitset& nodes, ClusterState& state, const Hardware& hardware)
{
    auto trial = state;
    auto request = *job.request;
    request.requiredNodes = state.config->nodes.format(nodes);
    const auto id = resubmit(job, std::move(request), trial, hardware);
    if (!id)
        return std::nullopt;
    react(
        trial, hardware, Trigger::JobSubmitted, [&](Trigger trigger) { return schedule(trial, hardware, trigger); },
        [&](Fact fact) { apply(trial, {trial.now, std::move(fact)}); });
    if (!trial.job(*id).isRunning())
        return std::nullopt;
    state = std::move(trial);
    return *id;
}

} // namespace

ClusterState twinOf(const ClusterState& observed, std::map<std::string, int>& problems)
{
    auto state = Emulator(eagerVersionOf(*observed.config), observed.now, {}).state();
    const auto hardware = Hardware::of(state.config);

    // Those whose nodes are known go first, and then the large ones, which are hardest to fit.
    auto running = observed.index.running;
    std::ranges::stable_sort(running, std::greater(), [&](JobId id) {
        return std::pair(!observed.job(id).allocation.resources.nodes.empty(), observed.job(id).size().cpus);
    });
    auto waiting = observed.index.queue;
    std::map<JobId, std::optional<Time>> starts;
    for (const JobId id : running) {
        const auto& job = observed.job(id);
        const auto& nodes = job.allocation.resources.nodes;
        auto placed = place(job, nodes, state, *hardware);
        if (!placed && !nodes.empty())
            placed = place(job, {}, state, *hardware);
        if (placed) {
            starts[*placed] = job.started;
        } else {
            ++problems["were running, but don't fit beside the others and wait again"];
            waiting.insert(waiting.begin(), id);
        }
    }
    for (const auto& [id, start] : starts)
        state.jobs.edit(id)->started = start;
    state.config = observed.config;
    state.usage = observed.usage;
    rebuildIndex(state);

    for (const JobId id : waiting) {
        if (const auto taken = resubmit(observed.job(id), *observed.job(id).request, state, *hardware); !taken)
            ++problems[fmt::format("were refused: {}", split(taken.error().message(), ':').front())];
    }
    state.timers = {.review = state.now};
    return state;
}

} // namespace toroid
