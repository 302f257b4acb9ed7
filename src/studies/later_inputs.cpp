// SPDX-License-Identifier: GPL-3.0-only
#include "studies/later_inputs.h"

#include "history/file/future_commands.h"
#include "history/file/notes.h"
#include "history/file/replay.h"
#include "studies/slurm_twin.h"

namespace toroid {
namespace {

class InputCollector {
public:
    InputCollector(Database& target, const InputSource& source)
        : m_inputs(target)
        , m_source(source)
        , m_outcomes(source.outcomes)
        , m_highestId(source.highestJobId)
    {
    }

    void onEvent(const Event& event, const ClusterState& before)
    {
        if (m_status)
            m_status = event.time <= m_source.importedUntil ? inferFromImport(event, before)
                       : m_source.isSlurmRecording          ? inferFromSlurm(event, before)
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
            auto request = m_source.repair->repaired(submitted->request, before);
            // A job that was unfinished when the import ended has its run time in the recording that follows.
            if (m_outcomes != nullptr && !request->emulatedRunTime)
                request = m_outcomes->withOutcome(submitted->id, *request, submitted->array.indexes);
            const SubmitJob command{request, isIdInUse ? ++m_highestId : submitted->id};
            return m_inputs.add({event.time, {.name = submitted->request->user, .ownsCluster = true}, command});
        }
        const auto* ended = std::get_if<JobEnded>(&event.fact);
        if (const auto* job = ended != nullptr ? before.jobs.find(ended->id) : nullptr; job != nullptr && !job->started)
            return m_inputs.add({event.time, {job->request->user}, CancelJobs{{job->id}}}, before);
        const bool isAboutMachine = std::holds_alternative<NodesChanged>(event.fact)
                                    || std::holds_alternative<ReservationChanged>(event.fact)
                                    || std::holds_alternative<ReservationDeleted>(event.fact);
        return isAboutMachine ? inferFromSlurm(event, before) : Result<>();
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
    const InputSource& m_source;
    const RealOutcomes* m_outcomes;
    JobId m_highestId;
    Actor m_submitter;
    /// Collects the components of a heterogeneous job, each of which has a fact of its own.
    SubmitJob m_submission;
    Result<> m_status;
};

/// An example's later jobs have no ids yet. Left so, they would get different ones in each fork, because array tasks
/// use up ids as they start. Returns the highest id given.
Result<JobId> numberLaterJobs(Database& fork, JobId highestId)
{
    TRY(editFutureCommands(fork, [&](StoredInput& stored) -> Result<InputEdit> {
        auto* submission = std::get_if<SubmitJob>(&stored.input.command);
        if (submission == nullptr || submission->id)
            return InputEdit::Unchanged;
        submission->id = highestId + 1;
        const auto taskCount = parseArraySpec(submission->request->array).value_or(ArraySpec()).indexes.size();
        highestId += static_cast<JobId>(std::max(taskCount, 1 + submission->laterComponents.size()));
        return InputEdit::Changed;
    }));
    return highestId;
}

} // namespace

Result<> writeLaterInputs(Database& history, TimeSpan span, const InputSource& source, Database& target)
{
    InputCollector inputs(target, source);
    Replay replay(history);
    TRY(replay.seek(span.from));
    TRY(replay.playUntil(span.until, std::bind_front(&InputCollector::onEvent, &inputs)));
    const auto highestJobIdUsed = TRY(inputs.finish());
    TRY(copyFutureCommands(history, target, span.until));
    const auto highestId = TRY(numberLaterJobs(target, highestJobIdUsed));
    return writeNote(target, Note::HighestJob, std::to_string(highestId));
}

} // namespace toroid
