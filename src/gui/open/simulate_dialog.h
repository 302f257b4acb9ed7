// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/simulation.h"

#include <QDialog>
#include <QThreadPool>

#include <atomic>

namespace Ui {
class SimulateDialog;
}

namespace toroid {

/// `toroidctl simulate` as a form. It runs in the background, and Cancel leaves no file.
class SimulateDialog : public QDialog {
    Q_OBJECT

public:
    /// `current` is offered as the machine to run on.
    explicit SimulateDialog(std::shared_ptr<const ClusterConfig> current, QWidget* parent = nullptr);
    ~SimulateDialog() override;

    void accept() override;
    void reject() override;

signals:
    void openRequested(const QString& path);

private:
    [[nodiscard]] SimulationSetup setup() const;
    void check();
    void start();
    void finish(const Result<SimulationSummary>& summary);
    void showVerdict(const QString& text, bool acceptable);

    std::unique_ptr<Ui::SimulateDialog> m_ui;
    std::shared_ptr<const ClusterConfig> m_current;
    bool m_finished = false;
    std::atomic<bool> m_cancelled = false;
    QThreadPool m_worker;
};

} // namespace toroid
