// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/slurm_backend.h"

#include "backends/slurm/accounted_runs.h"
#include "backends/slurm/apply_observation.h"
#include "backends/slurm/fetched_past.h"
#include "history/file/draft_file.h"
#include "history/file/replay.h"
#include "history/file/stored_statistics.h"
#include "history/file/toroid_file.h"
#include "launch/spool.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

/// Writes the first poll as the history's initial state. It records no events, because the jobs that it finds began
/// earlier.
Result<> writeInitialState(Database& database, const Observation& firstObservation)
{
    return database.transact([&]() -> Result<> {
        TRY(setBackend(database, BackendKind::Slurm));
        ClusterState state;
        std::vector<JobRecord> endedRuns;
        applyObservation(firstObservation, state, [&](const Event& event) {
            if (const auto* end = std::get_if<JobEnded>(&event.fact))
                endedRuns.push_back(recordOf(state.job(end->id), state));
        });
        JobHistoryWriter jobs(database);
        for (const auto& record : endedRuns)
            TRY(jobs.add(record));
        if (firstObservation.statistics)
            TRY(writeStatistics(database, *firstObservation.statistics));
        state.origin = state.now;
        return Recorder(database).beginWith(state);
    });
}

Result<Descriptor> lockRecording(const std::string& path)
{
    const auto spool = Spool::of(path);
    TRY(spool.create());
    if (spool.isLocked())
        return fail("{}: it is being recorded already; open it as a file to watch, or record in another", path);
    return spool.lock();
}

Result<std::unique_ptr<SlurmBackend>> beginRecording(std::shared_ptr<SlurmLink> link, const std::string& path,
                                                     Seconds interval)
{
    auto connection = TRY(SlurmConnection::open(std::move(link), interval, std::nullopt));
    const auto firstObservation = TRY(std::move(connection->takeUpdates().polls.front()));
    if (path.empty()) {
        auto database = TRY(createInMemory());
        TRY(writeInitialState(database, firstObservation));
        return std::make_unique<SlurmBackend>(std::move(database), std::move(connection), Descriptor());
    }
    const auto draft = TRY(DraftFile::create(path));
    TRY(writeInitialState(draft->database(), firstObservation));
    auto lock = TRY(lockRecording(path));
    TRY(draft->publish());
    auto database = TRY(openToroidFile(path));
    return std::make_unique<SlurmBackend>(std::move(database), std::move(connection), std::move(lock));
}

Result<std::unique_ptr<SlurmBackend>> continueRecording(std::shared_ptr<SlurmLink> link, const std::string& path,
                                                        Seconds interval)
{
    auto database = TRY(openHistory(path));
    if (TRY(readBackendKind(database)) != BackendKind::Slurm)
        return fail("{}: it is no recording of a Slurm cluster, and can't become one; choose another file", path);
    auto lock = TRY(lockRecording(path));
    const auto recordedUntil = TRY(recordedSpan(database)).until;
    auto connection = TRY(SlurmConnection::open(std::move(link), interval, recordedUntil));
    return std::make_unique<SlurmBackend>(std::move(database), std::move(connection), std::move(lock));
}

} // namespace

Result<std::unique_ptr<SlurmBackend>> SlurmBackend::connect(std::shared_ptr<SlurmLink> link, const std::string& path,
                                                            Seconds interval)
{
    auto backend =
        TRY((existsAndIsNotEmpty(path) ? continueRecording : beginRecording)(std::move(link), path, interval));
    TRY(backend->load());
    TRY(backend->refresh());
    return backend;
}

Result<std::unique_ptr<SlurmBackend>> SlurmBackend::connectWithPast(std::shared_ptr<SlurmLink> link, Time since,
                                                                    const Progress& progress, Seconds interval)
{
    auto database = TRY(createInMemory());
    if (!TRY(fetchPastInto(database, *link, since, progress)).hasJobs)
        return connect(std::move(link), {}, interval);
    const auto fetchedUntil = TRY(recordedSpan(database)).until;
    auto connection = TRY(SlurmConnection::open(std::move(link), interval, fetchedUntil));
    auto backend = std::make_unique<SlurmBackend>(std::move(database), std::move(connection), Descriptor());
    TRY(backend->load());
    TRY(backend->refresh());
    return backend;
}

