// SPDX-License-Identifier: GPL-3.0-only
#include "config/node_lines.h"

#include "cluster/gpu_devices.h"
#include "config/known_keys.h"
#include "config/setting_values.h"
#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr int maxCpusPerNode = 1 << 20;

std::optional<Coordinate> coordinateAtEndOf(std::string_view name, int dimensions)
{
    if (std::ssize(name) < dimensions)
        return std::nullopt;
    Coordinate coordinate{};
    for (int dimension = torusDimensions - dimensions; dimension < torusDimensions; ++dimension) {
        const auto value = base36Value(name[name.size() + dimension - torusDimensions]);
        if (!value)
            return std::nullopt;
        coordinate[dimension] = *value;
    }
    return coordinate;
}

/// Returns the names of the items that are marked as in `lustre:no_consume:4`.
Words unconsumedGresIn(std::string_view text)
{
    Words names;
    for (const auto& item : listItems(text)) {
        if (lowered(item).find(":no_consume") == std::string::npos)
            continue;
        for (const auto& gres : parseNodeGres(item.substr(0, item.find('('))).value_or(Counts()).items)
            names.push_back(gres.name);
    }
    return names;
}

/// Slurm reads no further than CLOUD, so `CLOUD+DRAIN` drains nothing.
bool isCloudState(std::string_view state)
{
    return uppered(state).starts_with("CLOUD");
}

} // namespace

Result<bool> readStatusSetting(const Setting& setting, NodeStatus& status, FutureState future)
{
    enum class StateWord : std::uint8_t { Up, Down, Drain, Fail, Future };
    constexpr auto words = std::to_array<Keyword<StateWord>>({
        {StateWord::Up, "UNKNOWN"},
        {StateWord::Up, "IDLE"},
        {StateWord::Up, "CLOUD"},
        {StateWord::Up, "EXTERNAL"},
        {StateWord::Down, "DOWN"},
        {StateWord::Drain, "DRAIN"},
        {StateWord::Drain, "DRAINED"},
        {StateWord::Drain, "DRAINING"},
        {StateWord::Fail, "FAIL"},
        {StateWord::Fail, "FAILING"},
        {StateWord::Future, "FUTURE"},
    });
    if (setting.is("State")) {
        std::array<Keyword<StateWord>, words.size() - 1> wordsWithoutFuture{};
        std::ranges::copy_n(words.begin(), wordsWithoutFuture.size(), wordsWithoutFuture.begin());
        const auto text = isCloudState(setting.value) ? "CLOUD" : setting.value;
        const auto word =
            TRY(future == FutureState::Allowed ? parseKeyword(words, text) : parseKeyword(wordsWithoutFuture, text));
        status.down = word == StateWord::Down;
        status.drain = word == StateWord::Drain;
        status.fail = word == StateWord::Fail;
        status.future = word == StateWord::Future;
    } else if (setting.is("Reason")) {
        status.reason = setting.value;
    }
    return setting.is("State") || setting.is("Reason");
}

Result<bool> NodeLines::readSetting(const Setting& setting, NodeSettings& nodeSettings)
{
    const auto& value = setting.value;
    auto& node = nodeSettings.node;
    if (setting.is("State"))
        node.isCloud = isCloudState(value);
    if (setting.is("CPUs") || setting.is("Procs"))
        nodeSettings.cpus = TRY(parseCount(value, 1));
    else if (setting.is("Sockets") || setting.is("SocketsPerBoard"))
        nodeSettings.sockets = TRY(parseCount(value, 1));
    else if (setting.is("Boards"))
        nodeSettings.boards = TRY(parseCount(value, 1));
    else if (setting.is("CoresPerSocket"))
        node.coresPerSocket = TRY(parseCount(value, 1));
    else if (setting.is("ThreadsPerCore"))
        node.threadsPerCore = TRY(parseCount(value, 1));
    else if (setting.is("RealMemory"))
        node.memoryMb = TRY(parseCountUpTo(value, largestNodeSizeMb));
    else if (setting.is("TmpDisk"))
        node.tmpDiskMb = TRY(parseCountUpTo(value, largestNodeSizeMb));
    else if (setting.is("Weight"))
        node.weight = TRY(parseCountUpTo(value, largestWeight));
    else if (setting.is("Feature") || setting.is("Features"))
        node.features = listItems(value);
    else if (setting.is("Gres"))
        std::tie(node.gres, node.unconsumedGres) = std::pair(TRY(parseNodeGres(value)), unconsumedGresIn(value));
    else if (setting.is("CoreSpecCount"))
        nodeSettings.coreSpecCount = TRY(parseCount(value));
    else if (setting.is("CpuSpecList"))
        nodeSettings.cpuSpecList = TRY(parseCpuNumbers(value));
    else if (setting.is("MemSpecLimit"))
        node.specialisedMemoryMb = TRY(parseCountUpTo(value, largestNodeSizeMb));
    else
        return readStatusSetting(setting, nodeSettings.status);
    return true;
}

