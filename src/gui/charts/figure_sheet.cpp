// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/figure_sheet.h"

#include "gui/charts/figure_drawing.h"
#include "gui/charts/pdf_document.h"

#include <QBuffer>
#include <QPdfWriter>
#include <qcustomplot.h>

namespace toroid {
namespace {

/// A4, at the resolution of a PDF.
constexpr QSize portraitSize{793, 1122};
constexpr int sheetMargin = 48;
constexpr int figureGap = 18;

/// Draws the text, and returns the y coordinate below it.
int drawSheetText(QPainter& painter, const QRect& area, const QString& text, qreal fontSizeIncrease,
                  QFont::Weight weight)
{
    auto font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() + fontSizeIncrease);
    font.setWeight(weight);
    painter.setFont(font);
    QRect textBounds;
    painter.drawText(area, Qt::TextWordWrap, text, &textBounds);
    return textBounds.bottom() + 6;
}

void paintFigureOnPaper(QCPPainter& painter, const Figure& figure, QRect box)
{
    const auto colours = PlotColours::forPaper();
    painter.setPen(colours.text);
    const int titleBottom = drawSheetText(painter, box, figure.title, 0, QFont::DemiBold);
    auto legend = box;
    for (auto index = figure.series.size() > 1 ? figure.series.size() : 0; index-- > 0;) {
        const QString label = QStringLiteral("■ ") + figure.series[index].name;
        painter.setPen(colours.ofSeries(index));
        painter.drawText(legend, Qt::AlignRight, label);
        legend.setRight(legend.right() - painter.fontMetrics().horizontalAdvance(label) - 10);
    }
    box.setTop(titleBottom);
    QCustomPlot plot;
    plot.setViewport({QPoint(), box.size()});
    drawFigure(plot, figure, colours);
    painter.save();
    painter.translate(box.topLeft());
    plot.toPainter(&painter, box.width(), box.height());
    painter.restore();
}

QImage whiteImage(QSize size, int pixelRatio)
{
    QImage image(size * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::white);
    return image;
}

void paintSheet(const FigureSheet& sheet, QCPPainter& painter, QSize size)
{
    const auto colours = PlotColours::forPaper();
    painter.setMode(QCPPainter::pmVectorized);
    painter.setMode(QCPPainter::pmNoCaching);
    painter.setPen(colours.text);
    auto area = QRect(QPoint(), size).adjusted(sheetMargin, sheetMargin, -sheetMargin, -sheetMargin);
    area.setTop(drawSheetText(painter, area, sheet.title, 7, QFont::DemiBold));
    for (const auto& line : sheet.lines)
        area.setTop(drawSheetText(painter, area, line, 0, QFont::Normal));
    area.setTop(area.top() + figureGap);

    // In portrait orientation, the grid's rows and columns are swapped.
    const int landscapeColumns = 3;
    const int landscapeRows = static_cast<int>(sheet.figures.size() + landscapeColumns - 1) / landscapeColumns;
    const QSize grid =
        sheet.isPortrait ? QSize(landscapeRows, landscapeColumns) : QSize(landscapeColumns, landscapeRows);
    const QSize cell((area.width() + figureGap) / grid.width(), (area.height() + figureGap) / grid.height());
    for (int index = 0; const auto& figure : sheet.figures) {
        const auto gridPosition = sheet.isPortrait ? QPoint(index / landscapeColumns, index % landscapeColumns)
                                                   : QPoint(index % landscapeColumns, index / landscapeColumns);
        paintFigureOnPaper(painter, figure,
                           {area.topLeft() + QPoint(gridPosition.x() * cell.width(), gridPosition.y() * cell.height()),
                            cell - QSize(figureGap, figureGap)});
        ++index;
    }
}

} // namespace

QImage imageOfFigure(const Figure& figure, QSize size)
{
    auto image = whiteImage(size, /*pixelRatio=*/3);
    QCPPainter painter(&image);
    painter.setMode(QCPPainter::pmVectorized);
    painter.setMode(QCPPainter::pmNoCaching);
    paintFigureOnPaper(painter, figure, {QPoint(), size});
    return image;
}

QByteArray FigureSheet::asPng() const
{
    constexpr int pixelRatio = 2;
    const auto size = isPortrait ? portraitSize : portraitSize.transposed();
    auto image = whiteImage(size, pixelRatio);
    {
        QCPPainter painter(&image);
        paintSheet(*this, painter, size);
    }
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data();
}

QByteArray FigureSheet::asPdf() const
{
    return makePdf(title, isPortrait ? QPageLayout::Portrait : QPageLayout::Landscape, 0, [this](QPdfWriter& pdf) {
        QCPPainter painter(&pdf);
        paintSheet(*this, painter, isPortrait ? portraitSize : portraitSize.transposed());
    });
}

} // namespace toroid
