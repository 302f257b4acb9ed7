// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/node_plan.h"

#include "base/assert.h"

namespace toroid {
namespace {

/// Calls `visit(node, share)` for each node. The share is null for a node that is taken whole.
void forEachNodeOf(const Resources& resources, const auto& visit)
{
    for (const auto& share : resources.shares)
        visit(share.node, &share);
    if (resources.nodes.count() > std::ssize(resources.shares)) {
        for (const int node : resources.wholeNodes())
            visit(node, nullptr);
    }
}

bool fitsInTimelines(const Resources& resources, const NodeTable& nodes)
{
    const auto isListed = [&](const NodeShare& share) {
        return share.isUsed() && resources.nodes.contains(share.node);
    };
    return !resources.nodes.empty() && resources.nodes.next(nodes.count()) == Bitset::none
           && resources.nodes.count() == resources.nodeCount + std::ssize(resources.shares)
           && std::ranges::all_of(resources.shares, isListed);
}

} // namespace

NodePlan::NodePlan(const ClusterState& state)
    : m_state(state)
    , m_isHeld(state.config->nodes.list().size())
    , m_hasChanged(state.config->nodes.list().size())
{
    const auto& nodes = state.config->nodes;
    m_timelines.reserve(nodes.list().size());
    for (int node = 0; node < nodes.count(); ++node)
        m_timelines.emplace_back(node, nodes[node]);
    m_withoutHolds = m_timelines;
    for (const JobId id : state.index.running)
        countRunning(state.job(id), 1);
    for (const auto& share : state.unlisted.shares)
        m_timelines[share.node].add(&share, {Time::min(), neverReleased}, 1);
}

void NodePlan::countRunning(const Job& job, int sign)
{
    TOROID_ASSERT(m_heldNodes.empty());
    if (!fitsInTimelines(job.allocation.resources, m_state.config->nodes)) {
        m_undescribedJobs += sign;
        return;
    }
    const auto end = plannedEndOf(job);
    forEachNodeOf(job.allocation.resources, [&](int node, const NodeShare* share) {
        m_timelines[node].add(share, {Time::min(), end}, sign);
        m_timelines[node].joinAt(end);
        markChanged(node);
    });
}

void NodePlan::hold(const Resources& resources, TimeSpan span, int sign)
{
    forEachNodeOf(resources, [&](int node, const NodeShare* share) {
        if (!m_isHeld[node]) {
            m_isHeld[node] = true;
            m_heldNodes.push_back(node);
            m_withoutHolds[node] = m_timelines[node];
        }
        m_timelines[node].add(share, span, sign);
        markChanged(node);
    });
}

void NodePlan::undoHolds()
{
    for (const int node : m_heldNodes) {
        m_timelines[node] = m_withoutHolds[node];
        m_isHeld[node] = false;
        markChanged(node);
    }
    m_heldNodes.clear();
}

Resources NodePlan::takenLeaving(const Bitset& nodes, TimeSpan span) const
{
    Resources taken{.nodes = Bitset::filled(static_cast<int>(m_timelines.size()))};
    taken.shares.reserve(nodes.count());
    for (const int node : nodes) {
        if (auto peak = m_timelines[node].peakDuring(span); peak.isUsed())
            taken.shares.push_back(std::move(peak));
        else
            taken.nodes.erase(node);
    }
    return taken;
}

bool NodePlan::hasRoomFor(const Resources& resources, TimeSpan span) const
{
    const auto& config = *m_state.config;
    bool hasRoom = true;
    forEachNodeOf(resources, [&](int node, const NodeShare* share) {
        const auto used = m_timelines[node].peakDuring(span);
        hasRoom =
            hasRoom
            && (!used.isUsed() || (share != nullptr && fitsBeside(*share, used, config.nodes[node], config.select)));
    });
    return hasRoom;
}

Time NodePlan::nextChangeAfter(Time time) const
{
    auto next = Time::max();
    for (const auto& timeline : m_timelines)
        next = std::min(next, timeline.nextChangeAfter(time));
    return next;
}

const RoomIndex& NodePlan::index()
{
    const bool isNew = !m_index || m_index->isOldAt(m_state.now);
    auto& index = m_index && !isNew ? *m_index : m_index.emplace(static_cast<int>(m_timelines.size()), m_state.now);
    for (int node = 0; isNew && node < std::ssize(m_timelines); ++node)
        markChanged(node);
    for (const int node : m_changedNodes) {
        index.update(node, m_timelines[node]);
        m_hasChanged[node] = false;
    }
    m_changedNodes.clear();
    return index;
}

void NodePlan::markChanged(int node)
{
    if (!m_hasChanged[node]) {
        m_hasChanged[node] = true;
        m_changedNodes.push_back(node);
    }
}

} // namespace toroid
