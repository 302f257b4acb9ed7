// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/maintenance.h"

#include "slurmtext/host_list.h"

#include <ranges>

namespace toroid {
namespace {

using NodeStage = NodeProgress::Stage;

/// A real cluster's polls may miss a reboot altogether, but not for longer than this after its command.
constexpr std::chrono::minutes longestUnseenReboot{2};

NodeStage stageOf(int node, bool hasJobs, const ClusterState& state)
{
    const auto& status = state.statusOf(node);
    // A real cluster shows a rebooting node as down, and says so at the end of its reason.
    if (state.activity.bootOf(node) != nullptr || (status.down && status.reason.ends_with("reboot issued")))
        return NodeStage::Rebooting;
    if (state.activity.requestFor(node) != nullptr)
        return NodeStage::RebootPending;
    return status.down          ? NodeStage::Down
           : status.takesJobs() ? NodeStage::InService
           : hasJobs            ? NodeStage::Draining
                                : NodeStage::Drained;
}

} // namespace

std::vector<NodeProgress> progressOf(const Bitset& nodes, const ClusterState& state)
{
    std::map<int, NodeProgress> byNode;
    for (const int node : nodes)
        byNode.emplace(node, NodeProgress{.node = node, .freeAt = state.now});
    for (const auto* ids : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *ids) {
            const auto& job = state.job(id);
            for (const int node : job.allocation.resources.nodes& nodes) {
                auto& progress = byNode.at(node);
                ++progress.jobs;
                const bool hasEnd = progress.freeAt && job.isRunning() && job.terms.timeLimit < unlimited;
                progress.freeAt = hasEnd ? std::max(progress.freeAt, std::optional(job.deadline())) : std::nullopt;
            }
        }
    }
    std::vector<NodeProgress> list;
    for (auto& [node, progress] : byNode) {
        progress.stage = stageOf(node, progress.jobs > 0, state);
        list.push_back(progress);
    }
    std::ranges::stable_sort(list, {},
                             [](const NodeProgress& progress) { return progress.freeAt.value_or(endOfTime); });
    return list;
}

std::string_view nameOf(NodeProgress::Stage stage)
{
    constexpr auto names =
        std::to_array<std::string_view>({"in service", "draining", "drained", "reboot pending", "rebooting", "down"});
    return names.at(static_cast<std::size_t>(stage));
}

RollingReboot::RollingReboot(const Bitset& nodes, int batchSize, std::string reason, const ClusterState& state)
    : m_batchSize(batchSize)
    , m_reason(std::move(reason))
{
    for (const int node : nodes)
        m_waiting.insert(state.config->nodes[node].name);
    leaveOutFaultyNodes(state);
}

void RollingReboot::leaveOutFaultyNodes(const ClusterState& state)
{
    std::erase_if(m_waiting, [&](const std::string& name) {
        const auto node = state.config->nodes.find(name);
        const auto* status = node ? &state.statusOf(*node) : nullptr;
        const bool isUsable =
            status != nullptr && (status->takesJobs() || (!status->down && status->reason == m_reason));
        return !isUsable && m_leftOut.insert(name).second;
    });
}

void RollingReboot::noteReturns(const ClusterState& state)
{
    for (auto entry = m_underWay.begin(); entry != m_underWay.end();) {
        auto& [name, sent] = *entry;
        const auto node = state.config->nodes.find(name);
        const auto stage = node ? stageOf(*node, /*hasJobs=*/false, state) : NodeStage::InService;
        sent.hasBeenSeen = sent.hasBeenSeen || stage != NodeStage::InService;
        if (stage == NodeStage::InService && (sent.hasBeenSeen || state.now >= sent.time + longestUnseenReboot)) {
            m_finished.insert(name);
            entry = m_underWay.erase(entry);
        } else {
            ++entry;
        }
    }
}

Words RollingReboot::nextCommand(const ClusterState& state)
{
    noteReturns(state);
    leaveOutFaultyNodes(state);
    m_nextBatch.clear();
    const auto room = m_batchSize - std::ssize(m_underWay);
    if (room <= 0 || m_waiting.empty())
        return {};
    Bitset nodes;
    for (const auto& name : m_waiting)
        nodes.insert(state.config->nodes.find(name).value_or(0));
    for (const auto& progress : progressOf(nodes, state)) {
        if (std::ssize(m_nextBatch) < room)
            m_nextBatch.push_back(state.config->nodes[progress.node].name);
    }
    return {"scontrol", "reboot", "ASAP", "nextstate=RESUME", "reason=" + m_reason, sortAndFoldHosts(m_nextBatch)};
}

void RollingReboot::markSent(Time now)
{
    for (const auto& name : std::exchange(m_nextBatch, {})) {
        m_waiting.erase(name);
        m_underWay.emplace(name, SentReboot{now});
    }
}

Words RollingReboot::underWay() const
{
    Words names;
    std::ranges::copy(m_underWay | std::views::keys, std::back_inserter(names));
    return names;
}

} // namespace toroid
