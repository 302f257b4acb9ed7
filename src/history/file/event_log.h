// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

namespace toroid {

/// Something that happened to a part of the machine.
struct Incident {
    Time time;
    /// `node`, `block`, `hardware`, `front end` or `connection`.
    std::string kind;
    std::string subject;
    std::string state;
    std::string reason;
    bool isFault = false;
};

/// An accepted command, in words.
struct AuditEntry {
    Time time;
    std::string user;
    std::string text;
};

/// Keeps the incidents and the audit list, so that neither needs the journal to be read.
class EventLogWriter {
public:
    explicit EventLogWriter(Database& database)
        : m_database(&database)
    {
    }

    /// The state may be that before the event or that after it.
    Result<> note(const Event& event, const ClusterState& state);
    Result<> add(const Incident& incident);
    Result<> add(const AuditEntry& entry);

private:
    Database* m_database;
    std::optional<Statement> m_insertIncident;
};

struct EventLogQuery {
    TimeSpan span{Time(), endOfTime};
    /// Found in any column, ignoring case.
    std::string text;
    /// Keeps the latest.
    std::optional<int> limit;
};

/// When a real cluster wasn't watched, earliest first. One that is still open lasts until `endOfTime`.
Result<std::vector<TimeSpan>> readGaps(Database& database);

/// Both give the latest first.
Result<std::vector<Incident>> readIncidents(Database& database, const EventLogQuery& query);
Result<std::vector<AuditEntry>> readActions(Database& database, const EventLogQuery& query);

} // namespace toroid
