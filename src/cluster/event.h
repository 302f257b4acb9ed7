// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/command.h"
#include "cluster/usage.h"

namespace toroid {

struct Configured {
    std::shared_ptr<const ClusterConfig> config;
    /// Set when only nodes' features, GRES or weights changed. Partitions and node states are then kept.
    bool changesOnlyNodeAttributes = false;
};

/// Records who gave which command. It doesn't change the state.
struct CommandAccepted {
    Actor actor;
    Command command;
};

/// Records that time has passed without any other change.
struct ClockAdvanced {};

struct JobSubmitted {
    JobId id = 0;
    std::shared_ptr<const JobRequest> request;
    JobTerms terms;
    Dependencies dependencies;
    /// If this has indexes, `id` is the array's id and each task becomes a job.
    ArraySpec array;
    Hold hold = Hold::None;
    /// Set for a real cluster's job that was requeued before Toroid first saw it.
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

/// The reason why a job waits has changed.
struct JobWaiting {
    JobId id = 0;
    WaitReason reason = WaitReason::None;
    std::string slurmReasonName;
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

/// The job `ids[i]` gets the priority `priorities[i]`.
struct PrioritiesChanged {
    std::vector<JobId> ids;
    std::vector<std::uint32_t> priorities;
};

/// May also be applied to a job that is already suspended, to change whether it resumes by itself.
struct JobSuspended {
    JobId id = 0;
    bool resumesAutomatically = false;
    bool waitsForTimeSlice = false;
};

/// A running job was chosen for preemption, which takes effect at `until`.
struct GraceTimeBegan {
    JobId id = 0;
    Time until;
    PreemptMode mode = PreemptMode::Cancel;
};

/// A started job has lost nodes, and goes on with the rest.
struct JobResized {
    JobId id = 0;
    Resources resources;
    JobSize size;
    std::int64_t billing = 0;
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

/// Sets or clears a waiting job's planned start.
struct JobPlanned {
    JobId id = 0;
    std::optional<PlannedStart> start;
};

struct JobStarted {
    JobId id = 0;
    Allocation allocation;
    bool backfilled = false;
    /// Set if the start chose one of several partitions, shortened the time limit or changed the billing.
    std::optional<JobTerms> terms;
    /// The raw job id that a real cluster gave to an array task.
    std::optional<JobId> rawId;
};

struct JobEnded {
    JobId id = 0;
    JobState state = JobState::Completed;
    int exitCode = 0;
};

/// The last process of a real job has exited. For a cancelled job, this comes after JobEnded.
struct RunMeasured {
    JobId id = 0;
    Measurement measurement;
};

/// A job that has ended is put back in the queue.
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

/// The job's block or nodes have finished booting, or the block's boot is being retried.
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

/// The new boot replaces any boot that is in progress on the same nodes.
struct BootStarted {
    Boot boot;
};

struct BootEnded {
    Bitset nodes;
    /// The nodes among `nodes` that didn't come back up.
    Bitset failed;
};

/// The programs that carry out a real boot have finished, so the boot ends now.
struct BootReported {
    Bitset nodes;
    /// The modes that the nodes came back in, and why the other nodes failed.
    std::vector<NodeModes> reported;
    std::string failure;
};

struct RebootRequested {
    RebootRequest request;
};

struct RebootCancelled {
    Bitset nodes;
};

/// A job's boot has partly failed, and the nodes that did boot are held for it.
struct BootedNodesHeld {
    HeldNodes kept;
};

/// `nodes` may be empty, as when all nodes that were due to power down are in use. The fact then only moves the timer.
struct NodesPoweredDown {
    Bitset nodes;
    /// See NodeActivity::nextPowerCheck.
    Time nextCheck;
};

/// Replaces NodeActivity::powerDownRequests.
struct PowerDownRequested {
    Bitset nodes;
};

struct LayoutChanged {
    /// The layout's index in ClusterConfig::layouts.
    int layout = 0;
    std::vector<LayoutChange> changes;
};

struct PowerCapChanged {
    std::int64_t watts = 0;
};

/// The fair-share usage that a real cluster reported. It replaces the state's.
struct UsageReported {
    std::vector<Usage> usage;
};

/// Clears the usage of these QOS, and of these associations and all below them.
struct UsageReset {
    std::vector<AssociationId> associations;
    Words qos;
    /// Set for PriorityUsageResetPeriod, which clears all usage but that of a QOS with NoDecay.
    bool isPeriodic = false;
};

/// Updates what unlisted jobs use of some nodes; see ClusterState::unlisted. A share without CPUs clears its node.
struct UnlistedUseChanged {
    std::vector<NodeShare> shares;
};

/// Contact with a real cluster was lost or regained. The history may be incomplete while contact is lost.
struct ControllerReachabilityChanged {
    bool isLost = false;
    std::string reason;
};

/// The times at which the scheduler must run again even if no event occurs.
struct PassTimers {
    /// When the next periodic passes are due: after sched_interval, and after bf_interval.
    std::optional<Time> main;
    std::optional<Time> backfill;
    /// When a postponed quick pass is due, and when the last one ran. Both are set only with batch_sched_delay or
    /// sched_min_interval.
    std::optional<Time> quick;
    std::optional<Time> lastQuick;
    /// When the priorities are next recalculated.
    std::optional<Time> priorities;
    /// When a pass is due because time alone changes something, as when a reservation begins or ends, or a job's
    /// `--switches` wait runs out.
    std::optional<Time> requestedPass;
    /// When gang scheduling next lets other jobs run. It is set only while jobs take turns.
    std::optional<Time> timeSlice;
    /// When PriorityUsageResetPeriod next clears the usage.
    std::optional<Time> usageReset;

    [[nodiscard]] std::optional<Time> next() const
    {
        std::optional<Time> first;
        for (const auto timer : {main, backfill, quick, priorities, requestedPass, timeSlice, usageReset})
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
                 RebootCancelled, BootedNodesHeld, NodesPoweredDown, LayoutChanged, PowerCapChanged, RunMeasured,
                 BootReported, UsageReported, ControllerReachabilityChanged, UnlistedUseChanged, PowerDownRequested,
                 AccountingChanged, UsageReset, GraceTimeBegan, JobResized>;
using Facts = std::vector<Fact>;

/// Whether a kind of fact is one of the others.
template <class Kind, class... Kinds>
constexpr bool isFactAmong = (std::same_as<Kind, Kinds> || ...);

struct Event {
    Time time;
    Fact fact;
};

} // namespace toroid
