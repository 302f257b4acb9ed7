// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QStyledItemDelegate>

namespace toroid {

/// Draws the badges and the bars of a TableModel's cells.
class CellDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

/// Paints a rounded track of which this part is filled.
void paintLoadBar(QPainter& painter, const QRectF& track, double fraction, const QColor& colour);

} // namespace toroid
