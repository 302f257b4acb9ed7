// SPDX-License-Identifier: GPL-3.0-only
#include "config/gres_conf.h"

#include "cluster/gpu_devices.h"
#include "config/known_keys.h"
#include "config/node_lines.h"
#include "config/setting_values.h"
#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {
namespace {

bool hasKind(const Counts& gres, std::string_view kind)
{
    return std::ranges::any_of(gres.items, [&](const Count& item) { return gresKind(item.name) == kind; });
}

const Setting* fileSettingOf(const ConfigLine& line)
{
    return line.find("File") != nullptr ? line.find("File") : line.find("Files");
}

/// Returns whether the line describes the GPUs that a node has as `gresName`, which is `gpu` or `gpu:TYPE`.
bool describesGpus(const ConfigLine& line, const std::string& node, std::string_view gresName)
{
    const auto* name = line.find("Name");
    const auto* type = line.find("Type");
    const auto* nodeList = line.find("NodeName");
    return name != nullptr && name->value == "gpu"
           && (gresName == "gpu" || (type != nullptr && equalsIgnoringCase(gresName, "gpu:" + type->value)))
           && (nodeList == nullptr || contains(expandHosts(nodeList->value).value_or(Words()), node));
}

Result<std::int64_t> gresCountOnLine(const ConfigLine& line, std::string_view kind)
{
    const auto* files = fileSettingOf(line);
    const std::int64_t fileCount =
        files == nullptr ? 1 : std::ssize(TRY(withErrorContext("File", expandHosts(files->value))));
    const auto* count = line.find("Count");
    if (count == nullptr)
        return fileCount;
    const auto amount = TRY(withErrorContext("Count", parseAmount(count->value)));
    // mps and shard count fractions of the devices, so their Count may differ from the number of files.
    if (files != nullptr && amount != fileCount && kind != "mps" && kind != "shard")
        return fail("Count is {}, but the number of files is {}; leave Count out", amount, fileCount);
    return amount;
}

class GresReader {
public:
    GresReader(const ClusterConfig& config, Diagnostics& diagnostics)
        : m_config(config)
        , m_diagnostics(diagnostics)
    {
    }

    Result<> readLine(const ConfigLine& line)
    {
        const Words modelledKeys{"nodename", "name", "type", "count", "file", "files", "cores"};
        for (const auto& setting : line.settings) {
            if (!contains(modelledKeys, lowered(setting.key)))
                reportUnreadKey(KeyPlace::Gres, line.where, setting.key, m_diagnostics);
            if (setting.is("Flags") && contains(listItems(lowered(setting.value)), "explicit"))
                m_diagnostics.notModelled(line.where, "Flags=explicit");
        }
        const auto* list = line.find("NodeName");
        const auto nodes =
            list == nullptr ? Bitset::filled(m_config.nodes.count()) : TRY(nodesNamed(line.where, list->value));
        const auto* autoDetect = line.find("AutoDetect");
        if (autoDetect != nullptr) {
            const bool isOn = !equalsIgnoringCase(autoDetect->value, "off");
            if (list == nullptr)
                m_detectsByDefault = isOn;
            else
                (isOn ? m_autoDetectOn : m_autoDetectOff) |= nodes;
        }
        if (const auto* name = line.find("Name"); name != nullptr && !name->value.empty())
            return readResource(line, name->value, nodes);
        if (autoDetect == nullptr)
            return fail("the line has no Name; add one, as in Name=gpu");
        return {};
    }

    /// A node has GPUs only if gres.conf lists or detects them. Detected GPUs are left out of the registration, so
    /// their count in slurm.conf applies, as it does for any other GRES that gres.conf doesn't list.
    Registrations finish(const Location& file)
    {
        for (int node = 0; node < m_config.nodes.count(); ++node) {
            if (!hasKind(m_config.nodes[node].gres, "gpu"))
                continue;
            auto& gres = m_registrations.try_emplace(node, Registration{.where = file}).first->second.gres;
            if (m_autoDetectOn.contains(node) || (m_detectsByDefault && !m_autoDetectOff.contains(node)))
                std::erase_if(gres.items, [](const Count& item) { return gresKind(item.name) == "gpu"; });
            else if (!hasKind(gres, "gpu"))
                gres.set("gpu", 0);
        }
        return std::move(m_registrations);
    }

private:
    [[nodiscard]] bool hasRoomForDynamicNodes() const { return m_config.maxNodeCount > m_config.nodes.count(); }

