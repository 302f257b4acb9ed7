// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/dry_run.h"
#include "gui/actions/verdict.h"
#include "gui/session/session.h"

class QDialog;
class QDialogButtonBox;
class QPlainTextEdit;
class QPushButton;

namespace toroid {

class ImpactLabel;

/// What a form predicts beyond the dry run's result, such as when a job would start. The text is added to the verdict.
struct Prediction {
    QString text;
    /// Where the form's job would run, if that is known.
    Resources resources;
    /// True if the command is accepted, but is unlikely to do what the user wants.
    bool isWarning = false;
};

/// The command that a form's fields describe.
struct FormCommand {
    Words words;
    /// The command's standard input.
    std::string input;
    /// Why the command can't be tried yet, such as an empty field. The text is empty if it can.
    Verdict problem;
    /// Optional. It is called on the worker thread after the dry run, even a failed one, so it must not use widgets.
    std::function<Prediction(const DryRunResult&, const Snapshot&, const Caller&)> predict;
};

/// Does what all forms that change a cluster have in common. It shows the command line, dry-runs it on the session's
/// worker thread, shows the verdict, and runs the command on OK. The dialog closes only if the command succeeds.
class FormController : public QObject {
    Q_OBJECT

public:
    struct Widgets {
        QPlainTextEdit* commandLine = nullptr;
        QLabel* verdict = nullptr;
        QDialogButtonBox* buttons = nullptr;
        /// Optional.
        ImpactLabel* impact = nullptr;
    };

    /// The dialog becomes the controller's parent. `command` reads the dialog's fields.
    FormController(QDialog* dialog, const Widgets& widgets, Session& session, std::function<FormCommand()> command);

    /// Call this whenever a field changes.
    void check();

signals:
    /// Emitted with each verdict of check(). The prediction is empty if the form made none.
    void predicted(const toroid::Prediction& prediction);
    /// Emitted after the command has succeeded and the dialog has closed.
    void succeeded(const toroid::Reply& reply);

private:
    struct Preview {
        DryRunResult dryRun;
        /// Whether the command can be sent to the live cluster.
        CommandJudgement judgement;
        Prediction prediction;
    };

    [[nodiscard]] Verdict makeVerdict(const Preview& preview) const;
    void showPreview(const Preview& preview, const Verdict& problem);
    void recheckAndRun();
    void handleCommandResult(const CommandResult& result);

    QDialog* m_dialog;
    QPushButton* m_unlockButton;
    Widgets m_widgets;
    Session& m_session;
    std::function<FormCommand()> m_buildCommand;
    BackgroundTask m_previewTask;
    /// The jobs that the verdict says will stop.
    std::vector<JobId> m_announcedStoppedJobs;
};

} // namespace toroid
