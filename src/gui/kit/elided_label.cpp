// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/elided_label.h"

#include <QStylePainter>
#include <QTextDocument>

namespace toroid {

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    const auto shown = fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width());
    setToolTip(shown == text() ? QString() : Qt::convertFromPlainText(text(), Qt::WhiteSpaceNormal));
    QStylePainter(this).drawItemText(contentsRect(), static_cast<int>(alignment()), palette(), isEnabled(), shown,
                                     foregroundRole());
}

} // namespace toroid
