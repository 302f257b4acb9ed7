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
QtMessageHandler previousHandler = nullptr;

void countQmlWarnings(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    // Without a display, later releases of Qt say this of every window.
    if (message == u"This plugin does not support propagateSizeHints()")
        return;
    const QLatin1StringView category(context.category);
    const bool fromQml = message.contains(u".qml") || category.contains(QLatin1StringView("qml"))
                         || category.contains(QLatin1StringView("quick"));
    if (fromQml && type != QtDebugMsg && type != QtInfoMsg)
        ++qmlWarnings;
    previousHandler(type, context, message);
}

} // namespace

void watchQmlWarnings()
{
    previousHandler = qInstallMessageHandler(countQmlWarnings);
}

int qmlWarningCount()
{
    return qmlWarnings;
}

Result<> saveScreenshot(QWidget& window, const Session& session, const QString& path)
{
    // The result of one request to the session may start another request and then a repaint, so wait until the session
    // is idle several times in a row.
    constexpr int requiredIdleChecks = 4;
    QEventLoop loop;
    QTimer pollTimer;
    int idleChecks = 0;
    QObject::connect(&pollTimer, &QTimer::timeout, &loop, [&] {
        idleChecks = session.isIdle() ? idleChecks + 1 : 0;
        if (idleChecks == requiredIdleChecks)
            loop.quit();
    });
    pollTimer.start(75ms);
    loop.exec();

    QImageWriter writer(path, "png");
    if (!writer.write(window.grab().toImage()))
        return Refusal::of(Refusal::tr("cannot write %1: %2").arg(path, writer.errorString()));
    return {};
}

} // namespace toroid
