// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/reservation_dialog.h"

#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "slurmtext/key_value.h"
#include "slurmtext/time_text.h"
#include "ui_reservation_dialog.h"

#include <QPushButton>
#include <ranges>
#include <set>

namespace toroid {
namespace {

using std::chrono::days;

/// The flags' intervals and days, in the order of the combo box's items.
constexpr auto repeatChoices = std::to_array<std::pair<std::optional<Seconds>, RepeatDays>>({
    {std::nullopt, RepeatDays::All},
    {days(1), RepeatDays::All},
    {days(7), RepeatDays::All},
    {days(1), RepeatDays::Weekdays},
    {days(1), RepeatDays::Weekend},
    {std::chrono::hours(1), RepeatDays::All},
});

void addChoices(QComboBox* box, const auto& names)
{
    for (const auto& name : names)
        box->addItem(toQString(name));
    box->setCompleter(nullptr);
}

std::string textOf(const QComboBox* box)
{
    return box->currentText().trimmed().toStdString();
}

std::string wattsText(const Reservation& reservation)
{
    return reservation.watts > 0 ? std::to_string(reservation.watts) : std::string();
}

/// Finds the reservation that a dry run created, or the one called `updatedName` if that isn't empty.
const Reservation* resultingReservation(const DryRunResult& result, const std::string& updatedName)
{
    if (!updatedName.empty())
        return result.after.findReservation(updatedName);
    const auto& all = result.after.reservations;
    const auto created = std::ranges::find_if(
        all, [&](const auto& candidate) { return result.before.findReservation(candidate.name) == nullptr; });
    return created == all.end() ? nullptr : &*created;
}

QString describeReservation(const Reservation& reservation, const ClusterState& state, bool slurmChoosesNodes)
{
    const auto& config = *state.config;
    std::vector<const Job*> overlappingJobs;
    for (const auto* job : state.jobs.all()) {
        if (job->isRunning() && job->request->reservation != reservation.name
            && job->allocation.resources.places().intersects(reservation.wholePlaces())
            && reservation.overlaps({state.now, job->deadline()}))
            overlappingJobs.push_back(job);
    }
    const auto nodes = reservation.nodes.empty() ? ReservationDialog::tr("on any nodes")
                       : slurmChoosesNodes       ? ReservationDialog::tr("Slurm chooses which")
                                                 : toQString(excerpt(formatPlaces(reservation.places(), config)));
    QStringList lines{ReservationDialog::tr("%1 from %2 to %3: %4")
                          .arg(Wording::reserved(reservation, config), Wording::moment(reservation.span.from),
                               Wording::moment(reservation.span.until), nodes)};
    if (!overlappingJobs.empty())
        lines.append(
            ReservationDialog::tr("Jobs that may still be running there: %1").arg(Wording::jobLabels(overlappingJobs)));
    return lines.join(u'\n');
}

/// Returns the first partition in which the refused command would succeed, or empty text.
std::string partitionWithRoom(Words words, const ClusterState& state, const Caller& caller)
{
    constexpr int maxTries = 8;
    std::erase_if(words, [](const std::string& word) { return word.starts_with("PartitionName="); });
    words.emplace_back();
    for (const auto& partition : state.partitions | std::views::take(maxTries)) {
        words.back() = "PartitionName=" + partition.name;
        if (dryRun(words, state, caller).command.succeeded)
            return partition.name;
    }
    return {};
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
{
    if (const auto* original = session.state().findReservation(draft.name))
        m_original = *original;
    m_ui->setupUi(this);
    m_controller = new FormController(this, {m_ui->commandLine, m_ui->verdict, m_ui->buttons, m_ui->impact}, session,
                                      [this] { return command(); });
    setWindowTitle(m_original ? tr("Change a Reservation") : tr("New Reservation"));
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(m_original ? tr("Change") : tr("Reserve"));
    m_ui->nodes->setFont(style::literalFont());
    m_ui->verdict->setFont(style::literalFont());
    fillChoices();
    fillFields(draft);

    for (const auto* box : findChildren<QComboBox*>())
        connect(box, &QComboBox::currentTextChanged, this, &ReservationDialog::check);
    for (const auto* edit : {m_ui->name, m_ui->count, m_ui->watts})
        connect(edit, &QLineEdit::textChanged, this, &ReservationDialog::check);
    for (const auto* box : {m_ui->maintenance, m_ui->overlap, m_ui->ignoreJobs})
        connect(box, &QCheckBox::toggled, this, &ReservationDialog::check);
    for (const auto* button : {m_ui->byCount, m_ui->withoutNodes})
        connect(button, &QToolButton::toggled, this, &ReservationDialog::check);
    connect(m_ui->options, &ReservationOptions::changed, this, &ReservationDialog::check);
    connect(m_ui->moreOptions, &QCheckBox::toggled, this, &ReservationDialog::fitToOptions);
    connect(m_ui->count, &QLineEdit::textEdited, this, &ReservationDialog::switchToNodeListIfNotNumber);
    connect(m_controller, &FormController::succeeded, this, [this, &selection](const Reply& reply) {
        if (const auto name = m_original ? m_original->name : reply.reservation; !name.empty())
            selection.selectReservation(name);
    });
    check();
    fitToOptions();
}

ReservationDialog::~ReservationDialog() = default;

/// Qt makes a new dialog no wider than two thirds of the screen, which would cut off the options.
void ReservationDialog::fitToOptions()
{
    m_ui->options->setVisible(m_ui->moreOptions->isChecked());
    layout()->activate();
    const int width = std::max(minimumSizeHint().width(), minimumWidth());
    resizeOnScreen(this, width, isVisible() ? height() : layout()->totalHeightForWidth(width));
}

void ReservationDialog::fillChoices()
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
    Words nodeLists{"ALL"};
    m_ui->partition->addItem(state.defaultPartition() != nullptr ? tr("The default partition") : tr("Any partition"));
    for (const auto& partition : state.partitions) {
        nodeLists.push_back(state.config->nodes.format(partition.nodes));
        m_ui->partition->addItem(toQString(partition.name), toQString(partition.name));
    }
    addChoices(m_ui->start, Words{"now", "now+1hour", "midnight", "tomorrow"});
    addChoices(m_ui->duration, Words{"00:30:00", "01:00:00", "04:00:00", "1-00:00:00", "UNLIMITED"});
    addChoices(m_ui->nodes, nodeLists);
    addChoices(m_ui->users, users);
    addChoices(m_ui->accounts, accounts);
    m_ui->accounts->lineEdit()->setPlaceholderText(tr("Any"));
}

void ReservationDialog::fillFields(const Reservation& draft)
{
    const auto& config = *m_session.state().config;
    m_ui->name->setText(toQString(draft.name));
    m_ui->name->setEnabled(!m_original);
    m_ui->start->setCurrentText(toQString(formatTime(draft.span.from)));
    m_ui->duration->setCurrentText(toQString(formatPaddedDuration(draft.span.length())));
    m_ui->repeat->setCurrentIndex(
        static_cast<int>(std::ranges::find(repeatChoices, std::pair(draft.flags.repeat, draft.flags.repeatDays))
                         - repeatChoices.begin()));
    m_ui->nodes->setCurrentText(toQString(formatPlaces(draft.places(), config)));
    m_ui->count->setText(QString::number(std::max(draft.nodes.count(), 1) * config.computeNodesPerNode()));
    (!draft.nodes.empty()                         ? m_ui->byList
     : draft.watts > 0 || !draft.licences.empty() ? m_ui->withoutNodes
                                                  : m_ui->byCount)
        ->setChecked(true);
    m_ui->watts->setText(toQString(wattsText(draft)));
    const bool hasPower = m_session.state().power || draft.watts > 0;
    m_ui->withoutNodes->setVisible(hasPower || config.select.sharesNodes() || !config.licences.empty());
    m_ui->partition->setCurrentIndex(std::max(0, m_ui->partition->findData(toQString(draft.partition))));
    m_ui->options->fill(draft, config);
    m_ui->moreOptions->setChecked(m_ui->options->isInUse());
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

/// Returns the value for Flags=. An update adds the flags that it names, and a minus sign applies to every flag after
/// it, so removals come last.
std::string ReservationDialog::changedFlags(bool ignoreJobs) const
{
    const auto original = m_original.value_or(Reservation()).flags;
    const auto [repeat, repeatDays] = repeatChoices.at(m_ui->repeat->currentIndex());
    const bool hasOnlyLicences =
        m_ui->withoutNodes->isChecked() && m_ui->options->hasLicences() && !m_ui->options->hasCores();
    const auto newFlags = m_ui->options->flagNamesWith({.maintenance = m_ui->maintenance->isChecked(),
                                                        .overlap = m_ui->overlap->isChecked(),
                                                        .ignoreJobs = ignoreJobs,
                                                        .repeat = repeat,
                                                        .isTimeFloat = original.isTimeFloat,
                                                        .repeatDays = repeatDays,
                                                        .allowsAnyNodes = hasOnlyLicences,
                                                        .replacesDownNodes = original.replacesDownNodes,
                                                        .allowsPastStart = original.allowsPastStart && repeat});
    const auto oldFlags = listItems(formatReservationFlags(original));
    Words changes;
    std::ranges::copy_if(newFlags, std::back_inserter(changes),
                         [&](const auto& flag) { return !contains(oldFlags, flag); });
    for (const auto& flag : oldFlags) {
        const auto name = splitKeyValue(flag).key;
        if (std::ranges::none_of(newFlags, [&](const auto& other) { return splitKeyValue(other).key == name; }))
            changes.push_back(fmt::format("-{}", name));
    }
    return joined(changes, ",");
}

/// Returns the value for Users=. A job must match both the users and the accounts, so a new reservation defaults to the
/// current user only if nothing else limits access.
std::string ReservationDialog::users() const
{
    const auto enteredNames = textOf(m_ui->users);
    return enteredNames.empty() && !m_original && textOf(m_ui->accounts).empty() && !m_ui->options->limitsAccess()
               ? m_session.caller().actor.name
               : enteredNames;
}

QString ReservationDialog::inputProblem() const
{
    if (textOf(m_ui->start).empty() || textOf(m_ui->duration).empty())
        return tr("Say when it starts, and how long it lasts.");
    const auto& options = *m_ui->options;
    if (m_original && !m_original->shares.empty() && !options.hasCores())
        return tr("Say how many cores to reserve. For whole nodes, make a new reservation.");
    if (!options.followsPartition() && m_ui->withoutNodes->isChecked() && m_ui->watts->text().trimmed().isEmpty()
        && !options.hasCores() && !options.hasLicences())
        return m_session.state().power ? tr("Say how many watts to reserve.")
                                       : tr("Say which cores, GRES or licences to reserve, under “Show more options”.");
    if (!options.followsPartition()
        && (m_ui->byCount->isChecked() ? m_ui->count->text().trimmed().isEmpty()
                                       : m_ui->byList->isChecked() && textOf(m_ui->nodes).empty()))
        return tr("Say which nodes to reserve, or how many.");
    // In an update, names with + or - edit the old list, and Slurm releases differ in how they do that.
    const auto editsList = [](const std::string& enteredNames, const Words& oldValue) {
        return !oldValue.empty() && enteredNames != joined(oldValue, ",")
               && std::ranges::any_of(listItems(enteredNames),
                                      [](const auto& name) { return name.starts_with('-') || name.starts_with('+'); });
    };
    if (m_original
        && (editsList(users(), m_original->users) || editsList(textOf(m_ui->accounts), m_original->accounts)))
        return tr("Slurm can't replace a list by names to keep out. Name those who may use it, or remove the "
                  "reservation and make it anew.");
    return {};
}

/// Returns the settings that say which nodes are reserved, unless those stay the same.
Words ReservationDialog::nodeSettings() const
{
    const auto& state = m_session.state();
    const auto original = m_original.value_or(Reservation());
    auto partition = m_ui->partition->currentData().toString().toStdString();
    if (m_ui->options->followsPartition()) {
        if (partition.empty() && state.defaultPartition() != nullptr)
            partition = state.defaultPartition()->name;
        const bool isUnchanged = original.flags.followsPartition && partition == original.partition;
        return isUnchanged ? Words() : Words{"Nodes=ALL", "PartitionName=" + partition};
    }
    Words words;
    if (m_ui->byCount->isChecked())
        words.push_back("NodeCnt=" + m_ui->count->text().trimmed().toStdString());
    if (choosesFromPartition()) {
        if (!partition.empty() && partition != original.partition)
            words.push_back("PartitionName=" + partition);
        return words;
    }
    const auto nodes = m_ui->withoutNodes->isChecked() ? std::string() : textOf(m_ui->nodes);
    if (nodes != formatPlaces(original.places(), *state.config) || m_ui->options->hasNewCores())
        words.push_back("Nodes=" + nodes);
    return words;
}

bool ReservationDialog::choosesFromPartition() const
{
    return m_ui->byCount->isChecked() || m_ui->options->followsPartition()
           || (m_ui->withoutNodes->isChecked() && m_ui->options->hasCores());
}

Words ReservationDialog::commandLine(bool ignoreJobs) const
{
    Words words = m_original ? Words{"scontrol", "update"} : Words{"scontrol", "create", "reservation"};
    const auto addIfChanged = [&](const char* key, const std::string& value, const std::string& oldValue = {}) {
        if (value != (m_original ? oldValue : std::string()))
            words.push_back(key + value);
    };
    const auto original = m_original.value_or(Reservation());
    addIfChanged("ReservationName=", m_ui->name->text().trimmed().toStdString());
    addIfChanged("StartTime=", textOf(m_ui->start), formatTime(original.span.from));
    // Always send the duration with a new start time, so that the end time is unambiguous.
    const bool startChanged = textOf(m_ui->start) != formatTime(original.span.from);
    addIfChanged("Duration=", textOf(m_ui->duration),
                 startChanged ? std::string() : formatPaddedDuration(original.span.length()));
    std::ranges::move(nodeSettings(), std::back_inserter(words));
    std::ranges::move(m_ui->options->changedSettings(), std::back_inserter(words));
    const auto watts = m_ui->watts->text().trimmed().toStdString();
    addIfChanged("Watts=", watts.empty() && original.watts > 0 ? "0" : watts, wattsText(original));
    addIfChanged("Users=", users(), joined(original.users, ","));
    addIfChanged("Accounts=", textOf(m_ui->accounts), joined(original.accounts, ","));
    addIfChanged("Flags=", changedFlags(ignoreJobs));
    return words;
}

FormCommand ReservationDialog::command() const
{
    FormCommand command{.words = commandLine(m_ui->ignoreJobs->isChecked()), .problem = {inputProblem()}};
    const bool changesNothing = m_original && command.words.back().starts_with("ReservationName=");
    if (command.problem.text.isEmpty() && changesNothing)
        command.problem = {tr("Nothing has been changed yet.")};
    command.predict = [words = command.words, mayChoosePartition = !m_original && choosesFromPartition(),
                       commandWithIgnoreJobs = commandLine(/*ignoreJobs=*/true),
                       updatedName = m_original.value_or(Reservation()).name,
                       slurmChoosesNodes = m_session.isLive() && m_ui->byCount->isChecked()](
                          const DryRunResult& result, const Snapshot& /*snapshot*/,
                          const Caller& caller) -> Prediction {
        if (!result.command.succeeded) {
            if (dryRun(commandWithIgnoreJobs, result.before, caller).command.succeeded)
                return {tr("“Ignore running jobs” would allow this.")};
            const auto partition = mayChoosePartition ? partitionWithRoom(words, result.before, caller) : "";
            return {partition.empty() ? QString() : tr("Partition %1 has room for this.").arg(toQString(partition))};
        }
        const auto* reservation = resultingReservation(result, updatedName);
        return {reservation != nullptr ? describeReservation(*reservation, result.before, slurmChoosesNodes)
                                       : QString()};
    };
    return command;
}

/// Switches to the node list if the user types a letter in the count field, since that must be ALL or a node name.
void ReservationDialog::switchToNodeListIfNotNumber(const QString& count)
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
    m_ui->form->setRowVisible(m_ui->partition, choosesFromPartition());
    m_ui->anywhere->setText(m_ui->options->hasCores() ? tr("As many as the cores need")
                                                      : tr("Its jobs may run on any"));
    for (auto* field : std::initializer_list<QWidget*>{m_ui->choice, m_ui->nodes, m_ui->count})
        field->setEnabled(!m_ui->options->followsPartition());

    m_ui->users->lineEdit()->setPlaceholderText(
        m_original || !textOf(m_ui->accounts).empty() ? tr("Anyone in the accounts")
        : m_ui->options->limitsAccess()               ? tr("Any")
                                                      : tr("Only you, unless you name accounts"));
    m_controller->check();
}

} // namespace toroid
