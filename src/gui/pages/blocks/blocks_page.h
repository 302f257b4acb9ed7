// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/blocks/blocks_model.h"
#include "gui/pages/table_page.h"
#include "gui/torus/projection_2d.h"

namespace toroid {

class TorusView;

/// Shows a table of the blocks under a 2D view of their positions.
class BlocksPage : public TablePage {
    Q_OBJECT

public:
    explicit BlocksPage(const PageContext& context);
    ~BlocksPage() override;

protected:
    void readRows() override;
    void hideEvent(QHideEvent* event) override;
    [[nodiscard]] ClusterActions::Actions actionsFor(const std::vector<int>& rows) override;
    [[nodiscard]] QString emptyHint() const override
    {
        return tr("There are no blocks yet.\nOne is built for each job; or fix them with Design Blocks.");
    }

private:
    /// If `newBlock` has midplanes, the designer opens with a block on them, as if the user had just drawn it.
    void openDesigner(const Bitset& newBlock);
    [[nodiscard]] BlocksModel& blocks() const { return static_cast<BlocksModel&>(model()); }

    TorusModel m_torus;
    Projection2D m_projection2D;
    TorusView* m_view;
};

PageInfo blocksPageInfo();

} // namespace toroid
