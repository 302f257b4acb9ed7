// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/figure_sheet.h"

#include "gui/charts/figure_drawing.h"

#include <QBuffer>
#include <QPdfWriter>
#include <qcustomplot.h>

namespace toroid {
namespace {

/// A4 at the screen's 96 dots an inch, for which the charts' fonts and pens are chosen.
constexpr int dotsPerInch = 96;
constexpr QSize upright{793, 1122};
constexpr int sheetMargin = 48;
constexpr int figureGap = 18;

/// Gives the y below the text.
int write(QPainter& painter, const QRect& area, const QString& text, qreal growth, QFont::Weight weight)
{
    auto font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() + growth);
    font.setWeight(weight);
    painter.setFont(font);
    QRect used;
    painter.drawText(area, Qt::TextWordWrap, text, &used);
    return used.bottom() + 6;
}

void paint(const FigureSheet& sheet, QCPPainter& painter, QSize size)
{
    const auto colours = PlotColours::forPaper();
    painter.setMode(QCPPainter::pmVectorized);
    painter.setMode(QCPPainter::pmNoCaching);
    painter.setPen(colours.text);
    auto area = QRect(QPoint(), size).adjusted(sheetMargin, sheetMargin, -sheetMargin, -sheetMargin);
    area.setTop(write(painter, area, sheet.title, 7, QFont::DemiBold));
    for (const auto& line : sheet.lines)
        area.setTop(write(painter, area, line, 0, QFont::Normal));
    area.setTop(area.top() + figureGap);

    // An upright sheet has the figures' rows for its columns.
    const int along = 3;
    const int across = static_cast<int>(sheet.figures.size() + along - 1) / along;
    const QSize grid = sheet.isUpright ? QSize(across, along) : QSize(along, across);
    const QSize cell((area.width() + figureGap) / grid.width(), (area.height() + figureGap) / grid.height());
    for (int place = 0; const auto& figure : sheet.figures) {
        const auto spot = sheet.isUpright ? QPoint(place / along, place % along) : QPoint(place % along, place / along);
        QRect box(area.topLeft() + QPoint(spot.x() * cell.width(), spot.y() * cell.height()),
                  cell - QSize(figureGap, figureGap));
        painter.setPen(colours.text);
        box.setTop(write(painter, box, figure.title, 0, QFont::DemiBold));
        QCustomPlot plot;
        plot.setViewport({QPoint(), box.size()});
        drawFigure(plot, figure, colours);
        painter.save();
        painter.translate(box.topLeft());
        plot.toPainter(&painter, box.width(), box.height());
        painter.restore();
        ++place;
    }
}

} // namespace

QByteArray FigureSheet::asPng() const
{
    constexpr int sharpness = 2;
    const auto size = isUpright ? upright : upright.transposed();
    QImage image(size * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    image.fill(Qt::white);
    {
        QCPPainter painter(&image);
        paint(*this, painter, size);
    }
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data();
}

QByteArray FigureSheet::asPdf() const
{
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    {
        QPdfWriter pdf(&bytes);
        pdf.setTitle(title);
        pdf.setCreator(QStringLiteral("Toroid"));
        pdf.setResolution(dotsPerInch);
        pdf.setPageLayout({QPageSize(QPageSize::A4), isUpright ? QPageLayout::Portrait : QPageLayout::Landscape, {}});
        QCPPainter painter(&pdf);
        paint(*this, painter, isUpright ? upright : upright.transposed());
    }
    return bytes.data();
}

} // namespace toroid
