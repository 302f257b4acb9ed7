// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <map>

namespace toroid {

/// Credentials are the account and QOS that a job runs under: those that it names, or else its user's defaults.
struct Credentials {
    std::string account;
    std::string qos;
};

/// Refuses an account or QOS that the user may not use, if AccountingStorageEnforce says so.
Result<Credentials> credentialsFor(const JobRequest& request, const ClusterConfig& config);

/// Returns the MaxWall that applies to the job. It is also the time limit of a job that asks for none.
std::optional<Seconds> wallLimitFor(const JobRequest& request, const JobTerms& terms, const ClusterState& state);

/// A LimitPool identifies jobs that are counted together: all jobs under some limits or, with a user name, only that
/// user's.
using LimitPool = std::pair<const Limits*, std::string>;

/// A BrokenLimit is a limit of an association or a QOS that keeps a job from starting.
struct BrokenLimit {
    /// The reason is Slurm's, such as `QOSMaxJobsPerUserLimit` or `AssocGrpCpuLimit`.
    std::string reason;
    /// The detail tells the user whose limit it is, how high it is, and how much of it is in use.
    std::string detail;
    /// This is set if the job exceeds the limit by itself, so that waiting won't help.
    bool isPermanent = false;
    LimitPool pool;
};

/// Counts running jobs against the limits of associations and QOS, including a partition's QOS. If limits aren't
/// enforced, it does no work and finds nothing. The state must outlive it.
class LimitCounter {
public:
    explicit LimitCounter(const ClusterState& state);

    [[nodiscard]] bool isEnforced() const { return m_state.config->accounting.enforceLimits; }
    /// Returns the limit that starting the job would break, if any. `terms` must be those of a single partition.
    [[nodiscard]] std::optional<BrokenLimit> check(const JobRequest& request, const JobTerms& terms) const;

    /// Counts a started job with the size that it was given. Call it only if isEnforced().
    void add(const JobRequest& request, const JobTerms& terms, const JobSize& size);

    /// Returns the running and suspended jobs that use up the limit.
    [[nodiscard]] std::vector<JobId> jobsCountedFor(const BrokenLimit& limit) const;

    struct Used {
        int jobs = 0;
        Counts tres;
    };

private:
    const ClusterState& m_state;
    std::map<LimitPool, Used> m_used;
};

/// Refuses `count` more such jobs if they break a limit on submitted jobs, or any limit under DenyOnLimit. A job that
/// is being updated (`updatedJob`) counts only against limits that it wasn't under before.
Result<> checkSubmission(const JobRequest& request, const JobTerms& terms, int count, const ClusterState& state,
                         const Job* updatedJob = nullptr);

} // namespace toroid