Counts NodeLines::gresOfKnownTypes(const Location& where, const Counts& gres)
{
    Counts knownGres;
    for (const auto& [name, amount] : gres.items) {
        const auto kind = gresKind(name);
        if (contains(m_gresTypes, kind))
            knownGres.add(name, amount);
        else
            m_diagnostics.warning(where, fmt::format("Gres: {} is not in GresTypes, so it is ignored{}", excerpt(kind),
                                                     didYouMean(kind, m_gresTypes, "add it there")));
    }
    return knownGres;
}

Result<> NodeLines::specialise(const Location& where, const NodeSettings& nodeSettings, NodeConfig& node)
{
    const int cores = std::min(node.cpus, node.sockets * node.coresPerSocket);
    if (nodeSettings.coreSpecCount > 0 && !nodeSettings.cpuSpecList.empty())
        m_diagnostics.warning(where, "CoreSpecCount is ignored beside CpuSpecList; remove one of the two");
    if (nodeSettings.cpuSpecList.next(node.cpus) != Bitset::none)
        return fail("CpuSpecList goes beyond the node's CPUs; number them from 0 to {}", node.cpus - 1);
    // One listed thread takes its whole core.
    for (const int cpu : nodeSettings.cpuSpecList)
        node.specialisedCores.insert(cpu / node.cpusPerCore());
    if (node.specialisedCores.empty())
        node.specialisedCores = coresToSpecialise(node, std::min(nodeSettings.coreSpecCount, cores));
    if (node.specialisedCores.count() >= cores)
        return fail("all {} cores are specialised; leave at least one for jobs", cores);
    if (node.specialisedMemoryMb > 0 && node.specialisedMemoryMb >= node.memoryMb)
        return fail("MemSpecLimit leaves no memory for jobs; make it less than RealMemory={}", node.memoryMb);
    return {};
}

Result<NodeConfig> NodeLines::nodeFrom(const Location& where, const NodeSettings& nodeSettings)
{
    auto node = nodeSettings.node;
    // A double, because the product could overflow an integer.
    const double threads =
        1.0 * nodeSettings.boards * nodeSettings.sockets.value_or(1) * node.coresPerSocket * node.threadsPerCore;
    if (threads > maxCpusPerNode || nodeSettings.cpus > maxCpusPerNode)
        return fail("a node may have {} CPUs at most", maxCpusPerNode);
    const int threadsPerSocket = node.coresPerSocket * node.threadsPerCore;
    node.cpus = nodeSettings.cpus.value_or(static_cast<int>(threads));
    node.sockets =
        nodeSettings.sockets ? *nodeSettings.sockets * nodeSettings.boards : std::max(1, node.cpus / threadsPerSocket);
    if (const int totalThreads = node.sockets * threadsPerSocket;
        node.cpus != totalThreads && node.cpus != node.sockets * node.coresPerSocket && node.cpus != node.sockets) {
        m_diagnostics.warning(where, fmt::format("CPUs={} counts neither the sockets, the cores nor the threads, so {} "
                                                 "is used; correct Sockets, CoresPerSocket or ThreadsPerCore",
                                                 node.cpus, totalThreads));
        node.cpus = totalThreads;
    }
    node.gres = gresOfKnownTypes(where, node.gres);
    listGpuDevices(node, {});
    TRY(specialise(where, nodeSettings, node));
    return node;
}

Result<> NodeLines::readNodes(const ConfigLine& line)
{
    TRY(checkNameHasNoEquals(line.settings.front()));
    auto nodeSettings = m_defaults;
    for (const auto& setting : line.settingsAfterFirst()) {
        // The nodes are defined despite an error, so that the partitions that name them cause no further errors.
        if (const auto wasRead = withErrorContext(setting.key, readSetting(setting, nodeSettings)); !wasRead)
            m_diagnostics.error(line.where, wasRead.error().message());
        else if (!*wasRead)
            reportUnreadKey(KeyPlace::Node, line.where, setting.key, m_diagnostics);
    }

    const auto& list = line.settings.front().value;
    if (equalsIgnoringCase(list, "DEFAULT")) {
        m_defaults = nodeSettings;
        return {};
    }

    auto node = TRY(nodeFrom(line.where, nodeSettings));
    const auto names = TRY(expandHosts(list));
    if (names.empty())
        return fail("NodeName= names no node");
    if (m_nodes.size() + names.size() > maxHosts)
        return fail("a cluster may have {} nodes at most", maxHosts);
    m_lines.push_back(line.where);
    std::string repeatedName;
    for (const auto& name : names) {
        node.name = name;
        if (m_lineIndexByNode.emplace(name, m_lines.size() - 1).second)
            m_nodes.push_back(node);
        else if (repeatedName.empty())
            repeatedName = name;
    }
    if (!repeatedName.empty())
        return fail("node {} is already defined at {}; remove one of the two", repeatedName,
                    lineOf(repeatedName).text());
    if (!nodeSettings.status.takesJobs())
        m_statusLines.push_back({line.where, list, nodeSettings.status});
    return {};
}

