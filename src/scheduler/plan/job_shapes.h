// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/nodes/node_needs.h"

#include <map>

namespace toroid {

/// A JobShape holds what is the same for all jobs with equal placement options in one partition. It is valid until the
/// partitions or the states of nodes change.
class JobShape {
public:
    JobShape(std::shared_ptr<const JobRequest> request, const JobTerms& terms, const Partition& partition,
             const ClusterState& state, const NodeKinds& kinds);
    JobShape(const JobShape&) = delete;
    JobShape& operator=(const JobShape&) = delete;
    ~JobShape() = default;

    /// Nodes that take no jobs are left out. The demand's request may be another job's.
    [[nodiscard]] const Demand& demand() const { return m_demand; }
    [[nodiscard]] const NodeNeeds& needs() const { return m_needs; }

    /// Returns what the job would get of an idle machine. `narrowed` may differ from demand() in its usable nodes.
    [[nodiscard]] std::optional<JobSize> sizeWhenIdle(const Demand& narrowed, const Hardware& hardware);

private:
    std::shared_ptr<const JobRequest> m_request;
    Demand m_demand;
    NodeNeeds m_needs;
    /// The latest question to sizeWhenIdle(), and its answer.
    std::optional<std::pair<Bitset, std::optional<JobSize>>> m_idleFit;
};

/// Gives equal jobs the same JobShape.
class JobShapes {
public:
    std::shared_ptr<JobShape> of(const Job& job, const JobTerms& terms, const Partition& partition,
                                 const ClusterState& state, const NodeKinds& kinds);

private:
    /// The partition, nodes, CPUs, memory and required nodes, which tell most shapes apart.
    using Key = std::tuple<const Partition*, int, std::int64_t, std::int64_t, std::string_view>;

    std::multimap<Key, std::shared_ptr<JobShape>> m_shapes;
};

} // namespace toroid
