// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/state_index.h"

#include "base/assert.h"
#include "cluster/account_records.h"
#include "cluster/apply_parts.h"
#include "cluster/apply_usage.h"
#include "cluster/job_reservations.h"

#include <ranges>

namespace toroid {
namespace {

void rememberBlockingReason(Job& job)
{
    using enum WaitReason;
    if (job.reason == None || job.reason == Priority || job.reason == Resources || job.hold != Hold::None)
        return;
    const auto name = reasonNameOf(job);
    job.lastBlockingReason = name.substr(0, name.find(','));
}

/// Clears the scheduler's plan and reason for a waiting job. If a hold, dependency or begin time makes the job
/// ineligible, that becomes its reason.
void resetPlanAndReason(Job& job, Time now)
{
    job.planned.reset();
    job.slurmReasonName.clear();
    if (job.hold != Hold::None)
        job.reason = job.hold == Hold::User ? WaitReason::HeldByUser : WaitReason::HeldByAdmin;
    else if (!job.dependencies.list.empty())
        job.reason = job.dependencies.canNeverBeMet() ? WaitReason::DependencyNeverSatisfied : WaitReason::Dependency;
    else
        job.reason = job.deferredUntil ? WaitReason::BeginTime : WaitReason::None;
    job.eligibleSince = job.reason == WaitReason::None ? std::optional(job.eligibleSince.value_or(now)) : std::nullopt;
    rememberBlockingReason(job);
}

void endSuspension(Job& job, Time now)
{
    const auto length = now - job.suspendedSince.value_or(now);
    job.suspendedFor += length;
    job.suspendedSince.reset();
    job.resumesAutomatically = false;
    job.waitsForTimeSlice = false;
    for (auto& step : job.steps) {
        // A pending step is skipped, because its `dueAt` is moved by its whole wait when it starts.
        if (step.dueAt && !step.ended && step.state != JobState::Pending)
            *step.dueAt += length;
    }
}

class JobApplier {
public:
    explicit JobApplier(ClusterState& state)
        : m_state(state)
    {
    }

    void operator()(const JobSubmitted& fact) const
    {
        Job job{.id = fact.id,
                .request = fact.request,
                .terms = fact.terms,
                .hold = fact.hold,
                .submitted = m_state.now,
                .restarts = fact.restarts,
                .dependencies = fact.dependencies};
        if (fact.request->begin > m_state.now)
            job.deferredUntil = fact.request->begin;
        resetPlanAndReason(job, m_state.now);
        for (const int index : fact.array.indexes) {
            job.id = firstArrayTaskId + static_cast<JobId>(m_state.arrayTasksCreated++);
            job.arrayTask = ArrayTask{fact.id, index, fact.array.throttle, fact.id};
            storeJob(Job(job));
            // Insert in order of index, because a poll of a real cluster may find a task later than its higher-numbered
            // siblings.
            auto& tasks = m_state.index.arrays[fact.id];
            tasks.insert(
                std::ranges::upper_bound(tasks, job.userFacingId().arrayIndex, {}, indexing::TaskIndex{m_state}),
                job.id);
        }
        if (!job.arrayTask)
            storeJob(std::move(job));
        m_state.lastJobId = std::max(m_state.lastJobId, fact.id);
        ++m_state.submissionCount;
    }

    void operator()(const JobChanged& fact) const
    {
        reindex(fact.id, [&](Job& job) {
            if (job.terms.size != fact.terms.size || job.terms.partition != fact.terms.partition
                || job.terms.timeLimit < fact.terms.timeLimit)
                job.planned.reset();
            job.request = fact.request;
            job.terms = fact.terms;
        });
    }

