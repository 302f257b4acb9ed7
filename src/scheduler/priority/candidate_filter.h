// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"
#include "scheduler/priority/limits.h"

#include <span>

namespace toroid {

/// A PartitionCandidate is one partition in which a job may start, with the job's terms there.
struct PartitionCandidate {
    const Partition* partition = nullptr;
    const JobTerms* terms = nullptr;
};

/// Checks waiting jobs against everything but free resources: holds, partitions, limits and array throttles.
class CandidateFilter {
public:
    struct Evaluation {
        /// The job may start in these partitions, highest tier first. The span is valid until the next evaluate().
        std::span<const PartitionCandidate> partitions;
        /// If there is no partition, this says why, unless the job's stored reason already does.
        std::optional<WaitReason> obstacle;
        std::string brokenLimit;
    };

    explicit CandidateFilter(const ClusterState& state);

    /// Returns the waiting jobs sorted by PriorityTier, then by priority.
    [[nodiscard]] std::span<const JobId> queue() const;

    const Evaluation& evaluate(const Job& job);

    [[nodiscard]] const LimitCounter& limits() const { return m_limits; }
    /// Counts a job that starts during the pass against limits and throttles.
    void countStart(const Job& job, const JobTerms& terms, const JobSize& allocatedSize);

private:
    [[nodiscard]] std::optional<WaitReason> blockingReason(const Job& job);
    void addPartition(const Job& job, const JobTerms& terms);
    int& runningTasksOf(JobId arrayId);

    const ClusterState& m_state;
    std::vector<JobId> m_queueByTier;
    LimitCounter m_limits;
    std::optional<std::map<JobId, int>> m_runningTasks;

    const Job* m_evaluatedJob = nullptr;
    Evaluation m_evaluation;
    std::vector<PartitionCandidate> m_partitions;
    std::vector<JobTerms> m_optionTerms;
};

struct LimitedPlacement {
    std::optional<Allocation> allocation;
    /// This is set if the job fits, but would break a limit even on the fewest nodes.
    std::optional<BrokenLimit> brokenLimit;
};

/// Places a job so that what it is given stays within its limits. It may be given more than it asks for: whole nodes,
/// or the top of a range of sizes.
LimitedPlacement placeWithinLimits(const Demand& demand, const Resources& busy, const JobTerms& terms,
                                   const Hardware& hardware, const LimitCounter& limits);

/// Returns the job's terms in one of its partitions.
JobTerms termsIn(const JobTerms& terms, const PartitionOption& option);

/// Returns the highest PriorityTier among the job's partitions.
int tierOf(const Job& job, const ClusterState& state);

} // namespace toroid
