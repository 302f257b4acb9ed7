// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/cluster_actions.h"

#include "base/shell_words.h"
#include "gui/actions/command_dialog.h"
#include "gui/actions/impact_label.h"
#include "gui/actions/reservation_dialog.h"
#include "gui/kit/style.h"
#include "gui/session/dry_run.h"
#include "gui/session/wording.h"
#include "slurmtext/time_text.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QMenu>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <set>

namespace toroid {
namespace {

using ActionKind = ClusterActions::Action::Kind;

Words withLabels(Words words, const std::vector<const Job*>& jobs)
{
    std::ranges::transform(jobs, std::back_inserter(words), &Job::label);
    return words;
}

std::vector<const Job*> those(const std::vector<const Job*>& jobs, const auto& applies)
{
    std::vector<const Job*> found;
    std::ranges::copy_if(jobs, std::back_inserter(found), [&](const Job* job) { return std::invoke(applies, *job); });
    return found;
}

/// A message box has its buttons in the last row of a grid.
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

void previewIn(QMessageBox& box, const std::vector<Words>& commands, const Session& session)
{
    const auto& before = session.snapshot()->present;
    auto after = before;
    for (const auto& command : commands) {
        auto trial = dryRun(command, after, session.caller());
        if (!trial.transcript.succeeded)
            return;
        after = std::move(trial.after);
    }
    auto* impact = new ImpactLabel(&box);
    addAboveButtons(box, impact);
    impact->preview(before, after);
}

/// Menus and buttons would take an ampersand for a shortcut.
QString literal(const std::string& name)
{
    return toQString(name).replace(u'&', QStringLiteral("&&"));
}

} // namespace

ClusterActions::ClusterActions(Session& session, Selection& selection, QWidget* window)
    : m_session(session)
    , m_selection(selection)
    , m_window(window)
{
}

ClusterActions::Actions ClusterActions::forJobs(const std::vector<JobId>& ids)
{
    Jobs jobs;
    for (const JobId id : ids) {
        if (const auto* job = m_session.state().jobs.find(id))
            jobs.push_back(job);
    }
    Actions actions;
    if (!m_session.snapshot()->isReadOnly()) {
        addJobChanges(actions, those(jobs, [this](const Job& job) {
                          return !job.isFinished()
                                 && (m_session.offersAdministration()
                                     || job.request->user == m_session.caller().actor.name);
                      }));
    }
    addJobJumps(actions, jobs);
    return actions;
}

void ClusterActions::addJobChanges(Actions& actions, const Jobs& jobs)
{
    if (jobs.empty())
        return;
    const bool administrator = m_session.offersAdministration();
    const auto offer = [&](const QString& text, const char* verb, const auto& applies) {
        if (const auto some = those(jobs, applies); !some.empty())
            actions.push_back(running(text, withLabels({"scontrol", verb}, some)));
    };
    offer(tr("Hold"), "hold", [](const Job& job) { return job.isPending() && job.hold == Hold::None; });
    offer(tr("Release"), "release",
          [&](const Job& job) { return job.hold == Hold::User || (job.hold == Hold::Admin && administrator); });
    if (administrator && !m_session.state().config->torus) {
        offer(tr("Suspend"), "suspend", &Job::isRunning);
        offer(tr("Resume"), "resume", &Job::isSuspended);
    }
    if (jobs.size() == 1)
        actions.push_back(asking(tr("Edit…"), CommandForm::editJob(*jobs.front(), m_session.state(), administrator)));
    const auto isOfSameArray = [&](const Job* job) { return job->reference().id == jobs.front()->reference().id; };
    if (const auto& task = jobs.front()->task; task && std::ranges::all_of(jobs, isOfSameArray))
        actions.push_back(asking(tr("Throttle Array…"), CommandForm::throttleArray(*task), ActionKind::Rare));

    const auto requeues = [](const Job& job) {
        return !job.isPending() && job.request->requeue && job.request->kind == JobKind::Batch;
    };
    if (const auto some = those(jobs, requeues); !some.empty()) {
        const auto question =
            tr("Stop %n job(s), to run again from the beginning?", nullptr, static_cast<int>(some.size()));
        actions.push_back(confirming(tr("Requeue…"), question, tr("Requeue"), some, {"scontrol", "requeue"}));
        actions.back().kind = ActionKind::Rare;
    }
    if (const auto some = those(jobs, &Job::isRunning); !some.empty())
        actions.push_back(asking(tr("Signal…"), CommandForm::signalJobs(withLabels({}, some)), ActionKind::Rare));
    const int count = static_cast<int>(jobs.size());
    actions.push_back(confirming(tr("Cancel…"), tr("Cancel %n job(s)?", nullptr, count),
                                 tr("Cancel %n Job(s)", nullptr, count), jobs, {"scancel"}));
}

void ClusterActions::addJobJumps(Actions& actions, const Jobs& jobs)
{
    const auto& state = m_session.state();
    Bitset nodes;
    std::set<std::string> partitions;
    std::set<std::string> reservations;
    for (const auto* job : jobs) {
        nodes |= job->allocation.resources.nodes;
        for (const auto& name : listItems(job->terms.partition))
            partitions.insert(name);
        if (state.findReservation(job->request->reservation) != nullptr)
            reservations.insert(job->request->reservation);
    }
    if (!nodes.empty()) {
        const auto title = jobs.size() == 1 ? tr("The nodes of job %1").arg(toQString(jobs.front()->label()))
                                            : tr("The nodes of %1 jobs").arg(jobs.size());
        actions.push_back(jumping(tr("Go to Nodes"), "nodes", {title, nodes}));
    }
    for (const auto& name : partitions)
        actions.push_back({tr("Go to Partition %1").arg(literal(name)), [this, name] { emit partitionWanted(name); },
                           ActionKind::Jump});
    for (const auto& name : reservations)
        actions.push_back({tr("Go to Reservation %1").arg(literal(name)),
                           [this, name] { emit reservationWanted(name); }, ActionKind::Jump});
}

ClusterActions::Actions ClusterActions::forNodes(const Bitset& nodes)
{
    const auto& table = m_session.state().config->nodes;
    const auto known = nodes & Bitset::filled(table.count());
    if (known.empty())
        return {};
    const auto names = toQString(table.format(known));
    Actions actions;
    addNodeChanges(actions, known, false);
    addBootActions(actions, known);
    if (m_session.offersAdministration())
        actions.push_back(administering(tr("Reserve…"), [this, known] { createReservation({known}); }));
    if (m_session.state().config->torus)
        addTorusActions(actions, known);
    actions.push_back(jumping(tr("Go to Jobs"), "jobs", {tr("Jobs on %1").arg(names), known}));
    actions.push_back(jumping(tr("Go to Partitions"), "partitions", {tr("Partitions with %1").arg(names), known}));
    addReservationJumps(actions, known);
    return actions;
}

void ClusterActions::addNodeChanges(Actions& actions, const Bitset& nodes, bool ofPartition)
{
    if (!m_session.offersAdministration() || nodes.empty())
        return;
    const auto& state = m_session.state();
    Bitset drained;
    Bitset down;
    for (const int node : nodes& state.index.unavailable) {
        if (state.statusOf(node).drain)
            drained.insert(node);
        if (state.statusOf(node).down)
            down.insert(node);
    }
    const auto common = ofPartition ? ActionKind::Rare : ActionKind::Common;
    const auto update = [&](const Bitset& some, const char* setting) {
        return Words{"scontrol", "update", "NodeName=" + state.config->nodes.format(some), setting};
    };
    const auto form = [&](const Bitset& some, NodeAction action) {
        return CommandForm::changeNodes(some, action, state);
    };
    const auto out = nodes & state.index.unavailable;
    if (const auto some = nodes - drained; !some.empty())
        actions.push_back(
            asking(ofPartition ? tr("Drain Its Nodes…") : tr("Drain…"), form(some, NodeAction::Drain), common));
    if (!out.empty())
        actions.push_back(
            running(ofPartition ? tr("Resume Its Nodes") : tr("Resume"), update(out, "State=RESUME"), common));
    if (!drained.empty())
        actions.push_back(running(ofPartition ? tr("Undrain Its Nodes") : tr("Undrain"),
                                  update(drained, "State=UNDRAIN"), ActionKind::Rare));
    if (const auto some = nodes - down; !some.empty())
        actions.push_back(
            asking(ofPartition ? tr("Set Its Nodes Down…") : tr("Set Down…"), form(some, NodeAction::Down), common));
    if (!out.empty())
        actions.push_back(asking(ofPartition ? tr("Make Its Nodes Idle…") : tr("Make Idle…"),
                                 form(out, NodeAction::Idle), ActionKind::Rare));
    actions.push_back(asking(ofPartition ? tr("Edit Its Nodes…") : tr("Edit…"), nodeEditor(nodes), common));
}

CommandForm ClusterActions::nodeEditor(const Bitset& nodes) const
{
    auto form = CommandForm::editNodes(nodes, m_session.state());
    // Slurm refuses to take away a feature that is still active.
    if (const auto& live = m_session.snapshot()->live; live && !live->site.hasFeaturePlugin)
        form.fields.front().secondKey = QStringLiteral("ActiveFeatures=");
    return form;
}

void ClusterActions::addReservationJumps(Actions& actions, const Bitset& nodes)
{
    for (const auto& reservation : m_session.state().reservations) {
        if (reservation.nodes.intersects(nodes)) {
            actions.push_back({tr("Go to Reservation %1").arg(literal(reservation.name)),
                               [this, name = reservation.name] { emit reservationWanted(name); }, ActionKind::Jump});
        }
    }
}

ClusterActions::Actions ClusterActions::forPartitions(const Words& names)
{
    const auto& state = m_session.state();
    std::vector<const Partition*> partitions;
    Bitset nodes;
    for (const auto& name : names) {
        if (const auto* partition = state.findPartition(name)) {
            partitions.push_back(partition);
            nodes |= partition->nodes;
        }
    }
    Actions actions;
    const auto* single = partitions.size() == 1 ? partitions.front() : nullptr;
    if (single != nullptr && m_session.offersAdministration()) {
        actions.push_back(asking(tr("Edit…"), CommandForm::editPartition(*single, state)));
        actions.push_back(asking(tr("Remove…"), CommandForm::removePartition(*single)));
    }
    const std::array texts{tr("Set Up"), tr("Set Down: Start No Jobs"), tr("Drain: Take No New Jobs"),
                           tr("Set Inactive: Do Neither")};
    for (const auto& [wanted, word] : partitionStates) {
        std::vector<Words> commands;
        for (const auto* partition : partitions) {
            if (partition->state != wanted && m_session.offersAdministration())
                commands.push_back(
                    {"scontrol", "update", "PartitionName=" + partition->name, fmt::format("State={}", word)});
        }
        if (!commands.empty())
            actions.push_back(runningAll(texts[static_cast<std::size_t>(wanted)], commands,
                                         wanted == PartitionState::Up ? ActionKind::Common : ActionKind::Rare));
    }
    addNodeChanges(actions, nodes, true);
    if (single != nullptr)
        actions.push_back(
            jumping(tr("Go to Jobs"), "jobs",
                    {.title = tr("Jobs in partition %1").arg(toQString(single->name)), .partition = single->name}));
    actions.push_back(jumping(tr("Go to Nodes"), "nodes", {tr("The nodes of %1").arg(Wording::list(names)), nodes}));
    addReservationJumps(actions, nodes);
    return actions;
}

ClusterActions::Actions ClusterActions::forReservation(const Reservation& reservation)
{
    const auto name = toQString(reservation.name);
    Actions actions;
    if (m_session.offersAdministration()) {
        actions.push_back(administering(tr("Edit…"), [this, reservation] {
            ReservationDialog::openFor(reservation, m_session, m_selection, m_window);
        }));
        actions.push_back(asking(tr("Remove…"), {tr("Remove Reservation %1").arg(name),
                                                 tr("What it holds becomes free for any job."),
                                                 tr("Remove"),
                                                 {"scontrol", "delete", "ReservationName=" + reservation.name}}));
    }
    actions.push_back(jumping(tr("Go to Jobs"), "jobs",
                              {.title = tr("Jobs in reservation %1").arg(name), .reservation = reservation.name}));
    if (reservation.nodes.empty())
        return actions;
    actions.push_back(
        jumping(tr("Go to Nodes"), "nodes", {tr("The nodes of reservation %1").arg(name), reservation.nodes}));
    actions.push_back(jumping(tr("Go to Partitions"), "partitions",
                              {tr("Partitions with nodes of reservation %1").arg(name), reservation.nodes}));
    return actions;
}

void ClusterActions::createPartition()
{
    ask(CommandForm::createPartition(m_session.state()));
}

void ClusterActions::createReservation(const Places& places)
{
    using namespace std::chrono_literals;
    const auto start = roundedUp(m_session.state().now + 30min, 1h, Time());
    ReservationDialog::openFor(
        {.span = {start, start + 1h}, .nodes = places.nodes, .computeNodes = places.computeNodes}, m_session,
        m_selection, m_window);
}

void ClusterActions::reconfigure()
{
    if (m_session.isLive()) {
        confirmingAll({},
                      tr("Have Slurm read its configuration again? Changes made by command are undone, as its settings "
                         "say. Toroid can't preview this."),
                      tr("Reconfigure"), {{"scontrol", "reconfigure"}})
            .trigger();
        return;
    }
    ask({tr("Reconfigure"),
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
    confirmingAll({}, message, tr("Forget"), {{"prune", formatTimeAs(moment, "%Y-%m-%dT%H:%M:%S%z")}}).trigger();
}

void ClusterActions::run(const Words& words)
{
    m_session.run(words, this, [this](const CommandResult& transcript) {
        if (!transcript.succeeded)
            emit refused(toQString(transcript.messages).trimmed());
    });
}

void ClusterActions::fill(QMenu& menu, Actions actions)
{
    std::ranges::stable_sort(actions, {}, &Action::kind);
    for (std::size_t place = 0; place < actions.size(); ++place) {
        if (place > 0 && actions[place].kind != actions[place - 1].kind)
            menu.addSeparator();
        auto* action = menu.addAction(actions[place].text, &menu, actions[place].trigger);
        action->setEnabled(actions[place].obstacle.isEmpty());
        action->setToolTip(actions[place].obstacle);
    }
    menu.setToolTipsVisible(true);
}

ClusterActions::Action ClusterActions::running(const QString& text, const Words& words, ActionKind kind)
{
    return runningAll(text, {words}, kind);
}

ClusterActions::Action ClusterActions::runningAll(const QString& text, const std::vector<Words>& commands,
                                                  ActionKind kind)
{
    if (m_session.administersLive(commands.front())) {
        auto action = confirmingAll(text + u'…', tr("Send this to %1?").arg(toQString(m_session.state().config->name)),
                                    text, commands);
        action.kind = kind;
        return action;
    }
    const auto runAll = [this, commands] {
        for (const auto& command : commands)
            run(command);
    };
    return {text, runAll, kind, m_session.obstacleTo(commands.front())};
}

ClusterActions::Action ClusterActions::administering(const QString& text, std::function<void()> trigger) const
{
    return {text, std::move(trigger), ActionKind::Common, m_session.administrationObstacle()};
}

ClusterActions::Action ClusterActions::asking(const QString& text, const CommandForm& form, ActionKind kind)
{
    return {text, [this, form] { ask(form); }, kind, m_session.obstacleTo(form.command)};
}

ClusterActions::Action ClusterActions::jumping(const QString& text, const char* page, const TableFilter& focus)
{
    return {text, [this, page, focus] { emit tableWanted(QString::fromLatin1(page), focus); }, ActionKind::Jump};
}

ClusterActions::Action ClusterActions::confirming(const QString& text, const QString& question, const QString& verb,
                                                  const Jobs& jobs, const Words& command)
{
    std::vector<JobId> ids;
    std::ranges::transform(jobs, std::back_inserter(ids), &Job::id);
    const QString message = question + QStringLiteral("\n\n") + Wording::jobs(ids, m_session.state());
    return confirmingAll(text, message, verb, {withLabels(command, jobs)});
}

ClusterActions::Action ClusterActions::confirmingAll(const QString& text, const QString& message, const QString& verb,
                                                     const std::vector<Words>& commands)
{
    const auto confirm = [this, message, verb, commands] {
        auto* box = new QMessageBox(QMessageBox::NoIcon, verb, QString(), QMessageBox::NoButton, m_window);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->setTextFormat(Qt::PlainText);
        box->setText(message);
        connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, this, [this, commands] {
            for (const auto& command : commands)
                run(command);
        });
        box->setDefaultButton(box->addButton(tr("Leave Alone"), QMessageBox::RejectRole));
        box->open();
        previewIn(*box, commands, m_session);
        showCommandsIn(*box, commands);
    };
    return {text, confirm, ActionKind::Common, m_session.obstacleTo(commands.front())};
}

void ClusterActions::ask(const CommandForm& form)
{
    auto* dialog = new CommandDialog(form, m_session, m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace toroid
