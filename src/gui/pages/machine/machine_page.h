// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/machine/waiting_job_reporter.h"
#include "gui/pages/page.h"
#include "gui/torus/projection_2d.h"
#include "gui/torus/projection_3d.h"

#include <QVariantAnimation>

namespace Ui {
class MachinePage;
}

namespace toroid {

class MidplaneView;
class NodeMap;

/// Shows the torus and the inside of its midplanes, or the node map for a cluster without a torus.
class MachinePage : public Page {
    Q_OBJECT

public:
    explicit MachinePage(const PageContext& context);
    ~MachinePage() override;

    [[nodiscard]] TorusProjection& projection();

protected:
    void refresh() override;
    void hideEvent(QHideEvent* event) override;

private:
    void fillColouringBox(const ClusterConfig& config, bool isTorus);
    void applyColouring();
    void fillTopologyBox(const ClusterConfig& config);
    /// Passes the chosen topology to the views, and returns true if it is a torus.
    bool applyChosenTopology(const ClusterConfig& config);
    /// Chooses the first torus from topology.yaml that has some of these nodes.
    void showTorusWith(const Bitset& nodes);
    [[nodiscard]] bool canLookInside(int midplane) const;
    /// Shows the inside of the midplane, or the whole torus if none is given.
    void showMidplaneView(std::optional<int> midplane);
    void updateMidplaneTitle();
    void explode(bool exploded);
    void connectTorusTools();
    /// Sets the Slice, Isolate and Explode controls from the model and the projection, because keys change those too.
    void updateTorusTools();

    std::unique_ptr<Ui::MachinePage> m_ui;
    TorusModel m_torus;
    Projection3D m_projection3D;
    Projection2D m_projection2D;
    WaitingJobReporter m_reporter;
    NodeMap* m_map;
    MidplaneView* m_midplaneView;
    bool m_showsMidplane = false;
    /// Moves the midplanes apart and back together.
    QVariantAnimation m_explosionAnimation;
};

PageInfo machinePageInfo();

} // namespace toroid
