// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"
#include "history/import/swf.h"

namespace toroid {

/// Whether a trace's processors are nodes or CPUs.
enum class TraceUnit : std::uint8_t { Node, Cpu };

/// Returns the trace's own machine, or else one partition with the header's MaxProcs nodes of one CPU each.
Result<ClusterConfig> machineOf(const Trace& trace);

/// Turns the rows of a trace into submissions for one machine.
class Workload {
public:
    struct Submission {
        SubmitJob command;
        /// Whether the job was enlarged because no block has its size.
        bool isEnlarged = false;
    };

    Workload(const Trace& trace, TraceUnit unit, const ClusterState& state, const Hardware& hardware);

    /// The error says why the row is skipped. It has no details of the row, so that skipped rows can be counted by
    /// reason.
    Result<Submission> submissionFor(const TraceJob& job, std::string constraint = {});

private:
    void addMemoryAndGres(JobRequest& request, const Counts& tres, int nodes) const;
    Result<> choosePartitionAndSize(JobRequest& request, bool& isEnlarged) const;
    JobId idFor(const TraceJob& job);

    TraceUnit m_unit;
    const ClusterState& m_state;
    const Hardware& m_hardware;
    /// In m_unit.
    std::int64_t m_machineSize = 0;
    std::int64_t m_maxCpusPerNode = 0;
    /// The partitions that are up, with the default partition first.
    std::vector<const Partition*> m_partitions;
    /// On a torus, the sizes that blocks can have.
    std::vector<int> m_blockSizes;
    Bitset m_usedIds;
    JobId m_highestId = 0;
};

} // namespace toroid
