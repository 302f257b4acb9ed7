// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node.h"

namespace toroid {

/// One way to satisfy a `--constraint`.
struct FeatureChoice {
    struct Quota {
        Bitset nodes;
        int count = 0;
    };

    /// All of the job's nodes come from these.
    Bitset nodes;
    /// So many of them must also come from each of these; no node counts for two.
    std::vector<Quota> quotas;
};

/// Reads `a&b`, `a|b` (from left to right, without precedence), parentheses, `a*2`, `[a|b]` (all nodes of one kind)
/// and `[a*2&b*1]`. There is one choice, unless brackets offer several.
Result<std::vector<FeatureChoice>> resolveConstraint(std::string_view text, const NodeTable& nodes);

} // namespace toroid
