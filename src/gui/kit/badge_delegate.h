// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/badge.h"
#include "gui/kit/table_model.h"

#include <QStyledItemDelegate>

namespace toroid {

/// Draws a TableModel's cell as a badge if the cell has a badge colour.
class BadgeDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto colour = index.data(TableModel::BadgeColourRole).value<QColor>();
        if (!colour.isValid()) {
            QStyledItemDelegate::paint(painter, option, index);
            return;
        }
        option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
        Badge::paint(*painter, option.rect.adjusted(3, 0, 0, 0), index.data().toString(), colour);
    }
};

} // namespace toroid
