// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/observed_history.h"

#include "backends/estimated_gres.h"
#include "backends/recorded/inferred_machine.h"
#include "backends/recorded/machine_events.h"
#include "backends/recorded/run_facts.h"
#include "history/file/journal_edits.h"
#include "history/file/recorder.h"

#include <map>
#include <queue>

namespace toroid {
namespace {

struct OpenRun {
    JobRecord record;
    /// Its id in the state, which for an array task is known only once it is submitted.
    JobId internalId = 0;
};

struct ImportedEvent {
    /// Events in the same second are sorted by kind. Running jobs end first, to free their nodes. A job that starts and
    /// ends in that second ends last.
    enum class Kind : std::uint8_t { End, Submit, Eligible, Start, ImmediateEnd };

    Time time;
    Kind kind = Kind::Submit;
    /// The run's position in the order of submit times.
    std::int64_t position = 0;
    std::shared_ptr<OpenRun> run;

    bool operator>(const ImportedEvent& other) const
    {
        return std::tie(time, kind, position) > std::tie(other.time, other.kind, other.position);
    }
};

/// Takes runs in order of submit time, and holds each only until its last event is written.
class HistoryWriter {
public:
    HistoryWriter(Database& database, const ObservedHistory& history, JournalCut cut)
        : m_history(history)
        , m_state(std::move(cut.state))
        , m_facts(*history.config, history.hasUsersConfig, history.demands)
        , m_recorder(database, std::nullopt, Recorder::Jobs::LeftOut)
        , m_jobs(database)
    {
        // The events from before a new history come at its first moment.
        for (auto& event : eventsOf(history.machineLog, *history.config)) {
            const bool isInKeptPart =
                (m_state.config || !cut.eventsToRepeat.empty()) && event.time < history.rewritten.from;
            if (!isInKeptPart && event.time <= history.rewritten.until)
                m_machineEvents.push_back(std::move(event));
        }
        for (auto& event : cut.eventsToRepeat)
            applyFact(event.time, std::move(event.fact));
        for (const auto* job : m_state.jobs.all()) {
            if (job->arrayTask && !job->isFinished())
                m_unmatchedTasks.emplace(std::pair(job->arrayTask->arrayId, job->arrayTask->index), job->id);
        }
    }

    Result<> add(JobRecord&& run)
    {
        if (!m_state.config)
            applyFact(run.submitted, Configured{m_history.config});
        TRY(writeEventsBefore(run.submitted));
        const auto queuedAt = queueTimeOf(run);
        m_previousJob = run.userFacingId();
        m_previousEnd = run.ended;
        if (!run.ended)
            m_unfinishedRuns.push_back(run);
        if (run.ended.value_or(endOfTime) >= m_history.rewritten.from) {
            completeSize(run, *m_history.config);
            scheduleEvents(std::make_shared<OpenRun>(OpenRun{std::move(run)}), queuedAt);
        }
        return {};
    }

    Result<ImportState> finish()
    {
        TRY(writeEventsBefore(Time::max()));
        writeMachineEventsUpTo(m_history.rewritten.until);
        applyFact(m_history.rewritten.until, ClockAdvanced());
        TRY(m_recorder.flush(m_state));
        return ImportState{.runCount = m_state.submissionCount,
                           .unfinishedRuns = std::move(m_unfinishedRuns),
                           .demands = m_facts.demands(),
                           .machineLog = m_history.machineLog};
    }

private:
    /// A requeued job may keep its submit time, but it is pending again only after its earlier run has ended.
    [[nodiscard]] Time queueTimeOf(const JobRecord& run) const
    {
        if (!m_previousEnd || m_previousJob != run.userFacingId())
            return run.submitted;
        return std::clamp(*m_previousEnd, run.submitted,
                          run.started.value_or(run.ended.value_or(m_history.rewritten.until)));
    }

    void scheduleEvents(const std::shared_ptr<OpenRun>& open, Time queuedAt)
    {
        using enum ImportedEvent::Kind;
        const auto& run = open->record;
        const auto position = m_runsScheduled++;
        m_events.push({queuedAt, Submit, position, open});
        if (run.details.eligible > queuedAt && run.details.eligible <= m_history.rewritten.until)
            m_events.push({run.details.eligible.value_or(queuedAt), Eligible, position, open});
        if (run.started)
            m_events.push({*run.started, Start, position, open});
        if (run.ended)
            m_events.push(
                {*run.ended, *run.ended == run.started.value_or(queuedAt) ? ImmediateEnd : End, position, open});
    }

