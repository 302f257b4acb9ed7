// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/support/test_app.h"

#include <QLabel>
#include <QQuickItem>

namespace toroid::testing {

inline std::unique_ptr<Timeline> emulated(const std::vector<ConfigFile>& files)
{
    const auto config = required(loadConfig(files)).config;
    return std::make_unique<Timeline>(required(EmulatedBackend::create({config, smallTorusStart})), "");
}

/// Returns the text of the panel's visible labels, one on each line.
inline QString labelsOf(TestApp& app, const QString& panel)
{
    app.waitUntilIdle();
    QCoreApplication::processEvents();
    QStringList texts;
    for (const auto* label : app.window.findChild<QWidget*>(panel)->findChildren<QLabel*>()) {
        if (label->isVisible())
            texts.append(label->text());
    }
    return texts.join(u'\n');
}

/// Drives a page's QML scene with the mouse and keyboard, as a user would.
struct QmlScene {
    QQuickWidget* view = nullptr;

    QmlScene(TestApp& app, const QString& page)
        : view(app.find<QQuickWidget>(page))
    {
        app.activate();
    }

    template <class Model>
    [[nodiscard]] Model& model(const char* property) const
    {
        return *view->rootObject()->property(property).value<Model*>();
    }

    /// Searches the visual children. findChild() would miss delegates, which have no QObject parent.
    static QQuickItem* find(QQuickItem* item, const QString& name)
    {
        QQuickItem* found = item->objectName() == name && item->isVisible() ? item : nullptr;
        for (auto* child : item->childItems())
            found = found != nullptr ? found : find(child, name);
        return found;
    }

    [[nodiscard]] QQuickItem* item(const QString& name) const
    {
        // Grabbing a frame makes the scene lay itself out.
        const auto isThere = [&] {
            return !view->grabFramebuffer().isNull() && find(view->rootObject(), name) != nullptr;
        };
        if (!QTest::qWaitFor(isThere))
            qFatal("the scene has no %s", qPrintable(name));
        return find(view->rootObject(), name);
    }

    [[nodiscard]] QString text(const QString& name) const { return item(name)->property("text").toString(); }

    void click(const QString& name, Qt::KeyboardModifiers modifiers = {}) const
    {
        const auto* target = item(name);
        view->setFocus();
        QTest::mouseClick(view, Qt::LeftButton, modifiers,
                          target->mapToScene(target->boundingRect().center()).toPoint());
    }

    void enter(const QString& name, const QString& text) const
    {
        click(name);
        QTest::keyClick(view, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(view, text);
        QTest::keyClick(view, Qt::Key_Return);
    }
};

} // namespace toroid::testing
