// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"
#include "commands/core/report.h"
#include "commands/core/resource_text.h"
#include "commands/reports/node_parts.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <map>

namespace toroid {
namespace {

constexpr auto sinfoOptions = std::to_array<OptionSpec>({
    {"partition", 'p', "NAMES", "only these partitions"},
    {"nodes", 'n', "HOSTS", "only these nodes"},
    {"states", 't', "STATES", "only nodes in one of these states, or in all if joined by &"},
    {"all", 'a', "", "hidden partitions too"},
    {"Node", 'N', "", "a line for each node"},
    {"summarize", 's', "", "a line for each partition"},
    {"list-reasons", 'R', "", "why nodes are down, drained or failing"},
    {"reservation", 'T', "", "list reservations instead"},
    {"exact", 'e', "", "group only nodes that are alike"},
    {"long", 'l', "", "more columns"},
    {"format", 'o', "FORMAT", "columns by letter, as in \"%P %D %T\""},
    {"Format", 'O', "FIELDS", "columns by name, as in Partition,Nodes"},
    {"sort", 'S', "LETTERS", "sort keys, as in P,-c"},
    {"noheader", 'h', "", "no header"},
    {"noconvert", 0, "", "no K or M in numbers"},
});

/// One line of sinfo: the nodes that have the same value in every column shown.
struct SinfoRow {
    const ClusterState* state = nullptr;
    const Partition* partition = nullptr;
    /// In the order of the nodes.
    std::vector<NodePart> parts;
    bool usesUnitSuffix = true;
    /// True if some running jobs have no recorded nodes, so a node that looks idle may be busy.
    bool idleIsUnknown = false;
    /// The width of the Partition column, or 0 if it has no fixed width.
    int partitionWidth = 0;

