// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/picture.h"

#include "gui/kit/style.h"
#include "gui/session/theme.h"

#include <QPainter>

namespace toroid {

void Swatch::paint(QPainter& painter, const QRectF& area) const
{
    painter.fillRect(area, fill);
    if (hatching != Qt::NoBrush)
        painter.fillRect(area, QBrush(ink, hatching));
    if (outline != Qt::NoPen) {
        painter.setPen(QPen(ink, 1, outline));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(area.adjusted(0, 0, -1, -1));
    }
}

void paintHoverCard(QPainter& painter, const QRect& bounds, QPoint pointer, const QStringList& lines)
{
    constexpr int padding = 8;
    constexpr int pointerOffset = 16;
    constexpr int maxTextWidth = 420;
    if (lines.isEmpty())
        return;
    painter.save();
    painter.setFont(style::literalFont());
    const auto metrics = painter.fontMetrics();
    int width = 0;
    for (const auto& line : lines)
        width = std::max(width, std::min(metrics.horizontalAdvance(line) + 2, maxTextWidth));

    QRect card(pointer + QPoint(pointerOffset, pointerOffset),
               QSize(width + 2 * padding, static_cast<int>(lines.size()) * metrics.height() + 2 * padding));
    if (card.right() > bounds.right())
        card.moveLeft(std::max(pointer.x() - pointerOffset - card.width(), bounds.left()));
    if (card.bottom() > bounds.bottom())
        card.moveTop(std::max(pointer.y() - pointerOffset - card.height(), bounds.top()));

    const auto& theme = Theme::instance();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.mutedText());
    painter.setBrush(theme.surface());
    painter.drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    for (int line = 0; line < lines.size(); ++line) {
        painter.setPen(line == 0 ? theme.text() : theme.mutedText());
        painter.drawText(card.left() + padding, card.top() + padding + line * metrics.height() + metrics.ascent(),
                         metrics.elidedText(lines[line], Qt::ElideRight, maxTextWidth));
    }
    painter.restore();
}

QFont smallFont()
{
    auto font = style::literalFont();
    font.setPointSizeF(font.pointSizeF() - 2);
    return font;
}

void PictureLegend::setEntries(std::vector<Entry> entries)
{
    if (entries == m_entries)
        return;
    m_entries = std::move(entries);
    update();
}

void PictureLegend::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int swatchSize = 14;
    QPainter painter(this);
    int left = 0;
    for (const auto& [text, swatch] : m_entries) {
        const int textLeft = swatch == Swatch() ? left : left + swatchSize + 6;
        const int textWidth = fontMetrics().horizontalAdvance(text);
        if (textLeft + textWidth > width())
            break;
        swatch.paint(painter, QRect(left, (height() - swatchSize) / 2, swatchSize, swatchSize));
        painter.setPen(Theme::instance().mutedText());
        painter.drawText(QRect(textLeft, 0, textWidth + 2, height()), Qt::AlignVCenter, text);
        left = textLeft + textWidth + swatchSize;
    }
}

} // namespace toroid
