// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/het_jobs.h"
#include "scheduler/machine/boot_manager.h"
#include "scheduler/machine/power_budget.h"
#include "scheduler/passes/failed_fit_cache.h"
#include "scheduler/plan/demand.h"
#include "scheduler/plan/plan.h"
#include "scheduler/plan/reserved_shares.h"
#include "scheduler/plan/room_search.h"
#include "scheduler/priority/reservation_choices.h"
#include "scheduler/tables/scheduler_tables.h"

#include <set>

namespace toroid {

/// A planned start for each component of a heterogeneous job, all at one time. It is empty if there is none.
using CommonStart = std::vector<PlannedStart>;

/// A Pass is one run of the scheduler over the queue at one instant. A policy chooses which job to try next. The pass
/// asks the Plan when and the Hardware where that job fits, and records the decisions as facts. The state doesn't
/// change during a pass. A "promise" is a waiting job's planned start whose resources are held in the plan, so that no
/// job tried later can delay it.
class Pass {
public:
    /// A pass enters its starts and promises in the tables, and takes them out again when it is destroyed. So only one
    /// may exist at a time, and no event may be applied meanwhile.
    explicit Pass(SchedulerTables& tables);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();

    [[nodiscard]] const ClusterState& state() const { return m_state; }
    [[nodiscard]] const Hardware& hardware() const { return m_hardware; }
    [[nodiscard]] const WaitingQueue& queue() const { return m_queue; }

    /// Returns false if something other than a lack of resources blocks these jobs of an eligible entry, and records
    /// that as their reason.
    bool areCandidates(const QueueEntry& entry, JobIdRange ids);
    bool isCandidate(const QueueEntry& entry, JobId id) { return areCandidates(entry, {id, id + 1}); }

    /// Starts the job if that delays no promise. If necessary, its time limit is cut as far as `--time-min` allows.
    bool tryStart(const Job& job, bool backfilled);

    /// Starts the job by preempting others. Call it only before the first promise.
    bool tryPreempting(const Job& job);

    /// Returns why a job can't start now. The reason is Resources if it would fit once running jobs end.
    [[nodiscard]] WaitReason waitReasonFor(const Job& job);
    /// Returns whether waitReasonFor() found that the job lacks only watts that running jobs will release.
    [[nodiscard]] bool waitsForWatts(const Job& job) const { return m_waitingForWatts.contains(job.id); }
    [[nodiscard]] bool licencesAreFreeFor(const Job& job);
    [[nodiscard]] bool isPowerLimited() const { return m_power.isLimited(); }

    [[nodiscard]] int freeNodeCount() const { return m_freeNodes; }
    /// Returns whether caches are on and placement depends only on the request and the free resources. Boots, power
    /// limits and suspended jobs make it depend on more.
    [[nodiscard]] bool placementIsCacheable() const
    {
        return m_isCacheable && m_boots.nodeStatesAreStable() && !m_restriction;
    }
    /// Counts a job that was skipped because it is known not to fit.
    void countAsTested() { ++m_testedCount; }
    /// Counts jobs that backfill passed over, because a hold, a dependency or a limit rules them out.
    void countAsSkipped(std::integral auto count) { m_skippedCount += static_cast<int>(count); }

    /// Keeps later jobs of this pass out of the job's partitions or, if it names all its nodes, only off those nodes.
    void holdBackFor(const Job& job);
    /// Implements assoc_limit_stop: if an association's limit keeps the job waiting, holds back its partitions.
    void holdBackIfAtAssociationLimit(const QueueEntry& entry, const Job& job);
    [[nodiscard]] bool isHeldBack(const QueueEntry& entry);
    [[nodiscard]] bool allAreHeldBack() const;

    /// Returns whether all nodes suit the job equally, so that its promise can be a node count alone.
    [[nodiscard]] bool canPlanByCount(const Job& job);
    [[nodiscard]] bool canPlanAllByCount();

    /// Chooses whether to plan with node counts instead of named nodes. This discards the plan, so call it before any
    /// promise.
    void planByCount(bool byCount);

    [[nodiscard]] std::optional<PlannedStart> earliestStart(const Job& job, Time latest);
    /// Implements bf_one_resv_per_job: searches only the first of the job's partitions that has a start.
    [[nodiscard]] std::optional<PlannedStart> earliestStartInFirstPartition(const Job& job, Time latest);
    /// Implements bf_busy_nodes: returns a start at the same time on as few idle nodes as possible.
    [[nodiscard]] PlannedStart movedToBusyNodes(const Job& job, PlannedStart start);
    /// Returns how far ahead backfill must search: where bf_window will end when the next running job ends. That end
    /// causes another pass, which searches further.
    [[nodiscard]] Time furthestWindowEnd(Seconds window) const;
    [[nodiscard]] bool canKeepPromise(const Job& job, const PlannedStart& start);

