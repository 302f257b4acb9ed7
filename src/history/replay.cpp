// SPDX-License-Identifier: GPL-3.0-only
#include "history/replay.h"

#include "history/codec.h"

namespace toroid {
namespace {

std::string damageIn(const Database& database, std::string_view part, std::int64_t number)
{
    return fmt::format("{}: the file is damaged: {} {}", database.name(), part, number);
}

} // namespace

Result<TimeSpan> recordedSpan(Database& database)
{
    const auto first = TRY(database.integer("SELECT first_time FROM journal ORDER BY chunk LIMIT 1"));
    const auto last = TRY(database.integer("SELECT last_time FROM journal ORDER BY chunk DESC LIMIT 1"));
    if (!first || !last || *first > *last || *last > unixSeconds(endOfTime) || *first < 0)
        return fail("{}: the file is damaged: its journal is empty or out of order", database.name());
    return TimeSpan{fromUnixSeconds(*first), fromUnixSeconds(*last)};
}

Result<> readJournal(Database& database, Time until, const EventHearer& hear)
{
    Replay replay(database);
    TRY(replay.rewind());
    return replay.playUntil(until, hear);
}

Result<> Replay::rewind()
{
    auto first = TRY(m_database.prepare("SELECT chunk, events FROM journal ORDER BY chunk LIMIT 1"));
    if (!TRY(first.step()))
        return restore(std::nullopt);
    // A fork, an extract and a pruned history begin with a checkpoint.
    const auto events =
        TRY(within(damageIn(m_database, "journal chunk", first.integer(0)), codec::decodeEvents(first.bytes(1))));
    const bool isWhole = !events.empty() && std::holds_alternative<Configured>(events.front().fact);
    return restore(isWhole ? std::nullopt : std::optional(first.integer(0)));
}

Result<> Replay::seek(Time time)
{
    constexpr std::string_view nearest =
        "SELECT chunk FROM checkpoints WHERE time <= ? ORDER BY time DESC, chunk DESC LIMIT 1";
    const auto generation = TRY(m_database.integer("SELECT generation FROM cluster"));
    const auto checkpoint = TRY(m_database.integer(nearest, time));
    if (generation != m_generation)
        m_config.reset();
    if (generation != m_generation || time < m_state.now || checkpoint > m_chunk)
        TRY(restore(checkpoint));
    m_generation = generation;
    TRY(playUntil(time));
    if (!m_state.config)
        return fail("{}: the history hasn't begun at {}", m_database.name(), formatTime(time));
    apply(m_state, {time, ClockAdvanced()});
    return {};
}

Result<> Replay::restore(std::optional<std::int64_t> checkpoint)
{
    ClusterState state;
    if (checkpoint) {
        const auto context = damageIn(m_database, "checkpoint", *checkpoint);
        auto row = TRY(m_database.prepare("SELECT id, configurations.configuration, state FROM checkpoints "
                                          "JOIN configurations ON id = checkpoints.configuration WHERE chunk = ?"));
        if (!TRY(row.with(checkpoint).step()))
            return fail("{}: its configuration is missing", context);
        if (row.integer(0) != m_configId || !m_config) {
            m_config = TRY(within(context, codec::decodeConfig(row.bytes(1))));
            m_configId = row.integer(0);
        }
        state = TRY(within(context, codec::decodeState(row.bytes(2), m_config, m_state.jobs)));
    }
    m_state = std::move(state);
    m_chunk = checkpoint.value_or(0);
    m_events.clear();
    m_nextEvent = 0;
    return {};
}

Result<> Replay::playUntil(Time time, const EventHearer& hear)
{
    while (m_nextEvent < m_events.size() || TRY(loadNextChunk())) {
        const auto& event = m_events[m_nextEvent];
        if (event.time > time)
            break;
        if (hear)
            hear(event, m_state);
        apply(m_state, event);
        ++m_nextEvent;
    }
    return {};
}

Result<bool> Replay::loadNextChunk()
{
    auto row = TRY(m_database.prepare("SELECT chunk, events FROM journal WHERE chunk > ? ORDER BY chunk LIMIT 1"));
    if (!TRY(row.with(m_chunk).step()))
        return false;
    const auto context = damageIn(m_database, "journal chunk", m_chunk + 1);
    auto events = TRY(within(context, codec::decodeEvents(row.bytes(1))));
    if (row.integer(0) != m_chunk + 1 || events.empty())
        return fail("{} is missing", context);
    m_events = std::move(events);
    m_nextEvent = 0;
    ++m_chunk;
    return true;
}

} // namespace toroid
