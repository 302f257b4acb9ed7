// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/shared_table.h"
#include "cluster/event.h"

#include <deque>

namespace toroid {

/// How full the machine and its queue are. Nodes here are compute nodes.
struct Load {
    std::int64_t busyNodes = 0;
    std::int64_t waitingNodes = 0;
    std::int64_t runningJobs = 0;
    std::int64_t waitingJobs = 0;

    bool operator==(const Load&) const = default;
};

/// A cluster at one moment. Only apply() changes it. Copies are cheap and share what hasn't changed.
struct ClusterState {
    /// When the history began.
    Time origin;
    Time now;
    std::shared_ptr<const ClusterConfig> config;
    std::vector<Partition> partitions;
    /// Only nodes that are not simply up have an entry.
    SharedTable<NodeStatus> nodeStatuses;
    /// Jobs that wait, run, or ended less than MinJobAge ago.
    SharedTable<Job> jobs;
    JobId lastJobId = 0;
    std::int64_t submissionCount = 0;
    std::int64_t startCount = 0;
    PassTimers timers;

    /// What follows from the members above. apply() keeps it current, and files leave it out.
    struct Index {
        /// By priority, highest first.
        std::vector<JobId> queue;
        /// By deadline, earliest first.
        std::vector<JobId> running;
        /// By end, earliest first.
        std::deque<JobId> finished;
        Resources busy;
        /// Nodes that take no new jobs.
        Bitset unavailable;
        Load load;

        bool operator==(const Index&) const = default;
    };
    Index index;

    /// For ids taken from the index.
    [[nodiscard]] const Job& job(JobId id) const { return *jobs.find(id); }
    [[nodiscard]] const Partition* findPartition(std::string_view name) const;
    [[nodiscard]] const Partition* defaultPartition() const;
    [[nodiscard]] const NodeStatus& statusOf(int node) const;
    [[nodiscard]] NodeState stateOf(int node) const;
    [[nodiscard]] const Job* jobOn(int node) const;
};

/// Takes the event as it is: one about a job that the state doesn't know only moves the clock, and nothing checks
/// that a start fits the machine. The first event must be `Configured`.
void apply(ClusterState& state, const Event& event);

/// Completes a state that was read from a file.
void rebuildIndex(ClusterState& state);

} // namespace toroid
