// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/inspector/run_report.h"
#include "gui/session/session.h"

#include <QWidget>

namespace Ui {
class RunPanel;
}

namespace toroid {

/// The part of the inspector that shows a real job's CPU and memory use, and the end of its output.
class RunPanel : public QWidget {
    Q_OBJECT

public:
    explicit RunPanel(Session& session, QWidget* parent = nullptr);
    ~RunPanel() override;

    /// Shows this job, reading its files again on each call. The panel hides if there is no job, or it is emulated or
    /// hasn't started.
    void follow(const std::optional<JobRecord>& record);

private:
    void display(const RunReport& report);

    std::unique_ptr<Ui::RunPanel> m_ui;
    Session& m_session;
    BackgroundTask m_reportTask;
    bool m_hasRealJob = false;
};

} // namespace toroid
