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

/// Submits the job again as `trial`, and returns its id in `state`. It then gets `request` back. No pass may have used
/// the tables yet, because the job is edited behind their back.
Result<JobId> resubmit(const Job& job, std::shared_ptr<const JobRequest> trial,
                       std::shared_ptr<const JobRequest> request, ClusterState& state, SchedulerTables& tables)
{
    const SubmitJob command{std::move(trial), job.userFacingId().id};
    const auto id = job.arrayTask ? firstArrayTaskId + static_cast<JobId>(state.arrayTasksCreated) : job.id;
    auto facts = TRY(admit(command, {"root"}, tables));
    for (auto& fact : facts)
        tables.apply(state, {state.now, std::move(fact)});
    auto& copy = *state.jobs.edit(id);
    copy.request = std::move(request);
    copy.submitted = job.submitted;
    copy.eligibleSince = job.eligibleSince;
    return id;
}

/// Starts the job where `trial` fits. The state is unchanged if it doesn't.
std::optional<JobId> tryToStartJob(const Job& job, const JobRequest& trial,
                                   const std::shared_ptr<const JobRequest>& request, ClusterState& state,
                                   const Hardware& hardware)
{
    auto trialState = state;
    SchedulerTables tables(trialState, hardware, SchedulerTables::Use::OnePass);
    const auto trialRequest = std::make_shared<const JobRequest>(trial);
    const auto id = resubmit(job, trialRequest, trialRequest, trialState, tables);
    if (!id)
        return std::nullopt;
    scheduleUntilStable(
        tables, Trigger::JobSubmitted, [&](Trigger trigger) { return schedule(tables, trigger); },
        [&](Fact fact) { tables.apply(trialState, {trialState.now, std::move(fact)}); });
    if (!trialState.job(*id).isRunning())
        return std::nullopt;
    trialState.jobs.edit(*id)->request = request;
    state = std::move(trialState);
    return *id;
}

/// Returns the requests with which to try a running job: on its own nodes as it asked, there with only its CPUs, and
/// anywhere. The history doesn't say how its memory and GRES were spread, so the first may fail.
std::vector<JobRequest> trialRequestsFor(const Job& job, JobRequest request, const ClusterConfig& config)
{
    request.reservation.clear();
    request.begin.reset();
    if (job.allocation.resources.nodes.empty())
        return {request};
    auto onItsNodes = request;
    onItsNodes.requiredNodes = config.nodes.format(job.allocation.resources.nodes);
    onItsNodes.constraint.clear();
    auto withOnlyCpus = onItsNodes;
    withOnlyCpus.gres.clear();
    withOnlyCpus.tasksPerNode = 0;
    withOnlyCpus.memoryPerCpuMb = 0;
    withOnlyCpus.memoryPerNodeMb = config.select.tracksMemory ? 1 : 0;
    withOnlyCpus.allMemory = withOnlyCpus.exclusive = false;
    return {onItsNodes, withOnlyCpus, request};
}

/// Jobs on few named nodes have the least choice, and so come first. Of the others, the largest are hardest to fit.
auto placingOrderOf(const Job& job)
{
    const int namedNodes = job.allocation.resources.nodes.count();
    return std::tuple(namedNodes == 0, namedNodes, -job.size().cpus);
}

void copyMachineState(const ClusterState& observed, ClusterState& state)
{
    state.nodeStatuses = observed.nodeStatuses;
    state.reservations = observed.reservations;
    state.usage = observed.usage;
    state.qosUsage = observed.qosUsage;
    rebuildIndex(state);
}

} // namespace

ClusterState emulatedCopyOfImport(const ClusterState& observed, const std::shared_ptr<const ClusterConfig>& config,
                                  RequestRepair& repair, std::map<std::string, int>& changedJobsByReason)
{
    auto state = Emulator(immediateStartConfig(*config), observed.now, {}).state();
    const auto hardware = Hardware::of(state.config);
    state.nodeStatuses = {};
    rebuildIndex(state);

    auto running = observed.index.running;
    std::ranges::stable_sort(running, {}, [&](JobId id) { return placingOrderOf(observed.job(id)); });
    auto waiting = observed.index.queue;
    std::map<JobId, std::optional<Time>> starts;
    for (const JobId id : running) {
        const auto& job = observed.job(id);
        const auto request = repair.repaired(job.request, observed);
        std::optional<JobId> startedId;
        for (const auto& trial : trialRequestsFor(job, *request, *config))
            startedId = startedId ? startedId : tryToStartJob(job, trial, request, state, *hardware);
        if (startedId) {
            starts[*startedId] = job.started;
        } else {
            ++changedJobsByReason["were running, but don't fit beside the others and wait again"];
            waiting.insert(waiting.begin(), id);
        }
    }
    for (const auto& [id, start] : starts)
        state.jobs.edit(id)->started = start;
    state.config = config;
    copyMachineState(observed, state);

    SchedulerTables tables(state, *hardware);
    for (const JobId id : waiting) {
        const auto request = repair.repaired(observed.job(id).request, observed);
        if (const auto resubmittedId = resubmit(observed.job(id), request, request, state, tables); !resubmittedId)
            ++changedJobsByReason["were refused: " + resubmittedId.error().summary];
    }
    state.timers = {.requestedPass = state.now};
    return state;
}

} // namespace toroid
