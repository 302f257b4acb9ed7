// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QDeadlineTimer>
#include <QProcessEnvironment>
#include <QTimer>

#include <memory>

class QMouseEvent;
class QWidget;

namespace toroid {

/// True if the window's pixels travel over a network, as with `ssh -X`, VNC or RDP. TOROID_REMOTE_DISPLAY, as 1 or 0,
/// overrules what the other variables suggest.
bool isRemoteDisplay(const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

/// Keeps a window's repaints from filling a slow link, where they would queue up ahead of the answer to a click.
///
/// After each repaint it waits until the display has received it. A repaint that the user has not caused is then held
/// back for several times as long as the last one took, and Qt merges the changes that come in the meantime.
/// The window learns where the pointer hovers only once it rests.
class RepaintPacer : public QObject {
    Q_OBJECT

public:
    explicit RepaintPacer(QWidget& window);
    ~RepaintPacer() override;

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void paceRepaint(QEvent& request);
    void releaseHeldRepaint();
    void noteInput();
    void releaseHeldHover();

    QWidget& m_window;
    QDeadlineTimer m_pause;
    bool m_hasNewInput = false;
    /// More of the answer to a click may come from another thread, so that is expected for a while.
    QDeadlineTimer m_answerExpected;
    /// It runs while a repaint is held back.
    QTimer m_releaseTimer;
    std::unique_ptr<QMouseEvent> m_heldHover;
    QTimer m_pointerRestTimer;
};

} // namespace toroid
