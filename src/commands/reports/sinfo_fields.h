// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/report.h"
#include "commands/reports/node_parts.h"

#include <array>

namespace toroid {

enum class CountedUnit : std::uint8_t { Nodes, Cpus };

/// One line of sinfo: the nodes that have the same value in every column shown.
struct SinfoRow {
    const ClusterState* state = nullptr;
    const Partition* partition = nullptr;
    /// In the order of the nodes.
    std::vector<NodePart> parts;
    bool usesUnitSuffix = true;
    /// True if some running jobs have no recorded nodes, so a node that looks idle may be busy.
    bool idleIsUnknown = false;
    /// True for a real cluster, whose reports don't tell Toroid which of a node's GPUs are in use.
    bool isFromRealSlurm = false;
    /// The width of the Partition column, or 0 if it has no fixed width.
    int partitionWidth = 0;

    [[nodiscard]] int firstNode() const { return parts.empty() ? Bitset::none : parts.front().node; }
    [[nodiscard]] NodeStatus status() const { return shownStatusOf(firstNode(), *state); }
    [[nodiscard]] NodeShare usedResources() const { return parts.empty() ? NodeShare() : state->usedOn(firstNode()); }
    [[nodiscard]] NodeConfig firstNodeConfig() const
    {
        return parts.empty() ? NodeConfig() : state->currentNodeConfig(firstNode());
    }
    [[nodiscard]] Cell count(std::int64_t value) const { return countCell(value, *state->config, usesUnitSuffix); }

    /// Returns the counts allocated, idle, other and total.
    [[nodiscard]] std::array<std::int64_t, 4> countsOf(CountedUnit unit) const;
    /// Returns the lowest and the highest value that a member of NodeConfig has among the nodes.
    template <class Number>
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> rangeOf(Number NodeConfig::* member) const
    {
        const auto& config = *state->config;
        std::optional<std::pair<std::int64_t, std::int64_t>> range;
        for (const auto& part : parts) {
            // A KNL's sockets and cores depend on the NUMA mode that it is in.
            const std::int64_t value =
                config.modes.isKnl ? state->currentNodeConfig(part.node).*member : config.nodes[part.node].*member;
            range = range ? std::pair(std::min(range->first, value), std::max(range->second, value))
                          : std::pair(value, value);
        }
        return range.value_or(std::pair<std::int64_t, std::int64_t>());
    }

    // These describe the first node, and are empty if there is none.
    [[nodiscard]] Words stateAndFlags() const;
    [[nodiscard]] std::string activeFeatures() const;
    [[nodiscard]] std::string gresUsed() const;
    [[nodiscard]] std::string reservationName() const;
};

std::span<const Field<SinfoRow>> sinfoFields();

} // namespace toroid
