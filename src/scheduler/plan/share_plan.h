// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "cluster/resources.h"

namespace toroid {

/// What is taken over time of the nodes that jobs share. Each node has a timeline of its own, as one changes far less
/// often than the machine does.
class SharePlan {
public:
    void hold(const NodeShare& share, TimeSpan span);

    /// Undoes a hold() with the same arguments.
    void release(const NodeShare& share, TimeSpan span);

    /// Adds the most that is taken of each node in the span to `taken`, which has only whole nodes so far.
    void addTo(Resources& taken, TimeSpan span) const;
    [[nodiscard]] int cpusTaken(int node, Time time) const;

private:
    /// Lasts until the next one starts. Nothing is taken before the first, or from the last on.
    struct Stretch {
        Time start;
        NodeShare taken;
    };
    using Timeline = std::vector<Stretch>;

    std::span<Stretch> stretchesOf(int node, TimeSpan span);

    Bitset m_nodes;
    /// By node.
    std::vector<Timeline> m_timelines;
};

} // namespace toroid
