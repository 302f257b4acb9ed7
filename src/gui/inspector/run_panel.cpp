// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/run_panel.h"

#include "gui/kit/style.h"
#include "ui_run_panel.h"

#include <QFileInfo>
#include <QScrollBar>

namespace toroid {
namespace {

void showGauge(QLabel* label, QProgressBar* bar, const RunReport::Gauge& gauge)
{
    style::setTextOrHide(label, gauge.text);
    bar->setValue(qRound(gauge.fraction * bar->maximum()));
    bar->setVisible(!gauge.text.isEmpty());
}

/// Shows the end of a file. The view isn't updated while the user has scrolled up or selected text.
void showFile(QLabel* title, QPlainTextEdit* view, const QString& path, const QString& text)
{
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
    , m_reportTask(session.worker())
{
    m_ui->setupUi(this);
    for (auto* view : {m_ui->output, m_ui->errors})
        view->setFont(style::fixedFont());
    hide();
}

RunPanel::~RunPanel() = default;

void RunPanel::follow(const std::optional<JobRecord>& record)
{
    m_hasRealJob = record && record->started && m_session.state().config->execution.isReal;
    if (record && m_hasRealJob)
        m_reportTask.runAfterCurrent(
            [record = *record, snapshot = m_session.snapshot()] { return RunReport::of(record, *snapshot); },
            [this](const RunReport& report) { display(report); });
    else
        hide();
}

void RunPanel::display(const RunReport& report)
{
    showGauge(m_ui->cpuText, m_ui->cpuBar, report.cpu);
    showGauge(m_ui->memoryText, m_ui->memoryBar, report.memory);
    style::setTextOrHide(m_ui->warning, report.warning);
    showFile(m_ui->outputTitle, m_ui->output, report.outputPath, report.output);
    showFile(m_ui->errorsTitle, m_ui->errors, report.errorPath, report.errors);
    setVisible(m_hasRealJob);
}

} // namespace toroid
