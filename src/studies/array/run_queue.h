// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/job_array.h"
#include "backends/slurm/shared_folder.h"
#include "studies/array/array_files.h"
#include "studies/array/array_setup.h"

#include <set>

namespace toroid {

/// The study's side of the shared folder. It offers runs, submits the job array that plays them, and gathers the
/// results. The run of a task that fails goes to another.
class RunQueue {
public:
    using Clock = std::chrono::steady_clock;

    struct Run {
        /// Names the run in messages.
        std::string title;
        RunOrder order;
        /// Gets the result, and the name of a fork's file in the folder.
        std::function<Result<>(RunResult, const std::string& forkFile, const Progress&)> onResult;
    };

    explicit RunQueue(ArraySetup setup);
    RunQueue(const RunQueue&) = delete;
    RunQueue& operator=(const RunQueue&) = delete;
    ~RunQueue();

    /// Prepares the folder. The array isn't submitted before there are runs to wait for.
    Result<> open(ArrayResources wanted, const Progress& progress);
    [[nodiscard]] SharedFolder& folder() { return *m_folder; }

    /// Stops the runs that an earlier waitForResults() has left unfinished.
    Result<> withdrawRuns(const Progress& progress);
    Result<> add(std::vector<Run> runs, const Progress& progress);
    /// Returns when every run has its result. A run that fails makes it fail too, but only after the others.
    Result<> waitForResults(const Progress& progress);

    /// How long runs have waited while no task was at work.
    [[nodiscard]] Clock::duration timeInQueue() const { return m_timeInQueue; }
    /// Describes the tasks that have failed.
    [[nodiscard]] Words failures() const;

    enum class Ending : std::uint8_t { Finished, Cancelled, Failed };
    /// Ends the array, and removes the folder. After a task's failure, the logs and the results that weren't fetched
    /// stay. Returns what the user should know about anything that is left.
    Words close(Ending ending);

private:
    struct Listing {
        std::set<std::int64_t> results;
        /// Maps a task to its run.
        std::map<std::string, std::int64_t> runByTask;
        std::set<std::string> workingTasks;
        std::set<std::string> leftTasks;
    };

    Result<> offer(const std::vector<std::int64_t>& numbers, const Progress& progress);
    Result<> submit();
    Result<> poll(const Progress& progress);
    Result<bool> readTasksIfDue();
    Result<> noteRequeuedTasks(const Progress& progress);
    Result<> readListing(const Progress& progress);
    Result<> fetchResults(const Progress& progress);
    Result<> noteEndOf(const ListedTask& task, const Progress& progress);
    Result<> takeRunFrom(const ListedTask& task, const Progress& progress);
    Result<> checkThatTasksRemain();
    void awaitEndOfTasks();
    void updateStatus();
    void setStatus(const ArrayStatus& status);

    ArraySetup m_setup;
    SlurmLink m_link;
    std::unique_ptr<SharedFolder> m_folder;
    JobArray::Request m_request;

    std::unique_ptr<JobArray> m_array;
    std::vector<ListedTask> m_tasks;
    std::set<std::string> m_endedTasks;
    std::set<std::string> m_requeuedTasks;
    bool m_arrayHasDelivered = false;
    Clock::time_point m_submittedAt;
    Clock::time_point m_nextTaskReading;
    std::optional<Clock::time_point> m_controllerSilentSince;
    Clock::duration m_timeInQueue{};
    ArrayStatus m_status;
    Listing m_listing;

    /// The runs that have no result yet, by number.
    std::map<std::int64_t, Run> m_runs;
    std::int64_t m_lastRun = 0;
    std::map<std::int64_t, int> m_lossesByRun;
    /// The results that the next poll removes.
    Words m_fetchedResults;
    Words m_failedRuns;
    /// One description for each state in which tasks have ended, with the number of those tasks.
    std::map<std::string, std::pair<std::string, int>> m_failuresByState;
};

} // namespace toroid
