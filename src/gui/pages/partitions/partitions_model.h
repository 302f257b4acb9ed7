// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/partition_condition.h"
#include "gui/kit/table_model.h"

namespace toroid {

/// A table with one row for each partition, in the cluster's order.
class PartitionsModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t {
        Name,
        State,
        Size,
        Cpus,
        Memory,
        Gpus,
        Running,
        Waiting,
        Limit,
        DefaultTime,
        Tier,
        Qos,
        Nodes
    };

    explicit PartitionsModel(QObject* parent = nullptr);

    void show(SnapshotPtr snapshot);

    [[nodiscard]] const Partition& partitionAt(int row) const { return m_snapshot->state.partitions[row]; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QString text(int row, int column) const override;
    [[nodiscard]] bool matchesFilter(int row, const TableFilter& filter) const override;
    void select(int row, Selection& selection) const override { selection.selectPartition(partitionAt(row).name); }
    [[nodiscard]] std::vector<int> rowsOf(const Selection& selection) const override;

protected:
    [[nodiscard]] QVariant sortKey(int row, int column) const override;
    [[nodiscard]] std::optional<double> barFraction(int row, int column) const override;
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    void updateHeadings(const ClusterConfig& config);

    SnapshotPtr m_snapshot;
    std::vector<PartitionUse> m_partitionUses;
};

} // namespace toroid
