// SPDX-License-Identifier: GPL-3.0-only
#include "app/submit_dialog.h"

#include "app/look.h"
#include "base/shell_words.h"
#include "commands/job_options.h"
#include "commands/sbatch.h"
#include "hardware/torus/dynamic_torus.h"
#include "models/wording.h"
#include "scheduler/demand.h"
#include "scheduler/job_admission.h"
#include "ui_submit_dialog.h"

#include <QPushButton>

namespace toroid {
namespace {

/// Every size that a block has, or the powers of two where any size goes.
QStringList sizesOf(const ClusterConfig& config)
{
    QStringList sizes;
    for (int nodes = 1; nodes <= config.nodes.count();) {
        sizes.append(QString::number(nodes * config.computeNodesPerNode()));
        nodes =
            config.torus ? DynamicTorus(*config.torus).nextBlockSize({}, nodes + 1).value_or(anyNodeCount) : 2 * nodes;
    }
    return sizes;
}

/// For a box that may stay empty; the placeholder says what that means.
void offer(QComboBox* box, const QString& placeholder, const QStringList& choices)
{
    box->clear();
    box->addItems(choices);
    box->setCurrentIndex(-1);
    box->setCompleter(nullptr);
    box->lineEdit()->setPlaceholderText(placeholder);
}

} // namespace

SubmitDialog::SubmitDialog(Session& session, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::SubmitDialog>())
    , m_session(session)
{
    m_ui->setupUi(this);
    m_ui->commandLine->setFont(look::fixedFont());
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Submit"));
    m_ui->command->setText(QStringLiteral("./simulation"));
    m_ui->wiring->addItem(tr("As configured"));
    m_ui->wiring->addItem(tr("Torus"), QStringLiteral("TORUS"));
    m_ui->wiring->addItem(tr("Mesh"), QStringLiteral("MESH"));
    offer(m_ui->timeLimit, tr("The partition's default"),
          {"0:10:00", "0:30:00", "1:00:00", "4:00:00", "12:00:00", "24:00:00"});
    offer(m_ui->begin, tr("As soon as possible"), {"now+30minutes", "now+2hours", "midnight", "tomorrow"});
    offer(m_ui->runTime, tr("Until its time limit"), {"5m", "30m", "2h", "8h"});
    m_ui->timeLimit->setCurrentText(QStringLiteral("1:00:00"));
    offerChoices();

    connect(m_ui->nodes, &QComboBox::currentTextChanged, this, &SubmitDialog::offerGeometries);
    for (const auto* box : findChildren<QComboBox*>())
        connect(box, &QComboBox::currentTextChanged, this, &SubmitDialog::check);
    for (const auto* edit : {m_ui->name, m_ui->account, m_ui->command})
        connect(edit, &QLineEdit::textChanged, this, &SubmitDialog::check);
    connect(m_ui->hold, &QCheckBox::toggled, this, &SubmitDialog::check);
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &SubmitDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &SubmitDialog::reject);
}

SubmitDialog::~SubmitDialog() = default;

void SubmitDialog::showEvent(QShowEvent* event)
{
    offerChoices();
    check();
    m_ui->name->setFocus();
    QDialog::showEvent(event);
}

void SubmitDialog::offerChoices()
{
    const auto& state = m_session.snapshot()->present;
    if (std::exchange(m_config, state.config) != state.config) {
        m_hardware = Hardware::of(m_config);
        offer(m_ui->nodes, QString(), sizesOf(*m_config));
        m_ui->nodes->setCurrentIndex(0);
        m_ui->nodesLabel->setText(m_config->torus ? tr("C-n&odes") : tr("N&odes"));
        m_ui->wiring->setCurrentIndex(0);
        for (auto* box : {m_ui->geometry, m_ui->wiring})
            m_ui->form->setRowVisible(box, m_config->torus.has_value());
        offerGeometries();
    }

    const auto* chosen = state.findPartition(m_ui->partition->currentText().toStdString());
    const auto* preferred = chosen != nullptr ? chosen : state.defaultPartition();
    m_ui->partition->clear();
    for (const auto& partition : state.partitions)
        m_ui->partition->addItem(toQString(partition.name));
    if (preferred != nullptr)
        m_ui->partition->setCurrentText(toQString(preferred->name));
}

