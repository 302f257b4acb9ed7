// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QPageLayout>

#include <functional>

class QPdfWriter;

namespace toroid {

/// The resolution that the charts' fonts and pens are chosen for.
inline constexpr int pdfDotsPerInch = 96;

/// Returns a PDF of the A4 pages that `paint` fills.
QByteArray makePdf(const QString& title, QPageLayout::Orientation orientation, qreal marginMillimetres,
                   const std::function<void(QPdfWriter&)>& paint);

} // namespace toroid
