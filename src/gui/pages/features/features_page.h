// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/kit/throttle.h"
#include "gui/pages/features/mode_summary.h"
#include "gui/pages/features/mode_table.h"
#include "gui/pages/page.h"

namespace Ui {
class FeaturesPage;
}

namespace toroid {

/// Shows the nodes' current modes, the modes that they are booting into, and the modes that waiting jobs need.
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
    void updateControls();
    void changeModes();

    std::unique_ptr<Ui::FeaturesPage> m_ui;
    ModeSummary m_summary;
    ModeTable m_table;
    Throttle m_throttle;
};

PageInfo featuresPageInfo();

} // namespace toroid
