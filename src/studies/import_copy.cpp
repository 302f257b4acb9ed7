// SPDX-License-Identifier: GPL-3.0-only
#include "studies/import_copy.h"

#include "backends/emulated/emulator.h"
#include "scheduler/admission/admission.h"
#include "scheduler/tables/scheduler_tables.h"

namespace toroid {
namespace {

/// Returns a configuration that starts any job that fits at once, with no limits and no boot time.
std::shared_ptr<const ClusterConfig> immediateStartConfig(const ClusterConfig& config)
{
    auto newConfig = std::make_shared<ClusterConfig>(config);
    newConfig->scheduler.policy = Policy::Fcfs;
    newConfig->accounting.enforceLimits = false;
    if (newConfig->torus)
        newConfig->torus->controlSystem = {.missingBoards = newConfig->torus->controlSystem.missingBoards};
    return newConfig;
}

/// Submits the job again and returns its id in `state`. No pass may have used the tables yet, because the
/// job is edited behind their back.
Result<JobId> resubmit(const Job& job, JobRequest request, ClusterState& state, SchedulerTables& tables)
{
    const SubmitJob command{std::make_shared<const JobRequest>(std::move(request)), job.userFacingId().id};
    const auto id = job.arrayTask ? firstArrayTaskId + static_cast<JobId>(state.arrayTasksCreated) : job.id;
    auto facts = TRY(admit(command, {"root"}, tables));
    for (auto& fact : facts)
        tables.apply(state, {state.now, std::move(fact)});
    auto& copy = *state.jobs.edit(id);
    // The request that was submitted may have been narrowed to certain nodes.
    copy.request = job.request;
    copy.submitted = job.submitted;
    copy.eligibleSince = job.eligibleSince;
    return id;
}

/// Starts the job on these nodes, or on any if none are given. The state is unchanged if the job doesn't fit.
std::optional<JobId> tryToStartJob(const Job& job, const Bitset& nodes, ClusterState& state, const Hardware& hardware)
{
    auto trialState = state;
    auto request = *job.request;
    request.requiredNodes = state.config->nodes.format(nodes);
    SchedulerTables tables(trialState, hardware, SchedulerTables::Use::OnePass);
    const auto id = resubmit(job, std::move(request), trialState, tables);
    if (!id)
        return std::nullopt;
    scheduleUntilStable(
        tables, Trigger::JobSubmitted, [&](Trigger trigger) { return schedule(tables, trigger); },
        [&](Fact fact) { tables.apply(trialState, {trialState.now, std::move(fact)}); });
    if (!trialState.job(*id).isRunning())
        return std::nullopt;
    state = std::move(trialState);
    return *id;
}

} // namespace

ClusterState emulatedCopyOfImport(const ClusterState& observed, std::map<std::string, int>& changedJobsByReason)
{
    auto state = Emulator(immediateStartConfig(*observed.config), observed.now, {}).state();
    const auto hardware = Hardware::of(state.config);

    // Place the jobs with known nodes first, and then the largest, which are hardest to fit.
    auto running = observed.index.running;
    std::ranges::stable_sort(running, std::greater(), [&](JobId id) {
        return std::pair(!observed.job(id).allocation.resources.nodes.empty(), observed.job(id).size().cpus);
    });
    auto waiting = observed.index.queue;
    std::map<JobId, std::optional<Time>> starts;
    for (const JobId id : running) {
        const auto& job = observed.job(id);
        const auto& nodes = job.allocation.resources.nodes;
        auto startedId = tryToStartJob(job, nodes, state, *hardware);
        if (!startedId && !nodes.empty())
            startedId = tryToStartJob(job, {}, state, *hardware);
        if (startedId) {
            starts[*startedId] = job.started;
        } else {
            ++changedJobsByReason["were running, but don't fit beside the others and wait again"];
            waiting.insert(waiting.begin(), id);
        }
    }
    for (const auto& [id, start] : starts)
        state.jobs.edit(id)->started = start;
    state.config = observed.config;
    state.usage = observed.usage;
    state.qosUsage = observed.qosUsage;
    rebuildIndex(state);

    SchedulerTables tables(state, *hardware);
    for (const JobId id : waiting) {
        if (const auto resubmittedId = resubmit(observed.job(id), *observed.job(id).request, state, tables);
            !resubmittedId)
            ++changedJobsByReason["were refused: " + resubmittedId.error().summary];
    }
    state.timers = {.requestedPass = state.now};
    return state;
}

} // namespace toroid
