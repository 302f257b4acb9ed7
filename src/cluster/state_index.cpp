// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/state_index.h"

#include "cluster/apply_facility.h"

namespace toroid {
namespace {

/// Orders the jobs within whichever list of the index they belong to.
std::tuple<std::int64_t, JobId, JobId> sortKey(const Job& job)
{
    const auto first =
        job.isPending() ? -std::int64_t{job.terms.priority} : unixSeconds(job.ended.value_or(job.deadline()));
    return {first, job.task ? job.task->arrayId : job.id, job.id};
}

/// `sign` is 1 to put the id in, and -1 to take it out.
void change(auto& list, const auto& keyOf, JobId id, int sign)
{
    const auto place = std::ranges::lower_bound(list, keyOf(id), {}, keyOf);
    if (sign > 0)
        list.insert(place, id);
    else
        list.erase(place);
}

void change(ClusterState& state, const Job& job, int sign)
{
    auto& index = state.index;
    const auto keyOf = [&](JobId id) { return sortKey(state.job(id)); };
    const auto units = sign * state.config->unitsOf(job.size());
    if (job.isPending()) {
        change(index.queue, keyOf, job.id, sign);
        if (!job.dependencies.list.empty())
            change(index.dependents, std::identity(), job.id, sign);
        index.load.waitingJobs += sign;
        index.load.waitingUnits += units;
    } else if (job.isRunning()) {
        change(index.running, keyOf, job.id, sign);
        if (sign > 0)
            index.busy += job.allocation.resources;
        else
            index.busy -= job.allocation.resources;
        index.load.runningJobs += sign;
        index.load.busyUnits += units;
    } else if (job.isSuspended()) {
        change(index.suspended, std::identity(), job.id, sign);
    } else {
        change(index.finished, keyOf, job.id, sign);
    }
}

} // namespace

void indexing::add(ClusterState& state, const Job& job)
{
    change(state, job, 1);
}

void indexing::remove(ClusterState& state, const Job& job)
{
    change(state, job, -1);
}

void indexing::sortQueue(ClusterState& state)
{
    std::ranges::sort(state.index.queue, {}, [&](JobId id) { return sortKey(state.job(id)); });
}

void rebuildIndex(ClusterState& state)
{
    state.index = {};
    for (const auto* job : state.jobs.all()) {
        indexing::add(state, *job);
        if (job->task)
            state.index.arrays[job->task->arrayId].push_back(job->id);
    }
    for (auto& [id, tasks] : state.index.arrays)
        std::ranges::stable_sort(tasks, {}, indexing::TaskIndex{state});
    for (int node = 0; node < state.config->nodes.count(); ++node) {
        if (!state.statusOf(node).takesJobs())
            state.index.unavailable.insert(node);
    }
    FacilityApplier(state).rebuild();
}

} // namespace toroid
