// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QAction>
#include <QPointer>

namespace toroid {

/// An action with the text that a list shows for it.
struct MenuEntry {
    QPointer<QAction> action;
    QString title;
    /// The action's menu path, or its description.
    QString detail;
};

/// Returns the visible actions of a menu or menu bar, including those in submenus. Each `detail` is the menu path.
QList<MenuEntry> collectVisibleActions(const QWidget& menu);

/// Strips the mnemonic, the trailing ellipsis and anything after a tab from a menu's or button's text.
QString plainTitle(const QString& text);
/// Escapes `title` so that a menu shows it literally.
QString menuText(const QString& title);

} // namespace toroid
