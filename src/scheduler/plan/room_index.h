// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/plan/node_timeline.h"

#include <array>
#include <bit>

namespace toroid {

/// A RoomIndex tells, for many nodes at once, a time before which each has no room for a job. A search then reads the
/// timelines of only the few nodes that could beat the best one so far.
///
/// For a range of sizes of each resource, it stores when that much is first free on a node, the longest gap in which it
/// is free, and from when it stays free. Sizes and times are rounded in the job's favour. Times are 16-bit ticks, so
/// that a few vector instructions handle a block of nodes.
class RoomIndex {
public:
    using Tick = std::int16_t;
    static constexpr int blockSize = 8;
    /// A vector type of GCC and Clang. Its operators work on each element, and a comparison gives -1 or 0 for each.
    using Ticks = Tick __attribute__((vector_size(blockSize * sizeof(Tick))));

    [[nodiscard]] static Ticks minOf(Ticks left, Ticks right) { return left < right ? left : right; }
    [[nodiscard]] static Ticks maxOf(Ticks left, Ticks right) { return left > right ? left : right; }
    [[nodiscard]] static bool isAnySet(Ticks comparison)
    {
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(comparison);
        return (halves[0] | halves[1]) != 0;
    }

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
                starts = maxOf(starts, entries.longestGap < m_length ? entries.staysFree : entries.firstFree);
            }
            return starts;
        }

    private:
        friend RoomIndex;

        /// One for each resource.
        std::array<const Block*, 3> m_columns{};
        Ticks m_length{};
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
    /// Sorted by resource, then by size, then by node. A last column of zeros serves for a resource that isn't needed.
    std::vector<Block> m_blocks;
};

} // namespace toroid
