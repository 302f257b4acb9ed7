// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/main_window.h"

#include "gui/inspector/inspector.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/settings.h"
#include "gui/kit/style.h"
#include "gui/open/cluster_menus.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "gui/shell/console.h"
#include "gui/shell/free_block_card.h"
#include "gui/shell/page_list.h"
#include "gui/shell/time_bar.h"
#include "ui_main_window.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMimeData>

namespace toroid {

MainWindow::MainWindow(Session& session, QWidget* parent)
    : QMainWindow(parent)
    , m_ui(setUpForm<Ui::MainWindow>(this))
    , m_session(session)
    , m_clusterActions(session, m_selection, this)
    , m_fileActions(session, this)
    , m_timeActions(session, this)
    , m_notifier(session)
    , m_pageContext(makePageContext())
{
    setAcceptDrops(true);
    m_ui->banner->hide();
    m_ui->greeting->hide();
    new ClusterMenus(session, m_fileActions, *m_ui->exampleMenu, *m_ui->recentMenu, this);
    addPages();
    addPanels();
    connectActions();
    connectKeyboard();
    connectThemes();
    setUpHeader();
    connect(m_ui->bannerClose, &QToolButton::clicked, m_ui->banner, &QWidget::hide);
    connect(&m_clusterActions, &ClusterActions::refused, this, &MainWindow::showError);
    connect(&m_fileActions, &FileActions::warned, this, &MainWindow::showWarnings);
    connect(&session, &Session::failed, this, &MainWindow::showError);
    connect(&session, &Session::snapshotChanged, this, &MainWindow::updateForSnapshot);
    connect(&session, &Session::actorChanged, this, &MainWindow::updateForSnapshot);
    connect(&session, &Session::clusterChanged, this, [this] {
        m_selection.clear();
        m_ui->banner->hide();
    });
    connect(&Theme::instance(), &Theme::changed, this, &MainWindow::updateForSnapshot);

    updateForSnapshot();
    showPage(pageId::overview);
    m_ui->navigation->setFocus();
}

MainWindow::~MainWindow()
{
    // The pages refer to this window's members, so destroy them first.
    delete centralWidget();
}

PageContext MainWindow::makePageContext()
{
    QList<QAction*> openActions;
    for (const auto& [action, icon] : {std::pair(m_ui->slurmAction, "connect"),
                                       {m_ui->localAction, "computer"},
                                       {m_ui->openAction, "open"},
                                       {m_ui->emulateAction, "configuration"},
                                       {m_ui->importAction, "import"},
                                       {m_ui->simulateAction, "experiments"}}) {
        action->setIcon(style::icon(QString::fromLatin1(icon)));
        action->setIconVisibleInMenu(false);
        openActions.append(action);
    }
    return {
        .session = m_session,
        .selection = m_selection,
        .clusterActions = m_clusterActions,
        .fileActions = m_fileActions,
        .showError = [this](const QString& message) { showError(message); },
        .showPage = [this](const QString& id) { showPage(id); },
        .openActions = openActions,
        .recentMenu = *m_ui->recentMenu,
        .exampleMenu = *m_ui->exampleMenu,
        .experimentAction = *m_ui->experimentAction,
    };
}

void MainWindow::addPages()
{
    m_ui->navigation->attach(*m_ui->pages, *m_ui->viewMenu);
    for (const auto& info : allPages())
        m_ui->navigation->addPage(info, info.create(m_pageContext));

    connect(&m_fileActions, &FileActions::opened, this, [this](const QString& page) {
        m_ui->greeting->hide();
        if (!page.isEmpty() || currentPage() == pageId::welcome)
            showPage(!page.isEmpty() ? page : m_session.state().config->torus ? pageId::machine : pageId::overview);
    });
    connect(m_ui->greetingConnect, &QPushButton::clicked, &m_fileActions, &FileActions::connectToSlurm);
    connect(m_ui->greetingShow, &QPushButton::clicked, this, [this] { showPage(pageId::welcome); });
    connect(m_ui->greetingClose, &QToolButton::clicked, m_ui->greeting, &QWidget::hide);
    connect(m_ui->pages, &QStackedWidget::currentChanged, this, [this] {
        if (currentPage() == pageId::welcome)
            m_ui->greeting->hide();
    });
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
        m_inspector->setVisible(m_ui->inspectorAction->isChecked() && !m_inspector->isEmpty()
                                && currentPage() != pageId::welcome);
        m_console->setVisible(m_ui->consoleAction->isChecked() && currentPage() != pageId::welcome);
    };
    for (const auto* toggle : panelToggles())
        connect(toggle, &QAction::toggled, this, showPanels);
    connect(m_ui->pages, &QStackedWidget::currentChanged, this, showPanels);
    connect(m_inspector, &Inspector::emptinessChanged, this, showPanels);
    showPanels();
    connect(m_console, &Console::heightNeeded, this, &MainWindow::growConsole);
    connect(m_ui->consoleSplitter, &QSplitter::splitterMoved, this, [this] { m_savedConsoleSizes.clear(); });
    connect(m_ui->pages, &QStackedWidget::currentChanged, this, [this] {
        if (!m_savedConsoleSizes.isEmpty())
            m_ui->consoleSplitter->setSizes(std::exchange(m_savedConsoleSizes, {}));
    });
}

QStringList MainWindow::pageIds() const
{
    return m_ui->navigation->visiblePages();
}

QString MainWindow::currentPage() const
{
    return m_ui->navigation->currentPage();
}

void MainWindow::showPage(const QString& id)
{
    m_ui->navigation->showPage(id);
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
    updateClusterKindBadge(snapshot);
    m_ui->presentAction->setEnabled(snapshot.isReplay);
    m_ui->reserveAction->setEnabled(m_session.mayAdminister());
    m_ui->pruneAction->setEnabled(snapshot.state.now > snapshot.beginning);
    const bool hasConfigOnDisk = !config.files.empty() && config.files.front().path.starts_with('/');
    m_ui->reconfigureAction->setEnabled(snapshot.live ? m_session.mayAdminister()
                                                      : !snapshot.isReadOnly() && hasConfigOnDisk);
    m_ui->pollAction->setVisible(snapshot.live.has_value());
    m_ui->actAsLabel->setVisible(!snapshot.live);
    m_ui->actAs->setVisible(!snapshot.live);

    m_ui->navigation->showPagesFor(config);
}

void MainWindow::showError(const QString& message)
{
    m_ui->bannerText->setText(message);
    m_ui->banner->show();
}

void MainWindow::growConsole(int pixels)
{
    const auto sizes = m_ui->consoleSplitter->sizes();
    if (m_savedConsoleSizes.isEmpty())
        m_savedConsoleSizes = sizes;
    const int total = sizes[0] + sizes[1];
    const int maxGrownHeight = total * 2 / 5;
    const int console = std::max(sizes[1], std::min(sizes[1] + pixels, maxGrownHeight));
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
        this, [this, path = event->mimeData()->urls().value(0).toLocalFile()] { m_fileActions.openDroppedFile(path); },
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
    if (m_mayClose
        || (std::ranges::none_of(m_session.clusters(), &Session::OpenCluster::hasUnsavedWork)
            && !m_session.hasUnsavedEdits()))
        return;
    event->ignore();
    m_fileActions.confirmClosingAll([this] {
        m_mayClose = true;
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
}

} // namespace toroid
