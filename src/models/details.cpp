// SPDX-License-Identifier: GPL-3.0-only
#include "models/details.h"

#include "models/theme.h"
#include "models/wording.h"

namespace toroid {

void Details::add(const QString& name, const QString& value)
{
    if (!value.isEmpty())
        facts.append({name, value});
}

Details Details::ofCluster(const ClusterState& state)
{
    const auto& config = *state.config;
    Details details{.title = tr("Cluster"), .subtitle = toQString(config.name)};
    details.note = config.torus
                       ? tr("Select a job or a midplane to see its details, its cables and what can be done with it.")
                       : tr("Select a job to see its details and what can be done with it.");
    details.add(Wording::sizeUnit(config), Wording::number(config.computeNodeCount()));
    if (config.torus)
        details.add(tr("Midplanes"),
                    tr("%1 (%2)").arg(config.nodes.count()).arg(Wording::geometry(config.torus->shape.size)));
    details.add(tr("Policy"), Wording::policy(config));
    QStringList partitions;
    for (const auto& partition : state.partitions)
        partitions.append(toQString(partition.name));
    details.add(tr("Partitions"), partitions.join(QStringLiteral(", ")));
    details.add(tr("History from"), Wording::moment(state.origin));
    details.add(tr("Jobs so far"), Wording::number(state.submissionCount));
    return details;
}

Details Details::ofRecord(const JobRecord& record, const ClusterState& state)
{
    Details details{
        .title = tr("Job %1").arg(record.id),
        .subtitle = toQString(record.name),
        .state = Wording::state(record.state),
        .stateColour = Theme::instance().colourOf(record.state),
    };
    details.add(tr("User"), toQString(record.user));
    details.add(tr("Account"), toQString(record.account));
    details.add(tr("Partition"), toQString(record.partition));
    details.add(tr("Size"), Wording::size(record.computeNodes, *state.config));
    // A list may break after its commas.
    details.add(state.config->torus ? tr("Midplanes") : tr("Nodes"),
                toQString(record.nodeList).replace(u',', QStringLiteral(",\u200B")));
    if (const auto connections = parseConnections(record.connections))
        details.add(tr("Wiring"), Wording::connections(*connections));
    details.add(tr("Submitted"), Wording::moment(record.submitted));
    const auto waited = Wording::duration(record.waited(state.now));
    details.add(tr("Waited"), record.backfilled ? tr("%1, backfilled").arg(waited) : waited);
    if (record.started) {
        details.add(tr("Started"), Wording::moment(*record.started));
        details.add(tr("Ran"), Wording::duration(record.elapsed(state.now)));
    }
    details.add(tr("Time limit"), Wording::duration(record.timeLimit));
    details.add(tr("Ended"), record.ended ? Wording::moment(*record.ended) : QString());
    details.add(tr("Exit code"), record.exitCode != 0 ? QString::number(record.exitCode) : QString());
    details.add(tr("Comment"), toQString(record.comment));
    return details;
}

Details Details::ofJob(const Job& job, const ClusterState& state)
{
    auto details = ofRecord(recordOf(job, state), state);
    if (job.isPending())
        details.note = Wording::whyWaiting(job, state);
    if (job.isRunning() && job.terms.timeLimit < unlimited)
        details.progress =
            std::chrono::duration<double>(job.elapsed(state.now)) / std::max(job.terms.timeLimit, Seconds(1));
    details.add(tr("Restarts"), job.restarts > 0 ? QString::number(job.restarts) : QString());
    return details;
}

Details Details::ofAbsentJob(JobId id)
{
    return {.title = tr("Job %1").arg(id), .note = tr("It hasn't been submitted yet at this moment.")};
}

Details Details::ofNode(int node, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto& status = state.statusOf(node);
    const auto nodeState = state.stateOf(node);
    Details details{
        .title = toQString(config.nodes[node].name),
        .state = Wording::state(nodeState),
        .stateColour =
            nodeState == NodeState::Idle ? Theme::instance().mutedText() : Theme::instance().colourOf(nodeState),
        .note = toQString(status.reason),
    };
    if (config.torus) {
        const auto at = config.torus->shape.coordinateOf(node);
        details.subtitle = tr("Midplane at A %1, X %2, Y %3, Z %4").arg(at[0]).arg(at[1]).arg(at[2]).arg(at[3]);
        details.add(tr("Size"), Wording::size(config.computeNodesPerNode(), config));
    }
    details.add(tr("CPUs"), Wording::number(config.nodes[node].cpus));
    if (const auto* job = state.jobOn(node))
        details.add(tr("Job"), QString::number(job->id));
    details.add(tr("Set by"), toQString(status.setBy));
    details.add(tr("Since"), status.since ? Wording::moment(*status.since) : QString());
    return details;
}

} // namespace toroid
