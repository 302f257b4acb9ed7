// SPDX-License-Identifier: GPL-3.0-only
#include "gui/actions/form_controller.h"

#include "gui/actions/impact_label.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>

namespace toroid {

FormController::FormController(QDialog* dialog, const Widgets& widgets, Session& session,
                               std::function<FormCommand()> command)
    : QObject(dialog)
    , m_dialog(dialog)
    , m_unlockButton(widgets.buttons->addButton(tr("Unlock"), QDialogButtonBox::ResetRole))
    , m_widgets(widgets)
    , m_session(session)
    , m_buildCommand(std::move(command))
    , m_previewTask(session.worker())
{
    widgets.commandLine->setFont(style::fixedFont());
    m_unlockButton->setObjectName("unlock");
    m_unlockButton->setAutoDefault(false);
    m_unlockButton->hide();
    connect(m_unlockButton, &QPushButton::clicked, &session, [&session] { session.setUnlocked(true); });
    connect(widgets.buttons, &QDialogButtonBox::accepted, this, &FormController::recheckAndRun);
    connect(widgets.buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(&session, &Session::actorChanged, this, [this] {
        if (m_dialog->isVisible())
            check();
    });
    // A form can be opened while another cluster is loading. Its fields then name the old cluster's jobs and nodes.
    connect(&session, &Session::clusterChanged, this, [this] {
        if (m_dialog->isVisible())
            m_dialog->reject();
    });
}

void FormController::check()
{
    const auto command = m_buildCommand();
    m_widgets.commandLine->setPlainText(toQString(shellText(command.words, command.input)));
    m_previewTask.run(
        [command, snapshot = m_session.snapshot(), caller = withInput(m_session.caller(), command.input)] {
            if (!command.problem.text.isEmpty())
                return Preview();
            Preview preview{dryRun(command.words, snapshot->present, caller), snapshot->judge(command.words)};
            if (command.predict && (preview.judgement.obstacle.empty() || preview.judgement.needsUnlocking))
                preview.prediction = command.predict(preview.dryRun, *snapshot, caller);
            return preview;
        },
        [this, problem = command.problem](const Preview& preview) { showPreview(preview, problem); });
}

Verdict FormController::makeVerdict(const Preview& preview) const
{
    const auto& judgement = preview.judgement;
    if (!judgement.obstacle.empty() && !judgement.needsUnlocking)
        return {Wording::sentence(judgement.obstacle), VerdictLevel::Error};

    const bool isLive = m_session.isLive();
    const auto& result = preview.dryRun;
    QStringList lines;
    auto level = VerdictLevel::Warning;
    if (const auto& error = result.command.error) {
        // The emulator doesn't know all of a real Slurm's rules, so the user may send the command anyway.
        lines.append(isLive ? Wording::expectedRefusal(toQString(error->message())) : toQString(error->message()));
        level = isLive ? VerdictLevel::Warning : VerdictLevel::Error;
    } else if (!result.command.messages.empty()) {
        lines.append(toQString(result.command.messages).trimmed());
    } else if (result.stopped.empty() && !preview.prediction.isWarning) {
        level = VerdictLevel::Note;
    }
    if (!result.stopped.empty())
        lines.append(tr("This stops these jobs:\n%1").arg(Wording::jobs(result.stopped, result.before)));
    if (!preview.prediction.text.isEmpty())
        lines.append(preview.prediction.text);
    if (lines.isEmpty())
        lines.append(isLive ? tr("This should stop no job.") : tr("This is accepted, and stops no job."));
    if (judgement.needsUnlocking)
        lines.append(tr("This is a preview. To send it, choose Unlock."));
    return {lines.join(u'\n'), level};
}

void FormController::showPreview(const Preview& preview, const Verdict& problem)
{
    const bool isComplete = problem.text.isEmpty();
    const auto verdict = isComplete ? makeVerdict(preview) : problem;
    const auto& result = preview.dryRun;
    m_announcedStoppedJobs = result.stopped;
    m_widgets.buttons->button(QDialogButtonBox::Ok)
        ->setEnabled(isComplete && verdict.level != VerdictLevel::Error && !preview.judgement.needsUnlocking);
    m_unlockButton->setVisible(preview.judgement.needsUnlocking);
    if (m_widgets.impact != nullptr && isComplete && result.command.succeeded)
        m_widgets.impact->preview(result.before, result.after);
    else if (m_widgets.impact != nullptr)
        m_widgets.impact->clearPreview();
    emit predicted(preview.prediction);
    showVerdict(m_widgets.verdict, verdict);
}

/// The cluster may have changed since the last check. If the command would now stop a job that the verdict didn't name,
/// this shows a new verdict instead of running it.
void FormController::recheckAndRun()
{
    const auto command = m_buildCommand();
    m_widgets.buttons->setEnabled(false);
    m_session.compute<DryRunResult>(
        [words = command.words, snapshot = m_session.snapshot(),
         caller = withInput(m_session.caller(), command.input)] { return dryRun(words, snapshot->present, caller); },
        this,
        [this, command, announcedStoppedJobs = m_announcedStoppedJobs](const DryRunResult& result) {
            if (!m_dialog->isVisible()) {
                // The dialog was closed during the dry run, by the user or because another cluster was opened.
                m_widgets.buttons->setEnabled(true);
            } else if (command.problem.text.isEmpty() && std::ranges::includes(announcedStoppedJobs, result.stopped)) {
                m_session.run(command.words, this, std::bind_front(&FormController::handleCommandResult, this),
                              command.input);
            } else {
                m_widgets.buttons->setEnabled(true);
                check();
            }
        });
}

void FormController::handleCommandResult(const CommandResult& result)
{
    m_widgets.buttons->setEnabled(true);
    if (result.error) {
        showVerdict(m_widgets.verdict, {toQString(result.error->message()), VerdictLevel::Error});
        return;
    }
    m_dialog->accept();
    emit succeeded(result.reply);
}

} // namespace toroid
