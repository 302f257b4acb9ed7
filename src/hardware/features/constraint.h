// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/modes.h"
#include "cluster/node.h"

namespace toroid {

/// A FeatureSet holds the nodes that meet part of a constraint. Some meet it only when booted into certain modes.
struct FeatureSet {
    /// Each entry lists the nodes that qualify when they are in its modes. No two entries have the same modes.
    std::vector<NodeModes> byModes;

    [[nodiscard]] Bitset nodes() const;
    /// Returns the nodes that qualify when booted into `activeModes`.
    [[nodiscard]] Bitset nodesIn(const Words& activeModes) const;
    [[nodiscard]] bool namesModes() const;
};

/// A FeatureChoice is one way to satisfy a `--constraint`.
struct FeatureChoice {
    struct Quota {
        FeatureSet from;
        int count = 0;
    };

    /// All of the job's nodes must come from this set.
    FeatureSet all;
    /// Each quota, such as `a*2`, needs its count of nodes from its own set. No node counts for two quotas.
    std::vector<Quota> quotas;
};

/// Parses `a&b`, `a|b` (from left to right, without precedence), parentheses, `a*2`, `[a|b]` (all nodes of one kind)
/// and `[a*2&b*1]`. Returns one choice, unless brackets offer several.
Result<std::vector<FeatureChoice>> resolveConstraint(std::string_view text, const NodeTable& nodes,
                                                     const ModeConfig& modes = {});

/// Returns the modes that a constraint mentions, each once.
Words modesNamedIn(std::string_view constraint, const ModeConfig& modes);

/// Merges two lists of modes. Returns nothing if they name different modes of one group.
std::optional<Words> combinedModes(const Words& left, const Words& right, const ModeConfig& modes);

} // namespace toroid
