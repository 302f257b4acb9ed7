// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/partitions/partitions_model.h"

#include "base/fraction.h"
#include "cluster/tracked_resources.h"
#include "gui/session/wording.h"

namespace toroid {

PartitionsModel::PartitionsModel(QObject* parent)
    : TableModel(parent)
{
    updateHeadings({});
}

void PartitionsModel::updateHeadings(const ClusterConfig& config)
{
    using enum Heading::Kind;
    setHeadings({
        {"name", tr("Partition"), 13},
        {"state", tr("State"), 8},
        {"size", Wording::sizeUnit(config), 6, Number},
        {"cpus", tr("CPUs in use"), 16, Number},
        {"memory", tr("Memory in use"), 16, Number, config.select.tracksMemory},
        {"gpus", tr("GPUs in use"), 11, Number, contains(config.gresTypes, "gpu")},
        {"running", tr("Running"), 7, Number},
        {"waiting", tr("Waiting"), 7, Number},
        {"limit", tr("Time limit"), 9, Number},
        {"defaultTime", tr("Default time"), 10, Number, false},
        {"tier", tr("Tier"), 4, Number, false},
        {"qos", tr("QOS"), 8, Text, false},
        {"nodes", tr("Node list"), 12},
    });
}

void PartitionsModel::show(SnapshotPtr snapshot)
{
    const bool samePartitions = m_snapshot
                                && std::ranges::equal(m_snapshot->state.partitions, snapshot->state.partitions, {},
                                                      &Partition::name, &Partition::name);
    update(samePartitions, [&] {
        m_snapshot = std::move(snapshot);
        m_partitionUses.clear();
        for (const auto& partition : m_snapshot->state.partitions)
            m_partitionUses.push_back(PartitionUse::of(partition, m_snapshot->state));
    });
    updateHeadings(*m_snapshot->state.config);
}

int PartitionsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_partitionUses.size());
}

QString PartitionsModel::text(int row, int column) const
{
    const auto& config = *m_snapshot->state.config;
    const auto& partition = partitionAt(row);
    const auto name = toQString(partition.name);
    switch (column) {
    case Name: return partition.isDefault ? tr("%1 (default)").arg(name) : name;
    case State: return Wording::state(partition.state);
    case Size: return Wording::number(std::int64_t{partition.nodes.count()} * config.computeNodesPerNode());
    case Cpus: return Wording::share(m_partitionUses[row].busyCpus, m_partitionUses[row].cpus);
    case Memory:
        return Wording::resourceShare(tres::memory, m_partitionUses[row].busyMemoryMb, m_partitionUses[row].memoryMb);
    case Gpus:
        return m_partitionUses[row].gpus > 0 ? Wording::share(m_partitionUses[row].busyGpus, m_partitionUses[row].gpus)
                                             : QString();
    case Running: return Wording::number(m_partitionUses[row].running);
    case Waiting: return Wording::number(m_partitionUses[row].waiting);
    case Limit: return Wording::duration(partition.maxTime);
    case DefaultTime: return partition.defaultTime ? Wording::duration(*partition.defaultTime) : QString();
    case Tier: return Wording::number(partition.priorityTier);
    case Qos: return toQString(partition.qos);
    default: return toQString(config.nodes.format(partition.nodes));
    }
}

QVariant PartitionsModel::sortKey(int row, int column) const
{
    const auto& partition = partitionAt(row);
    switch (column) {
    case Size: return partition.nodes.count();
    case Cpus: return static_cast<qlonglong>(m_partitionUses[row].busyCpus);
    case Memory: return static_cast<qlonglong>(m_partitionUses[row].busyMemoryMb);
    case Gpus: return static_cast<qlonglong>(m_partitionUses[row].busyGpus);
    case Running: return m_partitionUses[row].running;
    case Waiting: return m_partitionUses[row].waiting;
    case Limit: return static_cast<qlonglong>(partition.maxTime.count());
    case DefaultTime: return static_cast<qlonglong>(partition.defaultTime.value_or(Seconds()).count());
    case Tier: return partition.priorityTier;
    default: return text(row, column);
    }
}

QColor PartitionsModel::badgeColour(int row, int column) const
{
    return column == State ? partitionColour(partitionAt(row).state) : QColor();
}

std::optional<double> PartitionsModel::barFraction(int row, int column) const
{
    const auto& use = m_partitionUses[row];
    if (column == Cpus || column == Memory)
        return column == Cpus ? fractionOf(use.busyCpus, use.cpus) : fractionOf(use.busyMemoryMb, use.memoryMb);
    return column == Gpus && use.gpus > 0 ? std::optional(fractionOf(use.busyGpus, use.gpus)) : std::nullopt;
}

bool PartitionsModel::matchesFilter(int row, const TableFilter& filter) const
{
    return !filter.nodes || filter.nodes->intersects(partitionAt(row).nodes);
}

std::vector<int> PartitionsModel::rowsOf(const Selection& selection) const
{
    return rowsWhere([&](int row) { return partitionAt(row).name == selection.partition(); });
}

} // namespace toroid