    /// Holds a planned start's resources in the plan.
    void promise(const Job& job, const PlannedStart& start);
    /// Promises as Slurm's backfill does: later jobs are kept off the nodes, however little of them the job needs. The
    /// end is rounded up to `resolution` (bf_resolution), which keeps a deep plan short, and no later job may reach
    /// into the time slice in which the promise begins. This can't be withdrawn.
    void promiseWholeNodes(const Job& job, const PlannedStart& start, Seconds resolution);
    void withdrawPromise(const Job& job, const PlannedStart& start);

    // These are defined in pass_het_jobs.cpp. A policy tries a heterogeneous job once, as a whole.
    /// Returns true only for the first of a job's components that it is called with.
    [[nodiscard]] bool isFirstComponentSeen(const Job& job) { return m_hetJobsSeen.insert(job.hetLeaderId()).second; }
    /// Returns the components if all are candidates and stay within their limits together. Otherwise it records why
    /// they wait, and returns none.
    [[nodiscard]] HetComponents candidateComponentsOf(const Job& job);
    /// Starts all components, each on nodes of its own, or none.
    bool tryStartTogether(const HetComponents& components, bool backfilled);
    [[nodiscard]] CommonStart earliestCommonStart(const HetComponents& components, Time latest);
    void promise(const HetComponents& components, const CommonStart& start);
    /// Records the planned start of components that couldn't start, and their reasons.
    void recordWaiting(const HetComponents& components, const CommonStart& start, bool isBehindAnother);

    /// These functions add a fact only if the value differs from the one in the state.
    void recordReason(const Job& job, WaitReason reason, const std::string& brokenLimit = {});
    void recordPlannedStart(const Job& job, std::optional<PlannedStart> start);
    void recordReason(const QueueEntry& entry, JobIdRange ids, WaitReason reason, std::string_view brokenLimit = {});
    void recordNoPlannedStart(const QueueEntry& entry, JobIdRange ids);
    /// Returns the limit that this job would break with the resources that it would be given, or empty text.
    [[nodiscard]] std::string brokenLimitOf(const Job& job) const;

    /// Requests another pass by this time, even if nothing else happens.
    void requestPassAt(Time time) { m_requestedPassTime = std::min(m_requestedPassTime.value_or(time), time); }
    [[nodiscard]] std::optional<Time> requestedPassTime() const { return m_requestedPassTime; }

    [[nodiscard]] int startedCount() const { return static_cast<int>(m_started.size()); }
    [[nodiscard]] int testedCount() const { return m_testedCount; }
    [[nodiscard]] int skippedCount() const { return m_skippedCount; }
    /// Ends the pass.
    [[nodiscard]] Facts takeFacts();

private:
    /// A job that this pass has started.
    struct Start {
        const Job* job = nullptr;
        Time plannedEnd;
        /// The index of its JobStarted in m_facts.
        std::size_t fact = 0;
    };

    /// Where a job could start now, and with which time limit.
    struct Placement {
        /// An index into partitionsOf().
        std::size_t candidate = 0;
        Allocation allocation;
        Seconds limit{};
    };

    /// Narrows the searches for one job beyond what the job itself asks for.
    struct Restriction {
        Bitset excludedNodes;
        Time earliest;
    };

