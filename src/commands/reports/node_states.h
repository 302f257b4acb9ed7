// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/reports/node_parts.h"

/// How sinfo names the states of nodes, and selects nodes by them.
namespace toroid {

/// Returns Slurm's base state and then its flags, such as `IDLE`, `DRAIN` and `RESERVED`.
Words stateAndFlagsOf(const NodePart& part, const ClusterState& state);

/// The value of `--states`.
class NodeStateFilter {
public:
    /// States that are joined by `,` are alternatives. If any are joined by `+` or `&`, a node must be in all of them.
    /// A `~` inverts a state. With `idleIsUnknown`, idle nodes are selected by `unknown` rather than by `idle`.
    static Result<NodeStateFilter> parse(std::string_view list, bool idleIsUnknown);
    /// The states that parse() takes.
    static Words stateNames();

    [[nodiscard]] bool matches(const NodePart& part, const ClusterState& state) const;

private:
    struct Term {
        std::string state;
        bool isInverted = false;
    };

    std::vector<Term> m_terms;
    bool m_needsAll = false;
};

} // namespace toroid
