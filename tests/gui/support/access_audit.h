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

/// A translator that makes every text a third longer, as German does.
class LongTextTranslator final : public QTranslator {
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
    // Qt reports a combo box's value as its accessible name, so look for a label or an explicit name instead.
    const auto labels = widget.window()->findChildren<QLabel*>();
    if (widget.inherits("QComboBox"))
        return !widget.accessibleName().isEmpty() || std::ranges::count(labels, &widget, &QLabel::buddy) > 0;
    return !QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name).isEmpty();
}

inline void findUnnamedItems(QQuickItem* item, QStringList& problems)
{
    if (item->isVisible() && item->activeFocusOnTab()) {
        const auto* accessible = QAccessible::queryAccessibleInterface(item);
        if (accessible == nullptr || accessible->text(QAccessible::Name).isEmpty())
            problems.append("no name: " + pathOf(item));
    }
    for (auto* child : item->childItems())
        findUnnamedItems(child, problems);
}

/// Lists the window's accessibility problems: unnamed controls, controls that Tab can't reach, and a minimum size too
/// large for a small screen.
inline QStringList accessibilityProblems(QWidget& window)
{
    window.activateWindow();
    std::ignore = QTest::qWaitForWindowActive(&window);
    QStringList problems;
    auto stops = tabStopsOf(window);
    for (auto* stop : std::as_const(stops)) {
        if (!hasName(*stop))
            problems.append("no name: " + pathOf(stop));
        if (const auto* view = qobject_cast<QQuickWidget*>(stop))
            findUnnamedItems(view->rootObject(), problems);
    }
    for (auto* button : window.findChildren<QAbstractButton*>()) {
        // Skip the buttons inside a line edit, because its keys do the same.
        const bool isOffered = button->isVisible() && button->isEnabled() && !button->parent()->inherits("QLineEdit");
        if (isOffered && !hasName(*button))
            problems.append("no name: " + pathOf(button));
        if (isOffered && !button->autoExclusive() && !stops.contains(button))
            problems.append("no tab stop: " + pathOf(button));
    }
    // Tab reaches only one button of an exclusive group, and the arrow keys reach the others.
    stops.removeIf([](const QWidget* stop) { return stop->property("autoExclusive").toBool(); });
    for (int presses = 0; presses < 200 && !stops.isEmpty(); ++presses) {
        QTest::keyClick(window.focusWidget() != nullptr ? window.focusWidget() : &window, Qt::Key_Tab);
        stops.removeAll(window.focusWidget());
    }
    for (const auto* stop : std::as_const(stops))
        problems.append("out of reach: " + pathOf(stop));
    if (const auto minimum = window.minimumSizeHint(); minimum.width() > 1280 || minimum.height() > 720)
        problems.append(QString("needs %1x%2: ").arg(minimum.width()).arg(minimum.height()) + pathOf(&window));
    return problems;
}

} // namespace toroid::testing
