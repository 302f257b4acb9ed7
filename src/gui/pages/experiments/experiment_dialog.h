// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/background_task.h"
#include "studies/array/array_setup.h"
#include "studies/fork.h"

#include <QDialog>

namespace Ui {
class ExperimentDialog;
}

namespace toroid {

class Session;

/// The forks to run, and the moment of the history at which they start.
struct Experiment {
    Time moment;
    ForkPoint::Future future = ForkPoint::Future::Kept;
    /// The first plan is the unchanged baseline.
    std::vector<ForkPlan> plans;
    ForkPoint::FactKinds droppedFacts;
    /// If unset, the forks run on this computer.
    std::optional<ArraySetup> array;
};

/// Returns the folder in which experiments are kept unless the user names another.
QString experimentsFolder();

/// A form for `toroidctl fork` and `sweep`, starting at the displayed moment. Each change is checked on a copy of the
/// cluster as it is typed.
class ExperimentDialog : public QDialog {
    Q_OBJECT

public:
    ExperimentDialog(Session& session, QWidget* parent = nullptr);
    ~ExperimentDialog() override;

    void accept() override;

signals:
    void planned(const toroid::Experiment& experiment);

private:
    struct FormValues;

    void fillChoices(const Session& session);
    void showFacts();
    void suggestValues();
    [[nodiscard]] FormValues formValues() const;
    void validateForm();
    void showStatus(const QString& text, const char* role);

    std::unique_ptr<Ui::ExperimentDialog> m_ui;
    std::string m_historyPath;
    Time m_moment;
    /// The end time for each item of the `until` combo box.
    std::vector<Time> m_endTimes;
    std::shared_ptr<ForkPoint> m_forkPoint;
    Experiment m_validExperiment;
    BackgroundTask m_checkTask;
};

} // namespace toroid
