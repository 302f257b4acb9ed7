// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/replay.h"

#include "history/codec/codec.h"
#include "history/file/checksums.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

std::string damageContext(const Database& database, std::string_view part, std::int64_t number)
{
    return fmt::format("{}: the file is damaged: {} {}", database.name(), part, number);
}

} // namespace

Result<TimeSpan> recordedSpan(Database& database)
{
    const auto selectTime = [&](const CheckedTable::Query& query) -> Result<std::optional<std::int64_t>> {
        auto row = TRY(tables::journal.select(database, query));
        return TRY(row.step()) ? std::optional(row.integer(0)) : std::nullopt;
    };
    const auto first = TRY(selectTime({.selectList = "first_time", .orderAndLimit = "ORDER BY chunk LIMIT 1"}));
    const auto last = TRY(selectTime({.selectList = "last_time", .orderAndLimit = "ORDER BY chunk DESC LIMIT 1"}));
    // A lost chunk leaves a gap in the numbers, except at the end. There, compare the table with its index instead.
    if (TRY(database.integer("SELECT 1 WHERE (SELECT chunk FROM journal INDEXED BY journal_by_time ORDER BY last_time "
                             "DESC, chunk DESC LIMIT 1) > (SELECT max(chunk) FROM journal NOT INDEXED)")))
        return fail("{}: the file is damaged: the end of its journal is missing", database.name());
    if (!first || !last || *first > *last || *last > unixSeconds(endOfTime) || *first < 0)
        return fail("{}: the file is damaged: its journal is empty or out of order", database.name());
    return TimeSpan{fromUnixSeconds(*first), fromUnixSeconds(*last)};
}

Result<> readJournal(Database& database, Time until, const EventCallback& callback)
{
    Replay replay(database);
    TRY(replay.rewind());
    return replay.playUntil(until, callback);
}

Result<> Replay::rewind()
{
    auto first = TRY(m_database.prepare("SELECT chunk, events FROM journal ORDER BY chunk LIMIT 1"));
    if (!TRY(first.step()))
        return restoreCheckpoint(std::nullopt);
    // A fork, an extract and a pruned history begin with a checkpoint.
    const auto events = TRY(withErrorContext(damageContext(m_database, "journal chunk", first.integer(0)),
                                             codec::decodeEvents(first.bytes(1))));
    const bool startsAtCreation = !events.empty() && std::holds_alternative<Configured>(events.front().fact);
    return restoreCheckpoint(startsAtCreation ? std::nullopt : std::optional(first.integer(0)));
}

Result<> Replay::seek(Time time)
{
    const auto generation = TRY(m_database.integer("SELECT generation FROM cluster"));
    if (generation != m_fileGeneration) {
        m_config.reset();
        m_unreadableCheckpoints.clear();
    }
    // The generation stays unset if restoring fails, so that the next seek trusts nothing that was read before.
    const bool canKeepState = std::exchange(m_fileGeneration, std::nullopt) == generation && time >= m_state.now;
    TRY(restoreNearestCheckpoint(time, canKeepState));
    m_fileGeneration = generation;
    TRY(playUntil(time));
    if (!m_state.config || m_state.now > time)
        return fail("{}: the history hasn't begun at {}", m_database.name(), formatTime(time));
    apply(m_state, {time, ClockAdvanced()});
    return {};
}

/// Checkpoints only save time, so if one is unreadable this falls back to an earlier one, or to the start of the
/// journal.
Result<> Replay::restoreNearestCheckpoint(Time time, bool canKeepState)
{
    auto rows = TRY(m_database.prepare("SELECT chunk FROM checkpoints WHERE time <= ? ORDER BY time DESC, chunk DESC"));
    rows.with(time);
    while (TRY(rows.step())) {
        const auto checkpoint = rows.integer(0);
        if (canKeepState && checkpoint <= m_chunk)
            return {};
        if (m_unreadableCheckpoints.contains(checkpoint))
            continue;
        // Check the time, because a damaged index could return a later checkpoint.
        if (restoreCheckpoint(checkpoint) && m_state.now <= time)
            return {};
        // If the checkpoint was restored but is too late, it has replaced the state that could have been kept.
        canKeepState = canKeepState && m_chunk < checkpoint;
        m_unreadableCheckpoints.insert(checkpoint);
    }
    return canKeepState ? Result<>() : rewind();
}

Result<> Replay::restoreCheckpoint(std::optional<std::int64_t> checkpoint)
{
    ClusterState state;
    if (checkpoint) {
        const auto context = damageContext(m_database, "checkpoint", *checkpoint);
        auto row =
            TRY(tables::checkpoints.select(m_database, {"configuration, (SELECT c.configuration FROM configurations c "
                                                        "WHERE id = checkpoints.configuration), state",
                                                        "chunk = ?"}));
        if (!TRY(row.with(checkpoint).step()))
            return fail("{} is missing", context);
        if (row.integer(0) != m_configId || !m_config) {
            m_config = TRY(withErrorContext(context, codec::decodeConfig(row.bytes(1))));
            m_configId = row.integer(0);
        }
        state = TRY(withErrorContext(context, codec::decodeState(row.bytes(2), m_config, m_state.jobs)));
    }
    m_state = std::move(state);
    m_chunk = checkpoint.value_or(0);
    m_events.clear();
    m_nextEvent = 0;
    return {};
}

Result<> Replay::playUntil(Time time, const EventCallback& callback)
{
    while (m_nextEvent < m_events.size() || TRY(loadNextChunk())) {
        const auto& event = m_events[m_nextEvent];
        if (event.time > time)
            break;
        if (callback)
            callback(event, m_state);
        apply(m_state, event);
        ++m_nextEvent;
    }
    return {};
}

void Replay::shareUnchangedJobs()
{
    if (m_sharedJobs.size() == 0)
        return;
    for (const auto& event : m_events) {
        if (const auto* submitted = std::get_if<JobSubmitted>(&event.fact))
            m_state.jobs.shareIfEqual(submitted->id, m_sharedJobs);
        else if (const auto* waiting = std::get_if<JobWaiting>(&event.fact))
            m_state.jobs.shareIfEqual(waiting->id, m_sharedJobs);
    }
}

Result<bool> Replay::loadNextChunk()
{
    auto row = TRY(m_database.prepare("SELECT chunk, events FROM journal WHERE chunk > ? ORDER BY chunk LIMIT 1"));
    if (!TRY(row.with(m_chunk).step()))
        return false;
    const auto context = damageContext(m_database, "journal chunk", m_chunk + 1);
    auto events = TRY(withErrorContext(context, codec::decodeEvents(row.bytes(1))));
    if (row.integer(0) != m_chunk + 1 || events.empty())
        return fail("{} is missing", context);
    // Share requests with the jobs in `m_sharedJobs`, because the request takes most of a job's memory.
    for (auto& event : events) {
        auto* submitted = std::get_if<JobSubmitted>(&event.fact);
        const auto* sharedJob = submitted != nullptr ? m_sharedJobs.find(submitted->id) : nullptr;
        if (sharedJob != nullptr && *sharedJob->request == *submitted->request)
            submitted->request = sharedJob->request;
    }
    shareUnchangedJobs();
    m_events = std::move(events);
    m_nextEvent = 0;
    ++m_chunk;
    return true;
}

} // namespace toroid
