// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QAction>
#include <QPointer>

namespace toroid {

/// An action as lists show it.
struct MenuEntry {
    QPointer<QAction> action;
    QString title;
    /// Where it is found, or what it does.
    QString detail;
};

/// What a menu or a menu bar offers at this moment, at any depth. The details are the titles of the menus.
QList<MenuEntry> entriesOf(const QWidget& menu);

/// A menu's or a button's text without its mnemonic, its dots and what follows a tab.
QString plainTitle(const QString& text);
/// The text with which a menu shows `title` as it is.
QString menuText(const QString& title);

} // namespace toroid
