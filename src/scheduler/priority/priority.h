// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/credentials.h"
#include "scheduler/priority/fair_share.h"

namespace toroid {

/// PriorityFactors is one line of sprio. Each factor is between 0 and 1 before weighting, unless a NO_NORMAL flag is
/// set.
struct PriorityFactors {
    double age = 0;
    double fairShare = 0;
    double jobSize = 0;
    double partition = 0;
    double qos = 0;
    double association = 0;
    /// The TRES factors are in the order of PriorityConfig::tresWeights.
    std::vector<double> tres;
    int nice = 0;

    /// Returns at least 1, because 0 means held.
    [[nodiscard]] std::uint32_t priority(const PriorityConfig& config) const;
};

/// Computes priority/multifactor at the state's time. It is valid until the configuration or the partitions change.
/// The state must outlive it.
class PriorityCalculator {
public:
    /// Without `mayEstimate`, priorityOf() always adds the usage up.
    explicit PriorityCalculator(const ClusterState& state, bool mayEstimate = false);

    /// These two pass on changes of jobs; see ShareTree.
    void count(const Job& job, int sign);
    void countEnd(const Job& job);

    /// The job needn't be in the state yet. One with several partitions or QOS is rated with its first.
    [[nodiscard]] PriorityFactors factorsOf(const Job& job);
    /// Gives the same priority as factorsOf(), but seldom has to add up the usage of all running jobs.
    [[nodiscard]] std::uint32_t priorityOf(const Job& job);
    /// Returns what the job's priority becomes when all are recalculated.
    [[nodiscard]] std::uint32_t recalculatedPriorityOf(const Job& job);
    /// Returns whether the job's QOS holds it back because its user's fair-share factor is below the UsageThreshold.
    [[nodiscard]] bool isBelowUsageThreshold(const Job& job);
    /// Call this before recalculating all priorities. Returns false if those of the ineligible jobs, which don't age,
    /// are still the ones of the last time.
    [[nodiscard]] bool beginRecalculation();

private:
    [[nodiscard]] ShareTree& currentShareTree();
    /// Returns null if fair-share has no weight.
    [[nodiscard]] ShareTree* shareTree();
    [[nodiscard]] double ageFactorOf(const Job& job) const;
    [[nodiscard]] int countedNodesOf(const Job& job, const Partition* partition) const;
    [[nodiscard]] std::int64_t countedCpusOf(const Job& job, const Partition* partition) const;
    [[nodiscard]] double sizeFactorOf(const Job& job, const Partition* partition) const;
    [[nodiscard]] double associationFactorOf(const Job& job, const Partition* partition) const;
    [[nodiscard]] PriorityFactors factorsWith(const Job& job, double fairShare) const;
    [[nodiscard]] std::vector<double> tresFactorsOf(const Job& job, const Partition* partition) const;

    const ClusterState& m_state;
    bool m_mayEstimate;
    bool m_hasNewIneligibleJobs = true;
    std::optional<ShareTree> m_shareTree;
    std::int64_t m_machineCpus = 0;
    int m_highestPartitionFactor = 0;
    int m_highestQosPriority = 0;
    int m_highestAssociationPriority = 0;
    /// Built only with PriorityWeightAssoc.
    std::optional<UserDirectory> m_users;
    /// This holds the TRES of each of the state's partitions, and is empty without PriorityWeightTRES.
    std::vector<Counts> m_partitionTres;
    /// The CPUs of each partition's smallest node. It is empty unless countedCpusOf() needs them.
    std::vector<int> m_fewestNodeCpus;
};

} // namespace toroid