    Result<> writeEventsBefore(Time time)
    {
        for (; !m_events.empty() && m_events.top().time < time; m_events.pop()) {
            if (const auto& event = m_events.top(); event.time >= m_history.rewritten.from)
                TRY(write(event));
            else
                skip(event);
        }
        return {};
    }

    void writeMachineEventsUpTo(Time time)
    {
        for (; !m_machineEvents.empty() && m_machineEvents.front().time <= time; m_machineEvents.pop_front())
            applyFact(std::max(m_machineEvents.front().time, m_state.now), std::move(m_machineEvents.front().fact));
    }

    Result<> write(const ImportedEvent& event)
    {
        writeMachineEventsUpTo(event.time);
        auto& [run, id] = *event.run;
        switch (event.kind) {
        case ImportedEvent::Kind::Submit:
            id = run.details.arrayIndex ? firstArrayTaskId + static_cast<JobId>(m_state.arrayTasksCreated) : run.id;
            applyFact(event.time, m_facts.submissionOf(run, m_state));
            return {};
        case ImportedEvent::Kind::Eligible: applyFact(event.time, JobEligible{id}); return {};
        case ImportedEvent::Kind::Start:
            // A task without a known id of its own mustn't be given one, as that may be another job's.
            applyFact(event.time,
                      JobStarted{.id = id,
                                 .allocation = withGres(place(run)),
                                 .backfilled = run.backfilled,
                                 .rawId = run.details.arrayIndex
                                              ? std::optional(run.details.rawId != 0 ? run.details.rawId : run.id)
                                              : std::nullopt});
            return {};
        default: applyFact(event.time, JobEnded{id, run.state, run.exitCode}); return m_jobs.add(run);
        }
    }

    /// Passes over an event that the journal has already, and takes from it what the run's later events need.
    void skip(const ImportedEvent& event)
    {
        auto& [run, id] = *event.run;
        if (event.kind == ImportedEvent::Kind::Start)
            place(run);
        if (event.kind != ImportedEvent::Kind::Submit)
            return;
        id = run.id;
        if (!run.details.arrayIndex)
            return;
        // Runs of the same task got their ids in the order of these events.
        if (const auto [first, last] = m_unmatchedTasks.equal_range({run.id, *run.details.arrayIndex}); first != last)
            id = m_unmatchedTasks.extract(first).mapped();
    }

    Allocation place(JobRecord& run)
    {
        auto allocation = m_facts.allocationOf(run);
        run.details.firstNode = m_history.config->nodes.format(allocation.resources.nodes.lowest(1));
        return allocation;
    }

    /// An inferred machine's GRES change with later imports, and the events must not. Its shares therefore keep the
    /// GRES that the run itself names.
    [[nodiscard]] Allocation withGres(Allocation allocation) const
    {
        if (!m_history.hasUsersConfig || allocation.size.gres.empty())
            return allocation;
        for (auto& share : allocation.resources.shares)
            share.gres =
                estimateGresOnNode(m_state.config->nodes[share.node], allocation.size, m_state.usedOn(share.node).gres);
        return allocation;
    }

    void applyFact(Time time, Fact fact)
    {
        const Event event{time, std::move(fact)};
        apply(m_state, event);
        m_recorder.record(event, m_state);
    }

    const ObservedHistory& m_history;
    ClusterState m_state;
    RunFacts m_facts;
    Recorder m_recorder;
    JobHistoryWriter m_jobs;

    std::priority_queue<ImportedEvent, std::vector<ImportedEvent>, std::greater<>> m_events;
    std::deque<Event> m_machineEvents;
    std::int64_t m_runsScheduled = 0;
    JobReference m_previousJob;
    std::optional<Time> m_previousEnd;
    /// The internal ids of the tasks that wait or run where the rewritten span begins, by array and index.
    std::multimap<std::pair<JobId, int>, JobId> m_unmatchedTasks;
    std::vector<JobRecord> m_unfinishedRuns;
};

} // namespace

Result<ImportState> writeObservedHistory(Database& database, const ObservedHistory& history, StagedRuns& runs,
                                         const Progress& progress)
{
    auto cut = TRY(deleteJournalFrom(database, history.rewritten.from));
    TRY(database.run("DELETE FROM incidents WHERE time >= ? AND state <> 'overfilled'", history.rewritten.from));
    const auto lastIncident = TRY(database.integer("SELECT max(rowid) FROM incidents")).value_or(0);
    HistoryWriter writer(database, history, std::move(cut));
    // The writer has repeated the events of the chunk that was cut, which are listed already.
    TRY(database.run("DELETE FROM incidents WHERE rowid > ?", lastIncident));
    TRY(runs.forEach(progress, [&](JobRecord&& run) { return writer.add(std::move(run)); }));
    return writer.finish();
}

} // namespace toroid
