// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

namespace toroid {

/// A change of state in a part of the machine, such as a node that goes down.
struct MachineEvent {
    Time time;
    /// The kind is `node`, `block`, `hardware`, `front end` or `connection`.
    std::string kind;
    std::string subject;
    std::string state;
    std::string reason;
    bool isFault = false;
};

/// One line of the audit log: an accepted command, described in words.
struct AuditEntry {
    Time time;
    std::string user;
    std::string text;
};

/// Writes the tables of machine events and audit entries, so that listing them needs no replay of the journal.
class EventLogWriter {
public:
    explicit EventLogWriter(Database& database)
        : m_database(&database)
    {
    }

    /// Adds the rows for an event, if it has any. The state may be the one before or after the event.
    Result<> record(const Event& event, const ClusterState& state);
    Result<> add(const MachineEvent& machineEvent);
    Result<> add(const AuditEntry& entry);

private:
    Database* m_database;
    std::optional<Statement> m_insertMachineEvent;
    std::optional<Statement> m_insertAuditEntry;
};

struct EventLogQuery {
    TimeSpan span{Time(), endOfTime};
    /// Text to search for in every column, ignoring case.
    std::string text;
    /// The maximum number of rows. The latest rows are kept.
    std::optional<int> limit;
};

/// Returns the periods without contact to a real cluster, earliest first. A period that hasn't ended lasts until
/// `endOfTime`.
Result<std::vector<TimeSpan>> readContactGaps(Database& database);

/// Both functions return the latest row first.
Result<std::vector<MachineEvent>> readMachineEvents(Database& database, const EventLogQuery& query);
Result<std::vector<AuditEntry>> readAuditEntries(Database& database, const EventLogQuery& query);

} // namespace toroid
