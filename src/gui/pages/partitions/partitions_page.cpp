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
{
    const auto* createButton = addCreateButton(tr("New Partition…"));
    connect(createButton, &QPushButton::clicked, &clusterActions(), &ClusterActions::createPartition);
}

void PartitionsPage::readRows()
{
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
