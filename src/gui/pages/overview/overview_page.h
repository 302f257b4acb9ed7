// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/throttle.h"
#include "gui/pages/page.h"

namespace Ui {
class OverviewPage;
}

namespace toroid {

/// Shows the cluster's current load, and charts of its utilisation and queue.
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(const PageContext& context);
    ~OverviewPage() override;

protected:
    void refresh() override;

private:
    void reloadChartData();

    std::unique_ptr<Ui::OverviewPage> m_ui;
    Throttle m_chartThrottle;
};

PageInfo overviewPageInfo();

} // namespace toroid
