// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QLabel>

namespace toroid {

/// A line of plain text that ends in an ellipsis where it doesn't fit. Its tooltip then has the whole text.
class ElidedLabel : public QLabel {
    Q_OBJECT

public:
    using QLabel::QLabel;

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace toroid
