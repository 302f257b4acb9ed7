// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/maintenance_dialog.h"

#include "cluster/node_flags.h"
#include "gui/kit/style.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "slurmtext/host_list.h"
#include "ui_maintenance_dialog.h"

#include <QMessageBox>

namespace toroid {
namespace {

QString foldedNames(const std::set<std::string>& names)
{
    return toQString(sortAndFoldHosts(Words(names.begin(), names.end())));
}

QColor colourOfStage(NodeProgress::Stage stage)
{
    const auto& theme = Theme::instance();
    return std::array{theme.success(),    theme.warning(), theme.warning(),
                      theme.wrapAround(), theme.booting(), theme.danger()}
        .at(static_cast<std::size_t>(stage));
}

} // namespace

MaintenanceDialog::MaintenanceDialog(const Bitset& nodes, Session& session, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::MaintenanceDialog>())
    , m_session(session)
    , m_throttle(std::chrono::milliseconds(250), [this] { refresh(); })
{
    const auto& state = session.snapshot()->present;
    for (const int node : nodes)
        m_names.push_back(state.config->nodes[node].name);
    m_ui->setupUi(this);
    m_ui->title->setText(tr("Maintenance of %1").arg(toQString(state.config->nodes.format(nodes))));
    m_ui->table->display(&m_table);
    m_ui->batchSize->setMaximum(nodes.count());
    m_ui->batchSize->setValue(std::max(1, nodes.count() / 4));

    connect(m_ui->drain, &QPushButton::clicked, this, [this] {
        confirmUpdate(this->nodes() - m_session.snapshot()->present.index.unavailable,
                      {"State=DRAIN", "Reason=" + reason()}, tr("Let the jobs on %1 finish, and start no more there?"),
                      tr("Drain"));
    });
    connect(m_ui->resume, &QPushButton::clicked, this,
            [this] { confirmUpdate(drainedNodes(), {"State=RESUME"}, tr("Return %1 to service?"), tr("Resume")); });
    connect(m_ui->reboot, &QPushButton::clicked, this, &MaintenanceDialog::startOrStopReboots);
    connect(m_ui->close, &QPushButton::clicked, this, &MaintenanceDialog::reject);
    connect(m_ui->reason, &QLineEdit::textChanged, this, &MaintenanceDialog::refresh);
    connect(&session, &Session::actorChanged, this, &MaintenanceDialog::refresh);
    connect(&session, &Session::snapshotChanged, this, [this, cluster = session.shownCluster()] {
        if (m_session.shownCluster() != cluster)
            return;
        sendNextBatch();
        m_throttle.request();
    });
    connect(&session, &Session::clusterChanged, this, [this] {
        if (std::exchange(m_isRolling, false) && m_reboot && !m_reboot->waiting().empty())
            emit interrupted(tr("The rolling reboot has stopped with the change of cluster. Not yet begun: %1")
                                 .arg(foldedNames(m_reboot->waiting())));
        QDialog::reject();
    });
    refresh();
}

MaintenanceDialog::~MaintenanceDialog() = default;

void MaintenanceDialog::reject()
{
    const bool hasNodesLeft = m_isRolling && m_reboot && !m_reboot->waiting().empty();
    if (!hasNodesLeft
        || QMessageBox::question(this, tr("Stop the Reboots?"),
                                 tr("Closing sends no further batch, and %n node(s) haven't had their turn.", nullptr,
                                    static_cast<int>(m_reboot->waiting().size())),
                                 QMessageBox::Close | QMessageBox::Cancel, QMessageBox::Cancel)
               == QMessageBox::Close)
        QDialog::reject();
}

std::string MaintenanceDialog::reason() const
{
    return m_ui->reason->text().trimmed().toStdString();
}

Bitset MaintenanceDialog::nodes() const
{
    Bitset present;
    for (const auto& name : m_names) {
        if (const auto node = m_session.snapshot()->present.config->nodes.find(name))
            present.insert(*node);
    }
    return present;
}

Bitset MaintenanceDialog::drainedNodes() const
{
    const auto& state = m_session.snapshot()->present;
    Bitset drained;
    for (const int node : nodes() & state.index.unavailable) {
        if (!state.statusOf(node).down && state.statusOf(node).reason == reason()
            && state.activity.requestFor(node) == nullptr)
            drained.insert(node);
    }
    return drained;
}

void MaintenanceDialog::confirmUpdate(const Bitset& nodes, const Words& settings, const QString& question,
                                      const QString& verb)
{
    const auto names = m_session.snapshot()->present.config->nodes.format(nodes);
    Words command{"scontrol", "update", "NodeName=" + names};
    command.insert(command.end(), settings.begin(), settings.end());
    emit confirmationRequested(question.arg(toQString(names)), verb, {command});
}

void MaintenanceDialog::startOrStopReboots()
{
    if (!m_isRolling && m_session.isLive()
        && QMessageBox::question(this, tr("Reboot the Nodes?"),
                                 tr("Reboot %n node(s), each once its jobs have ended?", nullptr, nodes().count()),
                                 QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel)
               != QMessageBox::Yes)
        return;
    m_isRolling = !m_isRolling;
    m_error.clear();
    if (m_isRolling && (!m_reboot || m_reboot->isFinished()))
        m_reboot.emplace(nodes(), m_ui->batchSize->value(), reason(), m_session.snapshot()->present);
    sendNextBatch();
    refresh();
}

void MaintenanceDialog::sendNextBatch()
{
    if (!m_reboot || m_isSending)
        return;
    const auto command = m_reboot->nextCommand(m_session.snapshot()->present);
    m_isRolling = m_isRolling && !m_reboot->isFinished();
    if (!m_isRolling || command.empty() || !m_session.mayAdminister())
        return;
    m_isSending = true;
    m_session.run(command, this, [this](const CommandResult& result) {
        m_isSending = false;
        if (result.succeeded && m_reboot) {
            m_reboot->markSent(m_session.snapshot()->present.now);
            sendNextBatch();
        } else {
            m_isRolling = false;
            m_error = toQString(result.messages).trimmed();
        }
        refresh();
    });
}

QString MaintenanceDialog::stageText(const NodeProgress& progress) const
{
    const auto& name = m_session.snapshot()->present.config->nodes[progress.node].name;
    if (m_reboot && m_reboot->finished().contains(name) && progress.stage == NodeProgress::Stage::InService)
        return tr("Rebooted");
    return std::array{tr("In service"),     tr("Draining"),  tr("Drained"),
                      tr("Reboot pending"), tr("Rebooting"), tr("Down")}
        .at(static_cast<std::size_t>(progress.stage));
}

void MaintenanceDialog::refresh()
{
    using enum TableModel::Heading::Kind;
    const auto snapshot = m_session.snapshot();
    const auto& state = snapshot->present;
    const auto progress = progressOf(nodes(), state);
    std::vector<CellTable::Row> rows;
    for (const auto& node : progress) {
        const auto name = toQString(state.config->nodes[node.node].name);
        const auto freeAt = node.jobs == 0 ? tr("Now")
                            : node.freeAt  ? tr("%1, in %2")
                                                 .arg(Wording::moment(*node.freeAt),
                                                      Wording::duration(std::max(Seconds(), *node.freeAt - state.now)))
                                           : tr("Not known");
        rows.push_back({name,
                        {{name},
                         {.text = stageText(node), .colour = colourOfStage(node.stage)},
                         {Wording::number(node.jobs)},
                         {freeAt},
                         {toQString(shownStatusOf(node.node, state).reason)}}});
    }
    m_table.display({{"node", tr("Node"), 8},
                     {"stage", tr("State"), 14},
                     {"jobs", tr("Jobs"), 4, Number},
                     {"free", tr("Free at the latest"), 22},
                     {"reason", tr("Reason"), 10}},
                    std::move(rows));

    const bool mayAct = m_session.mayAdminister() && !reason().empty();
    const bool isPaused = m_reboot && !m_reboot->isFinished();
    const bool canReboot = state.config->traits().canRebootNodes && (!snapshot->live || snapshot->live->site.canReboot);
    m_ui->reason->setEnabled(!isPaused);
    m_ui->batchSize->setEnabled(canReboot && !isPaused);
    m_ui->drain->setEnabled(mayAct && !isPaused && !state.index.unavailable.containsAll(nodes()));
    m_ui->resume->setEnabled(mayAct && !m_isRolling && !drainedNodes().empty());
    m_ui->reboot->setEnabled(m_isRolling || (mayAct && canReboot));
    m_ui->reboot->setText(m_isRolling ? tr("Pause the Re&boots")
                          : isPaused  ? tr("Go On Re&booting")
                                      : tr("Re&boot in Batches"));
    m_ui->reboot->setToolTip(canReboot ? QString() : tr("This cluster has no RebootProgram."));
    showStatus(progress);
}

void MaintenanceDialog::showStatus(const std::vector<NodeProgress>& nodes)
{
    QStringList lines;
    if (m_reboot) {
        lines.append(tr("Rebooted: %1. Under way: %2. Waiting for their turn: %3.")
                         .arg(m_reboot->finished().size())
                         .arg(m_reboot->underWay().size())
                         .arg(m_reboot->waiting().size()));
        if (!m_reboot->leftOut().empty())
            lines.append(tr("Left out, as they are out of service for another reason: %1.")
                             .arg(foldedNames(m_reboot->leftOut())));
        if (m_isRolling && !m_reboot->waiting().empty())
            lines.append(tr("Keep this window open until the last batch is sent."));
    } else {
        const auto freeCount = std::ranges::count(nodes, 0, &NodeProgress::jobs);
        lines.append(tr("Free now: %1.").arg(Wording::share(freeCount, std::ssize(nodes))));
        if (freeCount < std::ssize(nodes) && nodes.back().freeAt)
            lines.back() +=
                u' ' + tr("If no new job starts there, all are free by %1.").arg(Wording::moment(nodes.back().freeAt));
        lines.append(tr("A batch is drained, rebooted as its jobs end, and resumed. The other nodes go on working "
                        "unless you drain all."));
    }
    const auto problem = m_error.isEmpty() ? m_session.administrationObstacle() : m_error;
    if (!problem.isEmpty())
        lines.append(problem);
    m_ui->status->setText(lines.join(u'\n'));
    style::setRole(m_ui->status, !m_error.isEmpty() ? "error" : problem.isEmpty() ? "note" : "warning");
}

} // namespace toroid
