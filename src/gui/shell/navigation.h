// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QListWidget>

class QMenu;
class QStackedWidget;

namespace toroid {

class Page;
struct ClusterConfig;

/// The list of pages, with their menu entries and shortcuts. Pages go by the names that `--page` takes.
class Navigation : public QListWidget {
    Q_OBJECT

public:
    explicit Navigation(QWidget* parent = nullptr);

    /// Where pages and their actions go; to be called first.
    void attach(QStackedWidget& stack, QMenu& menu);
    /// Without `keys` of its own, a page has Ctrl and its place among those that are offered.
    void addPage(const QString& name, const QString& title, Page* page, const QKeySequence& keys = {});
    /// Hides the pages that don't apply.
    void offerPagesFor(const ClusterConfig& config);

    [[nodiscard]] QStringList offeredPages() const;
    [[nodiscard]] QString currentPage() const;
    /// Does nothing for one that isn't offered.
    void showPage(const QString& name);
    /// Goes round.
    void step(int distance);

private:
    struct Entry {
        QString name;
        Page* page = nullptr;
        QAction* action = nullptr;
        bool isNumbered = true;
    };

    std::vector<Entry> m_entries;
    QStackedWidget* m_stack = nullptr;
    QMenu* m_menu = nullptr;
};

} // namespace toroid
