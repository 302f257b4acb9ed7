// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/experiments/run_on_field.h"

#include "backends/slurm/job_array.h"
#include "backends/slurm/slurm_status.h"
#include "base/shell_words.h"
#include "gui/kit/settings.h"
#include "gui/open/askpass.h"
#include "gui/session/wording.h"
#include "ui_run_on_field.h"

#include <QSettings>

namespace toroid {
namespace {

constexpr const char* jobArraySettingsKey = "jobArray";

std::string trimmedEntry(const QLineEdit* field)
{
    return field->text().trimmed().toStdString();
}

} // namespace

RunOnField::RunOnField(QWidget* parent)
    : QWidget(parent)
    , m_ui(std::make_unique<Ui::RunOnField>())
{
    m_ui->setupUi(this);
    // A label's shortcut passes over a buddy that takes no focus.
    setFocusPolicy(m_ui->place->focusPolicy());
    setFocusProxy(m_ui->place);
    m_ui->place->addItems({tr("This computer"), tr("A Slurm cluster")});
    const auto saved = QSettings().value(jobArraySettingsKey).toMap();
    for (auto* edit : {m_ui->sharedFolder, m_ui->submitHost, m_ui->sbatchOptions}) {
        edit->setText(saved.value(edit->objectName()).toString());
        connect(edit, &QLineEdit::textChanged, this, &RunOnField::changed);
    }
    const int savedTasks = saved.value(m_ui->maxTasks->objectName(), ArraySetup::defaultMaxTasks).toInt();
    for (const int count : {2, 4, 8, 16, 32, 64, 128, 256})
        m_ui->maxTasks->addItem(tr("Up to %1 tasks").arg(count), count);
    m_ui->maxTasks->setCurrentIndex(std::max(0, m_ui->maxTasks->findData(savedTasks)));
    connect(m_ui->maxTasks, &QComboBox::currentIndexChanged, this, &RunOnField::changed);
    connect(m_ui->place, &QComboBox::currentIndexChanged, this, &RunOnField::showFieldsOfChoice);
    showFieldsOfChoice();
}

RunOnField::~RunOnField() = default;

void RunOnField::suggest(const SlurmStatus& connection)
{
    m_connected = {connection.host, connection.commandFolder};
    if (m_ui->sharedFolder->text().isEmpty())
        m_ui->submitHost->setText(toQString(connection.host));
}

bool RunOnField::usesCluster() const
{
    return m_ui->place->currentIndex() > 0;
}

int RunOnField::maxTasks() const
{
    return m_ui->maxTasks->currentData().toInt();
}

void RunOnField::showFieldsOfChoice()
{
    for (QWidget* field :
         std::initializer_list<QWidget*>{m_ui->sharedFolder, m_ui->submitHost, m_ui->sbatchOptions, m_ui->maxTasks})
        field->setVisible(usesCluster());
    emit changed();
}

SlurmAddress RunOnField::address() const
{
    const auto host = trimmedEntry(m_ui->submitHost);
    return {host, host == m_connected.host ? m_connected.commandFolder : "", askpass::environment()};
}

Result<std::optional<ArraySetup>> RunOnField::setup() const
{
    if (!usesCluster())
        return std::nullopt;
    ArraySetup setup{address(), trimmedEntry(m_ui->sharedFolder)};
    if (setup.sharedFolder.empty())
        return fail("{}", tr("Name a folder that the cluster's nodes share.").toStdString());
    setup.sbatchOptions = TRY(withErrorContext("sbatch", splitWords(trimmedEntry(m_ui->sbatchOptions))));
    TRY(checkSbatchOptions(setup.sbatchOptions));
    setup.maxTasks = maxTasks();
    return setup;
}

void RunOnField::addOptionsTo(Words& command) const
{
    if (!usesCluster())
        return;
    const auto cluster = address();
    if (!cluster.commandFolder.empty())
        command.insert(command.begin() + 1, "--slurm-bin=" + cluster.commandFolder);
    command.push_back("--shared-folder=" + trimmedEntry(m_ui->sharedFolder));
    if (!cluster.host.empty())
        command.push_back("--submit-host=" + cluster.host);
    if (const auto options = trimmedEntry(m_ui->sbatchOptions); !options.empty())
        command.push_back("--sbatch=" + options);
    if (maxTasks() != ArraySetup::defaultMaxTasks)
        command.push_back(fmt::format("--max-tasks={}", maxTasks()));
}

void RunOnField::remember() const
{
    if (!usesCluster())
        return;
    QVariantMap entries{{m_ui->maxTasks->objectName(), maxTasks()}};
    for (const auto* edit : {m_ui->sharedFolder, m_ui->submitHost, m_ui->sbatchOptions})
        entries.insert(edit->objectName(), edit->text());
    settings::makeFolderPrivate();
    QSettings().setValue(jobArraySettingsKey, entries);
}

QString RunOnField::statusText(const ArrayStatus& status)
{
    if (!status.outage.empty())
        return tr("The cluster doesn't answer: %1").arg(toQString(excerpt(status.outage)));
    const auto text =
        tr("Job array %1: %2 running, %3 pending")
            .arg(toQString(status.jobId), Wording::number(status.runningTasks), Wording::number(status.pendingTasks));
    return status.reason.empty() ? text : QStringLiteral("%1 (%2)").arg(text, toQString(excerpt(status.reason)));
}

} // namespace toroid
