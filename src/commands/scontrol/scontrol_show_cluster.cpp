// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/node_flags.h"
#include "commands/core/report.h"
#include "commands/core/resource_text.h"
#include "commands/scontrol/scontrol_gpus.h"
#include "commands/scontrol/scontrol_records.h"
#include "slurmtext/host_list.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

std::string_view yesOrNo(bool value)
{
    return value ? "YES" : "NO";
}

JobSize totalSizeOfNodes(const Bitset& nodes, const ClusterConfig& config)
{
    JobSize size{.nodes = nodes.count(), .computeNodes = nodes.count() * config.computeNodesPerNode()};
    for (const int node : nodes) {
        size.cpus += config.nodes[node].cpus;
        size.memoryMb += config.nodes[node].memoryMb;
        size.gres += config.nodes[node].gres;
    }
    return size;
}

std::string tresText(const JobSize& size, const ClusterConfig& config)
{
    return formatTres(tresOf(JobRequest(), size, /*billing=*/0, config));
}

/// Returns the node's base state followed by its flags, as in `MIXED+DRAIN`.
std::string stateText(int node, const NodeShare& used, const ClusterState& state, bool isPlanned)
{
    const auto& status = state.statusOf(node);
    auto baseState = nodeState({.down = status.down, .future = status.future}, state.index.busy.nodes.contains(node));
    if (baseState == NodeState::Allocated && used.cpus < state.config->nodes[node].effectiveCpus())
        baseState = NodeState::Mixed;
    auto text = uppered(nameOf(baseState));
    for (const auto& flag : nodeFlagsOf(node, state, isPlanned))
        text += '+' + flag;
    return text;
}

Record describe(int index, const ClusterState& state, std::span<const std::int64_t> watts, bool isPlanned)
{
    const auto& config = *state.config;
    const auto node = state.currentNodeConfig(index);
    const auto status = shownStatusOf(index, state);
    const auto used = state.usedOn(index);
    Words partitions;
    for (const auto& partition : state.partitions) {
        if (partition.nodes.contains(index))
            partitions.push_back(partition.name);
    }
    Record record{
        fmt::format("NodeName={} CoresPerSocket={}", node.name, node.coresPerSocket),
        fmt::format("CPUAlloc={} CPUTot={}", used.cpus, node.cpus),
        "AvailableFeatures=" + orNull(joined(node.features, ",")),
        "ActiveFeatures=" + orNull(joined(state.activeFeaturesOf(index), ",")),
        "Gres=" + orNull(formatGres(node.gres)),
        fmt::format("RealMemory={} AllocMem={} Sockets={}", node.memoryMb, used.memoryMb, node.sockets),
        fmt::format("State={} ThreadsPerCore={}{} Weight={}", stateText(index, used, state, isPlanned),
                    node.threadsPerCore, node.tmpDiskMb > 0 ? fmt::format(" TmpDisk={}", node.tmpDiskMb) : "",
                    node.weight),
        "Partitions=" + joined(partitions, ","),
        "CfgTRES=" + tresText({.cpus = node.effectiveCpus(), .memoryMb = node.memoryMb, .gres = node.gres}, config),
        "AllocTRES=" + tresText({.cpus = used.cpus, .memoryMb = used.memoryMb, .gres = used.gres}, config),
    };
    if (auto line = formatSpecialisation(node); !line.empty())
        record.push_back(std::move(line));
    if (!node.gres.empty())
        record.push_back("GresUsed=" + formatGresUsed(node.gres, used.gres));
    if (!watts.empty())
        record.push_back(fmt::format("CurrentWatts={}", watts[index]));
    if (const auto* request = state.activity.requestFor(index); request != nullptr && status.reason.empty())
        record.push_back("Reason=" + (request->reason.empty() ? "Reboot requested" : request->reason));
    if (!status.reason.empty())
        record.push_back(
            "Reason=" + status.reason
            + (status.since ? fmt::format(" [{}@{}]", status.setBy, Cell::time(status.since, "").text) : ""));
    return record;
}

std::string accessText(std::string_view subject, const Words& allowed, const Words& denied)
{
    if (allowed.empty() && !denied.empty())
        return fmt::format("Deny{}={}", subject, joined(denied, ","));
    return fmt::format("Allow{}={}", subject, allowed.empty() ? "ALL" : joined(allowed, ","));
}

