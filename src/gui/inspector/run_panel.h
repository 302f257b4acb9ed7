// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/job_inspection.h"
#include "gui/inspector/run_report.h"
#include "gui/kit/throttle.h"
#include "gui/session/session.h"

#include <QWidget>

namespace Ui {
class RunPanel;
}

namespace toroid {

/// The part of the inspector that shows a job's CPU and memory use, the end of its output, and its script.
class RunPanel : public QWidget {
    Q_OBJECT

public:
    explicit RunPanel(Session& session, QWidget* parent = nullptr);
    ~RunPanel() override;

    /// Shows this job, or hides the panel if there is none. While the job runs, further calls read its files again.
    void follow(const std::optional<JobRecord>& record);
    /// Returns null until the job that is followed has been looked up.
    [[nodiscard]] const JobInspection* inspection() const { return m_inspection ? &*m_inspection : nullptr; }

signals:
    void inspected();

private:
    void readRealCluster(bool isFirstTime);
    void display(const std::optional<RunProgress>& progress);

    std::unique_ptr<Ui::RunPanel> m_ui;
    Session& m_session;
    std::optional<JobRecord> m_record;
    std::optional<JobInspection> m_inspection;
    BackgroundTask m_historyTask;
    /// Files and a real Slurm may be slow, so they have a thread of their own.
    BackgroundTask m_clusterTask;
    Throttle m_rereadThrottle;
    std::weak_ptr<const Snapshot> m_lastReadSnapshot;
};

} // namespace toroid