SlurmBackend::SlurmBackend(Database database, std::shared_ptr<SlurmConnection> connection, Descriptor lock)
    : m_lock(std::move(lock))
    , m_database(std::move(database))
    , m_connection(std::move(connection))
{
}

Result<> SlurmBackend::load()
{
    Replay replay(m_database);
    const auto span = TRY(recordedSpan(m_database));
    TRY(replay.seek(span.until));
    m_state = replay.state();
    const auto gaps = TRY(readContactGaps(m_database));
    m_isInGap = !gaps.empty() && gaps.back().until == endOfTime;
    return {};
}

Result<> SlurmBackend::refresh()
{
    if (!m_connection->hasUpdates())
        return {};
    const auto previousState = std::pair(m_state, m_isInGap);
    auto recorded = m_database.transact([this] { return record(m_connection->takeUpdates()); });
    // Roll back the state too, so that the next poll is compared with what the file holds.
    if (!recorded)
        std::tie(m_state, m_isInGap) = previousState;
    return recorded;
}

Result<> SlurmBackend::record(const SlurmConnection::PendingUpdates& updates)
{
    Recorder recorder(m_database, m_state.now);
    for (const auto& observation : updates.polls) {
        if (!observation) {
            recordContactChange(recorder, /*isLost=*/true, observation.error().message());
            continue;
        }
        if (const auto& name = observation->config->name; name != m_state.config->name)
            return fail("{}: it is a recording of {}, and this cluster is {}; choose another file", m_database.name(),
                        m_state.config->name, name);
        if (observation->time - m_state.now > observation->maxPollGap)
            recordContactChange(recorder, /*isLost=*/true, "nothing was recording");
        applyObservation(*observation, m_state, [&](const Event& event) { recorder.record(event, m_state); });
        recordContactChange(recorder, /*isLost=*/false, {});
        if (observation->statistics)
            TRY(writeStatistics(m_database, *observation->statistics));
    }
    // A command is logged at the time of the poll after it, which comes from the cluster's clock.
    for (const auto& sent : updates.sent)
        TRY(EventLogWriter(m_database).add(AuditEntry{m_state.now, sent.user, sent.text}));
    return recorder.flush(m_state);
}

void SlurmBackend::recordContactChange(Recorder& recorder, bool isLost, const std::string& reason)
{
    if (std::exchange(m_isInGap, isLost) != isLost)
        recorder.record({m_state.now, ControllerReachabilityChanged{isLost, reason}}, m_state);
}

CommandResult SlurmBackend::run(const Words& words, const Caller& caller)
{
    const bool isSent = m_connection->shouldSend(words);
    auto result = isSent ? m_connection->send(words, caller, m_state) : Backend::run(words, caller);
    if (!isSent && isSlurmCommand(words))
        result.addWarnings(words.front(),
                           {"the cluster can't be reached, so this is as of " + formatTime(m_state.now)});
    if (const auto refreshed = refresh(); !refreshed)
        result.addWarnings(words.front(), {refreshed.error().message()});
    return result;
}

Result<JobRecord> SlurmBackend::findRun(const JobReference& reference)
{
    auto recorded = Backend::findRun(reference);
    if (recorded || !m_connection->status().site.hasAccounting)
        return recorded;
    auto runs = TRY(readAccountedRuns(m_connection->link(), {formatJobReference(reference)}));
    return runs.empty() ? recorded : std::move(runs.back());
}

void SlurmBackend::completeInspection(JobInspection& inspection)
{
    askSlurmAbout(inspection, m_connection->link(), m_connection->status().site.hasAccounting);
    readRemoteFiles(inspection, m_connection->link());
}

Result<Reply> SlurmBackend::execute(const Actor& /*actor*/, Command /*command*/)
{
    return fail("a real cluster is changed only by its own commands and files; Try a Change forks it");
}

Result<> SlurmBackend::advance(Seconds /*duration*/)
{
    return fail("this cluster is real, and so is its clock; fork it to look ahead");
}

Result<Statistics> SlurmBackend::statistics()
{
    if (const auto stored = TRY(readStatistics(m_database)))
        return *stored;
    return fail("the cluster's sdiag hasn't answered");
}

Result<> SlurmBackend::resetStatistics()
{
    return fail("only the cluster's own sdiag can do that");
}

} // namespace toroid
