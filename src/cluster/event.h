// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/command.h"

namespace toroid {

struct Configured {
    std::shared_ptr<const ClusterConfig> config;
    /// Only nodes' features, GRES or weights differ, so partitions and node states stay as they are.
    bool nodesOnly = false;
};

/// Changes nothing. It is kept so that the history says who asked for what.
struct CommandAccepted {
    Actor actor;
    Command command;
};

/// Nothing happened, but time has passed.
struct ClockAdvanced {};

struct JobSubmitted {
    JobId id = 0;
    std::shared_ptr<const JobRequest> request;
    JobTerms terms;
    Dependencies dependencies;
    /// With indexes, `id` is the array's and each task becomes a job.
    ArraySpec array;
    Hold hold = Hold::None;
    /// Of a real cluster's job that was requeued before it was first seen.
    int restarts = 0;
};

struct JobChanged {
    JobId id = 0;
    std::shared_ptr<const JobRequest> request;
    JobTerms terms;
};

struct JobHeld {
    JobId id = 0;
    Hold hold = Hold::None;
};

/// The job's begin time has come.
struct JobEligible {
    JobId id = 0;
};

struct JobWaiting {
    JobId id = 0;
    WaitReason reason = WaitReason::None;
    std::string brokenLimit;
};

/// Replaces the job's begin time.
struct JobDeferred {
    JobId id = 0;
    Time notBefore;
};

struct DependenciesChanged {
    JobId id = 0;
    Dependencies remaining;
};

struct ThrottleChanged {
    JobId arrayId = 0;
    int throttle = 0;
};

struct PrioritiesChanged {
    std::vector<JobId> ids;
    std::vector<std::uint32_t> priorities;
};

/// Also for a job that is suspended already, to change whether it resumes by itself.
struct JobSuspended {
    JobId id = 0;
    bool resumes = false;
};

struct JobResumed {
    JobId id = 0;
};

/// A step has started or ended.
struct StepChanged {
    JobId id = 0;
    Step step;
};

struct ReservationChanged {
    Reservation reservation;
};

struct ReservationDeleted {
    std::string name;
};

struct JobPlanned {
    JobId id = 0;
    std::optional<PlannedStart> start;
};

struct JobStarted {
    JobId id = 0;
    Allocation allocation;
    bool backfilled = false;
    /// Where starting has settled the partition, shortened the limit or changed the billing.
    std::optional<JobTerms> terms;
    /// That which a real cluster has given an array's task.
    std::optional<JobId> rawId;
};

struct JobEnded {
    JobId id = 0;
    JobState state = JobState::Completed;
    int exitCode = 0;
};

/// The last process of a real job has gone. For one that was cancelled, that is after its end.
struct RunMeasured {
    JobId id = 0;
    Measurement measurement;
};

/// A job that has ended waits again.
struct JobRequeued {
    JobId id = 0;
    Time notBefore;
};

struct NodesChanged {
    Bitset nodes;
    NodeStatus status;
};

struct PartitionChanged {
    Partition partition;
};

struct PartitionDeleted {
    std::string name;
};

struct BlockChanged {
    Block block;
};

struct BlockDeleted {
    std::string name;
};

/// The job's block or nodes have booted, or the block must try again.
struct OverheadChanged {
    JobId id = 0;
    Overhead overhead;
};

struct FaultsChanged {
    Faults faults;
};

struct FrontEndChanged {
    FrontEnd frontEnd;
};

struct ModesChanged {
    NodeModes change;
};

/// It takes the place of any boot that is under way on its nodes.
struct BootStarted {
    Boot boot;
};

struct BootEnded {
    Bitset nodes;
    /// Those of them that didn't come back.
    Bitset failed;
};

/// The programs that drive a real boot have finished, so it ends now.
struct BootReported {
    Bitset nodes;
    std::vector<NodeModes> reported;
    std::string failure;
};

struct RebootRequested {
    RebootRequest request;
};

struct RebootCancelled {
    Bitset nodes;
};

struct NodesKept {
    KeptNodes kept;
};

/// It may name none, if all that were due are in use.
struct NodesPoweredDown {
    Bitset nodes;
};

struct LayoutChanged {
    /// Its place in the configuration.
    int layout = 0;
    std::vector<LayoutChange> changes;
};

struct PowerCapChanged {
    std::int64_t watts = 0;
};

/// A real cluster's own account of its users' usage, which replaces the state's.
struct UsageReported {
    std::vector<Usage> usage;
};

/// What jobs that a real cluster doesn't list take of these nodes now. A share without CPUs frees its node.
struct UnlistedUseChanged {
    std::vector<NodeShare> shares;
};

/// A real cluster could not be watched from here on, or can be again. What lies between may be incomplete.
struct ContactChanged {
    bool isLost = false;
    std::string reason;
};

/// When the scheduler wants to run again without being prompted by an event.
struct PassTimers {
    std::optional<Time> main;
    std::optional<Time> backfill;
    /// A quick pass that had to wait, and when the last one ran; both only where the configuration spaces them.
    std::optional<Time> quick;
    std::optional<Time> lastQuick;
    std::optional<Time> priorities;
    /// When a reservation begins or ends, or a job's patience for few switches runs out.
    std::optional<Time> review;

    [[nodiscard]] std::optional<Time> next() const
    {
        std::optional<Time> first;
        for (const auto timer : {main, backfill, quick, priorities, review})
            first = timer && (!first || *timer < *first) ? timer : first;
        return first;
    }

    bool operator==(const PassTimers&) const = default;
};

using Fact =
    std::variant<ClockAdvanced, Configured, CommandAccepted, JobSubmitted, JobChanged, JobHeld, JobEligible, JobWaiting,
                 JobPlanned, JobStarted, JobEnded, JobRequeued, NodesChanged, PartitionChanged, PartitionDeleted,
                 PassTimers, JobDeferred, DependenciesChanged, ThrottleChanged, PrioritiesChanged, JobSuspended,
                 JobResumed, StepChanged, ReservationChanged, ReservationDeleted, BlockChanged, BlockDeleted,
                 OverheadChanged, FaultsChanged, FrontEndChanged, ModesChanged, BootStarted, BootEnded, RebootRequested,
                 RebootCancelled, NodesKept, NodesPoweredDown, LayoutChanged, PowerCapChanged, RunMeasured,
                 BootReported, UsageReported, ContactChanged, UnlistedUseChanged>;
using Facts = std::vector<Fact>;

struct Event {
    Time time;
    Fact fact;
};

} // namespace toroid
