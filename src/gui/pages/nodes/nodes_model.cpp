// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/nodes/nodes_model.h"

#include "base/fraction.h"
#include "cluster/tracked_resources.h"
#include "forecast/idle_resources.h"
#include "gui/kit/node_condition.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

namespace toroid {

namespace {

QString reasonOf(int node, const ClusterState& state)
{
    const auto& status = state.statusOf(node);
    const auto* reboot = state.activity.requestFor(node);
    QStringList parts;
    if (reboot != nullptr)
        parts.append(NodesModel::tr("Reboot pending"));
    if (const auto& reason = status.reason.empty() && reboot != nullptr ? reboot->reason : status.reason;
        !reason.empty())
        parts.append(toQString(reason));
    const auto text = parts.join(QStringLiteral(": "));
    return status.since && !text.isEmpty()
               ? NodesModel::tr("%1 (for %2)").arg(text, Wording::duration(state.now - *status.since))
               : text;
}

} // namespace

NodesModel::NodesModel(QObject* parent)
    : TableModel(parent)
{
    updateHeadings({});
}

void NodesModel::updateHeadings(const ClusterConfig& config)
{
    using enum Heading::Kind;
    const bool hasGres = !config.gresTypes.empty();
    const bool hasGpus = contains(config.gresTypes, "gpu");
    const bool hasMidplanes = config.traits().nodesHoldComputeNodes;
    setHeadings({
        {"name", hasMidplanes ? tr("Midplane") : tr("Node"), 8},
        {"state", tr("State"), 13},
        {"cpus", tr("CPUs in use"), hasMidplanes ? 13 : 9, Number},
        {"memory", tr("Memory in use"), 15, Number, config.select.tracksMemory},
        {"gpus", tr("GPUs in use"), 16, Number, hasGpus},
        {"gres", tr("GRES in use"), config.modes.isKnl ? 17 : 13, Text,
         std::ssize(config.gresTypes) > (hasGpus ? 1 : 0)},
        {"jobs", tr("Jobs"), 4, Number},
        {"partitions", tr("Partitions"), 12},
        {"features", tr("Features"), 14, Text, (!hasGres && !hasMidplanes) || !config.modes.groups.empty()},
        {"tmpDisk", tr("Temporary disk"), 12, Number, false},
        {"weight", tr("Weight"), 6, Number, false},
        {"reason", tr("Reason"), 8},
    });
}

void NodesModel::show(SnapshotPtr snapshot)
{
    const auto config = snapshot->state.config;
    const bool sameNodes = m_snapshot
                           && (m_snapshot->state.config == config
                               || std::ranges::equal(m_snapshot->state.config->nodes.list(), config->nodes.list(), {},
                                                     &NodeConfig::name, &NodeConfig::name));
    update(sameNodes, [&] {
        m_snapshot = std::move(snapshot);
        m_hbmInUse = hbmInUse(m_snapshot->state);
        m_jobCounts.assign(config->nodes.count(), 0);
        const auto configuredNodes = Bitset::filled(config->nodes.count());
        for (const JobId id : m_snapshot->state.index.running) {
            for (const int node : m_snapshot->state.job(id).allocation.resources.nodes& configuredNodes)
                ++m_jobCounts[node];
        }
    });
    updateHeadings(*config);
}

int NodesModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_jobCounts.size());
}

QString NodesModel::text(int row, int column) const
{
    const auto& state = m_snapshot->state;
    const auto& node = state.config->nodes[row];
    switch (column) {
    case Name: return toQString(node.name);
    case State: return NodeCondition::of(row, state).name();
    case Cpus: return Wording::share(state.usedOn(row).cpus, node.cpus);
    case Memory: return tr("%1 of %2").arg(Wording::memory(state.usedOn(row).memoryMb), Wording::memory(node.memoryMb));
    case Gpus: {
        const auto share = gpuCountIn(node.gres) > 0
                               ? Wording::share(gpuCountIn(state.usedOn(row).gres), gpuCountIn(node.gres))
                               : QString();
        const auto stranded = strandedGpusOn(row, state);
        return stranded > 0 ? tr("%1, %2 stranded").arg(share, Wording::number(stranded)) : share;
    }
    case Gres: return NodeCondition::gresInUse(row, m_hbmInUse[row], state);
    case Jobs: return m_jobCounts[row] > 0 ? Wording::number(m_jobCounts[row]) : QString();
    case Partitions: return Wording::list(partitionsOf(row, state));
    case Features: return Wording::list(state.activeFeaturesOf(row));
    case TmpDisk: return node.tmpDiskMb > 0 ? Wording::memory(node.tmpDiskMb) : QString();
    case Weight: return Wording::number(node.weight);
    default: return reasonOf(row, state);
    }
}

QVariant NodesModel::sortKey(int row, int column) const
{
    const auto& state = m_snapshot->state;
    switch (column) {
    case Name: return row;
    case State: {
        const auto condition = NodeCondition::of(row, state);
        constexpr int maxStateCount = 256;
        // Sort by phase, and within a phase by state.
        return static_cast<int>(condition.phase) * maxStateCount + static_cast<int>(condition.state);
    }
    case Cpus: return state.usedOn(row).cpus;
    case Memory: return static_cast<qlonglong>(state.usedOn(row).memoryMb);
    case Gpus: return static_cast<qlonglong>(gpuCountIn(state.usedOn(row).gres));
    case Jobs: return m_jobCounts[row];
    case TmpDisk: return static_cast<qlonglong>(state.config->nodes[row].tmpDiskMb);
    case Weight: return qint64{state.config->nodes[row].weight};
    default: return text(row, column);
    }
}

QColor NodesModel::badgeColour(int row, int column) const
{
    if (column == Gpus && strandedGpusOn(row, m_snapshot->state) > 0)
        return Theme::instance().warning();
    return column == State ? NodeCondition::of(row, m_snapshot->state).colour() : QColor();
}

std::optional<double> NodesModel::barFraction(int row, int column) const
{
    const auto& state = m_snapshot->state;
    const auto& node = state.config->nodes[row];
    if (column == Cpus)
        return fractionOf(state.usedOn(row).cpus, node.cpus);
    if (column == Memory)
        return fractionOf(state.usedOn(row).memoryMb, node.memoryMb);
    if (column == Gpus && gpuCountIn(node.gres) > 0)
        return fractionOf(gpuCountIn(state.usedOn(row).gres), gpuCountIn(node.gres));
    return std::nullopt;
}

void NodesModel::selectSeveral(const std::vector<int>& rows, Selection& selection) const
{
    Bitset nodes;
    for (const int row : rows)
        nodes.insert(row);
    selection.extendTo({}, std::move(nodes));
}

bool NodesModel::matchesFilter(int row, const TableFilter& filter) const
{
    return !filter.nodes || filter.nodes->contains(row);
}

std::vector<int> NodesModel::rowsOf(const Selection& selection) const
{
    const auto node = selection.node();
    return node && *node < rowCount() ? std::vector{*node} : std::vector<int>();
}

} // namespace toroid
