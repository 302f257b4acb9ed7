// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/blocks/blocks_page.h"

#include "gui/actions/cluster_actions.h"
#include "gui/kit/page_ids.h"
#include "gui/pages/blocks/block_designer.h"
#include "gui/torus/torus_view.h"

#include <QPushButton>

namespace toroid {

PageInfo blocksPageInfo()
{
    return {
        .id = pageId::blocks,
        .title = BlocksPage::tr("Blocks"),
        .icon = "blocks",
        .create = createPage<BlocksPage>,
        .appliesTo = [](const ClusterConfig& config) { return config.torus.has_value(); },
    };
}

BlocksPage::BlocksPage(const PageContext& context)
    : TablePage(QStringLiteral("BlocksPage"), tr("Blocks"), std::make_unique<BlocksModel>(), context)
    , m_torus(selection())
    , m_projection2D(m_torus)
    , m_view(new TorusView)
{
    m_torus.setColouring(Colouring::ByBlock);
    m_view->setAccessibleName(tr("The blocks on the torus"));
    addPicture(m_view);
    sortBy(BlocksModel::Midplanes);

    const auto* designButton = addButton(QStringLiteral("design"), tr("Design Blocks…"));
    connect(designButton, &QPushButton::clicked, this, [this] { openDesigner({}); });
    connect(&m_torus, &TorusModel::blockRequested, this, &BlocksPage::openDesigner);
    connect(&m_torus, &TorusModel::reservationRequested, &clusterActions(), &ClusterActions::createReservation);
    connect(&clusterActions(), &ClusterActions::blockDesignRequested, this, &BlocksPage::openDesigner);
}

void BlocksPage::openDesigner(const Bitset& newBlock)
{
    // The designer edits the present configuration, but a replay may show a machine of another shape or kind.
    if (!session().snapshot()->present.config->torus)
        return;
    auto* designer = new BlockDesigner(session(), this);
    auto& designerTorus = *designer->projection().torus();
    const auto& shownTorus = session().state().config->torus;
    if (!newBlock.empty() && shownTorus && shownTorus->shape == designerTorus.shape()) {
        designerTorus.selectCells(newBlock);
        designerTorus.activate();
    }
    designer->open();
}

BlocksPage::~BlocksPage()
{
    // The QML scene refers to this page's members, so destroy it first.
    delete m_view;
}

void BlocksPage::hideEvent(QHideEvent* event)
{
    m_torus.pause();
    TablePage::hideEvent(event);
}

void BlocksPage::readRows()
{
    m_torus.setMayAdminister(session().mayAdminister());
    m_torus.setSnapshot(session().snapshot());
    m_view->display(m_projection2D);
    updateRows([this] { blocks().show(session().snapshot()); });
}

ClusterActions::Actions BlocksPage::actionsFor(const std::vector<int>& rows)
{
    Words names;
    for (const int row : rows)
        names.push_back(blocks().blockAt(row).name);
    return clusterActions().forBlocks(names);
}

} // namespace toroid
