// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/remote_display.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QWidget>
#include <QWindow>

#include <algorithm>
#include <utility>

namespace toroid {
namespace {

/// Leaves the link free for four fifths of the time.
constexpr int pausePerRepaintTime = 4;
constexpr std::chrono::seconds longestRepaintPause(10);
constexpr std::chrono::seconds timeToAnswerInput(1);
constexpr std::chrono::milliseconds pointerRestTime(250);

bool isDeliberateInput(const QEvent& event)
{
    switch (event.type()) {
    case QEvent::KeyPress:
    case QEvent::ShortcutOverride:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::Wheel: return true;
    case QEvent::MouseMove: return static_cast<const QMouseEvent&>(event).buttons() != Qt::NoButton;
    default: return false;
    }
}

} // namespace

bool isRemoteDisplay(const QProcessEnvironment& environment)
{
    if (const auto choice = environment.value("TOROID_REMOTE_DISPLAY"); !choice.isEmpty())
        return choice != u"0";
    // VirtualGL draws on the server's GPU, and sends the pictures compressed.
    if (environment.value("VGL_ISACTIVE") == u"1")
        return false;
    const auto host = environment.value("DISPLAY").section(u':', 0, -2);
    const bool isOverTcp = !host.isEmpty() && host != u"unix" && !host.startsWith(u'/');
    // TigerVNC and TurboVNC, xrdp, ThinLinc and X2Go set these in their sessions.
    return isOverTcp
           || std::ranges::any_of(std::array{"VNCDESKTOP", "XRDP_SESSION", "TLSESSIONDATA", "X2GO_SESSION"},
                                  [&](const char* name) { return environment.contains(name); });
}

RepaintPacer::RepaintPacer(QWidget& window)
    : QObject(&window)
    , m_window(window)
{
    m_releaseTimer.setSingleShot(true);
    m_releaseTimer.setTimerType(Qt::PreciseTimer);
    connect(&m_releaseTimer, &QTimer::timeout, this, &RepaintPacer::releaseHeldRepaint);
    m_pointerRestTimer.setSingleShot(true);
    m_pointerRestTimer.setInterval(pointerRestTime);
    connect(&m_pointerRestTimer, &QTimer::timeout, this, &RepaintPacer::releaseHeldHover);
    qApp->installEventFilter(this);
}

RepaintPacer::~RepaintPacer() = default;

bool RepaintPacer::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == &m_window && event->type() == QEvent::UpdateRequest) {
        paceRepaint(*event);
        return true;
    }
    if (isDeliberateInput(*event)) {
        releaseHeldHover();
        noteInput();
    } else if (watched == m_window.windowHandle() && event->type() == QEvent::MouseMove && event->spontaneous()) {
        m_heldHover.reset(static_cast<QMouseEvent*>(event)->clone());
        m_pointerRestTimer.start();
        return true;
    } else if (watched == m_window.windowHandle() && event->type() == QEvent::Leave) {
        m_heldHover.reset();
    }
    return false;
}

void RepaintPacer::noteInput()
{
    m_hasNewInput = true;
    if (m_releaseTimer.isActive())
        releaseHeldRepaint();
}

void RepaintPacer::releaseHeldHover()
{
    if (const auto hover = std::exchange(m_heldHover, nullptr)) {
        QCoreApplication::sendEvent(m_window.windowHandle(), hover.get());
        noteInput();
    }
}

void RepaintPacer::paceRepaint(QEvent& request)
{
    if (!m_hasNewInput && m_answerExpected.hasExpired() && !m_pause.hasExpired()) {
        m_releaseTimer.start(static_cast<int>(m_pause.remainingTime()));
        return;
    }
    QElapsedTimer stopwatch;
    stopwatch.start();
    static_cast<QObject&>(m_window).event(&request);
    // X11 answers this question only after all that was sent before it.
    QCursor::pos();
    const std::chrono::milliseconds pause(pausePerRepaintTime * stopwatch.elapsed());
    m_pause.setRemainingTime(std::min<std::chrono::milliseconds>(pause, longestRepaintPause));
    if (std::exchange(m_hasNewInput, false))
        m_answerExpected.setRemainingTime(timeToAnswerInput);
}

void RepaintPacer::releaseHeldRepaint()
{
    m_releaseTimer.stop();
    // Qt asks only once until it has painted.
    QCoreApplication::postEvent(&m_window, new QEvent(QEvent::UpdateRequest), Qt::LowEventPriority);
}

} // namespace toroid
