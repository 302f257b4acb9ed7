// SPDX-License-Identifier: GPL-3.0-only
#include "app/main_window.h"

#include "app/blocks_page.h"
#include "app/configuration_page.h"
#include "app/console.h"
#include "app/experiments_page.h"
#include "app/features_page.h"
#include "app/free_block_card.h"
#include "app/history_page.h"
#include "app/inspector.h"
#include "app/jobs_page.h"
#include "app/layouts_page.h"
#include "app/live_panel.h"
#include "app/look.h"
#include "app/machine_page.h"
#include "app/network_page.h"
#include "app/nodes_page.h"
#include "app/overview_page.h"
#include "app/partitions_page.h"
#include "app/reservations_page.h"
#include "app/schedule_page.h"
#include "app/search_box.h"
#include "app/submit_dialog.h"
#include "app/time_bar.h"
#include "backends/backend.h"
#include "models/theme.h"
#include "models/wording.h"
#include "ui_main_window.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>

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
    m_ui->submitButton->setIcon(look::icon(QStringLiteral("add"), look::Ink::OnAccent));
    addPage(QStringLiteral("overview"), tr("Overview"), new OverviewPage(session));
    addPage(QStringLiteral("machine"), tr("Machine"), new MachinePage(session, m_selection));
    addPage(QStringLiteral("jobs"), tr("Jobs"), new JobsPage(session, m_selection, m_clusterActions));
    addPage(QStringLiteral("schedule"), tr("Schedule"), new SchedulePage(session, m_selection));
    addPage(QStringLiteral("nodes"), tr("Nodes"), new NodesPage(session, m_selection, m_clusterActions));
    addPage(QStringLiteral("partitions"), tr("Partitions"), new PartitionsPage(session, m_selection, m_clusterActions));
    addPage(QStringLiteral("blocks"), tr("Blocks"), new BlocksPage(session, m_selection, m_clusterActions));
    addPage(QStringLiteral("reservations"), tr("Reservations"),
            new ReservationsPage(session, m_selection, m_clusterActions));
    addPage(QStringLiteral("features"), tr("Features"), new FeaturesPage(session, m_selection, m_clusterActions));
    addPage(QStringLiteral("layouts"), tr("Layouts"), new LayoutsPage(session, m_selection, m_clusterActions));
    addPage(QStringLiteral("network"), tr("Network"), new NetworkPage(session, m_selection));
    addHistoryPages();
    addPage(QStringLiteral("configuration"), tr("Configuration"), new ConfigurationPage(session));
    addPanels();
    connectActions();
    connectJumps();
    connectLive();
    connect(m_ui->navigation, &QListWidget::currentRowChanged, m_ui->pages, &QStackedWidget::setCurrentIndex);
    connect(m_ui->bannerClose, &QToolButton::clicked, m_ui->banner, &QWidget::hide);
    connect(m_ui->actAs, &QComboBox::currentTextChanged, this,
            [this](const QString& name) { m_session.actAs(actorNamed(name.trimmed().toStdString())); });
    connect(&m_clusterActions, &ClusterActions::refused, this, &MainWindow::showError);
    connect(&m_fileActions, &FileActions::warned, this, &MainWindow::showWarnings);
    connect(&session, &Session::failed, this, &MainWindow::showError);
    connect(&session, &Session::snapshotChanged, this, &MainWindow::showCluster);
    connect(&session, &Session::clusterChanged, this, [this] {
        m_selection.clear();
        m_ui->banner->hide();
        offerUsers();
    });
    connect(&Theme::instance(), &Theme::changed, this, &MainWindow::showCluster);

    offerUsers();
    showCluster();
    showPage(QStringLiteral("overview"));
    m_ui->navigation->setFocus();
}

MainWindow::~MainWindow()
{
    // The pages refer to the members, so they have to go first.
    delete centralWidget();
}

void MainWindow::addPage(const QString& name, const QString& title, Page* page)
{
    auto* action = new QAction(title, this);

    connect(action, &QAction::triggered, this, [this, name] { showPage(name); });
    m_ui->viewMenu->insertAction(m_ui->viewMenu->actions().at(std::ssize(m_pages)), action);
    m_ui->navigation->addItem(new QListWidgetItem(look::icon(name), title));
    m_ui->pages->addWidget(page);
    m_pages.push_back({name, page, action});
}

