// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/charts/figure.h"

namespace toroid {

/// Figures laid out for paper, under some lines of text.
struct FigureSheet {
    QString title;
    QStringList lines;
    QList<Figure> figures;
    bool isUpright = false;

    [[nodiscard]] QByteArray asPng() const;
    /// One page of A4.
    [[nodiscard]] QByteArray asPdf() const;
};

} // namespace toroid