    [[nodiscard]] int firstNode() const { return parts.empty() ? Bitset::none : parts.front().node; }
    [[nodiscard]] const NodeStatus& status() const { return state->statusOf(firstNode()); }
    [[nodiscard]] NodeShare usedResources() const { return parts.empty() ? NodeShare() : state->usedOn(firstNode()); }
    [[nodiscard]] NodeConfig firstNodeConfig() const
    {
        return parts.empty() ? NodeConfig() : state->currentNodeConfig(firstNode());
    }
    [[nodiscard]] Cell count(std::int64_t value) const { return countCell(value, *state->config, usesUnitSuffix); }
};

/// Returns the lowest value among the row's nodes, followed by `+` if the values differ.
Cell lowestValueCell(const SinfoRow& row, auto member)
{
    std::optional<std::int64_t> lowest;
    bool varies = false;
    for (const auto& part : row.parts) {
        const auto& config = *row.state->config;
        // A KNL's sockets and cores depend on the NUMA mode that it is in.
        const std::int64_t value =
            config.modes.isKnl ? row.state->currentNodeConfig(part.node).*member : config.nodes[part.node].*member;
        varies = varies || value != lowest.value_or(value);
        lowest = std::min(lowest.value_or(value), value);
    }
    return {std::to_string(lowest.value_or(0)) + (varies ? "+" : ""), lowest.value_or(0)};
}

enum class CountedUnit : std::uint8_t { Nodes, Cpus };

/// Formats the first `countsShown` of the counts allocated/idle/other/total.
Cell countsByState(const SinfoRow& row, CountedUnit unit, std::size_t countsShown)
{
    std::array<std::int64_t, 4> counts{};
    for (const auto& part : row.parts) {
        const auto totalCount = unit == CountedUnit::Cpus ? part.cpus : part.computeNodes;
        const auto allocatedCount = dividedRoundingUp(std::int64_t{part.usedCpus} * totalCount, part.cpus);
        const bool isAvailable = row.state->statusOf(part.node).takesJobs() && !part.isInError && !row.idleIsUnknown;
        const auto otherCount = isAvailable ? 0 : totalCount - allocatedCount;
        counts[0] += allocatedCount;
        counts[1] += totalCount - allocatedCount - otherCount;
        counts[2] += otherCount;
        counts[3] += totalCount;
    }
    Words texts;
    for (const auto count : std::span(counts).first(countsShown))
        texts.push_back(row.count(count).text);
    return {joined(texts, "/"), counts[0]};
}

/// Returns Slurm's state suffix: `#` booting for a job, `^` rebooting, `@` reboot requested, `~` powered down.
std::string_view bootSuffix(int node, const NodeActivity& activity)
{
    if (const auto* boot = activity.bootOf(node))
        return boot->job != 0 ? "#" : "^";
    return activity.requestFor(node) != nullptr ? "@" : activity.poweredDown.contains(node) ? "~" : "";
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
    return {std::string(nameOfState(state))
                + std::string(hasMaintenanceSuffix ? "$" : bootSuffix(row.firstNode(), row.state->activity)),
            std::ranges::find(sortOrder, state) - sortOrder.begin()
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

Cell activeFeatures(const SinfoRow& row)
{
    return orNull(row.parts.empty() ? "" : joined(row.state->activeFeaturesOf(row.firstNode()), ","));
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
constexpr auto sinfoFields = std::to_array<Field<SinfoRow>>({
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
    {{'G', "Gres", "GRES"}, [](const SinfoRow& r) -> Cell { return orNull(formatGres(r.firstNodeConfig().gres)); }},
    {{0, "GresUsed", "GRES_USED"}, [](const SinfoRow& r) -> Cell { return orNull(formatGresUsed(r.firstNodeConfig().gres, r.usedResources().gres)); }},
    {{0, "AllocMem", "ALLOCMEM"}, [](const SinfoRow& r) { return Cell::number(r.usedResources().memoryMb); }},
    {{'V', "Cluster", "CLUSTER"}, [](const SinfoRow& r) -> Cell { return r.state->config->name; }},
    {{'t', "StateCompact", "STATE"}, [](const SinfoRow& r) { return stateCell(r, shortNameOf); }},
    {{'T', "StateLong", "STATE"}, [](const SinfoRow& r) { return stateCell(r, nameOf); }},
    {{'E', "Reason", "REASON"}, [](const SinfoRow& r) -> Cell { return r.status().reason.empty() ? "none" : r.status().reason; }},
    {{'u', "User", "USER"}, [](const SinfoRow& r) -> Cell { return r.status().setBy.empty() ? "Unknown" : r.status().setBy; }},
    {{'H', "Timestamp", "TIMESTAMP"}, [](const SinfoRow& r) { return Cell::time(r.status().since, "Unknown"); }},
    {{'f', "Features", "AVAIL_FEATURES"}, features},
    {{'b', "Features_act", "ACTIVE_FEATURES"}, activeFeatures},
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
});
// clang-format on

/// Nodes that differ only in the columns with these -o letters share a line, which shows their sum or their range.
constexpr std::string_view summedLetters = "NDAFC";
constexpr std::string_view rangedLetters = "cdmwXYZz";

std::string defaultSinfoFormat(const Options& options, const ClusterState& state)
{
    std::size_t partitionWidth = std::string_view("PARTITION").size();
    for (const auto& entry : state.partitions)
        partitionWidth =
            std::max(partitionWidth,
                     options.allows("partition", entry.name) ? entry.name.size() + (entry.isDefault ? 1 : 0) : 0);
    constexpr std::size_t minNodeWidth = 9;
    std::size_t nodeWidth = minNodeWidth;
    bool hasTmpDisk = false;
    for (const auto& entry : state.config->nodes.list()) {
        nodeWidth = std::max(nodeWidth, entry.name.size());
        hasTmpDisk = hasTmpDisk || entry.tmpDiskMb > 0;
    }

    const bool isLongFormat = options.has("long");
    if (options.has("list-reasons"))
        return isLongFormat ? "%20E %12u %19H %6t %N" : "%20E %9u %19H %N";
    if (options.has("summarize"))
        return fmt::format("%{}P %.5a %.10l %.16F %N", partitionWidth);
    if (options.has("Node"))
        return fmt::format("%{}N %.6D %.{}P {}", nodeWidth, partitionWidth,
                           isLongFormat ? fmt::format("%.11T %4c %.8z %.6m{} %.6w %.8f %20E", hasTmpDisk ? " %.8d" : "")
                                        : "%6t");
    return fmt::format("%{}P %.5a %.10l {} %N", partitionWidth,
                       isLongFormat ? "%.10s %.4r %.8h %.10g %.6D %.11T" : "%.6D %.6t");
}

constexpr auto bootSuffixesByState = std::to_array<Keyword<std::string_view>>({
    {"~", "power_down"},
    {"~", "powered_down"},
    {"#", "powering_up"},
    {"@", "reboot_requested"},
    {"^", "reboot_issued"},
});

/// As in Slurm, `idle`, `mix` and `alloc` also match drained, draining and reserved nodes, and `alloc` also matches
/// mixed ones.
Result<bool> isInState(const ClusterState& state, const NodePart& part, const std::string& word)
{
    if (const auto* bootState = std::ranges::find(bootSuffixesByState, word, &Keyword<std::string_view>::word);
        bootState != bootSuffixesByState.end())
        return bootSuffix(part.node, state.activity) == bootState->value;
    const auto& status = state.statusOf(part.node);
    if (word == "idle")
        return !part.isBusy && !status.down && part.state != NodeState::Error;
    if (word == "alloc" || word == "allocated")
        return part.isBusy;
    if (word == "mix" || word == "mixed")
        return part.isBusy && part.usedCpus < part.cpus;
    if (word == "maint" || word == "resv" || word == "reserved")
        return part.reservation != nullptr && (word != "maint" || part.reservation->flags.maintenance);
    if (word == "err" || word == "error")
        return part.isInError;
    if (word == "inval")
        return status.invalid;
    if (word == "drain" || word == "drained" || word == "draining")
        return status.drain && (word == "drain" || part.isBusy == (word == "draining"));
    if (word == "fail")
        return status.fail;
    if (word == "down" || word == "all")
        return word == "all" || status.down;
    constexpr auto unmodelledStates = std::to_array<std::string_view>(
        {"comp", "completing", "future", "futr", "no_respond", "planned", "unk", "unknown"});
    if (std::ranges::count(unmodelledStates, word) == 0)
        return fail("'{}' is no node state; valid states are idle, alloc, mix, drain, draining, drained, fail, down, "
                    "inval, maint and resv",
                    excerpt(word));
    return false;
}

/// Counts the running jobs whose nodes aren't recorded, as in an import without node lists.
std::ptrdiff_t countUnplacedJobs(const ClusterState& state)
{
    return std::ranges::count_if(state.index.running,
                                 [&](JobId id) { return state.job(id).allocation.resources.nodes.empty(); });
}

Result<std::vector<NodePart>> selectParts(const ClusterState& state, const Options& options, bool idleIsUnknown)
{
    auto list = lowered(options.value("states").value_or(options.has("list-reasons") ? "down,drain,fail" : "all"));
    const bool needsAllStates = list.find('&') != std::string::npos;
    std::ranges::replace(list, '&', ',');
    auto requestedStates = listItems(list);
    // With idleIsUnknown, idle nodes are shown as unknown, so `-t unknown` must select them and `-t idle` must not.
    for (auto& word : requestedStates) {
        if (idleIsUnknown && contains({"idle", "unk", "unknown"}, word))
            word = word == "idle" ? "unknown" : "idle";
    }
    const auto outage = state.outage();
    std::vector<NodePart> parts;
    for (const int node : TRY(state.config->nodes.parse(options.value("nodes").value_or("ALL")))) {
        for (const auto& part : partsOfNode(node, state, outage)) {
            int matches = 0;
            for (const auto& word : requestedStates)
                matches += TRY(isInState(state, part, word)) ? 1 : 0;
            if (matches > 0 && (!needsAllStates || matches == std::ssize(requestedStates))
                && part.state != NodeState::Future)
                parts.push_back(part);
        }
    }
    return parts;
}

/// Returns the cells that must be equal for two rows to be merged.
Words mergeKeyOf(const SinfoRow& row, const Options& options, const LineFormat& lineFormat)
{
    auto key = options.has("Node") ? Words{row.partition->name, std::to_string(row.firstNode())} : Words();
    for (const auto& column : lineFormat.columns) {
        const char letter = sinfoFields[column.field].id.letter;
        const bool showsRange = !options.has("exact") && rangedLetters.find(letter) != std::string_view::npos;
        if (!showsRange && summedLetters.find(letter) == std::string_view::npos)
            key.push_back(sinfoFields[column.field].cell(row).text);
    }
    return key;
}

Result<std::vector<SinfoRow>> groupNodes(const Invocation& invocation, const Options& options,
                                         const LineFormat& lineFormat)
{
    const auto& state = invocation.state();
    const bool showsHidden =
        options.has("all") || options.has("partition") || invocation.caller.actor.administers(*state.config);
    const bool filtersNodes =
        options.has("nodes") || options.has("states") || options.has("list-reasons") || options.has("Node");
    const bool idleIsUnknown = countUnplacedJobs(state) > 0;
    const auto selectedParts = TRY(selectParts(state, options, idleIsUnknown));

    std::vector<SinfoRow> rows;
    std::map<Words, std::size_t> rowOfKey;
    const auto addOrMergeRow = [&](SinfoRow row) {
        if (const auto [entry, isNew] = rowOfKey.emplace(mergeKeyOf(row, options, lineFormat), rows.size()); isNew)
            rows.push_back(std::move(row));
        else
            std::ranges::copy(row.parts, std::back_inserter(rows[entry->second].parts));
    };

    for (const auto& partition : state.partitions) {
        if (!options.allows("partition", partition.name) || (partition.hidden && !showsHidden))
            continue;
        bool hasNodes = false;
        for (const auto& part : selectedParts) {
            if (!partition.nodes.contains(part.node))
                continue;
            hasNodes = true;
            addOrMergeRow({&state, &partition, {part}, !options.has("noconvert"), idleIsUnknown});
        }
        if (!hasNodes && !filtersNodes)
            addOrMergeRow({&state, &partition, {}, !options.has("noconvert"), idleIsUnknown});
    }
    // Without a partition column, a node that is in several partitions was added to its row several times.
    const auto nodeAndPartNumber = [](const NodePart& part) { return std::pair(part.node, part.number); };
    for (auto& row : rows) {
        std::ranges::sort(row.parts, {}, nodeAndPartNumber);
        row.parts.erase(std::ranges::unique(row.parts, {}, nodeAndPartNumber).begin(), row.parts.end());
    }
    return rows;
}

void listReservations(Invocation& invocation, bool withHeader)
{
    const auto& state = invocation.state();
    std::size_t width = std::string_view("RESV_NAME").size();
    for (const auto& reservation : state.reservations)
        width = std::max(width, reservation.name.size());
    const auto print = [&](const auto& name, const auto&... otherCells) {
        invocation.printLine(fmt::format("{:{}}  ", name, width)
                             + fmt::format("{:>8}  {:>19}  {:>19}  {:>11}  {}", otherCells...));
    };
    if (withHeader && !state.reservations.empty())
        print("RESV_NAME", "STATE", "START_TIME", "END_TIME", "DURATION", "NODELIST");
    for (const auto& reservation : state.reservations) {
        const auto& span = reservation.span;
        print(reservation.name, reservation.isActive(state.now) ? "ACTIVE" : "INACTIVE", Cell::time(span.from, "").text,
              Cell::time(span.until, "").text, formatPaddedDuration(span.length()),
              formatPlaces(reservation.places(), *state.config));
    }
}

Result<> sinfo(Invocation& invocation, const Options& options)
{
    TRY(options.refuseOperands());
    if (options.has("reservation")) {
        listReservations(invocation, !options.has("noheader"));
        return {};
    }
    const auto names = namesOf<SinfoRow>(sinfoFields);
    const auto lineFormat =
        TRY(LineFormat::fromOptions(options, defaultSinfoFormat(options, invocation.state()), names));
    const auto keys = TRY(parseSortKeys(options.value("sort").value_or(options.has("Node") ? "N" : ""), names));

    auto rows = TRY(groupNodes(invocation, options, lineFormat));
    for (const auto& column : lineFormat.columns) {
        if (sinfoFields[column.field].id.letter != 'P')
            continue;
        for (auto& row : rows)
            row.partitionWidth = column.width;
    }
    // By default, list partitions in the order of their definition, and within each the states in the reverse of
    // stateCell()'s sort order.
    if (keys.empty())
        std::ranges::stable_sort(
            rows, {}, [](const SinfoRow& row) { return std::pair(row.partition, -stateCell(row, nameOf).rank); });

    if (const auto count = countUnplacedJobs(invocation.state()); count > 0)
        invocation.warnings.push_back(
            fmt::format("the nodes of {} of the running jobs aren't recorded, so no node is known to be idle", count));
    if (options.has("long") && !options.has("noheader"))
        invocation.printLine(formatTimeAs(invocation.state().now, "%a %b %d %H:%M:%S %Y"));
    printReport<SinfoRow>(invocation.output, rows, sinfoFields, lineFormat, keys, !options.has("noheader"));
    return {};
}

} // namespace

Program sinfoProgram()
{
    return {.name = "sinfo",
            .synopsis = "[OPTION]...",
            .summary = "List partitions and nodes",
            .options = sinfoOptions,
            .run = sinfo};
}

} // namespace toroid
