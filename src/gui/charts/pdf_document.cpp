// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/pdf_document.h"

#include <QBuffer>
#include <QPdfWriter>

namespace toroid {

QByteArray makePdf(const QString& title, QPageLayout::Orientation orientation, qreal marginMillimetres,
                   const std::function<void(QPdfWriter&)>& paint)
{
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setTitle(title);
    writer.setCreator(QStringLiteral("Toroid"));
    writer.setResolution(pdfDotsPerInch);
    writer.setPageLayout(
        {QPageSize(QPageSize::A4), orientation, QMarginsF() + marginMillimetres, QPageLayout::Millimeter});
    paint(writer);
    return bytes.data();
}

} // namespace toroid