    void operator()(const JobHeld& fact) const
    {
        changePendingJob(fact.id, [&](Job& job) { job.hold = fact.hold; });
        if (fact.hold != Hold::None)
            freeNodesKeptForJob(m_state, fact.id);
    }
    void operator()(const JobEligible& fact) const
    {
        changePendingJob(fact.id, [](Job& job) { job.deferredUntil.reset(); });
    }
    void operator()(const JobDeferred& fact) const
    {
        changePendingJob(fact.id, [&](Job& job) { job.deferredUntil = fact.notBefore; });
    }
    void operator()(const DependenciesChanged& fact) const
    {
        changePendingJob(fact.id, [&](Job& job) { job.dependencies = fact.remaining; });
    }

    void operator()(const JobWaiting& fact) const
    {
        if (auto* job = pendingJob(fact.id)) {
            job->reason = fact.reason;
            job->slurmReasonName = fact.slurmReasonName;
            rememberBlockingReason(*job);
        }
    }

    void operator()(const JobPlanned& fact) const
    {
        if (auto* job = pendingJob(fact.id))
            job->planned = fact.start;
    }

    void operator()(const ThrottleChanged& fact) const
    {
        for (const auto* storedJob : m_state.jobsNamed({fact.arrayId})) {
            if (auto& task = m_state.jobs.edit(storedJob->id)->arrayTask)
                task->throttle = fact.throttle;
        }
    }

    void operator()(const PrioritiesChanged& fact) const
    {
        for (std::size_t i = 0; i < std::min(fact.ids.size(), fact.priorities.size()); ++i) {
            if (auto* job = m_state.jobs.edit(fact.ids[i]); job != nullptr && !job->isFinished())
                job->terms.priority = fact.priorities[i];
        }
        indexing::sortQueue(m_state);
    }

    void operator()(const JobStarted& fact) const
    {
        setNonPendingState(fact.id, JobState::Running, [&](Job& job) {
            // A starting task gets a raw id of its own, except for the last, which keeps the array's.
            if (job.arrayTask && fact.rawId)
                job.arrayTask->rawId = *fact.rawId;
            else if (job.arrayTask && job.arrayTask->rawId == job.arrayTask->arrayId
                     && anotherPendingTaskHasArrayId(job, job.arrayTask->arrayId))
                job.arrayTask->rawId = ++m_state.lastJobId;
            m_state.lastJobId = std::max(m_state.lastJobId, fact.rawId.value_or(0));
            job.terms = fact.terms.value_or(job.terms);
            job.started = m_state.now;
            job.ended.reset();
            job.allocation = fact.allocation;
            recordChoicesMade(job);
            job.backfilled = fact.backfilled;
            job.startNumber = ++m_state.startCount;
        });
    }

    void operator()(const JobSuspended& fact) const
    {
        setNonPendingState(fact.id, JobState::Suspended, [&](Job& job) {
            job.suspendedSince = job.suspendedSince.value_or(m_state.now);
            job.resumesAutomatically = fact.resumesAutomatically;
            job.waitsForTimeSlice = fact.waitsForTimeSlice;
        });
    }

    void operator()(const GraceTimeBegan& fact) const
    {
        const auto* job = m_state.jobs.find(fact.id);
        if (job != nullptr && job->isRunning() && m_state.gracePeriodOf(fact.id) == nullptr)
            m_state.gracePeriods.push_back({fact.id, {m_state.now, fact.until}, fact.mode});
    }

    void operator()(const JobResized& fact) const
    {
        reindex(fact.id, [&](Job& job) {
            chargeLostNodes(m_state, job, fact);
            job.allocation.resources = fact.resources;
            job.allocation.size = fact.size;
            job.terms.billing = fact.billing;
        });
        if (m_state.power)
            updateJobPower(m_state);
    }

    void operator()(const JobResumed& fact) const
    {
        setNonPendingState(fact.id, JobState::Running, [&](Job& job) {
            endSuspension(job, m_state.now);
            job.lastResumed = m_state.now;
        });
    }