    [[nodiscard]] std::span<const PartitionCandidate> partitionsOf(const Job& job)
    {
        const auto partitions = m_candidates.partitionsOf(job);
        return m_state.reservations.empty() ? partitions : m_reservationChoices.expand(job, partitions);
    }
    [[nodiscard]] bool isHeldBack(std::string_view reservation, const PartitionCandidate& candidate) const;
    [[nodiscard]] const JobStarted& factOf(const Start& start) const
    {
        return std::get<JobStarted>(m_facts[start.fact]);
    }
    [[nodiscard]] Time searchFrom() const { return m_restriction ? m_restriction->earliest : m_state.now; }
    void holdBackPartition(const Job& job, const JobTerms& terms, const Partition& partition);
    [[nodiscard]] std::optional<Placement> findPlacement(const Job& job);
    /// Enters the resources of a job that starts now in the pass's totals and plans. A `sign` of -1 takes them out.
    void occupy(const Resources& resources, Time until, int sign);
    /// Fills in `placements`, trying the components in the given order. Returns the first that doesn't fit, if any.
    /// With `followsPlan`, each stays off the nodes that are planned for the others.
    [[nodiscard]] std::optional<std::size_t> placeComponents(const HetComponents& components,
                                                             std::span<const std::size_t> order, bool followsPlan,
                                                             std::vector<Placement>& placements);
    /// Likewise for a start at `starts.from`. The component that doesn't fit gets its own first start, or Time::max().
    [[nodiscard]] std::optional<std::size_t> planComponents(const HetComponents& components,
                                                            std::span<const std::size_t> order, TimeSpan starts,
                                                            CommonStart& start);
    void countInLimits(const Start& start, int sign);
    void undoChangesToTables();
    /// Returns what running jobs hold, with the starts and preemptions of this pass. Unlike the plan, that includes
    /// jobs whose time is up but whose end hasn't been reported yet.
    [[nodiscard]] const Resources& busy() { return m_busy || !m_started.empty() ? ownBusy() : m_state.index.busy; }
    [[nodiscard]] Resources& ownBusy();
    [[nodiscard]] std::optional<JobSize> idleSizeOf(const Demand& demand, const Job& job,
                                                    const PartitionCandidate& candidate);
    /// Chooses how Plan::takenDuring() reports partly used nodes, from the result of Hardware::maxSharedCpus().
    [[nodiscard]] static Plan::Shares partlyUsedNodesFor(std::optional<int> maxSharedCpus);
    [[nodiscard]] Seconds lengthOf(const Job& job, const JobTerms& terms, Seconds limit) const;
    [[nodiscard]] TimeSpan spanOfStart(const Allocation& allocation, const JobTerms& terms, Seconds limit) const;
    [[nodiscard]] TimeSpan promisedSpan(Time start, const Job& job) const;
    [[nodiscard]] PlannedLength inSlices(Seconds length) const { return {length, m_resolution, m_state.origin}; }
    [[nodiscard]] TimeSpan toEndOfSlice(TimeSpan span) const
    {
        return {span.from, inSlices(span.length()).endFor(span.from)};
    }
    [[nodiscard]] std::string chooseFrontEnd(const JobRequest& request);
    /// Returns what the job may use of a partition, without the hardware that is out of service.
    [[nodiscard]] Demand availableDemand(const Job& job, const PartitionCandidate& candidate) const;
    /// Applies what depends on when the job runs: reservations, boots, suspended jobs and the wait for `--switches`.
    void narrowToSpan(Demand& demand, const Job& job, const PartitionCandidate& candidate, TimeSpan span) const;
    [[nodiscard]] Demand demandDuring(const Job& job, const PartitionCandidate& candidate, TimeSpan span) const;
    [[nodiscard]] Demand demandForNow(const Job& job, const PartitionCandidate& candidate, TimeSpan span,
                                      bool mayWait) const;
    /// Requests a pass for when a job that didn't fit stops waiting for its `--switches`.
    void retryAfterSwitchWait(const Job& job);
    [[nodiscard]] std::optional<Allocation> place(const Demand& demand, const Resources& taken, TimeSpan span,
                                                  const Job& job, const PartitionCandidate& candidate);
    /// Returns nothing if it doesn't matter which jobs share a node.
    [[nodiscard]] std::optional<OccupantFilter> occupantFilter(const Job& job,
                                                               const PartitionCandidate& candidate) const;
    [[nodiscard]] std::optional<Allocation> placeForLength(const Job& job, const PartitionCandidate& candidate,
                                                           Seconds length, bool mayWait);
    [[nodiscard]] WaitReason shortageReason(const Job& job, const Demand& demand, TimeSpan span);
    [[nodiscard]] std::optional<Allocation> placeNow(const Job& job, const PartitionCandidate& candidate,
                                                     Seconds limit);
    [[nodiscard]] std::vector<const Job*> possibleVictims(const Demand& demand, const PartitionCandidate& candidate);
    void preempt(const Job& victim, PreemptMode mode);
    void start(const Job& job, const PartitionCandidate& candidate, Allocation&& allocation, Seconds limit,
               bool backfilled);
    void holdFor(const Job& job, const PlannedStart& start, const Resources& kept, Seconds resolution);
    [[nodiscard]] bool hasRoomFor(const Resources& resources, TimeSpan span);
    /// Returns the candidate that lets the job have these resources for the span, or null.
    [[nodiscard]] const PartitionCandidate* candidateAllowing(const Job& job, const Resources& resources,
                                                              TimeSpan span);
    /// Returns whether a reservation changes placement in a way that only place() knows of.
    [[nodiscard]] bool reservationsSteerPlacement() const;
    [[nodiscard]] std::optional<PlannedStart> earliestStart(const Job& job, const PartitionCandidate& candidate,
                                                            Time latest);
    [[nodiscard]] FailedFitCache::Failures* cachedFailuresOf(const Job& job, const PartitionCandidate& candidate);
    [[nodiscard]] Plan::Claim planClaimOf(const Resources& resources) const;
    void countFreeNodes();
    [[nodiscard]] bool nodeCountsDescribeMachine();
    /// Returns the plan, and builds it from the running jobs at the first call.
    Plan& plan();

