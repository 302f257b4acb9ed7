// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// A LimitScope is a QOS or an association whose limits apply to a job.
struct LimitScope {
    const Qos* qos = nullptr;
    const Association* association = nullptr;
    /// Only the Grp limits of a parent association are checked, because its children have inherited its other limits.
    bool groupOnly = false;

    [[nodiscard]] const Limits& limits() const { return qos != nullptr ? qos->limits : association->limits; }
    [[nodiscard]] std::string name() const;
};

/// Returns the scopes in Slurm's order of precedence: the partition's QOS, the job's QOS, and the associations from the
/// user up to root.
std::vector<LimitScope> limitScopesOf(const JobRequest& request, const JobTerms& terms, const ClusterState& state);

/// Whether a limit is on all jobs of its scope together, on each user's jobs, or on each job.
enum class LimitLevel : std::uint8_t { Group, User, Job };

/// A LimitedQuantity is what a limit counts. Its name is resolved once, so that counting a job compares little text.
class LimitedQuantity {
public:
    enum class Kind : std::uint8_t {
        RunningJobs,
        SubmittedJobs,
        Cpus,
        Memory,
        Nodes,
        Billing,
        Gres,
        Licence,
        UnknownTres
    };

    explicit LimitedQuantity(Kind kind)
        : m_kind(kind)
    {
    }
    /// The name, such as `cpu` or `gres/gpu`, must outlive the object.
    explicit LimitedQuantity(std::string_view tres);

    [[nodiscard]] Kind kind() const { return m_kind; }
    /// Empty for a count of jobs.
    [[nodiscard]] std::string_view tres() const { return m_tres; }
    [[nodiscard]] std::int64_t amountOf(const JobRequest& request, const JobSize& size, std::int64_t billing) const;

    auto operator<=>(const LimitedQuantity&) const = default;

private:
    Kind m_kind = Kind::UnknownTres;
    std::string_view m_tres;
};

/// A LimitRule is one limit of a scope, such as a QOS's MaxTRESPerUser for CPUs.
struct LimitRule {
    LimitScope scope;
    LimitLevel level = LimitLevel::Job;
    LimitedQuantity quantity;
    std::int64_t maximum = 0;
    /// A limit that is overridden doesn't stop this job, but the job still counts against it for others.
    bool isInForce = true;
    /// Slurm's name for the reason, such as `QOSMaxJobsPerUserLimit` or `AssocGrpCpuLimit`.
    std::string reason;

    /// Tells the user whose limit it is, how high it is, and how much of it is in use.
    [[nodiscard]] std::string describe(std::int64_t requested, std::int64_t used) const;
};

/// Returns every limit on jobs and TRES that the scopes set, in the order in which Slurm checks them.
std::vector<LimitRule> limitRulesOf(std::span<const LimitScope> scopes);

/// A WallLimit is the MaxWall that applies to a job.
struct WallLimit {
    LimitScope scope;
    Seconds maximum{};
    std::string reason;
};

std::optional<WallLimit> wallLimitOf(std::span<const LimitScope> scopes);

} // namespace toroid
