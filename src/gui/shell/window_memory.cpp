// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/window_memory.h"

#include "gui/shell/main_window.h"

#include <QAction>
#include <QEvent>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace toroid {
namespace {

QString keyOf(const QObject& part)
{
    return QStringLiteral("window/%1/%2").arg(part.parent()->objectName(), part.objectName());
}

} // namespace

WindowMemory::WindowMemory(MainWindow& window)
    : m_window(window)
    , m_knowsGeometry(window.restoreGeometry(QSettings().value("window/geometry").toByteArray()))
{
    const QSettings settings;
    for (auto* toggle : window.panelToggles())
        toggle->setChecked(settings.value(keyOf(*toggle), true).toBool());
    for (auto* splitter : window.findChildren<QSplitter*>()) {
        splitter->restoreState(settings.value(keyOf(*splitter)).toByteArray());
        // Only what the user drags is kept, and not the room that the console takes for a long answer.
        connect(splitter, &QSplitter::splitterMoved, this,
                [splitter] { QSettings().setValue(keyOf(*splitter), splitter->saveState()); });
    }
    window.installEventFilter(this);
}

void WindowMemory::showWindow() const
{
    // The real frame isn't known before the window has been shown.
    constexpr QMargins frame(4, 36, 4, 4);
    const auto needed = m_window.size().grownBy(frame);
    if (!m_knowsGeometry && needed.boundedTo(m_window.screen()->availableSize()) != needed)
        m_window.showMaximized();
    else
        m_window.show();
}

QString WindowMemory::lastPage()
{
    return QSettings().value("window/page").toString();
}

bool WindowMemory::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Close)
        save();
    return false;
}

void WindowMemory::save() const
{
    QSettings settings;
    settings.setValue("window/geometry", m_window.saveGeometry());
    for (const auto* toggle : m_window.panelToggles())
        settings.setValue(keyOf(*toggle), toggle->isChecked());
    // Whether to begin with a welcome is a setting of its own.
    if (m_window.currentPage() != MainWindow::welcomePage)
        settings.setValue("window/page", m_window.currentPage());
}

} // namespace toroid
