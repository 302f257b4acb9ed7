// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QPointer>
#include <QWidget>

namespace toroid {

/// What the keyboard needs in every window of the application: Tab goes in reading order, a ring marks a view that the
/// keyboard has come to, and Shift+F10 stands for the Menu key.
class KeyboardGuide : public QObject {
    Q_OBJECT

public:
    explicit KeyboardGuide(QObject* parent);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    static bool takeKey(QWidget& widget, const QKeyEvent& event);
    void followFocus(QWidget& widget, Qt::FocusReason reason);

    QPointer<QWidget> m_ring;
};

} // namespace toroid
