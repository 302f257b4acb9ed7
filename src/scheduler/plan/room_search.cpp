// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/room_search.h"

#include <numeric>

namespace toroid {
namespace {

/// Adds up the room that some nodes have for a job.
class RoomTotal {
public:
    RoomTotal(const NodeNeeds& needs, std::size_t nodeCount)
        : m_needs(needs)
        , m_rooms(nodeCount)
    {
    }

    [[nodiscard]] const Bitset& nodes() const { return m_nodes; }

    void set(int node, NodeFit::Room room)
    {
        // Caps a node's room at what the whole job asks for, so that the sums stay small.
        room = {std::min<std::int64_t>(room.tasks, std::max(1, m_needs.demand().request->tasks)),
                std::min<std::int64_t>({room.jobGres, m_needs.jobGresWanted(), anyNodeCount})};
        const auto old = std::exchange(m_rooms[node], room);
        m_sum = {m_sum.tasks + room.tasks - old.tasks, m_sum.jobGres + room.jobGres - old.jobGres};
        if (room.tasks > 0 && old.tasks == 0) {
            m_nodes.insert(node);
            ++m_count;
        } else if (room.tasks == 0 && old.tasks > 0) {
            m_nodes.erase(node);
            --m_count;
        }
    }

    [[nodiscard]] bool suffices() const
    {
        const auto& demand = m_needs.demand();
        const auto gres = std::min<std::int64_t>(m_needs.jobGresWanted(), anyNodeCount);
        return m_count >= demand.minNodes && m_nodes.containsAll(demand.required)
               && reaches(&NodeFit::Room::tasks, demand.request->tasks) && reaches(&NodeFit::Room::jobGres, gres);
    }

private:
    /// Returns whether as many nodes as the job may have can give it this amount.
    [[nodiscard]] bool reaches(std::int64_t NodeFit::Room::* member, std::int64_t wanted) const
    {
        const int maxNodes = m_needs.demand().maxNodes;
        if (m_sum.*member < wanted || m_count <= maxNodes || wanted <= 1)
            return m_sum.*member >= wanted;
        std::vector<std::int64_t> amounts;
        for (const int node : m_nodes)
            amounts.push_back(m_rooms[node].*member);
        const auto endOfLargest = amounts.begin() + maxNodes;
        std::ranges::nth_element(amounts, endOfLargest, std::greater());
        return std::reduce(amounts.begin(), endOfLargest) >= wanted;
    }

    const NodeNeeds& m_needs;
    std::vector<NodeFit::Room> m_rooms;
    Bitset m_nodes;
    int m_count = 0;
    NodeFit::Room m_sum;
};

/// The nodes to look at again, by time. Most searches end soon, so visits are sorted only as far as they are needed.
class NodeVisits {
public:
    void add(Time time, int node)
    {
        if (time <= m_sortedUntil) {
            m_near.emplace_back(time, node);
            std::ranges::push_heap(m_near, std::greater(), &Visit::first);
        } else {
            m_far.emplace_back(time, node);
        }
    }

    [[nodiscard]] std::optional<Time> nextTime()
    {
        if (m_near.empty() && !m_far.empty())
            sortMore();
        return m_near.empty() ? std::nullopt : std::optional(m_near.front().first);
    }

    int takeNext()
    {
        std::ranges::pop_heap(m_near, std::greater(), &Visit::first);
        const int node = m_near.back().second;
        m_near.pop_back();
        return node;
    }

private:
    using Visit = std::pair<Time, int>;

    void sortMore()
    {
        m_sortedUntil = std::ranges::min(m_far, {}, &Visit::first).first + m_stride;
        m_stride = std::min(2 * m_stride, longestDuration);
        const auto near =
            std::ranges::partition(m_far, [&](const Visit& visit) { return visit.first > m_sortedUntil; });
        m_near.assign(near.begin(), near.end());
        m_far.erase(near.begin(), near.end());
        std::ranges::make_heap(m_near, std::greater(), &Visit::first);
    }

