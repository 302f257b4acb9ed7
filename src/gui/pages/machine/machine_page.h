// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/page.h"
#include "gui/torus/flat_projection.h"
#include "gui/torus/space_projection.h"

#include <QVariantAnimation>

namespace Ui {
class MachinePage;
}

namespace toroid {

class MidplaneView;
class NodeMap;

/// The torus and the inside of its midplanes, or for any other cluster the node map.
class MachinePage : public Page {
    Q_OBJECT

public:
    MachinePage(Session& session, Selection& selection, QWidget* parent = nullptr);
    ~MachinePage() override;

    [[nodiscard]] TorusProjection& projection();

protected:
    void refresh() override;

private:
    void offerColourings(Colouring last);
    void offerTopologies(const ClusterConfig& config);
    /// Tells the pictures which topology is chosen, and says whether it is a torus.
    bool chooseTopology(const ClusterConfig& config);
    /// Without a midplane, back to the torus.
    void lookInside(std::optional<int> midplane);
    void showPlace();
    void explode(bool exploded);

    std::unique_ptr<Ui::MachinePage> m_ui;
    TorusModel m_torus;
    SpaceProjection m_space;
    FlatProjection m_flat;
    NodeMap* m_map;
    MidplaneView* m_inside;
    bool m_isInside = false;
    QVariantAnimation m_explosion;
};

} // namespace toroid
