// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QLabel>

namespace toroid {

/// A word on a tinted, rounded ground: a state, or the window's mode.
class Badge : public QLabel {
    Q_OBJECT

public:
    explicit Badge(QWidget* parent = nullptr);

    void display(const QString& word, const QColor& colour);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

    /// For tables, which have no widget for each cell. It starts at the left of `area`, and is as wide as it needs.
    static void paint(QPainter& painter, const QRect& area, const QString& word, const QColor& colour);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor m_colour;
};

} // namespace toroid
