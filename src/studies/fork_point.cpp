// SPDX-License-Identifier: GPL-3.0-only
#include "studies/fork_point.h"

#include "history/file/future_commands.h"
#include "history/file/notes.h"
#include "history/file/recorder.h"
#include "history/file/replay.h"
#include "history/file/stored_statistics.h"
#include "history/file/toroid_file.h"
#include "studies/import_copy.h"
#include "studies/slurm_twin.h"

#include <unordered_map>

namespace toroid {
namespace {

/// Collects the run times and exit codes of real jobs, which the emulator needs in order to repeat them.
class RealOutcomes {
public:
    void onEvent(const Event& event, const ClusterState& before)
    {
        const auto* ended = std::get_if<JobEnded>(&event.fact);
        if (const auto* job = ended != nullptr ? before.jobs.find(ended->id) : nullptr;
            job != nullptr && job->started) {
            // A killed job has no exit code, but the jobs that depend on it must see it fail.
            const bool isSuccess = ended->state == JobState::Completed || ended->state == JobState::Unknown;
            const int exitCode = std::max(ended->exitCode, isSuccess ? 0 : 1);
            // Also store the outcome under the array's id, for the tasks that never ran.
            m_outcomes[job->id] = m_outcomes[job->userFacingId().id] = {job->elapsed(event.time), exitCode};
            if (job->arrayTask)
                m_taskOutcomes[{job->arrayTask->arrayId, job->arrayTask->index}] = m_outcomes[job->id];
        }
    }

    /// Returns a copy of the request with the job's real run time and exit code, and those of these array tasks.
    [[nodiscard]] std::shared_ptr<const JobRequest> withOutcome(JobId id, const JobRequest& request,
                                                                std::span<const int> indexes = {}) const
    {
        auto updated = std::make_shared<JobRequest>(request);
        if (const auto entry = m_outcomes.find(id); entry != m_outcomes.end())
            std::tie(updated->emulatedRunTime, updated->emulatedExitCode) = entry->second;
        for (const int index : indexes) {
            if (const auto entry = m_taskOutcomes.find({id, index}); entry != m_taskOutcomes.end())
                updated->taskOutcomes.push_back({index, entry->second.first, entry->second.second});
        }
        return updated;
    }

    [[nodiscard]] bool has(JobId id) const { return m_outcomes.contains(id); }

private:
    /// Each outcome is a run time and an exit code. A task's key is its array's id and its index.
    std::unordered_map<JobId, std::pair<Seconds, int>> m_outcomes;
    std::map<std::pair<JobId, int>, std::pair<Seconds, int>> m_taskOutcomes;
};

/// Turns a history's events into future inputs. Jobs keep their ids, so that later commands refer to the same jobs.
class InputCollector {
public:
    InputCollector(Database& target, BackendKind kind, const RealOutcomes* outcomes, JobId highestId)
        : m_inputs(target)
        , m_kind(kind)
        , m_outcomes(outcomes)
        , m_highestId(highestId)
    {
    }

    void onEvent(const Event& event, const ClusterState& before)
    {
        if (m_status)
            m_status = m_kind == BackendKind::Imported ? inferFromImport(event, before)
                       : m_kind == BackendKind::Slurm  ? inferFromSlurm(event, before)
                                                       : copyCommand(event, before);
    }

    /// Returns the highest job id in use, or the first error.
    Result<JobId> finish()
    {
        TRY(m_status);
        return m_highestId;
    }

private:
    Result<> copyCommand(const Event& event, const ClusterState& before)
    {
        if (const auto* accepted = std::get_if<CommandAccepted>(&event.fact)) {
            m_submitter = accepted->actor;
            if (!std::holds_alternative<SubmitJob>(accepted->command))
                return m_inputs.add({event.time, accepted->actor, accepted->command}, before);
        } else if (const auto* submitted = std::get_if<JobSubmitted>(&event.fact)) {
            const auto request = m_outcomes != nullptr ? m_outcomes->withOutcome(submitted->id, *submitted->request,
                                                                                 submitted->array.indexes)
                                                       : submitted->request;
            const auto component = request->hetComponent.value_or(HetComponent{0, 1});
            if (component.offset == 0)
                m_submission = {request, submitted->id};
            else
                m_submission.laterComponents.push_back(request);
            if (component.offset + 1 == component.count)
                return m_inputs.add({event.time, m_submitter, m_submission});
        }
        return {};
    }

    /// Infers the commands of an imported history, which has none. A job that ended without starting must have been
    /// cancelled.
    Result<> inferFromImport(const Event& event, const ClusterState& before)
    {
        if (const auto* submitted = std::get_if<JobSubmitted>(&event.fact)) {
            const bool isIdInUse = before.jobs.find(submitted->id) != nullptr;
            const SubmitJob command{submitted->request, isIdInUse ? ++m_highestId : submitted->id};
            return m_inputs.add({event.time, {.name = submitted->request->user, .ownsCluster = true}, command});
        }
        const auto* ended = std::get_if<JobEnded>(&event.fact);
        if (const auto* job = ended != nullptr ? before.jobs.find(ended->id) : nullptr; job != nullptr && !job->started)
            return m_inputs.add({event.time, {job->request->user}, CancelJobs{{job->id}}}, before);
        return {};
    }

