// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/table_model.h"

namespace toroid {

/// A table with one row for each node. The row number is the node's number.
class NodesModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t {
        Name,
        State,
        Cpus,
        Memory,
        Gpus,
        Gres,
        Jobs,
        Partitions,
        Features,
        TmpDisk,
        Weight,
        Reason
    };

    explicit NodesModel(QObject* parent = nullptr);

    void show(SnapshotPtr snapshot);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QString text(int row, int column) const override;
    [[nodiscard]] bool matchesFilter(int row, const TableFilter& filter) const override;
    void select(int row, Selection& selection) const override { selection.select(std::nullopt, row); }
    void selectSeveral(const std::vector<int>& rows, Selection& selection) const override;
    [[nodiscard]] std::vector<int> rowsOf(const Selection& selection) const override;

protected:
    [[nodiscard]] QVariant sortKey(int row, int column) const override;
    [[nodiscard]] std::optional<double> barFraction(int row, int column) const override;
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    void updateHeadings(const ClusterConfig& config);

    SnapshotPtr m_snapshot;
    std::vector<int> m_jobCounts;
    std::vector<std::int64_t> m_hbmInUse;
};

} // namespace toroid
