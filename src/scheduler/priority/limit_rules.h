// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Returns the job's terms in one of its partitions, and with one of its QOS.
JobTerms termsIn(const JobTerms& terms, const PartitionOption& option);

/// A LimitScope is a QOS or an association whose limits apply to a job.
struct LimitScope {
    const Qos* qos = nullptr;
    const Association* association = nullptr;
    /// Only the Grp limits of a parent association are checked, because its children have inherited its other limits.
    bool groupOnly = false;
    /// Set for a QOS that applies only because it is this partition's.
    const Partition* partition = nullptr;

    [[nodiscard]] const Limits& limits() const { return qos != nullptr ? qos->limits : association->limits; }
    [[nodiscard]] std::string name() const;
};

/// Returns the scopes in Slurm's order of precedence: the partition's QOS and the job's, which OverPartQOS swaps, and
/// then the associations from the user up to root. `terms` must be those of a single partition and QOS.
std::vector<LimitScope> limitScopesOf(const JobRequest& request, const JobTerms& terms, const ClusterState& state);

/// Whether a limit is on all jobs of its scope together, on each account's or each user's jobs, or on each job.
enum class LimitLevel : std::uint8_t { Group, Account, User, Job };

/// What a limit adds up. The last three count TRES times seconds.
enum class LimitMeasure : std::uint8_t {
    RunningJobs,
    SubmittedJobs,
    AccruingJobs,
    Tres,
    TresPerNode,
    MinimumTres,
    /// Over one job's time limit.
    JobTime,
    /// Over the time that running jobs have left.
    RemainingTime,
    /// Over the time that jobs have run: GrpTRESMins and GrpWall.
    Budget,
};

/// A LimitedQuantity is what a limit counts. Its name is resolved once, so that counting a job compares little text.
class LimitedQuantity {
public:
    /// In the order in which Slurm checks them. Every job has an amount of 1 of `Jobs`.
    enum class Kind : std::uint8_t { Jobs, Cpus, Memory, Nodes, Billing, Gres, Licence, UnknownTres };

    LimitedQuantity() = default;
    /// The name, such as `cpu` or `gres/gpu`, must outlive the object.
    explicit LimitedQuantity(std::string_view tres);

    [[nodiscard]] Kind kind() const { return m_kind; }
    /// Empty for `Jobs`.
    [[nodiscard]] std::string_view tres() const { return m_tres; }
    [[nodiscard]] std::int64_t amountOf(const JobRequest& request, const JobSize& size, std::int64_t billing) const;
    /// Returns true for a type of GRES that the job doesn't name. Slurm then doesn't test the job against the limit,
    /// though it counts what the job is given.
    [[nodiscard]] bool isTypeNotNamedBy(const JobRequest& request) const;

    auto operator<=>(const LimitedQuantity&) const = default;

private:
    Kind m_kind = Kind::Jobs;
    std::string_view m_tres;
};

/// A LimitRule is one limit of a scope, such as a QOS's MaxTRESPerUser for CPUs.
struct LimitRule {
    LimitScope scope;
    LimitLevel level = LimitLevel::Job;
    LimitMeasure measure = LimitMeasure::Tres;
    LimitedQuantity quantity;
    /// The maximum or, for MinimumTres, the minimum. LimitFactor and the flag Relative are applied.
    std::int64_t bound = 0;
    /// A limit that is overridden doesn't stop this job, but the job still counts against it for others.
    bool isInForce = true;
    /// The rule's place in the checks at submission, or nothing if it isn't checked then.
    std::optional<int> submissionOrder;
    /// Slurm's name for the reason, such as `QOSMaxJobsPerUserLimit` or `AssocGrpCpuLimit`.
    std::string reason;
    /// Set on a copy of a limit that is tested early, as if no other job ran.
    bool isForJobAlone = false;

    [[nodiscard]] bool countsTime() const { return measure >= LimitMeasure::JobTime; }
    /// Whether this is MaxWall or GrpWall.
    [[nodiscard]] bool isWall() const { return countsTime() && quantity.kind() == LimitedQuantity::Kind::Jobs; }
    [[nodiscard]] bool countsNodes() const
    {
        return measure == LimitMeasure::Tres && quantity.kind() == LimitedQuantity::Kind::Nodes;
    }
};

/// Returns every limit of the job's scopes, in the order in which Slurm checks them before it starts the job.
std::vector<LimitRule> limitRulesOf(const JobRequest& request, const JobTerms& terms, const ClusterState& state);

/// Returns whether the job's QOS or its partition's has DenyOnLimit.
bool deniesOnLimit(const JobTerms& terms, const ClusterState& state);

/// Returns the UsageThreshold of the job's QOS, if that enforces one.
std::optional<double> usageThresholdOf(const JobTerms& terms, const ClusterConfig& config);

/// Returns the longest time limit that the job's QOS and association allow. A job that asks for none gets this one.
std::optional<Seconds> wallLimitFor(const JobRequest& request, const JobTerms& terms, const ClusterState& state);

/// Returns whether a job with `--time-min` has its time limit cut down to MaxWall. In newer releases it waits.
inline bool minTimeSatisfiesMaxWall(const ClusterConfig& config)
{
    return config.slurmVersion < SlurmVersion{24, 11};
}

/// Returns the TRES of a partition, or of the whole cluster for null.
Counts tresIn(const Partition* partition, const ClusterConfig& config);

} // namespace toroid
