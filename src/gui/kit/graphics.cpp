// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/graphics.h"

#include "gui/kit/remote_display.h"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QQuickWindow>
#include <QScopeGuard>

namespace toroid {
namespace {

bool hasUsableOpenGl()
{
    // These platforms may provide an OpenGL context, but have no window to show it in.
    if (const auto platform = QGuiApplication::platformName();
        platform == u"offscreen" || platform == u"minimal" || platform == u"vnc")
        return false;
    // Having no OpenGL is nothing to warn about.
    const auto handler = qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    const auto restoreHandler = qScopeGuard([handler] { qInstallMessageHandler(handler); });
    QOpenGLContext context;
    if (!context.create())
        return false;
    QOffscreenSurface surface;
    surface.setFormat(context.format());
    surface.create();
    return context.makeCurrent(&surface) && context.format().majorVersion() >= 3;
}

} // namespace

void chooseGraphicsApi()
{
    const bool askedForSoftware = qEnvironmentVariable("QT_QUICK_BACKEND") == u"software"
                                  || qEnvironmentVariable("QMLSCENE_DEVICE") == u"softwarecontext";
    // With OpenGL every repaint sends the whole window, and with software rendering only the parts that have changed.
    if (askedForSoftware || isRemoteDisplay() || !hasUsableOpenGl())
        QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
}

bool canDraw3D()
{
    return QQuickWindow::sceneGraphBackend() != u"software"
           && QSGRendererInterface::isApiRhiBased(QQuickWindow::graphicsApi());
}

} // namespace toroid
