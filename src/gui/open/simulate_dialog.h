// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/background_task.h"
#include "studies/simulation.h"

#include <QDialog>

namespace Ui {
class SimulateDialog;
}

namespace toroid {

/// The form for `toroidctl simulate`. The simulation runs in the background, and cancelling it leaves no file.
class SimulateDialog : public QDialog {
    Q_OBJECT

public:
    /// `currentConfig` is offered as the machine to run on.
    explicit SimulateDialog(std::shared_ptr<const ClusterConfig> currentConfig, QWidget* parent = nullptr);
    ~SimulateDialog() override;

    void accept() override;
    void reject() override;

signals:
    void openRequested(const QString& path);

private:
    [[nodiscard]] SimulationSetup setup() const;
    void showCommandAndVerdict();
    void showSummary(const Result<SimulationSummary>& summary);

    std::unique_ptr<Ui::SimulateDialog> m_ui;
    std::shared_ptr<const ClusterConfig> m_currentConfig;
    bool m_isFinished = false;
    BackgroundTask m_task;
};

} // namespace toroid