Result<> NodeLines::readDownNodes(const ConfigLine& line)
{
    NodeStatus status{.down = true};
    for (const auto& setting : line.settingsAfterFirst()) {
        if (!TRY(withErrorContext(setting.key, readStatusSetting(setting, status))))
            return fail("DownNodes takes State and Reason, not {}", setting.key);
    }
    m_statusLines.push_back({line.where, line.settings.front().value, status});
    return {};
}

void NodeLines::deriveTorusShape(TorusConfig& torus)
{
    torus.dimensions = coordinateAtEndOf(m_nodes.front().name, torusDimensions) ? torusDimensions : torusDimensions - 1;
    const auto prefixOf = [&](const std::string& name) { return name.substr(0, name.size() - torus.dimensions); };
    auto& size = torus.shape.size;
    for (const auto& node : m_nodes) {
        const auto coordinate = coordinateAtEndOf(node.name, torus.dimensions);
        if (!coordinate || prefixOf(node.name) != prefixOf(m_nodes.front().name)) {
            m_diagnostics.error(
                lineOf(node.name),
                fmt::format("{} is not a midplane's name: all need one prefix and then the A, X, Y and Z coordinates, "
                            "as in bgq[0000x1233], or X, Y and Z, as in bg[000x733]",
                            node.name));
            return;
        }
        if (const auto prefix = prefixOf(node.name); prefix != lowered(prefix)) {
            m_diagnostics.error(lineOf(node.name),
                                fmt::format("{} is not a midplane's name, as its prefix has capital letters; write the "
                                            "prefix in lower case, and only the coordinates in capitals",
                                            node.name));
            return;
        }
        std::ranges::transform(size, *coordinate, size.begin(),
                               [](int length, int position) { return std::max(length, position + 1); });
    }

    for (int midplane = 0; midplane < torus.shape.midplaneCount(); ++midplane) {
        auto name = prefixOf(m_nodes.front().name);
        const auto coordinate = torus.shape.coordinateOf(midplane);
        std::ranges::transform(std::span(coordinate).last(torus.dimensions), std::back_inserter(name), base36Digit);
        if (!m_lineIndexByNode.contains(name)) {
            m_diagnostics.error(
                m_lines.back(),
                fmt::format("midplane {} is missing from the {} torus; define every midplane from 0000 on, and give "
                            "those not in use State=DOWN",
                            name, torus.textOf(size)));
            return;
        }
    }
}

void NodeLines::finish(const Location& file, ClusterConfig& config)
{
    if (m_nodes.empty()) {
        // With MaxNodeCount, all nodes may be created later.
        if (!m_diagnostics.hasErrors() && (config.maxNodeCount == 0 || config.torus))
            m_diagnostics.error(file, "no nodes are defined; add a line such as NodeName=n[1-4] CPUs=8");
        return;
    }
    if (config.torus)
        deriveTorusShape(*config.torus);
    config.nodes = NodeTable(std::move(m_nodes), config.torus ? config.torus->dimensions : 0);
    for (const auto& line : m_statusLines) {
        if (const auto nodes = parseNodes(config.nodes, line.nodes))
            config.initialStatuses.push_back({*nodes, line.status});
        else
            m_diagnostics.error(line.where, nodes.error().message());
    }
}

Result<Bitset> parseCpuNumbers(std::string_view ranges)
{
    Bitset numbers;
    for (const auto& range : listItems(ranges)) {
        const auto bounds = split(range, '-');
        const int first = TRY(parseCount(bounds.front()));
        const int last = TRY(parseCount(bounds.back()));
        if (bounds.size() > 2 || first > last || last >= maxCpusPerNode)
            return fail("'{}' is not a number or a rising range below {}", excerpt(range), maxCpusPerNode);
        numbers.insertRange(first, last + 1);
    }
    return numbers;
}

Result<Bitset> parseNodes(const NodeTable& nodes, std::string_view hostList)
{
    auto parsed = nodes.parse(hostList);
    if (parsed || !expandHosts(hostList))
        return parsed;
    return fail("{}; define it with NodeName=, or take it out of this list", parsed.error().message());
}

Result<Bitset> parseNodesSkippingUnknown(const NodeTable& nodes, const Location& where, std::string_view hostList,
                                         Diagnostics& diagnostics)
{
    Bitset definedNodes;
    Words unknownHosts;
    for (const auto& name : TRY(expandHosts(hostList))) {
        if (const auto node = nodes.find(name))
            definedNodes.insert(*node);
        else
            unknownHosts.push_back(name);
    }
    if (!unknownHosts.empty())
        diagnostics.warning(where,
                            fmt::format("slurm.conf doesn't define {}; correct this list, or add a NodeName= line",
                                        excerpt(foldHosts(unknownHosts))));
    return definedNodes;
}

} // namespace toroid
