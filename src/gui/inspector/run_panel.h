// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/inspector/run_report.h"
#include "gui/session/inquiry.h"

#include <QWidget>

namespace Ui {
class RunPanel;
}

namespace toroid {

/// The inspector's view of a job that really runs: its use against its request, and the end of its output.
class RunPanel : public QWidget {
    Q_OBJECT

public:
    explicit RunPanel(Session& session, QWidget* parent = nullptr);
    ~RunPanel() override;

    /// It hides for no job, and for one that is emulated or hasn't started. Each call reads the files again.
    void follow(const std::optional<JobRecord>& record);

private:
    void display(const RunReport& report);

    std::unique_ptr<Ui::RunPanel> m_ui;
    Session& m_session;
    Inquiry<RunReport> m_report;
    bool m_isWanted = false;
};

} // namespace toroid
