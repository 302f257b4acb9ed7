// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/menu_entries.h"

#include <QFrame>

class QLabel;
class QLineEdit;

namespace toroid {

class ActionList;

/// Finds and triggers any action from a few letters of its name. It deletes itself when it closes.
class CommandPalette : public QFrame {
    Q_OBJECT

public:
    CommandPalette(QList<MenuEntry> entries, QWidget* window);

    /// Offers the buttons that can be pressed on a page, too.
    void addButtonsOf(const QWidget& page, const QString& pageTitle);
    void popUp();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showMatches();

    QList<MenuEntry> m_entries;
    QLineEdit* m_input;
    ActionList* m_matches;
    QLabel* m_nothing;
};

} // namespace toroid
