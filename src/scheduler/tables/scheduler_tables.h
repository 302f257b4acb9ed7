// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/plan/job_shapes.h"
#include "scheduler/plan/node_occupants.h"
#include "scheduler/plan/node_plan.h"
#include "scheduler/priority/credentials.h"
#include "scheduler/priority/dependencies.h"
#include "scheduler/priority/limits.h"
#include "scheduler/priority/priority.h"
#include "scheduler/priority/waiting_queue.h"

namespace toroid {

/// SchedulerTables holds what the scheduler derives from a state, and keeps it up to date from event to event. So the
/// cost of an event follows what it changed, and not the size of the cluster or of the queue.
///
/// Each table is built from the state when it is first needed, and dropped after a rare event such as a change of
/// partitions. None is stored, and none changes a decision. The state and the hardware must outlive the tables.
class SchedulerTables {
public:
    /// For a single short pass, building a NodePlan would take longer than it saves.
    enum class Use : std::uint8_t { ManyPasses, OnePass };

    SchedulerTables(const ClusterState& state, const Hardware& hardware, Use use = Use::ManyPasses);
    SchedulerTables(const SchedulerTables&) = delete;
    SchedulerTables& operator=(const SchedulerTables&) = delete;
    ~SchedulerTables() = default;

    [[nodiscard]] const ClusterState& state() const { return m_state; }
    [[nodiscard]] const Hardware& hardware() const { return m_hardware; }

    /// Applies an event to `state`, which must be the tables' own. Only the clock may be moved in any other way.
    void apply(ClusterState& state, const Event& event);

    [[nodiscard]] const WaitingQueue& queue();
    [[nodiscard]] const UserDirectory& users();
    [[nodiscard]] LimitCounter& limits();
    [[nodiscard]] PriorityCalculator& priorities();
    /// May return null if no job has a dependency.
    [[nodiscard]] DependencyTracker* dependencies();
    /// Returns null if jobs don't share nodes now, or if something else than a node's own resources limits them.
    [[nodiscard]] NodePlan* nodePlan();
    /// Returns null if it doesn't matter which jobs share a node.
    [[nodiscard]] NodeOccupants* occupants();
    [[nodiscard]] JobShapes& shapes() { return m_shapes; }

private:
    void applyToJob(ClusterState& state, const Event& event, JobId id);
    void applySubmission(ClusterState& state, const Event& event, const JobSubmitted& fact);
    void count(const Job& job, int sign);
    void dropShapes();
    void dropQueue();
    void dropAll();

    const ClusterState& m_state;
    const Hardware& m_hardware;
    bool m_mayUseNodePlan;
    std::optional<UserDirectory> m_users;
    std::optional<LimitCounter> m_limits;
    JobShapes m_shapes;
    /// Its entries refer to m_limits and to shapes.
    std::optional<WaitingQueue> m_queue;
    std::optional<PriorityCalculator> m_priorities;
    std::optional<DependencyTracker> m_dependencies;
    std::optional<NodePlan> m_nodePlan;
    std::optional<NodeOccupants> m_occupants;
};

} // namespace toroid
