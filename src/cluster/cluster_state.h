// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/shared_table.h"
#include "cluster/event.h"
#include "cluster/power.h"

#include <deque>

namespace toroid {

/// How full the machine and its queue are. The units are those of ClusterConfig::unitsOf().
struct Load {
    std::int64_t busyUnits = 0;
    std::int64_t waitingUnits = 0;
    std::int64_t runningJobs = 0;
    std::int64_t waitingJobs = 0;
    /// The cluster's modelled power draw and its power cap. Both are 0 without a power layout.
    std::int64_t watts = 0;
    std::int64_t capWatts = 0;
    /// What else running jobs hold. The GRES are by name and type, as heldGresOf() gives them.
    std::int64_t busyMemoryMb = 0;
    Counts busyGres;
    Counts busyLicences;

    bool operator==(const Load&) const = default;
};

/// The values of a layout that have been changed since its file was read.
struct LayoutEdits {
    struct Entity {
        std::vector<KeyValue> values;
        std::vector<int> unsetKeys;
    };

    SharedTable<Entity> entities;
};

/// The time for which a job that was chosen for preemption may go on running.
struct GracePeriod {
    JobId job = 0;
    TimeSpan span;
    /// What happens to the job afterwards.
    PreemptMode mode = PreemptMode::Cancel;
};

/// A cluster at one moment. Within a history, only apply() changes it; code that makes the first state of a new
/// history, such as a twin or an extract, fills one in directly. Copies are cheap and share what hasn't changed.
struct ClusterState {
    /// When the history began.
    Time origin;
    Time now;
    std::shared_ptr<const ClusterConfig> config;
    std::vector<Partition> partitions;
    /// Only nodes that are down, drained or future have an entry.
    SharedTable<NodeStatus> nodeStatuses;
    /// Jobs that wait, run, or ended less than MinJobAge ago.
    SharedTable<Job> jobs;
    JobId lastJobId = 0;
    std::int64_t submissionCount = 0;
    std::int64_t startCount = 0;
    PassTimers timers;
    std::int64_t arrayTasksCreated = 0;
    /// Sorted by name.
    std::vector<Reservation> reservations;
    /// Kept only with priority/multifactor.
    std::vector<Usage> usage;
    std::vector<QosUsage> qosUsage;
    std::vector<GracePeriod> gracePeriods;
    /// In order of creation.
    std::vector<Block> blocks;
    /// Counts the blocks ever created, including deleted ones. The last digits of a new block's name come from it.
    std::int64_t blocksCreated = 0;
    Faults faults;
    /// Only front ends that are down or drained have an entry.
    std::vector<FrontEnd> frontEnds;
    NodeActivity activity;
    /// One for each layout of the configuration.
    std::vector<LayoutEdits> layoutEdits;
    /// In watts; 0 for none.
    std::int64_t powerCap = 0;
    /// The resources of jobs that a real cluster doesn't list, as with PrivateData=jobs. They are always node shares,
    /// never whole nodes.
    Resources unlisted;

    /// Lookup tables that are derived from the members above. apply() keeps them current, and they aren't stored in
    /// files.
    struct Index {
        /// Waiting jobs by priority, highest first.
        std::vector<JobId> queue;
        /// Running jobs by the end of their time limit, earliest first.
        std::vector<JobId> running;
        /// Finished jobs by end time, earliest first.
        std::deque<JobId> finished;
        /// Suspended jobs by id.
        std::vector<JobId> suspended;
        /// Waiting jobs with dependencies, by id.
        std::vector<JobId> dependents;
        /// Waiting jobs with a `--deadline`, by their latest start.
        std::vector<JobId> withDeadline;
        /// The unfinished components of heterogeneous jobs, by id.
        std::vector<JobId> hetComponents;
        /// Each array's tasks, by index.
        std::map<JobId, std::vector<JobId>> arrays;
        /// Positions in `usage`, by user, account and partition.
        std::vector<std::size_t> usageOrder;
        /// What running jobs hold, plus `unlisted` and the memory of suspended real jobs.
        Resources busy;
        /// Nodes that take no new jobs.
        Bitset unavailable;
        Load load;
        /// The power that the nodes would draw if no job ran.
        std::int64_t idleWatts = 0;

