// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/actions/cluster_actions.h"

#include <QFrame>

namespace Ui {
class PowerPanel;
}

namespace toroid {

/// Shows the cluster's power use against its cap, now and over time.
class PowerPanel : public QFrame {
    Q_OBJECT

public:
    PowerPanel(Session& session, ClusterActions& actions, QWidget* parent = nullptr);
    ~PowerPanel() override;

    void refresh();
    /// Shows or hides the chart, unless the user has already toggled it.
    void setHasRoomForChart(bool hasRoom);

private:
    void showLegend();

    std::unique_ptr<Ui::PowerPanel> m_ui;
    Session& m_session;
    bool m_hasUserToggledChart = false;
};

} // namespace toroid
