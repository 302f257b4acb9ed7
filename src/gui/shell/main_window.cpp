// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/main_window.h"

#include "backends/backend.h"
#include "gui/actions/submit_dialog.h"
#include "gui/inspector/inspector.h"
#include "gui/kit/settings.h"
#include "gui/kit/style.h"
#include "gui/kit/tab_order.h"
#include "gui/open/cluster_menus.h"
#include "gui/pages/blocks/blocks_page.h"
#include "gui/pages/configuration/configuration_page.h"
#include "gui/pages/experiments/experiments_page.h"
#include "gui/pages/features/features_page.h"
#include "gui/pages/history/history_page.h"
#include "gui/pages/jobs/jobs_page.h"
#include "gui/pages/layouts/layouts_page.h"
#include "gui/pages/machine/machine_page.h"
#include "gui/pages/network/network_page.h"
#include "gui/pages/nodes/nodes_page.h"
#include "gui/pages/overview/overview_page.h"
#include "gui/pages/partitions/partitions_page.h"
#include "gui/pages/reservations/reservations_page.h"
#include "gui/pages/schedule/schedule_page.h"
#include "gui/pages/welcome/welcome_page.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "gui/shell/command_palette.h"
#include "gui/shell/console.h"
#include "gui/shell/free_block_card.h"
#include "gui/shell/keyboard_navigation.h"
#include "gui/shell/live_panel.h"
#include "gui/shell/search_box.h"
#include "gui/shell/shortcuts_dialog.h"
#include "gui/shell/time_bar.h"
#include "ui_main_window.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QFileInfo>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <set>