Record describe(const Partition& partition, const ClusterConfig& config)
{
    const auto size = totalSizeOfNodes(partition.nodes, config);
    const auto& access = partition.access;
    const auto overTime = partition.overTimeLimit;
    const auto defaultMemory = describeMemoryRule("Def", partition.defaultMemory);
    const auto maxMemory = describeMemoryRule("Max", partition.maxMemory);
    const auto limitText = [](int limit) { return limit == anyNodeCount ? "UNLIMITED" : std::to_string(limit); };
    Record record{
        "PartitionName=" + partition.name,
        fmt::format("{} {} {}", accessText("Groups", access.allowGroups, {}),
                    accessText("Accounts", access.allowAccounts, access.denyAccounts),
                    accessText("Qos", access.allowQos, access.denyQos)),
        fmt::format("Default={} QoS={}", yesOrNo(partition.isDefault), partition.qos.empty() ? "N/A" : partition.qos),
        fmt::format("DefaultTime={} DisableRootJobs={} ExclusiveUser={} ExclusiveTopo={} GraceTime={} Hidden={}",
                    partition.defaultTime ? formatPaddedDuration(*partition.defaultTime) : "NONE",
                    yesOrNo(partition.disableRootJobs.value_or(config.disableRootJobs)),
                    yesOrNo(partition.exclusiveUser), yesOrNo(partition.exclusiveTopology), partition.graceTime.count(),
                    yesOrNo(partition.hidden)),
        fmt::format("MaxNodes={} MaxTime={} MinNodes={} LLN={} MaxCPUsPerNode={} MaxCPUsPerSocket={}",
                    limitText(partition.maxNodes), formatPaddedDuration(partition.maxTime), partition.minNodes,
                    yesOrNo(partition.leastLoadedFirst), limitText(partition.maxCpusPerNode),
                    limitText(partition.maxCpusPerSocket)),
        "Nodes=" + orNull(config.nodes.format(partition.nodes)),
        fmt::format("PriorityJobFactor={} PriorityTier={} RootOnly={} OverSubscribe={}", partition.priorityJobFactor,
                    partition.priorityTier, yesOrNo(partition.rootOnly), formatOverSubscribe(partition.overSubscribe)),
        fmt::format("OverTimeLimit={} PreemptMode={}",
                    !overTime                ? "NONE"
                    : *overTime >= unlimited ? "UNLIMITED"
                                             : std::to_string(*overTime / std::chrono::minutes(1)),
                    nameOf(partition.preemptMode.value_or(config.preemptMode))),
        fmt::format("State={} TotalCPUs={} TotalNodes={}", keywordFor(partitionStates, partition.state), size.cpus,
                    size.computeNodes),
        fmt::format("{}={} {}={}", defaultMemory.key, defaultMemory.value, maxMemory.key, maxMemory.value),
        "TRES=" + orNull(tresText(size, config)),
    };
    if (const auto& defaults = partition.gpuDefaults; defaults.cpus > 0 || defaults.memoryMb > 0)
        record.push_back("JobDefaults=" + formatGpuDefaults(defaults));
    const auto& times = partition.powerSaving;
    for (const auto& [key, time] : {std::pair("ResumeTimeout", times.resumeTimeout),
                                    {"SuspendTimeout", times.suspendTimeout},
                                    {"SuspendTime", times.suspendTime}}) {
        if (time)
            record.push_back(fmt::format("{}={}", key, *time < unlimited ? std::to_string(time->count()) : "INFINITE"));
    }
    if (!partition.topology.empty())
        record.push_back("Topology=" + partition.topology);
    if (const auto& text = partition.billingWeightsText; !partition.billingWeights.empty())
        record.push_back("TRESBillingWeights=" + (text.empty() ? formatWeights(partition.billingWeights) : text));
    return record;
}

Record describe(const Domain& domain, const Topology& topology, const NodeTable& nodes)
{
    const auto members = nodes.format(domain.members());
    if (topology.kind == TopologyKind::Block)
        return {fmt::format("BlockName={} Nodes={} BlockSize={}", domain.name, members, topology.blockSizes.front())};
    if (topology.kind == TopologyKind::Ring)
        return {fmt::format("RingName={} Nodes={}", domain.name, members)};
    const auto text = [](Triple size) { return fmt::format("{}x{}x{}", size.x, size.y, size.z); };
    Words placements;
    for (const auto& placement : domain.placements)
        placements.push_back(text(placement.size));
    return {fmt::format("TorusName={} Dims={} Nodes={} Placements={}", domain.name, text(domain.size), members,
                        joined(placements, ","))};
}

/// Returns ` Key=value`, or nothing for an empty value.
std::string settingIfSet(std::string_view key, const std::string& value)
{
    return value.empty() ? "" : fmt::format(" {}={}", key, value);
}