    /// A name that slurm.conf lacks may be that of a node which scontrol creates.
    Result<Bitset> nodesNamed(const Location& where, std::string_view hostList)
    {
        if (!hasRoomForDynamicNodes())
            return parseNodesSkippingUnknown(m_config.nodes, where, hostList, m_diagnostics);
        Diagnostics unknownNames;
        auto nodes = parseNodesSkippingUnknown(m_config.nodes, where, hostList, unknownNames);
        for (const auto& finding : unknownNames.findings())
            m_diagnostics.advice(where, finding.message + "; correct this list, unless it names dynamic nodes");
        return nodes;
    }

    Result<> readResource(const ConfigLine& line, const std::string& kind, const Bitset& nodes)
    {
        const auto amount = TRY(gresCountOnLine(line, kind));
        if (!contains(m_config.gresTypes, kind)) {
            m_diagnostics.warning(line.where,
                                  fmt::format("{} is not in GresTypes, so the line is ignored{}", excerpt(kind),
                                              didYouMean(kind, m_config.gresTypes, "add it in slurm.conf")));
            return {};
        }
        const auto* type = line.find("Type");
        Bitset nodesWithGres;
        for (const int node : nodes) {
            const auto& configuredGres = m_config.nodes[node].gres;
            if (!hasKind(configuredGres, kind))
                continue;
            nodesWithGres.insert(node);
            auto name = type == nullptr || type->value.empty() ? kind : kind + ':' + type->value;
            for (const auto& item : configuredGres.items)
                name = equalsIgnoringCase(item.name, name) ? item.name : name;
            auto& gres = m_registrations.try_emplace(node, Registration{.where = line.where}).first->second.gres;
            gres.set(name, std::min(gres[name] + amount, largestAmount));
        }
        // KNL nodes have the GRES hbm even if their line in slurm.conf doesn't list it.
        const bool mayBeForDynamicNodes = line.find("NodeName") == nullptr && hasRoomForDynamicNodes();
        if (nodesWithGres.empty() && !nodes.empty() && !mayBeForDynamicNodes
            && !(kind == hbmGres && m_config.modes.isKnl))
            m_diagnostics.warning(line.where, fmt::format("no job can use this {0}, as slurm.conf gives these nodes "
                                                          "none; add Gres={0}:{1} to their NodeName line",
                                                          excerpt(kind), amount));
        const auto* cores = line.find("Cores");
        return cores == nullptr ? Result<>()
                                : checkCores(line.where, *cores, nodesWithGres.empty() ? nodes : nodesWithGres);
    }

    Result<> checkCores(const Location& where, const Setting& setting, const Bitset& nodes)
    {
        const auto listed = TRY(withErrorContext(setting.key, parseCpuNumbers(setting.value)));
        for (const int number : nodes) {
            const auto& node = m_config.nodes[number];
            const int cores = node.sockets * node.coresPerSocket;
            if (listed.next(cores) == Bitset::none)
                continue;
            const bool fitsThreads = listed.next(cores * node.threadsPerCore) == Bitset::none;
            m_diagnostics.warning(where, fmt::format("Cores={} goes beyond the cores of {}{}; number them from 0 to {}",
                                                     excerpt(setting.value), node.name,
                                                     fitsThreads ? ": these look like thread numbers" : "", cores - 1));
            break;
        }
        return {};
    }

    const ClusterConfig& m_config;
    Diagnostics& m_diagnostics;
    Registrations m_registrations;
    bool m_detectsByDefault = false;
    Bitset m_autoDetectOn;
    Bitset m_autoDetectOff;
};

/// A line of gres.conf about GPUs, shards or MPS.
struct DeviceLine {
    std::string kind;
    std::string type;
    Words files;
    std::int64_t count = 0;
    Bitset cores;
    Bitset nodes;

