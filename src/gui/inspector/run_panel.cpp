// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/run_panel.h"

#include "backends/slurm/accounted_runs.h"
#include "backends/slurm/slurm_connection.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"
#include "ui_run_panel.h"

#include <QFileInfo>
#include <QScrollBar>

namespace toroid {
namespace {

constexpr std::chrono::seconds outputDelay{15};

void showGauge(QLabel* label, QProgressBar* bar, const RunReport::Gauge& gauge)
{
    style::setTextOrHide(label, gauge.text);
    bar->setValue(qRound(gauge.fraction * bar->maximum()));
    bar->setVisible(!gauge.text.isEmpty());
}

/// Shows the end of a file. The view isn't updated while the user has scrolled up or selected text.
void showFile(QLabel* title, QPlainTextEdit* view, const JobInspection::File& file)
{
    const auto path = toQString(file.path);
    const auto text = file.problem.empty() ? toQString(file.tail) : u'(' + Wording::sentence(file.problem) + u')';
    title->setVisible(!path.isEmpty());
    view->setVisible(!path.isEmpty());
    const bool isNew = view->property("path") != path;
    auto* bar = view->verticalScrollBar();
    const bool isBeingRead = bar->value() < bar->maximum() || view->textCursor().hasSelection();
    if (!isNew && (isBeingRead || view->toPlainText() == text))
        return;
    view->setProperty("path", path);
    title->setText(QFileInfo(path).fileName());
    title->setToolTip(QStringLiteral("<pre>%1</pre>").arg(path.toHtmlEscaped()));
    view->setPlainText(text);
    view->moveCursor(QTextCursor::End);
    bar->setValue(bar->maximum());
}

} // namespace

RunPanel::RunPanel(Session& session, QWidget* parent)
    : QWidget(parent)
    , m_ui(std::make_unique<Ui::RunPanel>())
    , m_session(session)
    , m_historyTask(session.worker())
    , m_rereadThrottle(std::chrono::milliseconds(900), [this] { readRealCluster(/*isFirstTime=*/false); })
{
    m_ui->setupUi(this);
    for (auto* view : {m_ui->output, m_ui->errors, m_ui->jobScript})
        view->setFont(style::fixedFont());
    connect(&session, &Session::clusterChanged, this, [this] { follow(std::nullopt); });
    hide();
}

RunPanel::~RunPanel() = default;

void RunPanel::follow(const std::optional<JobRecord>& record)
{
    const auto stageOf = [](const JobRecord& run) {
        return std::tuple(run.userFacingId(), run.submitted, run.state, run.details.measured);
    };
    if (record && m_record && stageOf(*record) == stageOf(*m_record)) {
        // The output of a job that has just ended may still be arriving.
        if (m_inspection && record->started && record->ended.value_or(endOfTime) > m_session.state().now - outputDelay)
            m_rereadThrottle.request();
        return;
    }
    if (!record || !m_record || record->userFacingId() != m_record->userFacingId())
        hide();
    m_record = record;
    m_inspection.reset();
    if (!record)
        return;
    m_historyTask.run(
        m_session.reading<JobInspection>([run = *record, snapshot = m_session.snapshot()](Database& history) {
            return inspectJob(history, snapshot->state, run);
        }),
        [this, run = *record](const Result<JobInspection>& inspection) {
            if (!m_record || m_record->userFacingId() != run.userFacingId())
                return;
            m_inspection = inspection.value_or(JobInspection{run});
            display(std::nullopt);
            readRealCluster(/*isFirstTime=*/true);
            emit inspected();
        });
}

void RunPanel::readRealCluster(bool isFirstTime)
{
    const auto snapshot = m_session.snapshot();
    const bool isReachable = snapshot->live ? snapshot->live->isConnected() : snapshot->state.config->execution.isReal;
    // Showing a result refreshes the inspector, which mustn't ask again for the same snapshot.
    if (!m_inspection || !isReachable
        || (!isFirstTime && (m_clusterTask.isBusy() || m_lastReadSnapshot.lock() == snapshot)))
        return;
    m_lastReadSnapshot = snapshot;
    m_clusterTask.run(
        [inspection = *m_inspection, snapshot, isFirstTime] {
            auto result = std::pair(inspection, RunReport::readProgress(inspection.run, *snapshot));
            if (const auto connection = snapshot->connection.lock()) {
                if (isFirstTime)
                    askSlurmAbout(result.first, connection->link(), connection->status().site.hasAccounting);
                readRemoteFiles(result.first, connection->link());
            } else if (!snapshot->live) {
                readLocalFiles(result.first);
            }
            return result;
        },
        [this, isFirstTime](std::pair<JobInspection, std::optional<RunProgress>> result) {
            if (!m_inspection || m_inspection->run.userFacingId() != result.first.run.userFacingId())
                return;
            m_inspection = std::move(result.first);
            display(result.second);
            if (isFirstTime)
                emit inspected();
        });
}

void RunPanel::display(const std::optional<RunProgress>& progress)
{
    if (!m_inspection)
        return;
    const auto report = RunReport::of(m_inspection->run, m_session.state().now, progress);
    showGauge(m_ui->cpuText, m_ui->cpuBar, report.cpu);
    showGauge(m_ui->memoryText, m_ui->memoryBar, report.memory);
    style::setTextOrHide(m_ui->warning, report.warning);
    showFile(m_ui->outputTitle, m_ui->output, m_inspection->output);
    showFile(m_ui->errorsTitle, m_ui->errors, m_inspection->errors);

    // A waiting job's reason is more important than its script, and needs the room.
    const bool showsScript = m_inspection->run.started.has_value();
    const auto script = showsScript ? toQString(m_inspection->script).trimmed() : QString();
    m_ui->scriptTitle->setVisible(!script.isEmpty());
    m_ui->jobScript->setVisible(!script.isEmpty());
    if (m_ui->jobScript->toPlainText() != script)
        m_ui->jobScript->setPlainText(script);
    style::setTextOrHide(m_ui->scriptNote, showsScript ? toQString(m_inspection->scriptNote) : QString());
    setVisible(std::ranges::any_of(findChildren<QLabel*>(Qt::FindDirectChildrenOnly), std::not_fn(&QLabel::isHidden)));
}

} // namespace toroid