    void operator()(const JobEnded& fact) const
    {
        setNonPendingState(fact.id, fact.state, [&](Job& job) {
            endSuspension(job, m_state.now);
            job.ended = m_state.now;
            job.exitCode = fact.exitCode;
            for (auto& step : job.steps) {
                step.started = step.state == JobState::Pending ? m_state.now : step.started;
                step.state = step.ended ? step.state : JobState::Cancelled;
                step.ended = step.ended.value_or(m_state.now);
            }
            chargeUsage(m_state, job);
            std::erase_if(m_state.gracePeriods, [&](const GracePeriod& grace) { return grace.job == job.id; });
            releaseNodesOf(job, m_state);
        });
    }

    void operator()(const JobRequeued& fact) const
    {
        reindex(fact.id, [&](Job& job) {
            job = Job{.id = job.id,
                      .request = job.request,
                      .terms = job.terms,
                      .submitted = m_state.now,
                      .deferredUntil = fact.notBefore,
                      .restarts = job.restarts + 1,
                      .arrayTask = job.arrayTask};
            restoreChoices(job);
            resetPlanAndReason(job, m_state.now);
        });
    }

    void operator()(const RunMeasured& fact) const
    {
        if (auto* job = m_state.jobs.edit(fact.id))
            job->measured = fact.measurement;
    }

    void operator()(const OverheadChanged& fact) const
    {
        reindex(fact.id, [&](Job& job) { job.allocation.overhead = fact.overhead; });
    }

    void operator()(const StepChanged& fact) const
    {
        if (auto* job = m_state.jobs.edit(fact.id)) {
            const auto existing = std::ranges::find(job->steps, fact.step.number, &Step::number);
            (existing != job->steps.end() ? *existing : job->steps.emplace_back()) = fact.step;
        }
    }

private:
    void storeJob(Job&& job) const
    {
        const auto id = job.id;
        if (const auto* existing = m_state.jobs.find(id))
            indexing::remove(m_state, *existing);
        indexing::add(m_state, m_state.jobs.put(id, std::move(job)));
    }

    /// Whether another waiting task still has the array's id as its raw id. Tasks start in order, so the search begins
    /// at the last.
    [[nodiscard]] bool anotherPendingTaskHasArrayId(const Job& job, JobId arrayId) const
    {
        const auto& tasks = m_state.index.arrays[arrayId];
        return std::ranges::any_of(std::views::reverse(tasks), [&](JobId id) {
            const auto& other = m_state.job(id);
            return id != job.id && other.isPending() && other.arrayTask && other.arrayTask->rawId == arrayId;
        });
    }

    [[nodiscard]] Job* pendingJob(JobId id) const
    {
        auto* job = m_state.jobs.edit(id);
        return job != nullptr && job->isPending() ? job : nullptr;
    }

    /// Applies a change that may move the job within the index.
    void reindex(JobId id, const auto& change) const
    {
        if (auto* job = m_state.jobs.edit(id)) {
            indexing::remove(m_state, *job);
            change(*job);
            indexing::add(m_state, *job);
        }
    }

    /// Applies a change to a waiting job, and works out again whether it is eligible.
    void changePendingJob(JobId id, const auto& change) const
    {
        if (pendingJob(id) == nullptr)
            return;
        reindex(id, [&](Job& job) {
            change(job);
            resetPlanAndReason(job, m_state.now);
        });
    }

    /// Sets a state other than Pending, and clears everything that the job was waiting for.
    void setNonPendingState(JobId id, JobState state, const auto& change) const
    {
        freeNodesKeptForJob(m_state, id);
        reindex(id, [&](Job& job) {
            job.state = state;
            job.hold = Hold::None;
            job.deferredUntil.reset();
            job.dependencies = {};
            resetPlanAndReason(job, m_state.now);
            change(job);
        });
    }

    ClusterState& m_state;
};

class MachineApplier {
public:
    explicit MachineApplier(ClusterState& state)
        : m_state(state)
    {
    }

