// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/open/file_actions.h"
#include "gui/session/selection.h"
#include "gui/shell/job_notifier.h"
#include "gui/shell/time_actions.h"

#include <QMainWindow>

namespace Ui {
class MainWindow;
}

namespace toroid {

class Console;
class ExperimentsPage;
class Inspector;
class SubmitDialog;
struct SearchHit;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    static constexpr QLatin1StringView welcomePage{"welcome"};

    explicit MainWindow(Session& session, QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Those that apply to this cluster, as `--page` names them.
    [[nodiscard]] QStringList pageNames() const;
    [[nodiscard]] QString currentPage() const;
    void showPage(const QString& name);
    /// Says that this is an example, and offers the welcome page.
    void greetNewcomer();
    /// The actions that show and hide panels.
    [[nodiscard]] QList<QAction*> panelToggles() const;
    void showWarnings(const Words& warnings);

protected:
    void closeEvent(QCloseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages();
    void addHistoryPages();
    void addPanels();
    void connectActions();
    void connectKeyboard();
    void connectThemes();
    void connectJumps();
    void connectLive();
    void showTable(const QString& name, const TableFilter& focus);
    void showHit(const SearchHit& hit);
    void showCluster();
    void showMode(const Snapshot& snapshot);
    void showPalette();
    void fillSelectionMenu();
    void offerUsers();
    void showError(const QString& message);
    void showSubmitDialog();
    void showAbout();
    void growConsole(int pixels);

    std::unique_ptr<Ui::MainWindow> m_ui;
    Session& m_session;
    Selection m_selection;
    ClusterActions m_clusterActions;
    FileActions m_fileActions;
    TimeActions m_timeActions;
    JobNotifier m_notifier;
    Inspector* m_inspector = nullptr;
    Console* m_console = nullptr;
    ExperimentsPage* m_experiments = nullptr;
    SubmitDialog* m_submitDialog = nullptr;
    /// How the console was before a long answer made it grow.
    QList<int> m_usualConsoleSizes;
    bool m_mayClose = false;
};

} // namespace toroid
