// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/reservation_dialog.h"

#include "base/shell_words.h"
#include "gui/kit/style.h"
#include "gui/session/dry_run.h"
#include "gui/session/wording.h"
#include "slurmtext/time_text.h"
#include "ui_reservation_dialog.h"

#include <QPushButton>
#include <set>

namespace toroid {
namespace {

using std::chrono::days;

/// In the order of the form's list.
constexpr auto repeats = std::to_array<std::optional<Seconds>>({std::nullopt, days(1), days(7)});

template <class Names>
void offer(QComboBox* box, const Names& names)
{
    for (const auto& name : names)
        box->addItem(toQString(name));
    box->setCompleter(nullptr);
}

std::string textOf(const QComboBox* box)
{
    return box->currentText().trimmed().toStdString();
}

std::string wattsOf(const Reservation& reservation)
{
    return reservation.watts > 0 ? std::to_string(reservation.watts) : std::string();
}

} // namespace

void ReservationDialog::openFor(const Reservation& draft, Session& session, Selection& selection, QWidget* parent)
{
    auto* dialog = new ReservationDialog(draft, session, selection, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

ReservationDialog::ReservationDialog(const Reservation& draft, Session& session, Selection& selection, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::ReservationDialog>())
    , m_session(session)
    , m_selection(selection)
{
    if (const auto* original = session.state().findReservation(draft.name))
        m_original = *original;
    m_ui->setupUi(this);
    setWindowTitle(m_original ? tr("Change a Reservation") : tr("New Reservation"));
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(m_original ? tr("Change") : tr("Reserve"));
    m_ui->commandLine->setFont(style::fixedFont());
    m_ui->nodes->setFont(style::literalFont());
    m_ui->verdict->setFont(style::literalFont());
    offerChoices();
    fillIn(draft);

    for (const auto* box : findChildren<QComboBox*>())
        connect(box, &QComboBox::currentTextChanged, this, &ReservationDialog::check);
    for (const auto* edit : {m_ui->name, m_ui->count, m_ui->watts})
        connect(edit, &QLineEdit::textChanged, this, &ReservationDialog::check);
    for (const auto* box : {m_ui->maintenance, m_ui->overlap, m_ui->ignoreJobs})
        connect(box, &QCheckBox::toggled, this, &ReservationDialog::check);
    for (const auto* button : {m_ui->byCount, m_ui->withoutNodes})
        connect(button, &QToolButton::toggled, this, &ReservationDialog::check);
    connect(m_ui->count, &QLineEdit::textEdited, this, &ReservationDialog::takeNamesForList);
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &ReservationDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &ReservationDialog::reject);
    check();
}

ReservationDialog::~ReservationDialog() = default;

void ReservationDialog::offerChoices()
{
    const auto& state = m_session.state();
    std::set<std::string> users{m_session.caller().actor.name, "root"};
    std::set<std::string> accounts;
    for (const auto* job : state.jobs.all()) {
        users.insert(job->request->user);
        accounts.insert(job->terms.account);
    }
    for (const auto& association : state.config->accounting.associations) {
        users.insert(association.user);
        accounts.insert(association.account);
    }
    users.erase("");
    accounts.erase("");
    Words lists{"ALL"};
    m_ui->partition->addItem(state.defaultPartition() != nullptr ? tr("The default partition") : tr("Any partition"));
    for (const auto& partition : state.partitions) {
        lists.push_back(state.config->nodes.format(partition.nodes));
        m_ui->partition->addItem(toQString(partition.name), toQString(partition.name));
    }
    offer(m_ui->start, Words{"now", "now+1hour", "midnight", "tomorrow"});
    offer(m_ui->duration, Words{"00:30:00", "01:00:00", "04:00:00", "1-00:00:00", "UNLIMITED"});
    offer(m_ui->nodes, lists);
    offer(m_ui->users, users);
    offer(m_ui->accounts, accounts);
    m_ui->accounts->lineEdit()->setPlaceholderText(tr("Any"));
}

void ReservationDialog::fillIn(const Reservation& draft)
{
    const auto& config = *m_session.state().config;
    m_ui->name->setText(toQString(draft.name));
    m_ui->name->setEnabled(!m_original);
    m_ui->start->setCurrentText(toQString(formatTime(draft.span.from)));
    m_ui->duration->setCurrentText(toQString(formatPaddedDuration(draft.span.length())));
    m_ui->repeat->setCurrentIndex(static_cast<int>(std::ranges::find(repeats, draft.flags.repeat) - repeats.begin()));
    m_ui->nodes->setCurrentText(toQString(formatPlaces(draft.places(), config)));
    m_ui->count->setText(QString::number(std::max(draft.nodes.count(), 1) * config.computeNodesPerNode()));
    (!draft.nodes.empty() ? m_ui->byList : draft.watts > 0 ? m_ui->withoutNodes : m_ui->byCount)->setChecked(true);
    m_ui->watts->setText(toQString(wattsOf(draft)));
    const bool hasPower = m_session.state().power || draft.watts > 0;
    m_ui->withoutNodes->setVisible(hasPower);
    m_ui->form->setRowVisible(m_ui->watts, hasPower);
    m_ui->users->setCurrentText(toQString(joined(draft.users, ",")));
    m_ui->accounts->setCurrentText(toQString(joined(draft.accounts, ",")));
    m_ui->maintenance->setChecked(draft.flags.maintenance);
    m_ui->overlap->setChecked(draft.flags.overlap);
    m_ui->ignoreJobs->setChecked(draft.flags.ignoreJobs);
    if (m_original && m_original->flags.overlap) {
        m_ui->overlap->setEnabled(false);
        m_ui->overlap->setToolTip(tr("Slurm can't take this away. Remove the reservation, and make it anew."));
    }
}

/// An update adds the flags that it names. A minus holds for all that follow it, so those to take away come last.
std::string ReservationDialog::changedFlags() const
{
    const auto original = m_original.value_or(Reservation()).flags;
    const auto wanted = listItems(formatReservationFlags({m_ui->maintenance->isChecked(), m_ui->overlap->isChecked(),
                                                          m_ui->ignoreJobs->isChecked(),
                                                          repeats.at(m_ui->repeat->currentIndex()), original.floats}));
    const auto present = listItems(formatReservationFlags(original));
    Words changes;
    std::ranges::copy_if(wanted, std::back_inserter(changes),
                         [&](const auto& flag) { return std::ranges::count(present, flag) == 0; });
    for (const auto& flag : present) {
        if (std::ranges::count(wanted, flag) == 0)
            changes.push_back('-' + flag);
    }
    return joined(changes, ",");
}

/// A job must pass both lists, so the maker's name is filled in only while there are no accounts.
std::string ReservationDialog::users() const
{
    const auto typed = textOf(m_ui->users);
    return typed.empty() && !m_original && textOf(m_ui->accounts).empty() ? m_session.caller().actor.name : typed;
}

QString ReservationDialog::whatIsAmiss() const
{
    if (textOf(m_ui->start).empty() || textOf(m_ui->duration).empty())
        return tr("Say when it starts, and how long it lasts.");
    if (m_ui->withoutNodes->isChecked() && m_ui->watts->text().trimmed().isEmpty())
        return tr("Say how many watts to reserve.");
    if (m_ui->byCount->isChecked() ? m_ui->count->text().trimmed().isEmpty()
                                   : m_ui->byList->isChecked() && textOf(m_ui->nodes).empty())
        return tr("Say which nodes to reserve, or how many.");
    // To an update, names with signs are edits of the old list, and Slurm's releases differ on what they do.
    const auto editsList = [](const std::string& typed, const Words& present) {
        return !present.empty() && typed != joined(present, ",")
               && std::ranges::any_of(listItems(typed),
                                      [](const auto& name) { return name.starts_with('-') || name.starts_with('+'); });
    };
    if (m_original
        && (editsList(users(), m_original->users) || editsList(textOf(m_ui->accounts), m_original->accounts)))
        return tr("Slurm can't replace a list by names to keep out. Name those who may use it, or remove the "
                  "reservation and make it anew.");
    return {};
}

Words ReservationDialog::commandLine() const
{
    Words words = m_original ? Words{"scontrol", "update"} : Words{"scontrol", "create", "reservation"};
    const auto add = [&](const char* key, const std::string& value, const std::string& present = {}) {
        if (value != (m_original ? present : std::string()))
            words.push_back(key + value);
    };
    const auto original = m_original.value_or(Reservation());
    add("ReservationName=", m_ui->name->text().trimmed().toStdString());
    add("StartTime=", textOf(m_ui->start), formatTime(original.span.from));
    // A new start goes with its duration, which leaves no doubt about the end.
    const bool moves = textOf(m_ui->start) != formatTime(original.span.from);
    add("Duration=", textOf(m_ui->duration), moves ? std::string() : formatPaddedDuration(original.span.length()));
    if (m_ui->byCount->isChecked()) {
        add("NodeCnt=", m_ui->count->text().trimmed().toStdString());
        add("PartitionName=", m_ui->partition->currentData().toString().toStdString());
    } else {
        add("Nodes=", m_ui->withoutNodes->isChecked() ? std::string() : textOf(m_ui->nodes),
            formatPlaces(original.places(), *m_session.state().config));
    }
    const auto watts = m_ui->watts->text().trimmed().toStdString();
    add("Watts=", watts.empty() && original.watts > 0 ? "0" : watts, wattsOf(original));
    add("Users=", users(), joined(original.users, ","));
    add("Accounts=", textOf(m_ui->accounts), joined(original.accounts, ","));
    add("Flags=", changedFlags());
    return words;
}

const Reservation* ReservationDialog::madeIn(const ClusterState& after, const ClusterState& before) const
{
    if (m_original)
        return after.findReservation(m_original->name);
    const auto made = std::ranges::find_if(
        after.reservations, [&](const auto& one) { return before.findReservation(one.name) == nullptr; });
    return made == after.reservations.end() ? nullptr : &*made;
}

QString ReservationDialog::describe(const Reservation& made) const
{
    const auto& state = m_session.state();
    const auto& config = *state.config;
    std::vector<const Job*> running;

    for (const auto* job : state.jobs.all()) {
        if (job->request->reservation == made.name)
            continue;
        if (job->isRunning() && job->allocation.resources.places().intersects(made.places())
            && made.overlaps({state.now, job->deadline()}))
            running.push_back(job);
    }
    const auto places = made.nodes.empty() ? tr("on any nodes")
                        : m_session.isLive() && m_ui->byCount->isChecked()
                            ? tr("Slurm chooses which")
                            : toQString(formatPlaces(made.places(), config));
    QStringList lines{tr("%1 from %2 to %3: %4")
                          .arg(Wording::reserved(made, config), Wording::moment(made.span.from),
                               Wording::moment(made.span.until),
                               fontMetrics().elidedText(places, Qt::ElideRight, 400))};
    if (!running.empty())
        lines.append(tr("Jobs that may still be running there: %1").arg(Wording::jobLabels(running)));

    return lines.join(u'\n');
}

/// No count begins with a letter, so whoever types ALL or a name wants the other field.
void ReservationDialog::takeNamesForList(const QString& count)
{
    if (count.isEmpty() || !count.front().isLetter())
        return;
    m_ui->nodes->setEditText(count);
    m_ui->byList->setChecked(true);
    m_ui->nodes->setFocus();
    m_ui->count->clear();
}

void ReservationDialog::check()
{
    const bool byCount = m_ui->byCount->isChecked();
    m_ui->nodes->setVisible(!byCount && !m_ui->withoutNodes->isChecked());
    m_ui->anywhere->setVisible(m_ui->withoutNodes->isChecked());
    m_ui->count->setVisible(byCount);
    m_ui->nodesLabel->setBuddy(byCount ? static_cast<QWidget*>(m_ui->count) : m_ui->nodes);
    m_ui->form->setRowVisible(m_ui->partition, byCount);

    m_ui->users->lineEdit()->setPlaceholderText(m_original || !textOf(m_ui->accounts).empty()
                                                    ? tr("Anyone in the accounts")
                                                    : tr("Only you, unless you name accounts"));

    const auto amiss = whatIsAmiss();
    const auto words = commandLine();
    m_ui->commandLine->setPlainText(toQString(quotedLine(words)));
    const bool changesNothing = m_original && words.back().starts_with("ReservationName=");
    const auto trial = dryRun(words, m_session.state(), m_session.caller());
    if (trial.transcript.succeeded && !changesNothing && amiss.isEmpty())
        m_ui->impact->preview(trial.before, trial.after);
    else
        m_ui->impact->withdraw();
    if (!amiss.isEmpty())
        showVerdict(amiss, true);
    else if (changesNothing)
        showVerdict(tr("Nothing has been changed yet."), true);
    else if (const auto refusal = toQString(trial.transcript.messages).trimmed(); !trial.transcript.succeeded)
        showRefusal(m_session.isLive() ? Wording::expectedRefusal(refusal) : refusal);
    else if (const auto* made = madeIn(trial.after, m_session.state()))
        showVerdict(describe(*made), true);
    m_ui->buttons->button(QDialogButtonBox::Ok)
        ->setEnabled((trial.transcript.succeeded || m_session.isLive()) && !changesNothing && amiss.isEmpty());
}

void ReservationDialog::showRefusal(const QString& refusal)
{
    const bool namesFlag = refusal.contains(u"Flags=IGNORE_JOBS");
    showVerdict(namesFlag ? refusal + u'\n' + tr("“Ignore running jobs” sets that flag.") : refusal, false);
}

void ReservationDialog::showVerdict(const QString& text, bool acceptable)
{
    m_ui->verdict->setText(text);
    style::setRole(m_ui->verdict, acceptable ? "note" : "error");
}

void ReservationDialog::accept()
{
    m_ui->buttons->setEnabled(false);
    m_session.run(commandLine(), this, [this, before = m_session.snapshot()](const CommandResult& transcript) {
        m_ui->buttons->setEnabled(true);
        if (!transcript.succeeded) {
            showVerdict(toQString(transcript.messages).trimmed(), false);
            return;
        }
        if (const auto* made = madeIn(m_session.state(), before->state))
            m_selection.selectReservation(made->name);
        QDialog::accept();
    });
}

} // namespace toroid
