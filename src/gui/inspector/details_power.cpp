// SPDX-License-Identifier: GPL-3.0-only
// This file adds power and energy to the details.
#include "gui/inspector/details.h"
#include "gui/session/wording.h"

namespace toroid {

void Details::addJobPower(const JobRecord& record, Time now)
{
    if (record.details.watts == 0)
        return;
    add(tr("Power"), Wording::watts(record.details.watts));
    add(tr("Frequency"),
        record.details.kilohertz > 0 ? Wording::frequency(record.details.kilohertz) : tr("full speed"));
    add(tr("Energy"), tr("%1, modelled").arg(Wording::energy(record.joules(now))));
}

void Details::addNodePower(int node, const ClusterState& cluster)
{
    if (const auto watts = cluster.wattsOfNodes(); !watts.empty())
        add(tr("Power"), Wording::watts(watts[node]));
}

} // namespace toroid
