// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/job_admission.h"

#include "cluster/gres_needs.h"
#include "cluster/job_reservations.h"
#include "cluster/user_groups.h"
#include "hardware/nodes/gpu_placement.h"
#include "hardware/nodes/node_fit.h"
#include "scheduler/admission/placement_admission.h"
#include "scheduler/machine/step_manager.h"
#include "scheduler/plan/demand.h"
#include "scheduler/plan/placement_rules.h"
#include "scheduler/priority/candidate_filter.h"
#include "scheduler/priority/limit_rules.h"
#include "scheduler/tables/scheduler_tables.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

Result<std::vector<const Partition*>> partitionsFor(const JobRequest& request, const ClusterState& state)
{
    if (const auto* singlePartition = state.findPartition(request.partition))
        return std::vector{singlePartition};
    const auto choices = [&] {
        Words names;
        for (const auto& candidate : state.partitions)
            names.push_back(candidate.name);
        return names.empty() ? "the cluster has none" : "choose one of " + joined(names, ", ");
    };
    std::vector<const Partition*> partitions;
    for (const auto& name : listItems(request.partition)) {
        const auto* partition = state.findPartition(name);
        if (partition == nullptr)
            return failBecause("Invalid partition name specified", "there is no partition '{}'; {}", excerpt(name),
                               choices());
        if (std::ranges::count(partitions, partition) == 0)
            partitions.push_back(partition);
    }
    if (partitions.empty() && state.defaultPartition() == nullptr)
        return failBecause("No partition specified or system default partition", "{}", choices());
    return partitions.empty() ? std::vector{state.defaultPartition()} : partitions;
}

Error limitError(WaitReason reason, const JobTerms& terms, const Partition& partition, const ClusterConfig& config)
{
    switch (reason) {
    case WaitReason::PartitionTimeLimit:
        return {"Requested time limit is invalid (missing or exceeds some limit)",
                fmt::format("partition {} allows {} at most", partition.name, formatPaddedDuration(partition.maxTime))};
    case WaitReason::AccountNotAllowed:
        return {"Invalid account or account/partition combination specified",
                fmt::format("partition {} doesn't take {}", partition.name,
                            terms.account.empty() ? "jobs without an account" : "account " + terms.account)};
    case WaitReason::QosNotAllowed:
        return {"Invalid qos specification", fmt::format("partition {} doesn't take QOS {}", partition.name,
                                                         terms.qos.empty() ? "normal" : terms.qos)};
    default: break;
    }
    const int maximum = std::min(partition.maxNodes, partition.nodes.count() * config.computeNodesPerNode());
    return {"Node count specification invalid",
            fmt::format("the job needs {} and partition {} allows {} to {}", terms.size.computeNodes, partition.name,
                        std::max(1, partition.minNodes), maximum)};
}

Result<> checkPartitionAccess(const JobRequest& request, const Partition& partition, const ClusterConfig& config)
{
    if (!partition.acceptsJobs())
        return failBecause("Required partition not available (inactive or drain)", "{} is {}", partition.name,
                           keywordFor(partitionStates, partition.state));
    if (request.user == "root" && partition.disableRootJobs.value_or(config.disableRootJobs))
        return failBecause("Invalid user id", "partition {} has DisableRootJobs; submit as someone else",
                           partition.name);
    const auto& groups = partition.access.allowGroups;
    if (!groups.empty() && request.user != "root" && request.user != config.slurmUser
        && std::ranges::none_of(groups, [&](const std::string& group) { return isInGroup(request, group, config); }))
        return failBecause("User's group not permitted to use this partition", "{} is for {}", partition.name,
                           joined(groups, ", "));

    const auto& maximum = partition.maxMemory.megabytes > 0 ? partition.maxMemory : config.select.maxMemory;
    const auto requestedMb = std::max(request.memoryPerNodeMb, request.memoryPerCpuMb);
    if (maximum.megabytes > 0 && !maximum.perCpu && requestedMb > maximum.megabytes)
        return failBecause("Memory required by task is not available", "partition {} allows {} a node", partition.name,
                           formatMemory(maximum.megabytes));
    return {};
}

