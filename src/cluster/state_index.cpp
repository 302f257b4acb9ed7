// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/state_index.h"

#include "cluster/suspended_memory.h"
#include "cluster/tracked_resources.h"

#include "base/assert.h"
#include "cluster/apply_parts.h"

#include <numeric>

namespace toroid {
namespace {

/// Orders the waiting, running and finished jobs in the index: by negated priority or by end time, then by the id that
/// users see, then by Job::id.
using SortKey = std::tuple<std::int64_t, JobId, JobId>;

SortKey sortKey(const Job& job)
{
    const auto priorityOrEndTime =
        job.isPending() ? -std::int64_t{job.terms.priority} : unixSeconds(job.ended.value_or(job.deadline()));
    return {priorityOrEndTime, job.arrayTask ? job.arrayTask->arrayId : job.id, job.id};
}

void insertSorted(auto& list, const auto& keyOf, JobId id)
{
    const auto key = keyOf(id);
    if (list.empty() || keyOf(list.back()) < key)
        list.push_back(id);
    else
        list.insert(std::ranges::lower_bound(list, key, {}, keyOf), id);
}

void eraseSorted(auto& list, const auto& keyOf, JobId id)
{
    // Comparing ids is much cheaper than looking up their jobs, so a binary search pays only in a long list.
    constexpr std::size_t shortList = 256;
    const auto position =
        list.size() <= shortList ? std::ranges::find(list, id) : std::ranges::lower_bound(list, keyOf(id), {}, keyOf);
    TOROID_ASSERT(position != list.end() && *position == id);
    list.erase(position);
}

/// `sign` is 1 to insert the id, and -1 to remove it.
void updateIndex(auto& list, const auto& keyOf, JobId id, int sign)
{
    if (sign > 0)
        insertSorted(list, keyOf, id);
    else
        eraseSorted(list, keyOf, id);
}

/// `sign` is 1 to add the job to the lists and the load for its state, and -1 to remove it.
void addToLoad(Counts& total, const Counts& amounts, int sign)
{
    for (const auto& [name, amount] : amounts.items)
        total.add(name, sign * amount);
}

void updateIndex(ClusterState& state, const Job& job, int sign)
{
    auto& index = state.index;
    const auto keyOf = [&](JobId id) { return sortKey(state.job(id)); };
    const auto units = sign * state.config->unitsOf(job.size());
    if (job.isHetComponent() && !job.isFinished())
        updateIndex(index.hetComponents, std::identity(), job.id, sign);
    if (job.request->deadline && job.isPending())
        updateIndex(
            index.withDeadline, [&](JobId id) { return std::pair(latestStartOf(*state.job(id).request), id); }, job.id,
            sign);
    if (job.isPending()) {
        updateIndex(index.queue, keyOf, job.id, sign);
        if (!job.dependencies.list.empty())
            updateIndex(index.dependents, std::identity(), job.id, sign);
        index.load.waitingJobs += sign;
        index.load.waitingUnits += units;
    } else if (job.isRunning()) {
        updateIndex(index.running, keyOf, job.id, sign);
        if (sign > 0)
            index.busy += job.allocation.resources;
        else
            index.busy -= job.allocation.resources;
        index.load.runningJobs += sign;
        index.load.busyUnits += units;
        index.load.busyMemoryMb += sign * job.size().memoryMb;
        addToLoad(index.load.busyGres, heldGresOf(job), sign);
        addToLoad(index.load.busyLicences, job.allocation.resources.licences, sign);
    } else if (job.isSuspended()) {
        updateIndex(index.suspended, std::identity(), job.id, sign);
        if (sign > 0)
            index.busy += heldWhileSuspended(job, *state.config);
        else
            index.busy -= heldWhileSuspended(job, *state.config);
    } else {
        updateIndex(index.finished, keyOf, job.id, sign);
    }
}

/// The user, the account and the partition.
using UsageKey = std::tuple<std::string_view, std::string_view, std::string_view>;

auto usageKeyIn(const ClusterState& state)
{
    return [&](std::size_t position) {
        const auto& usage = state.usage[position];
        return UsageKey(usage.user, usage.account, usage.partition);
    };
}

UsageKey usageKeyOf(const Job& job, const ClusterConfig& config)
{
    return {job.request->user, job.terms.account,
            config.accounting.associations.empty() ? std::string_view() : job.terms.partition};
}

} // namespace

void indexing::add(ClusterState& state, const Job& job)
{
    updateIndex(state, job, 1);
}

void indexing::remove(ClusterState& state, const Job& job)
{
    updateIndex(state, job, -1);
}

void indexing::countUnlisted(ClusterState& state, int sign)
{
    if (sign > 0)
        state.index.busy += state.unlisted;
    else
        state.index.busy -= state.unlisted;
    auto& load = state.index.load;
    for (const auto& share : state.unlisted.shares) {
        load.busyUnits += sign * state.config->unitsOf({.computeNodes = 1, .cpus = share.cpus});
        load.busyMemoryMb += sign * share.memoryMb;
        addToLoad(load.busyGres, share.gres, sign);
    }
}

void indexing::sortQueue(ClusterState& state)
{
    auto& queue = state.index.queue;
    std::vector<SortKey> keys;
    keys.reserve(queue.size());
    for (const JobId id : queue)
        keys.push_back(sortKey(state.job(id)));
    if (std::ranges::is_sorted(keys))
        return;
    std::ranges::sort(keys);
    std::ranges::transform(keys, queue.begin(), [](const SortKey& key) { return std::get<2>(key); });
}

void indexing::sortUsage(ClusterState& state)
{
    auto& order = state.index.usageOrder;
    order.resize(state.usage.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, usageKeyIn(state));
}

std::optional<std::size_t> ClusterState::findUsageOf(const Job& job) const
{
    const auto key = usageKeyOf(job, *config);
    const auto found = std::ranges::lower_bound(index.usageOrder, key, {}, usageKeyIn(*this));
    return found != index.usageOrder.end() && usageKeyIn(*this)(*found) == key ? std::optional(*found) : std::nullopt;
}

Usage& indexing::usageRecordFor(ClusterState& state, const Job& job)
{
    if (const auto found = state.findUsageOf(job))
        return state.usage[*found];
    auto& order = state.index.usageOrder;
    const auto key = usageKeyOf(job, *state.config);
    order.insert(std::ranges::lower_bound(order, key, {}, usageKeyIn(state)), state.usage.size());
    return state.usage.emplace_back(
        Usage{job.terms.account, job.request->user, 0, state.now, std::string(std::get<2>(key))});
}

bool indexing::isConsistent(const ClusterState& state)
{
    const auto& index = state.index;
    const auto indexedJobCount =
        index.queue.size() + index.running.size() + index.suspended.size() + index.finished.size();
    return std::cmp_equal(indexedJobCount, state.jobs.size()) && std::ssize(index.queue) == index.load.waitingJobs
           && std::ssize(index.running) == index.load.runningJobs && index.dependents.size() <= index.queue.size()
           && index.usageOrder.size() == state.usage.size();
}

void rebuildIndex(ClusterState& state)
{
    state.index = {};
    // The jobs are sorted first, so that each is appended to its list rather than inserted.
    std::vector<std::pair<SortKey, const Job*>> jobs;
    for (const auto* job : state.jobs.all()) {
        jobs.emplace_back(sortKey(*job), job);
        if (job->arrayTask)
            state.index.arrays[job->arrayTask->arrayId].push_back(job->id);
    }
    std::ranges::stable_sort(jobs);
    for (const auto& [key, job] : jobs)
        indexing::add(state, *job);
    indexing::countUnlisted(state, 1);
    indexing::sortUsage(state);

    for (auto& [id, tasks] : state.index.arrays)
        std::ranges::stable_sort(tasks, {}, indexing::TaskIndex{state});
    for (int node = 0; node < state.config->nodes.count(); ++node) {
        if (!state.statusOf(node).takesJobs())
            state.index.unavailable.insert(node);
    }
    rebuildLayouts(state);
}

} // namespace toroid
