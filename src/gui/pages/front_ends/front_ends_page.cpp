// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/front_ends/front_ends_page.h"

#include "gui/kit/page_ids.h"

namespace toroid {

PageInfo frontEndsPageInfo()
{
    return {
        .id = pageId::frontEnds,
        .title = FrontEndsPage::tr("Front Ends"),
        .icon = "front-ends",
        .create = createPage<FrontEndsPage>,
        .appliesTo = [](const ClusterConfig& config) { return !config.frontEnds.empty(); },
    };
}

FrontEndsPage::FrontEndsPage(const PageContext& context)
    : TablePage(QStringLiteral("FrontEndsPage"), tr("Front Ends"), std::make_unique<FrontEndsModel>(), context)
{
}

void FrontEndsPage::readRows()
{
    updateRows([this] { frontEnds().show(session().snapshot()); });
}

ClusterActions::Actions FrontEndsPage::actionsFor(const std::vector<int>& rows)
{
    Words names;
    for (const int row : rows)
        names.push_back(frontEnds().nameAt(row));
    return clusterActions().forFrontEnds(names);
}

} // namespace toroid
