// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/node_states.h"
#include "commands/reports/report_options.h"
#include "commands/reports/sinfo_json.h"
#include "slurmtext/host_list.h"
#include "slurmtext/time_text.h"

#include <map>

namespace toroid {
namespace {

constexpr auto sinfoOwnOptions = std::to_array<OptionSpec>({
    {"partition", 'p', "NAMES", "only these partitions"},
    {"nodes", 'n', "HOSTS", "only these nodes"},
    {"states", 't', "STATES", "only nodes in one of these states, or in all if joined by +; ~ inverts one"},
    {"all", 'a', "", "hidden partitions too"},
    {"Node", 'N', "", "a line for each node"},
    {"summarize", 's', "", "a line for each partition", "summary"},
    {"list-reasons", 'R', "", "why nodes are down, drained or failing"},
    {"reservation", 'T', "", "list reservations instead"},
    {"exact", 'e', "", "group only nodes that are alike"},
    {"long", 'l', "", "more columns"},
    {"format", 'o', "FORMAT", "columns by letter, as in \"%P %D %T\""},
    {"Format", 'O', "FIELDS", "columns by name, as in Partition,Nodes"},
    {"sort", 'S', "LETTERS", "sort keys, as in P,-c"},
    {"noheader", 'h', "", "no header"},
    {"noconvert", 0, "", "no K or M in numbers"},
    {"future", 'F', "", "nodes in the state FUTURE too"},
    {"dead", 'd', "", "only nodes that don't respond, of which Toroid has none"},
    {"responding", 'r', "", "no effect: all nodes respond"},
});
constexpr auto sinfoOptions = joinedOptions(sinfoOwnOptions, optionsOfSqueueAndSinfo, optionsOfEveryReport);

constexpr auto sinfoVariables = std::to_array<OptionVariable>({
    {"SINFO_ALL", "all"},
    {"SINFO_FUTURE", "future"},
    {"SCONTROL_FUTURE", "future"},
    {"SINFO_PARTITION", "partition"},
    {"SINFO_SORT", "sort"},
    {"SLURM_CLUSTERS", "clusters"},
});
constexpr auto sinfoFormatVariables = std::to_array<OptionVariable>({{"SINFO_FORMAT", "format"}});

Options withSinfoVariables(Options options, const Caller& caller)
{
    if (!options.has("summarize") && !options.has("Node") && !options.has("list-reasons"))
        options = withVariables(std::move(options), caller, sinfoFormatVariables);
    return withVariables(std::move(options), caller, sinfoVariables);
}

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
    const bool hasAllColumns = state.config->slurmVersion > SlurmVersion();
    bool hasTmpDisk = hasAllColumns;
    for (const auto& entry : state.config->nodes.list()) {
        nodeWidth = std::max(nodeWidth, entry.name.size());
        hasTmpDisk = hasTmpDisk || entry.tmpDiskMb > 0;
    }

