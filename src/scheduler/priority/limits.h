// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <map>

namespace toroid {

/// The account and QOS that a job runs under: its own, or else its user's defaults.
struct Credentials {
    std::string account;
    std::string qos;
};

/// Refuses, with Slurm's wording, an account or QOS that the user may not use, as far as those are enforced.
Result<Credentials> credentialsFor(const JobRequest& request, const ClusterConfig& config);

/// The MaxWall that holds for such a job, which is also its limit if it asks for none.
std::optional<Seconds> wallLimitFor(const JobRequest& request, const JobTerms& terms, const ClusterState& state);

/// The jobs that are counted together: all under these limits, or only one user's.
using LimitPool = std::pair<const Limits*, std::string>;

/// A limit of an association or a QOS that keeps a job from starting.
struct BrokenLimit {
    /// Slurm's reason, such as `QOSMaxJobsPerUserLimit` or `AssocGrpCpuLimit`.
    std::string reason;
    /// In words: whose limit it is, how high, and how much of it is in use.
    std::string detail;
    /// Whether the job breaks it all by itself, so that waiting won't help.
    bool forGood = false;
    LimitPool pool;
};

/// Counts running jobs against the limits of associations and QOS, including a partition's QOS.
/// Where limits aren't enforced it costs nothing and finds nothing. The state must outlive it.
class LimitTally {
public:
    explicit LimitTally(const ClusterState& state);

    [[nodiscard]] bool isEnforced() const { return m_state.config->accounting.enforceLimits; }
    /// `terms` are those of one partition.
    [[nodiscard]] std::optional<BrokenLimit> check(const JobRequest& request, const JobTerms& terms) const;

    /// For a job that starts during a pass; `terms.size` is what it was given.
    void add(const JobRequest& request, const JobTerms& terms);

    /// The running and suspended jobs that use up the limit.
    [[nodiscard]] std::vector<JobId> jobsCountedFor(const BrokenLimit& limit) const;

    struct Used {
        int jobs = 0;
        Counts tres;
    };

private:
    void count(const JobRequest& request, const JobTerms& terms, const JobSize& size);

    const ClusterState& m_state;
    std::map<LimitPool, Used> m_used;
};

/// Refuses `count` more such jobs if they break MaxSubmitJobs or its kin, or a limit that is checked at submission.
/// A job that is being `changed` counts only against the limits that it wasn't under before.
Result<> checkSubmission(const JobRequest& request, const JobTerms& terms, int count, const ClusterState& state,
                         const Job* changed = nullptr);

} // namespace toroid
