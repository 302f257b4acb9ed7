// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/job_limits.h"

#include <forward_list>

namespace toroid {

/// Counts jobs against the limits of associations and QOS, including a partition's QOS, and against the throttles of
/// arrays. It is valid until the configuration or the partitions change, or usage is reset. The state must outlive it.
class LimitCounter {
public:
    explicit LimitCounter(const ClusterState& state);
    LimitCounter(const LimitCounter&) = delete;
    LimitCounter& operator=(const LimitCounter&) = delete;
    ~LimitCounter() = default;

    [[nodiscard]] const ClusterConfig& config() const { return *m_state.config; }
    [[nodiscard]] bool isEnforced() const { return config().accounting.enforceLimits; }

    /// `sign` is 1 to add a job in its present state, and -1 to remove it.
    void count(const Job& job, int sign);
    /// Counts only the start of a job, with the terms and the allocation that it is given.
    void countStart(const Job& job, const JobTerms& terms, const Allocation& allocation, int sign);
    /// Call this with -1 before a job's end is added to the state's usage, and with 1 afterwards.
    void countRecordedUsage(const Job& job, int sign);
    /// Brings the totals that change with time up to the state's clock.
    void followClock();

    /// `terms` must be those of a single partition and QOS.
    [[nodiscard]] JobLimits limitsOf(const JobRequest& request, const JobTerms& terms);
    /// Returns the job's limits with their totals, which are counted only while limits are enforced.
    [[nodiscard]] std::span<const CountedRule> rulesOf(const JobRequest& request, const JobTerms& terms)
    {
        return userLimitsOf(request, terms).rules;
    }
    /// Counts suspended tasks too.
    [[nodiscard]] int runningTasksOf(JobId arrayId) const;
    /// Returns the running and suspended jobs that use up the limit, the first to end first.
    [[nodiscard]] std::vector<JobId> jobsCountedFor(const BrokenLimit& limit);
    /// Returns how many of the nodes that count against a limit may have room for another job.
    [[nodiscard]] int nodesWithRoomIn(const LimitTotal& total) const;

    /// Refuses `count` more such jobs if they break a limit on submitted jobs, or any limit under DenyOnLimit, with any
    /// of their partitions and QOS. A job that is being updated (`updatedJob`) counts only against limits that it
    /// wasn't under before.
    Result<> checkSubmission(const JobRequest& request, const JobTerms& terms, int count,
                             const Job* updatedJob = nullptr);

    /// Returns the limits on how many jobs gain priority with age that apply to the job.
    [[nodiscard]] std::vector<const CountedRule*> accrualRulesOf(const JobRequest& request, const JobTerms& terms);

    /// Returns the running jobs that must end because a budget has run out.
    [[nodiscard]] std::vector<JobId> jobsOverBudget();
    /// Returns the first time at which a budget may run out, or time alone may bring a waiting job within a limit.
    [[nodiscard]] std::optional<Time> nextChange() const;

private:
    const UserLimits& userLimitsOf(const JobRequest& request, const JobTerms& terms);
    LimitTotal& totalFor(const CountedRule& rule, const JobRequest& request, const JobTerms& terms);
    void countSubmission(const Job& job, int sign);
    void countWaiting(const JobRequest& request, const JobTerms& terms, int sign);
    void countTime(const CountedRule& rule, const Job& job, const JobTerms& terms, const JobSize& size, int sign);
    void restartFromRecords(LimitTotal& total) const;
    [[nodiscard]] bool isCountedIn(const Job& job, const LimitTotal* total);

    const ClusterState& m_state;
    /// Keyed by user. The limits and totals are in containers that never move them.
    std::unordered_map<std::string, std::forward_list<UserLimits>> m_userLimits;
    /// The text is the user or the account, and empty for a Grp limit.
    std::map<std::tuple<const Limits*, LimitLevel, std::string, LimitMeasure, LimitedQuantity>, LimitTotal> m_totals;
    /// The totals that change with time, and the time that they are calculated for.
    std::vector<LimitTotal*> m_timedTotals;
    Time m_usageAsOf;
    /// Counts the jobs that have taken or freed resources.
    std::int64_t m_changeCount = 0;
    std::unordered_map<JobId, int> m_runningTasks;
};

} // namespace toroid
