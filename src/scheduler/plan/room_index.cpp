// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/room_index.h"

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
    constexpr std::int64_t megabytesPerGigabyte = 1024;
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
    , m_blocks(indexedSizes.size() * sizesPerResource * m_blockCount)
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
    const auto sizes = indexedSizes[resource];
    std::array<Tick, sizesPerResource> firstFree{};
    std::array<Tick, sizesPerResource> longestGap{};
    std::array<Tick, sizesPerResource> freeSince{};
    firstFree.fill(lastTick);
    freeSince.fill(lastTick);
    const auto steps = timeline.steps();
    for (std::size_t step = 0; step < steps.size(); ++step) {
        const Tick tick = tickOf(steps[step].start);
        // What is free when the ticks run out counts as staying free.
        if (tick == lastTick)
            break;
        const auto free = indexedAmountOf(timeline.freeDuring(step), resource);
        // The loop has no branches and no calls, so that the compiler handles all sizes at once.
        for (std::size_t size = 0; size < sizesPerResource; ++size) {
            const bool isFree = free >= sizes[size];
            const Tick since = freeSince[size];
            const auto gapLength = static_cast<Tick>(tick + 1 - since);
            const Tick endedGap = isFree ? Tick{0} : gapLength;
            const Tick sinceIfFree = since < tick ? since : tick;
            const Tick newSince = isFree ? sinceIfFree : lastTick;
            longestGap[size] = endedGap > longestGap[size] ? endedGap : longestGap[size];
            firstFree[size] = newSince < firstFree[size] ? newSince : firstFree[size];
            freeSince[size] = newSince;
        }
    }

    const auto position = static_cast<std::size_t>(node % blockSize);
    auto block = resource * sizesPerResource * m_blockCount + static_cast<std::size_t>(node / blockSize);
    for (std::size_t size = 0; size < sizesPerResource; ++size, block += m_blockCount) {
        m_blocks[block].firstFree[position] = firstFree[size];
        m_blocks[block].longestGap[position] = longestGap[size];
        m_blocks[block].staysFree[position] = freeSince[size];
    }
}

RoomIndex::Query RoomIndex::query(const NodeAmounts& minFree, Seconds length) const
{
    Query result;
    result.m_length = ticksIn(length);
    for (std::size_t resource = 0; resource < indexedSizes.size(); ++resource) {
        const auto amount = indexedAmountOf(minFree, resource);
        const auto sizesNeeded = static_cast<std::size_t>(
            std::ranges::count_if(indexedSizes[resource], [&](std::int16_t size) { return size <= amount; }));
        if (sizesNeeded > 0)
            result.m_columns.push_back(&m_blocks[(resource * sizesPerResource + sizesNeeded - 1) * m_blockCount]);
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
