// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/page.h"
#include "models/flat_projection.h"
#include "models/space_projection.h"

#include <QVariantAnimation>

namespace Ui {
class MachinePage;
}

namespace toroid {

class NodeMap;

/// The torus, or for any other cluster the node map.
class MachinePage : public Page {
    Q_OBJECT

public:
    MachinePage(Session& session, Selection& selection, QWidget* parent = nullptr);
    ~MachinePage() override;

    [[nodiscard]] TorusProjection& projection();

protected:
    void refresh() override;

private:
    void showProjection();
    void explode(bool exploded);

    std::unique_ptr<Ui::MachinePage> m_ui;
    TorusModel m_torus;
    SpaceProjection m_space;
    FlatProjection m_flat;
    NodeMap* m_map;
    QVariantAnimation m_explosion;
};

} // namespace toroid