    void operator()(const ClockAdvanced& /*fact*/) const {}
    void operator()(const CommandAccepted& /*fact*/) const {}
    void operator()(const ControllerReachabilityChanged& /*fact*/) const {}
    void operator()(const UsageReported& fact) const
    {
        m_state.usage = fact.usage;
        indexing::sortUsage(m_state);
    }
    void operator()(const UsageReset& fact) const { resetUsage(m_state, fact); }
    void operator()(const UnlistedUseChanged& fact) const
    {
        indexing::countUnlisted(m_state, -1);
        auto& unlisted = m_state.unlisted;
        for (const auto& share : fact.shares)
            unlisted.nodes.erase(share.node);
        std::erase_if(unlisted.shares, [&](const NodeShare& share) { return !unlisted.nodes.contains(share.node); });
        for (const auto& share : fact.shares) {
            if (share.isUsed()) {
                unlisted.nodes.insert(share.node);
                unlisted.shares.push_back(share);
            }
        }
        std::ranges::sort(unlisted.shares, {}, &NodeShare::node);
        indexing::countUnlisted(m_state, 1);
    }
    void operator()(const AccountingChanged& fact) const
    {
        auto config = std::make_shared<ClusterConfig>(*m_state.config);
        applyAccountingChange(config->accounting, fact);
        m_state.config = std::move(config);
    }
    void operator()(const LayoutChanged& fact) const { applyLayoutChange(m_state, fact); }
    void operator()(const PowerCapChanged& fact) const { m_state.powerCap = fact.watts; }
    void operator()(const PassTimers& fact) const { m_state.timers = fact; }
    void operator()(const NodesChanged& fact) const
    {
        setStatus(fact.nodes, fact.status);
        if (fact.status.takesJobs())
            markNodesLastBusy(m_state, fact.nodes, m_state.now);
        updateIdlePower(m_state);
    }
    void operator()(const PartitionChanged& fact) const { putPartition(m_state.partitions, fact.partition); }
    void operator()(const PartitionDeleted& fact) const { eraseNamed(m_state.partitions, fact.name); }
    void operator()(const ReservationDeleted& fact) const { eraseNamed(m_state.reservations, fact.name); }

    void operator()(const BlockDeleted& fact) const { eraseNamed(m_state.blocks, fact.name); }
    void operator()(const FaultsChanged& fact) const { m_state.faults = fact.faults; }

    void operator()(const BlockChanged& fact) const
    {
        auto& list = m_state.blocks;
        const auto existing = std::ranges::find(list, fact.block.name, &Block::name);
        m_state.blocksCreated += existing == list.end() ? 1 : 0;
        (existing != list.end() ? *existing : list.emplace_back()) = fact.block;
    }

    void operator()(const FrontEndChanged& fact) const
    {
        eraseNamed(m_state.frontEnds, fact.frontEnd.name);
        if (!fact.frontEnd.status.takesJobs())
            m_state.frontEnds.push_back(fact.frontEnd);
    }

    void operator()(const ReservationChanged& fact) const
    {
        auto& list = m_state.reservations;
        eraseNamed(list, fact.reservation.name);
        list.insert(std::ranges::lower_bound(list, fact.reservation.name, {}, &Reservation::name), fact.reservation);
    }

    void operator()(const Configured& fact) const
    {
        const auto oldConfig = std::exchange(m_state.config, fact.config);
        if (oldConfig && fact.changesOnlyNodeAttributes)
            return;
        const auto oldStatuses = std::exchange(m_state.nodeStatuses, {});
        m_state.partitions = fact.config->partitions;
        for (const auto& [nodes, status] : fact.config->initialStatuses)
            setStatus(nodes, status);
        if (oldConfig)
            renumberNodes(oldConfig->nodes, oldStatuses);
        else
            m_state.origin = m_state.now;
        for (const auto& frontEnd : fact.config->frontEndSettings) {
            if (m_state.statusOfFrontEnd(frontEnd.name).takesJobs())
                (*this)(FrontEndChanged{{frontEnd.name, frontEnd.initialStatus}});
        }
        m_state.layoutEdits.clear();
        if (!oldConfig || oldConfig->power.capWatts != fact.config->power.capWatts)
            m_state.powerCap = fact.config->power.capWatts;
        reconfigureNodeActivity(m_state, oldConfig.get());
        rebuildIndex(m_state);
        updateJobPower(m_state);
    }

private:
    static void eraseNamed(auto& list, const std::string& name)
    {
        std::erase_if(list, [&](const auto& item) { return item.name == name; });
    }

