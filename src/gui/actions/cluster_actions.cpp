// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/cluster_actions.h"

#include "base/shell_words.h"
#include "commands/dry_run.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/impact_label.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "slurmtext/time_text.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextDocument>

namespace toroid {
namespace {

/// Inserts a widget above the buttons, which QMessageBox keeps in the last row of a grid layout.
void addAboveButtons(QMessageBox& box, QWidget* widget)
{
    auto* grid = qobject_cast<QGridLayout*>(box.layout());
    const int row = grid->rowCount() - 1;
    grid->addWidget(box.findChild<QDialogButtonBox*>(), row + 1, 0, 1, grid->columnCount());
    grid->addWidget(widget, row, 0, 1, grid->columnCount());
}

void showCommandsIn(QMessageBox& box, const std::vector<Words>& commands)
{
    Words lines;
    std::ranges::transform(commands, std::back_inserter(lines), quotedLine);
    auto* text = new QPlainTextEdit(toQString(joined(lines, "\n")), &box);
    text->setObjectName("commandLine");
    text->setAccessibleName(ClusterActions::tr("The equivalent Slurm command"));
    text->setReadOnly(true);
    text->setTabChangesFocus(true);
    text->setFont(style::fixedFont());
    text->setMinimumWidth(420);
    text->setFixedHeight(44);
    style::setRole(text, "code");
    addAboveButtons(box, text);
    text->show();
}

/// Returns the state after all the commands, or nothing if one of them would be refused.
std::optional<ClusterState> stateAfter(const std::vector<Words>& commands, ClusterState state, const Caller& caller)
{
    for (const auto& command : commands) {
        auto result = dryRun(command, state, caller);
        if (!result.command.succeeded)
            return std::nullopt;
        state = std::move(result.after);
    }
    return state;
}

void showImpactIn(QMessageBox& box, const std::vector<Words>& commands, Session& session)
{
    auto* impact = new ImpactLabel(&box);
    addAboveButtons(box, impact);
    const auto snapshot = session.snapshot();
    session.compute<std::optional<ClusterState>>(
        [commands, snapshot, caller = session.caller()] { return stateAfter(commands, snapshot->present, caller); },
        impact,
        [impact, snapshot](const std::optional<ClusterState>& after) {
            if (after)
                impact->preview(snapshot->present, *after);
        });
}

} // namespace

ClusterActions::ClusterActions(Session& session, Selection& selection, QWidget* window)
    : m_session(session)
    , m_selection(selection)
    , m_window(window)
{
}

void ClusterActions::reconfigure()
{
    if (m_session.isLive()) {
        confirm(tr("Have Slurm read its configuration again? Changes made by command are undone, as its settings "
                   "say. Toroid can't preview this."),
                tr("Reconfigure"), {{"scontrol", "reconfigure"}});
        return;
    }
    openForm({tr("Reconfigure"),
              tr("The configuration's files are read again from the disk."),
              tr("Reconfigure"),
              {"scontrol", "reconfigure"}});
}

void ClusterActions::prune()
{
    m_session.setPlaying(false);
    const auto moment = m_session.state().now;
    const auto message =
        tr("Forget the %1 of history before %2?\n\nIts jobs, events and bookmarks are removed from the file, and can't "
           "be brought back.")
            .arg(Wording::duration(moment - m_session.snapshot()->beginning), Wording::fullMoment(moment));
    confirm(message, tr("Forget"), {{"prune", formatTimeAs(moment, "%Y-%m-%dT%H:%M:%S%z")}});
}

void ClusterActions::run(const Words& words)
{
    m_session.run(words, this, [this](const CommandResult& result) {
        if (!result.succeeded)
            emit refused(toQString(result.messages).trimmed());
    });
}

void ClusterActions::runAll(const std::vector<Words>& commands)
{
    for (const auto& command : commands)
        run(command);
}

void ClusterActions::fill(QMenu& menu, Actions actions)
{
    std::ranges::stable_sort(actions, {}, &Action::kind);
    for (std::size_t index = 0; index < actions.size(); ++index) {
        if (index > 0 && actions[index].kind != actions[index - 1].kind)
            menu.addSeparator();
        auto* action = menu.addAction(actions[index].text, &menu, actions[index].trigger);
        action->setEnabled(actions[index].obstacle.isEmpty());
        if (!actions[index].obstacle.isEmpty())
            action->setToolTip(Qt::convertFromPlainText(actions[index].obstacle, Qt::WhiteSpaceNormal));
    }
    menu.setToolTipsVisible(true);
}

ClusterActions::Action ClusterActions::commandAction(const QString& text, const std::vector<Words>& commands,
                                                     Action::Kind kind)
{
    const auto judgement = m_session.snapshot()->judge(commands.front());
    const auto obstacle = Wording::sentence(judgement.obstacle);
    if (judgement.scope != CommandScope::Administers)
        return {text, [this, commands] { runAll(commands); }, kind, obstacle};
    const auto question = tr("Send this to %1?").arg(toQString(m_session.state().config->name));
    return {text + u'…', [this, question, text, commands] { confirm(question, text, commands); }, kind, obstacle};
}

ClusterActions::Action ClusterActions::adminAction(const QString& text, std::function<void()> trigger) const
{
    return {text, std::move(trigger), Action::Kind::Common, m_session.administrationObstacle()};
}

ClusterActions::Action ClusterActions::formAction(const QString& text, const CommandForm& form, Action::Kind kind)
{
    // A form opens on a locked cluster too, so that a change can be previewed without any risk.
    const auto judgement = m_session.snapshot()->judge(form.command);
    return {text, [this, form] { openForm(form); }, kind,
            judgement.needsUnlocking ? QString() : Wording::sentence(judgement.obstacle)};
}

ClusterActions::Action ClusterActions::jumpAction(const QString& text, const char* page, const TableFilter& filter)
{
    return {text, [this, page, filter] { emit tableRequested(QString::fromLatin1(page), filter); }, Action::Kind::Jump};
}

ClusterActions::Action ClusterActions::confirmAction(const QString& text, const QString& message, const QString& verb,
                                                     const std::vector<Words>& commands)
{
    return {text, [this, message, verb, commands] { confirm(message, verb, commands); }, Action::Kind::Common,
            Wording::sentence(m_session.snapshot()->judge(commands.front()).obstacle)};
}

void ClusterActions::confirm(const QString& message, const QString& verb, const std::vector<Words>& commands)
{
    auto* box = new QMessageBox(QMessageBox::NoIcon, verb, QString(), QMessageBox::NoButton, m_window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(message);
    connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, this,
            [this, commands] { runAll(commands); });
    box->setDefaultButton(box->addButton(tr("Leave Alone"), QMessageBox::RejectRole));
    // The commands name the jobs and nodes of the cluster that is open now.
    connect(&m_session, &Session::clusterChanged, box, &QDialog::reject);
    box->open();
    showImpactIn(*box, commands, m_session);
    showCommandsIn(*box, commands);
}

void ClusterActions::openForm(const CommandForm& form)
{
    auto* dialog = new CommandDialog(form, m_session, m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace toroid
