// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/cell_delegate.h"

#include "gui/kit/badge.h"
#include "gui/kit/table_model.h"
#include "gui/session/theme.h"

#include <QPainter>

namespace toroid {

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    constexpr int barHeight = 3;
    constexpr int barMargin = 4;
    const auto colour = index.data(TableModel::BadgeColourRole).value<QColor>();
    if (const auto bar = index.data(TableModel::BarRole); bar.isValid()) {
        QStyledItemDelegate::paint(painter, option, index);
        const QRectF track(option.rect.left() + barMargin, option.rect.bottom() - barHeight,
                           option.rect.width() - 2 * barMargin, barHeight);
        paintLoadBar(*painter, track, bar.toDouble(), colour.isValid() ? colour : Theme::instance().accent());
    } else if (colour.isValid()) {
        option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
        Badge::paint(*painter, option.rect.adjusted(3, 0, 0, 0), index.data().toString(), colour);
    } else {
        QStyledItemDelegate::paint(painter, option, index);
    }
}

void paintLoadBar(QPainter& painter, const QRectF& track, double fraction, const QColor& colour)
{
    const auto radius = track.height() / 2;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Theme::instance().border());
    painter.drawRoundedRect(track, radius, radius);
    painter.setBrush(colour);
    painter.drawRoundedRect(
        QRectF(track.topLeft(), QSizeF(track.width() * std::clamp(fraction, 0.0, 1.0), track.height())), radius,
        radius);
    painter.restore();
}

} // namespace toroid
