// SPDX-License-Identifier: GPL-3.0-only
// This file adds the booting of nodes and blocks to the details.
#include "gui/inspector/details.h"
#include "gui/kit/node_condition.h"
#include "gui/session/wording.h"

namespace toroid {

void Details::addJobBoot(const Job& job, const ClusterState& cluster)
{
    const auto& allocation = job.allocation;
    const bool bootsNodes = cluster.config->traits().canRebootNodes;
    if (job.isConfiguring()) {
        const auto until = Wording::moment(job.started.value_or(cluster.now) + allocation.overhead.before);
        note = bootsNodes ? tr("Its nodes are booting, until about %1. Its time limit runs from then.").arg(until)
                          : tr("Its block is booting, until about %1.").arg(until);
    }
    int rebootedNodeCount = 0;
    for (const auto& reboot : allocation.reboots)
        rebootedNodeCount += reboot.nodes.count();
    if (bootsNodes && !job.isPending() && rebootedNodeCount > 0) {
        add(tr("Booted"), Wording::size(rebootedNodeCount, *cluster.config));
        add(tr("Boot wait"), Wording::duration(allocation.overhead.before));
    }
}

void Details::addNodeBoot(int node, const ClusterState& cluster)
{
    if (const auto text = NodeCondition::bootDescription(node, cluster); !text.isEmpty())
        note = note.isEmpty() ? text : note + u'\n' + text;
}

} // namespace toroid
