// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/node_condition.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

namespace toroid {
namespace {

QColor textColourOf(NodeState state)
{
    const auto& theme = Theme::instance();
    switch (state) {
    case NodeState::Allocated:
    case NodeState::Mixed: return theme.accent();
    case NodeState::Draining:
    case NodeState::Drained: return theme.warning();
    case NodeState::Down:
    case NodeState::Error:
    case NodeState::Fail:
    case NodeState::Failing:
    case NodeState::Invalid: return theme.danger();
    case NodeState::Reserved:
    case NodeState::Maintenance: return theme.wrapAround();
    default: return theme.mutedText();
    }
}

QString timeLeft(const Boot& boot, Time now)
{
    return Wording::duration(std::max(boot.span.until - now, Seconds()));
}

} // namespace

NodeCondition NodeCondition::of(int node, const ClusterState& cluster)
{
    if (cluster.activity.bootOf(node) != nullptr)
        return {NodeState::Idle, Phase::Booting};
    // A node that is both out of service and powered down is shown as out of service.
    const bool isOff = cluster.activity.poweredDown.contains(node) && cluster.statusOf(node).takesJobs();
    return isOff ? NodeCondition{NodeState::Idle, Phase::PoweredDown} : NodeCondition{cluster.stateOf(node)};
}

QString NodeCondition::name() const
{
    return phase == Phase::Booting ? tr("Booting") : phase == Phase::Up ? Wording::state(state) : tr("Powered down");
}

QColor NodeCondition::colour() const
{
    const auto& theme = Theme::instance();
    return phase == Phase::Booting ? theme.booting() : phase == Phase::Up ? textColourOf(state) : theme.mutedText();
}

QString NodeCondition::bootSummary(int node, const ClusterState& cluster)
{
    if (const auto* boot = cluster.activity.bootOf(node))
        return tr("%1 left").arg(timeLeft(*boot, cluster.now));
    return cluster.activity.requestFor(node) != nullptr ? tr("Reboot requested") : QString();
}

QString NodeCondition::bootDescription(int node, const ClusterState& cluster)
{
    QStringList sentences;
    if (const auto* boot = cluster.activity.bootOf(node)) {
        const auto remainingTime = timeLeft(*boot, cluster.now);
        sentences.append(
            boot->modes.empty()
                ? tr("It is booting, with %1 left.").arg(remainingTime)
                : tr("It is booting into %1, with %2 left.").arg(Wording::list(boot->modes), remainingTime));
    }
    if (const auto* request = cluster.activity.requestFor(node)) {
        sentences.append(request->modes.empty()
                             ? tr("It will reboot once it is idle.")
                             : tr("It will reboot into %1 once it is idle.").arg(Wording::list(request->modes)));
        if (request->isUrgent)
            sentences.append(tr("It takes no new jobs until then."));
        if (!request->reason.empty() && request->reason != cluster.statusOf(node).reason)
            sentences.append(tr("Reason: %1").arg(toQString(request->reason)));
    }
    if (cluster.activity.poweredDown.contains(node))
        sentences.append(tr("It is off to save power, and has to boot before it runs a job."));
    return sentences.join(u' ');
}

QString NodeCondition::gresInUse(int node, std::int64_t hbmBytes, const ClusterState& cluster)
{
    auto used = cluster.usedOn(node).gres;
    auto total = cluster.currentNodeConfig(node).gres;
    if (cluster.config->modes.isKnl) {
        used.set(hbmGres, hbmBytes);
        std::erase_if(total.items, [](const Count& count) { return count.name == hbmGres && count.amount == 0; });
    }
    return Wording::counts(used, total);
}

std::vector<std::int64_t> hbmInUse(const ClusterState& state)
{
    std::vector<std::int64_t> bytes(state.config->nodes.count());
    const auto configuredNodes = Bitset::filled(state.config->nodes.count());
    for (const JobId id : state.index.running) {
        const auto& job = state.job(id);
        const auto& resources = job.allocation.resources;
        const auto& size = job.allocation.size;
        if (job.isConfiguring() || size.gres[hbmGres] == 0)
            continue;
        for (const int node : resources.nodes& configuredNodes) {
            const auto* share = resources.shareOf(node);
            bytes[node] += share != nullptr ? share->gres[hbmGres] : size.gres[hbmGres] / std::max(size.nodes, 1);
        }
    }
    return bytes;
}

Words partitionsOf(int node, const ClusterState& state)
{
    Words names;
    for (const auto& partition : state.partitions) {
        if (partition.nodes.contains(node))
            names.push_back(partition.name);
    }
    return names;
}

} // namespace toroid
