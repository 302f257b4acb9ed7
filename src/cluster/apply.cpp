// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/cluster_state.h"

#include <tuple>

namespace toroid {
namespace {

/// Orders the jobs within whichever list of the index they belong to.
std::pair<std::int64_t, JobId> sortKey(const Job& job)
{
    if (job.isPending())
        return {-std::int64_t{job.terms.priority}, job.id};
    return {unixSeconds(job.ended.value_or(job.deadline())), job.id};
}

auto placeIn(auto& list, const ClusterState& state, const Job& job)
{
    return std::ranges::lower_bound(list, sortKey(job), {}, [&](JobId id) { return sortKey(state.job(id)); });
}

void addToIndex(ClusterState& state, const Job& job)
{
    auto& index = state.index;
    if (job.isPending()) {
        index.queue.insert(placeIn(index.queue, state, job), job.id);
        index.load.waitingJobs += 1;
        index.load.waitingNodes += job.size().computeNodes;
    } else if (job.isRunning()) {
        index.running.insert(placeIn(index.running, state, job), job.id);
        index.busy += job.allocation.resources;
        index.load.runningJobs += 1;
        index.load.busyNodes += job.size().computeNodes;
    } else {
        index.finished.insert(placeIn(index.finished, state, job), job.id);
    }
}

void removeFromIndex(ClusterState& state, const Job& job)
{
    auto& index = state.index;
    if (job.isPending()) {
        index.queue.erase(placeIn(index.queue, state, job));
        index.load.waitingJobs -= 1;
        index.load.waitingNodes -= job.size().computeNodes;
    } else if (job.isRunning()) {
        index.running.erase(placeIn(index.running, state, job));
        index.busy -= job.allocation.resources;
        index.load.runningJobs -= 1;
        index.load.busyNodes -= job.size().computeNodes;
    } else {
        index.finished.erase(placeIn(index.finished, state, job));
    }
}

/// Forgets what the scheduler thought of a waiting job, and shows what keeps it from being considered at all.
void resetWait(Job& job)
{
    job.planned.reset();
    if (job.hold != Hold::None)
        job.reason = job.hold == Hold::User ? WaitReason::HeldByUser : WaitReason::HeldByAdmin;
    else
        job.reason = job.deferredUntil ? WaitReason::BeginTime : WaitReason::None;
}

class Applier {
public:
    explicit Applier(ClusterState& state)
        : m_state(state)
    {
    }

    void operator()(const ClockAdvanced& /*fact*/) const {}
    void operator()(const CommandAccepted& /*fact*/) const {}
    void operator()(const PassTimers& fact) const { m_state.timers = fact; }
    void operator()(const NodesChanged& fact) const { setStatus(fact.nodes, fact.status); }
    void operator()(const PartitionChanged& fact) const { putPartition(m_state.partitions, fact.partition); }

    void operator()(const PartitionDeleted& fact) const
    {
        std::erase_if(m_state.partitions, [&](const Partition& partition) { return partition.name == fact.name; });
    }

    void operator()(const Configured& fact) const
    {
        const auto earlier = std::exchange(m_state.config, fact.config);
        const auto earlierStatuses = std::exchange(m_state.nodeStatuses, {});
        m_state.partitions = fact.config->partitions;
        for (const auto& [nodes, status] : fact.config->initialStatuses)
            setStatus(nodes, status);
        if (earlier)
            carryOver(earlier->nodes, earlierStatuses);
        else
            m_state.origin = m_state.now;
        rebuildIndex(m_state);
    }

    void operator()(const JobSubmitted& fact) const
    {
        if (const auto* namesake = m_state.jobs.find(fact.id))
            removeFromIndex(m_state, *namesake);
        Job job{.id = fact.id, .request = fact.request, .terms = fact.terms, .submitted = m_state.now};
        job.hold = fact.request->hold ? Hold::User : Hold::None;
        if (fact.request->begin > m_state.now)
            job.deferredUntil = fact.request->begin;
        resetWait(job);
        addToIndex(m_state, m_state.jobs.put(fact.id, std::move(job)));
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
        if (auto* job = pendingJob(fact.id)) {
            job->hold = fact.hold;
            resetWait(*job);
        }
    }

    void operator()(const JobEligible& fact) const
    {
        if (auto* job = pendingJob(fact.id)) {
            job->deferredUntil.reset();
            resetWait(*job);
        }
    }

    void operator()(const JobWaiting& fact) const
    {
        if (auto* job = pendingJob(fact.id))
            job->reason = fact.reason;
    }

    void operator()(const JobPlanned& fact) const
    {
        if (auto* job = pendingJob(fact.id))
            job->planned = fact.start;
    }

    void operator()(const JobStarted& fact) const
    {
        leaveQueue(fact.id, JobState::Running, [&](Job& job) {
            job.started = m_state.now;
            job.ended.reset();
            job.allocation = fact.allocation;
            job.backfilled = fact.backfilled;
            job.startNumber = ++m_state.startCount;
        });
    }

    void operator()(const JobEnded& fact) const
    {
        leaveQueue(fact.id, fact.state, [&](Job& job) {
            job.ended = m_state.now;
            job.exitCode = fact.exitCode;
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
                      .restarts = job.restarts + 1};
            resetWait(job);
        });
    }

private:
    [[nodiscard]] Job* pendingJob(JobId id) const
    {
        auto* job = m_state.jobs.edit(id);
        return job != nullptr && job->isPending() ? job : nullptr;
    }

    /// For changes that may move a job within the index.
    void reindex(JobId id, const auto& change) const
    {
        if (auto* job = m_state.jobs.edit(id)) {
            removeFromIndex(m_state, *job);
            change(*job);
            addToIndex(m_state, *job);
        }
    }

    void leaveQueue(JobId id, JobState state, const auto& change) const
    {
        reindex(id, [&](Job& job) {
            job.state = state;
            job.hold = Hold::None;
            job.deferredUntil.reset();
            resetWait(job);
            change(job);
        });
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

    /// Nodes are known by their place in the configuration, so a new one renumbers them.
    void carryOver(const NodeTable& earlier, const SharedTable<NodeStatus>& earlierStatuses) const
    {
        const auto& nodes = m_state.config->nodes;
        for (int node = 0; node < earlier.count(); ++node) {
            if (const auto* status = earlierStatuses.find(node); status != nullptr && !status->future)
                setStatus(nodes.renumbered({node}, earlier), *status);
        }
        for (const auto* known : m_state.jobs.all()) {
            auto& job = *m_state.jobs.edit(known->id);
            job.planned.reset();
            job.allocation.resources.nodes = nodes.renumbered(job.allocation.resources.nodes, earlier);
        }
    }

    ClusterState& m_state;
};

void forgetOldJobs(ClusterState& state)
{
    // As in Slurm, MinJobAge=0 keeps them for good.
    if (!state.config || state.config->minJobAge == Seconds())
        return;
    auto& finished = state.index.finished;
    while (!finished.empty() && state.job(finished.front()).ended <= state.now - state.config->minJobAge) {
        state.jobs.erase(finished.front());
        finished.pop_front();
    }
}

} // namespace

void apply(ClusterState& state, const Event& event)
{
    state.now = event.time;
    forgetOldJobs(state);
    std::visit(Applier(state), event.fact);
}

void rebuildIndex(ClusterState& state)
{
    state.index = {};
    for (const auto* job : state.jobs.all())
        addToIndex(state, *job);
    for (int node = 0; node < state.config->nodes.count(); ++node) {
        if (!state.statusOf(node).takesJobs())
            state.index.unavailable.insert(node);
    }
}

} // namespace toroid
