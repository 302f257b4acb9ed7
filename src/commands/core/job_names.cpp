// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/job_names.h"

#include "cluster/het_jobs.h"
#include "commands/core/steps.h"

#include <map>
#include <set>

namespace toroid {
namespace {

constexpr auto npos = std::string_view::npos;

/// Splits lists of job ids at commas and blanks, except inside brackets.
Words splitJobList(Arguments words)
{
    Words items;
    for (const auto& word : words) {
        items.emplace_back();
        bool isInBrackets = false;
        for (const char c : word) {
            isInBrackets = c == '[' || (isInBrackets && c != ']');
            if (!isInBrackets && (c == ',' || isBlank(c)))
                items.emplace_back();
            else
                items.back() += c;
        }
    }
    std::erase(items, "");
    return items;
}

Result<JobSelector> parseSelector(std::string_view text, StepIds stepIds)
{
    JobSelector selector{.text = excerpt(text)};
    if (const auto dot = text.find('.'); dot != npos && stepIds == StepIds::Allowed) {
        const auto step = text.substr(dot + 1);
        selector.step = step == "batch" ? batchStep : TRY(parseCount(step));
        text = text.substr(0, dot);
    }
    if (text.find('+') != npos) {
        const auto reference = TRY(parseJobReference(text));
        selector.id = reference.id;
        selector.hetOffset = reference.hetOffset;
        return selector;
    }
    const auto underscore = text.find('_');
    selector.id = static_cast<JobId>(TRY(parseCount(text.substr(0, underscore), 1)));
    if (underscore != npos && text.substr(underscore) != "_*") {
        auto tasks = text.substr(underscore + 1);
        if (tasks.starts_with('[') && tasks.ends_with(']'))
            tasks = tasks.substr(1, tasks.size() - 2);
        selector.tasks = TRY(parseArraySpec(tasks)).indexes;
    }
    return selector;
}

/// Pending tasks with equal keys share a line. Wait reasons that only reflect the place in the queue count as equal.
auto foldingKey(const Job& job)
{
    const bool waitsItsTurn = job.reason == WaitReason::Resources || job.reason == WaitReason::Priority
                              || job.reason == WaitReason::ArrayThrottle;
    return std::tuple(job.userFacingId().id, job.hold, waitsItsTurn ? WaitReason::None : job.reason,
                      job.terms.timeLimit, job.terms.size.cpus, std::string_view(job.terms.partition),
                      std::string_view(job.request->name));
}

} // namespace

tl::unexpected<Error> unknownJobError(std::string_view label)
{
    return failBecause("Invalid job id specified", "{} is unknown, or ended more than MinJobAge ago; try sacct", label);
}

std::vector<const Job*> JobSelector::jobsIn(const ClusterState& state) const
{
    if (tasks.size() == 1)
        return state.jobsNamed({id, tasks.front()});
    auto jobs = state.jobsNamed({id, std::nullopt, hetOffset});
    if (!hetOffset && !step && tasks.empty() && jobs.size() == 1 && jobs.front()->hetLeaderId() == id)
        return componentsOf(*jobs.front(), state);
    std::erase_if(jobs, [&](const Job* job) {
        const auto& task = job->arrayTask;
        return !tasks.empty() && (!task || task->arrayId != id || !std::ranges::binary_search(tasks, task->index));
    });
    return jobs;
}

Result<std::vector<const Job*>> JobSelector::requireJobsIn(const ClusterState& state) const
{
    auto jobs = jobsIn(state);
    if (jobs.empty())
        return unknownJobError(text);
    return jobs;
}

bool JobSelector::matches(const JobRecord& record) const
{
    const auto& details = record.details;
    const auto offset = hetOffsetOf(details.hetComponent);
    if (hetOffset)
        return record.id == id && offset == hetOffset;
    if (tasks.empty())
        return record.id == id || details.rawId == id || record.id - static_cast<JobId>(offset.value_or(0)) == id;
    return record.id == id && details.arrayIndex && std::ranges::binary_search(tasks, *details.arrayIndex);
}

Result<std::vector<JobSelector>> parseJobSelectors(Arguments words, StepIds stepIds)
{
    std::vector<JobSelector> selectors;
    for (const auto& item : splitJobList(words))
        selectors.push_back(TRY(withErrorContext("Invalid job id specified", parseSelector(item, stepIds))));
    return selectors;
}

Result<std::vector<JobId>> idsInHistory(const std::vector<JobSelector>& selectors, Controller& cluster)
{
    std::set<JobId> ids;
    const auto addComponents = [&](JobId id, const std::optional<HetComponent>& component) {
        for (int offset = 1; component && component->offset == 0 && offset < component->count; ++offset)
            ids.insert(id + static_cast<JobId>(offset));
    };
    JobQuery forgottenJobs;
    for (const auto& selector : selectors) {
        ids.insert(selector.id);
        if (const auto* job = cluster.state().jobs.find(selector.id))
            addComponents(job->id, job->request->hetComponent);
        else if (selector.tasks.empty() && !selector.hetOffset)
            forgottenJobs.ids.push_back(selector.id);
    }
    if (!forgottenJobs.ids.empty()) {
        for (const auto& run : TRY(cluster.finishedJobs(std::move(forgottenJobs))))
            addComponents(run.id, run.details.hetComponent);
    }
    return std::vector(ids.begin(), ids.end());
}

std::vector<const Job*> selectedJobs(const std::vector<JobSelector>& selectors, const ClusterState& state)
{
    auto jobs = selectors.empty() ? state.jobs.all() : std::vector<const Job*>();
    for (const auto& selector : selectors)
        std::ranges::copy(selector.jobsIn(state), std::back_inserter(jobs));
    std::ranges::sort(jobs, {},
                      [](const Job* job) { return std::pair(job->userFacingId().id, job->userFacingId().arrayIndex); });
    jobs.erase(std::ranges::unique(jobs).begin(), jobs.end());
    return jobs;
}

Result<std::vector<const Job*>> jobsForAction(const std::vector<JobSelector>& selectors, const ClusterState& state,
                                              const std::function<bool(const Job&)>& appliesToJob)
{
    std::vector<const Job*> jobs;
    std::set<JobId> seenIds;
    for (const auto& selector : selectors) {
        auto matchingJobs = TRY(selector.requireJobsIn(state));
        const auto firstUnfinished = std::ranges::find_if_not(matchingJobs, &Job::isFinished);
        const auto* fallbackJob = firstUnfinished != matchingJobs.end() ? *firstUnfinished : matchingJobs.front();
        std::erase_if(matchingJobs, [&](const Job* job) { return !appliesToJob(*job); });
        if (matchingJobs.empty())
            matchingJobs.push_back(fallbackJob);
        std::ranges::copy_if(matchingJobs, std::back_inserter(jobs),
                             [&](const Job* job) { return seenIds.insert(job->id).second; });
    }
    return jobs;
}

std::string JobGroup::label() const
{
    return indexes.empty() ? job->label() : fmt::format("{}_[{}]", job->userFacingId().id, taskText());
}

std::string JobGroup::taskText() const
{
    const auto& task = job->arrayTask;
    if (!task)
        return "";
    if (indexes.empty())
        return std::to_string(task->index);
    return formatArrayIndexes(indexes) + (task->throttle > 0 ? fmt::format("%{}", task->throttle) : "");
}

std::vector<JobGroup> groupJobs(const std::vector<const Job*>& jobs, const std::vector<JobSelector>& selectors,
                                bool foldsArrayTasks)
{
    const auto isNamedIndividually = [&](const ArrayTask& task) {
        return std::ranges::any_of(selectors, [&](const JobSelector& selector) {
            return selector.id == task.arrayId && selector.tasks.size() == 1 && selector.tasks.front() == task.index;
        });
    };
    std::vector<JobGroup> groups;
    std::map<decltype(foldingKey(Job())), std::size_t> groupOfKey;
    std::map<JobId, int> groupsPerArray;
    for (const auto* job : jobs) {
        const auto& task = job->arrayTask;
        if (!foldsArrayTasks || !task || !job->isPending() || job->restarts > 0 || isNamedIndividually(*task)) {
            groups.push_back({job});
            continue;
        }
        const auto [groupEntry, isNew] = groupOfKey.emplace(foldingKey(*job), groups.size());
        if (isNew) {
            groups.push_back({job});
            ++groupsPerArray[task->arrayId];
        }
        groups[groupEntry->second].indexes.push_back(task->index);
    }
    // If a task is alone on its line but its array has other folded lines, show it as `7_3` rather than `7_[3]`.
    for (auto& group : groups) {
        if (group.indexes.size() == 1 && groupsPerArray[group.job->userFacingId().id] > 1)
            group.indexes.clear();
    }
    return groups;
}

} // namespace toroid
