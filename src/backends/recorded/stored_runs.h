// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/recorded/run_key.h"
#include "history/codec/import_state.h"
#include "history/file/sqlite.h"
#include "history/import/job_log.h"

namespace toroid {

/// The runs that earlier imports left in a file, as their rows gave them.
class StoredRuns {
public:
    /// Stands for a file without a history.
    explicit StoredRuns(Database& database)
        : m_database(&database)
    {
    }
    static Result<StoredRuns> open(Database& database);

    /// Whether an import can keep a part of the journal. It can't in an extract, a pruned file, or a file that an
    /// earlier release imported.
    [[nodiscard]] bool canBeContinued() const { return m_lookup.has_value(); }
    [[nodiscard]] const NodeSizeDemands& demands() const { return m_state.demands; }
    [[nodiscard]] const MachineLog& machineLog() const { return m_state.machineLog; }
    [[nodiscard]] std::int64_t count() const { return m_state.runCount; }

    /// Looks for a stored run that supersedes this one. It is quick, but may miss it.
    Result<bool> hasSuperseding(const RunKey& key);
    /// Visits at least the runs that are unfinished or ended at or after `time`, but none that it has visited before.
    Result<> readBackTo(Time time, const RunVisitor& visit);
    /// Returns whether a run has started, and yet none names a node.
    Result<bool> lacksNodeNames();

private:
    Result<> readFinishedBackTo(Time time, const RunVisitor& visit);

    Database* m_database;
    /// The unfinished runs are sorted by id here.
    ImportState m_state;
    std::optional<Statement> m_lookup;
    bool m_hasBegunReading = false;
    /// An import adds runs to the job history in order of end time, so the rows up to this one are the earliest.
    std::int64_t m_lastUnreadRow = 0;
};

/// Returns the runs of the state's jobs that haven't ended.
std::vector<JobRecord> unfinishedRunsOf(const ClusterState& state);

} // namespace toroid
