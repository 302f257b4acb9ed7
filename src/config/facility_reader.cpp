// SPDX-License-Identifier: GPL-3.0-only
#include "config/facility_reader.h"

#include "cluster/node_activity.h"
#include "cluster/power.h"
#include "config/general_settings.h"
#include "config/layout_file.h"
#include "hardware/hwloc/hwloc_reader.h"

#include <algorithm>
#include <filesystem>

namespace toroid {

namespace fs = std::filesystem;

FacilityReader::FacilityReader(std::string folder, const GeneralSettings& general, ConfigLineReader& lineReader,
                               ClusterConfig& config, Diagnostics& diagnostics)
    : m_folder(std::move(folder))
    , m_general(general)
    , m_lineReader(lineReader)
    , m_config(config)
    , m_diagnostics(diagnostics)
    , m_plugins(readModePlugins(general, diagnostics))
{
    if (config.torus && (!m_plugins.knl.empty() || m_plugins.helpers)) {
        diagnostics.warning(general.lineOf("NodeFeaturesPlugins"),
                            "a BlueGene's midplanes have no modes; remove this line");
        m_plugins = {};
    }
    if (!m_plugins.knl.empty() && std::ranges::count(config.gresTypes, hbmGres) == 0)
        config.gresTypes.emplace_back(hbmGres);
}

void FacilityReader::readPlugins()
{
    m_config.modes.programs.rebootProgram = m_general.textOf("RebootProgram");
    if (!m_plugins.knl.empty()) {
        m_config.modes.programs = withKnlDefaults(m_config.modes.programs, m_plugins);
        const auto lines = m_lineReader.readIfPresent(fs::path(m_folder) / (m_plugins.knl + ".conf"));
        m_pluginModes.ruledOut = readKnlConf(lines.value_or(std::vector<ConfigLine>()), m_config.modes, m_diagnostics);
    }
    if (m_plugins.helpers) {
        if (const auto lines = m_lineReader.readIfPresent(fs::path(m_folder) / "helpers.conf"))
            m_pluginModes.ofHelpers = readHelpersConf(*lines, m_config, m_diagnostics);
        else
            m_diagnostics.warning(m_general.lineOf("NodeFeaturesPlugins"),
                                  "there is no helpers.conf, so no feature can be changed; put it beside slurm.conf");
    }
    readPowerSaving(m_plugins, m_general, m_config, m_diagnostics);
}

void FacilityReader::finishNodes(EmulatedNodes& emulated)
{
    for (const auto& stated : emulated.topologies)
        m_diagnostics.accept(stated.where, within("Topology", readTopology(stated, emulated)));
    settleNodeModes(m_pluginModes, emulated.modes, m_config, m_diagnostics);
}

Result<> FacilityReader::readTopology(const StatedTopology& stated, EmulatedNodes& emulated)
{
    const auto path = m_lineReader.resolve(stated.where, m_folder, stated.file);
    const auto text = TRY(m_lineReader.readText(path));
    const auto topology = TRY(readTopologyXml(text, path));
    removeNodes(m_config.hwlocFiles, stated.nodes);
    m_config.hwlocFiles.push_back({stated.nodes, path});

    const auto counts = topology.counts();
    for (const int node : stated.nodes) {
        auto& registration = emulated.registrations[node];
        registration.cpus = registration.cpus.value_or(counts.threads);
        if (!registration.memoryMb && counts.memoryBytes > 0)
            registration.memoryMb = (counts.memoryBytes + counts.hbmBytes) / bytesPerMb;
    }
    if (!topology.knl || !m_config.modes.isKnl)
        return {};
    Words modes{topology.knl->mcdram.word, topology.knl->numa.word};
    std::erase(modes, "");
    // These modes override toroid.conf's lines about all nodes, but not its lines about named nodes.
    auto& initial = emulated.modes.initial;
    const auto forAll = std::ranges::stable_partition(initial, [](const StatedModes& other) { return !other.nodes; });
    initial.insert(forAll.begin(), {stated.where, stated.nodes, modes});
    auto offered = usualKnlModes();
    offered.insert(offered.end(), modes.begin(), modes.end());
    emulated.modes.available.insert(emulated.modes.available.begin(), {stated.where, stated.nodes, offered});
    return {};
}

void FacilityReader::readLayouts()
{
    for (const auto& item : listItems(m_general.valueOf("Layouts")))
        m_diagnostics.accept(m_general.lineOf("Layouts"), within("Layouts", readLayout(item)));
    if (m_config.forwardingWidth == 0 && !m_general.valueOf("TreeWidth").empty())
        m_diagnostics.notModelled(m_general.lineOf("TreeWidth"), "TreeWidth");
    reviewPower();
}

void FacilityReader::reviewPower()
{
    const auto capLine = m_general.lineOf("PowerParameters");
    const auto cap = m_config.power.capWatts;
    const auto layout = std::ranges::find_if(m_config.layouts, PowerModel::isReadFrom);
    const auto model = layout != m_config.layouts.end() ? PowerModel::of(*layout, m_config.nodes) : PowerModel();
    if (cap > 0 && model.maxWatts == 0)
        m_diagnostics.warning(
            capLine, "cap_watts has no effect, as nothing says what the nodes draw; add Layouts=power/default");
    else if (cap > 0 && cap <= model.floorWatts)
        m_diagnostics.warning(
            capLine, fmt::format("no job can start, as the idle nodes draw {} W; raise cap_watts", model.floorWatts));
    for (const auto& [rating, nodes] : model.kinds) {
        if (cap > 0 && model.maxWatts > 0 && rating.busy == 0)
            m_diagnostics.warning(
                capLine, fmt::format("the cap doesn't count {}; give them IdleWatts and MaxWatts in the power layout",
                                     excerpt(m_config.nodes.format(nodes))));
    }
}

Result<> FacilityReader::readLayout(const std::string& item)
{
    const auto parts = split(item, '/');
    const std::string name(parts.front());
    const auto isPlain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
    if (parts.size() > 2 || name.empty() || !std::ranges::all_of(name, isPlain))
        return fail("'{}' is not a name such as power/default", excerpt(item));
    if (std::ranges::count(m_config.layouts, name, &Layout::name) > 0)
        return fail("{} is named twice; keep one of the two", name);

    const std::string path = fs::path(m_folder) / "layouts.d" / (name + ".conf");
    if (const auto lines = m_lineReader.readIfPresent(path)) {
        const auto fullName = parts.size() > 1 ? item : name + "/default";
        if (auto layout = readLayoutFile({path}, *lines, fullName, m_config.nodes, m_diagnostics))
            m_config.layouts.push_back(std::move(*layout));
    } else if (name == "forwarding") {
        const auto width = m_general.valueOf("TreeWidth");
        m_config.forwardingWidth = width.empty() ? 50 : TRY(within("TreeWidth", parseCount(width, 2)));
    } else if (std::ranges::count(Words{"base", "topology", "associations", "racks"}, name) == 0) {
        return fail("there is no {}; describe the layout there, or take it out of this list", path);
    }
    return {};
}

} // namespace toroid
