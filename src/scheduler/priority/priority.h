// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/fair_share.h"

namespace toroid {

/// One line of sprio: each factor from 0 to 1, before its weight.
struct PriorityFactors {
    double age = 0;
    double fairShare = 0;
    double jobSize = 0;
    double partition = 0;
    double qos = 0;
    /// In the order of PriorityConfig::tresWeights.
    std::vector<double> tres;
    int nice = 0;

    /// At least 1, as 0 means held.
    [[nodiscard]] std::uint32_t priority(const PriorityConfig& config) const;
};

/// priority/multifactor at one moment. The state must outlive it.
class PriorityCalculator {
public:
    explicit PriorityCalculator(const ClusterState& state);

    /// The job needn't be in the state yet. Its age counts from Job::eligibleSince.
    [[nodiscard]] PriorityFactors factorsOf(const Job& job) const;

private:
    [[nodiscard]] double fairShareOf(const Job& job) const;
    [[nodiscard]] std::vector<double> tresFactorsOf(const Job& job, const Partition* partition) const;

    const ClusterState& m_state;
    /// Only users, by account and then by name.
    std::vector<Share> m_shares;
    std::int64_t m_machineCpus = 0;
    int m_highestPartitionFactor = 0;
    int m_highestQosPriority = 0;
    /// In the order of the state's partitions; empty without PriorityWeightTRES.
    std::vector<Counts> m_partitionTres;
};

} // namespace toroid
