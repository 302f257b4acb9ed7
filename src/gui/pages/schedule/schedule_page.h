// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/throttle.h"
#include "gui/pages/page.h"
#include "gui/session/background_task.h"

namespace Ui {
class SchedulePage;
}

namespace toroid {

class ScheduleChart;

/// Shows past, running and planned jobs, and the reservations, as a Gantt chart.
class SchedulePage : public Page {
    Q_OBJECT

public:
    explicit SchedulePage(const PageContext& context);
    ~SchedulePage() override;

protected:
    void refresh() override;

private:
    void fillPartitionBox();
    void readJobs();
    void layOut(std::vector<JobRecord> finishedJobs);

    std::unique_ptr<Ui::SchedulePage> m_ui;
    ScheduleChart* m_chart;
    Throttle m_throttle;
    BackgroundTask m_layoutTask;
    /// Only one read runs at a time. If each new request replaced the running one, a slow read would never finish.
    bool m_isReading = false;
    bool m_needsRereading = false;
};

PageInfo schedulePageInfo();

} // namespace toroid
