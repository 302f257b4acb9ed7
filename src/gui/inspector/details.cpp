// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/details.h"

#include "cluster/job_reservations.h"
#include "cluster/run_usage.h"
#include "cluster/tracked_resources.h"
#include "forecast/run_ending.h"
#include "gui/actions/choices.h"
#include "gui/kit/front_end_condition.h"
#include "gui/kit/node_condition.h"
#include "gui/kit/partition_condition.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <ranges>

namespace toroid {
namespace {

QStringList sharingRules(const Partition& partition)
{
    QStringList rules;
    if (partition.overSubscribe.mode == OverSubscribe::Mode::Exclusive)
        rules.append(Details::tr("one job per node"));
    if (partition.exclusiveTopology)
        rules.append(Details::tr("one job per block"));
    else if (partition.exclusiveUser)
        rules.append(Details::tr("one user per node"));
    if (partition.leastLoadedFirst)
        rules.append(Details::tr("least loaded first"));
    if (partition.maxCpusPerNode < anyCpuCount)
        rules.append(Details::tr("%n CPU(s) of each node", nullptr, partition.maxCpusPerNode));
    if (partition.maxCpusPerSocket < anyCpuCount)
        rules.append(Details::tr("%n CPU(s) of each socket", nullptr, partition.maxCpusPerSocket));
    return rules;
}

QString memoryRuleText(const MemoryRule& rule)
{
    if (rule.megabytes == 0)
        return {};
    return (rule.perCpu ? Details::tr("%1 per CPU") : Details::tr("%1 per node")).arg(Wording::memory(rule.megabytes));
}

QString gpuDefaultsText(const GpuDefaults& defaults)
{
    QStringList parts;
    if (defaults.cpus > 0)
        parts.append(Details::tr("%n CPU(s)", nullptr, defaults.cpus));
    if (defaults.memoryMb > 0)
        parts.append(Wording::memory(defaults.memoryMb));
    return parts.join(QStringLiteral(", "));
}

} // namespace

void Details::add(const QString& name, const QString& value)
{
    if (!value.isEmpty())
        facts.append({name, value});
}

void Details::addHostList(const std::string& hostList, const ClusterConfig& config)
{
    // A zero-width space after each comma lets the label wrap there.
    add(config.traits().nodesHoldComputeNodes ? tr("Midplanes") : tr("Nodes"),
        toQString(hostList).replace(u',', QStringLiteral(",\u200B")));
}

void Details::addSteps(const std::vector<Step>& steps, Time now)
{
    constexpr std::size_t maxShown = 8;
    if (steps.size() > maxShown)
        add(tr("Steps"), Wording::number(std::ssize(steps)));
    for (const auto& step : std::span(steps).last(std::min(steps.size(), maxShown))) {
        QStringList parts{toQString(step.name), Wording::state(step.state), tr("%n task(s)", nullptr, step.tasks),
                          Wording::duration(step.ended.value_or(now) - step.started)};
        if (step.ended && step.exitCode != 0)
            parts.append(tr("exit code %1").arg(step.exitCode));
        if (step.measured.signal != 0 && step.state == JobState::Failed)
            parts.append(tr("signal %1").arg(step.measured.signal));
        add(step.number == batchStep ? tr("Batch step") : tr("Step %1").arg(step.number),
            parts.join(QStringLiteral(", ")));
    }
}

void Details::linkJobs(const QString& heading, const std::vector<JobId>& ids, const ClusterState& cluster)
{
    constexpr std::size_t maxLinks = 6;
    linksTitle =
        ids.size() > maxLinks ? tr("%1 (%2)").arg(heading, Wording::share(maxLinks, std::ssize(ids))) : heading;
    for (const JobId id : ids | std::views::take(maxLinks)) {
        if (const auto* job = cluster.jobs.find(id)) {
            links.append(
                {tr("%1  %2, of %3")
                     .arg(toQString(job->label()), toQString(job->request->name), toQString(job->request->user)),
                 id});
        }
    }
}

void Details::addExplanation(const Explanation& explanation, const ClusterState& cluster)
{
    note = Wording::withMoments(explanation.obstacle);
    advice = Wording::withMoments(joined(explanation.advice, "\n"));
    linkJobs(tr("In the way"), explanation.jobsInTheWay, cluster);
    if (!explanation.reservation.empty())
        links.append({tr("Reservation %1").arg(toQString(explanation.reservation)), {}, explanation.reservation});
    if (const auto start = explanation.expectedStart; start && *start > cluster.now)
        note +=
            u'\n'
            + tr("Expected to start %1, in %2.").arg(Wording::moment(*start), Wording::duration(*start - cluster.now));
}

Details Details::ofJobs(const std::vector<JobId>& ids, const ClusterState& state)
{
    std::map<JobState, int> states;
    std::set<std::string> users;
    std::int64_t units = 0;
    std::int64_t gpus = 0;
    int count = 0;
    for (const JobId id : ids) {
        if (const auto* job = state.jobs.find(id)) {
            ++count;
            ++states[job->state];
            users.insert(job->request->user);
            units += state.config->unitsOf(job->size());
            gpus += gpuCountIn(job->size().gres);
        }
    }
    Details details{.title = tr("%Ln job(s)", nullptr, count)};
    for (const auto& [jobState, jobs] : states)
        details.add(Wording::state(jobState), Wording::number(jobs));
    details.add(tr("Users"), Wording::list({users.begin(), users.end()}));
    details.add(tr("Size"), Wording::units(units, *state.config));
    details.add(tr("GPUs"), gpus > 0 ? Wording::number(gpus) : QString());
    details.linkJobs(tr("Selected"), ids, state);
    return details;
}

Details Details::ofNodes(const Bitset& nodes, const ClusterState& state)
{
    Details details{.title = tr("%Ln node(s)", nullptr, nodes.count())};
    details.addHostList(state.config->nodes.format(nodes), *state.config);
    std::map<NodeCondition, int> conditions;
    Load load;
    for (const int node : nodes) {
        ++conditions[NodeCondition::of(node, state)];
        const auto used = state.usedOn(node);
        load.busyUnits += state.config->unitsOf(
            {.computeNodes = used.isUsed() ? state.config->computeNodesPerNode() : 0, .cpus = used.cpus});
        load.busyMemoryMb += used.memoryMb;
        load.busyGres += used.gres;
    }
    for (const auto& [condition, count] : conditions)
        details.add(condition.name(), Wording::number(count));
    for (const auto& [name, total] : trackedResourcesOf(nodes, *state.config))
        details.add(tr("%1 in use").arg(Wording::resource(name, *state.config)),
                    Wording::resourceShare(name, busyAmountOf(name, load), total));
    return details;
}

Details Details::ofRecord(const JobRecord& record, const ClusterState& state)
{
    Details details{
        .title = tr("Job %1").arg(toQString(record.label())),
        .subtitle = toQString(record.name),
        .state = Wording::state(record.state),
        .stateColour = Theme::instance().colourOf(record.state),
    };
    details.add(tr("User"), toQString(record.user));
    details.add(tr("Account"), toQString(record.account));
    details.add(tr("QOS"), toQString(record.details.qos));
    details.add(tr("Partition"), toQString(record.partition));
    details.add(tr("Size"), Wording::size(record.computeNodes, *state.config));
    if (state.config->select.sharesNodes())
        details.add(tr("CPUs"), Wording::number(record.cpus));
    if (record.details.tres.has("mem"))
        details.add(tr("Memory"), Wording::memory(record.details.tres["mem"]));
    details.add(tr("GPUs"), Wording::counts(gpusOf(record)));
    details.addHostList(record.nodeList, *state.config);
    details.add(tr("Reservation"), toQString(record.details.reservation));
    details.add(tr("Block"), toQString(record.details.block));
    if (const auto connections = parseConnections(record.connections);
        connections && state.config->torus && record.computeNodes > state.config->computeNodesPerNode())
        details.add(tr("Wiring"), Wording::connections(state.config->blueGene().fromUserOrder(*connections)));
    details.add(tr("Submitted"), Wording::moment(record.submitted));
    const auto waited = Wording::duration(record.waited(state.now));
    details.add(tr("Waited"), record.backfilled ? tr("%1, backfilled").arg(waited) : waited);
    if (record.started) {
        details.add(tr("Started"), Wording::moment(*record.started));
        details.add(tr("Ran"), Wording::duration(record.elapsed(state.now)));
    }
    details.add(tr("Time limit"), Wording::duration(record.timeLimit));
    details.add(tr("Ended"), Wording::moment(record.ended));
    details.add(tr("Exit code"), record.exitCode != 0 ? QString::number(record.exitCode) : QString());
    const auto& measured = record.details.measured;
    details.note = record.ended && record.state != JobState::Completed ? toQString(describeEnding(record)) : QString();
    details.add(tr("Signal"), measured.signal != 0 ? QString::number(measured.signal) : QString());
    details.addSteps(record.details.steps, state.now);
    details.addJobPower(record, state.now);
    details.add(tr("Submitted with"), toQString(record.details.submitLine));
    details.add(tr("Comment"), toQString(record.comment));
    return details;
}

Details Details::ofJob(const Job& job, const ClusterState& state)
{
    auto details = ofRecord(recordOf(job, state), state);
    if (job.isPending())
        details.note = tr("%1.").arg(Wording::shortReason(job));

    if (const auto& frontEnd = job.allocation.frontEnd; !frontEnd.empty())
        details.links.append({.text = tr("Front end %1").arg(toQString(frontEnd)), .frontEnd = frontEnd});
    if (job.isRunning() && job.terms.timeLimit < unlimited)
        details.progress =
            std::chrono::duration<double>(job.elapsed(state.now)) / std::max(job.terms.timeLimit, Seconds(1));
    auto otherGres = job.size().gres;
    std::erase_if(otherGres.items, [](const Count& gres) { return isGpu(gres.name); });
    details.add(tr("GRES"), Wording::counts(otherGres));
    details.addJobRequest(*job.request);
    details.addJobModes(job, state);
    details.addJobBoot(job, state);
    details.add(tr("Depends on"), toQString(formatDependencies(job.dependencies)));
    if (job.isPending() && state.config->priority.multifactor)
        details.add(tr("Priority"), Wording::number(job.terms.priority));
    details.add(tr("Suspended"), Wording::moment(job.suspendedSince));

    details.add(tr("Restarts"), job.restarts > 0 ? QString::number(job.restarts) : QString());
    return details;
}

Details Details::ofJobWithoutRecord(const JobReference& reference, const ClusterState& state,
                                    const ClusterState& present)
{
    // A low id doesn't prove an earlier submission, as the ids of imported and recorded jobs need not rise.
    const bool comesLater = reference.id > state.lastJobId || !present.jobsNamed(reference).empty();
    return {.title = tr("Job %1").arg(toQString(formatJobReference(reference))),
            .note = comesLater ? tr("It hasn't been submitted yet at this moment.")
                               : tr("The history has no record of it up to this moment. It may have been pruned, or "
                                    "never recorded.")};
}

Details Details::ofNode(int node, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto& status = state.statusOf(node);
    const auto condition = NodeCondition::of(node, state);
    Details details{
        .title = toQString(config.nodes[node].name),
        .state = condition.name(),
        .stateColour = condition.colour(),
        .note = toQString(status.reason),
    };
    if (config.torus) {
        const auto at = config.torus->shape.coordinateOf(node);
        details.subtitle = tr("Midplane at A %1, X %2, Y %3, Z %4").arg(at[0]).arg(at[1]).arg(at[2]).arg(at[3]);
        details.add(tr("Size"), Wording::size(config.computeNodesPerNode(), config));
    }
    const auto nodeConfig = state.currentNodeConfig(node);
    const auto used = state.usedOn(node);
    details.add(tr("CPUs in use"), Wording::share(used.cpus, nodeConfig.cpus));
    if (config.traits().allocatesWithinNodes) {
        details.subtitle = tr("Sockets %1, cores %2, threads %3")
                               .arg(nodeConfig.sockets)
                               .arg(nodeConfig.sockets * nodeConfig.coresPerSocket)
                               .arg(nodeConfig.sockets * nodeConfig.coresPerSocket * nodeConfig.threadsPerCore);
        details.add(tr("Memory"),
                    tr("%1 of %2").arg(Wording::memory(used.memoryMb), Wording::memory(nodeConfig.memoryMb)));
    }
    details.add(tr("Temporary disk"), nodeConfig.tmpDiskMb > 0 ? Wording::memory(nodeConfig.tmpDiskMb) : QString());
    details.add(tr("GRES"), NodeCondition::gresInUse(node, hbmInUse(state)[node], state));
    details.addNodeBoot(node, state);
    details.addNodeFeatures(node, state);
    details.addNodePower(node, state);
    details.add(tr("Partitions"), Wording::list(partitionsOf(node, state)));
    details.add(tr("Weight"), nodeConfig.weight != 1 ? Wording::number(nodeConfig.weight) : QString());
    details.add(tr("Set by"), toQString(status.setBy));
    details.add(tr("Since"), Wording::moment(status.since));

    std::vector<JobId> ids;
    std::ranges::transform(state.jobsOn(node), std::back_inserter(ids), &Job::id);
    details.linkJobs(tr("On this node"), ids, state);
    if (const auto* reservation = state.reservationOn(node))
        details.links.append({tr("Reservation %1").arg(toQString(reservation->name)), {}, reservation->name});
    return details;
}

Details Details::ofPartition(const Partition& partition, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto use = PartitionUse::of(partition, state);
    Details details{
        .title = toQString(partition.name),
        .subtitle = partition.isDefault ? tr("The default partition") : tr("Partition"),
        .state = Wording::state(partition.state),
        .stateColour = partitionColour(partition.state),
    };
    details.add(tr("Size"),
                Wording::size(std::int64_t{partition.nodes.count()} * config.computeNodesPerNode(), config));
    details.addHostList(config.nodes.format(partition.nodes), config);
    details.add(tr("CPUs in use"), Wording::share(use.busyCpus, use.cpus));
    details.add(tr("GPUs in use"), use.gpus > 0 ? Wording::share(use.busyGpus, use.gpus) : QString());
    details.add(tr("Jobs"),
                tr("%1 running, %2 waiting").arg(Wording::number(use.running), Wording::number(use.waiting)));
    details.add(tr("Time limit"), Wording::duration(partition.maxTime));
    details.add(tr("Default time"), partition.defaultTime ? Wording::duration(*partition.defaultTime) : QString());
    details.add(tr("Smallest job"), partition.minNodes > 1 ? Wording::size(partition.minNodes, config) : QString());
    details.add(tr("Largest job"),
                partition.maxNodes < anyNodeCount ? Wording::size(partition.maxNodes, config) : QString());
    details.add(tr("Priority tier"), Wording::number(partition.priorityTier));
    details.add(tr("QOS"), toQString(partition.qos));
    details.add(tr("Sharing"), sharingRules(partition).join(QStringLiteral(", ")));
    details.add(tr("Default memory"), memoryRuleText(partition.defaultMemory));
    details.add(tr("Most memory"), memoryRuleText(partition.maxMemory));
    details.add(tr("Per GPU"), gpuDefaultsText(partition.gpuDefaults));
    details.add(tr("Grace time"), partition.graceTime > Seconds() ? Wording::duration(partition.graceTime) : QString());
    details.add(tr("Topology"), toQString(partition.topology));
    details.add(tr("For accounts"), Wording::list(partition.access.allowAccounts));
    details.add(tr("Not accounts"), Wording::list(partition.access.denyAccounts));
    details.add(tr("For groups"), Wording::list(partition.access.allowGroups));
    details.add(tr("For QOS"), Wording::list(partition.access.allowQos));
    details.add(tr("Not QOS"), Wording::list(partition.access.denyQos));
    return details;
}

Details Details::ofReservation(const Reservation& reservation, const ClusterState& state)
{
    const auto& config = *state.config;
    const bool active = reservation.isActive(state.now);
    Details details{
        .title = toQString(reservation.name),
        .subtitle = tr("Reservation"),
        .state = active                                ? tr("Active")
                 : reservation.span.until <= state.now ? tr("Overrun")
                                                       : tr("Upcoming"),
        .stateColour = active ? Theme::instance().success() : Theme::instance().mutedText(),
    };
    details.add(tr("From"), Wording::moment(reservation.span.from));
    details.add(tr("Until"), Wording::moment(reservation.span.until));
    details.add(tr("Length"), Wording::duration(reservation.span.length()));
    details.add(tr("Size"), Wording::reserved(reservation, config));
    details.addHostList(formatPlaces(reservation.places(), config), config);
    details.add(tr("Users"), Wording::list(reservation.users));
    details.add(tr("Accounts"), Wording::list(reservation.accounts));
    details.add(tr("Groups"), Wording::list(reservation.groups));
    details.add(tr("QOS"), Wording::list(reservation.qos));
    details.add(tr("Partitions"), Wording::list(reservation.allowedPartitions));
    details.add(tr("Features"), toQString(reservation.features));
    details.add(tr("Flags"), Wording::list(listItems(formatReservationFlags(reservation.flags))));

    std::vector<JobId> ids;
    for (const auto* job : state.jobs.all()) {
        if (!job->isFinished() && namesReservation(*job->request, reservation.name))
            ids.push_back(job->id);
    }
    details.linkJobs(tr("Its jobs"), ids, state);
    return details;
}

Details Details::ofFrontEnd(const std::string& name, const ClusterState& state)
{
    const auto& status = state.statusOfFrontEnd(name);
    const auto [condition, jobs] = FrontEndCondition::of(name, state);
    Details details{
        .title = toQString(name),
        .subtitle = tr("Front end"),
        .state = condition.name(),
        .stateColour = condition.colour(),
        .note = toQString(status.reason),
    };
    if (state.lacksFrontEnd())
        details.advice = tr("No front end is in service, so no job can start.");
    std::int64_t computeNodes = 0;
    for (const JobId id : jobs)
        computeNodes += state.job(id).size().computeNodes;
    details.add(tr("Running jobs"), Wording::share(std::ssize(jobs), std::ssize(state.index.running)));
    details.add(tr("They hold"), jobs.empty() ? QString() : Wording::size(computeNodes, *state.config));
    details.add(tr("Set by"), toQString(status.setBy));
    details.add(tr("Since"), Wording::moment(status.since));
    const auto& allSettings = state.config->frontEndSettings;
    if (const auto found = std::ranges::find(allSettings, name, &FrontEndSettings::name); found != allSettings.end()) {
        details.add(tr("For users"), Wording::list(found->allowUsers));
        details.add(tr("Not users"), Wording::list(found->denyUsers));
        details.add(tr("For groups"), Wording::list(found->allowGroups));
        details.add(tr("Not groups"), Wording::list(found->denyGroups));
    }
    details.linkJobs(tr("On this front end"), jobs, state);
    return details;
}

} // namespace toroid