namespace toroid {

MainWindow::MainWindow(Session& session, QWidget* parent)
    : QMainWindow(parent)
    , m_ui(std::make_unique<Ui::MainWindow>())
    , m_session(session)
    , m_clusterActions(session, m_selection, this)
    , m_fileActions(session, this)
    , m_timeActions(session, this)
    , m_notifier(session)
{
    m_ui->setupUi(this);
    setAcceptDrops(true);
    m_ui->banner->hide();
    m_ui->submitButton->setIcon(style::icon(QStringLiteral("add"), style::Ink::OnAccent));
    m_ui->greeting->hide();
    new ClusterMenus(session, m_fileActions, *m_ui->exampleMenu, *m_ui->recentMenu, this);
    addPages();
    addPanels();
    connectActions();
    connectKeyboard();
    connectThemes();
    connectSearch();
    connectLivePanel();
    connect(m_ui->bannerClose, &QToolButton::clicked, m_ui->banner, &QWidget::hide);
    connect(m_ui->actAs, &QComboBox::currentTextChanged, this,
            [this](const QString& name) { m_session.actAs(actorNamed(name.trimmed().toStdString())); });
    connect(&m_clusterActions, &ClusterActions::refused, this, &MainWindow::showError);
    connect(&m_fileActions, &FileActions::warned, this, &MainWindow::showWarnings);
    connect(&session, &Session::failed, this, &MainWindow::showError);
    connect(&session, &Session::snapshotChanged, this, &MainWindow::updateForSnapshot);
    connect(&session, &Session::actorChanged, this, &MainWindow::updateForSnapshot);
    connect(&session, &Session::clusterChanged, this, [this] {
        m_selection.clear();
        m_ui->banner->hide();
        fillUserBox();
    });
    connect(&Theme::instance(), &Theme::changed, this, &MainWindow::updateForSnapshot);

    fillUserBox();
    updateForSnapshot();
    showPage(QStringLiteral("overview"));
    m_ui->navigation->setFocus();
}

MainWindow::~MainWindow()
{
    // The pages refer to this window's members, so destroy them first.
    delete centralWidget();
}

void MainWindow::addPages()
{
    auto& list = *m_ui->navigation;
    list.attach(*m_ui->pages, *m_ui->viewMenu);
    QList<QAction*> beginnings;
    for (const auto& [action, icon] : {std::pair(m_ui->slurmAction, "connect"),
                                       {m_ui->localAction, "computer"},
                                       {m_ui->openAction, "open"},
                                       {m_ui->emulateAction, "configuration"},
                                       {m_ui->importAction, "import"},
                                       {m_ui->simulateAction, "experiments"}}) {
        action->setIcon(style::icon(QString::fromLatin1(icon)));
        action->setIconVisibleInMenu(false);
        beginnings.append(action);
    }
    list.addPage(welcomePage, tr("Welcome"),
                 new WelcomePage(m_session, beginnings, *m_ui->recentMenu, *m_ui->exampleMenu), Qt::ALT | Qt::Key_Home);
    list.addPage("overview", tr("Overview"), new OverviewPage(m_session));
    list.addPage("machine", tr("Machine"), new MachinePage(m_session, m_selection));
    list.addPage("jobs", tr("Jobs"), new JobsPage(m_session, m_selection, m_clusterActions));
    list.addPage("schedule", tr("Schedule"), new SchedulePage(m_session, m_selection));
    list.addPage("nodes", tr("Nodes"), new NodesPage(m_session, m_selection, m_clusterActions));
    list.addPage("partitions", tr("Partitions"), new PartitionsPage(m_session, m_selection, m_clusterActions));
    list.addPage("blocks", tr("Blocks"), new BlocksPage(m_session, m_selection, m_clusterActions));
    list.addPage("reservations", tr("Reservations"), new ReservationsPage(m_session, m_selection, m_clusterActions));
    list.addPage("features", tr("Features"), new FeaturesPage(m_session, m_selection, m_clusterActions));
    list.addPage("layouts", tr("Layouts"), new LayoutsPage(m_session, m_selection, m_clusterActions));
    list.addPage("network", tr("Network"), new NetworkPage(m_session, m_selection));
    addHistoryPages();
    list.addPage("configuration", tr("Configuration"), new ConfigurationPage(m_session));

    connect(&m_fileActions, &FileActions::opened, this, [this](const QString& page) {
        m_ui->greeting->hide();
        if (!page.isEmpty() || currentPage() == welcomePage)
            showPage(page.isEmpty() ? QStringLiteral("machine") : page);
    });
    connect(m_ui->greetingShow, &QPushButton::clicked, this, [this] { showPage(welcomePage); });
    connect(m_ui->greetingClose, &QToolButton::clicked, m_ui->greeting, &QWidget::hide);
    connect(m_ui->greetingClose, &QToolButton::clicked, this, &settings::markWelcomeSeen);
    connect(m_ui->pages, &QStackedWidget::currentChanged, this, [this] {
        if (currentPage() == welcomePage)
            m_ui->greeting->hide();
    });
}

void MainWindow::addHistoryPages()
{
    auto* history = new HistoryPage(m_session, m_selection);
    m_experiments = new ExperimentsPage(m_session);
    m_ui->navigation->addPage("history", tr("History"), history);
    m_ui->navigation->addPage("experiments", tr("Experiments"), m_experiments);
    m_timeActions.addTo(*m_ui->timeMenu);
    connect(history, &HistoryPage::failed, this, &MainWindow::showError);
    connect(&m_timeActions, &TimeActions::refused, this, &MainWindow::showError);
    connect(m_experiments, &ExperimentsPage::started, this, [this] { showPage(QStringLiteral("experiments")); });
    connect(m_experiments, &ExperimentsPage::openRequested, &m_fileActions, &FileActions::openFile);
    connect(m_ui->experimentAction, &QAction::triggered, m_experiments, &ExperimentsPage::planExperiment);
    connect(m_ui->importAction, &QAction::triggered, this, [this] { m_fileActions.import({}); });
    connect(m_ui->extractAction, &QAction::triggered, &m_fileActions, &FileActions::extract);
    connect(m_ui->pruneAction, &QAction::triggered, &m_clusterActions, &ClusterActions::prune);
}

void MainWindow::addPanels()
{
    m_inspector = new Inspector(m_session, m_selection, m_clusterActions);
    m_console = new Console(m_session);
    m_ui->inspectorSplitter->addWidget(m_inspector);
    m_ui->consoleSplitter->addWidget(m_console);
    auto* timeBar = new TimeBar(m_session, m_timeActions);
    m_ui->workLayout->addWidget(timeBar);
    connect(timeBar, &TimeBar::experimentRequested, m_ui->experimentAction, &QAction::trigger);
    m_ui->sideLayout->addWidget(new FreeBlockCard(m_session, m_selection, this));
    for (auto* splitter : {m_ui->inspectorSplitter, m_ui->consoleSplitter})
        splitter->setStretchFactor(0, 1);
    m_ui->inspectorSplitter->setSizes({800, 270});
    m_ui->consoleSplitter->setSizes({400, 72});

    // The welcome page doesn't show the open cluster and needs the space, so it hides both panels.
    const auto showPanels = [this] {
        m_inspector->setVisible(m_ui->inspectorAction->isChecked() && currentPage() != welcomePage);
        m_console->setVisible(m_ui->consoleAction->isChecked() && currentPage() != welcomePage);
    };
    for (const auto* toggle : panelToggles())
        connect(toggle, &QAction::toggled, this, showPanels);
    connect(m_ui->pages, &QStackedWidget::currentChanged, this, showPanels);
    connect(m_console, &Console::heightNeeded, this, &MainWindow::growConsole);
    connect(m_ui->consoleSplitter, &QSplitter::splitterMoved, this, [this] { m_savedConsoleSizes.clear(); });
    connect(m_ui->pages, &QStackedWidget::currentChanged, this, [this] {
        if (!m_savedConsoleSizes.isEmpty())
            m_ui->consoleSplitter->setSizes(std::exchange(m_savedConsoleSizes, {}));
    });
}

void MainWindow::connectActions()
{
    connect(m_ui->openAction, &QAction::triggered, &m_fileActions, &FileActions::open);
    connect(m_ui->emulateAction, &QAction::triggered, &m_fileActions, &FileActions::emulateConfiguration);
    connect(m_ui->localAction, &QAction::triggered, &m_fileActions, &FileActions::runOnThisComputer);
    connect(m_ui->simulateAction, &QAction::triggered, &m_fileActions, &FileActions::simulateTrace);
    connect(m_ui->saveAsAction, &QAction::triggered, &m_fileActions, &FileActions::saveAs);
    connect(m_ui->quitAction, &QAction::triggered, this, &QWidget::close);

    connect(m_ui->submitAction, &QAction::triggered, this, &MainWindow::showSubmitDialog);
    connect(m_ui->submitButton, &QPushButton::clicked, this, &MainWindow::showSubmitDialog);
    connect(m_ui->reserveAction, &QAction::triggered, this, [this] { m_clusterActions.createReservation({}); });
    connect(m_ui->reconfigureAction, &QAction::triggered, &m_clusterActions, &ClusterActions::reconfigure);
    connect(m_ui->playAction, &QAction::triggered, this, [this] { m_session.setPlaying(!m_session.isPlaying()); });
    connect(m_ui->presentAction, &QAction::triggered, &m_session, &Session::goToPresent);

    connect(m_ui->commandAction, &QAction::triggered, this, [this] {
        if (currentPage() == welcomePage)
            showPage(QStringLiteral("overview"));
        m_ui->consoleAction->setChecked(true);
        m_console->setFocus();
    });
    connect(m_ui->aboutAction, &QAction::triggered, this, &MainWindow::showAbout);
}

void MainWindow::connectKeyboard()
{
    new KeyboardNavigation(this);
    connect(m_ui->paletteAction, &QAction::triggered, this, &MainWindow::showPalette);
    connect(m_ui->shortcutsAction, &QAction::triggered, this,
            [this] { (new ShortcutsDialog(entriesOf(*menuBar()), this))->open(); });
    connect(m_ui->selectionMenu, &QMenu::aboutToShow, this, &MainWindow::fillSelectionMenu);
    connect(m_ui->nextPageAction, &QAction::triggered, this, [this] { m_ui->navigation->step(1); });
    connect(m_ui->previousPageAction, &QAction::triggered, this, [this] { m_ui->navigation->step(-1); });
    const QWidgetList areas{m_ui->header, m_ui->navigation, m_ui->pages, m_inspector, m_console, findChild<TimeBar*>()};
    connect(m_ui->nextAreaAction, &QAction::triggered, this, [areas] { focusNextArea(areas, 1); });
    connect(m_ui->previousAreaAction, &QAction::triggered, this, [areas] { focusNextArea(areas, -1); });
}

void MainWindow::connectThemes()
{
    auto* themes = new QActionGroup(this);
    themes->addAction(m_ui->lightAction)->setChecked(!Theme::instance().isDark());
    themes->addAction(m_ui->darkAction)->setChecked(Theme::instance().isDark());
    connect(themes, &QActionGroup::triggered, this, [this] {
        Theme::instance().setDark(m_ui->darkAction->isChecked());
        settings::setDark(m_ui->darkAction->isChecked());
    });
}

void MainWindow::showPalette()
{
    auto entries = entriesOf(*menuBar());
    entries.removeIf([this](const MenuEntry& entry) { return entry.action == m_ui->paletteAction; });
    auto* palette = new CommandPalette(entries, this);
    palette->addButtonsOf(*m_ui->pages->currentWidget(), m_ui->navigation->currentItem()->text());
    palette->popUp();
}

void MainWindow::fillSelectionMenu()
{
    auto& menu = *m_ui->selectionMenu;
    menu.clear();
    ClusterActions::fill(menu, m_inspector->offeredActions());
    if (menu.isEmpty())
        menu.addAction(tr("Select a job, a node or a reservation first"))->setEnabled(false);
}

/// Opens the Selection menu when the Menu key is pressed in a view that has no context menu.
void MainWindow::contextMenuEvent(QContextMenuEvent* event)
{
    if (event->reason() == QContextMenuEvent::Keyboard)
        m_ui->selectionMenu->popup(event->globalPos());
}

void MainWindow::connectSearch()
{
    auto* search = new SearchBox(m_session);
    m_ui->headerLayout->insertWidget(m_ui->headerLayout->indexOf(m_ui->actAsLabel), search);
    connect(search, &SearchBox::chosen, this, &MainWindow::showHit);
    connect(m_ui->searchAction, &QAction::triggered, search, [search] { search->setFocus(); });

    connect(&m_clusterActions, &ClusterActions::tableWanted, this, &MainWindow::showTable);
    connect(&m_clusterActions, &ClusterActions::partitionWanted, this,
            [this](const std::string& name) { showHit({SearchHit::Kind::Partition, name}); });
    connect(&m_clusterActions, &ClusterActions::reservationWanted, this,
            [this](const std::string& name) { showHit({SearchHit::Kind::Reservation, name}); });
}

void MainWindow::connectLivePanel()
{
    auto* panel = new LivePanel(m_session, this);
    m_ui->headerLayout->insertWidget(m_ui->headerLayout->indexOf(m_ui->submitButton), panel);
    connect(panel, &LivePanel::connectionLost, this, &MainWindow::showError);
    connect(panel, &LivePanel::connectionRestored, m_ui->banner, &QWidget::hide);
    connect(m_ui->slurmAction, &QAction::triggered, &m_fileActions, &FileActions::connectToSlurm);
    // After a refused login, each poll is another login attempt, so a held key must not repeat.
    m_ui->pollAction->setAutoRepeat(false);
    connect(m_ui->pollAction, &QAction::triggered, &m_session, &Session::pollNow);
    m_ui->notifyAction->setChecked(JobNotifier::isEnabled());
    connect(m_ui->notifyAction, &QAction::toggled, this, &JobNotifier::setEnabled);
}

void MainWindow::showTable(const QString& name, const TableFilter& filter)
{
    showPage(name);
    if (auto* table = qobject_cast<TablePage*>(m_ui->pages->currentWidget()))
        table->setTableFilter(filter);
}

void MainWindow::showHit(const SearchHit& hit)
{
    const auto& state = m_session.state();
    const auto name = toQString(hit.name);
    switch (hit.kind) {
    case SearchHit::Kind::Job:
        showTable(QStringLiteral("jobs"), {});
        m_selection.selectJob(parseJobReference(hit.name).value_or(JobReference()), state);
        break;
    case SearchHit::Kind::Nodes:
        if (const auto nodes = state.config->nodes.parse(hit.name); nodes && !nodes->empty()) {
            showTable(QStringLiteral("nodes"),
                      nodes->count() > 1 ? TableFilter{tr("Nodes %1").arg(name), *nodes} : TableFilter());
            m_selection.select(std::nullopt, *nodes->begin());
        }
        break;
    case SearchHit::Kind::User:
        showTable(QStringLiteral("jobs"), {.title = tr("Jobs of %1").arg(name), .user = hit.name});
        break;
    case SearchHit::Kind::Partition:
        showTable(QStringLiteral("partitions"), {});
        m_selection.selectPartition(hit.name);
        break;
    case SearchHit::Kind::Reservation:
        showPage(QStringLiteral("reservations"));
        m_selection.selectReservation(hit.name);
        break;
    }
}

QStringList MainWindow::pageIds() const
{
    return m_ui->navigation->visiblePages();
}

QString MainWindow::currentPage() const
{
    return m_ui->navigation->currentPage();
}

void MainWindow::showPage(const QString& name)
{
    m_ui->navigation->showPage(name);
}

void MainWindow::showGreeting()
{
    m_ui->greeting->show();
}

QList<QAction*> MainWindow::panelToggles() const
{
    return {m_ui->inspectorAction, m_ui->consoleAction};
}

void MainWindow::showWarnings(const Words& warnings)
{
    m_console->showWarnings(warnings);
}

void MainWindow::updateForSnapshot()
{
    const auto& snapshot = *m_session.snapshot();
    const auto& config = *snapshot.state.config;
    const auto file = QFileInfo(toQString(snapshot.path)).fileName();
    setWindowTitle(file.isEmpty() ? tr("%1 (not saved)").arg(toQString(config.name))
                                  : tr("%1 (%2)").arg(toQString(config.name), file));
    m_ui->clusterName->setText(fontMetrics().elidedText(toQString(config.name), Qt::ElideRight, 240));
    m_ui->machineSummary->setText(snapshot.machineText());
    updateModeBadge(snapshot);
    m_ui->presentAction->setEnabled(snapshot.isReplay);
    m_ui->reserveAction->setEnabled(m_session.mayAdminister());
    m_ui->pruneAction->setEnabled(snapshot.state.now > snapshot.beginning);
    const bool hasFiles = !config.files.empty() && config.files.front().path.starts_with('/');
    m_ui->reconfigureAction->setEnabled(snapshot.live ? m_session.mayAdminister() : !snapshot.isReadOnly() && hasFiles);
    m_ui->pollAction->setVisible(snapshot.live.has_value());
    m_ui->actAsLabel->setVisible(!snapshot.live);
    m_ui->actAs->setVisible(!snapshot.live);

    m_ui->navigation->showPagesFor(config);
}

void MainWindow::updateModeBadge(const Snapshot& snapshot)
{
    const auto& theme = Theme::instance();
    const auto show = [this](const QString& mode, const QColor& colour, const QString& toolTip) {
        m_ui->modeBadge->display(mode, colour);
        m_ui->modeBadge->setToolTip(toolTip);
    };
    if (snapshot.isReplay)
        show(tr("REPLAY"), theme.warning(),
             tr("A recorded moment, which can't be changed. Now returns to the present."));
    else if (snapshot.isReadOnly())
        show(snapshot.kind == BackendKind::Imported ? tr("IMPORTED") : tr("RECORDED"), theme.warning(),
             tr("What really happened, which can't be changed. Try a Change forks it."));
    else if (snapshot.live && snapshot.live->isConnected())
        show(tr("LIVE"), theme.wrapAround(), tr("A real cluster. Commands and forms go to its Slurm."));
    else if (snapshot.live)
        show(tr("OFFLINE"), theme.danger(), tr("The cluster can't be reached. This is how it was last seen."));
    else if (!snapshot.state.config->execution.isReal)
        show(tr("EMULATED"), theme.success(), tr("Time is virtual, and no job is really executed."));
    else if (snapshot.isRunning)
        show(tr("LOCAL"), theme.accent(), tr("Jobs really run on this computer, and go on when the window is closed."));
    else
        show(tr("STOPPED"), theme.danger(),
             tr("Nothing runs this cluster, so it is read-only. File > Run Jobs on This Computer starts it."));
}

void MainWindow::fillUserBox()
{
    std::set<std::string_view> names;
    for (const auto* job : m_session.state().jobs.all())
        names.insert(job->request->user);
    for (const auto& association : m_session.state().config->accounting.associations)
        names.insert(association.user);
    names.erase("");
    QStringList users;
    for (const auto name : names)
        users.append(QString::fromUtf8(name));
    const auto current = toQString(m_session.caller().actor.name);
    users = QStringList{toQString(actorNamed({}).name), current} + users;
    users.removeDuplicates();

    const QSignalBlocker blocker(m_ui->actAs);
    m_ui->actAs->clear();
    m_ui->actAs->addItems(users);
    m_ui->actAs->setCurrentText(current);
}

void MainWindow::showError(const QString& message)
{
    m_ui->bannerText->setText(message);
    m_ui->banner->show();
}

void MainWindow::showSubmitDialog()
{
    // The dialog is reused, so that the next job starts from the last one's values.
    if (m_submitDialog == nullptr) {
        m_submitDialog = new SubmitDialog(m_session, this);
        connect(m_submitDialog, &SubmitDialog::submitted, this,
                [this](JobId id) { m_selection.selectJob({id}, m_session.state()); });
    }
    m_submitDialog->open();
}

void MainWindow::showAbout()
{
    QMessageBox::about(
        this, tr("About Toroid"),
        tr("Toroid %1\nA workbench for Slurm-style clusters.\n\nIt is free software under version 3 of the "
           "GNU General Public License, and comes with no warranty.")
            .arg(QCoreApplication::applicationVersion()));
}

void MainWindow::growConsole(int pixels)
{
    const auto sizes = m_ui->consoleSplitter->sizes();
    if (m_savedConsoleSizes.isEmpty())
        m_savedConsoleSizes = sizes;
    const int total = sizes[0] + sizes[1];
    const int console = std::max(sizes[1], std::min(sizes[1] + pixels, total * 2 / 5));
    m_ui->consoleSplitter->setSizes({total - console, console});
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (const auto urls = event->mimeData()->urls(); urls.size() == 1 && urls.front().isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Open the file after the drop has finished. Opening may ask a question, which would block the program that started
    // the drag.
    QMetaObject::invokeMethod(
        this, [this, path = event->mimeData()->urls().value(0).toLocalFile()] { m_fileActions.take(path); },
        Qt::QueuedConnection);
    event->acceptProposedAction();
}

void MainWindow::showEvent(QShowEvent* /*event*/)
{
    m_session.setHidden(false);
}

/// Qt also sends this event when the window is minimised.
void MainWindow::hideEvent(QHideEvent* /*event*/)
{
    m_session.setHidden(true);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_mayClose || (!m_session.hasUnsavedWork() && !m_session.hasLooseEdits()))
        return;
    event->ignore();
    m_fileActions.leaveCluster([this] {
        m_mayClose = true;
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
}

} // namespace toroid
