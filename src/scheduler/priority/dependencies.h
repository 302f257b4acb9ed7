// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <set>
#include <unordered_map>

namespace toroid {

/// Parses `--dependency`. Refuses a dependency on an unknown job, or one that leads back to `dependent`.
Result<Dependencies> admitDependencies(std::string_view text, const Job* dependent, const ClusterState& state);

/// Works out which dependencies are met. It remembers what each job waits for, and looks at the job again only when
/// that has changed. The state must outlive it.
class DependencyTracker {
public:
    explicit DependencyTracker(const ClusterState& state);

    /// `sign` is -1 for a job that is about to change, and 1 for one that is new or has changed.
    void count(const Job& job, int sign);

    /// Removes the dependencies that are met and marks those that can never be. A job with --kill-on-invalid-dep is
    /// then cancelled.
    void update(Facts& facts);

private:
    /// The progress of the jobs that one dependency names.
    struct Targets {
        int pendingCount = 0;
        int unfinishedCount = 0;
        bool anyFailed = false;
        /// When the last of them started, or ended without starting.
        std::optional<Time> lastStart;
    };

    /// The jobs that wait for a whole array. Each task's end would be too often to look at them all.
    struct ArrayWatch {
        int pendingCount = 0;
        int unfinishedCount = 0;
        std::set<JobId> untilAllStart;
        std::set<JobId> untilAllEnd;
        std::set<JobId> untilOneFails;
    };

    /// The unfinished jobs with one user and one name.
    struct Namesakes {
        int startedCount = 0;
        /// By the id that users see, and then by the task's.
        std::set<std::pair<JobId, JobId>> waiting;
    };

    bool updateDependency(Dependency& dependency, const Job& job, Time& notBefore);
    [[nodiscard]] Targets targetsOf(const JobReference& reference, bool isWholeArray);
    void watchArray(JobId arrayId, const Targets& targets, DependencyType type, JobId dependent);
    [[nodiscard]] bool hasNamesakeAhead(const Job& job);
    void countInArray(const Job& task, JobId arrayId, int sign);
    void countNamesake(const Job& job, int sign);

    const ClusterState& m_state;
    /// The jobs that update() must look at.
    std::set<JobId> m_due;
    /// The jobs that wait for each single job or task.
    std::unordered_map<JobId, std::vector<JobId>> m_dependentsOf;
    std::unordered_map<JobId, ArrayWatch> m_arrays;
    /// The whole arrays that this update() has looked at.
    std::map<JobId, Targets> m_arrayTargets;
    /// Keyed by user and name, and kept only from the first `singleton` on.
    std::unordered_map<std::string, Namesakes> m_namesakes;
    bool m_countsNamesakes = false;
};

} // namespace toroid
