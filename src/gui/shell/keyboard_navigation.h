// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QPointer>
#include <QWidget>

namespace toroid {

/// Improves keyboard use in every window: Tab follows reading order, a ring marks a view that Tab has focused, and
/// Shift+F10 acts as the Menu key.
class KeyboardNavigation : public QObject {
    Q_OBJECT

public:
    explicit KeyboardNavigation(QObject* parent);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    static bool handleKey(QWidget& widget, const QKeyEvent& event);
    void updateFocusRing(QWidget& widget, Qt::FocusReason reason);

    QPointer<QWidget> m_ring;
};

} // namespace toroid
