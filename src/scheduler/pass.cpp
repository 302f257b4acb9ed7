// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/pass.h"

namespace toroid {
namespace {

/// As Slurm does, plan on a job without a limit ending after a year. Even the shortest takes up its second.
Seconds plannedLength(const Job& job)
{
    const auto limit = job.terms.timeLimit;
    return limit >= unlimited ? std::chrono::days(365) : std::max(limit, Seconds(1));
}

TimeSpan spanFrom(Time start, const Job& job)
{
    return {start, start + plannedLength(job)};
}

} // namespace

Pass::Pass(const ClusterState& state, const Hardware& hardware)
    : m_state(state)
    , m_hardware(hardware)
    , m_capacity(state.config->nodes.count() - state.index.unavailable.count())
    , m_busy(state.index.busy)
{
    m_freeNodes = m_capacity - m_busy.nodeCount + (state.index.unavailable & m_busy.nodes).count();
    if (std::ranges::adjacent_find(state.partitions, std::not_equal_to(), &Partition::priorityTier)
        != state.partitions.end()) {
        m_queueByTier = state.index.queue;
        std::ranges::stable_sort(m_queueByTier, std::greater(),
                                 [&](JobId id) { return partitionOf(state.job(id)).priorityTier; });
    }
}

const Partition& Pass::partitionOf(const Job& job) const
{
    static const Partition gone{.state = PartitionState::Inactive};
    const auto* partition = m_state.findPartition(job.terms.partition);
    return partition != nullptr ? *partition : gone;
}

std::span<const JobId> Pass::queue() const
{
    return m_queueByTier.empty() ? m_state.index.queue : m_queueByTier;
}

bool Pass::isCandidate(const Job& job)
{
    if (job.hold != Hold::None || job.deferredUntil)
        return false;
    const auto& partition = partitionOf(job);
    auto obstacle = brokenLimit(job.terms, partition, *m_state.config);
    if (partition.state == PartitionState::Down)
        obstacle = WaitReason::PartitionDown;
    else if (partition.state == PartitionState::Inactive)
        obstacle = WaitReason::PartitionInactive;
    if (obstacle) {
        noteReason(job, *obstacle);
        notePlan(job, std::nullopt);
    }
    return !obstacle;
}

Demand Pass::availableDemand(const Job& job) const
{
    auto demand = demandOf(*job.request, job.terms, partitionOf(job), *m_state.config);
    demand.usable -= m_state.index.unavailable;
    return demand;
}

bool Pass::fitsIdleMachine(const Job& job) const
{
    return m_hardware.place(availableDemand(job), {}).has_value();
}

bool Pass::takesAnyNodes(const Job& job) const
{
    const auto& request = *job.request;
    return m_hardware.nodesAreInterchangeable() && request.requiredNodes.empty() && request.excludedNodes.empty()
           && request.maxNodes <= job.terms.size.nodes
           && partitionOf(job).nodes.nextGap(0) >= m_state.config->nodes.count();
}

bool Pass::tryStart(const Job& job, bool backfilled)
{
    const auto span = spanFrom(m_state.now, job);
    if (job.terms.size.nodes > m_freeNodes || (m_plan && !m_plan->staysWithin(mostTakenBeside(job), span)))
        return false;

    auto demand = availableDemand(job);
    demand.usable -= m_setAside;
    auto taken = m_plan ? m_plan->takenDuring(span) : Resources();
    // A job with a range of sizes must not grow into nodes that are promised by number.
    demand.maxNodes = std::min(demand.maxNodes, m_capacity - taken.nodeCount);
    taken.cover(m_busy);
    auto allocation = m_hardware.place(demand, taken);
    if (!allocation)
        return false;

    m_busy += allocation->resources;
    m_freeNodes -= allocation->size.nodes;
    m_started.push_back({span.until, allocation->resources});
    if (m_plan)
        m_plan->hold(asPlanned(allocation->resources), span);
    m_facts.emplace_back(JobStarted{job.id, std::move(*allocation), backfilled});
    return true;
}

std::optional<PlannedStart> Pass::earliestStart(const Job& job, Time latest)
{
    Resources resources{.nodeCount = job.terms.size.nodes};
    std::optional<Demand> demand;
    const auto start = plan().earliest(plannedLength(job), mostTakenBeside(job), latest, [&](TimeSpan span) {
        if (m_byCount)
            return true;
        if (!demand)
            demand = availableDemand(job);
        auto allocation = m_hardware.place(*demand, plan().takenDuring(span));
        if (allocation)
            resources = std::move(allocation->resources);
        return allocation.has_value();
    });
    return start ? std::optional(PlannedStart{*start, std::move(resources)}) : std::nullopt;
}

bool Pass::canKeep(const Job& job, const PlannedStart& start)
{
    const auto span = spanFrom(start.time, job);
    const auto& resources = start.resources;
    if (start.time < m_state.now || !plan().staysWithin(m_capacity - resources.nodeCount, span))
        return false;
    if (m_byCount || resources.nodes.empty())
        return m_byCount && resources.nodes.empty();
    return partitionOf(job).nodes.containsAll(resources.nodes) && !resources.nodes.intersects(m_state.index.unavailable)
           && !resources.clashesWith(plan().takenDuring(span));
}

void Pass::promise(const Job& job, const PlannedStart& start, Seconds resolution)
{
    auto span = spanFrom(start.time, job);
    const auto rounded = roundedUp(span.until, resolution, m_state.origin);
    // Rounding must not reach into another promise: the plan couldn't tell the two apart.
    const TimeSpan extra{span.until, rounded};
    if (rounded > span.until && plan().staysWithin(m_capacity - start.resources.nodeCount, extra)
        && !start.resources.clashesWith(plan().takenDuring(extra)))
        span.until = rounded;
    plan().hold(start.resources, span);
}

void Pass::withdraw(const Job& job, const PlannedStart& start)
{
    plan().release(start.resources, spanFrom(start.time, job));
}

void Pass::noteReason(const Job& job, WaitReason reason)
{
    if (job.reason != reason)
        m_facts.emplace_back(JobWaiting{job.id, reason});
}

void Pass::notePlan(const Job& job, const std::optional<PlannedStart>& start)
{
    if (job.planned != start)
        m_facts.emplace_back(JobPlanned{job.id, start});
}

/// A draining node isn't part of the capacity, so it doesn't count against it either.
Resources Pass::asPlanned(const Resources& held) const
{
    auto resources = m_byCount ? Resources{.nodeCount = held.nodeCount} : held;
    if (!m_state.index.unavailable.empty())
        resources.nodeCount -= (m_state.index.unavailable & held.nodes).count();
    return resources;
}

Plan& Pass::plan()
{
    if (m_plan)
        return *m_plan;

    std::vector<Plan::Release> releases;
    releases.reserve(m_state.index.running.size() + m_started.size());
    for (const JobId id : m_state.index.running) {
        const auto& job = m_state.job(id);
        const auto end =
            job.terms.timeLimit < unlimited ? job.deadline() : spanFrom(job.started.value_or(m_state.now), job).until;
        releases.push_back({end, asPlanned(job.allocation.resources)});
    }
    for (const auto& started : m_started)
        releases.push_back({started.time, asPlanned(started.resources)});
    if (!std::ranges::is_sorted(releases, {}, &Plan::Release::time))
        std::ranges::sort(releases, {}, &Plan::Release::time);
    return m_plan.emplace(m_state.now, std::move(releases));
}

} // namespace toroid
