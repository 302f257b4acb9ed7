// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"
#include "gui/kit/page.h"
#include "gui/kit/throttle.h"
#include "gui/pages/features/mode_summary.h"
#include "gui/pages/features/mode_table.h"

namespace Ui {
class FeaturesPage;
}

namespace toroid {

/// Shows the nodes' current modes, the modes that they are booting into, and the modes that waiting jobs need.
class FeaturesPage : public Page {
    Q_OBJECT

public:
    FeaturesPage(Session& session, Selection& selection, ClusterActions& actions);
    ~FeaturesPage() override;

    [[nodiscard]] bool appliesTo(const ClusterConfig& config) const override { return !config.modes.groups.empty(); }

protected:
    void refresh() override;

private:
    void showModes();
    void showNodes();
    void updateControls();
    void changeModes();
    void fill(QMenu& menu);

    std::unique_ptr<Ui::FeaturesPage> m_ui;
    ClusterActions& m_actions;
    ModeSummary m_summary;
    ModeTable m_table;
    Throttle m_throttle;
};

} // namespace toroid