    /// Infers the commands of a recording of Slurm from their effects.
    Result<> inferFromSlurm(const Event& event, const ClusterState& before)
    {
        const Actor administrator{.name = "root", .ownsCluster = true};
        if (const auto* submitted = std::get_if<JobSubmitted>(&event.fact)) {
            auto request = *m_outcomes->withOutcome(submitted->id, *submitted->request, submitted->array.indexes);
            if (const auto& [indexes, throttle] = submitted->array; !indexes.empty())
                request.array = formatArrayIndexes(indexes) + (throttle > 0 ? fmt::format("%{}", throttle) : "");
            return m_inputs.add({event.time, administrator,
                                 SubmitJob{std::make_shared<const JobRequest>(std::move(request)), submitted->id}});
        }
        for (auto& command : inferCommands(event, before))
            TRY(m_inputs.add({event.time, administrator, std::move(command)}, before));
        return {};
    }

    FutureCommandsWriter m_inputs;
    BackendKind m_kind;
    const RealOutcomes* m_outcomes;
    JobId m_highestId;
    Actor m_submitter;
    /// Collects the components of a heterogeneous job, each of which has a fact of its own.
    SubmitJob m_submission;
    Result<> m_status;
};

ClusterState emulatedVersionOf(ClusterState state, const RealOutcomes& outcomes)
{
    auto config = std::make_shared<ClusterConfig>(*state.config);
    config->execution.isReal = config->execution.drivesModes = false;
    state.config = std::move(config);
    for (const auto* entry : state.jobs.all()) {
        auto& job = *state.jobs.edit(entry->id);
        job.request = outcomes.withOutcome(job.id, *job.request);
    }
    return state;
}

void countUnknownRunTimes(const ClusterState& state, const RealOutcomes& outcomes,
                          std::map<std::string, int>& changedJobsByReason)
{
    for (const auto* job : state.jobs.all()) {
        if (!job->isFinished() && !outcomes.has(job->id))
            ++changedJobsByReason["have no recorded run time, and run to their limits"];
    }
}

Result<> writeFutureInputs(Database& source, Database& target, TimeSpan span, const RealOutcomes* outcomes)
{
    Replay replay(source);
    TRY(replay.seek(span.until));
    const auto sourceHighestId = parseInteger(TRY(readNote(source, Note::HighestJob)).value_or("")).value_or(0);
    InputCollector inputs(target, TRY(readBackendKind(source)), outcomes,
                          std::max(replay.state().lastJobId, static_cast<JobId>(sourceHighestId)));
    TRY(replay.seek(span.from));
    TRY(replay.playUntil(span.until, std::bind_front(&InputCollector::onEvent, &inputs)));
    const auto highestJobIdUsed = TRY(inputs.finish());
    TRY(writeNote(target, Note::HighestJob, std::to_string(highestJobIdUsed)));
    return copyFutureCommands(source, target, span.until);
}

} // namespace

Result<std::shared_ptr<ForkPoint>> ForkPoint::of(Database& source, Time moment, Future future)
{
    auto target = TRY(createInMemory());
    std::map<std::string, int> changedJobsByReason;
    Words unmodelled;
    TimeSpan span{moment, moment};
    const auto write = [&]() -> Result<> {
        const auto end = TRY(recordedSpan(source)).until;
        Replay replay(source);
        TRY(replay.seek(moment));
        auto state = replay.state();
        RealOutcomes outcomes;
        const auto kind = TRY(readBackendKind(source));
        const bool isReal = state.config->execution.isReal || kind == BackendKind::Slurm;
        if (isReal) {
            TRY(replay.playUntil(end, std::bind_front(&RealOutcomes::onEvent, &outcomes)));
            state = emulatedVersionOf(std::move(state), outcomes);
        }
        if (kind == BackendKind::Imported) {
            state = emulatedCopyOfImport(state, changedJobsByReason);
        } else if (kind == BackendKind::Slurm) {
            state = emulatedCopyOfRecording(state, changedJobsByReason);
            unmodelled = state.config->unmodelled;
            countUnknownRunTimes(state, outcomes, changedJobsByReason);
        }
        TRY(Recorder(target).beginWith(state));
        TRY(writeStatistics(target, {.since = moment}));
        const auto inferred = TRY(readNote(source, Note::InferredMachine));
        TRY(writeNote(target, Note::InferredMachine, inferred));
        if (future == Future::Dropped)
            return {};
        span.until = std::max(moment, end);
        return writeFutureInputs(source, target, span, isReal ? &outcomes : nullptr);
    };
    TRY(source.inspect([&] { return target.transact(write); }));
    Words warnings;
    if (!unmodelled.empty())
        warnings.push_back("the twin doesn't model: " + joined(unmodelled, "; "));
    for (const auto& [problem, count] : changedJobsByReason)
        warnings.push_back(fmt::format("{} of the jobs {}", count, problem));
    return std::make_shared<ForkPoint>(std::move(target), span, std::move(warnings));
}

Result<> ForkPoint::copyTo(Database& target)
{
    const std::scoped_lock lock(m_mutex);
    return m_database.copyTo(target);
}

} // namespace toroid
