// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cluster_actions.h"
#include "app/file_actions.h"
#include "app/job_notifier.h"
#include "app/time_actions.h"
#include "models/selection.h"

#include <QMainWindow>

namespace Ui {
class MainWindow;
}

namespace toroid {

class Console;
class ExperimentsPage;
class Page;
class SubmitDialog;
struct SearchHit;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Session& session, QWidget* parent = nullptr);
    ~MainWindow() override;

    /// Those that apply to this cluster, as `--page` names them.
    [[nodiscard]] QStringList pageNames() const;
    void showPage(const QString& name);
    void showWarnings(const Words& warnings);

protected:
    void closeEvent(QCloseEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct PageEntry {
        QString name;
        Page* page = nullptr;
        QAction* action = nullptr;
    };

    void addPage(const QString& name, const QString& title, Page* page);
    void addHistoryPages();
    void addPanels();
    void connectActions();
    void connectJumps();
    void connectLive();
    void showTable(const QString& name, const Focus& focus);
    void showHit(const SearchHit& hit);
    void showCluster();
    void showMode(const Snapshot& snapshot);
    void offerPages(const ClusterConfig& config);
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
    std::vector<PageEntry> m_pages;
    Console* m_console = nullptr;
    ExperimentsPage* m_experiments = nullptr;
    SubmitDialog* m_submitDialog = nullptr;
    /// How the console was before a long answer made it grow.
    QList<int> m_usualConsoleSizes;
    bool m_mayClose = false;
};

} // namespace toroid
