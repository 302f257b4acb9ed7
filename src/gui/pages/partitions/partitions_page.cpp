// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/partitions/partitions_page.h"

#include "gui/kit/page_ids.h"

#include <QPushButton>

namespace toroid {

PageInfo partitionsPageInfo()
{
    return {
        .id = pageId::partitions,
        .title = PartitionsPage::tr("Partitions"),
        .icon = "partitions",
        .create = createPage<PartitionsPage>,
    };
}

PartitionsPage::PartitionsPage(const PageContext& context)
    : TablePage(QStringLiteral("PartitionsPage"), tr("Partitions"), std::make_unique<PartitionsModel>(), context)
    , m_create(new QPushButton(tr("New Partition…")))
{
    m_create->setObjectName("create");
    addTool(m_create);
    connect(m_create, &QPushButton::clicked, &clusterActions(), &ClusterActions::createPartition);
    connect(&session(), &Session::actorChanged, this, &PartitionsPage::refresh);
}

void PartitionsPage::readRows()
{
    m_create->setEnabled(session().mayAdminister());
    m_create->setToolTip(session().administrationObstacle());
    updateRows([this] { partitions().show(session().snapshot()); });
}

ClusterActions::Actions PartitionsPage::actionsFor(const std::vector<int>& rows)
{
    Words names;
    for (const int row : rows)
        names.push_back(partitions().partitionAt(row).name);
    return clusterActions().forPartitions(names);
}

} // namespace toroid
