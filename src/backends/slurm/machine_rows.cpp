// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/machine_rows.h"

#include "config/node_lines.h"
#include "slurmtext/host_list.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/units.h"

#include <absl/time/time.h>

#include <algorithm>
#include <map>
#include <set>

namespace toroid {
namespace {

/// A column's key in Fields, its name for `--Format`, and its letter for `--format`, or 0 if it has none.
struct SinfoColumn {
    std::string_view key;
    std::string_view name;
    char letter = 0;
};

constexpr auto sinfoColumns = std::to_array<SinfoColumn>({
    {"NodeName", "NodeList", 'N'},
    {"State", "StateLong", 'T'},
    {"CPUsState", "CPUsState", 'C'},
    {"CPUs", "CPUs", 'c'},
    {"Sockets", "Sockets", 'X'},
    {"CoresPerSocket", "Cores", 'Y'},
    {"ThreadsPerCore", "Threads", 'Z'},
    {"RealMemory", "Memory", 'm'},
    {"TmpDisk", "Disk", 'd'},
    {"Weight", "Weight", 'w'},
    {"Features", "Features", 'f'},
    {"Gres", "Gres", 'G'},
    {"ReasonTime", "TimeStamp", 'H'},
    {"ReasonUser", "User", 'u'},
    {"Reason", "Reason", 'E'},
    {"StateComplete", "StateComplete"},
    {"AllocMem", "AllocMem"},
    {"GresUsed", "GresUsed"},
});

/// Parses `Wed Apr 12 02:00:00 2017`. Later releases add the Unix seconds in brackets.
std::optional<Time> parseSdiagTime(std::string_view text)
{
    if (const auto open = text.find('('); open != std::string_view::npos) {
        const auto seconds = parseInteger(text.substr(open + 1, text.find(')') - open - 1)).value_or(0);
        return seconds > 0 ? std::optional(fromUnixSeconds(seconds)) : std::nullopt;
    }
    absl::Time time;
    const bool isValid = absl::ParseTime("%a %b %d %H:%M:%S %Y", std::string(text), &time, nullptr);
    return isValid ? std::optional(fromUnixSeconds(absl::ToUnixSeconds(time))) : std::nullopt;
}

PassStatistics readPassStatistics(const Fields& section, std::string_view meanDepthKey)
{
    const auto value = [&](std::string_view key) { return section.number(key).value_or(0); };
    const auto count = value("Total cycles");
    const auto skipped = [&](std::string_view depth, std::string_view triedDepth) {
        return value(depth) - section.number(triedDepth).value_or(value(depth));
    };
    return {.count = count,
            .lastAt = parseSdiagTime(section.raw("Last cycle when")),
            .lastMicroseconds = value("Last cycle"),
            .maxMicroseconds = value("Max cycle"),
            .totalMicroseconds = count * value("Mean cycle"),
            .lastDepth = value("Last depth cycle"),
            .totalDepth = count * value(meanDepthKey),
            .lastQueueLength = value("Last queue length"),
            .totalQueueLength = count * value("Queue length mean"),
            .lastSkipped = skipped("Last depth cycle", "Last depth cycle (try sched)"),
            .totalSkipped = count * skipped(meanDepthKey, "Depth Mean (try depth)")};
}

/// Returns one node's part of the GRES in `tresLeft`, and takes it out of that total.
Counts takeEvenPartOfGres(const NodeConfig& node, int nodesLeft, Counts& tresLeft)
{
    Counts taken;
    // A type that is tracked as a TRES of its own is served first.
    for (const bool isTyped : {true, false}) {
        for (const auto& [name, amount] : node.gres.items) {
            const auto kind = "gres/" + gresKind(name);
            const auto tres = isTyped ? "gres/" + name : kind;
            const auto part = std::min(amount - taken[name], dividedRoundingUp(tresLeft[tres], nodesLeft));
            if (part <= 0)
                continue;
            taken.add(name, part);
            tresLeft.add(tres, -part);
            if (tres != kind)
                tresLeft.add(kind, -part);
        }
    }
    return taken;
}

/// Returns what a reservation holds of each node, or nothing if it holds them whole. Slurm gives only the total of its
/// GRES, and 22.05 also of its cores, so those are divided evenly.
std::vector<NodeShare> reservedShares(const Fields& fields, const Bitset& reservedNodes, const NodeTable& nodes)
{
    std::map<std::string_view, int> listedCores;
    for (std::string_view name; const auto& [key, value] : fields.items) {
        if (key == "NodeName")
            name = value;
        else if (key == "CoreIDs")
            listedCores[name] = parseCpuNumbers(value).value_or(Bitset()).count();
    }
    const auto coresOf = [&](int node) { return nodes[node].effectiveCpus() / cpusInOneCore(nodes[node]); };
    int allCores = 0;
    for (const int node : reservedNodes)
        allCores += coresOf(node);
    int coresLeft = fields.count("CoreCnt");
    if (coresLeft == 0 || coresLeft >= allCores)
        return {};

    auto tresLeft = parseReportedTres(fields.text("TRES"));
    std::vector<NodeShare> shares;
    for (int nodesLeft = reservedNodes.count(); const int node : reservedNodes) {
        const auto listed = listedCores.find(nodes[node].name);
        const int cores = std::min(coresOf(node), listed != listedCores.end() ? listed->second : coresLeft / nodesLeft);
        coresLeft = std::max(0, coresLeft - cores);
        auto& share = shares.emplace_back(NodeShare{.node = node, .cpus = cores * cpusInOneCore(nodes[node])});
        share.gres = takeEvenPartOfGres(nodes[node], nodesLeft, tresLeft);
        --nodesLeft;
    }
    return shares;
}

} // namespace

Words sinfoCommand(const std::string& separator, SinfoFormat format)
{
    Words names;
    std::string letters;
    for (const auto& column : sinfoColumns) {
        names.push_back(fmt::format("{}:{}", column.name, separator));
        letters += column.letter != 0 ? fmt::format("%{}{}", column.letter, separator) : "";
    }
    return {"sinfo", "--all", "--noheader", "--Node",
            format == SinfoFormat::Names ? "--Format=" + joined(names, ",") : "--format=" + letters};
}

Result<std::vector<Fields>> parseSinfo(std::string_view text, std::string_view separator, SinfoFormat format)
{
    std::vector<std::string_view> keys;
    for (const auto& column : sinfoColumns) {
        if (format == SinfoFormat::Names || column.letter != 0)
            keys.push_back(column.key);
    }
    auto rows = TRY(withErrorContext("sinfo", parseRows(text, separator, keys)));
    std::set<std::string_view> seenNames;
    std::erase_if(rows, [&](const Fields& row) {
        return row.raw("NodeName").empty() || !seenNames.insert(row.raw("NodeName")).second;
    });
    return rows;
}

NodeStatus readNodeStatus(const Fields& node)
{
    const auto state = lowered(node.raw("State"));
    const bool isNotResponding = state.find('*') != std::string::npos;
    // The short state of a node that is both down and drained is only `drained`.
    const bool isDown = state.starts_with("down") || lowered(node.raw("StateComplete")).starts_with("down");
    // `reboot^` means that the reboot has been issued, so the node is away.
    NodeStatus status{.down = isDown || state.starts_with("reboot^") || isNotResponding,
                      .drain = state.starts_with("drain") || state.starts_with("inval"),
                      .future = state.starts_with("future"),
                      .invalid = state.starts_with("inval"),
                      .fail = state.starts_with("fail")};
    if (status.takesJobs())
        return status;
    const bool hasReason = node.raw("Reason") != "none";
    status.reason = hasReason ? node.text("Reason") : isNotResponding ? "Not responding" : "";
    status.since = node.time("ReasonTime");
    status.setBy = status.since ? node.text("ReasonUser") : "";
    return status;
}

void addNodeFlags(const Fields& row, int node, ObservedNodeFlags& flags)
{
    // The short state has room for only one mark.
    const auto complete = split(row.raw("StateComplete"), '+');
    const auto addIfMarked = [&](char mark, std::string_view name, Bitset& marked) {
        if (row.raw("State").ends_with(mark) || std::ranges::count(complete, name) > 0)
            marked.insert(node);
    };
    addIfMarked('~', "powered_down", flags.poweredDown);
    addIfMarked('%', "powering_down", flags.poweringDown);
    addIfMarked('#', "powering_up", flags.poweringUp);
    addIfMarked('!', "power_down", flags.powerDownRequested);
    addIfMarked('@', "reboot_requested", flags.rebootRequested);
}

NodeShare readNodeUse(const Fields& row, int node, const NodeConfig& nodeConfig)
{
    // CPUsState is `allocated/idle/other/total`.
    NodeShare share{.node = node,
                    .cpus = parseCount(split(row.raw("CPUsState"), '/').front()).value_or(0),
                    .memoryMb = row.count("AllocMem")};
    if (share.cpus == 0 || nodeConfig.gres.empty())
        return share;
    // A GRES without a type may be printed as `gpu:(null):2`.
    std::string list;
    for (const auto piece : splitAt(row.raw("GresUsed"), ":(null)"))
        list += piece;
    for (const auto& [name, amount] : parseNodeGres(list).value_or(Counts()).items) {
        if (nodeConfig.gres.has(name) && !contains(nodeConfig.unconsumedGres, name))
            share.gres.set(name, amount);
    }
    return share;
}

std::map<std::string, std::string, std::less<>> readSpecialisedResources(std::string_view text)
{
    std::map<std::string, std::string, std::less<>> settingsByNode;
    for (const auto& node : parseRecords(text, "NodeName")) {
        std::string settings;
        if (const auto list = node.text("CPUSpecList"); !list.empty() && parseCpuNumbers(list))
            settings = " CpuSpecList=" + list;
        else if (const int cores = node.count("CoreSpecCount"); cores > 0)
            settings = fmt::format(" CoreSpecCount={}", cores);
        if (const int memoryMb = node.count("MemSpecLimit"); memoryMb > 0)
            settings += fmt::format(" MemSpecLimit={}", memoryMb);
        if (!settings.empty())
            settingsByNode.emplace(node.raw("NodeName"), std::move(settings));
    }
    return settingsByNode;
}

Bitset nodesAmong(std::string_view hostList, const NodeTable& nodes)
{
    Bitset nodeIndexes;
    for (const auto& name : expandHosts(hostList).value_or(Words())) {
        if (const auto node = nodes.find(name))
            nodeIndexes.insert(*node);
    }
    return nodeIndexes;
}

std::optional<Reservation> readReservation(const Fields& fields, const NodeTable& nodes)
{
    const auto start = fields.time("StartTime");
    const auto end = fields.time("EndTime");
    if (!start || !end)
        return std::nullopt;
    auto flags = listItems(fields.raw("Flags"));
    std::erase_if(flags, [](const std::string& flag) { return !parseReservationFlags(flag); });
    Reservation reservation{.name = std::string(fields.raw("ReservationName")),
                            .span = {*start, *end},
                            .nodes = nodesAmong(fields.text("Nodes"), nodes),
                            .users = listItems(fields.text("Users")),
                            .accounts = listItems(fields.text("Accounts")),
                            .flags = parseReservationFlags(joined(flags, ",")).value_or(ReservationFlags()),
                            .groups = listItems(fields.text("Groups")),
                            .qos = listItems(fields.text("QOS")),
                            .allowedPartitions = listItems(fields.text("AllowedPartitions")),
                            .partition = fields.text("PartitionName"),
                            .features = fields.text("Features"),
                            .licences = parseLicenceCounts(fields.text("Licenses")).value_or(Counts())};
    reservation.shares = reservedShares(fields, reservation.nodes, nodes);
    reservation.isChosenByCount = !reservation.nodes.empty() && !contains(flags, "SPEC_NODES")
                                  && !contains(flags, "ALL_NODES") && !reservation.flags.followsPartition;
    return reservation;
}

Words unmodelledIn(const Fields& reservation)
{
    Words unmodelledSettings;
    for (const auto& flag : listItems(reservation.raw("Flags"))) {
        if (!parseReservationFlags(flag))
            unmodelledSettings.push_back("Flags=" + flag);
        else if (flag == "WEEKDAY" || flag == "WEEKEND")
            unmodelledSettings.push_back(fmt::format("time zone ({} follows UTC)", flag));
    }
    for (const auto* key : {"BurstBuffer", "MaxStartDelay"}) {
        if (!reservation.text(key).empty())
            unmodelledSettings.emplace_back(key);
    }
    if (!reservation.text("Groups").empty())
        unmodelledSettings.emplace_back("Groups, beyond each job's own group");
    return unmodelledSettings;
}

std::optional<Statistics> parseSdiag(std::string_view text)
{
    constexpr std::string_view sinceLabel = "Data since";
    std::optional<Time> since;
    // A line without a value begins a section, unless it is a row of asterisks. The section is keyed by its first word,
    // and the job counts come before any section.
    std::map<std::string_view, Fields> sections;
    std::string_view section;
    for (const auto line : splitLines(text)) {
        const auto colon = std::min(line.find(':'), line.size());
        const auto value = trimmed(line.substr(std::min(colon + 1, line.size())));
        if (line.starts_with(sinceLabel))
            since = parseSdiagTime(line.substr(sinceLabel.size()));
        else if (!value.empty())
            sections[section].items.emplace_back(trimmed(line.substr(0, colon)), value);
        else if (!line.starts_with('*'))
            section = line.substr(0, line.find(' '));
    }
    if (!since)
        return std::nullopt;

    const auto jobCount = [&](std::string_view key) { return sections[""].number(key).value_or(0); };
    const auto totalBackfilled = [&](const std::string& what) {
        return sections["Backfilling"].number("Total backfilled " + what).value_or(0);
    };
    const auto backfilled = totalBackfilled("jobs (since last stats cycle start)");
    return Statistics{*since,
                      jobCount("Jobs submitted"),
                      jobCount("Jobs started"),
                      jobCount("Jobs completed"),
                      jobCount("Jobs canceled"),
                      jobCount("Jobs failed"),
                      backfilled,
                      readPassStatistics(sections["Main"], "Mean depth cycle"),
                      readPassStatistics(sections["Backfilling"], "Depth Mean"),
                      std::max(totalBackfilled("jobs (since last slurm start)"), backfilled) - backfilled,
                      totalBackfilled("heterogeneous job components")};
}

} // namespace toroid
