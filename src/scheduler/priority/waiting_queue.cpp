// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/waiting_queue.h"

#include "base/assert.h"

namespace toroid {
namespace {

constexpr auto positionOfEntry = [](const std::unique_ptr<QueueEntry>& entry) -> const QueueEntry::Position& {
    return entry->position;
};

/// Returns the first entry that begins behind the position.
auto firstEntryBehind(auto& list, const QueueEntry::Position& position)
{
    // Most jobs are added at the end.
    return list.empty() || list.back()->position <= position
               ? list.end()
               : std::ranges::upper_bound(list, position, {}, positionOfEntry);
}

bool showsSameStatus(const QueueEntry& entry, const Job& job)
{
    return entry.reason == job.reason && entry.isPlanned == job.planned.has_value()
           && entry.slurmReasonName == job.slurmReasonName;
}

void copyStatus(QueueEntry& entry, const Job& job)
{
    entry.reason = job.reason;
    entry.isPlanned = job.planned.has_value();
    entry.slurmReasonName = job.slurmReasonName;
}

} // namespace

bool isEligible(const Job& job)
{
    return job.hold == Hold::None && !job.deferredUntil && job.dependencies.list.empty();
}

int tierOf(const Job& job, const ClusterState& state)
{
    const auto& options = job.terms.candidatePartitions;
    const auto* partition = state.findPartition(options.empty() ? job.terms.partition : options.front().partition);
    return partition != nullptr ? partition->priorityTier : 0;
}

WaitingQueue::WaitingQueue(const ClusterState& state, bool joinsTasks)
    : m_state(state)
    , m_joinsTasks(joinsTasks)
    , m_hasTiers(std::ranges::adjacent_find(state.partitions, std::not_equal_to(), &Partition::priorityTier)
                 != state.partitions.end())
{
    for (const JobId id : state.index.queue)
        add(state.job(id), nullptr);
}

QueueEntry::Position WaitingQueue::positionOf(const Job& job) const
{
    return {m_hasTiers ? -tierOf(job, m_state) : 0, ~job.terms.priority,
            job.arrayTask ? job.arrayTask->arrayId : job.id, job.id};
}

WaitingQueue::EntryList& WaitingQueue::listOf(const Job& job)
{
    return isEligible(job) ? m_eligible : m_ineligible;
}

void WaitingQueue::count(const Job& job, int sign)
{
    if (job.isPending() && sign > 0)
        add(job, nullptr);
    else if (job.isPending())
        remove(job);
}

void WaitingQueue::add(const Job& job, std::shared_ptr<StartConditions> conditions)
{
    auto& list = listOf(job);
    m_ineligibleJobCount += isEligible(job) ? 0 : 1;
    const auto position = positionOf(job);
    const auto next = firstEntryBehind(list, position);
    if (next != list.begin() && canJoin(**std::prev(next), job)) {
        ++(*std::prev(next))->endId;
        return;
    }
    auto& entry = **list.insert(next, std::make_unique<QueueEntry>());
    entry.position = position;
    entry.endId = job.id + 1;
    entry.nodes = job.terms.candidatePartitions.empty() ? job.terms.size.nodes : 0;
    entry.conditions = std::move(conditions);
    entry.isHetComponent = job.isHetComponent();
    copyStatus(entry, job);
}

/// A task may have been changed or requeued on its own.
bool WaitingQueue::canJoin(const QueueEntry& entry, const Job& job) const
{
    if (!m_joinsTasks || !job.arrayTask || entry.endId != job.id
        || entry.position.userFacingId != job.arrayTask->arrayId || !showsSameStatus(entry, job))
        return false;
    const auto& previous = m_state.job(job.id - 1);
    return previous.arrayTask && previous.arrayTask->throttle == job.arrayTask->throttle
           && previous.request == job.request && previous.terms == job.terms
           && previous.eligibleSince == job.eligibleSince && previous.restarts == 0 && job.restarts == 0;
}

void WaitingQueue::remove(const Job& job)
{
    auto& list = listOf(job);
    m_ineligibleJobCount -= isEligible(job) ? 0 : 1;
    const auto next = firstEntryBehind(list, positionOf(job));
    TOROID_ASSERT(next != list.begin());
    auto& entry = **std::prev(next);
    TOROID_ASSERT(entry.firstId() <= job.id && job.id < entry.endId);
    if (entry.ids().size() == 1) {
        list.erase(std::prev(next));
    } else if (job.id == entry.firstId()) {
        ++entry.position.id;
    } else if (job.id + 1 == entry.endId) {
        --entry.endId;
    } else {
        auto laterTasks = std::make_unique<QueueEntry>(entry);
        laterTasks->position.id = job.id + 1;
        entry.endId = job.id;
        list.insert(next, std::move(laterTasks));
    }
}

void WaitingQueue::update(const Job& job)
{
    auto& entry = **std::prev(firstEntryBehind(listOf(job), positionOf(job)));
    if (showsSameStatus(entry, job))
        return;
    if (!entry.isArray()) {
        copyStatus(entry, job);
        return;
    }
    auto conditions = entry.conditions;
    remove(job);
    add(job, std::move(conditions));
}

void WaitingQueue::sortAgain()
{
    std::vector<const Job*> separatedTasks;
    for (auto* list : {&m_eligible, &m_ineligible}) {
        for (const auto& entry : *list) {
            const auto priority = m_state.job(entry->firstId()).terms.priority;
            entry->position.invertedPriority = ~priority;
            auto end = entry->firstId() + 1;
            while (end < entry->endId && m_state.job(end).terms.priority == priority)
                ++end;
            for (const JobId id : entry->idsFrom(end))
                separatedTasks.push_back(&m_state.job(id));
            entry->endId = end;
        }
        std::ranges::sort(*list, {}, positionOfEntry);
    }
    for (const auto* task : separatedTasks) {
        m_ineligibleJobCount -= isEligible(*task) ? 0 : 1;
        add(*task, nullptr);
    }
}

const QueueEntry& WaitingQueue::entryOf(const Job& job) const
{
    return **std::prev(firstEntryBehind(isEligible(job) ? m_eligible : m_ineligible, positionOf(job)));
}

bool WaitingQueue::hasIneligibleBehind(const QueueEntry& entry) const
{
    return !m_ineligible.empty() && m_ineligible.back()->position > entry.position;
}

int WaitingQueue::countIneligibleAhead(const QueueEntry* entry) const
{
    if (entry == nullptr)
        return m_ineligibleJobCount;
    int count = 0;
    for (const auto& ahead :
         std::ranges::subrange(m_ineligible.begin(), firstEntryBehind(m_ineligible, entry->position)))
        count += static_cast<int>(ahead->ids().size());
    return count;
}

} // namespace toroid
