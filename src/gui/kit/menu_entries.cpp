// SPDX-License-Identifier: GPL-3.0-only
#include "gui/kit/menu_entries.h"

#include <QMenu>
#include <QRegularExpression>

namespace toroid {
namespace {

void collect(const QWidget& menu, const QStringList& path, QList<MenuEntry>& entries)
{
    for (auto* action : menu.actions()) {
        if (action->isSeparator() || !action->isVisible())
            continue;
        if (auto* submenu = action->menu()) {
            // Some menus are filled only now.
            emit submenu->aboutToShow();
            collect(*submenu, path + QStringList{plainTitle(action->text())}, entries);
        } else {
            entries.append({action, plainTitle(action->text()), path.join(QStringLiteral(" › "))});
        }
    }
}

} // namespace

QList<MenuEntry> entriesOf(const QWidget& menu)
{
    QList<MenuEntry> entries;
    collect(menu, {}, entries);
    return entries;
}

QString plainTitle(const QString& text)
{
    static const QRegularExpression ornament(QStringLiteral("&(.)|…$"));
    return text.section(u'\t', 0, 0).replace(ornament, QStringLiteral("\\1"));
}

QString menuText(const QString& title)
{
    return title.simplified().replace(u'&', QStringLiteral("&&"));
}

} // namespace toroid
