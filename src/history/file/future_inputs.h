// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

#include <deque>

namespace toroid {

/// Inputs that are yet to arrive, in order of time: an example's workload, or the future of a fork.
using Agenda = std::deque<Input>;

class FutureInputsWriter {
public:
    explicit FutureInputsWriter(Database& database)
        : m_database(&database)
    {
    }

    /// `state` is that in which the input was first given. It says which jobs are meant.
    Result<> add(Input input, const ClusterState& state = {});

private:
    Database* m_database;
    std::optional<Statement> m_insert;
};

/// Goes through a file's agenda, holding only a little of it at a time.
class FutureInputsReader {
public:
    /// An input arrives when the clock reaches it, so those up to `now` are in the journal already.
    static Result<FutureInputsReader> open(Database& database, Time now);

    [[nodiscard]] std::optional<Time> nextTime() const;
    /// The next input, aimed at those of its jobs that the state knows and hasn't finished with.
    Result<Input> take(const ClusterState& state);

private:
    struct Entry {
        Input input;
        /// Their labels. The ids of an array's tasks are internal, and differ once a fork has refused an array.
        Words jobs;
    };

    FutureInputsReader(Database& database, Time now)
        : m_database(&database)
        , m_lastTime(now)
    {
    }
    Result<> readMore();

    Database* m_database;
    std::deque<Entry> m_entries;
    Time m_lastTime;
    std::int64_t m_lastId = std::numeric_limits<std::int64_t>::max();
};

/// When the last input arrives, if there is any.
Result<std::optional<Time>> endOfFutureInputs(Database& database);
/// Appends the inputs that come after `time`.
Result<> copyFutureInputs(Database& source, Database& target, Time time);
/// Lets `change` edit each input; it says whether it did.
Result<> editFutureInputs(Database& database, const std::function<Result<bool>(Input&)>& change);

} // namespace toroid