Result<> checkGpuOptions(const JobRequest& request, const ClusterConfig& config)
{
    const bool countsPerGpu = request.cpusPerGpu > 0 || request.memoryPerGpuMb > 0 || request.tasksPerGpu > 0;
    if (countsPerGpu && config.select.plugin != SelectConfig::Plugin::ConsTres)
        return failBecause("Requested GRES option unsupported by configured SelectType plugin",
                           "counts for each GPU need select/cons_tres");
    if (request.hasOneTaskPerSharedGpu && !config.select.sharesMaySpanGpus)
        return failBecause("Invalid generic resource (gres) specification",
                           "one-task-per-sharing needs MULTIPLE_SHARING_GRES_PJ in SelectTypeParameters");
    const auto gpuCountsPerNode = std::ranges::count_if(
        request.gres, [](const GresRequest& gres) { return isGpu(gres.name) && gres.per == GresRequest::Per::Node; });
    const auto gpuTypesPerNode = std::ranges::count_if(
        gresNeedsOf(request), [](const GresNeed& need) { return need.isGpu() && need.perNode > 0; });
    if (gpuCountsPerNode > gpuTypesPerNode && config.slurmVersion >= SlurmVersion{26, 5})
        return failBecause("--gpus-per-node and --gres=gpu are mutually exclusive", "give one count for each type");
    return checkGresOptions(request);
}

/// Returns the size with which Slurm shows a waiting job, and checks it against limits. Its nodes are counted by CPUs
/// alone, although GPUs or a limit on tasks may spread the job over more.
Result<JobSize> waitingSizeOf(const JobRequest& request, const Bitset& nodes, const Bitset& required,
                              NodeSharingRules use, const ClusterConfig& config, const Hardware& hardware)
{
    auto size = TRY(hardware.measure(request, nodes, required, use));
    const bool mayBeSpread = !request.gres.empty() || request.tasksPerGpu > 0 || request.tasksPerSocket > 0;
    if (!mayBeSpread || size.nodes <= std::max(1, request.minNodes))
        return size;
    auto cpusOnly = request;
    cpusOnly.gres.clear();
    cpusOnly.tasksPerGpu = cpusOnly.tasksPerSocket = cpusOnly.cpusPerGpu = use.cpusPerGpu = 0;
    const auto memoryPerNodeMb = size.memoryMb / size.nodes;
    size = TRY(hardware.measure(cpusOnly, nodes, required, use));
    if (use.allMemory)
        size.memoryMb = memoryPerNodeMb * size.nodes;
    addGresToSize(size, request, use, config.select);
    return size;
}

Result<> checkResourceNames(const JobRequest& request, const ClusterConfig& config)
{
    for (const auto& gres : request.gres) {
        const auto matchesGresName = [&](const Count& nodeGres) {
            return nodeGres.name.substr(0, nodeGres.name.find(':')) == gres.name;
        };
        if (!contains(config.gresTypes, gres.name)
            && std::ranges::none_of(config.nodes.list(), [&](const NodeConfig& node) {
                   return std::ranges::any_of(node.gres.items, matchesGresName);
               }))
            return failBecause("Invalid generic resource (gres) specification", "the cluster has no {}",
                               excerpt(gres.name));
        if (gres.per != GresRequest::Per::Node && config.select.plugin != SelectConfig::Plugin::ConsTres)
            return failBecause("Requested GRES option unsupported by configured SelectType plugin",
                               "counts by job, socket or task need select/cons_tres");
    }
    TRY(checkGpuOptions(request, config));
    for (const auto& [name, amount] : request.licences.items) {
        if (amount > config.licences[name] || !config.licences.has(name))
            return failBecause("Invalid license specification", "the cluster has {} of {}", config.licences[name],
                               excerpt(name));
    }
    return {};
}

Result<> checkImages(const JobRequest& request, const ClusterConfig& config)
{
    for (const auto& image : request.images) {
        if (!config.torus)
            return failBecause("Requested node configuration is not available", "only a BlueGene boots images");
        const auto allowsImage = [&](const AlternativeImage& candidate) {
            return candidate.image.kind == image.kind
                   && (candidate.image.path == image.path || candidate.image.path == "*")
                   && (candidate.groups.empty() || std::ranges::any_of(candidate.groups, [&](const std::string& group) {
                           return isInGroup(request, group, config);
                       }));
        };
        if (std::ranges::count(config.torus->defaultImages, image) == 0
            && std::ranges::none_of(config.torus->alternativeImages, allowsImage))
            return failBecause("Requested node configuration is not available",
                               "no Alt{} of bluegene.conf lets {} boot {}", image.kind, request.user,
                               excerpt(image.path));
    }
    return {};
}