Record describe(const Reservation& reservation, const ClusterState& state)
{
    const auto& config = *state.config;
    auto size = totalSizeOfNodes(reservation.places().wholeNodes(), config);
    size.computeNodes += reservation.computeNodes.count();
    size.cpus += config.torus ? reservation.computeNodes.count() * config.torus->coresPerComputeNode : 0;
    auto tres = reservedTres(reservation, config.nodes);
    const auto cores = tres.empty() ? "" : std::to_string(tres["cpu"]);
    tres.set("cpu", reservation.shares.empty() ? size.cpus : 0);
    Record record{
        fmt::format("ReservationName={} StartTime={} EndTime={} Duration={}", reservation.name,
                    Cell::time(reservation.span.from, "").text, Cell::time(reservation.span.until, "").text,
                    formatPaddedDuration(reservation.span.length())),
        fmt::format("Nodes={} NodeCnt={}{}{}{} Flags={}", orNull(formatPlaces(reservation.places(), config)),
                    size.computeNodes, settingIfSet("CoreCnt", cores), settingIfSet("Features", reservation.features),
                    settingIfSet("PartitionName", reservation.partition), formatReservationFlags(reservation.flags)),
    };
    for (const auto& share : reservation.shares) {
        const auto& node = config.nodes[share.node];
        tres.add("cpu", share.cpus);
        record.push_back(fmt::format("  NodeName={} Cores={}{}", node.name, share.cpus / cpusInOneCore(node),
                                     settingIfSet("Gres", formatGres(share.gres))));
    }
    record.push_back("TRES=" + formatTres(tres)
                     + (reservation.watts > 0 ? fmt::format(" Watts={}", reservation.watts) : ""));
    record.push_back(fmt::format("Users={}{} Accounts={}{}{}{} State={}", orNull(joined(reservation.users, ",")),
                                 settingIfSet("Groups", joined(reservation.groups, ",")),
                                 orNull(joined(reservation.accounts, ",")),
                                 settingIfSet("QOS", joined(reservation.qos, ",")),
                                 settingIfSet("AllowedPartitions", joined(reservation.allowedPartitions, ",")),
                                 settingIfSet("Licenses", formatLicences(reservation.licences)),
                                 reservation.isActive(state.now) ? "ACTIVE" : "INACTIVE"));
    if (config.torus && !reservation.cables.empty())
        record.push_back("Cables=" + formatCables(reservation.cables, config));
    return record;
}

} // namespace

Result<Records> describeNodes(const std::string& name, const ClusterState& state)
{
    Records records;
    const auto watts = state.wattsOfNodes();
    const auto planned = plannedNodes(state);
    const auto nodes = state.config->nodes.parse(name.empty() ? "ALL" : name);
    for (const int node : TRY(withErrorContext("Node " + excerpt(name) + " not found", nodes))) {
        if (!name.empty() || !state.statusOf(node).future)
            records.push_back(describe(node, state, watts, planned.contains(node)));
    }
    return records;
}

Result<Records> describePartitions(const std::string& name, const ClusterState& state)
{
    return describeNamed(state.partitions, name, "Partition",
                         [&](const Partition& partition) { return describe(partition, *state.config); });
}

Result<Records> describeReservations(const std::string& name, const ClusterState& state)
{
    return describeNamed(state.reservations, name, "Reservation",
                         [&](const Reservation& reservation) { return describe(reservation, state); });
}

Result<Records> describeTopology(const std::string& name, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto* namedTopology = name.empty() ? nullptr : config.findTopology(name);
    const auto matchesName = [&, node = config.nodes.find(name)](const std::string& switchOrDomain,
                                                                 const Bitset& nodes) {
        return name.empty() || namedTopology != nullptr || switchOrDomain == name || (node && nodes.contains(*node));
    };
    Records records;
    if (const auto* topology = namedTopology != nullptr ? namedTopology : config.findTopology({})) {
        for (const auto& domain : topology->domains) {
            if (matchesName(domain.name, domain.members()))
                records.push_back(describe(domain, *topology, config.nodes));
        }
    }
    for (const auto& networkSwitch : namedTopology != nullptr ? namedTopology->switches : config.switches) {
        if (!matchesName(networkSwitch.name, networkSwitch.nodes))
            continue;
        records.push_back(
            {fmt::format("SwitchName={} Level={} LinkSpeed={} Nodes={}{}", networkSwitch.name, networkSwitch.level,
                         networkSwitch.linkSpeed, config.nodes.format(networkSwitch.nodes),
                         networkSwitch.switches.empty() ? "" : " Switches=" + foldHosts(networkSwitch.switches))});
    }
    if (records.empty() && !name.empty() && namedTopology == nullptr)
        return fail("Topology information contains no switch or node named {}", excerpt(name));
    return records;
}

Result<Records> describeLicences(const std::string& name, const ClusterState& state)
{
    return describeNamed(state.config->licences.items, name, "License", [&](const Count& licence) {
        const auto used = state.index.busy.licences[licence.name];
        std::int64_t reserved = 0;
        for (const auto& reservation : state.reservations)
            reserved += reservation.isActive(state.now) ? reservation.licences[licence.name] : 0;
        return Record{"LicenseName=" + licence.name,
                      fmt::format("Total={} Used={} Free={}{} Remote=no", licence.amount, used,
                                  std::max<std::int64_t>(0, licence.amount - used),
                                  settingIfSet("Reserved", reserved > 0 ? std::to_string(reserved) : ""))};
    });
}

} // namespace toroid
