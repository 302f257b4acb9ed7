// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/demand.h"
#include "scheduler/plan.h"

#include <span>

namespace toroid {

/// One look at the queue at one instant. It joins the plan to the hardware and writes down what is decided; the
/// policies choose which job to ask about next. The state doesn't change while a pass lasts.
class Pass {
public:
    Pass(const ClusterState& state, const Hardware& hardware);

    [[nodiscard]] const ClusterState& state() const { return m_state; }
    [[nodiscard]] const Partition& partitionOf(const Job& job) const;

    /// The waiting jobs by PriorityTier, then priority.
    [[nodiscard]] std::span<const JobId> queue() const;

    /// False if a hold, a begin time or the partition rules the job out, which is then noted as its reason.
    bool isCandidate(const Job& job);

    /// Whether it would start if nothing else were running.
    [[nodiscard]] bool fitsIdleMachine(const Job& job) const;

    /// Whether any nodes would do for it, so that it can be promised a number of them.
    [[nodiscard]] bool takesAnyNodes(const Job& job) const;

    /// Plan with numbers of nodes instead of their names. Starts the plan afresh, so it comes before any promise.
    void planByCount(bool byCount)
    {
        m_byCount = byCount;
        m_plan.reset();
    }

    /// Starts the job if that breaks no promise.
    bool tryStart(const Job& job, bool backfilled);

    /// Keeps all further jobs of this pass off these nodes.
    void setAside(const Bitset& nodes) { m_setAside |= nodes; }

    [[nodiscard]] std::optional<PlannedStart> earliestStart(const Job& job, Time latest);
    [[nodiscard]] bool canKeep(const Job& job, const PlannedStart& start);

    /// The promise's end is rounded up to `resolution`, which keeps a deep plan short.
    void promise(const Job& job, const PlannedStart& start, Seconds resolution = Seconds(1));
    void withdraw(const Job& job, const PlannedStart& start);

    /// These two add a fact only where they differ from the state.
    void noteReason(const Job& job, WaitReason reason);
    void notePlan(const Job& job, const std::optional<PlannedStart>& start);

    [[nodiscard]] int startedCount() const { return static_cast<int>(m_started.size()); }
    [[nodiscard]] Facts takeFacts() { return std::move(m_facts); }

private:
    Plan& plan();
    [[nodiscard]] Demand availableDemand(const Job& job) const;
    [[nodiscard]] Resources asPlanned(const Resources& held) const;
    [[nodiscard]] int mostTakenBeside(const Job& job) const { return m_capacity - job.terms.size.nodes; }

    const ClusterState& m_state;
    const Hardware& m_hardware;
    std::vector<JobId> m_queueByTier;
    /// The nodes that take jobs, and how many of them are free.
    int m_capacity = 0;
    int m_freeNodes = 0;
    /// Unlike the plan, this includes jobs whose time is up but whose end hasn't been seen yet.
    Resources m_busy;
    Bitset m_setAside;
    std::vector<Plan::Release> m_started;
    bool m_byCount = false;
    /// Built at the first promise; until then the future can only get emptier than the present.
    std::optional<Plan> m_plan;
    Facts m_facts;
};

} // namespace toroid
