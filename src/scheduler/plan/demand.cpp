// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/plan/demand.h"

#include "cluster/gres_needs.h"
#include "cluster/job_reservations.h"
#include "hardware/network/switch_plugin.h"
#include "scheduler/plan/placement_rules.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

MemoryRule ruleOrFallback(const MemoryRule& rule, const MemoryRule& fallback)
{
    return rule.megabytes > 0 ? rule : fallback;
}

bool hasGresPer(GresRequest::Per per, const JobRequest& request)
{
    return std::ranges::count(request.gres, per, &GresRequest::per) > 0;
}

/// Gives the job enough CPUs on each node for its memory. Newer releases divide them among the node's tasks, which may
/// leave each task fewer than it asked for.
void raiseCpusOnEachNode(NodeSharingRules& use, std::int64_t cpus, const JobRequest& request, SlurmVersion version)
{
    if (cpus <= std::max<std::int64_t>(use.minCpus, std::int64_t{use.cpusPerTask} * std::max(1, request.tasksPerNode)))
        return;
    use.minCpus = static_cast<int>(cpus);
    if (version < SlurmVersion{24, 11})
        return;
    const std::int64_t nodes = request.tasksPerNode > 0 ? 1 : std::max(1, request.minNodes);
    const std::int64_t tasks = request.tasksPerNode > 0 ? request.tasksPerNode : request.tasks;
    use.cpusPerTask = static_cast<int>(
        std::min<std::int64_t>(tasks > 0 ? dividedRoundingUp(cpus * nodes, tasks) : cpus, anyNodeCount));
    if (tasks > 0)
        use.minCpus = static_cast<int>(std::min<std::int64_t>(use.cpusPerTask * tasks / nodes, anyNodeCount));
}

/// As in Slurm, a job that wants more than MaxMemPerCPU is given more CPUs to make up for it.
void applyMaxMemory(NodeSharingRules& use, const JobRequest& request, const Partition& partition,
                    const ClusterConfig& config)
{
    const auto maxMemory = ruleOrFallback(partition.maxMemory, config.select.maxMemory);
    if (maxMemory.megabytes == 0)
        return;
    if (use.allMemory && !(request.allMemory && maxMemory.perCpu)) {
        use.allMemory = false;
        use.memory = maxMemory;
    }
    // For `--mem=0`, Slurm goes by the partition's first node.
    const bool countsWholeNode = use.allMemory && !partition.nodes.empty();
    const auto megabytes =
        countsWholeNode ? config.nodes[*partition.nodes.begin()].effectiveMemoryMb() : use.memory.megabytes;
    if (!maxMemory.perCpu || megabytes <= maxMemory.megabytes)
        return;
    // No node has this many CPUs, and the cap keeps the products below from overflowing.
    constexpr std::int64_t maxFactor = 1 << 20;
    const auto factor = std::min<std::int64_t>(dividedRoundingUp(megabytes, maxMemory.megabytes), maxFactor);
    if (use.memory.perCpu) {
        use.cpusPerTask = static_cast<int>(std::min<std::int64_t>(use.cpusPerTask * factor, anyNodeCount));
        use.memory.megabytes = dividedRoundingUp(megabytes, factor);
    } else {
        raiseCpusOnEachNode(use, factor, request, config.slurmVersion);
    }
}

