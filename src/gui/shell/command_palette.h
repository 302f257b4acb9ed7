// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/menu_entries.h"

#include <QFrame>

class QLabel;
class QLineEdit;

namespace toroid {

class ActionList;

/// A popup that finds and triggers any action from a few letters of its name. It deletes itself when it closes.
class CommandPalette : public QFrame {
    Q_OBJECT

public:
    CommandPalette(QList<MenuEntry> entries, QWidget* window);

    /// Adds the visible, enabled buttons of a page or panel to the entries.
    void addButtonsOf(const QWidget& container, const QString& containerTitle);
    void popUp();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showMatches();

    QList<MenuEntry> m_entries;
    QLineEdit* m_input;
    ActionList* m_matches;
    QLabel* m_noMatchesLabel;
};

} // namespace toroid