void MainWindow::addHistoryPages()
{
    auto* history = new HistoryPage(m_session, m_selection);
    m_experiments = new ExperimentsPage(m_session);
    addPage(QStringLiteral("history"), tr("History"), history);
    addPage(QStringLiteral("experiments"), tr("Experiments"), m_experiments);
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
    auto* inspector = new Inspector(m_session, m_selection, m_clusterActions);
    m_console = new Console(m_session);
    m_ui->inspectorSplitter->addWidget(inspector);
    m_ui->consoleSplitter->addWidget(m_console);
    auto* timeBar = new TimeBar(m_session, m_timeActions);
    m_ui->workLayout->addWidget(timeBar);
    connect(timeBar, &TimeBar::experimentWanted, m_ui->experimentAction, &QAction::trigger);
    m_ui->sideLayout->addWidget(new FreeBlockCard(m_session, m_selection, this));
    for (auto* splitter : {m_ui->inspectorSplitter, m_ui->consoleSplitter})
        splitter->setStretchFactor(0, 1);
    m_ui->inspectorSplitter->setSizes({800, 270});
    m_ui->consoleSplitter->setSizes({400, 72});

    connect(m_ui->inspectorAction, &QAction::toggled, inspector, &QWidget::setVisible);
    connect(m_ui->consoleAction, &QAction::toggled, m_console, &QWidget::setVisible);
    connect(m_console, &Console::needsRoom, this, &MainWindow::growConsole);
    connect(m_ui->consoleSplitter, &QSplitter::splitterMoved, this, [this] { m_usualConsoleSizes.clear(); });
    connect(m_ui->pages, &QStackedWidget::currentChanged, this, [this] {
        if (!m_usualConsoleSizes.isEmpty())
            m_ui->consoleSplitter->setSizes(std::exchange(m_usualConsoleSizes, {}));
    });
}

void MainWindow::connectActions()
{
    connect(m_ui->openAction, &QAction::triggered, &m_fileActions, &FileActions::open);
    connect(m_ui->emulateAction, &QAction::triggered, &m_fileActions, &FileActions::emulateConfiguration);
    connect(m_ui->localAction, &QAction::triggered, &m_fileActions, &FileActions::runOnThisComputer);
    connect(m_ui->simulateAction, &QAction::triggered, &m_fileActions, &FileActions::simulateTrace);
    for (const auto& [name, title] : {std::pair("campus", tr("&Campus: Shared Nodes and GPUs")),
                                      {"mira", tr("&Mira: a Torus of 96 Midplanes")},
                                      {"sequoia", tr("&Sequoia: 192 Midplanes, with Sub-Blocks")},
                                      {"rack", tr("&Rack: Fixed and Small Blocks")},
                                      {"theta", tr("&Theta: 4,392 Knights Landing Nodes")},
                                      {"capped", tr("Ca&pped: a Cluster Under a Power Cap")},
                                      {"pe", tr("P&E: Steps That Share Switch Windows")},
                                      {"pods", tr("P&ods: Boxes on a Torus of Nodes")}})
        m_ui->exampleMenu->addAction(
            title, this, [this, example = QString::fromLatin1(name)] { m_fileActions.openExample(example); });
    connect(m_ui->saveAsAction, &QAction::triggered, &m_fileActions, &FileActions::saveAs);
    connect(m_ui->quitAction, &QAction::triggered, this, &QWidget::close);

    connect(m_ui->submitAction, &QAction::triggered, this, &MainWindow::showSubmitDialog);
    connect(m_ui->submitButton, &QPushButton::clicked, this, &MainWindow::showSubmitDialog);
    connect(m_ui->reconfigureAction, &QAction::triggered, &m_clusterActions, &ClusterActions::reconfigure);
    connect(m_ui->playAction, &QAction::triggered, this, [this] { m_session.setPlaying(!m_session.isPlaying()); });
    connect(m_ui->presentAction, &QAction::triggered, &m_session, &Session::goToPresent);

    connect(m_ui->commandAction, &QAction::triggered, this, [this] {
        m_ui->consoleAction->setChecked(true);
        m_console->setFocus();
    });
    m_ui->darkAction->setChecked(Theme::instance().isDark());
    connect(m_ui->darkAction, &QAction::toggled, this, [](bool dark) {
        Theme::instance().setDark(dark);
        QSettings().setValue("darkTheme", dark);
    });
    connect(m_ui->aboutAction, &QAction::triggered, this, &MainWindow::showAbout);
}

void MainWindow::connectJumps()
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

