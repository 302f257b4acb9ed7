// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/limit_total.h"

namespace toroid {

class LimitCounter;

/// A limit with the total that is counted against it.
struct CountedRule : LimitRule {
    /// Null for a limit on each job.
    LimitTotal* total = nullptr;

    [[nodiscard]] std::int64_t used() const { return total != nullptr ? total->amount : 0; }
};

/// The limits on a user's jobs in one account and partition, and with one QOS.
struct UserLimits {
    std::string account;
    std::string qos;
    std::string partition;
    /// In the order of the checks before a start.
    std::vector<CountedRule> rules;
    /// The rules that a submission is checked against, in the order of those checks.
    std::vector<const CountedRule*> submissionRules;
    /// The lowest of the limits on nodes.
    int maxNodes = anyNodeCount;
    int tresLimitCount = 0;
    /// What a job's time limit is multiplied by before its start, for the limits on TRES-minutes and on wall time.
    double timeFactor = 1;
    /// Whether a job that asks for no time limit has none until it starts, when it gets the partition's MaxTime.
    bool hasNoDefaultTime = false;
};

/// A BrokenLimit is a limit of an association or a QOS that keeps a job from starting. It is valid as long as the
/// LimitCounter is.
struct BrokenLimit {
    /// The reason is Slurm's, such as `QOSMaxJobsPerUserLimit` or `AssocGrpCpuLimit`.
    std::string reason;
    const CountedRule* rule = nullptr;
    std::int64_t requested = 0;
    /// The highest total with which the job may start.
    std::int64_t maxTotal = 0;

    /// Whether the job breaks the limit by itself, so that waiting won't help.
    [[nodiscard]] bool isPermanent() const { return maxTotal < 0; }
    /// Tells the user whose limit it is, how high it is, and how much of it is in use.
    [[nodiscard]] std::string detail() const;
};

/// JobLimits checks one job in one partition against the totals of a LimitCounter, as they change. The counter and the
/// request must outlive it.
class JobLimits {
public:
    /// Makes the limits of a job that has none.
    JobLimits() = default;
    JobLimits(const LimitCounter& counter, const UserLimits& limits, const JobRequest& request, const JobTerms& terms);

    /// Returns Slurm's reason if the job as requested would break a limit now, or else null. This is the quick test.
    [[nodiscard]] const std::string* reasonToWait() const
    {
        for (const auto& check : m_checks) {
            if (check.total->amount > check.maxTotal && (check.shareableNodes == 0 || !mayShareEnoughNodes(check)))
                return check.reason;
        }
        return nullptr;
    }
    /// Returns whether the limit of reasonToWait() may not be the first that the job breaks with what it would be
    /// given.
    [[nodiscard]] bool hasSeveralTresLimits() const { return m_limits != nullptr && m_limits->tresLimitCount > 1; }
    /// Returns the limits with which reasonToWait() tests the job as if it had asked for this size.
    [[nodiscard]] JobLimits withSize(const JobSize& size) const;
    /// Returns the reason of a limit that the job can keep only on nodes that already count against it, or else null.
    [[nodiscard]] const std::string* reasonToShareNodes() const;

    /// Returns whether a limit on the job's number of nodes applies, and the lowest.
    [[nodiscard]] bool limitsNodes() const { return maxNodes() != anyNodeCount; }
    [[nodiscard]] int maxNodes() const { return m_limits != nullptr ? m_limits->maxNodes : anyNodeCount; }
    /// Returns the nodes that other jobs have already counted against those limits.
    [[nodiscard]] Bitset countedNodes() const;
    /// Returns whether a limit is reached that Slurm tests before it looks at the job's resources, such as MaxJobs.
    [[nodiscard]] bool isStoppedBeforePlacement(const JobSize& size) const;

    /// Returns the limit that the job would break now if it had this size, on nodes that no limit counts yet.
    [[nodiscard]] std::optional<BrokenLimit> check(const JobSize& size) const
    {
        return check(size, {}, m_shortestTime);
    }
    [[nodiscard]] std::optional<BrokenLimit> check(const Allocation& allocation) const
    {
        return check(allocation.size, allocation.resources.nodes, m_shortestTime);
    }
    /// Returns a limit that the job would break with this size even if no other job ran.
    [[nodiscard]] std::optional<BrokenLimit> checkPermanent(const JobSize& size) const;
    /// Returns whether the limits count the job's time as a year, because it has no time limit until it starts.
    [[nodiscard]] bool countsAsEndless() const { return m_shortestTime >= unlimited; }
    /// Returns the limit if the job would break it with its request alone, for which DenyOnLimit refuses it.
    [[nodiscard]] std::optional<BrokenLimit> checkAlone(const CountedRule& rule, const JobSize& size) const;

    /// Returns the time limit with which the job starts: `wanted`, or its `--time-min` if only that keeps the limits.
    [[nodiscard]] Seconds allowedTimeLimit(Seconds wanted, const Allocation& allocation) const;
    /// Returns the highest total of a rule with which the job may start, or nothing if the rule doesn't restrict it.
    [[nodiscard]] std::optional<std::int64_t> maxTotalUnder(const CountedRule& rule, const JobSize& size) const;

private:
    struct Check {
        const LimitTotal* total = nullptr;
        std::int64_t maxTotal = 0;
        const std::string* reason = nullptr;
        /// For a limit on nodes, how many of the job's might be among those that are counted already.
        int shareableNodes = 0;
    };

    void addChecks(const JobSize& size, bool mayGrow);
    [[nodiscard]] bool mayShareEnoughNodes(const Check& check) const;
    [[nodiscard]] bool isRestrictedBy(const CountedRule& rule) const;
    [[nodiscard]] std::int64_t amountUnder(const CountedRule& rule, const JobSize& size, Seconds time) const;
    [[nodiscard]] std::optional<std::int64_t> maxTotalFor(const CountedRule& rule, std::int64_t amount) const;
    [[nodiscard]] std::optional<BrokenLimit> check(const JobSize& size, const Bitset& nodes, Seconds time) const;

    std::vector<Check> m_checks;
    const LimitCounter* m_counter = nullptr;
    const UserLimits* m_limits = nullptr;
    const JobRequest* m_request = nullptr;
    std::int64_t m_billing = 0;
    /// The time limit, or `--time-min` if that is lower.
    Seconds m_shortestTime{};
    /// The time that MaxWall and GrpWall test, or nothing if they don't apply.
    std::optional<Seconds> m_wallTime;
};

} // namespace toroid
