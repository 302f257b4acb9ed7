// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "cluster/resources.h"

namespace toroid {

/// A SharePlan records how much of each shared node is taken over time. Each node has its own timeline, because one
/// node changes far less often than the whole machine.
class SharePlan {
public:
    void hold(const NodeShare& share, TimeSpan span);

    /// Undoes a hold() with the same arguments.
    void release(const NodeShare& share, TimeSpan span);

    /// Adds each node's peak use in the span to `taken`, which must hold only whole nodes so far.
    void addTo(Resources& taken, TimeSpan span) const;
    [[nodiscard]] int cpusTaken(int node, Time time) const;

private:
    /// An Interval lasts until the next one starts. Nothing is taken before the first or during the last.
    struct Interval {
        Time start;
        NodeShare taken;
    };
    using Timeline = std::vector<Interval>;

    std::span<Interval> intervalsOf(int node, TimeSpan span);

    Bitset m_nodes;
    /// The timelines are indexed by node.
    std::vector<Timeline> m_timelines;
};

} // namespace toroid
