// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hardware.h"
#include "scheduler/priority/limits.h"
#include "scheduler/priority/waiting_queue.h"

namespace toroid {

class JobShape;

/// StartConditions are a waiting job's partitions and limits, looked up once and kept in its QueueEntry.
struct StartConditions {
    struct InPartition {
        const Partition* partition = nullptr;
        /// Set if the partition's state, its limits, a UsageThreshold or the front ends rule the job out.
        std::optional<WaitReason> obstacle;
        JobLimits limits;
        /// The same for the job's size on an idle cluster. It is made only if the job waits for one of several limits.
        std::unique_ptr<JobLimits> limitsWhenPlaced;
        /// Set by the first pass that needs it.
        std::shared_ptr<JobShape> shape;
    };

    /// The `%N` of an array, or 0.
    int throttle = 0;
    /// This views the request's text. A pass over a long queue then needn't fetch each request from memory.
    std::string_view reservation;
    /// In the order of JobTerms::candidatePartitions.
    absl::InlinedVector<InPartition, 1> partitions;
    std::shared_ptr<const JobRequest> request;
    /// JobTerms::partition, which may be a list.
    std::string partitionNames;
};

/// A PartitionCandidate is one partition in which a job may start, with the job's terms there.
struct PartitionCandidate {
    const Partition* partition = nullptr;
    const JobTerms* terms = nullptr;
    StartConditions::InPartition* conditions = nullptr;
};

/// Checks eligible jobs against everything but free resources: partitions, reservations, limits and array throttles.
class CandidateFilter {
public:
    struct Evaluation {
        /// The job may start in these partitions, highest tier first. Their `terms` aren't set.
        absl::InlinedVector<PartitionCandidate, 2> partitions;
        /// If there is no partition, this says why.
        WaitReason obstacle = WaitReason::None;
        std::string_view brokenLimit;
    };

    CandidateFilter(const ClusterState& state, const Hardware& hardware, const WaitingQueue& queue,
                    LimitCounter& limits);

    /// The results of these two functions are valid until either is called for another entry or job.
    const Evaluation& evaluate(const QueueEntry& entry);
    std::span<const PartitionCandidate> partitionsOf(const Job& job);
    /// Call this when a job has started, because that may have used up a limit.
    void evaluateAgain()
    {
        m_isEvaluationCurrent = false;
        m_evaluatedJob = nullptr;
    }

private:
    [[nodiscard]] std::shared_ptr<StartConditions> conditionsOf(const Job& job) const;
    [[nodiscard]] StartConditions::InPartition conditionsIn(const JobTerms& terms, const JobRequest& request) const;
    [[nodiscard]] const std::string* firstBrokenLimit(const QueueEntry& entry, StartConditions::InPartition& conditions,
                                                      const std::string* limit) const;
    [[nodiscard]] WaitReason reservationObstacle(const Job& job) const;

    const ClusterState& m_state;
    const Hardware& m_hardware;
    const WaitingQueue& m_queue;
    LimitCounter& m_limits;

    const QueueEntry* m_evaluatedEntry = nullptr;
    bool m_isEvaluationCurrent = false;
    const Job* m_evaluatedJob = nullptr;
    Evaluation m_evaluation;
    std::vector<JobTerms> m_optionTerms;
};

/// Returns what the job would get of an idle machine, on at most `maxNodes` nodes if it fits on those.
std::optional<JobSize> sizeWhenIdle(const Demand& demand, const Hardware& hardware, int maxNodes);

struct LimitedPlacement {
    std::optional<Allocation> allocation;
    /// This is set if the job fits, but would break a limit with what it would be given.
    std::optional<BrokenLimit> brokenLimit;
};

/// Places a job, and tests its limits against what it is given. That may be more than it asks for: whole nodes, or the
/// top of a range of sizes. As in Slurm, only the limits on nodes steer the placement.
LimitedPlacement placeWithinLimits(const Demand& demand, const Resources& busy, const Hardware& hardware,
                                   const JobLimits& limits);

} // namespace toroid
