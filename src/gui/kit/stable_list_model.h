// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QAbstractListModel>

namespace toroid {

/// A list that is never reset, so that a QML view keeps its place and its delegates while the clock runs.
class StableListModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_count; }

protected:
    /// Runs `change`, after which there are `count` rows, any of which may stand for something else.
    void replaceRows(int count, const std::function<void()>& change);
    void touchRows();

private:
    int m_count = 0;
};

} // namespace toroid
