// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/kit/throttle.h"
#include "gui/pages/features/mode_summary.h"
#include "gui/pages/features/mode_table.h"
#include "gui/pages/features/mode_trend.h"
#include "gui/pages/page.h"

namespace Ui {
class FeaturesPage;
}

namespace toroid {

/// Shows the nodes by their features. On a cluster with modes, it also compares the nodes in each mode with what
/// waiting jobs want, now and over time.
class FeaturesPage : public Page {
    Q_OBJECT

public:
    explicit FeaturesPage(const PageContext& context);
    ~FeaturesPage() override;

protected:
    void refresh() override;

private:
    void showModes();
    void showNodes();
    void showTrend();
    void updateControls();
    void changeModes();

    std::unique_ptr<Ui::FeaturesPage> m_ui;
    ModeSummary m_summary;
    ModeTable m_table;
    ModeTrend m_trend;
    Throttle m_modesThrottle;
    Throttle m_trendThrottle;
};

PageInfo featuresPageInfo();

} // namespace toroid
