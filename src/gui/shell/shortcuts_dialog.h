// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/menu_entries.h"

#include <QDialog>

class QTreeWidget;

namespace toroid {

/// Lists the menus' current shortcuts and the keys that the views handle.
class ShortcutsDialog : public QDialog {
    Q_OBJECT

public:
    ShortcutsDialog(const QList<MenuEntry>& entries, QWidget* parent);

private:
    void addViewKeys();
    void addShortcut(const QString& group, const QString& description, const QString& keys);
    void filterRows(const QString& text);

    QTreeWidget* m_list;
};

} // namespace toroid