void SubmitDialog::offerGeometries()
{
    QStringList choices;
    const auto range = parseNodeRange(m_ui->nodes->currentText().trimmed().toStdString());
    if (const auto& torus = m_config->torus; torus && range) {
        const auto size = m_hardware->measure({.minNodes = range->least}, {}, {}).value_or(JobSize());
        for (const auto& shape : DynamicTorus(*torus).shapesFor({}, size.nodes))
            choices.append(toQString(formatGeometry(shape.extent)));
    }
    offer(m_ui->geometry, tr("Any that fits"), choices);
}

Words SubmitDialog::commandLine() const
{
    Words words{"sbatch"};
    const auto add = [&](const char* option, const QString& value) {
        if (!value.trimmed().isEmpty())
            words.push_back(option + value.trimmed().toStdString());
    };
    add("--job-name=", m_ui->name->text());
    add("--partition=", m_ui->partition->currentText());
    if (const auto geometry = m_ui->geometry->currentText(); geometry.trimmed().isEmpty()) {
        add("--nodes=", m_ui->nodes->currentText());
    } else {
        add("--geometry=", geometry);
        words.emplace_back("--no-rotate");
    }
    add("--conn-type=", m_ui->wiring->currentData().toString());
    add("--time=", m_ui->timeLimit->currentText());
    add("--begin=", m_ui->begin->currentText());
    add("--account=", m_ui->account->text());
    add("--sim-runtime=", m_ui->runTime->currentText());
    if (m_ui->hold->isChecked())
        words.emplace_back("--hold");
    add("--wrap=", m_ui->command->text());
    return words;
}

Result<QString> SubmitDialog::preview(const Words& words) const
{
    const auto& state = m_session.snapshot()->present;
    if (m_ui->command->text().trimmed().isEmpty())
        return tl::make_unexpected(Error{tr("Give the job a command.").toStdString()});
    const auto request = TRY(parseSbatch(Arguments(words).subspan(1), m_session.caller(), state.now));
    const auto terms = TRY(termsFor(request, state, *Hardware::of(state.config)));

    auto text = tr("%1 for %2, time limit %3.")
                    .arg(Wording::size(terms.size.computeNodes, *state.config), toQString(request.user),
                         Wording::duration(terms.timeLimit));
    if (const auto limit = brokenLimit(terms, *state.findPartition(terms.partition), *state.config))
        text += u' ' + tr("%1: it will wait until that changes.").arg(Wording::shortReason(*limit));
    if (m_session.snapshot()->isReplay)
        text += u' ' + tr("The past can't be changed, so it is submitted now, at %1.").arg(Wording::moment(state.now));
    return text;
}

void SubmitDialog::check()
{
    const auto words = commandLine();
    const auto verdict = preview(words);
    m_ui->commandLine->setPlainText(toQString(quotedLine(words)));
    showVerdict(verdict ? *verdict : toQString(verdict.error().message), verdict.has_value());
    m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(verdict.has_value());
}

void SubmitDialog::showVerdict(const QString& text, bool acceptable)
{
    m_ui->verdict->setText(text);
    look::setRole(m_ui->verdict, acceptable ? "note" : "error");
}

void SubmitDialog::accept()
{
    m_ui->buttons->setEnabled(false);
    m_session.goToPresent();
    m_session.run(commandLine(), this, [this](const Transcript& transcript) {
        m_ui->buttons->setEnabled(true);
        if (!transcript.succeeded) {
            showVerdict(toQString(transcript.messages).trimmed(), false);
            return;
        }
        QDialog::accept();
        emit submitted(m_session.snapshot()->present.lastJobId);
    });
}

} // namespace toroid
