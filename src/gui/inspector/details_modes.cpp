// SPDX-License-Identifier: GPL-3.0-only
// This file adds node modes and features to the details.
#include "gui/inspector/details.h"
#include "gui/session/wording.h"

namespace toroid {

void Details::addJobModes(const Job& job, const ClusterState& cluster)
{
    if (job.isPending() || job.isFinished())
        return;
    QStringList modes;
    for (const auto& group : cluster.activity.modesAfterBoots()) {
        if (!group.modes.empty() && group.nodes.intersects(job.allocation.resources.nodes))
            modes.append(Wording::list(group.modes));
    }
    add(tr("Modes"), modes.join(u'\n'));
}

void Details::addNodeFeatures(int node, const ClusterState& cluster)
{
    const auto available = Wording::list(cluster.config->nodes[node].features);
    if (cluster.activity.modesOf(node).empty()) {
        add(tr("Features"), available);
    } else {
        add(tr("Active"), Wording::list(cluster.activeFeaturesOf(node)));
        add(tr("Available"), available);
    }
}

} // namespace toroid