    void setStatus(const Bitset& nodes, const NodeStatus& status) const
    {
        for (const int node : nodes) {
            if (status.takesJobs())
                m_state.nodeStatuses.erase(node);
            else
                m_state.nodeStatuses.put(node, status);
        }
        if (status.takesJobs())
            m_state.index.unavailable -= nodes;
        else
            m_state.index.unavailable |= nodes;
    }

    /// Nodes are numbered by their position in the configuration, so a new configuration renumbers them.
    void renumberNodes(const NodeTable& oldNodes, const SharedTable<NodeStatus>& oldStatuses) const
    {
        const auto& nodes = m_state.config->nodes;
        for (int node = 0; node < oldNodes.count(); ++node) {
            const auto* status = oldStatuses.find(node);
            const auto newIndex = status != nullptr ? nodes.find(oldNodes[node].name) : std::nullopt;
            // Only the new configuration decides whether a node is future or invalid. Any other status is carried over.
            if (newIndex && !status->future && !status->invalid && !m_state.statusOf(*newIndex).invalid)
                setStatus({*newIndex}, *status);
        }
        const auto renumber = [&](auto& resources) {
            resources.nodes = nodes.renumbered(resources.nodes, oldNodes);
            for (auto& share : resources.shares)
                share.node = nodes.renumbered({share.node}, oldNodes).next(0);
            std::erase_if(resources.shares, [](const NodeShare& share) { return share.node == Bitset::none; });
        };
        std::ranges::for_each(m_state.reservations, renumber);
        renumber(m_state.unlisted);
        for (const auto* storedJob : m_state.jobs.all()) {
            auto& job = *m_state.jobs.edit(storedJob->id);
            job.planned.reset();
            renumber(job.allocation.resources);
            for (auto& rebooted : job.allocation.reboots)
                rebooted.nodes = nodes.renumbered(rebooted.nodes, oldNodes);
        }
    }

    ClusterState& m_state;
};

// NOLINTNEXTLINE(misc-multiple-inheritance): one overload set for std::visit
struct Applier : JobApplier, MachineApplier, BootApplier {
    using BootApplier::operator();
    using JobApplier::operator();
    using MachineApplier::operator();
};

void forgetOldJobs(ClusterState& state)
{
    // As in Slurm, MinJobAge=0 keeps finished jobs for ever.
    if (!state.config || state.config->minJobAge == Seconds())
        return;
    auto& finished = state.index.finished;
    for (; !finished.empty() && state.job(finished.front()).ended <= state.now - state.config->minJobAge;
         finished.pop_front()) {
        if (const auto task = state.job(finished.front()).arrayTask) {
            auto& tasks = state.index.arrays[task->arrayId];
            tasks.erase(std::ranges::find(tasks, finished.front()));
            if (tasks.empty())
                state.index.arrays.erase(task->arrayId);
        }
        state.jobs.erase(finished.front());
    }
}

} // namespace

void apply(ClusterState& state, const Event& event)
{
    const auto elapsed = event.time - std::exchange(state.now, event.time);
    for (auto& reservation : state.reservations) {
        if (reservation.flags.isTimeFloat)
            reservation.span = {reservation.span.from + elapsed, reservation.span.until + elapsed};
    }
    forgetOldJobs(state);
    endHoldsOnNodes(state);
    if (state.config || std::holds_alternative<Configured>(event.fact))
        std::visit(Applier{JobApplier(state), MachineApplier(state), BootApplier(state)}, event.fact);
    updateLoadPower(state);
    TOROID_ASSERT(indexing::isConsistent(state));
}

} // namespace toroid
