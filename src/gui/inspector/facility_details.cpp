// SPDX-License-Identifier: GPL-3.0-only
// What Details say about modes, boots and power.
#include "gui/inspector/details.h"
#include "gui/kit/node_condition.h"
#include "gui/session/wording.h"

namespace toroid {

void Details::addPowerUse(const JobRecord& record, Time now)
{
    if (record.details.watts == 0)
        return;
    add(tr("Power"), Wording::watts(record.details.watts));
    add(tr("Frequency"),
        record.details.kilohertz > 0 ? Wording::frequency(record.details.kilohertz) : tr("full speed"));
    add(tr("Energy"), tr("%1, modelled").arg(Wording::energy(record.joules(now))));
}

void Details::addBoot(const Job& job, const ClusterState& cluster)
{
    const auto& allocation = job.allocation;
    if (job.isConfiguring()) {
        const auto until = Wording::moment(job.started.value_or(cluster.now) + allocation.overhead.before);
        note = cluster.config->torus
                   ? tr("Its block is booting, until about %1.").arg(until)
                   : tr("Its nodes are booting, until about %1. Its time limit runs from then.").arg(until);
    }
    if (cluster.config->torus || job.isPending())
        return;

    QStringList modes;
    for (const auto& some : job.isFinished() ? std::vector<NodeModes>() : cluster.activity.modesAhead()) {
        if (!some.modes.empty() && some.nodes.intersects(allocation.resources.nodes))
            modes.append(Wording::list(some.modes));
    }
    add(tr("Modes"), modes.join(u'\n'));
    int rebooted = 0;
    for (const auto& reboot : allocation.reboots)
        rebooted += reboot.nodes.count();
    if (rebooted > 0) {
        add(tr("Booted"), Wording::size(rebooted, *cluster.config));
        add(tr("Boot wait"), Wording::duration(allocation.overhead.before));
    }
}

void Details::addNodeActivity(int node, const ClusterState& cluster)
{
    if (const auto story = NodeCondition::bootStory(node, cluster); !story.isEmpty())
        note = note.isEmpty() ? story : note + u'\n' + story;
    const auto available = Wording::list(cluster.config->nodes[node].features);
    if (cluster.activity.modesOf(node).empty()) {
        add(tr("Features"), available);
    } else {
        add(tr("Active"), Wording::list(cluster.activeFeaturesOf(node)));
        add(tr("Available"), available);
    }
    if (const auto watts = cluster.wattsOfNodes(); !watts.empty())
        add(tr("Power"), Wording::watts(watts[node]));
}

} // namespace toroid