/// The job's own options come first, then the partition's defaults, and then the cluster's.
void applyGpuRules(NodeSharingRules& use, const JobRequest& request, const Partition& partition,
                   const ClusterConfig& config)
{
    const auto& select = config.select;
    const auto firstGiven = [](auto own, auto fallback) { return own > 0 ? own : fallback; };
    const bool givesCpus = request.isCpusPerTaskGiven || request.cpusPerTask > 1 || request.tasksPerGpu > 0;
    const bool givesMemory = use.memory.megabytes > 0 || use.allMemory;
    use.cpusPerGpu =
        firstGiven(request.cpusPerGpu, givesCpus ? 0 : firstGiven(partition.gpuDefaults.cpus, select.gpuDefaults.cpus));
    use.memoryPerGpuMb =
        firstGiven(request.memoryPerGpuMb,
                   givesMemory ? 0 : firstGiven(partition.gpuDefaults.memoryMb, select.gpuDefaults.memoryMb));

    const bool isEnforced = request.gresBinding == GresBinding::Enforced
                            || (select.enforcesGresBinding && request.gresBinding != GresBinding::Disabled);
    use.gresBinding = isEnforced ? GresBinding::Enforced : GresBinding::Preferred;
    const bool areTasksOnEachNodeKnown =
        request.maxNodes == 1 || request.tasks == request.maxNodes || hasGresPer(GresRequest::Per::Job, request);
    const auto heedsTasksSince = areTasksOnEachNodeKnown ? SlurmVersion{24, 11} : SlurmVersion{26, 5};
    const bool hasOpenTaskCount = request.tasks == 0 || (request.tasks > 1 && config.slurmVersion < heedsTasksSince);
    use.fillsGpuSockets = isEnforced && hasOpenTaskCount && request.tasksPerNode == 0 && request.tasksPerGpu == 0
                          && use.cpusPerGpu == 0 && !hasGresPer(GresRequest::Per::Task, request);
}

void narrowToConstraint(Demand& demand, const ClusterConfig& config)
{
    // A feature may have been removed since the job was submitted, which leaves the job no nodes.
    demand.choices = resolveConstraint(demand.request->constraint, config.nodes, config.modes)
                         .value_or(std::vector<FeatureChoice>());
    Bitset matchingNodes;
    for (const auto& choice : demand.choices)
        matchingNodes |= choice.all.nodes();
    demand.usable &= matchingNodes;
    if (demand.choices.size() == 1 && demand.choices.front().quotas.empty() && !demand.choices.front().all.namesModes())
        demand.choices.clear();
}

bool isAllowedByLists(const Words& allowed, const Words& denied, const std::string& name)
{
    return allowed.empty() ? std::ranges::count(denied, name) == 0 : std::ranges::count(allowed, name) > 0;
}

/// AllowAccounts also admits the sub-accounts of the accounts that it names.
bool accountIsAllowed(const Access& access, std::string account, const Accounting& accounting)
{
    if (access.allowAccounts.empty())
        return isAllowedByLists({}, access.denyAccounts, account);
    while (!account.empty() && std::ranges::count(access.allowAccounts, account) == 0) {
        const auto* association = accounting.find(account, "");
        account = association != nullptr ? association->parent : "";
    }
    return !account.empty();
}

/// `jobReservation` is the one that the job runs in, or null.
void excludeOtherReservations(Demand& demand, const Reservation* jobReservation, const JobTerms& terms, TimeSpan span,
                              const ClusterState& state)
{
    const auto& request = *demand.request;
    for (const auto& other : state.reservations) {
        const bool mayShare = jobReservation != nullptr
                              && (&other == jobReservation
                                  || (admitsJob(other, request, terms, *state.config)
                                      && (jobReservation->flags.maintenance || !other.flags.maintenance)));
        // A job that may leave its reservation shares only the nodes that both have.
        if (mayShare && (jobReservation->flags.isFlexible || jobReservation->flags.allowsAnyNodes)
            && other.overlaps(span))
            demand.exclude(other.wholePlaces() - jobReservation->places());
        // A reservation with no node in common with the job's keeps its cables, even if it admits the job's user.
        if ((mayShare && other.nodes.intersects(jobReservation->nodes)) || !other.overlaps(span))
            continue;
        // Cables that two reservations hold go to whichever job comes first, unless only the other is for maintenance.
        const bool keepsOwnCables =
            jobReservation != nullptr && (jobReservation->flags.maintenance || !other.flags.maintenance);
        demand.exclude(mayShare ? Places() : other.wholePlaces(),
                       keepsOwnCables ? other.cables - jobReservation->cables : other.cables);
    }
}

} // namespace

