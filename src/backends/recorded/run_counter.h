// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/import_state.h"

#include <queue>
#include <span>
#include <tuple>
#include <unordered_map>

namespace toroid {

/// Adds up RunTotals from runs that come in order of submit time. It holds only those that haven't ended yet.
class RunCounter {
public:
    /// `usersConfig` is null if the machine is to be inferred. To continue earlier totals, add all runs that hadn't
    /// ended before their `until`.
    RunCounter(RunTotals totals, const ClusterConfig* usersConfig);

    Result<> add(const JobRecord& run);
    /// Returns the totals before `time`, which must be later than the submit times so far and not after the next.
    const RunTotals& totalsBefore(Time time);
    [[nodiscard]] int nodeCount() const { return static_cast<int>(m_totals.nodes.size()); }

private:
    /// What a run has while it runs.
    struct Use {
        /// Indexes into RunTotals::nodes. If there are none, `amounts` is the run's part of the whole machine.
        std::vector<int> nodes;
        /// What it has on each node.
        ResourceAmounts amounts;
        /// CPUs are spread evenly, and this many of the first nodes get one more.
        std::int64_t extraCpus = 0;
    };

    struct Change {
        Time time;
        /// -1 for an end and 1 for a start, so that a second's ends come first.
        int sign = 0;
        std::shared_ptr<const Use> use;

        bool operator>(const Change& other) const { return std::tie(time, sign) > std::tie(other.time, other.sign); }
    };

    void countOnUsersMachine(const JobRecord& run);
    void countForInference(const JobRecord& run, const Counts& gres, std::span<const int> nodes);
    Result<std::vector<int>> nodesOf(const JobRecord& run);
    PartitionTotals& partitionNamed(const std::string& name);
    Use useOfNodes(const JobRecord& run, Counts gres, std::vector<int> nodes);
    Use useOfMachine(const JobRecord& run, Counts gres);
    void applyChangesBefore(Time time);

    RunTotals m_totals;
    const ClusterConfig* m_usersConfig;
    /// The runs submitted before this are in the totals already, and only their use is followed.
    Time m_countsFrom;
    std::unordered_map<std::string, int> m_nodeByName;
    std::vector<ResourceAmounts> m_inUseByNode;
    ResourceAmounts m_inUse;
    std::priority_queue<Change, std::vector<Change>, std::greater<>> m_changes;
};

} // namespace toroid
