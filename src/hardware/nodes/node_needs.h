// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/nodes/node_picker.h"

namespace toroid {

/// The amounts of a node's resources that most jobs compete for.
struct NodeAmounts {
    std::int64_t cpus = 0;
    std::int64_t memoryMb = 0;
    std::int64_t gpus = 0;
};

/// The most that other jobs may use of a node of one kind, if a job is to have room there. It is derived from NodeFit,
/// and takes only a few comparisons to test. A node that fails the test has no room; one that passes may still have
/// none, for example with oversubscribed CPUs.
struct MaxUse {
    /// The job needs `count` from these entries of NodeConfig::gres together.
    struct Gres {
        struct Source {
            std::size_t index = 0;
            std::int64_t capacity = 0;
        };

        absl::InlinedVector<Source, 2> sources;
        std::int64_t count = 0;
    };

    /// -1 if even an idle node of this kind is too small.
    int cpus = -1;
    std::int64_t memoryMb = 0;
    std::vector<Gres> gres;

    /// `gresInUse` is in the order of NodeConfig::gres.
    [[nodiscard]] bool allowsGres(const std::int64_t* gresInUse) const;
};

/// NodeNeeds says what a demand needs of each node, with names resolved to numbers. It is made once for all jobs with
/// that demand. The configuration, the kinds and the demand must outlive it.
class NodeNeeds {
public:
    /// What a node must have free to hold a certain number of the job's tasks.
    struct ForTasks {
        /// In the order of the kinds.
        std::vector<MaxUse> maxUse;
        /// The least over all kinds.
        NodeAmounts minFree;
    };

    NodeNeeds(const ClusterConfig& config, const NodeKinds& kinds, const Demand& demand);
    NodeNeeds(const NodeNeeds&) = delete;
    NodeNeeds& operator=(const NodeNeeds&) = delete;
    ~NodeNeeds() = default;

    [[nodiscard]] const Demand& demand() const { return m_demand; }
    [[nodiscard]] const NodeKinds& kinds() const { return m_kinds; }

    /// Each of the job's nodes must meet these needs.
    [[nodiscard]] const ForTasks& ofEveryNode() const { return m_ofEveryNode; }
    /// At least one of them must meet these, because the job's node limit puts several tasks there.
    [[nodiscard]] const ForTasks& ofNodeWithMostTasks() const
    {
        return m_ofNodeWithMostTasks ? *m_ofNodeWithMostTasks : m_ofEveryNode;
    }

    /// Returns whether the job gets just one node: of those with room, the one that rankOf() puts first.
    [[nodiscard]] bool takesOneNode() const { return m_takesOneNode; }
    /// Gives NodePicker's order for such a job. The lowest rank wins, and then the lowest node.
    [[nodiscard]] std::pair<std::int64_t, int> rankOf(int node, bool isIdle) const
    {
        const int kind = m_kinds.kindOfNode[node];
        return {m_kinds.list[kind].sample->weight, isIdle ? kind + 1 : 0};
    }
    /// Places such a job on the node of `used`, as Hardware::place() would.
    [[nodiscard]] std::optional<Allocation> placeBeside(const NodeShare& used) const;

    [[nodiscard]] NodeFit::Room roomBeside(const NodeShare& used) const;
    [[nodiscard]] std::int64_t jobGresWanted() const { return m_fit.jobGresWanted(); }

private:
    [[nodiscard]] const NodeConfig& configOfKind(int node) const
    {
        return *m_kinds.list[m_kinds.kindOfNode[node]].sample;
    }
    [[nodiscard]] ForTasks needsFor(std::int64_t tasks) const;
    [[nodiscard]] MaxUse maxUseOf(const NodeConfig& node, std::int64_t tasks) const;

    const NodeKinds& m_kinds;
    const Demand& m_demand;
    NodeSharingRules m_use;
    NodeFit m_fit;
    bool m_takesOneNode;
    ForTasks m_ofEveryNode;
    std::optional<ForTasks> m_ofNodeWithMostTasks;
};

} // namespace toroid
