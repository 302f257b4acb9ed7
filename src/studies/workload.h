// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"
#include "history/import/swf.h"

namespace toroid {

/// What a trace's processors stand for.
enum class TraceUnit : std::uint8_t { Node, Cpu };

/// The workload's own, or else the header's MaxProcs single-CPU nodes in one partition.
Result<ClusterConfig> machineOf(const Trace& trace);

/// Turns the rows of a trace into submissions for one machine.
class Workload {
public:
    struct Submission {
        SubmitJob command;
        /// Whether no block has the job's own size.
        bool raised = false;
    };

    Workload(const Trace& trace, TraceUnit unit, const ClusterState& state, const Hardware& hardware);

    /// The error says why the row is skipped, in words that rows of one kind share.
    Result<Submission> submissionFor(const TraceJob& job, std::string constraint = {});

private:
    void addNodeNeeds(JobRequest& request, const Counts& tres, int nodes) const;
    Result<> findRoom(JobRequest& request, bool& raised) const;
    JobId idFor(const TraceJob& job);

    TraceUnit m_unit;
    const ClusterState& m_state;
    const Hardware& m_hardware;
    std::int64_t m_machineSize = 0;
    std::int64_t m_mostCpusInANode = 0;
    /// The default partition first.
    std::vector<const Partition*> m_partitions;
    /// On a torus, those that blocks have.
    std::vector<int> m_jobSizes;
    Bitset m_usedIds;
    JobId m_highestId = 0;
};

} // namespace toroid
