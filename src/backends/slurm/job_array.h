// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "base/time.h"

namespace toroid {

class SlurmLink;

/// What each task of a job array asks for, unless the user's options say otherwise.
struct ArrayResources {
    int tasks = 1;
    Seconds timeLimit{};
    std::int64_t memoryMb = 0;
};

/// One task, as squeue lists it.
struct ListedTask {
    /// Such as `1234_5`.
    std::string id;
    /// Slurm's word, such as `TIMEOUT`. It is empty if Slurm no longer lists the task.
    std::string state;
    std::string reason;

    [[nodiscard]] bool isPending() const { return state == "PENDING"; }
    [[nodiscard]] bool hasEnded() const;
    /// Whether it waits for a reason that won't pass, such as a time limit above the partition's.
    [[nodiscard]] bool canNeverStart() const;
};

/// Refuses the options of sbatch that JobArray must set itself, or that would keep it from following the job.
Result<> checkSbatchOptions(const Words& options);

/// Lowers the resources to what MaxArraySize and the partition that the options name allow.
Result<ArrayResources> fitToCluster(ArrayResources wanted, const Words& sbatchOptions, SlurmLink& link);

/// A job array on a real cluster, whose tasks have one CPU each.
class JobArray {
public:
    struct Request {
        /// No other job may have this name.
        std::string name;
        std::string script;
        /// The absolute path in which the tasks work. Each writes its output to the file there that is named by its id.
        std::string logFolder;
        ArrayResources resources;
        Words sbatchOptions;
    };

    static Result<JobArray> submit(const Request& request, SlurmLink& link);

    [[nodiscard]] const std::string& id() const { return m_id; }
    /// Returns every task, in order.
    [[nodiscard]] Result<std::vector<ListedTask>> readTasks() const;
    [[nodiscard]] Result<> cancel() const;
    [[nodiscard]] Result<> cancelPendingTasks() const;

private:
    JobArray(std::string id, int taskCount, SlurmLink& link)
        : m_id(std::move(id))
        , m_taskCount(taskCount)
        , m_link(&link)
    {
    }

    std::string m_id;
    int m_taskCount;
    SlurmLink* m_link;
};

} // namespace toroid
