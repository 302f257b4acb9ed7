// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "scheduler/plan/room_index.h"

namespace toroid {

/// A NodePlan records what is taken of each node from now on, on a cluster whose jobs share nodes. There it does Plan's
/// work for nodes, at a cost that doesn't grow with the number of running jobs. It is kept from pass to pass, and only
/// a pass's own holds are undone.
class NodePlan {
public:
    /// The state must outlive the plan.
    explicit NodePlan(const ClusterState& state);

    /// `sign` is 1 for a job that begins to run, and -1 for one that stops.
    void countRunning(const Job& job, int sign);
    /// Returns false if a recorded job holds something that timelines can't describe, such as nodes without names.
    [[nodiscard]] bool isComplete() const { return m_undescribedJobs == 0; }

    /// Takes the nodes and shares for the span, until undoHolds(). With a `sign` of -1, gives them back.
    void hold(const Resources& resources, TimeSpan span, int sign = 1);
    void undoHolds();

    [[nodiscard]] Time now() const { return m_state.now; }
    [[nodiscard]] const NodeTimeline& operator[](int node) const { return m_timelines[node]; }
    /// Returns what is taken at any time in the span, as if all other nodes than these were taken whole.
    [[nodiscard]] Resources takenLeaving(const Bitset& nodes, TimeSpan span) const;
    /// Returns whether exactly these nodes and shares are free throughout the span.
    [[nodiscard]] bool hasRoomFor(const Resources& resources, TimeSpan span) const;
    /// Returns the next time at which the use of any node changes, or Time::max().
    [[nodiscard]] Time nextChangeAfter(Time time) const;
    /// Brings the index up to date, and returns it.
    const RoomIndex& index();

private:
    void markChanged(int node);

    const ClusterState& m_state;
    std::vector<NodeTimeline> m_timelines;
    int m_undescribedJobs = 0;

    /// The nodes with holds. m_withoutHolds has their timelines from before the first hold.
    std::vector<int> m_heldNodes;
    std::vector<bool> m_isHeld;
    std::vector<NodeTimeline> m_withoutHolds;

    std::optional<RoomIndex> m_index;
    /// The nodes whose entries in the index are out of date.
    std::vector<int> m_changedNodes;
    std::vector<bool> m_hasChanged;
};

} // namespace toroid
