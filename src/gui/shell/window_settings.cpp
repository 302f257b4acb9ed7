// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/window_settings.h"

#include "gui/kit/page_ids.h"
#include "gui/shell/main_window.h"

#include <QAction>
#include <QEvent>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace toroid {
namespace {

QString windowSettingKey(const QObject& object)
{
    return QStringLiteral("window/%1/%2").arg(object.parent()->objectName(), object.objectName());
}

} // namespace

WindowSettings::WindowSettings(MainWindow& window)
    : m_window(window)
    , m_hasSavedGeometry(window.restoreGeometry(QSettings().value("window/geometry").toByteArray()))
{
    const QSettings settings;
    for (auto* toggle : window.panelToggles())
        toggle->setChecked(settings.value(windowSettingKey(*toggle), true).toBool());
    for (auto* splitter : window.findChildren<QSplitter*>()) {
        splitter->restoreState(settings.value(windowSettingKey(*splitter)).toByteArray());
        // Save only sizes that the user drags, not the extra height that the console takes for long output.
        connect(splitter, &QSplitter::splitterMoved, this,
                [splitter] { QSettings().setValue(windowSettingKey(*splitter), splitter->saveState()); });
    }
    window.installEventFilter(this);
}

void WindowSettings::showWindow() const
{
    // This is an estimate, because the real frame is unknown until the window is shown.
    constexpr QMargins windowFrame(4, 36, 4, 4);
    const auto sizeWithFrame = m_window.size().grownBy(windowFrame);
    if (!m_hasSavedGeometry && sizeWithFrame.boundedTo(m_window.screen()->availableSize()) != sizeWithFrame)
        m_window.showMaximized();
    else
        m_window.show();
}

QString WindowSettings::lastPage()
{
    return QSettings().value("window/page").toString();
}

bool WindowSettings::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Close)
        save();
    return false;
}

void WindowSettings::save() const
{
    QSettings settings;
    settings.setValue("window/geometry", m_window.saveGeometry());
    for (const auto* toggle : m_window.panelToggles())
        settings.setValue(windowSettingKey(*toggle), toggle->isChecked());
    // Don't save the welcome page: a separate setting decides whether the program starts there.
    if (m_window.currentPage() != pageId::welcome)
        settings.setValue("window/page", m_window.currentPage());
}

} // namespace toroid
