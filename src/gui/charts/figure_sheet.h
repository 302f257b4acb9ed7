// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/figure.h"

#include <QImage>

namespace toroid {

/// A printable page with a title, some lines of text and a grid of charts.
struct FigureSheet {
    QString title;
    /// The text between the title and the charts.
    QStringList lines;
    QList<Figure> figures;
    bool isPortrait = false;

    [[nodiscard]] QByteArray asPng() const;
    /// Returns a single A4 page.
    [[nodiscard]] QByteArray asPdf() const;
};

/// Draws one chart with its title for a printed page, at several pixels for each of `size`.
QImage imageOfFigure(const Figure& figure, QSize size);

} // namespace toroid
