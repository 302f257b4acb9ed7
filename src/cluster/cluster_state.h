// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/shared_table.h"
#include "cluster/event.h"
#include "cluster/power.h"

#include <deque>

namespace toroid {

/// How full the machine and its queue are. Units are as ClusterConfig::unitsOf() counts them.
struct Load {
    std::int64_t busyUnits = 0;
    std::int64_t waitingUnits = 0;
    std::int64_t runningJobs = 0;
    std::int64_t waitingJobs = 0;
    /// What the power layout makes of it all, and the cap on that; 0 where there is none.
    std::int64_t watts = 0;
    std::int64_t capWatts = 0;

    bool operator==(const Load&) const = default;
};

/// The values of a layout that have been changed since its file was read.
struct LayoutEdits {
    struct Entity {
        std::vector<KeyValue> values;
    };

    SharedTable<Entity> entities;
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
    std::int64_t taskCount = 0;
    /// By name.
    std::vector<Reservation> reservations;
    /// Kept only with priority/multifactor.
    std::vector<Usage> usage;
    /// In the order in which they were made.
    std::vector<Block> blocks;
    std::int64_t blockCount = 0;
    Faults faults;
    /// Only those that take no jobs.
    std::vector<FrontEnd> frontEnds;
    NodeActivity activity;
    /// One for each layout of the configuration.
    std::vector<LayoutEdits> layoutEdits;
    /// In watts; 0 for none.
    std::int64_t powerCap = 0;
    /// In use by jobs that a real cluster doesn't list, as with PrivateData=jobs. Each node has a share.
    Resources unlisted;

    /// What follows from the members above. apply() keeps it current, and files leave it out.
    struct Index {
        /// By priority, highest first.
        std::vector<JobId> queue;
        /// By deadline, earliest first.
        std::vector<JobId> running;
        /// By end, earliest first.
        std::deque<JobId> finished;
        /// By id.
        std::vector<JobId> suspended;
        /// Waiting jobs with dependencies, by id.
        std::vector<JobId> dependents;
        /// Each array's tasks, by index.
        std::map<JobId, std::vector<JobId>> arrays;
        Resources busy;
        /// Nodes that take no new jobs.
        Bitset unavailable;
        Load load;
        /// What the nodes draw without their jobs.
        std::int64_t restingWatts = 0;

        bool operator==(const Index&) const = default;
    };
    Index index;
    /// These two are left out of files as well: the configuration's layouts with their edits, and what they say of
    /// power. That is null if they give no watts.
    std::vector<Layout> layouts;
    std::shared_ptr<const PowerModel> power;

    /// For ids taken from the index.
    [[nodiscard]] const Job& job(JobId id) const { return *jobs.find(id); }
    [[nodiscard]] const Partition* findPartition(std::string_view name) const;
    [[nodiscard]] const Partition* defaultPartition() const;
    [[nodiscard]] const NodeStatus& statusOf(int node) const;
    [[nodiscard]] NodeState stateOf(int node) const;
    [[nodiscard]] const Job* jobOn(int node) const;
    [[nodiscard]] std::vector<const Job*> jobsOn(int node) const;
    /// What running jobs take of a node, with CPUs counted once. One taken whole shows all that it has.
    [[nodiscard]] NodeShare usedOn(int node) const;

    /// The job, the task, or all tasks of the array; a task is also found by its raw id.
    [[nodiscard]] std::vector<const Job*> jobsNamed(const JobReference& reference) const;
    [[nodiscard]] const Reservation* findReservation(std::string_view name) const;
    /// One that holds the node now, maintenance first.
    [[nodiscard]] const Reservation* reservationOn(int node) const;

    [[nodiscard]] const Block* findBlock(std::string_view name) const;
    [[nodiscard]] std::vector<const Job*> jobsIn(const Block& block) const;
    /// Whether MaxBlockInError keeps new jobs out of it.
    [[nodiscard]] bool hasTooManyFailures(const Block& block) const;
    [[nodiscard]] Outage outage() const;
    [[nodiscard]] const NodeStatus& statusOfFrontEnd(std::string_view name) const;
    /// Whether there are front ends, and none takes jobs.
    [[nodiscard]] bool lacksFrontEnd() const;

    /// With the HBM and the sockets of its present modes.
    [[nodiscard]] NodeConfig nodeAsItIs(int node) const;
    [[nodiscard]] Words activeFeaturesOf(int node) const;
    /// Those with a running or suspended job, which a reboot would kill.
    [[nodiscard]] Bitset occupiedNodes() const;
    /// What each node draws; empty without a power model.
    [[nodiscard]] std::vector<std::int64_t> wattsOfNodes() const;

    /// When the scheduler is next due, a boot ends, or nodes are to be powered down.
    [[nodiscard]] std::optional<Time> nextTimer() const;
};

/// The trackable resources of a job of this size, billing included; untracked GRES and licences only if `all`.
Counts tresOf(const JobRequest& request, const JobSize& size, std::int64_t billing, const ClusterConfig& config,
              bool all = false);

/// What the job's present run has cost so far in fair-share usage, decayed. It joins `usage` when the run ends.
double usageOf(const Job& job, const ClusterState& state);

/// Takes the event as it is: one about a job that the state doesn't know only moves the clock, and nothing checks
/// that a start fits the machine. The first event must be `Configured`.
void apply(ClusterState& state, const Event& event);

/// Completes a state that was read from a file.
void rebuildIndex(ClusterState& state);

} // namespace toroid
