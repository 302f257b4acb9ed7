// SPDX-License-Identifier: GPL-3.0-only
#include "gui/open/simulate_dialog.h"

#include "base/shell_words.h"
#include "gui/actions/verdict.h"
#include "gui/kit/home_path.h"
#include "gui/kit/path_field.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "studies/workload_source.h"
#include "ui_simulate_dialog.h"

#include <QFileDialog>

namespace toroid {
namespace {

/// The policies, in the order of the combo box's items.
constexpr std::array offeredPolicies{Policy::Easy, Policy::Conservative, Policy::Fcfs, Policy::Slurm};

} // namespace

SimulateDialog::SimulateDialog(std::shared_ptr<const ClusterConfig> currentConfig, QWidget* parent)
    : QDialog(parent)
    , m_ui(std::make_unique<Ui::SimulateDialog>())
    , m_currentConfig(std::move(currentConfig))
{
    m_ui->setupUi(this);
    m_ui->commandLine->setFont(style::fixedFont());
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Simulate"));
    m_ui->progress->hide();
    m_ui->machine->addItem(tr("The workload's own"));
    m_ui->machine->addItem(tr("%1: %2").arg(toQString(m_currentConfig->name), Wording::machine(*m_currentConfig)));

    connect(m_ui->traceBrowse, &QPushButton::clicked, this, [this] {
        const QFileInfo trace(QFileDialog::getOpenFileName(
            this, tr("Choose a Trace"), {}, tr("Workloads (*.swf *.csv *.txt *.gz *.toroid);;All files (*)")));
        if (trace.exists()) {
            m_ui->trace->setText(trace.filePath());
            m_ui->output->setText(QDir::current().filePath(trace.baseName() + QStringLiteral(".toroid")));
        }
    });
    connect(m_ui->outputBrowse, &QPushButton::clicked, this,
            [this] { browseForToroidFile(m_ui->output, tr("Save the Simulation As")); });
    for (const auto* edit : {m_ui->trace, m_ui->output})
        connect(edit, &QLineEdit::textChanged, this, &SimulateDialog::showCommandAndVerdict);
    for (const auto* box : {m_ui->machine, m_ui->policy})
        connect(box, &QComboBox::currentIndexChanged, this, &SimulateDialog::showCommandAndVerdict);
    connect(&m_task, &BackgroundTask::progressChanged, m_ui->progress, &QProgressBar::setValue);
    connect(m_ui->buttons, &QDialogButtonBox::accepted, this, &SimulateDialog::accept);
    connect(m_ui->buttons, &QDialogButtonBox::rejected, this, &SimulateDialog::reject);
    showCommandAndVerdict();
}

SimulateDialog::~SimulateDialog() = default;

SimulationSetup SimulateDialog::setup() const
{
    const bool usesOpenCluster = m_ui->machine->currentIndex() == 1;
    return {
        .config = usesOpenCluster ? m_currentConfig : nullptr,
        .policy = offeredPolicies[m_ui->policy->currentIndex()],
        .path = enteredPath(m_ui->output),
    };
}

void SimulateDialog::showCommandAndVerdict()
{
    const auto simulationSetup = setup();
    Words words{"toroidctl",
                "--db",
                simulationSetup.path.empty() ? "FILE" : simulationSetup.path,
                "simulate",
                m_ui->trace->text().isEmpty() ? "TRACE" : enteredPath(m_ui->trace),
                "--policy",
                std::string(keywordFor(policies, offeredPolicies[m_ui->policy->currentIndex()]))};
    if (simulationSetup.config) {
        const bool hasConfigOnDisk =
            !simulationSetup.config->files.empty() && simulationSetup.config->files.front().path.starts_with('/');
        words.insert(words.begin() + 1,
                     {"--conf", hasConfigOnDisk ? simulationSetup.config->files.front().path : "DIR"});
    }
    m_ui->commandLine->setPlainText(toQString(quotedLine(words)));

    const bool isComplete = !m_ui->trace->text().isEmpty() && !simulationSetup.path.empty();
    m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(isComplete);
    showVerdict(m_ui->verdict, {isComplete ? tr("The trace's jobs are scheduled anew, and the result can be replayed.")
                                           : tr("Choose a trace, and a new file for the result.")});
}

void SimulateDialog::reject()
{
    m_task.cancel();
    QDialog::reject();
}

void SimulateDialog::accept()
{
    if (m_isFinished) {
        QDialog::accept();
        emit openRequested(expandHome(m_ui->output->text()));
        return;
    }
    m_ui->fields->setEnabled(false);
    m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(false);
    m_ui->progress->show();
    showVerdict(m_ui->verdict, {tr("Simulating…")});
    m_task.run(
        [simulationSetup = setup(),
         path = enteredPath(m_ui->trace)](const Progress& progress) -> Result<SimulationSummary> {
            auto setupWithProgress = simulationSetup;
            setupWithProgress.progress = [&](int done, int total) {
                return progress.report(static_cast<double>(done) / total).has_value();
            };
            return simulate(TRY(readWorkload(path)).trace, setupWithProgress);
        },
        [this](const Result<SimulationSummary>& summary) { showSummary(summary); });
}

void SimulateDialog::showSummary(const Result<SimulationSummary>& summary)
{
    m_isFinished = summary.has_value();
    m_ui->fields->setEnabled(!m_isFinished);
    m_ui->progress->hide();
    m_ui->buttons->button(QDialogButtonBox::Ok)->setEnabled(true);
    if (!summary) {
        showVerdict(m_ui->verdict, {toQString(summary.error().message()), VerdictLevel::Error});
        return;
    }
    QStringList lines{tr("%Ln job(s) scheduled. Mean wait %1, utilisation %2.", nullptr, summary->jobs)
                          .arg(Wording::duration(Seconds(std::llround(summary->meanWaitSeconds))),
                               Wording::percent(summary->utilization))};
    for (const auto& [reason, count] : summary->skippedByReason)
        lines.append(tr("%n skipped: %1", nullptr, count).arg(toQString(reason)));
    showVerdict(m_ui->verdict, {lines.join(u'\n')});
    m_ui->buttons->button(QDialogButtonBox::Ok)->setText(tr("Open"));
    m_ui->buttons->button(QDialogButtonBox::Cancel)->setText(tr("Close"));
}

} // namespace toroid
