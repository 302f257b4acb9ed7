// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"
#include "scheduler/priority/limits.h"

#include <span>

namespace toroid {

/// A job's claim on one of its partitions.
struct PartitionCandidate {
    const Partition* partition = nullptr;
    const JobTerms* terms = nullptr;
};

/// Sifts the queue by all that has nothing to do with free nodes: holds, partitions, limits and array throttles.
class Candidates {
public:
    struct Verdict {
        /// Highest tier first. Valid until the next judge().
        std::span<const PartitionCandidate> bids;
        /// Without bids: why, unless the job's own reason says so already.
        std::optional<WaitReason> obstacle;
        std::string brokenLimit;
    };

    explicit Candidates(const ClusterState& state);

    /// The waiting jobs by PriorityTier, then priority.
    [[nodiscard]] std::span<const JobId> queue() const;

    const Verdict& judge(const Job& job);

    [[nodiscard]] const LimitTally& limits() const { return m_limits; }
    /// For a job that starts during the pass.
    void noteStart(const Job& job, const JobTerms& terms, const JobSize& given);

private:
    [[nodiscard]] std::optional<WaitReason> obstacleTo(const Job& job);
    void addBid(const Job& job, const JobTerms& terms);
    int& runningTasksOf(JobId arrayId);

    const ClusterState& m_state;
    std::vector<JobId> m_queueByTier;
    LimitTally m_limits;
    std::optional<std::map<JobId, int>> m_runningTasks;

    const Job* m_judged = nullptr;
    Verdict m_verdict;
    std::vector<PartitionCandidate> m_bids;
    std::vector<JobTerms> m_optionTerms;
};

struct LimitedPlacement {
    std::optional<Allocation> allocation;
    /// Set if there is room, but even the fewest nodes would break a limit.
    std::optional<BrokenLimit> brokenLimit;
};

/// A job may be given more than it asks for: whole nodes, or as many as are free. That counts against limits too.
LimitedPlacement placeWithinLimits(const Demand& demand, const Resources& busy, const JobTerms& terms,
                                   const Hardware& hardware, const LimitTally& limits);

/// The job's terms as they would be in that one of its partitions.
JobTerms termsIn(const JobTerms& terms, const PartitionOption& option);

} // namespace toroid
