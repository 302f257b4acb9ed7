// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/partitions/partitions_page.h"

#include <QPushButton>

namespace toroid {

PartitionsPage::PartitionsPage(Session& session, Selection& selection, ClusterActions& actions)
    : TablePage(QStringLiteral("PartitionsPage"), tr("Partitions"), std::make_unique<PartitionsModel>(), session,
                selection)
    , m_actions(actions)
    , m_create(new QPushButton(tr("New Partition…")))
{
    m_create->setObjectName("create");
    addTool(m_create);
    connect(m_create, &QPushButton::clicked, &actions, &ClusterActions::createPartition);
    connect(&session, &Session::actorChanged, this, &PartitionsPage::refresh);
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
    return m_actions.forPartitions(names);
}

} // namespace toroid