Result<> checkReservation(const JobRequest& request, const JobTerms& terms, const ClusterState& state)
{
    const bool isOneName =
        state.findReservation(request.reservation) != nullptr || listItems(request.reservation).empty();
    for (const auto& name : isOneName ? Words{request.reservation} : listItems(request.reservation)) {
        const auto* reservation = state.findReservation(name);
        if (reservation == nullptr)
            return failBecause("Requested reservation is invalid", "there is no reservation '{}'", excerpt(name));
        if (!admitsJob(*reservation, request, terms, *state.config))
            return failBecause("Access denied to requested reservation", "{} has {}", name, formatAccess(*reservation));
    }
    return {};
}

Seconds effectiveTimeLimit(const JobRequest& request, const JobTerms& terms, const Partition& partition,
                           const ClusterState& state)
{
    if (request.timeLimit && !request.minTime)
        return *request.timeLimit;
    // A job without a time limit gets the longest that its partition, QOS and association allow.
    const bool meetsWallLimit =
        (!request.timeLimit && !partition.defaultTime) || minTimeSatisfiesMaxWall(*state.config);
    const auto wallLimit = meetsWallLimit ? wallLimitFor(request, terms, state) : std::nullopt;
    const auto maximum = std::min(partition.maxTime, wallLimit.value_or(unlimited));
    const auto limit = request.timeLimit.value_or(std::min(maximum, partition.defaultTime.value_or(maximum)));
    // With --time-min, a limit above that maximum is cut down to it.
    return request.minTime && *request.minTime <= maximum ? std::min(limit, maximum) : limit;
}

/// Returns whether some node has the features, and the CPUs and memory for one task.
bool hasNodeForOneTask(Demand demand, const Hardware& hardware)
{
    auto request = *demand.request;
    request.gres.clear();
    request.nodeCounts.clear();
    request.tasks = request.tasksPerNode = request.tasksPerGpu = request.minNodes = request.maxNodes = 0;
    demand.use.cpusPerGpu = 0;
    demand.request = &request;
    demand.minNodes = 1;
    return hardware.place(demand, /*busy=*/{}).has_value();
}

/// A job with GPUs for each task gets only its tasks' CPUs of a node, so those must reach its minimum for a node.
Result<> checkMinCpusBesideGpus(const Demand& demand, const ClusterConfig& config)
{
    const auto& use = demand.use;
    if (use.minCpus <= use.cpusPerTask || use.cpusPerGpu > 0 || use.allCpus
        || config.slurmVersion < SlurmVersion{24, 11})
        return {};
    const NodeFit fit(*demand.request, use, config.select);
    const auto hasEnoughTasks = [&](int node) {
        return fit.roomOn(config.nodes[node], {}).tasks * use.cpusPerTask >= use.minCpus;
    };
    if (std::ranges::none_of(fit.needs(), &GresNeed::perTask) || std::ranges::any_of(demand.usable, hasEnoughTasks))
        return {};
    return failBecause("Requested node configuration is not available",
                       "--mincpus or MaxMemPerCPU asks for {} CPUs on each node, and no node has GRES for enough "
                       "tasks to use them; raise --cpus-per-task",
                       use.minCpus);
}

