// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/sinfo_fields.h"

#include "commands/core/programs.h"
#include "commands/core/resource_text.h"
#include "commands/reports/node_states.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/units.h"

#include <algorithm>

namespace toroid {
namespace {

/// Returns the GRES in the order of GresTypes, as in `gpu:a100:4(S:0-1),lustre:no_consume:4`.
std::string describeNodeGres(const NodeConfig& node, const ClusterConfig& config)
{
    auto gres = node.gres.items;
    std::ranges::stable_sort(
        gres, {}, [&](const Count& item) { return std::ranges::find(config.gresTypes, gresKind(item.name)); });
    Words items;
    for (const auto& [name, amount] : gres) {
        Bitset sockets;
        for (const auto& device : node.gpuDevices) {
            if (device.gres == name || device.sharedGres == name)
                sockets |= device.sockets;
        }
        Words ranges;
        for (int first = sockets.next(0); first != Bitset::none;) {
            int last = first;
            while (sockets.contains(last + 1))
                ++last;
            ranges.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
            first = sockets.next(last + 1);
        }
        items.push_back(fmt::format("{}{}:{}{}", name, contains(node.unconsumedGres, name) ? ":no_consume" : "",
                                    formatGresCount(amount),
                                    ranges.empty() ? "" : fmt::format("(S:{})", joined(ranges, ","))));
    }
    return joined(items, ",");
}

/// Returns the lowest value among the row's nodes, followed by `+` if the values differ.
Cell lowestValueCell(const SinfoRow& row, auto member)
{
    const auto [lowest, highest] = row.rangeOf(member);
    return {std::to_string(lowest) + (lowest != highest ? "+" : ""), lowest};
}

/// Formats the first `countsShown` of the counts allocated/idle/other/total.
Cell countsByState(const SinfoRow& row, CountedUnit unit, std::size_t countsShown)
{
    const auto counts = row.countsOf(unit);
    Words texts;
    for (const auto count : std::span(counts).first(countsShown))
        texts.push_back(row.count(count).text);
    return {joined(texts, "/"), counts[0]};
}

Cell stateCell(const SinfoRow& row, std::string_view (*nameOfState)(NodeState))
{
    if (row.parts.empty())
        return {"n/a", 0};
    // Sort the states as Slurm does.
    using enum NodeState;
    constexpr std::array sortOrder{Down,    Idle,    Allocated, Mixed,       Reserved, Fail,
                                   Failing, Drained, Draining,  Maintenance, Invalid,  Error};
    const auto state = row.parts.front().state;
    const bool usesLongNames = nameOfState(Allocated) == nameOf(Allocated);
    if (state == Idle && row.idleIsUnknown)
        return {usesLongNames ? "unknown" : "unk", 0};
    const auto* reservation = row.parts.front().reservation;
    const bool hasMaintenanceSuffix =
        reservation != nullptr && reservation->flags.maintenance && state != Maintenance && state != Invalid;
    return {stateNameOf(row.parts.front(), usesLongNames), std::ranges::find(sortOrder, state) - sortOrder.begin()
                                                               + (hasMaintenanceSuffix ? std::ssize(sortOrder) : 0)};
}

Cell limitCell(std::optional<Seconds> limit)
{
    if (!limit)
        return {"n/a", 0};
    return {*limit >= unlimited ? "infinite" : formatDuration(*limit), limit->count()};
}

Cell jobSize(const SinfoRow& row)
{
    const auto lowest = std::max(1, row.partition->minNodes);
    const auto highest = row.partition->maxNodes;
    if (lowest == highest)
        return row.count(lowest);
    return {row.count(lowest).text + "-" + (highest == anyNodeCount ? "infinite" : row.count(highest).text), highest};
}

/// Marks the default partition with `*`. In a narrow column the name is cut, so that the star stays visible.
Cell starredPartition(const SinfoRow& row)
{
    const auto& name = row.partition->name;
    if (!row.partition->isDefault)
        return name;
    return (row.partitionWidth > 1 ? fmt::format("{:.{}}", name, row.partitionWidth - 1) : name) + "*";
}

Cell hostList(const SinfoRow& row)
{
    // With -N every node has a row, and a Bitset for each would be slow on a large cluster.
    if (row.parts.size() == 1)
        return {row.state->config->nodes[row.firstNode()].name, row.firstNode()};
    Bitset nodes;
    for (const auto& part : row.parts)
        nodes.insert(part.node);
    return {row.state->config->nodes.format(nodes), row.firstNode()};
}

Cell computeNodeCount(const SinfoRow& row)
{
    std::int64_t count = 0;
    for (const auto& part : row.parts)
        count += part.computeNodes;
    return row.count(count);
}

Cell features(const SinfoRow& row)
{
    return orNull(joined(row.firstNodeConfig().features, ","));
}

Cell userWithId(const SinfoRow& row)
{
    const auto user = row.status().setBy;
    const auto id = numericIdOf(user);
    return user.empty() ? "Unknown" : id ? fmt::format("{}({})", user, *id) : user;
}

Cell groups(const SinfoRow& row)
{
    const auto& allowedGroups = row.partition->access.allowGroups;
    return allowedGroups.empty() ? "all" : joined(allowedGroups, ",");
}

Cell socketsCoresThreads(const SinfoRow& row)
{
    return fmt::format("{}:{}:{}", lowestValueCell(row, &NodeConfig::sockets).text,
                       lowestValueCell(row, &NodeConfig::coresPerSocket).text,
                       lowestValueCell(row, &NodeConfig::threadsPerCore).text);
}

// clang-format off
constexpr auto sinfoFieldTable = std::to_array<Field<SinfoRow>>({
    {{'P', "Partition", "PARTITION"}, starredPartition},
    {{'R', "PartitionName", "PARTITION"}, [](const SinfoRow& r) -> Cell { return r.partition->name; }},
    {{'a', "Available", "AVAIL"}, [](const SinfoRow& r) -> Cell { return lowered(keywordFor(partitionStates, r.partition->state)); }},
    {{'l', "Time", "TIMELIMIT"}, [](const SinfoRow& r) { return limitCell(r.partition->maxTime); }},
    {{'L', "DefaultTime", "DEFAULTTIME"}, [](const SinfoRow& r) { return limitCell(r.partition->defaultTime); }},
    {{'s', "Size", "JOB_SIZE"}, jobSize},
    {{'p', "PriorityTier", "PRIO_TIER"}, [](const SinfoRow& r) { return Cell::number(r.partition->priorityTier); }},
    {{'r', "Root", "ROOT"}, [](const SinfoRow& r) -> Cell { return r.partition->rootOnly ? "yes" : "no"; }},
    {{'h', "OverSubscribe", "OVERSUBSCRIBE"}, [](const SinfoRow& r) -> Cell { return formatOverSubscribe(r.partition->overSubscribe); }},
    {{'g', "Groups", "GROUPS"}, groups},
    {{'I', "PriorityJobFactor", "PRIO_JOB_FACTOR"}, [](const SinfoRow& r) { return Cell::number(r.partition->priorityJobFactor); }},
    {{'M', "PreemptMode", "PREEMPT_MODE"}, [](const SinfoRow& r) -> Cell { return nameOf(r.partition->preemptMode.value_or(r.state->config->preemptMode)); }},
    {{'G', "Gres", "GRES"}, [](const SinfoRow& r) -> Cell { return orNull(describeNodeGres(r.firstNodeConfig(), *r.state->config)); }},
    {{0, "GresUsed", "GRES_USED"}, [](const SinfoRow& r) -> Cell { return orNull(r.gresUsed()); }},
    {{0, "AllocMem", "ALLOCMEM"}, [](const SinfoRow& r) { return Cell::number(r.usedResources().memoryMb); }},
    {{'V', "Cluster", "CLUSTER"}, [](const SinfoRow& r) -> Cell { return r.state->config->name; }},
    {{'t', "StateCompact", "STATE"}, [](const SinfoRow& r) { return stateCell(r, shortNameOf); }},
    {{'T', "StateLong", "STATE"}, [](const SinfoRow& r) { return stateCell(r, nameOf); }},
    {{'E', "Reason", "REASON"}, [](const SinfoRow& r) -> Cell { return r.status().reason.empty() ? "none" : r.status().reason; }},
    {{'u', "User", "USER"}, [](const SinfoRow& r) -> Cell { return r.status().setBy.empty() ? "Unknown" : r.status().setBy; }},
    {{'H', "Timestamp", "TIMESTAMP"}, [](const SinfoRow& r) { return Cell::time(r.status().since, "Unknown"); }},
    {{'f', "Features", "AVAIL_FEATURES"}, features},
    {{'b', "Features_act", "ACTIVE_FEATURES"}, [](const SinfoRow& r) -> Cell { return orNull(r.activeFeatures()); }},
    {{'n', "NodeHost", "HOSTNAMES"}, hostList},
    {{'N', "NodeList", "NODELIST"}, hostList},
    {{'D', "Nodes", "NODES"}, computeNodeCount},
    {{'A', "NodeAI", "NODES(A/I)"}, [](const SinfoRow& r) { return countsByState(r, CountedUnit::Nodes, 2); }},
    {{'F', "NodeAIOT", "NODES(A/I/O/T)"}, [](const SinfoRow& r) { return countsByState(r, CountedUnit::Nodes, 4); }},
    {{'C', "CPUsState", "CPUS(A/I/O/T)"}, [](const SinfoRow& r) { return countsByState(r, CountedUnit::Cpus, 4); }},
    {{'c', "CPUs", "CPUS"}, [](const SinfoRow& r) { return lowestValueCell(r, &NodeConfig::cpus); }},
    {{'m', "Memory", "MEMORY"}, [](const SinfoRow& r) { return lowestValueCell(r, &NodeConfig::memoryMb); }},
    {{'d', "Disk", "TMP_DISK"}, [](const SinfoRow& r) { return lowestValueCell(r, &NodeConfig::tmpDiskMb); }},
    {{'w', "Weight", "WEIGHT"}, [](const SinfoRow& r) { return lowestValueCell(r, &NodeConfig::weight); }},
    {{'X', "Sockets", "SOCKETS"}, [](const SinfoRow& r) { return lowestValueCell(r, &NodeConfig::sockets); }},
    {{'Y', "Cores", "CORES"}, [](const SinfoRow& r) { return lowestValueCell(r, &NodeConfig::coresPerSocket); }},
    {{'Z', "Threads", "THREADS"}, [](const SinfoRow& r) { return lowestValueCell(r, &NodeConfig::threadsPerCore); }},
    {{'z', "SocketCoreThread", "S:C:T"}, socketsCoresThreads},
    {{0, "StateComplete", "STATECOMPLETE"}, [](const SinfoRow& r) -> Cell { return r.parts.empty() ? "n/a" : lowered(joined(r.stateAndFlags(), "+")); }},
    {{0, "Priority", "PRIO_TIER"}, [](const SinfoRow& r) -> Cell { return Cell::number(r.partition->priorityTier); }},
    {{'i', "Reservation", "RESERVATION"}, [](const SinfoRow& r) -> Cell { return r.reservationName(); }},
    {{'U', "UserLong", "USER"}, userWithId},
    {{'o', "NodeAddr", "NODE_ADDR"}, hostList},
    {{'v', "Version", "VERSION"}, [](const SinfoRow& r) -> Cell { return r.isFromRealSlurm ? "N/A" : formatRelease(r.state->config->slurmVersion); }},
    {{'B', "MaxCPUsPerNode", "MAX_CPUS_PER_NODE"}, [](const SinfoRow& r) { return r.partition->maxCpusPerNode == anyCpuCount ? Cell("UNLIMITED", anyCpuCount) : Cell::number(r.partition->maxCpusPerNode); }},
    {{'S', "AllocNodes", "ALLOCNODES"}, [](const SinfoRow& /*r*/) -> Cell { return "all"; }},
    {{0, "Comment", "COMMENT"}, nullCell<SinfoRow>},
    {{0, "Extra", "EXTRA"}, nullCell<SinfoRow>},
    // Only a node's daemon would know these.
    {{'e', "FreeMem", "FREE_MEM"}, unknownCell<SinfoRow>},
    {{'O', "CPUsLoad", "CPU_LOAD"}, unknownCell<SinfoRow>},
    {{0, "Port", "PORT"}, unknownCell<SinfoRow>},
    // The sort key `#P`: the order in which the partitions were defined.
    {{'#', "", "PARTITION"}, [](const SinfoRow& r) -> Cell { return Cell::number(r.partition - r.state->partitions.data()); }},
});
// clang-format on

} // namespace

std::array<std::int64_t, 4> SinfoRow::countsOf(CountedUnit unit) const
{
    std::array<std::int64_t, 4> counts{};
    for (const auto& part : parts) {
        const auto totalCount = unit == CountedUnit::Cpus ? part.cpus : part.computeNodes;
        const auto allocatedCount = dividedRoundingUp(std::int64_t{part.usedCpus} * totalCount, part.cpus);
        const bool isAvailable = state->statusOf(part.node).takesJobs() && !part.isInError && !idleIsUnknown;
        const auto otherCount = isAvailable ? 0 : totalCount - allocatedCount;
        counts[0] += allocatedCount;
        counts[1] += totalCount - allocatedCount - otherCount;
        counts[2] += otherCount;
        counts[3] += totalCount;
    }
    return counts;
}

Words SinfoRow::stateAndFlags() const
{
    if (parts.empty())
        return {};
    auto words = stateAndFlagsOf(parts.front(), *state);
    if (idleIsUnknown && words.front() == "IDLE")
        words.front() = "UNKNOWN";
    return words;
}

std::string SinfoRow::activeFeatures() const
{
    return parts.empty() ? "" : joined(state->activeFeaturesOf(firstNode()), ",");
}

std::string SinfoRow::gresUsed() const
{
    return isFromRealSlurm ? formatGresUsed(firstNodeConfig().gres, usedResources().gres)
                           : formatGresUsedWithIndexes(firstNodeConfig(), usedResources());
}

std::string SinfoRow::reservationName() const
{
    return parts.empty() || parts.front().reservation == nullptr ? "" : parts.front().reservation->name;
}

std::span<const Field<SinfoRow>> sinfoFields()
{
    return sinfoFieldTable;
}

} // namespace toroid