NodeSharingRules nodeSharingRulesFor(const JobRequest& request, const Partition& partition, const ClusterConfig& config)
{
    using Mode = OverSubscribe::Mode;
    const auto& select = config.select;
    const auto mode = partition.overSubscribe.mode;
    const bool isExclusive =
        request.exclusive || (select.jobsMaySpecialise && (request.specialisedCores || request.specialisedThreads));
    const bool oversubscribes = mode == Mode::Force || (mode == Mode::Yes && request.oversubscribe && !isExclusive);
    NodeSharingRules use{
        .cpusPerTask = request.cpusPerTask,
        .minCpus = request.minCpusPerNode,
        .memory = {std::max(request.memoryPerNodeMb, request.memoryPerCpuMb), request.memoryPerCpuMb > 0},
        .allMemory = request.allMemory,
        .allCpus = !select.sharesNodes() || mode == Mode::Exclusive || (isExclusive && mode != Mode::Force),
        .oversubscription =
            oversubscribes && config.traits().canOversubscribe ? std::max(1, partition.overSubscribe.jobs) : 1,
        .tasksPerCore = request.tasksPerCore == 0 && select.hasOneTaskPerCore ? 1 : request.tasksPerCore,
    };
    if (select.sharesNodes()) {
        use.maxCpusPerNode = partition.maxCpusPerNode;
        use.maxCpusPerSocket = partition.maxCpusPerSocket;
        use.allCpus = use.allCpus || (partition.exclusiveTopology && config.slurmVersion >= SlurmVersion{26, 5});
    }
    if (asksForGpus(request))
        applyGpuRules(use, request, partition, config);
    if (use.memory.megabytes == 0 && !use.allMemory && use.memoryPerGpuMb == 0) {
        use.memory = ruleOrFallback(partition.defaultMemory, select.defaultMemory);
        use.allMemory = use.memory.megabytes == 0 && select.tracksMemory;
    }
    applyMaxMemory(use, request, partition, config);
    return use;
}

Demand demandOf(const JobRequest& request, const JobTerms& terms, const Partition& partition,
                const ClusterConfig& config)
{
    Demand demand{.request = &request,
                  .minNodes = terms.size.nodes,
                  .maxNodes = anyNodeCount,
                  .usable = partition.nodes,
                  .use = nodeSharingRulesFor(request, partition, config),
                  .computeNodes = terms.size.computeNodes};
    demand.topology = config.findTopology(partition.topology);
    if (request.maxNodes > 0)
        demand.maxNodes = std::max(request.maxNodes, demand.minNodes);
    if (config.scheduler.policy == Policy::Slurm)
        demand.maxNodes = std::min(demand.maxNodes, std::max(partition.maxNodes, demand.minNodes));

    demand.mayWait = demand.mayReboot = mayWaitForBoot(request, config);
    if (!request.constraint.empty())
        narrowToConstraint(demand, config);
    if (!request.preferredFeatures.empty())
        addPreferredFeatures(demand, partition, config);
    demand.order = nodeOrderFor(demand, partition, config);
    // The nodes must have the right adapters. Free windows are checked later, when a step starts.
    if (!request.network.empty())
        demand.usable =
            SwitchPlugin::of(config)->nodesWithCapacity(request.network, 1, demand.usable).value_or(Bitset());
    if (!request.excludedNodes.empty())
        demand.usable -= config.nodes.parse(request.excludedNodes).value_or(Bitset());
    if (!request.requiredNodes.empty()) {
        if (const auto required = config.nodes.parse(request.requiredNodes))
            demand.required = *required;
        else // A later configuration has dropped one of the required nodes.
            demand.usable.clear();
        if (choosesAmongListedNodes(request, demand.required, config))
            demand.usable &= std::exchange(demand.required, {});
    }
    return demand;
}

void restrictTo(Demand& demand, const Reservation& reservation)
{
    if (reservation.confinesJobs())
        demand.restrictTo(reservation.places());
}

