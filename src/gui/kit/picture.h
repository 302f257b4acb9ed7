// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QWidget>

// Painting helpers that several of the window's views share.
namespace toroid {

/// The style in which an area is painted. `ink` is the colour of the hatching and the outline, whose patterns let
/// states be told apart without colour vision.
struct Swatch {
    QColor fill = Qt::transparent;
    QColor ink = Qt::transparent;
    Qt::BrushStyle hatching = Qt::NoBrush;
    Qt::PenStyle outline = Qt::NoPen;

    void paint(QPainter& painter, const QRectF& area) const;
    bool operator==(const Swatch&) const = default;
};

/// Paints a tooltip of plain text beside the pointer, inside `bounds`.
void paintHoverCard(QPainter& painter, const QRect& bounds, QPoint pointer, const QStringList& lines);

/// Returns the font for labels inside pictures.
QFont smallFont();

/// A one-line legend of swatches and their labels. Entries that don't fit are omitted.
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
