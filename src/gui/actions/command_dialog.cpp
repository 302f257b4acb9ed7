// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/command_dialog.h"

#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "ui_command_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace toroid {
namespace {

constexpr int mostListedJobs = 9;

} // namespace

CommandDialog::CommandDialog(CommandForm form, Session& session, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::CommandDialog>())
    , m_form(std::move(form))
    , m_session(session)
    , m_trial(session, [this](const DryRunResult& trial) { showTrial(trial); })
{
    m_ui->setupUi(this);
    setWindowTitle(m_form.title);
    m_ui->title->setText(m_form.title);
    m_ui->explanation->setText(m_form.explanation);
    m_ui->explanation->setVisible(!m_form.explanation.isEmpty());
    m_ui->commandLine->setFont(style::fixedFont());
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(m_form.verb);
    for (const auto& field : m_form.fields)
        addField(field);
    if (std::ssize(m_form.fields) > mostListedJobs)
        setMinimumWidth(680);
    connect(&session, &Session::actorChanged, this, &CommandDialog::check);
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &CommandDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &CommandDialog::reject);
    check();
}

CommandDialog::~CommandDialog() = default;

void CommandDialog::addField(const CommandForm::Field& field)
{
    QWidget* widget = nullptr;
    QLineEdit* input = nullptr;
    if (field.choices.isEmpty()) {
        widget = input = new QLineEdit;
    } else {
        auto* box = new QComboBox;
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setCompleter(nullptr);
        box->addItems(field.choices);
        box->setCurrentIndex(static_cast<int>(field.choices.indexOf(field.value)));
        widget = box;
        input = box->lineEdit();
    }
    widget->setObjectName(QString(field.key).remove(u'=').remove(u'-'));
    widget->setFont(style::literalFont());
    input->setText(field.value);
    input->setPlaceholderText(field.hint);
    connect(input, &QLineEdit::textChanged, this, &CommandDialog::check);

    auto* label = new QLabel(field.label);
    label->setTextFormat(Qt::PlainText);
    label->setBuddy(widget);
    const int count = static_cast<int>(m_form.fields.size());
    const int rows = count > mostListedJobs ? (count + 1) / 2 : count;
    const int place = static_cast<int>(m_inputs.size());
    m_ui->fields->addWidget(label, place % rows, place / rows * 2);
    m_ui->fields->addWidget(widget, place % rows, place / rows * 2 + 1);
    m_ui->fields->setColumnStretch(place / rows * 2 + 1, 1);
    if (m_inputs.empty())
        widget->setFocus();
    m_inputs.push_back(input);
}

bool CommandDialog::isSent(std::size_t place) const
{
    const auto& field = m_form.fields[place];
    return field.required || m_inputs[place]->text().trimmed() != field.value.trimmed();
}

std::optional<QString> CommandDialog::valueAt(std::size_t place) const
{
    const auto& field = m_form.fields[place];
    const auto text = m_inputs[place]->text().trimmed();
    if (!text.isEmpty())
        return field.isRange && !text.contains(u'-') ? text + u'-' + text : text;
    if (!field.whenEmptyAs.isEmpty())
        return valueAt(std::ranges::find(m_form.fields, field.whenEmptyAs, &CommandForm::Field::key)
                       - m_form.fields.begin());
    return field.required ? std::nullopt : field.whenEmpty;
}

Words CommandDialog::commandLine() const
{
    auto words = m_form.command;
    const CommandForm::Field* last = nullptr;
    for (std::size_t place = 0; place < m_inputs.size(); ++place) {
        const auto& field = m_form.fields[place];
        if (!isSent(place))
            continue;
        const auto text = valueAt(place).value_or(QString());
        if (last != nullptr && last->key == field.key)
            words.back() += ',' + text.toStdString();
        else
            words.push_back((field.key + text).toStdString());
        if (!field.secondKey.isEmpty())
            words.push_back((field.secondKey + text).toStdString());
        last = &field;
    }
    words.insert(words.end(), m_form.ending.begin(), m_form.ending.end());
    return words;
}

QString CommandDialog::whatIsMissing() const
{
    for (std::size_t place = 0; place < m_inputs.size(); ++place) {
        if (isSent(place) && !valueAt(place))
            return tr("Fill in: %1.").arg(m_form.fields[place].label);
    }
    return !m_inputs.empty() && commandLine() == m_form.command ? tr("Nothing is changed yet.") : QString();
}

void CommandDialog::check()
{
    m_ui->commandLine->setPlainText(toQString(shellText(commandLine(), {})));
    m_trial.ask([words = commandLine(), snapshot = m_session.snapshot(), caller = m_session.caller()] {
        return dryRun(words, snapshot->present, caller);
    });
}

void CommandDialog::showTrial(const DryRunResult& trial)
{
    const auto missing = whatIsMissing();
    m_named = trial.stopped;
    if (missing.isEmpty() && trial.transcript.succeeded)
        m_ui->impact->preview(trial.before, trial.after);
    else
        m_ui->impact->withdraw();
    const auto obstacle = m_session.obstacleTo(commandLine());
    const auto refusal = toQString(trial.transcript.messages).trimmed();
    const bool isLive = m_session.isLive();
    m_ui->buttons->button(QDialogButtonBox::Ok)
        ->setEnabled(missing.isEmpty() && obstacle.isEmpty() && (isLive || trial.transcript.succeeded));
    if (!missing.isEmpty())
        showVerdict(missing, "note");
    else if (!obstacle.isEmpty())
        showVerdict(obstacle, "error");
    else if (!trial.transcript.succeeded)
        showVerdict(isLive ? Wording::expectedRefusal(refusal) : refusal, isLive ? "warning" : "error");
    else if (m_named.empty() && !refusal.isEmpty())
        showVerdict(refusal, "warning");
    else if (m_named.empty())
        showVerdict(isLive ? tr("This should stop no job.") : tr("This is accepted, and stops no job."), "note");
    else
        showVerdict(tr("This stops these jobs:\n%1").arg(Wording::jobs(m_named, m_session.snapshot()->present)),
                    "warning");
}

void CommandDialog::showVerdict(const QString& text, const char* role)
{
    m_ui->verdict->setText(text);
    style::setRole(m_ui->verdict, role);
    resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
}

void CommandDialog::accept()
{
    m_ui->buttons->setEnabled(false);
    const auto finish = [this](const CommandResult& transcript) {
        m_ui->buttons->setEnabled(true);
        if (transcript.succeeded)
            QDialog::accept();
        else
            showVerdict(toQString(transcript.messages).trimmed(), "error");
    };
    // The clock may have run since the last check, and no job is stopped without being named first.
    m_session.compute<DryRunResult>([words = commandLine(), snapshot = m_session.snapshot(),
                                     caller = m_session.caller()] { return dryRun(words, snapshot->present, caller); },
                                    this,
                                    [this, finish, named = m_named](const DryRunResult& trial) {
                                        if (whatIsMissing().isEmpty() && std::ranges::includes(named, trial.stopped)) {
                                            m_session.run(commandLine(), this, finish);
                                        } else {
                                            m_ui->buttons->setEnabled(true);
                                            showTrial(trial);
                                        }
                                    });
}

} // namespace toroid
