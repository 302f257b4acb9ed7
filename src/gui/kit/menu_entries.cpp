// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/menu_entries.h"

#include <QMenu>
#include <QRegularExpression>

namespace toroid {
namespace {

void collectMenuEntries(const QWidget& menu, const QStringList& path, QList<MenuEntry>& entries)
{
    for (auto* action : menu.actions()) {
        if (action->isSeparator() || !action->isVisible())
            continue;
        if (auto* submenu = action->menu()) {
            // Some menus fill themselves only when they are about to be shown.
            emit submenu->aboutToShow();
            collectMenuEntries(*submenu, path + QStringList{plainTitle(action->text())}, entries);
        } else {
            entries.append({action, plainTitle(action->text()), path.join(QStringLiteral(" › "))});
        }
    }
}

} // namespace

QList<MenuEntry> collectVisibleActions(const QWidget& menu)
{
    QList<MenuEntry> entries;
    collectMenuEntries(menu, {}, entries);
    return entries;
}

QString plainTitle(const QString& text)
{
    static const QRegularExpression decoration(QStringLiteral("&(.)|…$"));
    return text.section(u'\t', 0, 0).replace(decoration, QStringLiteral("\\1"));
}

QString menuText(const QString& title)
{
    return title.simplified().replace(u'&', QStringLiteral("&&"));
}

} // namespace toroid
