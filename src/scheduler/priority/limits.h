// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/limit_rules.h"

#include <forward_list>
#include <map>
#include <unordered_map>

namespace toroid {

/// Returns the MaxWall that applies to the job. It is also the time limit of a job that asks for none.
std::optional<Seconds> wallLimitFor(const JobRequest& request, const JobTerms& terms, const ClusterState& state);

/// A BrokenLimit is a limit of an association or a QOS that keeps a job from starting.
struct BrokenLimit {
    /// The reason is Slurm's, such as `QOSMaxJobsPerUserLimit` or `AssocGrpCpuLimit`.
    std::string reason;
    /// The detail tells the user whose limit it is, how high it is, and how much of it is in use.
    std::string detail;
    /// This is set if the job exceeds the limit by itself, so that waiting won't help.
    bool isPermanent = false;
    /// The LimitCounter's total that has reached the limit, or null for a limit on each job.
    const std::int64_t* total = nullptr;
};

/// The limits on a user's jobs in one account and with one QOS, each with the total that is counted against it.
struct UserLimits {
    struct Rule : LimitRule {
        /// Null for a limit on each job.
        std::int64_t* total = nullptr;

        [[nodiscard]] std::int64_t used() const { return total != nullptr ? *total : 0; }
    };

    std::string account;
    std::string qos;
    std::string partitionQos;
    std::vector<Rule> rules;
    std::optional<WallLimit> wall;
    bool denyOnLimit = false;
};

/// JobLimits checks one job in one partition against the totals of a LimitCounter, as they change. The counter and the
/// request must outlive it.
class JobLimits {
public:
    /// Makes the limits of a job that has none.
    JobLimits() = default;
    JobLimits(const UserLimits& limits, const JobRequest& request, const JobTerms& terms);

    /// Returns Slurm's reason if the job as requested would break a limit now, or else null. This is the quick test.
    [[nodiscard]] const std::string* reasonToWait() const
    {
        if (m_permanentReason != nullptr)
            return m_permanentReason;
        for (const auto& check : m_checks) {
            if (*check.total > check.maxTotal)
                return check.reason;
        }
        return nullptr;
    }

    /// Returns the limit that the job would break now if it had this size.
    [[nodiscard]] std::optional<BrokenLimit> check(const JobSize& size) const;
    /// Returns a limit that the job would break even if no other job ran.
    [[nodiscard]] std::optional<BrokenLimit> checkAlone(const JobSize& size) const;

private:
    struct Check {
        const std::int64_t* total = nullptr;
        std::int64_t maxTotal = 0;
        const std::string* reason = nullptr;
    };

    /// Returns 0 for a rule that doesn't keep the job from starting.
    [[nodiscard]] std::int64_t amountUnder(const UserLimits::Rule& rule, const JobSize& size) const;
    [[nodiscard]] std::optional<BrokenLimit> checkRules(const JobSize& size, bool isAlone) const;

    const std::string* m_permanentReason = nullptr;
    std::vector<Check> m_checks;
    const UserLimits* m_limits = nullptr;
    const JobRequest* m_request = nullptr;
    std::int64_t m_billing = 0;
    Seconds m_shortestTimeLimit{};
};

/// Counts jobs against the limits of associations and QOS, including a partition's QOS, and against the throttles of
/// arrays. It is valid until the configuration or the partitions change. The state must outlive it.
class LimitCounter {
public:
    explicit LimitCounter(const ClusterState& state);
    LimitCounter(const LimitCounter&) = delete;
    LimitCounter& operator=(const LimitCounter&) = delete;
    ~LimitCounter() = default;

    [[nodiscard]] bool isEnforced() const { return m_state.config->accounting.enforceLimits; }

    /// `sign` is 1 to add a job in its present state, and -1 to remove it.
    void count(const Job& job, int sign);
    /// Counts only the start of a job, with the terms and the size that it is given.
    void countStart(const Job& job, const JobTerms& terms, const JobSize& size, int sign);

    /// `terms` must be those of a single partition.
    [[nodiscard]] JobLimits limitsOf(const JobRequest& request, const JobTerms& terms);
    /// Counts suspended tasks too.
    [[nodiscard]] int runningTasksOf(JobId arrayId) const;
    /// Returns the running and suspended jobs that use up the limit.
    [[nodiscard]] std::vector<JobId> jobsCountedFor(const BrokenLimit& limit);

    /// Refuses `count` more such jobs if they break a limit on submitted jobs, or any limit under DenyOnLimit. A job
    /// that is being updated (`updatedJob`) counts only against limits that it wasn't under before.
    Result<> checkSubmission(const JobRequest& request, const JobTerms& terms, int count,
                             const Job* updatedJob = nullptr);

private:
    const UserLimits& userLimitsOf(const JobRequest& request, const JobTerms& terms);
    [[nodiscard]] bool isCountedIn(const Job& job, const std::int64_t* total);

    const ClusterState& m_state;
    /// Keyed by user. The limits and totals are in containers that never move them.
    std::unordered_map<std::string, std::forward_list<UserLimits>> m_userLimits;
    /// The user is empty for a Grp limit.
    std::map<std::tuple<const Limits*, std::string, LimitedQuantity>, std::int64_t> m_totals;
    std::unordered_map<JobId, int> m_runningTasks;
};

} // namespace toroid