    /// Returns the node's name for the line's GRES, which has a type only if slurm.conf gives one.
    [[nodiscard]] std::string nameOn(const NodeConfig& node) const
    {
        const auto typed = std::ranges::find_if(
            node.gres.items, [&](const Count& item) { return equalsIgnoringCase(item.name, kind + ':' + type); });
        return typed != node.gres.items.end() ? typed->name : kind;
    }
};

/// Faults give empty values here, because readGresConf() reports them.
DeviceLine deviceLineOf(const ConfigLine& line, const NodeTable& nodes)
{
    const auto valueOf = [](const Setting* setting) { return setting != nullptr ? setting->value : std::string(); };
    DeviceLine device{.kind = valueOf(line.find("Name")),
                      .type = valueOf(line.find("Type")),
                      .files = expandHosts(valueOf(fileSettingOf(line))).value_or(Words()),
                      .cores = parseCpuNumbers(valueOf(line.find("Cores"))).value_or(Bitset())};
    device.count = gresCountOnLine(line, device.kind).value_or(0);
    if (line.find("NodeName") == nullptr)
        device.nodes = Bitset::filled(nodes.count());
    for (const auto& name : expandHosts(valueOf(line.find("NodeName"))).value_or(Words())) {
        if (const auto node = nodes.find(name))
            device.nodes.insert(*node);
    }
    return device;
}

/// Slurm binds GPUs to whole sockets, so a single core stands for its socket.
Bitset socketsOfCores(const Bitset& cores, const NodeConfig& node)
{
    Bitset sockets;
    for (const int core : cores) {
        if (core / node.coresPerSocket < node.sockets)
            sockets.insert(core / node.coresPerSocket);
    }
    return sockets.count() < node.sockets ? sockets : Bitset();
}

std::vector<GpuDevice> devicesOfNode(int number, const NodeConfig& node, const std::vector<DeviceLine>& lines)
{
    std::vector<GpuDevice> devices;
    Words files;
    for (const auto& line : lines) {
        if (line.kind != "gpu" || !line.nodes.contains(number))
            continue;
        const GpuDevice device{line.nameOn(node), socketsOfCores(line.cores, node)};
        for (std::int64_t index = 0; index < std::min(line.count, maxListedGpus); ++index) {
            devices.push_back(device);
            files.push_back(index < std::ssize(line.files) ? line.files[index] : "");
        }
    }
    for (const auto& line : lines) {
        for (std::size_t index = 0; isSharedGres(line.kind) && line.nodes.contains(number) && index < files.size();
             ++index) {
            if (!contains(line.files, files[index]))
                continue;
            devices[index].sharedGres = line.nameOn(node);
            devices[index].shares =
                static_cast<int>(std::min<std::int64_t>(line.count / std::ssize(line.files), NodeShare::wholeGpu - 1));
        }
    }
    return devices;
}

} // namespace

Registrations readGresConf(const Location& file, const std::vector<ConfigLine>& lines, const ClusterConfig& config,
                           Diagnostics& diagnostics)
{
    GresReader reader(config, diagnostics);
    bool isValid = true;
    for (const auto& line : lines)
        isValid &= diagnostics.reportIfFailed(line.where, reader.readLine(line));
    // After an error no GRES is reported as missing, because the faulty line may have listed it.
    return isValid ? reader.finish(file) : Registrations();
}

void readGpuDevices(const std::vector<ConfigLine>& lines, NodeTable& nodes)
{
    std::vector<DeviceLine> deviceLines;
    deviceLines.reserve(lines.size());
    for (const auto& line : lines)
        deviceLines.push_back(deviceLineOf(line, nodes));
    if (std::ranges::all_of(deviceLines,
                            [](const auto& line) { return line.cores.empty() && !isSharedGres(line.kind); }))
        return;
    auto list = nodes.list();
    for (int number = 0; number < nodes.count(); ++number)
        listGpuDevices(list[number], devicesOfNode(number, list[number], deviceLines));
    nodes = NodeTable(std::move(list), nodes.coordinateDigits());
}

Words gpuDeviceFiles(const std::vector<ConfigLine>& lines, const NodeTable& nodes)
{
    Words files;
    for (int number = 0; number < nodes.count() && std::ssize(files) < Confinement::maxGpus; ++number) {
        for (const auto& [name, amount] : nodes[number].gres.items) {
            if (gresKind(name) != "gpu")
                continue;
            const auto gpuCountAfterThese = std::min<std::int64_t>(std::ssize(files) + amount, Confinement::maxGpus);
            for (const auto& line : lines) {
                const auto* setting = fileSettingOf(line);
                if (setting != nullptr && describesGpus(line, nodes[number].name, name))
                    std::ranges::move(expandHosts(setting->value).value_or(Words()), std::back_inserter(files));
            }
            files.resize(static_cast<std::size_t>(gpuCountAfterThese));
        }
    }
    return files;
}

} // namespace toroid
