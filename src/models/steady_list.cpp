// SPDX-License-Identifier: GPL-3.0-only
#include "models/steady_list.h"

namespace toroid {

void SteadyList::replaceRows(int count, const std::function<void()>& change)
{
    if (count < m_count) {
        beginRemoveRows({}, count, m_count - 1);
        m_count = count;
        endRemoveRows();
    }
    change();
    touchRows();
    if (count > m_count) {
        beginInsertRows({}, m_count, count - 1);
        m_count = count;
        endInsertRows();
    }
}

void SteadyList::touchRows()
{
    if (m_count > 0)
        emit dataChanged(index(0), index(m_count - 1));
}

} // namespace toroid