        bool operator==(const Index&) const = default;
    };
    Index index;
    /// The configuration's layouts with `layoutEdits` applied, and the power model that is read from them. `power` is
    /// null if no layout gives watts. Neither is stored in files.
    std::vector<Layout> layouts;
    std::shared_ptr<const PowerModel> power;

    /// The job must exist, as it does for any id from the index.
    [[nodiscard]] const Job& job(JobId id) const { return *jobs.find(id); }
    [[nodiscard]] const Partition* findPartition(std::string_view name) const;
    [[nodiscard]] const Partition* defaultPartition() const;
    /// Returns the job's partition or, while it waits in several, the one with the highest tier. May be null.
    [[nodiscard]] const Partition* firstPartitionOf(const JobTerms& terms) const;
    [[nodiscard]] const NodeStatus& statusOf(int node) const;
    [[nodiscard]] NodeState stateOf(int node) const;
    [[nodiscard]] std::vector<const Job*> jobsOn(int node) const;
    /// Returns what running jobs use of a node, with oversubscribed CPUs counted once. A node that is allocated whole
    /// counts as fully used.
    [[nodiscard]] NodeShare usedOn(int node) const;

    /// Finds a job, one task of an array, or all tasks of an array. A task is also found by its raw id.
    [[nodiscard]] std::vector<const Job*> jobsNamed(const JobReference& reference) const;
    [[nodiscard]] const Reservation* findReservation(std::string_view name) const;
    /// Returns a reservation that is active on the node, preferring one for maintenance. May be null.
    [[nodiscard]] const Reservation* reservationOn(int node) const;

    /// These two return a position in `usage` and in `qosUsage`.
    [[nodiscard]] std::optional<std::size_t> findUsageOf(const Job& job) const;
    [[nodiscard]] std::optional<std::size_t> findQosUsage(std::string_view qos) const;
    /// May be null.
    [[nodiscard]] const GracePeriod* gracePeriodOf(JobId id) const;

    [[nodiscard]] const Block* findBlock(std::string_view name) const;
    [[nodiscard]] std::vector<const Job*> jobsIn(const Block& block) const;
    /// Whether the block has failed c-nodes, and they reach MaxBlockInError percent. It then takes no new jobs.
    [[nodiscard]] bool hasTooManyFailures(const Block& block) const;
    [[nodiscard]] Outage outage() const;
    [[nodiscard]] const NodeStatus& statusOfFrontEnd(std::string_view name) const;
    /// Whether there are front ends, and none takes jobs.
    [[nodiscard]] bool lacksFrontEnd() const;

    /// Returns the node's configuration with the HBM and the sockets that it has in its current modes.
    [[nodiscard]] NodeConfig currentNodeConfig(int node) const;
    [[nodiscard]] Words activeFeaturesOf(int node) const;
    /// The nodes with a running or suspended job, which a reboot would kill.
    [[nodiscard]] Bitset occupiedNodes() const;
    /// The power draw of each node. Empty without a power model.
    [[nodiscard]] std::vector<std::int64_t> wattsOfNodes() const;

    /// The next time at which a scheduling pass is due, a deadline is missed, a boot or a grace period ends, or idle
    /// nodes are to be powered down.
    [[nodiscard]] std::optional<Time> nextTimer() const;
};

/// Returns the trackable resources of a job of this size, including billing. GRES and licences that accounting doesn't
/// track are included only if `includesUntracked` is set.
Counts tresOf(const JobRequest& request, const JobSize& size, std::int64_t billing, const ClusterConfig& config,
              bool includesUntracked = false);

/// Returns the UsageFactor of the job's QOS.
double usageFactorOf(const JobTerms& terms, const ClusterConfig& config);

/// Returns the fair-share usage that the job adds in each second that it runs.
double usageRateOf(const Job& job, const ClusterConfig& config);

/// Returns the decayed fair-share usage of the job's current run. It is added to ClusterState::usage when the run ends.
double usageOf(const Job& job, const ClusterState& state);

/// Applies an event without validating it, because recorded histories are imperfect. An event about an unknown job only
/// moves the clock, and nothing checks that a start fits the machine. The first event must be `Configured`.
void apply(ClusterState& state, const Event& event);

/// Rebuilds the index, the layouts and the power model of a state that was read from a file.
void rebuildIndex(ClusterState& state);

} // namespace toroid