void MainWindow::connectLive()
{
    auto* panel = new LivePanel(m_session, this);
    m_ui->headerLayout->insertWidget(m_ui->headerLayout->indexOf(m_ui->submitButton), panel);
    connect(panel, &LivePanel::contactLost, this, &MainWindow::showError);
    connect(panel, &LivePanel::contactRestored, m_ui->banner, &QWidget::hide);
    connect(m_ui->slurmAction, &QAction::triggered, &m_fileActions, &FileActions::connectToSlurm);
    connect(m_ui->pollAction, &QAction::triggered, &m_session, &Session::pollNow);
    m_ui->notifyAction->setChecked(JobNotifier::isEnabled());
    connect(m_ui->notifyAction, &QAction::toggled, this, &JobNotifier::setEnabled);
}

void MainWindow::showTable(const QString& name, const Focus& focus)
{
    showPage(name);
    if (auto* table = qobject_cast<TablePage*>(m_ui->pages->currentWidget()))
        table->narrowTo(focus);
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
            showTable(QStringLiteral("nodes"), nodes->count() > 1 ? Focus{tr("Nodes %1").arg(name), *nodes} : Focus());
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

QStringList MainWindow::pageNames() const
{
    QStringList names;
    for (const auto& entry : m_pages) {
        if (entry.page->appliesTo(*m_session.state().config))
            names.append(entry.name);
    }
    return names;
}

void MainWindow::showPage(const QString& name)
{
    m_ui->navigation->setCurrentRow(
        static_cast<int>(std::ranges::find(m_pages, name, &PageEntry::name) - m_pages.begin()));
}

void MainWindow::showWarnings(const Words& warnings)
{
    m_console->showWarnings(warnings);
}

void MainWindow::showCluster()
{
    const auto& snapshot = *m_session.snapshot();
    const auto& config = *snapshot.state.config;
    const auto file = snapshot.path.empty() ? tr("not saved") : QFileInfo(toQString(snapshot.path)).fileName();
    setWindowTitle(tr("%1 (%2)").arg(toQString(config.name), file));
    m_ui->clusterName->setText(fontMetrics().elidedText(toQString(config.name), Qt::ElideRight, 240));
    m_ui->machineSummary->setText(snapshot.machineText());
    showMode(snapshot);
    m_ui->presentAction->setEnabled(snapshot.isReplay);
    m_ui->pruneAction->setEnabled(snapshot.state.now > snapshot.beginning);
    const bool hasFiles = !config.files.empty() && config.files.front().path.starts_with('/');
    m_ui->reconfigureAction->setEnabled(snapshot.live ? m_session.mayAdminister() : !snapshot.isReadOnly() && hasFiles);
    m_ui->pollAction->setVisible(snapshot.live.has_value());
    m_ui->actAsLabel->setVisible(!snapshot.live);
    m_ui->actAs->setVisible(!snapshot.live);

    offerPages(config);
}

void MainWindow::showMode(const Snapshot& snapshot)
{
    const auto& theme = Theme::instance();
    const auto show = [this](const QString& mode, const QColor& colour, const QString& meaning) {
        m_ui->modeBadge->display(mode, colour);
        m_ui->modeBadge->setToolTip(meaning);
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

/// The keys count the pages that are shown, as there are more pages than digits.
void MainWindow::offerPages(const ClusterConfig& config)
{
    int shown = 0;
    for (int row = 0; row < std::ssize(m_pages); ++row) {
        const bool applies = m_pages[row].page->appliesTo(config);
        shown += applies ? 1 : 0;
        const auto digit = static_cast<Qt::Key>(Qt::Key_0 + shown % 10);
        m_pages[row].action->setShortcut(applies && shown <= 10 ? QKeySequence(Qt::CTRL | digit) : QKeySequence());
        m_pages[row].action->setVisible(applies);
        if (m_ui->navigation->isRowHidden(row) == applies)
            m_ui->navigation->setRowHidden(row, !applies);
        if (!applies && m_ui->navigation->currentRow() == row)
            m_ui->navigation->setCurrentRow(0);
    }
}

void MainWindow::offerUsers()
{
    QStringList users;
    for (const auto* job : m_session.state().jobs.all())
        users.append(toQString(job->request->user));
    for (const auto& association : m_session.state().config->accounting.associations) {
        if (!association.user.empty())
            users.append(toQString(association.user));
    }
    users.sort();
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
    // It is kept, so that the next job starts from the last one's values.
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
    if (m_usualConsoleSizes.isEmpty())
        m_usualConsoleSizes = sizes;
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
    // Later, so that the program that the file came from isn't kept waiting by a question.
    QMetaObject::invokeMethod(
        this, [this, path = event->mimeData()->urls().value(0).toLocalFile()] { m_fileActions.take(path); },
        Qt::QueuedConnection);
    event->acceptProposedAction();
}

void MainWindow::showEvent(QShowEvent* /*event*/)
{
    m_session.setHidden(false);
}

/// Also when it is minimised.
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
