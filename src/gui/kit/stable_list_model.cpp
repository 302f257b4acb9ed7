// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/stable_list_model.h"

namespace toroid {

void StableListModel::replaceRows(int count, const std::function<void()>& change)
{
    if (count < m_count) {
        beginRemoveRows({}, count, m_count - 1);
        m_count = count;
        endRemoveRows();
    }
    change();
    emitAllRowsChanged();
    if (count > m_count) {
        beginInsertRows({}, m_count, count - 1);
        m_count = count;
        endInsertRows();
    }
}

void StableListModel::emitAllRowsChanged()
{
    if (m_count > 0)
        emit dataChanged(index(0), index(m_count - 1));
}

} // namespace toroid
