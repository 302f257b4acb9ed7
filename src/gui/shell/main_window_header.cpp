// SPDX-License-Identifier: GPL-3.0-only
// The part of MainWindow that fills the header: the badge for the kind of cluster, the search box, the choice of user
// and a real cluster's connection status.
#include "gui/shell/cluster_tabs.h"
#include "gui/shell/main_window.h"

#include "backends/backend.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "gui/shell/live_panel.h"
#include "gui/shell/search_box.h"
#include "ui_main_window.h"

namespace toroid {

void MainWindow::setUpHeader()
{
    m_ui->submitButton->setIcon(style::icon(QStringLiteral("add"), style::Ink::OnAccent));
    qobject_cast<QBoxLayout*>(centralWidget()->layout())->insertWidget(0, new ClusterTabs(m_session, m_fileActions));
    connect(&m_session, &Session::clustersChanged, this,
            [this] { m_ui->closeClusterAction->setEnabled(m_session.clusters().size() > 1); });
    m_ui->closeClusterAction->setEnabled(false);
    connectSearch();
    connectLivePanel();
    connect(m_ui->actAs, &QComboBox::currentTextChanged, this,
            [this](const QString& name) { m_session.actAs(actorNamed(name.trimmed().toStdString())); });
    connect(&m_session, &Session::clusterChanged, this, &MainWindow::fillUserBox);
    fillUserBox();
}

void MainWindow::connectSearch()
{
    auto* search = new SearchBox(m_session);
    m_ui->headerLayout->insertWidget(m_ui->headerLayout->indexOf(m_ui->actAsLabel), search);
    connect(search, &SearchBox::chosen, this, &MainWindow::showSearchHit);
    connect(m_ui->searchAction, &QAction::triggered, search, [search] { search->setFocus(); });

    connect(&m_clusterActions, &ClusterActions::tableRequested, this, &MainWindow::showTable);
    connect(&m_clusterActions, &ClusterActions::partitionRequested, this,
            [this](const std::string& name) { showSearchHit({SearchHit::Kind::Partition, name}); });
    connect(&m_clusterActions, &ClusterActions::reservationRequested, this,
            [this](const std::string& name) { showSearchHit({SearchHit::Kind::Reservation, name}); });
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

void MainWindow::showTable(const QString& id, const TableFilter& filter)
{
    showPage(id);
    if (auto* page = qobject_cast<Page*>(m_ui->pages->currentWidget()))
        page->setTableFilter(filter);
}

void MainWindow::showSearchHit(const SearchHit& hit)
{
    const auto& state = m_session.state();
    const auto name = toQString(hit.name);
    switch (hit.kind) {
    case SearchHit::Kind::Job:
        showTable(pageId::jobs, {});
        m_selection.selectJob(parseJobReference(hit.name).value_or(JobReference()), state);
        break;
    case SearchHit::Kind::Nodes:
        if (const auto nodes = state.config->nodes.parse(hit.name); nodes && !nodes->empty()) {
            showTable(pageId::nodes,
                      nodes->count() > 1 ? TableFilter{tr("Nodes %1").arg(name), *nodes} : TableFilter());
            m_selection.select(std::nullopt, *nodes->begin());
        }
        break;
    case SearchHit::Kind::User: showTable(pageId::jobs, {.title = tr("Jobs of %1").arg(name), .user = hit.name}); break;
    case SearchHit::Kind::Partition:
        showTable(pageId::partitions, {});
        m_selection.selectPartition(hit.name);
        break;
    case SearchHit::Kind::Reservation:
        showPage(pageId::reservations);
        m_selection.selectReservation(hit.name);
        break;
    case SearchHit::Kind::FrontEnd:
        showTable(pageId::frontEnds, {});
        m_selection.selectFrontEnd(hit.name);
        break;
    }
}

void MainWindow::updateClusterKindBadge(const Snapshot& snapshot)
{
    const auto& theme = Theme::instance();
    const auto showBadge = [this](const QString& text, const QColor& colour, const QString& toolTip) {
        m_ui->modeBadge->display(text, colour);
        m_ui->modeBadge->setToolTip(toolTip);
    };
    if (snapshot.isReplay)
        showBadge(tr("REPLAY"), theme.warning(),
                  tr("A recorded moment, which can't be changed. Now returns to the present."));
    else if (snapshot.isReadOnly())
        showBadge(snapshot.kind == BackendKind::Imported ? tr("IMPORTED") : tr("RECORDED"), theme.warning(),
                  tr("What really happened, which can't be changed. Try a Change forks it."));
    else if (snapshot.live && snapshot.live->isConnected())
        showBadge(tr("LIVE"), theme.wrapAround(), tr("A real cluster. Commands and forms go to its Slurm."));
    else if (snapshot.live)
        showBadge(tr("OFFLINE"), theme.danger(), tr("The cluster can't be reached. This is how it was last seen."));
    else if (!snapshot.state.config->execution.isReal)
        showBadge(tr("EMULATED"), theme.success(), tr("Time is virtual, and no job is really executed."));
    else if (snapshot.isRunning)
        showBadge(tr("LOCAL"), theme.accent(),
                  tr("Jobs really run on this computer, and go on when the window is closed."));
    else
        showBadge(tr("STOPPED"), theme.danger(),
                  tr("Nothing runs this cluster, so it is read-only. File > Run Jobs on This Computer starts it."));
}

void MainWindow::fillUserBox()
{
    QStringList users;
    for (const auto& name : knownUsers(m_session.state())) {
        if (!name.empty())
            users.append(toQString(name));
    }
    const auto currentUser = toQString(m_session.caller().actor.name);
    const auto loginUser = toQString(actorNamed({}).name);
    users = QStringList{loginUser, currentUser} + users;
    users.removeDuplicates();

    const QSignalBlocker blocker(m_ui->actAs);
    m_ui->actAs->clear();
    m_ui->actAs->addItems(users);
    m_ui->actAs->setCurrentText(currentUser);
}

} // namespace toroid
