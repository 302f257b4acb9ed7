// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QAbstractListModel>

namespace toroid {

/// A list model that is never reset, so that a QML view keeps its scroll position and delegates while the clock runs.
class StableListModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_count; }

protected:
    /// Runs `change` and notifies the views. Afterwards there are `count` rows, and any of them may hold different
    /// data.
    void replaceRows(int count, const std::function<void()>& change);
    void emitAllRowsChanged();

private:
    int m_count = 0;
};

} // namespace toroid
