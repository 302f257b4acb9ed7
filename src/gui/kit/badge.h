// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QLabel>

namespace toroid {

/// A label on a tinted, rounded background, such as a job's state or the window's mode.
class Badge : public QLabel {
    Q_OBJECT

public:
    explicit Badge(QWidget* parent = nullptr);

    void display(const QString& word, const QColor& colour);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

    /// Paints a badge at the left of `area`. Tables use this, because their cells aren't widgets.
    static void paint(QPainter& painter, const QRect& area, const QString& word, const QColor& colour);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor m_colour;
};

} // namespace toroid
