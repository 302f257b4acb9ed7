// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/open/file_actions.h"
#include "gui/pages/page.h"
#include "gui/shell/job_notifier.h"
#include "gui/shell/time_actions.h"

#include <QMainWindow>

namespace Ui {
class MainWindow;
}

namespace toroid {

class Console;
class Inspector;
class SubmitDialog;
struct SearchHit;

/// The main window: a header, the list of pages, the current page, the inspector, the console and the time bar.
/// main_window_header.cpp implements the header, and main_window_menus.cpp the menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Session& session, QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Returns the ids of the pages that apply to the open cluster.
    [[nodiscard]] QStringList pageIds() const;
    [[nodiscard]] QString currentPage() const;
    void showPage(const QString& id);
    /// Shows a banner that says that this cluster is an example, and leads to the user's own.
    void showGreeting();
    /// Returns the actions that show and hide the inspector and the console.
    [[nodiscard]] QList<QAction*> panelToggles() const;
    void showWarnings(const Words& warnings);
    void showError(const QString& message);

protected:
    void closeEvent(QCloseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    [[nodiscard]] PageContext makePageContext();
    void addPages();
    void addPanels();
    void connectActions();
    void connectKeyboard();
    void connectThemes();
    void setUpHeader();
    void connectSearch();
    void connectLivePanel();
    void showTable(const QString& id, const TableFilter& filter);
    void showSearchHit(const SearchHit& hit);
    void updateForSnapshot();
    void updateClusterKindBadge(const Snapshot& snapshot);
    void showPalette();
    void fillSelectionMenu();
    void fillUserBox();
    void showSubmitDialog();
    SubmitDialog* makeSubmitDialog();
    void showAbout();
    void growConsole(int pixels);

    std::unique_ptr<Ui::MainWindow> m_ui;
    Session& m_session;
    Selection m_selection;
    ClusterActions m_clusterActions;
    FileActions m_fileActions;
    TimeActions m_timeActions;
    JobNotifier m_notifier;
    PageContext m_pageContext;
    Inspector* m_inspector = nullptr;
    Console* m_console = nullptr;
    SubmitDialog* m_submitDialog = nullptr;
    /// The splitter's sizes before long output enlarged the console.
    QList<int> m_savedConsoleSizes;
    /// True once the user has saved or discarded the unsaved work, so that closing does not ask again.
    bool m_mayClose = false;
};

} // namespace toroid
