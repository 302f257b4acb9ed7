// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/machine/block_manager.h"
#include "scheduler/machine/boot_manager.h"
#include "scheduler/machine/power_budget.h"
#include "scheduler/passes/failed_fit_cache.h"
#include "scheduler/plan/demand.h"
#include "scheduler/plan/plan.h"
#include "scheduler/priority/candidates.h"
#include <set>

namespace toroid {

/// One look at the queue at one instant. It joins the plan to the hardware and writes down what is decided; the
/// policies choose which job to ask about next. The state doesn't change while a pass lasts.
class Pass {
public:
    Pass(const ClusterState& state, const Hardware& hardware);

    [[nodiscard]] const ClusterState& state() const { return m_state; }
    [[nodiscard]] std::span<const JobId> queue() const { return m_candidates.queue(); }

    /// False if something other than a lack of resources rules the job out, which is then noted as its reason.
    bool isCandidate(const Job& job);

    /// Starts the job if that breaks no promise, cutting its limit as far as `--time-min` allows if it must.
    bool tryStart(const Job& job, bool backfilled);

    /// Starts it in place of jobs that it may preempt. Only before the first promise.
    bool tryPreempting(const Job& job);

    /// For a job that can't start now: Resources if it would once running jobs end, and otherwise what else is amiss.
    [[nodiscard]] WaitReason obstacleTo(const Job& job);
    /// After obstacleTo(): whether it lacks only watts that running jobs will give back.
    [[nodiscard]] bool waitsForWatts(const Job& job) const { return m_waitingForWatts.contains(job.id); }
    [[nodiscard]] bool isPowerLimited() const { return m_power.isLimited(); }

    [[nodiscard]] int freeNodeCount() const { return m_freeNodes; }
    /// Whether a placement depends on nothing but the request and what is free. Boots, watts and suspended jobs spoil
    /// that.
    [[nodiscard]] bool placementIsCacheable() const { return m_isSteady && m_boots.isQuiet(); }
    /// For a job that is known not to fit.
    void countAsTested() { ++m_testedCount; }

    /// Keeps the further jobs of this pass out of the job's partitions, or just off its nodes if it names them all.
    void holdBackFor(const Job& job);
    [[nodiscard]] bool isHeldBack(const Job& job);
    [[nodiscard]] bool allAreHeldBack() const;

    /// Whether any nodes would do for it, so that it can be promised a number of them.
    [[nodiscard]] bool takesAnyNodes(const Job& job);

    /// Plan with numbers of nodes instead of their names. Starts the plan afresh, so it comes before any promise.
    void planByCount(bool byCount);

    [[nodiscard]] std::optional<PlannedStart> earliestStart(const Job& job, Time latest);
    [[nodiscard]] bool canKeep(const Job& job, const PlannedStart& start);

    /// The promise's end is rounded up to `resolution`, which keeps a deep plan short. No job that comes later in
    /// the pass reaches into the slice of that length in which it begins.
    void promise(const Job& job, const PlannedStart& start, Seconds resolution = Seconds(1));
    void withdraw(const Job& job, const PlannedStart& start);

    /// These two add a fact only where they differ from the state.
    void noteReason(const Job& job, WaitReason reason, const std::string& brokenLimit = {});
    void notePlan(const Job& job, const std::optional<PlannedStart>& start);

    /// Asks for another pass by then, even if nothing happens.
    void reviewAt(Time time) { m_nextReview = std::min(m_nextReview.value_or(time), time); }
    [[nodiscard]] std::optional<Time> nextReview() const { return m_nextReview; }

