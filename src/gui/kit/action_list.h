// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/menu_entries.h"

#include <QListWidget>

namespace toroid {

/// A list of actions with their icons, descriptions and shortcuts. A click or Enter chooses one.
class ActionList : public QListWidget {
    Q_OBJECT

public:
    /// A roomy row shows its description below the title, and a compact row shows it beside the title.
    enum class Density : std::uint8_t { Roomy, Compact };

    explicit ActionList(QWidget* parent = nullptr);

    void setDensity(Density density);
    void display(QList<MenuEntry> entries);
    void chooseCurrent() { chooseRow(currentRow()); }

signals:
    void chosen(QAction* action);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Delegate;

    void chooseRow(int row);

    QList<MenuEntry> m_entries;
    Density m_density = Density::Roomy;
};

} // namespace toroid