void applyReservations(Demand& demand, const JobTerms& terms, TimeSpan span, const ClusterState& state)
{
    const auto& request = *demand.request;
    const auto& name = reservationTried(request, terms);
    const auto* jobReservation = name.empty() ? nullptr : state.findReservation(name);
    if (!name.empty()) {
        const auto occurrence = jobReservation != nullptr ? jobReservation->occurrenceAfter(span.from) : std::nullopt;
        if (!occurrence || (occurrence->from > span.from && !jobReservation->flags.isFlexible)
            || !admitsJob(*jobReservation, request, terms, *state.config)) {
            demand.usable.clear();
            return;
        }
        restrictTo(demand, *jobReservation);
        if (jobReservation->flags.isFlexible)
            demand.preferred = jobReservation->nodes;
        else // The job ends when its reservation does.
            span.until = std::min(span.until, occurrence->until + state.config->reservationOverrun);
    }
    excludeOtherReservations(demand, jobReservation, terms, span, state);
}

std::optional<Time> switchWaitEndOf(const Job& job, const ClusterConfig& config)
{
    if (job.request->switches == 0 || (config.switches.empty() && config.topologies.empty()))
        return std::nullopt;
    const auto maxWait = config.scheduler.maxSwitchWait;
    return job.eligibleSince.value_or(job.submitted) + std::min(job.request->switchWait.value_or(maxWait), maxWait);
}

std::optional<WaitReason> brokenLimit(const JobTerms& terms, const Partition& partition, const ClusterConfig& config)
{
    if (config.scheduler.policy != Policy::Slurm)
        return std::nullopt;
    const int size = terms.size.computeNodes;
    const auto isLiftedBy = [&](bool QosFlags::* flag) {
        const auto* qos = config.accounting.findQos(terms.qos);
        return qos != nullptr && qos->flags.*flag;
    };
    if ((size < partition.minNodes && !isLiftedBy(&QosFlags::partitionMinNodes))
        || (size > partition.maxNodes && !isLiftedBy(&QosFlags::partitionMaxNodes))
        || terms.size.nodes > partition.nodes.count())
        return WaitReason::PartitionNodeLimit;
    if (terms.timeLimit > partition.maxTime && !isLiftedBy(&QosFlags::partitionTimeLimit))
        return WaitReason::PartitionTimeLimit;
    if (!accountIsAllowed(partition.access, terms.account, config.accounting))
        return WaitReason::AccountNotAllowed;
    if (!isAllowedByLists(partition.access.allowQos, partition.access.denyQos,
                          terms.qos.empty() ? "normal" : terms.qos))
        return WaitReason::QosNotAllowed;
    return std::nullopt;
}

std::int64_t billingOf(const JobRequest& request, const JobSize& size, const Partition& partition,
                       const ClusterConfig& config)
{
    if (partition.billingWeights.empty())
        return size.cpus;
    const auto tres = tresOf(request, size, 0, config, true);
    const auto& priority = config.priority;
    double nodeCost = 0;
    double addedCost = 0;
    for (const auto& [name, weight] : partition.billingWeights) {
        const double cost = weight * static_cast<double>(tres[name]);
        if (name.starts_with("license/") || (priority.billsLargestTresPlusGres && name.starts_with("gres/")))
            addedCost += cost;
        else
            nodeCost = priority.billsLargestTres || priority.billsLargestTresPlusGres ? std::max(nodeCost, cost)
                                                                                      : nodeCost + cost;
    }
    // The sum is rounded down, after a small addition that absorbs floating-point error.
    return static_cast<std::int64_t>(std::clamp(nodeCost + addedCost + 1e-9, 0.0, 1e15));
}

bool licencesAreFree(const Counts& requested, const Counts& used, const ClusterConfig& config)
{
    return std::ranges::all_of(requested.items, [&](const Count& licence) {
        return licence.amount + used[licence.name] <= config.licences[licence.name];
    });
}

std::optional<Counts> freeLicencesFor(const JobRequest& request, const Counts& used, const ClusterConfig& config)
{
    if (request.licenceChoices.empty())
        return licencesAreFree(request.licences, used, config) ? std::optional(request.licences) : std::nullopt;
    for (const auto& choice : request.licenceChoices) {
        if (Counts licence{{choice}}; licencesAreFree(licence, used, config))
            return licence;
    }
    return std::nullopt;
}

} // namespace toroid