    std::vector<Visit> m_near;
    std::vector<Visit> m_far;
    Time m_sortedUntil = Time::min();
    Seconds m_stride = std::chrono::hours(2);
};

} // namespace

RoomSearch::RoomSearch(NodePlan& plan, const NodeNeeds& needs, const Bitset& nodes, const Limits& limits)
    : m_plan(plan)
    , m_index(plan.index())
    , m_needs(needs)
    , m_nodes(nodes)
    , m_limits(limits)
{
}

TimeSpan RoomSearch::spanFor(Time start) const
{
    return {m_limits.waitsForOverdueJobs ? Time::min() : start, m_limits.length.endFor(start)};
}

void RoomSearch::forEachLikelyNode(const NodeNeeds::ForTasks& needs, const RoomIndex::Tick& latestTick,
                                   const auto& visit) const
{
    constexpr int blockSize = RoomIndex::blockSize;
    const auto query = m_index.query(needs.minFree, m_limits.length.length);
    const auto& required = m_needs.demand().required;
    const bool getsOnlyRequiredNode = m_needs.takesOneNode() && !required.empty();
    const auto usableRequiredNode = getsOnlyRequiredNode ? required & m_nodes : Bitset();
    (getsOnlyRequiredNode ? usableRequiredNode : m_nodes).forEachRange([&](int first, int end) {
        for (int block = first / blockSize; block * blockSize < end; ++block) {
            const auto ticks = query.earliestStartsIn(block);
            if (!RoomIndex::isAnySet(ticks <= latestTick))
                continue;
            const int offset = block * blockSize;
            for (int node = std::max(first, offset); node < std::min(end, offset + blockSize); ++node) {
                if (const RoomIndex::Tick tick = ticks[node - offset]; tick <= latestTick)
                    visit(node, tick);
            }
        }
    });
}

const NodeConfig& RoomSearch::configOfKind(int node) const
{
    const auto& kinds = m_needs.kinds();
    return *kinds.list[kinds.kindOfNode[node]].sample;
}

int RoomSearch::withheldCpus(int node, Time start) const
{
    const auto& occupants = *m_limits.occupants;
    const auto span = spanFor(start);
    return !occupants.conflictsOn(node, span).empty()
               ? configOfKind(node).effectiveCpus()
               : m_needs.demand().use.cpusBeyondCap(configOfKind(node), occupants.partitionCpusOn(node, span));
}

std::optional<Time> RoomSearch::firstStartOn(int node, const NodeNeeds::ForTasks& needs, TimeSpan starts) const
{
    const auto& maxUse = needs.maxUse[m_needs.kinds().kindOfNode[node]];
    auto start = firstStartIgnoringOccupants(node, maxUse, starts);
    while (m_limits.occupants != nullptr && start && withheldCpus(node, *start) > maxUse.cpus) {
        starts.from = m_limits.occupants->nextEndAfter(node, *start);
        const bool isTooLate = starts.from > starts.until || starts.from == Time::max();
        start = isTooLate ? std::nullopt : firstStartIgnoringOccupants(node, maxUse, starts);
    }
    return start;
}

std::optional<Time> RoomSearch::firstStartIgnoringOccupants(int node, const MaxUse& maxUse, TimeSpan starts) const
{
    if (m_limits.waitsForOverdueJobs)
        return m_plan[node].staysWithin(maxUse, spanFor(starts.from)) ? std::optional(starts.from) : std::nullopt;
    return m_plan[node].firstStartWithin(maxUse, starts, m_limits.length);
}

NodeFit::Room RoomSearch::roomOn(int node, Time start) const
{
    auto used = m_plan[node].peakDuring(spanFor(start));
    if (m_limits.occupants != nullptr)
        used.cpus = std::max(used.cpus, withheldCpus(node, start));
    return m_needs.roomBeside(used);
}

std::optional<RoomSearch::Opening> RoomSearch::firstOpening() const
{
    auto opening = firstNode();
    if (!opening)
        return std::nullopt;
    const auto order = orderAt(opening->start);
    const auto node = opening->onlyNode;
    if (!node || !m_needs.takesOneNode() || order == NodeOrder::Contiguous || roomOn(*node, opening->start).tasks == 0)
        return firstNodeSet(opening->start);
    if (order != NodeOrder::BusyFirst)
        opening->onlyNode = selectNodeByOrder(*node, opening->start);
    return opening;
}

std::optional<RoomSearch::Opening> RoomSearch::openingAmong(const Bitset& nodes, const Opening& found) const
{
    // The best fit depends on a node's neighbours. Any other order ranks each node alone.
    const bool stillHolds = !found.onlyNode                              ? nodes.containsAll(found.nodes)
                            : orderAt(found.start) == NodeOrder::BestFit ? nodes == m_nodes
                                                                         : nodes.contains(*found.onlyNode);
    if (stillHolds)
        return found;
    auto limits = m_limits;
    limits.starts = {found.start, found.start};
    return RoomSearch(m_plan, m_needs, nodes, limits).firstOpening();
}

int RoomSearch::selectNodeByOrder(int found, Time start) const
{
    const auto& kindOfNode = m_needs.kinds().kindOfNode;
    const auto weight = configOfKind(found).weight;
    const auto order = orderAt(start);
    std::vector<NodeSpan> spans;
    // Idle neighbours of one kind have the same room, so they share a span.
    bool isLastSpanIdle = false;
    forEachLikelyNode(m_needs.ofEveryNode(), m_index.tickOf(start), [&](int node, RoomIndex::Tick /*tick*/) {
        const auto& sample = configOfKind(node);
        if (sample.weight != weight || !firstStartOn(node, m_needs.ofEveryNode(), {start, start}))
            return;
        const bool isIdle = m_plan[node].isIdleDuring(spanFor(start));
        if (isIdle && isLastSpanIdle && spans.back().end() == node && kindOfNode[node] == kindOfNode[node - 1]) {
            ++spans.back().count;
        } else if (const auto room = roomOn(node, start); room.tasks > 0) {
            const auto load =
                order == NodeOrder::LeastLoaded ? loadOf(sample, m_plan[node].peakDuring(spanFor(start))) : 0;
            spans.push_back({.first = node, .load = load, .room = room});
            isLastSpanIdle = isIdle;
        }
    });
    const auto selected =
        selectNodes(order, std::move(spans), {.room = {m_needs.demand().request->tasks, m_needs.jobGresWanted()}});
    return selected.empty() ? found : selected.front().first;
}

std::optional<RoomSearch::Opening> RoomSearch::firstNode() const
{
    const auto& needs = m_needs.ofNodeWithMostTasks();
    std::optional<Time> bestStart;
    int bestNode = 0;
    std::pair<std::int64_t, int> bestRank;
    auto starts = m_limits.starts;
    auto latestTick = m_index.tickOf(starts.until);
    forEachLikelyNode(needs, latestTick, [&](int node, RoomIndex::Tick /*tick*/) {
        if (bestStart == starts.from && m_needs.rankOf(node, false) >= bestRank)
            return;
        const auto start = firstStartOn(node, needs, starts);
        if (!start)
            return;
        const auto rank = m_needs.rankOf(node, m_plan[node].isIdleDuring(spanFor(*start)));
        if (bestStart == start && rank >= bestRank)
            return;
        bestStart = start;
        bestNode = node;
        bestRank = rank;
        starts.until = *start;
        latestTick = m_index.tickOf(*start);
    });
    return bestStart ? std::optional(Opening{*bestStart, bestNode}) : std::nullopt;
}

/// A node's room can grow only when its use or its occupants change. So the search goes from one such change to the
/// next, and looks at the other nodes again only when the total seems to suffice.
std::optional<RoomSearch::Opening> RoomSearch::firstNodeSet(Time earliest) const
{
    const auto& needs = m_needs.ofEveryNode();
    const auto latest = m_limits.starts.until;
    RoomTotal total(m_needs, m_needs.kinds().kindOfNode.size());
    NodeVisits visits;
    const auto visit = [&](int node, Time start) {
        const auto first = firstStartOn(node, needs, {start, latest});
        total.set(node, first == start ? roomOn(node, start) : NodeFit::Room());
        auto next = first == start ? m_plan[node].nextChangeAfter(start) : first.value_or(Time::max());
        if (first == start && m_limits.occupants != nullptr)
            next = std::min(next, m_limits.occupants->nextEndAfter(node, start));
        if (next <= latest && next != Time::max())
            visits.add(next, node);
    };
    forEachLikelyNode(needs, m_index.tickOf(latest), [&](int node, RoomIndex::Tick tick) {
        if (const auto time = m_index.timeOf(tick); time <= earliest)
            visit(node, earliest);
        else if (time <= latest)
            visits.add(time, node);
    });
    if (total.suffices())
        return Opening{earliest, std::nullopt, total.nodes()};

    while (const auto next = visits.nextTime()) {
        const auto start = *next;
        while (visits.nextTime() == start)
            visit(visits.takeNext(), start);
        if (!total.suffices())
            continue;
        for (const int node : Bitset(total.nodes()))
            total.set(node, roomOn(node, start));
        if (total.suffices())
            return Opening{start, std::nullopt, total.nodes()};
    }
    return std::nullopt;
}

} // namespace toroid