/// Slurm queues a job without looking for its nodes if a limit on jobs, time or nodes stops it first.
Result<> checkFitsWhenIdle(const Demand& demand, const JobTerms& terms, SchedulerTables& tables)
{
    const auto& request = *demand.request;
    const auto& config = *tables.state().config;
    const auto& hardware = tables.hardware();
    const int requestedNodes = std::max({1, request.minNodes, demand.required.count()});
    const auto allocation = hardware.place(demand, /*busy=*/{});
    const bool spreads = allocation && allocation->size.nodes > requestedNodes;
    auto verdict = allocation ? checkMinCpusBesideGpus(demand, config)
                              : failBecause("Requested node configuration is not available", "{}",
                                            hardware.whyItCannotFit(demand));
    if ((verdict && !spreads) || !config.traits().allowsAnySize)
        return verdict;

    const auto limits = tables.limits().limitsOf(request, terms);
    if (limits.isStoppedBeforePlacement(terms.size)
        || (requestedNodes > limits.maxNodes() && hasNodeForOneTask(demand, hardware)))
        return {};
    if (spreads && allocation->size.nodes > limits.maxNodes() && config.slurmVersion >= SlurmVersion{24, 11}) {
        auto limited = demand;
        limited.maxNodes = limits.maxNodes();
        if (!hardware.place(limited, /*busy=*/{}))
            return failBecause("Requested node configuration is not available",
                               "its QOS or association allows {} node(s), which can't hold the job", limited.maxNodes);
    }
    return verdict;
}

/// As in Slurm without EnforcePartLimits, a job beyond a partition's limit is queued until the limit changes. A held
/// job is accepted even if it doesn't fit, because it can be corrected before its release.
Result<JobTerms> termsInPartition(const JobRequest& request, JobTerms terms, const Partition& partition,
                                  SchedulerTables& tables)
{
    const auto& state = tables.state();
    const auto& config = *state.config;
    const auto& hardware = tables.hardware();
    TRY(checkPartitionAccess(request, partition, config));
    terms.partition = partition.name;
    terms.size = TRY(sizeFor(request, partition, config, hardware));
    TRY(checkNetwork(request, terms.size, partition, config));
    terms.overTime =
        config.scheduler.policy == Policy::Slurm ? partition.overTimeLimit.value_or(config.overTimeLimit) : Seconds();
    terms.billing = billingOf(request, terms.size, partition, config);
    terms.timeLimit = effectiveTimeLimit(request, terms, partition, state);

    if (const auto reason = brokenLimit(terms, partition, config)) {
        if (config.enforcePartitionLimits)
            return tl::make_unexpected(limitError(*reason, terms, partition, config));
        // 24.11 refuses a job that needs more nodes than its partition has, and queues it only for MaxNodes.
        const bool lacksNodes = config.slurmVersion >= SlurmVersion{24, 11} && config.slurmVersion < SlurmVersion{26, 5}
                                && !config.torus && terms.size.nodes > partition.nodes.count()
                                && terms.size.nodes <= partition.maxNodes;
        if (reason == WaitReason::PartitionNodeLimit && !lacksNodes)
            return terms;
    }
    TRY(checkPlacementIn(partition, request, terms, config, hardware));
    auto demand = demandOf(request, terms, partition, config);
    if (const auto* reservation = state.findReservation(request.reservation))
        restrictTo(demand, *reservation);
    // A job that would fit but for the topology's rules is queued anyway, and `toroidctl why` then says what would fit.
    static const Topology flat;
    if (demand.topology != nullptr && demand.topology->isStrict())
        demand.topology = &flat;
    demand.use.checksOnlyGresTotals = true;
    if (!request.hold)
        TRY(checkFitsWhenIdle(demand, terms, tables));
    return terms;
}

} // namespace

