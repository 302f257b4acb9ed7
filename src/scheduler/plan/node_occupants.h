// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

#include <absl/container/inlined_vector.h>

#include <map>

namespace toroid {

/// NodeSharingTerms says with which other jobs a job shares its nodes.
struct NodeSharingTerms {
    /// The rule that keeps two jobs off the same node.
    enum class Conflict : std::uint8_t { None, User, McsLabel, Topology };

    std::string user;
    /// Empty unless the job keeps its nodes to its label.
    std::string mcsLabel;
    bool isExclusiveToUser = false;
    /// No other job may use the blocks or leaf switches of the job's nodes.
    bool ownsBlocks = false;

    static NodeSharingTerms of(const Job& job, const Partition& partition, const ClusterConfig& config);
    [[nodiscard]] Conflict conflictWith(const NodeSharingTerms& other) const;
};

/// NodeOccupants records which jobs are on each node when. The plans know only how much is taken, which isn't enough
/// for ExclusiveUser, ExclusiveTopo, MCS labels and MaxCPUsPerNode. It lists nothing until one of those is in use.
class NodeOccupants {
public:
    struct Occupant {
        JobId job = 0;
        /// A job that has started is entered from Time::min(), as in a NodeTimeline.
        TimeSpan span;
        const Partition* partition = nullptr;
        NodeSharingTerms exclusivity;
        int cpus = 0;
        /// The node itself or, if the job only owns its block, a node that the job holds.
        int heldNode = 0;
    };

    /// The state must outlive the table.
    explicit NodeOccupants(const ClusterState& state);

    /// `sign` is -1 before a job changes, and 1 afterwards.
    void count(const Job& job, int sign);
    /// Returns false if no rule needs to know the occupants. Otherwise it lists them from now on.
    [[nodiscard]] bool listIfNeeded();

    /// Enters a start or a promise of the present pass, until withdraw() or undoHolds().
    void hold(const Job& job, const Partition& partition, const Resources& resources, TimeSpan span);
    void withdraw(JobId id);
    void undoHolds();

    [[nodiscard]] std::span<const Occupant> on(int node) const { return m_occupants[node]; }
    [[nodiscard]] const ClusterConfig& config() const { return *m_state.config; }

private:
    /// Returns the nodes on which the job has been entered.
    Bitset add(const Job& job, const Partition& partition, const Resources& resources, TimeSpan span);
    void addRunning(const Job& job);
    void remove(JobId id, std::map<JobId, Bitset>& entries);

    const ClusterState& m_state;
    bool m_isNeededByConfig;
    int m_exclusiveJobCount = 0;
    /// Indexed by node, or empty.
    std::vector<std::vector<Occupant>> m_occupants;
    /// The nodes on which each job has been entered.
    std::map<JobId, Bitset> m_running;
    std::map<JobId, Bitset> m_held;
};

/// An OccupantFilter tells one job, in one partition, what the occupants of each node leave it.
class OccupantFilter {
public:
    using Occupant = NodeOccupants::Occupant;
    using Conflicts = absl::InlinedVector<const Occupant*, 32>;

    OccupantFilter(const NodeOccupants& occupants, const Job& job, const Partition& partition);

    [[nodiscard]] const NodeSharingTerms& exclusivity() const { return m_exclusivity; }
    /// Ignores the occupants whose node isn't among these, because they are about to be preempted.
    void ignoreOccupantsOutside(const Resources& taken) { m_taken = &taken; }

    /// Returns the occupants that keep the job off the node at some time in the span.
    [[nodiscard]] Conflicts conflictsOn(int node, TimeSpan span) const;
    /// Returns the most CPUs that the partition's jobs hold on the node at once, or 0 if they aren't capped.
    [[nodiscard]] int partitionCpusOn(int node, TimeSpan span) const;
    /// Returns the next time at which a job leaves that could be in the way, or Time::max().
    [[nodiscard]] Time nextEndAfter(int node, Time time) const;

    /// Removes the nodes with a conflict from the demand, and tells it what its partition holds on the others.
    void applyTo(Demand& demand, TimeSpan span) const;
    /// Returns whether the job may hold exactly these resources for the span.
    [[nodiscard]] bool allows(const Resources& resources, const NodeSharingRules& use, TimeSpan span) const;

private:
    /// Calls `visit` for the occupants of the node or, if the job wants its block to itself, of all nodes there.
    void forEachNeighbour(int node, const auto& visit) const;
    [[nodiscard]] bool isPresent(const Occupant& occupant, TimeSpan span) const;

    const NodeOccupants& m_occupants;
    const Partition& m_partition;
    NodeSharingTerms m_exclusivity;
    /// Empty unless the job wants its blocks to itself.
    std::vector<Bitset> m_blocks;
    const Resources* m_taken = nullptr;
};

} // namespace toroid
