// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/nodes/nodes_page.h"

#include "gui/kit/page_ids.h"
#include "gui/pages/nodes/nodes_model.h"

#include <QAbstractButton>

namespace toroid {

PageInfo nodesPageInfo()
{
    return {
        .id = pageId::nodes,
        .title = NodesPage::tr("Nodes"),
        .icon = "nodes",
        .create = createPage<NodesPage>,
    };
}

NodesPage::NodesPage(const PageContext& context)
    : TablePage(QStringLiteral("NodesPage"), tr("Nodes"), std::make_unique<NodesModel>(), context)
{
    addScope(QStringLiteral("all"), tr("All"));
    m_idleButton = addScope(QStringLiteral("idle"), tr("Idle"));
    m_busyButton = addScope(QStringLiteral("busy"), tr("In use"));
    m_outOfServiceButton = addScope(QStringLiteral("out"), tr("Out of service"));
}

void NodesPage::readRows()
{
    const auto& state = session().state();
    m_listedNodes = Bitset::filled(state.config->nodes.count());
    if (m_idleButton->isChecked())
        m_listedNodes -= state.index.busy.nodes | state.index.unavailable;
    else if (m_busyButton->isChecked())
        m_listedNodes = state.index.busy.nodes;
    else if (m_outOfServiceButton->isChecked())
        m_listedNodes = state.index.unavailable;
    updateRows([this] { static_cast<NodesModel&>(model()).show(session().snapshot()); });
}

ClusterActions::Actions NodesPage::actionsFor(const std::vector<int>& rows)
{
    Bitset nodes;
    for (const int row : rows)
        nodes.insert(row);
    return clusterActions().forNodes(nodes);
}

} // namespace toroid
