// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/merged_tasks.h"

#include "backends/slurm/job_rows.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace toroid {
namespace {

/// The rows that stand for several pending tasks, by the array's id.
using ArrayRows = std::map<JobId, ObservedJob*>;

/// Beyond this many ids, a command line would get too long.
constexpr std::size_t maxTaskIdsPerQuery = 1000;

struct MergedTasks {
    std::set<JobId> rawIds;
    std::set<JobId> arrayIds;
};

/// Lists every pending task with only its ids, since an array may have a million tasks.
Result<MergedTasks> findMergedTasks(const ArrayRows& arrays, SlurmLink& link)
{
    const auto answers = TRY(link.runQueries({{{"squeue", "--all", "--noheader", "--array", "--states=pending",
                                                "--Format=JobID:|,ArrayJobID:|,ArrayTaskID:|"}}}));
    MergedTasks merged;
    for (const auto line : splitLines(answers.front())) {
        const auto cells = split(line, '|');
        if (cells.size() < 3 || cells[0] == cells[1])
            continue;
        const auto rawId = parseInteger(cells[0]);
        const auto index = parseInteger(cells[2]);
        const auto array = arrays.find(static_cast<JobId>(parseInteger(cells[1]).value_or(0)));
        if (rawId && index && array != arrays.end()
            && std::ranges::binary_search(array->second->tasks.indexes, *index)) {
            merged.rawIds.insert(static_cast<JobId>(*rawId));
            merged.arrayIds.insert(array->first);
        }
    }
    return merged;
}

/// Reads the throttle from `scontrol -o show job`, which prints it before any text that a user chooses.
int throttleIn(std::string_view records)
{
    const auto numbers = records.substr(0, records.find(" JobName="));
    const auto fields = parseRecords(numbers, "JobId");
    return fields.empty() ? 0 : fields.front().count("ArrayTaskThrottle");
}

} // namespace

Result<> separateMergedTasks(Observation& observation, const JobColumns& columns, SlurmLink& link)
{
    ArrayRows arrays;
    for (auto& row : observation.jobs) {
        if (row.tasks.indexes.size() > 1)
            arrays.emplace(row.id, &row);
    }
    if (arrays.empty() || columns.listsEditedTasksApart())
        return {};
    const auto merged = TRY(findMergedTasks(arrays, link));
    if (merged.rawIds.empty())
        return {};

    // The queries are optional, because they fail if a job has been cancelled in the meantime.
    const auto separator = randomSeparator();
    const auto& ids = merged.rawIds.size() <= maxTaskIdsPerQuery ? merged.rawIds : merged.arrayIds;
    auto tasksCommand = columns.squeueCommand(separator);
    tasksCommand.insert(tasksCommand.end(), {"--array", fmt::format("--jobs={}", fmt::join(ids, ","))});
    std::vector<SlurmLink::Query> queries{{std::move(tasksCommand), /*isRequired=*/false}};
    for (const JobId id : merged.arrayIds)
        queries.push_back({{"scontrol", "--oneliner", "show", "job", std::to_string(id)}, /*isRequired=*/false});
    const auto answers = TRY(link.runQueries(queries));

    for (auto answer = answers.begin() + 1; const JobId id : merged.arrayIds)
        arrays.at(id)->tasks.throttle = throttleIn(*answer++);
    std::vector<ObservedJob> tasks;
    for (const auto& row : TRY(withErrorContext("squeue", columns.parse(answers.front(), separator)))) {
        auto task = readJob(row, StateSource::Queue, *observation.config);
        // A task that has started since the poll began is left to the next poll.
        if (!task || task->state != JobState::Pending || !merged.rawIds.contains(task->rawId))
            continue;
        auto& array = arrays.at(task->id)->tasks;
        std::erase(array.indexes, task->tasks.indexes.front());
        task->tasks.throttle = array.throttle;
        tasks.push_back(std::move(*task));
    }
    std::ranges::move(tasks, std::back_inserter(observation.jobs));
    return {};
}

} // namespace toroid
