// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/front_end_condition.h"
#include "gui/kit/table_model.h"

namespace toroid {

/// A table with one row for each front end, in the order of slurm.conf.
class FrontEndsModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, State, Since, SetBy, JobCount, Reason, Jobs };

    explicit FrontEndsModel(QObject* parent = nullptr);

    void show(SnapshotPtr snapshot);
    [[nodiscard]] const std::string& nameAt(int row) const { return m_snapshot->state.config->frontEnds[row]; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QString text(int row, int column) const override;
    void select(int row, Selection& selection) const override { selection.selectFrontEnd(nameAt(row)); }
    [[nodiscard]] std::vector<int> rowsOf(const Selection& selection) const override;

protected:
    [[nodiscard]] QVariant sortKey(int row, int column) const override;
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    SnapshotPtr m_snapshot;
    std::vector<FrontEndCondition> m_rows;
};

} // namespace toroid