    [[nodiscard]] int startedCount() const { return static_cast<int>(m_started.size()); }
    [[nodiscard]] int testedCount() const { return m_testedCount; }
    [[nodiscard]] Facts takeFacts() { return std::move(m_facts); }

private:
    [[nodiscard]] std::span<const PartitionCandidate> bidsOf(const Job& job) { return m_candidates.judge(job).bids; }
    [[nodiscard]] bool isHeldBack(const Job& job, const PartitionCandidate& bid) const;
    [[nodiscard]] static Seconds plannedLength(Seconds limit, const JobTerms& terms);
    [[nodiscard]] Seconds lengthOf(const Job& job, const JobTerms& terms, Seconds limit) const;
    [[nodiscard]] TimeSpan promisedSpan(Time start, const Job& job) const;
    [[nodiscard]] TimeSpan toEndOfSlice(TimeSpan span) const;
    [[nodiscard]] std::string chooseFrontEnd();
    [[nodiscard]] Demand availableDemand(const Job& job, const PartitionCandidate& bid) const;
    /// Narrows it to a span, which reservations, boots and the job's patience for few switches depend on.
    void narrowToSpan(Demand& demand, const Job& job, const PartitionCandidate& bid, TimeSpan span);
    [[nodiscard]] Demand demandDuring(const Job& job, const PartitionCandidate& bid, TimeSpan span);
    [[nodiscard]] Plan::Shares sharesFor(const Demand& demand) const;
    [[nodiscard]] std::optional<Allocation> place(const Demand& demand, const Resources& taken, TimeSpan span,
                                                  const Job& job, const PartitionCandidate& bid);
    [[nodiscard]] std::optional<Allocation> placeFor(const Job& job, const PartitionCandidate& bid, Seconds length,
                                                     bool mayWait);
    [[nodiscard]] Resources claimFor(Allocation&& allocation, const Demand& demand) const;
    [[nodiscard]] WaitReason shortageOf(const Job& job, const Demand& demand, TimeSpan span);
    [[nodiscard]] std::optional<Allocation> placeNow(const Job& job, const PartitionCandidate& bid, Seconds limit);
    void start(const Job& job, const PartitionCandidate& bid, Allocation&& allocation, Seconds limit, bool backfilled);
    [[nodiscard]] bool hasRoomFor(const Resources& resources, TimeSpan span);
    [[nodiscard]] std::optional<PlannedStart> earliestStart(const Job& job, const PartitionCandidate& bid, Time latest);
    [[nodiscard]] FailedFitCache::OfKind* setbacksOf(const Job& job, const PartitionCandidate& bid);
    [[nodiscard]] Plan::Claim asPlanned(const Resources& held) const;
    void countFreeNodes();
    Plan& plan();

    const ClusterState& m_state;
    const Hardware& m_hardware;
    Candidates m_candidates;
    /// The nodes that take jobs, and how many of them aren't taken whole.
    int m_capacity = 0;
    int m_freeNodes = 0;
    /// Unlike the plan, this includes jobs whose time is up but whose end hasn't been seen yet.
    Resources m_busy;
    Outage m_outage;
    /// Made at the first start on a torus.
    std::optional<BlockManager> m_blocks;
    BootManager m_boots;
    PowerBudget m_power;
    bool m_isSteady = false;
    std::set<JobId> m_waitingForWatts;
    /// In the configuration's order.
    std::vector<int> m_jobsOnFrontEnds;
    Bitset m_setAside;
    /// Jobs in a reservation queue apart from the rest of their partition.
    std::vector<std::pair<const Partition*, std::string_view>> m_heldBack;
    /// When each of the jobs that have started is due to end, and its place among the facts.
    absl::InlinedVector<std::pair<Time, std::size_t>, 4> m_started;
    std::vector<const Job*> m_preempted;
    /// For jobs that are within their limits as they ask, but not with what they would be given.
    std::map<JobId, std::string> m_brokenLimits;
    bool m_byCount = false;
    /// Built at the first promise; until then the future can only get emptier than the present.
    std::optional<Plan> m_plan;
    /// The plan has a slot for each change up to this time.
    Time m_planValidUntil = Time::max();
    FailedFitCache m_setbacks;
    Seconds m_resolution{1};
    std::optional<Time> m_nextReview;
    int m_testedCount = 0;
    Facts m_facts;
};

} // namespace toroid
