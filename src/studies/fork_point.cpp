// SPDX-License-Identifier: GPL-3.0-only
#include "studies/fork_point.h"

#include "history/file/future_commands.h"
#include "history/file/notes.h"
#include "history/file/recorder.h"
#include "history/file/replay.h"
#include "history/file/stored_statistics.h"
#include "history/file/toroid_file.h"
#include "studies/import_copy.h"
#include "studies/later_inputs.h"
#include "studies/slurm_twin.h"
#include "studies/twin_config.h"

namespace toroid {
namespace {

/// A job of an imported past has its run time already.
ClusterState emulatedVersionOf(ClusterState state, const RealOutcomes& outcomes, Time importedUntil)
{
    auto config = std::make_shared<ClusterConfig>(*state.config);
    config->execution.isReal = config->execution.drivesModes = false;
    state.config = std::move(config);
    for (const auto* entry : state.jobs.all()) {
        auto& job = *state.jobs.edit(entry->id);
        if (job.submitted > importedUntil || !job.request->emulatedRunTime)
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

class ForkPointWriter {
public:
    ForkPointWriter(Database& source, Database& target, const ForkPoint::FactKinds& droppedFacts)
        : m_source(source)
        , m_target(target)
        , m_droppedFacts(droppedFacts)
    {
    }

    Result<> write(Time moment, ForkPoint::Future future)
    {
        TRY(readHistory(moment));
        if (moment <= m_inputs.importedUntil) {
            TRY(copyImportedState());
        } else if (m_inputs.isSlurmRecording) {
            state = emulatedCopyOfRecording(state, m_changedJobsByReason);
            if (!state.config->unmodelled.empty())
                origin.warnings.push_back("the twin doesn't model: " + joined(state.config->unmodelled, "; "));
            countUnknownRunTimes(state, m_outcomes, m_changedJobsByReason);
        }
        TRY(Recorder(m_target).beginWith(state));
        TRY(writeStatistics(m_target, {.since = moment}));
        for (const auto note : {Note::InferredMachine, Note::Backtest}) {
            const auto text = TRY(readNote(m_source, note));
            TRY(writeNote(m_target, note, text));
        }
        origin.span = {moment, future == ForkPoint::Future::Kept ? std::max(moment, m_end) : moment};
        TRY(writeFuture(future));
        for (const auto& [problem, count] : m_changedJobsByReason)
            origin.warnings.push_back(fmt::format("{} of the jobs {}", count, problem));
        return {};
    }

    ClusterState state;
    ForkPoint::Origin origin;

private:
    Result<std::int64_t> readNumber(Note note)
    {
        return parseInteger(TRY(readNote(m_source, note)).value_or("")).value_or(-1);
    }

    Result<> readHistory(Time moment)
    {
        m_end = TRY(recordedSpan(m_source)).until;
        const auto kind = TRY(readBackendKind(m_source));
        m_inputs.isSlurmRecording = kind == BackendKind::Slurm;
        const auto fetchedUntil = fromUnixSeconds(TRY(readNumber(Note::FetchedUntil)));
        m_inputs.importedUntil = kind == BackendKind::Imported ? endOfTime : fetchedUntil;

        Replay replay(m_source);
        TRY(replay.seek(moment));
        state = replay.state();
        if (state.config->execution.isReal || m_inputs.isSlurmRecording) {
            TRY(replay.playUntil(m_end, std::bind_front(&RealOutcomes::onEvent, &m_outcomes)));
            state = emulatedVersionOf(std::move(state), m_outcomes, m_inputs.importedUntil);
            m_inputs.outcomes = &m_outcomes;
        }
        TRY(replay.seek(m_end));
        m_inputs.highestJobId =
            static_cast<JobId>(std::max<std::int64_t>(replay.state().lastJobId, TRY(readNumber(Note::HighestJob))));
        if (m_inputs.outcomes != nullptr || kind == BackendKind::Imported)
            origin.past = std::make_shared<const PastRuns>(TRY(PastRuns::read(m_source, replay.state())));
        return {};
    }

    Result<> copyImportedState()
    {
        m_facts = SiteFacts::inferredFrom(*origin.past, *state.config);
        for (const auto kind : m_droppedFacts)
            m_facts.drop(kind);
        origin.facts = m_facts.describe(*state.config);
        const auto config = TRY(configOfTwin(state.config, *origin.past, m_facts, origin.warnings));
        m_inputs.repair = &m_repair.emplace(config, m_changedJobsByReason);
        state = emulatedCopyOfImport(state, config, *m_inputs.repair, m_changedJobsByReason);
        beginOutage(m_facts, state);
        return {};
    }

    /// The site's rules hold even without the later jobs and faults.
    Result<> writeFuture(ForkPoint::Future future)
    {
        if (future == ForkPoint::Future::Dropped)
            std::erase_if(m_facts.outages, [&](const auto& outage) { return outage.span.from > state.now; });
        FutureCommandsWriter writer(m_target);
        for (auto& command : commandsFor(m_facts, state))
            TRY(writer.add(std::move(command)));
        return future == ForkPoint::Future::Kept ? writeLaterInputs(m_source, origin.span, m_inputs, m_target)
                                                 : Result<>();
    }

    Database& m_source;
    Database& m_target;
    const ForkPoint::FactKinds& m_droppedFacts;
    Time m_end;
    InputSource m_inputs;
    RealOutcomes m_outcomes;
    SiteFacts m_facts;
    std::map<std::string, int> m_changedJobsByReason;
    std::optional<RequestRepair> m_repair;
};

} // namespace

Result<std::shared_ptr<ForkPoint>> ForkPoint::of(Database& source, Time moment, Future future,
                                                 const FactKinds& droppedFacts)
{
    auto target = TRY(createInMemory());
    ForkPointWriter writer(source, target, droppedFacts);
    TRY(source.inspect([&] { return target.transact([&] { return writer.write(moment, future); }); }));
    return std::make_shared<ForkPoint>(std::move(target), std::move(writer.state), std::move(writer.origin));
}

Result<std::string> ForkPoint::toBytes()
{
    const std::scoped_lock lock(m_mutex);
    return m_database.toBytes();
}

Result<> ForkPoint::copyTo(Database& target)
{
    const std::scoped_lock lock(m_mutex);
    return m_database.copyTo(target);
}

} // namespace toroid
