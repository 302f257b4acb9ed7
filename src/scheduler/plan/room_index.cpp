// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/room_index.h"

#include "slurmtext/units.h"

namespace toroid {
namespace {

using Tick = RoomIndex::Tick;

/// With ticks of this length, the index reaches 24 days ahead.
constexpr Seconds tickLength{64};
constexpr Tick lastTick = std::numeric_limits<Tick>::max();
constexpr Seconds maxIndexAge = std::chrono::days(4);

constexpr std::size_t sizesPerResource = 16;
using IndexedSizes = std::array<std::int16_t, sizesPerResource>;

/// Memory is counted in gigabytes.
enum IndexedResource : std::uint8_t { IndexedCpus, IndexedMemory, IndexedGpus };
constexpr std::array<IndexedSizes, 3> indexedSizes{{
    {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256},
    {1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512, 1024},
    {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 24, 32, 48, 64},
}};

std::int16_t indexedAmountOf(const NodeAmounts& amounts, std::size_t resource)
{
    const auto amount = resource == IndexedCpus     ? amounts.cpus
                        : resource == IndexedMemory ? amounts.memoryMb / megabytesPerGigabyte
                                                    : amounts.gpus;
    return static_cast<std::int16_t>(std::clamp<std::int64_t>(amount, 0, std::numeric_limits<std::int16_t>::max()));
}

Tick ticksIn(Seconds length)
{
    return static_cast<Tick>(std::min<std::int64_t>(length / tickLength, lastTick));
}

} // namespace

RoomIndex::RoomIndex(int nodeCount, Time epoch)
    : m_epoch(epoch)
    , m_blockCount(static_cast<std::size_t>((nodeCount + blockSize - 1) / blockSize))
    , m_blocks((indexedSizes.size() * sizesPerResource + 1) * m_blockCount)
{
}

void RoomIndex::update(int node, const NodeTimeline& timeline)
{
    update(node, timeline, IndexedCpus);
    update(node, timeline, IndexedMemory);
    if (timeline.hasGpus())
        update(node, timeline, IndexedGpus);
}

void RoomIndex::update(int node, const NodeTimeline& timeline, std::size_t resource)
{
    // Here the elements of a vector are sizes, and not nodes.
    constexpr std::size_t vectorCount = sizesPerResource / blockSize;
    const auto sizes = std::bit_cast<std::array<Ticks, vectorCount>>(indexedSizes[resource]);
    const Ticks never = Ticks{} + lastTick;
    std::array<Block, vectorCount> bySize{};
    bySize.fill({.firstFree = never, .staysFree = never});
    const auto steps = timeline.steps();
    for (std::size_t step = 0; step < steps.size(); ++step) {
        const Ticks tick = Ticks{} + tickOf(steps[step].start);
        // What is free when the ticks run out counts as staying free.
        if (tick[0] == lastTick)
            break;
        const auto free = indexedAmountOf(timeline.freeDuring(step), resource);
        for (std::size_t vector = 0; vector < vectorCount; ++vector) {
            auto& [firstFree, longestGap, freeSince] = bySize[vector];
            const Ticks isTaken = sizes[vector] > free;
            longestGap = maxOf(longestGap, isTaken & (tick + 1 - freeSince));
            freeSince = isTaken != 0 ? never : minOf(freeSince, tick);
            firstFree = minOf(firstFree, freeSince);
        }
    }

    const int position = node % blockSize;
    auto* block = &m_blocks[resource * sizesPerResource * m_blockCount + static_cast<std::size_t>(node / blockSize)];
    for (const auto& entries : bySize) {
        for (int size = 0; size < blockSize; ++size, block += m_blockCount) {
            block->firstFree[position] = entries.firstFree[size];
            block->longestGap[position] = entries.longestGap[size];
            block->staysFree[position] = entries.staysFree[size];
        }
    }
}

RoomIndex::Query RoomIndex::query(const NodeAmounts& minFree, Seconds length) const
{
    Query result;
    result.m_length += ticksIn(length);
    for (std::size_t resource = 0; resource < indexedSizes.size(); ++resource) {
        const auto amount = indexedAmountOf(minFree, resource);
        const auto sizesNeeded = static_cast<std::size_t>(
            std::ranges::count_if(indexedSizes[resource], [&](std::int16_t size) { return size <= amount; }));
        const auto column =
            sizesNeeded > 0 ? resource * sizesPerResource + sizesNeeded - 1 : indexedSizes.size() * sizesPerResource;
        result.m_columns[resource] = &m_blocks[column * m_blockCount];
    }
    return result;
}

RoomIndex::Tick RoomIndex::tickOf(Time time) const
{
    return ticksIn(std::max(time, m_epoch) - m_epoch);
}

Time RoomIndex::timeOf(Tick tick) const
{
    return m_epoch + tick * tickLength;
}

bool RoomIndex::isOldAt(Time now) const
{
    return now < m_epoch || now > m_epoch + maxIndexAge;
}

} // namespace toroid
