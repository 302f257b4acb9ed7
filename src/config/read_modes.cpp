// SPDX-License-Identifier: GPL-3.0-only
#include "config/read_modes.h"

#include "cluster/node_activity.h"
#include "config/read_boots.h"
#include "config/review_knl.h"
#include "hardware/hwloc/hwloc_reader.h"

#include <algorithm>
#include <filesystem>

namespace toroid {

namespace fs = std::filesystem;

ModesReader::ModesReader(std::string folder, const GeneralSettings& general, ConfigLineReader& lineReader,
                         ClusterConfig& config, Diagnostics& diagnostics)
    : m_folder(std::move(folder))
    , m_general(general)
    , m_lineReader(lineReader)
    , m_config(config)
    , m_diagnostics(diagnostics)
    , m_plugins(readModePlugins(general, diagnostics))
{
    if (!config.traits().canRebootNodes && (!m_plugins.knl.empty() || m_plugins.helpers)) {
        diagnostics.warning(general.lineOf("NodeFeaturesPlugins"),
                            "a BlueGene's midplanes have no modes; remove this line");
        m_plugins = {};
    }
    if (!m_plugins.knl.empty() && !contains(config.gresTypes, hbmGres))
        config.gresTypes.emplace_back(hbmGres);
}

void ModesReader::readPlugins()
{
    if (!m_plugins.knl.empty()) {
        m_knlLines = m_lineReader.readIfPresent(fs::path(m_folder) / (m_plugins.knl + ".conf"))
                         .value_or(std::vector<ConfigLine>());
        m_modesFromPlugins.disallowed = readKnlConf(m_knlLines, m_plugins, m_config.modes, m_diagnostics);
    }
    if (m_plugins.helpers) {
        if (const auto lines = m_lineReader.readIfPresent(fs::path(m_folder) / "helpers.conf"))
            m_modesFromPlugins.fromHelpers = readHelpersConf(*lines, m_config, m_diagnostics);
        else
            m_diagnostics.warning(m_general.lineOf("NodeFeaturesPlugins"),
                                  "there is no helpers.conf, so no feature can be changed; put it beside slurm.conf");
    }
    readBootSettings(m_plugins, m_general, m_config, m_diagnostics);
}

void ModesReader::finishNodes(EmulatedNodes& emulated)
{
    for (const auto& setting : emulated.hwlocFiles)
        m_diagnostics.reportIfFailed(setting.where, withErrorContext("Topology", readHwlocFile(setting, emulated)));
    resolveNodeModes(m_modesFromPlugins, emulated.modes, m_config, m_diagnostics);

    const auto* nodesOfferingSnc4 = m_config.nodes.withFeature("snc4");
    if (!m_config.modes.isKnl || nodesOfferingSnc4 == nullptr || m_general.hasConfigOverrides())
        return;
    for (const int node : *nodesOfferingSnc4) {
        if (hasUnevenNumaDomains(m_config.nodes[node]))
            m_config.modes.nodesLosingCoresInSnc4.insert(node);
    }
}

void ModesReader::review(std::span<const ConfigLine> slurmConf, std::span<const ConfigLine> gresConf) const
{
    if (m_config.modes.isKnl)
        reviewKnlSettings({slurmConf, gresConf, m_knlLines}, m_config, m_general, m_diagnostics);
}

Result<> ModesReader::readHwlocFile(const HwlocFileSetting& setting, EmulatedNodes& emulated)
{
    const auto path = m_lineReader.resolve(setting.where, m_folder, setting.file);
    const auto text = TRY(m_lineReader.readText(path));
    const auto topology = TRY(readTopologyXml(text, path));
    removeNodes(m_config.hwlocFiles, setting.nodes);
    m_config.hwlocFiles.push_back({setting.nodes, path});

    const auto counts = topology.counts();
    for (const int node : setting.nodes) {
        auto& registration = emulated.registrations[node];
        registration.cpus = registration.cpus.value_or(counts.threads);
        if (!registration.memoryMb && counts.memoryBytes > 0)
            registration.memoryMb = (counts.memoryBytes + counts.hbmBytes) / bytesPerMb;
    }
    if (!topology.knl || !m_config.modes.isKnl)
        return {};
    Words modes{topology.knl->mcdram.word, topology.knl->numa.word};
    std::erase(modes, "");
    // The hwloc file's modes override toroid.conf's general InitialFeatures, but not those on its NodeName lines.
    auto& initial = emulated.modes.initial;
    const auto namedNodeSettings =
        std::ranges::stable_partition(initial, [](const ModeSetting& other) { return !other.nodes; });
    initial.insert(namedNodeSettings.begin(), {setting.where, setting.nodes, modes});
    auto offeredModes = defaultKnlModes();
    offeredModes.insert(offeredModes.end(), modes.begin(), modes.end());
    emulated.modes.available.insert(emulated.modes.available.begin(), {setting.where, setting.nodes, offeredModes});
    return {};
}

} // namespace toroid
