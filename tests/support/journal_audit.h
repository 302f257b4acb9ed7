// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

/// These functions check a journal. They read the cluster's plain data, do their own sums, and share no code with the
/// scheduler.
namespace toroid::testing {

struct Audit {
    /// There is one line for each fault, so this is empty if all is well.
    std::string faults;
    /// This counts how often each kind of case occurred, so that a test can tell that it has exercised it.
    std::map<std::string, int> seen;
};

/// An Auditor replays a journal and collects the faults that its subclass finds.
class Auditor {
public:
    virtual ~Auditor() = default;

    Audit run(const std::vector<Event>& journal);

    /// Applies the event to m_state, and checks it.
    virtual void onEvent(const Event& event) = 0;
    virtual void onEnd() {}

protected:
    void report(std::string_view fault);
    void report(const Job& job, std::string_view fault) { report(fmt::format("job {} {}", job.label(), fault)); }
    void countCase(const std::string& kind, bool occurred = true) { m_audit.seen[kind] += occurred ? 1 : 0; }

    ClusterState m_state; // NOLINT(*-non-private-member-variables-in-classes): each audit plays the journal into it

private:
    Audit m_audit;
};

/// Encodes the events, so that two journals can be compared.
std::string journalBytes(const std::vector<Event>& journal);

/// Checks that no resource is over-allocated, and that each job gets what it asked for at an allowed time and place.
Audit auditStarts(const std::vector<Event>& journal);

/// Checks that a backfilled job leaves room for the first waiting job, and that this job starts no later than planned.
Audit auditBackfill(const std::vector<Event>& journal);

} // namespace toroid::testing
