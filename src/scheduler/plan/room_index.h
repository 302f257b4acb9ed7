// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/plan/node_timeline.h"

#include <array>

namespace toroid {

/// A RoomIndex tells, for many nodes at once, a time before which each has no room for a job. A search then reads the
/// timelines of only the few nodes that could beat the best one so far.
///
/// For a range of sizes of each resource, it stores when that much is first free on a node, the longest gap in which it
/// is free, and from when it stays free. Sizes and times are rounded in the job's favour. Times are 16-bit ticks, so
/// that the compiler can handle a block of nodes with a few vector instructions.
class RoomIndex {
public:
    using Tick = std::int16_t;
    static constexpr int blockSize = 16;
    using Ticks = std::array<Tick, blockSize>;

    /// The entries of one size of one resource, for a block of nodes.
    struct Block {
        Ticks firstFree{};
        Ticks longestGap{};
        Ticks staysFree{};
    };

    /// Reads the index for one job.
    class Query {
    public:
        /// Returns the earliest possible start on each node from `block * blockSize` on.
        [[nodiscard]] Ticks earliestStartsIn(int block) const
        {
            Ticks starts{};
            for (const auto* column : m_columns) {
                const auto& entries = column[block];
                for (int node = 0; node < blockSize; ++node) {
                    const Tick first = entries.firstFree[node];
                    const Tick last = entries.staysFree[node];
                    const Tick start = m_length <= entries.longestGap[node] ? first : last;
                    starts[node] = start > starts[node] ? start : starts[node];
                }
            }
            return starts;
        }

    private:
        friend RoomIndex;

        absl::InlinedVector<const Block*, 3> m_columns;
        Tick m_length = 0;
    };

    /// Ticks count from `epoch`. Every node must then be given to update().
    RoomIndex(int nodeCount, Time epoch);

    void update(int node, const NodeTimeline& timeline);
    [[nodiscard]] Query query(const NodeAmounts& minFree, Seconds length) const;

    /// Rounds down. Times that are too far ahead all get the last tick.
    [[nodiscard]] Tick tickOf(Time time) const;
    [[nodiscard]] Time timeOf(Tick tick) const;
    /// Returns whether so many ticks have passed that the index should be built again.
    [[nodiscard]] bool isOldAt(Time now) const;

private:
    void update(int node, const NodeTimeline& timeline, std::size_t resource);

    Time m_epoch;
    std::size_t m_blockCount;
    /// Sorted by resource, then by size, then by node.
    std::vector<Block> m_blocks;
};

} // namespace toroid
