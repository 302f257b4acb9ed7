// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QWidget>

/// What the node map and the schedule both draw with.
namespace toroid {

/// How an area is painted. The hatching and the outline tell apart what colour alone wouldn't.
struct Swatch {
    QColor fill = Qt::transparent;
    QColor ink = Qt::transparent;
    Qt::BrushStyle hatching = Qt::NoBrush;
    Qt::PenStyle outline = Qt::NoPen;

    void paint(QPainter& painter, const QRectF& area) const;
    bool operator==(const Swatch&) const = default;
};

/// A card of plain text beside the pointer, kept within `bounds`.
void paintHoverCard(QPainter& painter, const QRect& bounds, QPoint pointer, const QStringList& lines);

QFont smallFont();

/// One line of swatches and their meanings. Those that don't fit are left off the end.
class PictureLegend : public QWidget {
    Q_OBJECT

public:
    struct Entry {
        QString text;
        Swatch swatch;

        bool operator==(const Entry&) const = default;
    };

    using QWidget::QWidget;

    void setEntries(std::vector<Entry> entries);
    [[nodiscard]] QSize sizeHint() const override { return {0, fontMetrics().height() + 6}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Entry> m_entries;
};

} // namespace toroid
