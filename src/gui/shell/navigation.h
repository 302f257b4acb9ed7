// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/page.h"

#include <QListWidget>

class QStackedWidget;

namespace toroid {

/// The sidebar that lists the pages. It also manages their menu entries and shortcuts.
class Navigation : public QListWidget {
    Q_OBJECT

public:
    using QListWidget::QListWidget;

    /// Sets the stack that holds the pages and the menu that lists them. Call this before addPage().
    void attach(QStackedWidget& stack, QMenu& menu);
    void addPage(const PageInfo& info, Page* page);
    /// Shows only the pages that apply to this cluster, and renumbers their shortcuts.
    void showPagesFor(const ClusterConfig& config);

    [[nodiscard]] QStringList visiblePages() const;
    [[nodiscard]] QString currentPage() const;
    /// Does nothing if the page is unknown or hidden.
    void showPage(const QString& id);
    /// Moves forwards or backwards through the visible pages, wrapping at the ends.
    void step(int distance);

private:
    struct Entry {
        PageInfo info;
        QAction* action = nullptr;
    };

    std::vector<Entry> m_entries;
    QStackedWidget* m_stack = nullptr;
    QMenu* m_menu = nullptr;
};

} // namespace toroid