    // These are defined in pass_shared_nodes.cpp, and used only while there is an m_nodePlan.
    [[nodiscard]] JobShape& shapeOf(const Job& job, const PartitionCandidate& candidate) const;
    [[nodiscard]] std::optional<Allocation> placeNowOnSharedNodes(const Job& job, const PartitionCandidate& candidate,
                                                                  Seconds length, bool mayWait);
    [[nodiscard]] std::optional<PlannedStart>
    earliestStartOnSharedNodes(const Job& job, const PartitionCandidate& candidate, const RoomSearch::Limits& limits);
    [[nodiscard]] std::optional<Allocation> placeInRoom(const RoomSearch& search, const RoomSearch::Opening& room,
                                                        const Demand* narrowed, const Job& job,
                                                        const PartitionCandidate& candidate);
    [[nodiscard]] std::optional<Allocation> placeNarrowed(const RoomSearch& search, const RoomSearch::Opening& room,
                                                          const Job& job, const PartitionCandidate& candidate);
    /// Returns whether anything but the shape decides which nodes a job may use.
    [[nodiscard]] bool needsNarrowing(const Job& job) const;
    [[nodiscard]] Bitset nodesUsableUntilNextSlot(const Job& job, const PartitionCandidate& candidate, TimeSpan span);
    [[nodiscard]] bool licencesStayFree(const Counts& licences, TimeSpan span);
    [[nodiscard]] std::optional<Counts> licencesDuring(const Job& job, TimeSpan span);
    void holdLicences(const Counts& licences, TimeSpan span);

    SchedulerTables& m_tables;
    const ClusterState& m_state;
    const Hardware& m_hardware;
    const WaitingQueue& m_queue;
    CandidateFilter m_candidates;
    ReservationChoices m_reservationChoices;
    ReservedShares m_reservedShares;
    /// m_capacity counts the nodes that accept jobs, and m_freeNodes those of them that aren't taken whole.
    int m_capacity = 0;
    int m_freeNodes = 0;
    /// This copy is made only when busy() is asked for after a start.
    std::optional<Resources> m_busy;
    Counts m_busyLicences;
    Outage m_outage;
    BootManager m_boots;
    PowerBudget m_power;
    /// Null if it doesn't matter which jobs share a node.
    NodeOccupants* m_occupants;
    bool m_isCacheable = false;
    std::set<JobId> m_waitingForWatts;
    /// The counts are in the order of the configuration's front ends.
    std::vector<int> m_jobsOnFrontEnds;
    Bitset m_heldBackNodes;
    /// Each entry is a partition and a reservation name, because jobs in a reservation queue separately.
    std::vector<std::pair<const Partition*, std::string_view>> m_heldBackPartitions;
    std::optional<Restriction> m_restriction;
    /// The ids of their leaders.
    std::set<JobId> m_hetJobsSeen;
    absl::InlinedVector<Start, 4> m_started;
    std::vector<const Job*> m_preempted;
    /// These jobs are within their limits as requested, but not with the resources that they would be given.
    std::map<JobId, std::string> m_brokenLimits;
    bool m_byCount = false;
    /// The plan is built only for the first promise. Until then, what is free now stays free.
    std::optional<Plan> m_plan;
    /// Where jobs share nodes, this has the nodes, and m_plan has only licences and the times at which reservations
    /// end.
    NodePlan* m_nodePlan;
    /// The plan has a slot for every change up to this time.
    Time m_planValidUntil = Time::max();
    FailedFitCache m_failedFits;
    /// The length of a time slice: bf_resolution once backfill has made a promise.
    Seconds m_resolution{1};
    std::optional<Time> m_requestedPassTime;
    int m_testedCount = 0;
    int m_skippedCount = 0;
    Facts m_facts;
};

} // namespace toroid
