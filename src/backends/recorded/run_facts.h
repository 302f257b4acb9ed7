// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/import_state.h"

namespace toroid {

/// Makes the facts of an imported run, and notes where they depend on the sizes of the machine's nodes.
class RunFacts {
public:
    /// With `hasUsersConfig`, jobs can ask for the machine's memory and QOS in a fork.
    RunFacts(const ClusterConfig& config, bool hasUsersConfig, NodeSizeDemands demands);

    /// The run's size must be complete.
    JobSubmitted submissionOf(const JobRecord& run, const ClusterState& state);
    Allocation allocationOf(const JobRecord& run);

    [[nodiscard]] const NodeSizeDemands& demands() const { return m_demands; }

private:
    [[nodiscard]] JobSize sizeOf(const JobRecord& run) const;
    [[nodiscard]] std::shared_ptr<const JobRequest> reconstructRequest(const JobRecord& run,
                                                                       const JobTerms& terms) const;
    void noteDemandsOfSubmission(const JobRecord& run);

    const ClusterConfig& m_config;
    bool m_hasUsersConfig;
    NodeSizeDemands m_demands;
};

/// Returns whether the facts that were made for one inferred machine are also those for another.
bool giveSameFacts(const ClusterConfig& before, const ClusterConfig& after, const NodeSizeDemands& demands);

} // namespace toroid
