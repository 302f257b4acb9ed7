// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/table_model.h"
#include "scheduler/machine/network_use.h"

#include <QCoreApplication>

namespace toroid {

/// A table of the steps that wait for switch resources, oldest first, followed by the steps that hold some.
class NetworkStepsModel : public TableModel {
    Q_DECLARE_TR_FUNCTIONS(NetworkStepsModel)

public:
    explicit NetworkStepsModel(QObject* parent = nullptr);

    void setSnapshot(SnapshotPtr snapshot);
    [[nodiscard]] int waitingCount() const { return m_waitingCount; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QString text(int row, int column) const override;
    void select(int row, Selection& selection) const override;
    [[nodiscard]] std::vector<int> rowsOf(const Selection& selection) const override;

protected:
    [[nodiscard]] QColor badgeColour(int row, int column) const override;

private:
    enum Column : std::uint8_t { Label, State, TimeInState, Network, Nodes, LacksOrHolds };

    [[nodiscard]] JobState stateOf(int row) const;

    /// m_rows points into this snapshot.
    SnapshotPtr m_snapshot;
    /// A step that runs has a row too, in which only `waiter` is set.
    std::vector<StepWait> m_rows;
    int m_waitingCount = 0;
};

} // namespace toroid
