// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/plan/node_occupants.h"
#include "scheduler/plan/node_plan.h"

namespace toroid {

/// Searches a NodePlan for the first start at which the nodes have room for a job. It only rules starts out: whether
/// the job can be placed at the start that it finds is for the Hardware to say.
class RoomSearch {
public:
    struct Limits {
        /// The first and the last start to consider.
        TimeSpan starts;
        PlannedLength length;
        /// Set for a job that is to start now, which can't have the resources of a job whose time is up.
        bool waitsForOverdueJobs = false;
        /// Null if it doesn't matter which jobs are on a node.
        const OccupantFilter* occupants = nullptr;
    };

    /// A start, and the nodes that have room for the job then.
    struct Opening {
        Time start;
        /// For a job that takes one node, this is the one that it gets. `nodes` is then empty.
        std::optional<int> onlyNode;
        /// Each of these has room for at least one task.
        Bitset nodes;
    };

    /// Only `nodes` are searched. All arguments must outlive the search, and the plan must not change during it.
    RoomSearch(NodePlan& plan, const NodeNeeds& needs, const Bitset& nodes, const Limits& limits);

    [[nodiscard]] std::optional<Opening> firstOpening() const;

    /// Returns the opening at the same start on `nodes`, which must be among the search's. It searches again only if
    /// the one that was found may not hold.
    [[nodiscard]] std::optional<Opening> openingAmong(const Bitset& nodes, const Opening& found) const;

    [[nodiscard]] Seconds length() const { return m_limits.length.length; }
    /// Returns the time in which other jobs' use matters to a job with this start.
    [[nodiscard]] TimeSpan spanFor(Time start) const;

private:
    /// Finds the first start at which one node meets NodeNeeds::ofNodeWithMostTasks(), and the best node by its rank.
    [[nodiscard]] std::optional<Opening> firstNode() const;
    /// Returns the node that the demand's NodeOrder gives a job on one node. `found` is the node that firstNode() gave.
    [[nodiscard]] int selectNodeByOrder(int found, Time start) const;
    [[nodiscard]] NodeOrder orderAt(Time start) const { return m_needs.demand().orderFor(start <= m_plan.now()); }
    /// Finds the first start, not before `earliest`, at which the nodes with room are enough for the job together.
    [[nodiscard]] std::optional<Opening> firstNodeSet(Time earliest) const;
    /// Calls `visit(node, tick)` for each node that may have room by `latestTick`, which `visit` may lower.
    void forEachLikelyNode(const NodeNeeds::ForTasks& needs, const RoomIndex::Tick& latestTick,
                           const auto& visit) const;
    [[nodiscard]] std::optional<Time> firstStartOn(int node, const NodeNeeds::ForTasks& needs, TimeSpan starts) const;
    [[nodiscard]] std::optional<Time> firstStartIgnoringOccupants(int node, const MaxUse& maxUse,
                                                                  TimeSpan starts) const;
    /// Returns the CPUs of the node that the job's neighbours or its partition's cap keep from it.
    [[nodiscard]] int withheldCpus(int node, Time start) const;
    [[nodiscard]] const NodeConfig& configOfKind(int node) const;
    [[nodiscard]] NodeFit::Room roomOn(int node, Time start) const;

    NodePlan& m_plan;
    const RoomIndex& m_index;
    const NodeNeeds& m_needs;
    const Bitset& m_nodes;
    Limits m_limits;
};

} // namespace toroid