Result<JobSize> sizeFor(const JobRequest& request, const Partition& partition, const ClusterConfig& config,
                        const Hardware& hardware)
{
    Bitset required;
    if (!request.requiredNodes.empty() || !request.excludedNodes.empty()) {
        required = TRY(withErrorContext("Invalid node name specified", config.nodes.parse(request.requiredNodes)));
        const auto excluded =
            TRY(withErrorContext("Invalid node name specified", config.nodes.parse(request.excludedNodes)));
        if (const auto unusableNodes = (required - partition.nodes) | (required & excluded); !unusableNodes.empty())
            return failBecause("Requested node configuration is not available",
                               "{} is excluded, or not in partition {}", config.nodes.format(unusableNodes),
                               partition.name);
        if (choosesAmongListedNodes(request, required, config))
            required.clear();
    }
    auto sharingRules = nodeSharingRulesFor(request, partition, config);
    if (sharingRules.memoryPerGpuMb > 0 && request.memoryPerGpuMb == 0) {
        // DefMemPerGPU counts only once the job has its GPUs. Until then, the other defaults do.
        sharingRules.memory =
            partition.defaultMemory.megabytes > 0 ? partition.defaultMemory : config.select.defaultMemory;
    }
    if (request.constraint.empty() && (request.maxNodes <= request.minNodes || !config.traits().allowsAnySize))
        return waitingSizeOf(request, partition.nodes, required, sharingRules, config, hardware);

    // A range of sizes starts at the partition's MinNodes, and a constraint with counts, such as `[a*2&b*3]`, needs as
    // many nodes as their sum.
    auto sizedRequest = request;
    sizedRequest.minNodes = std::max(sizedRequest.minNodes, std::min(partition.minNodes, sizedRequest.maxNodes));
    auto nodes = partition.nodes;
    if (!request.constraint.empty()) {
        const auto choices = TRY(resolveConstraint(request.constraint, config.nodes, config.modes));
        std::int64_t quotaNodeCount = 0;
        for (const auto& quota : choices.front().quotas)
            quotaNodeCount += quota.count;
        if (quotaNodeCount > config.nodes.count()
            || (quotaNodeCount > sizedRequest.maxNodes && sizedRequest.maxNodes > 0))
            return failBecause("Requested node configuration is not available",
                               "the constraint's counts add up to {} nodes", quotaNodeCount);
        sizedRequest.minNodes = std::max(sizedRequest.minNodes, static_cast<int>(quotaNodeCount));
        nodes = demandOf(request, {}, partition, config).usable;
    }
    return waitingSizeOf(sizedRequest, nodes, required, sharingRules, config, hardware);
}

Result<JobTerms> termsFor(const JobRequest& request, SchedulerTables& tables)
{
    const auto& state = tables.state();
    const auto& config = *state.config;
    auto partitions = TRY(partitionsFor(request, state));
    // A job that names no partition goes to its reservation's.
    if (const auto* reservation = request.partition.empty() ? state.findReservation(request.reservation) : nullptr) {
        if (const auto* partition = state.findPartition(reservation->partition))
            partitions = {partition};
    }
    auto credentials = TRY(tables.users().credentialsFor(request, partitions.front()->name));
    TRY(checkResourceNames(request, config));
    TRY(checkImages(request, config));
    TRY(checkPlacementOptions(request, credentials.account, config));
    if (!request.reservation.empty())
        TRY(checkReservation(request,
                             {.partition = request.partition.empty() ? partitions.front()->name : request.partition,
                              .account = credentials.account,
                              .qos = credentials.qos.front()},
                             state));
    if (request.minTime > request.timeLimit && request.timeLimit)
        return failBecause("Requested time-min exceeds time limit", "--time-min must not be above --time");

    const auto termsWith = [&](const Partition& partition, const std::string& qos) {
        return termsInPartition(request, {.account = credentials.account, .qos = qos}, partition, tables);
    };
    const bool hasSeveralQos = credentials.qos.size() > 1;
    if (partitions.size() == 1 && !hasSeveralQos)
        return termsWith(*partitions.front(), credentials.qos.front());

    std::ranges::stable_sort(partitions, std::greater(), &Partition::priorityTier);
    std::vector<Result<JobTerms>> outcomes;
    for (const auto* partition : partitions) {
        for (const auto& qos : credentials.qos)
            outcomes.push_back(termsWith(*partition, qos));
    }
    const auto accepted = std::ranges::find_if(outcomes, [](const auto& outcome) { return outcome.has_value(); });
    const auto refused = std::ranges::find_if(outcomes, [](const auto& outcome) { return !outcome; });
    const bool allMustAccept = config.enforcePartitionLimits && !config.anyPartitionSuffices;
    if (accepted == outcomes.end() || (allMustAccept && refused != outcomes.end()))
        return *refused;

    auto terms = **accepted;
    if (partitions.size() > 1)
        terms.partition = joined(listItems(request.partition), ",");
    if (hasSeveralQos)
        terms.qos = request.qos;
    for (const auto& outcome : outcomes) {
        if (outcome)
            terms.candidatePartitions.push_back(
                {outcome->partition, outcome->size, outcome->timeLimit, hasSeveralQos ? outcome->qos : ""});
    }
    return terms;
}

} // namespace toroid
