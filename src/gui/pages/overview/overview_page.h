// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/throttle.h"
#include "gui/pages/page.h"
#include "gui/session/background_task.h"

namespace Ui {
class OverviewPage;
}

namespace toroid {

/// Shows what needs attention, the use of each resource, and charts of utilisation and the queue.
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(const PageContext& context);
    ~OverviewPage() override;

protected:
    void refresh() override;

private:
    void showTiles();
    void reloadChartData();
    void findConcernsInBackground();
    void fillSinceBox();

    std::unique_ptr<Ui::OverviewPage> m_ui;
    Throttle m_chartThrottle;
    Throttle m_concernThrottle;
    BackgroundTask m_concernTask;
};

PageInfo overviewPageInfo();

} // namespace toroid
