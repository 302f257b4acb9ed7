// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/table_model.h"

namespace toroid {

/// A table with one row for each block, in order of creation.
class BlocksModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, State, Size, Wiring, Jobs, Boots, Reason, Midplanes };

    explicit BlocksModel(QObject* parent = nullptr);

    void show(SnapshotPtr snapshot);
    [[nodiscard]] const Block& blockAt(int row) const { return m_snapshot->state.blocks[row]; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QString text(int row, int column) const override;
    [[nodiscard]] bool matchesFilter(int row, const TableFilter& filter) const override;
    void select(int row, Selection& selection) const override { selection.selectBlock(blockAt(row).name); }
    [[nodiscard]] std::vector<int> rowsOf(const Selection& selection) const override;

protected:
    [[nodiscard]] QVariant sortKey(int row, int column) const override;
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    SnapshotPtr m_snapshot;
};

} // namespace toroid
