// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/badge.h"

#include <QApplication>
#include <QPainter>

namespace toroid {
namespace {

QFont badgeFont()
{
    auto font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() - 1);
    font.setWeight(QFont::DemiBold);
    return font;
}

QSize badgeSize(const QString& word)
{
    const QFontMetrics metrics(badgeFont());
    return {metrics.horizontalAdvance(word) + 16, metrics.height() + 5};
}

} // namespace

Badge::Badge(QWidget* parent)
    : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void Badge::display(const QString& word, const QColor& colour)
{
    setText(word);
    setVisible(!word.isEmpty());
    if (std::exchange(m_colour, colour) != colour)
        update();
}

QSize Badge::sizeHint() const
{
    return badgeSize(text());
}

void Badge::paint(QPainter& painter, const QRect& area, const QString& word, const QColor& colour)
{
    const auto size = badgeSize(word).boundedTo(area.size());
    const QRectF pill(QPoint(area.left(), area.top() + (area.height() - size.height()) / 2), size);
    auto background = colour;
    background.setAlphaF(0.15F);

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(background);
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    painter.setPen(colour);
    painter.setFont(badgeFont());
    painter.drawText(pill, Qt::AlignCenter, word);
    painter.restore();
}

void Badge::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paint(painter, rect(), text(), m_colour);
}

} // namespace toroid
