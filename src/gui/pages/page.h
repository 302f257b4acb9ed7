// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/selection.h"
#include "gui/session/session.h"

#include <QKeySequence>
#include <QWidget>

class QMenu;

namespace toroid {

class ClusterActions;
class FileActions;
struct TableFilter;

/// Everything that a page can use from the main window. It outlives the pages.
struct PageContext {
    Session& session;
    Selection& selection;
    ClusterActions& clusterActions;
    FileActions& fileActions;
    /// Shows a message in the window's error banner.
    std::function<void(const QString& message)> showError;
    std::function<void(const QString& id)> showPage;

    /// The File menu's actions that open a cluster.
    QList<QAction*> openActions;
    QMenu& recentMenu;
    QMenu& exampleMenu;
    /// The Cluster menu's action that starts an experiment.
    QAction& experimentAction;
};

/// The base class of the window's pages. To add a page, subclass this in a folder of its own, write a function that
/// returns its PageInfo, and name that function in gui/shell/page_list.cpp.
class Page : public QWidget {
    Q_OBJECT

public:
    explicit Page(const PageContext& context)
        : m_context(context)
    {
        connect(&session(), &Session::snapshotChanged, this, &Page::refreshIfVisible);
    }

    /// Limits the page's table to the matching rows, until the user dismisses the filter. Pages without a table ignore
    /// it.
    virtual void setTableFilter(const TableFilter& /*filter*/) {}

protected:
    /// Updates the page from session(). It is called when the page is shown, and for each snapshot while it is visible.
    virtual void refresh() = 0;
    void refreshIfVisible()
    {
        if (isVisible())
            refresh();
    }
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    [[nodiscard]] const PageContext& context() const { return m_context; }
    [[nodiscard]] Session& session() const { return m_context.session; }
    [[nodiscard]] Selection& selection() const { return m_context.selection; }
    [[nodiscard]] ClusterActions& clusterActions() const { return m_context.clusterActions; }

private:
    const PageContext& m_context;
};

/// Describes a page to the main window.
struct PageInfo {
    /// The name that `--page` takes and the settings store.
    QString id;
    QString title;
    /// The name of a file in resources/icons, without `.svg`.
    QString icon;
    /// Usually `createPage<MyPage>`.
    Page* (*create)(const PageContext& context) = nullptr;
    /// The page is hidden for a cluster for which this returns false.
    bool (*appliesTo)(const ClusterConfig& config) = [](const ClusterConfig& /*config*/) { return true; };
    /// Without a shortcut of their own, the first ten visible pages get Ctrl+1 to Ctrl+0.
    QKeySequence shortcut;
};

/// Creates a Designer form and builds it on `widget`. Use it where a later member's initialiser needs the form.
template <class Form, class Widget>
std::unique_ptr<Form> setUpForm(Widget* widget)
{
    auto form = std::make_unique<Form>();
    form->setupUi(widget);
    return form;
}

template <class PageClass>
Page* createPage(const PageContext& context)
{
    return new PageClass(context);
}

} // namespace toroid
