// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/modes.h"
#include "cluster/node.h"

namespace toroid {

/// The nodes that meet a part of a constraint, some of them only in certain modes.
struct FeatureSet {
    /// Each has the nodes that would do if they were in its modes. No two have the same modes.
    std::vector<NodeModes> ways;

    [[nodiscard]] Bitset nodes() const;
    [[nodiscard]] Bitset nodesIn(const Words& activeModes) const;
    [[nodiscard]] bool namesModes() const;
};

/// One way to satisfy a `--constraint`.
struct FeatureChoice {
    struct Quota {
        FeatureSet from;
        int count = 0;
    };

    /// All of the job's nodes come from these.
    FeatureSet all;
    /// So many of them must also come from each of these; no node counts for two.
    std::vector<Quota> quotas;
};

/// Reads `a&b`, `a|b` (from left to right, without precedence), parentheses, `a*2`, `[a|b]` (all nodes of one kind)
/// and `[a*2&b*1]`. There is one choice, unless brackets offer several.
Result<std::vector<FeatureChoice>> resolveConstraint(std::string_view text, const NodeTable& nodes,
                                                     const ModeConfig& modes = {});

/// The modes that stand anywhere in a constraint, each once.
Words modesNamedIn(std::string_view constraint, const ModeConfig& modes);

/// The modes of both lists; nothing if they differ within a group.
std::optional<Words> combinedModes(const Words& left, const Words& right, const ModeConfig& modes);

} // namespace toroid
