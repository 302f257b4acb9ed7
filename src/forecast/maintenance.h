// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <set>

namespace toroid {

/// Where a node stands on its way through maintenance.
struct NodeProgress {
    enum class Stage : std::uint8_t { InService, Draining, Drained, RebootPending, Rebooting, Down };

    int node = 0;
    Stage stage = Stage::InService;
    int jobs = 0;
    /// When the last job on the node reaches its time limit: the present if there is none, and nothing if one has no
    /// limit.
    std::optional<Time> freeAt;
};

/// Returns the nodes in the order in which they will be free.
std::vector<NodeProgress> progressOf(const Bitset& nodes, const ClusterState& state);
std::string_view nameOf(NodeProgress::Stage stage);

/// Reboots nodes a few at a time, each once its jobs have ended, and returns them to service. Slurm does that for each
/// batch; this only says when to send the next. A node that doesn't come back keeps its place in the batch, so a bad
/// image can't take down more nodes than one batch has.
class RollingReboot {
public:
    /// Nodes that are out of service for another reason are left out, because the reboot would resume them.
    RollingReboot(const Bitset& nodes, int batchSize, std::string reason, const ClusterState& state);

    /// Takes in the cluster's state, and returns the command for the next nodes, or no words if none is due. Once it
    /// has been accepted, call markSent().
    [[nodiscard]] Words nextCommand(const ClusterState& state);
    void markSent(Time now);

    /// These go by name, because a real cluster's nodes may be renumbered in the meantime.
    [[nodiscard]] const std::set<std::string>& waiting() const { return m_waiting; }
    [[nodiscard]] const std::set<std::string>& finished() const { return m_finished; }
    [[nodiscard]] const std::set<std::string>& leftOut() const { return m_leftOut; }
    [[nodiscard]] Words underWay() const;
    [[nodiscard]] bool isFinished() const { return m_waiting.empty() && m_underWay.empty(); }

private:
    struct SentReboot {
        Time time;
        bool hasBeenSeen = false;
    };

    void leaveOutFaultyNodes(const ClusterState& state);
    void noteReturns(const ClusterState& state);

    int m_batchSize;
    std::string m_reason;
    std::set<std::string> m_waiting;
    Words m_nextBatch;
    std::map<std::string, SentReboot> m_underWay;
    std::set<std::string> m_finished;
    std::set<std::string> m_leftOut;
};

} // namespace toroid
