// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/background_task.h"
#include "studies/array/array_runner.h"

#include <QDialog>

namespace Ui {
class StudyDialog;
}

namespace toroid {

class Session;

/// A form for `toroidctl backtest` or `tune`, which also shows the report.
class StudyDialog : public QDialog {
    Q_OBJECT

public:
    enum class Kind : std::uint8_t { Backtest, Tuning };

    StudyDialog(Kind kind, Session& session, QWidget* parent = nullptr);
    ~StudyDialog() override;

    /// Runs the study, and leaves the dialog open for its report.
    void accept() override;
    /// Closes the dialog. A job array is first cancelled with the dialog open, as the cluster may be slow to answer.
    void reject() override;

private:
    void fillChoices();
    [[nodiscard]] TimeSpan span() const;
    [[nodiscard]] TuningSetup tuningSetup() const;
    void showCommand();
    void setBusy(bool isBusy);
    void runBacktestFrom(const std::shared_ptr<ForkPoint>& point);
    void runTuningOn(const TuningPeriods& periods);
    void showTuning(const Tuning& tuning, const StudyMessages& messages);
    /// Ends the busy state and shows the error, if there is one.
    template <class T>
    bool hasFailed(const Result<T>& result);

    std::unique_ptr<Ui::StudyDialog> m_ui;
    Kind m_kind;
    Session& m_session;
    /// The span for each item of the `period` combo box.
    std::vector<TimeSpan> m_spans;
    std::optional<ArraySetup> m_array;
    BackgroundTask m_task;
};

} // namespace toroid
