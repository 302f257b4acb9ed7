// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/screenshot.h"
#include "gui/session/refusal.h"

#include <QEventLoop>
#include <QImageWriter>
#include <QWidget>

#include <atomic>

namespace toroid {
namespace {

using namespace std::chrono_literals;

std::atomic<int> qmlWarnings = 0;
QtMessageHandler usualHandler = nullptr;

void countQmlWarnings(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    const QLatin1StringView category(context.category);
    const bool fromQml = message.contains(u".qml") || category.contains(QLatin1StringView("qml"))
                         || category.contains(QLatin1StringView("quick"));
    if (fromQml && type != QtDebugMsg && type != QtInfoMsg)
        ++qmlWarnings;
    usualHandler(type, context, message);
}

} // namespace

void watchQmlWarnings()
{
    usualHandler = qInstallMessageHandler(countQmlWarnings);
}

int qmlWarningCount()
{
    return qmlWarnings;
}

Result<> saveScreenshot(QWidget& window, const Session& session, const QString& path)
{
    // An answer from the backend may lead to another question, and then to a queued repaint.
    constexpr int quietTurnsNeeded = 4;
    QEventLoop loop;
    QTimer turn;
    int quietTurns = 0;
    QObject::connect(&turn, &QTimer::timeout, &loop, [&] {
        quietTurns = session.isIdle() ? quietTurns + 1 : 0;
        if (quietTurns == quietTurnsNeeded)
            loop.quit();
    });
    turn.start(75ms);
    loop.exec();

    QImageWriter writer(path, "png");
    if (!writer.write(window.grab().toImage()))
        return Refusal::of(Refusal::tr("cannot write %1: %2").arg(path, writer.errorString()));
    return {};
}

} // namespace toroid
