// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/tab_order.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QLabel>
#include <QQuickItem>
#include <QQuickWidget>
#include <QTest>
#include <QTranslator>

namespace toroid::testing {

/// Makes the window's words a third longer, as German does.
class LongWords final : public QTranslator {
public:
    [[nodiscard]] bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* source, const char* /*comment*/, int /*count*/) const override
    {
        const auto text = QString::fromUtf8(source);
        const bool isKeyOrDate = text.startsWith(u"Ctrl+") || text.contains(u"MMM") || text.contains(u"HH:");
        return *context == 'Q' || isKeyOrDate ? text : text + QString(text.size() / 3, u'n');
    }
};

inline QString pathOf(const QObject* object)
{
    if (object == nullptr)
        return {};
    const auto name = object->objectName().isEmpty() ? object->metaObject()->className() : object->objectName();
    return pathOf(object->parent()) + u'/' + name;
}

inline bool hasName(QWidget& widget)
{
    // Where a combo box's name should be, Qt gives its value, and leaves the name to a label or the property.
    const auto labels = widget.window()->findChildren<QLabel*>();
    if (widget.inherits("QComboBox"))
        return !widget.accessibleName().isEmpty() || std::ranges::count(labels, &widget, &QLabel::buddy) > 0;
    return !QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name).isEmpty();
}

inline void findNameless(QQuickItem* item, QStringList& faults)
{
    if (item->isVisible() && item->activeFocusOnTab()) {
        const auto* face = QAccessible::queryAccessibleInterface(item);
        if (face == nullptr || face->text(QAccessible::Name).isEmpty())
            faults.append("no name: " + pathOf(item));
    }
    for (auto* child : item->childItems())
        findNameless(child, faults);
}

/// Controls without a name, those that Tab never comes to, and a need for more than a small screen.
inline QStringList faultsOf(QWidget& window)
{
    window.activateWindow();
    std::ignore = QTest::qWaitForWindowActive(&window);
    QStringList faults;
    auto stops = tabStopsOf(window);
    for (auto* stop : std::as_const(stops)) {
        if (!hasName(*stop))
            faults.append("no name: " + pathOf(stop));
        if (const auto* view = qobject_cast<QQuickWidget*>(stop))
            findNameless(view->rootObject(), faults);
    }
    for (auto* button : window.findChildren<QAbstractButton*>()) {
        // A field's own buttons do what its keys do.
        const bool isOffered = button->isVisible() && button->isEnabled() && !button->parent()->inherits("QLineEdit");
        if (isOffered && !hasName(*button))
            faults.append("no name: " + pathOf(button));
        if (isOffered && !button->autoExclusive() && !stops.contains(button))
            faults.append("no tab stop: " + pathOf(button));
    }
    // Of a group of choices Tab comes to one, and the arrows to the others.
    stops.removeIf([](const QWidget* stop) { return stop->property("autoExclusive").toBool(); });
    for (int presses = 0; presses < 200 && !stops.isEmpty(); ++presses) {
        QTest::keyClick(window.focusWidget() != nullptr ? window.focusWidget() : &window, Qt::Key_Tab);
        stops.removeAll(window.focusWidget());
    }
    for (const auto* stop : std::as_const(stops))
        faults.append("out of reach: " + pathOf(stop));
    if (const auto least = window.minimumSizeHint(); least.width() > 1280 || least.height() > 720)
        faults.append(QString("needs %1x%2: ").arg(least.width()).arg(least.height()) + pathOf(&window));
    return faults;
}

} // namespace toroid::testing
