// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

#include <deque>

namespace toroid {

/// Commands that will arrive later, in order of time: an example's workload, or the commands that a fork will replay.
/// Each one, with its time and its user, is called an input.
using FutureCommands = std::deque<TimedCommand>;

/// An input as a file keeps it.
struct StoredInput {
    TimedCommand input;
    /// The labels of the input's jobs. Ids can't be used, because the internal ids of array tasks shift once a fork
    /// refuses an array.
    Words jobLabels;

    /// Returns the input with the ids of the jobs in `state` that have those labels. Finished jobs are left out, unless
    /// the command is a requeue.
    [[nodiscard]] TimedCommand resolvedIn(const ClusterState& state) &&;
};

class FutureCommandsWriter {
public:
    explicit FutureCommandsWriter(Database& database)
        : m_database(&database)
    {
    }

    /// Stores an input. `state` is the state in which it was originally given, and is used to turn job ids into labels.
    Result<> add(TimedCommand input, const ClusterState& state = {});

private:
    Database* m_database;
    std::optional<Statement> m_insert;
};

/// Reads a file's future inputs in order, a few at a time.
class FutureCommandsReader {
public:
    /// Skips the inputs up to `now`, which have already arrived and are in the journal.
    static Result<FutureCommandsReader> open(Database& database, Time now);

    [[nodiscard]] std::optional<Time> nextTime() const;
    /// Removes and returns the next input.
    Result<StoredInput> take();

private:
    FutureCommandsReader(Database& database, Time now)
        : m_database(&database)
        , m_lastTime(now)
    {
    }
    Result<> readNextBatch();

    Database* m_database;
    std::deque<StoredInput> m_entries;
    /// The time and id of the last row read. The id starts at its maximum, so that all rows at `now` are skipped.
    Time m_lastTime;
    std::int64_t m_lastId = std::numeric_limits<std::int64_t>::max();
};

/// Returns the time of the last input, if there is one.
Result<std::optional<Time>> endOfFutureCommands(Database& database);
/// Appends the inputs that come after `time`.
Result<> copyFutureCommands(Database& source, Database& target, Time time);

enum class InputEdit : std::uint8_t { Unchanged, Changed, Deleted };
/// Calls `editFunction` on each input, in the order in which they were stored.
Result<> editFutureCommands(Database& database, const std::function<Result<InputEdit>(StoredInput&)>& editFunction);

} // namespace toroid
