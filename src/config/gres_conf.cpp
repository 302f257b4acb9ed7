// SPDX-License-Identifier: GPL-3.0-only
#include "config/gres_conf.h"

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

Result<int> highestNumberIn(std::string_view ranges)
{
    int highestNumber = 0;
    for (const auto& range : listItems(ranges)) {
        for (const auto bound : split(range, '-'))
            highestNumber = std::max(highestNumber, TRY(parseCount(bound)));
    }
    return highestNumber;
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
        const Words modelledKeys{"nodename", "name", "type", "count", "file", "files"};
        for (const auto& setting : line.settings) {
            if (!contains(modelledKeys, lowered(setting.key)))
                reportUnreadKey(KeyPlace::Gres, line.where, setting.key, m_diagnostics);
        }
        const auto* list = line.find("NodeName");
        const auto nodes = list == nullptr
                               ? Bitset::filled(m_config.nodes.count())
                               : TRY(parseNodesSkippingUnknown(m_config.nodes, line.where, list->value, m_diagnostics));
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
        if (nodesWithGres.empty() && !nodes.empty() && !(kind == hbmGres && m_config.modes.isKnl))
            m_diagnostics.warning(line.where, fmt::format("no job can use this {0}, as slurm.conf gives these nodes "
                                                          "none; add Gres={0}:{1} to their NodeName line",
                                                          excerpt(kind), amount));
        const auto* cores = line.find("Cores");
        return cores == nullptr ? Result<>()
                                : checkCores(line.where, *cores, nodesWithGres.empty() ? nodes : nodesWithGres);
    }

    Result<> checkCores(const Location& where, const Setting& setting, const Bitset& nodes)
    {
        const int highestNumber = TRY(withErrorContext(setting.key, highestNumberIn(setting.value)));
        for (const int number : nodes) {
            const auto& node = m_config.nodes[number];
            const int cores = node.sockets * node.coresPerSocket;
            if (highestNumber < cores)
                continue;
            const bool fitsThreads = highestNumber < cores * node.threadsPerCore;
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