    const bool isLongFormat = options.has("long");
    if (options.has("list-reasons"))
        return isLongFormat ? "%20E %12U %19H %6t %N" : "%20E %9u %19H %N";
    if (options.has("summarize"))
        return fmt::format("%{}P %.5a %.10l %.16F %N", partitionWidth);
    if (options.has("Node"))
        return fmt::format("%{}N %.6D %.{}P {}", nodeWidth, partitionWidth,
                           isLongFormat ? fmt::format("%.11T %4c %.8z %.6m{} %.6w %.8f %20E", hasTmpDisk ? " %.8d" : "")
                                        : "%6t");
    return fmt::format("%{}P %.5a %.10l {} %N", partitionWidth,
                       isLongFormat ? fmt::format("%.10s %.4r %.8h %.10g %.6D %.11T{}", hasAllColumns ? " %.11i" : "")
                                    : "%.6D %.6t");
}

/// Counts the running jobs whose nodes aren't recorded, as in an import without node lists.
std::ptrdiff_t countUnplacedJobs(const ClusterState& state)
{
    return std::ranges::count_if(state.index.running,
                                 [&](JobId id) { return state.job(id).allocation.resources.nodes.empty(); });
}

/// As in Slurm, names that the cluster doesn't have select nothing.
Result<Bitset> nodesNamedBy(std::string_view hostList, Invocation& invocation)
{
    const auto& nodeTable = invocation.state().config->nodes;
    auto parsedNodes = nodeTable.parse(hostList);
    if (parsedNodes)
        return parsedNodes;
    Bitset nodes;
    for (const auto& name : TRY(expandHosts(hostList))) {
        if (const auto node = nodeTable.find(name))
            nodes.insert(*node);
    }
    invocation.warnings.push_back(parsedNodes.error().message());
    return nodes;
}

Result<std::vector<NodePart>> selectParts(Invocation& invocation, const Options& options, bool idleIsUnknown)
{
    const auto& state = invocation.state();
    const auto states = options.value("states").value_or(options.has("list-reasons") ? "down,drain,fail" : "all");
    const auto filter = TRY(NodeStateFilter::parse(states, idleIsUnknown));
    const auto nodes = TRY(nodesNamedBy(options.value("nodes").value_or("ALL"), invocation));
    std::vector<NodePart> parts;
    if (options.has("dead"))
        return parts;
    const bool showsFuture = options.has("future");
    const auto outage = state.outage();
    const auto planned = plannedNodes(state);
    for (const int node : nodes) {
        for (const auto& part : partsOfNode(node, state, outage, planned)) {
            if (filter.matches(part, state) && (showsFuture || part.state != NodeState::Future))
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
        const char letter = sinfoFields()[column.field].id.letter;
        const bool showsRange = !options.has("exact") && rangedLetters.find(letter) != std::string_view::npos;
        if (!showsRange && summedLetters.find(letter) == std::string_view::npos)
            key.push_back(sinfoFields()[column.field].cell(row).text);
    }
    return key;
}

const LineFormat::Column* findSinfoColumn(const LineFormat& lineFormat, char letter)
{
    const auto column = std::ranges::find(lineFormat.columns, letter, [](const LineFormat::Column& candidate) {
        return sinfoFields()[candidate.field].id.letter;
    });
    return column != lineFormat.columns.end() ? &*column : nullptr;
}

Result<std::vector<SinfoRow>> groupNodes(Invocation& invocation, const Options& options, const LineFormat& lineFormat)
{
    const auto& state = invocation.state();
    const auto unplacedJobs = countUnplacedJobs(state);
    if (unplacedJobs > 0)
        invocation.warnings.push_back(fmt::format(
            "the nodes of {} of the running jobs aren't recorded, so no node is known to be idle", unplacedJobs));
    const auto selectedParts = TRY(selectParts(invocation, options, unplacedJobs > 0));
    const auto* starredColumn = findSinfoColumn(lineFormat, 'P');
    // As in Slurm, a listing by partition has a line for a partition even if none of its nodes is selected.
    const bool listsEveryPartition =
        !options.has("Node") && (starredColumn != nullptr || findSinfoColumn(lineFormat, 'R') != nullptr);

    std::vector<SinfoRow> rows;
    std::map<Words, std::size_t> rowOfKey;
    SinfoRow emptyRow{.state = &state,
                      .usesUnitSuffix = !options.has("noconvert"),
                      .idleIsUnknown = unplacedJobs > 0,
                      .isFromRealSlurm = invocation.cluster.isFromRealSlurm()};
    const auto addOrMergeRow = [&](std::vector<NodePart> parts) {
        auto row = emptyRow;
        row.parts = std::move(parts);
        if (const auto [entry, isNew] = rowOfKey.emplace(mergeKeyOf(row, options, lineFormat), rows.size()); isNew)
            rows.push_back(std::move(row));
        else
            std::ranges::copy(row.parts, std::back_inserter(rows[entry->second].parts));
    };

    for (const auto& partition : state.partitions) {
        if (options.has("partition") ? !options.allows("partition", partition.name)
                                     : !showsPartition(partition, invocation, options))
            continue;
        emptyRow.partition = &partition;
        bool hasNodes = false;
        for (const auto& part : selectedParts) {
            if (!partition.nodes.contains(part.node))
                continue;
            hasNodes = true;
            addOrMergeRow({part});
        }
        if (!hasNodes && listsEveryPartition)
            addOrMergeRow({});
    }
    // Without a partition column, a node that is in several partitions was added to its row several times.
    const auto nodeAndPartNumber = [](const NodePart& part) { return std::pair(part.node, part.number); };
    for (auto& row : rows) {
        std::ranges::sort(row.parts, {}, nodeAndPartNumber);
        row.parts.erase(std::ranges::unique(row.parts, {}, nodeAndPartNumber).begin(), row.parts.end());
        row.partitionWidth = starredColumn != nullptr ? starredColumn->width : 0;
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

Result<> listNodes(Invocation& invocation, const Options& options)
{
    const auto names = namesOf(sinfoFields());
    if (asksForJsonOrYaml(options)) {
        const auto grouping = TRY(LineFormat::fromNames(sinfoJsonGrouping, names));
        const auto rows = TRY(groupNodes(invocation, options, grouping));
        TRY(beginListing(invocation, options));
        return printNodesAsJson(invocation, options, rows);
    }
    const auto lineFormat =
        TRY(LineFormat::fromOptions(options, defaultSinfoFormat(options, invocation.state()), names));
    const auto keys = TRY(parseSortKeys(options.value("sort").value_or(options.has("Node") ? "N" : "#P,-t"), names));
    const auto rows = TRY(groupNodes(invocation, options, lineFormat));
    TRY(beginListing(invocation, options));
    printReport(invocation.output, rows, sinfoFields(), lineFormat, keys, !options.has("noheader"));
    return {};
}

Result<> sinfo(Invocation& invocation, const Options& commandLine)
{
    TRY(commandLine.refuseOperands());
    const auto options = withSinfoVariables(commandLine, invocation.caller);
    if (options.has("helpformat")) {
        invocation.output = listFieldLetters(namesOf(sinfoFields()));
    } else if (options.has("helpFormat")) {
        invocation.output = listFieldNames(namesOf(sinfoFields()));
    } else if (options.has("helpstate")) {
        invocation.printLine(joined(NodeStateFilter::stateNames(), "\n"));
    } else if (options.has("reservation")) {
        TRY(beginListing(invocation, options));
        listReservations(invocation, !options.has("noheader"));
    } else {
        return listNodes(invocation, options);
    }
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
