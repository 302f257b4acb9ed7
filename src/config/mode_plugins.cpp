// SPDX-License-Identifier: GPL-3.0-only
#include "config/mode_plugins.h"

#include "base/keywords.h"
#include "config/known_keys.h"
#include "config/node_lines.h"

#include <algorithm>

namespace toroid {
namespace {

Result<Words> parseModes(std::string_view list, const ModeGroup& group)
{
    auto modes = listItems(lowered(list));
    for (const auto& mode : modes) {
        if (!contains(group.modes, mode))
            return fail("'{}' is no {} mode{}", excerpt(mode), group.name,
                        didYouMean(mode, group.modes, "choose from " + joined(group.modes, ", ")));
    }
    return modes;
}

/// Reads the Default... and Allow... keys for either MCDRAM or NUMA.
struct KnlGroup {
    ModeGroup group;
    Words allowedModes = group.modes;
    std::optional<Location> defaultLine;

    Result<bool> read(const Location& where, const Setting& setting)
    {
        if (setting.is("Allow" + group.name)) {
            allowedModes = TRY(parseModes(setting.value, group));
            return true;
        }
        if (!setting.is("Default" + group.name))
            return false;
        const auto modes = TRY(parseModes(setting.value, group));
        if (modes.size() != 1)
            return fail("'{}' is not exactly one mode; name the one that a job gets if it asks for none",
                        excerpt(setting.value));
        group.fallback = modes.front();
        defaultLine = where;
        return true;
    }

    void checkDefault(Diagnostics& diagnostics)
    {
        if (contains(allowedModes, group.fallback) || allowedModes.empty())
            return;
        if (defaultLine)
            diagnostics.error(*defaultLine, fmt::format("Default{0}: Allow{0} rules out {1}; add it there", group.name,
                                                        group.fallback));
        group.fallback = allowedModes.front();
    }
};

using enum ModePrograms::KnlTool;

constexpr auto systemTypes = std::to_array<Keyword<ModePrograms::KnlTool>>({
    {IntelSyscfg, "Intel"},
    {DellSyscfg, "Dell"},
});

/// Reads a setting of syscfg or of capmc, whichever the plugin uses. Returns false for any other key.
Result<bool> readToolSetting(const Setting& setting, ModePrograms& programs)
{
    const bool isCray = programs.knlTool == Capmc;
    if (setting.is(isCray ? "CapmcPath" : "SyscfgPath"))
        programs.toolPath = setting.value;
    else if (setting.is(isCray ? "CapmcTimeout" : "SyscfgTimeout"))
        programs.toolTimeoutMilliseconds = TRY(parseCount(setting.value, 1));
    else if (isCray && setting.is("CapmcRetries"))
        programs.retries = TRY(parseCount(setting.value));
    else if (isCray && setting.is("CapmcPollFreq"))
        programs.pollInterval = Seconds(TRY(parseCount(setting.value)));
    else if (!isCray && setting.is("SystemType"))
        programs.knlTool = TRY(parseKeyword(systemTypes, setting.value));
    else
        return false;
    return true;
}

Result<bool> readKnlSetting(const Location& where, const Setting& setting, std::array<KnlGroup, 2>& groups,
                            ModeConfig& modes)
{
    if (setting.is("AllowUserBoot"))
        modes.bootUsers = equalsIgnoringCase(setting.value, "ALL") ? Words() : listItems(setting.value);
    else if (setting.is("BootTime"))
        modes.expectedBootTime = Seconds(TRY(parseCount(setting.value)));
    else if (!TRY(readToolSetting(setting, modes.programs)))
        return TRY(groups[0].read(where, setting)) || TRY(groups[1].read(where, setting));
    return true;
}

class HelpersReader {
public:
    HelpersReader(ClusterConfig& config, Diagnostics& diagnostics)
        : m_config(config)
        , m_diagnostics(diagnostics)
    {
    }

    Result<> readLine(const ConfigLine& line)
    {
        if (const auto* features = line.find("Feature"))
            TRY(readFeatures(line, listItems(features->value)));
        for (const auto& setting : line.settings) {
            if (!setting.isAnyOf({"Feature", "Helper", "NodeName"}))
                TRY(withErrorContext(setting.key, readSetting(line.where, setting)));
        }
        return {};
    }

    ModeOffers finish()
    {
        for (const auto& [where, features] : m_exclusiveLists)
            m_diagnostics.reportIfFailed(where, withErrorContext("MutuallyExclusive", addGroup(features)));
        for (const auto& feature : m_features) {
            if (m_config.modes.groupOf(feature) == nullptr)
                m_config.modes.groups.push_back({feature, {feature}});
        }
        return std::move(m_offers);
    }

private:
    Result<> readSetting(const Location& where, const Setting& setting)
    {
        if (setting.is("MutuallyExclusive"))
            m_exclusiveLists.emplace_back(where, listItems(setting.value));
        else if (setting.is("AllowUserBoot"))
            m_config.modes.bootUsers = listItems(setting.value);
        else if (setting.is("BootTime"))
            m_config.modes.bootTimeout = Seconds(TRY(parseCount(setting.value, 1)));
        else if (setting.is("ExecTime"))
            m_config.modes.programs.helperTimeout = Seconds(TRY(parseCount(setting.value, 1)));
        else
            reportUnreadKey(KeyPlace::Helpers, where, setting.key, m_diagnostics);
        return {};
    }

    Result<> readFeatures(const ConfigLine& line, const Words& features)
    {
        const auto* helper = line.find("Helper");
        if (helper == nullptr || helper->value.empty() || features.empty())
            return fail("Feature needs names and a Helper; write it as Feature=nps1,nps4 Helper=/usr/local/bin/nps");
        // One helpers.conf usually serves all nodes. A line without NodeName therefore applies to the nodes to which
        // slurm.conf gives one of its features.
        const auto* list = line.find("NodeName");
        const auto helperNodes =
            list != nullptr ? TRY(parseNodesSkippingUnknown(m_config.nodes, line.where, list->value, m_diagnostics))
                            : nodesWithAnyFeatureOrAll(features, m_config.nodes);
        for (const auto& feature : features) {
            if (feature.find_first_of("&|()[]* ") != std::string::npos || m_config.modes.groupOf(feature) != nullptr)
                return fail("'{}' can't be a helper's feature; it is a KNL mode, or has a constraint's operator in it",
                            excerpt(feature));
            if (!contains(m_features, feature))
                m_features.push_back(feature);
            m_helperNameByFeature[feature] = helper->value.substr(helper->value.rfind('/') + 1);
        }
        m_offers.push_back({helperNodes, features});
        m_config.modes.programs.helpers.push_back({helperNodes, features, helper->value});
        return {};
    }

    Result<> addGroup(const Words& features)
    {
        for (const auto& feature : features) {
            if (!contains(m_features, feature))
                return fail("no line has Feature={}{}", excerpt(feature), didYouMean(feature, m_features, "add one"));
            if (m_config.modes.groupOf(feature) != nullptr || std::ranges::count(features, feature) > 1)
                return fail("{} is listed twice; a feature may be in one list only", feature);
        }
        if (!features.empty())
            m_config.modes.groups.push_back({m_helperNameByFeature[features.front()], features});
        return {};
    }

    ClusterConfig& m_config;
    Diagnostics& m_diagnostics;
    Words m_features;
    std::map<std::string, std::string> m_helperNameByFeature;
    std::vector<std::pair<Location, Words>> m_exclusiveLists;
    ModeOffers m_offers;
};

} // namespace

ModePlugins readModePlugins(const GeneralSettings& general, Diagnostics& diagnostics)
{
    const Words knownPlugins{"knl_generic", "knl_cray", "helpers"};
    const auto where = general.lineOf("NodeFeaturesPlugins");
    ModePlugins plugins;
    for (const auto& item : listItems(general.valueOf("NodeFeaturesPlugins"))) {
        const auto name = item.substr(item.starts_with("node_features/") ? item.find('/') + 1 : 0);
        if (!contains(knownPlugins, name))
            diagnostics.warning(
                where,
                fmt::format("{} is unknown, and ignored{}", excerpt(item),
                            didYouMean(name, knownPlugins, "choose from " + joined(knownPlugins, ", "))),
                Finding::Kind::UnsupportedPlugin);
        else if (name == "helpers")
            plugins.helpers = true;
        else if (const auto earlierPlugin = std::exchange(plugins.knl, name);
                 !earlierPlugin.empty() && earlierPlugin != name)
            diagnostics.error(where, "knl_generic and knl_cray can't both manage the modes; keep one of the two");
    }
    return plugins;
}

Words readKnlConf(const std::vector<ConfigLine>& lines, const ModePlugins& plugins, ModeConfig& modes,
                  Diagnostics& diagnostics)
{
    const bool isCray = plugins.knl == "knl_cray";
    modes.programs.knlTool = isCray ? Capmc : IntelSyscfg;
    modes.programs.toolTimeoutMilliseconds = isCray ? 60'000 : 1000;

    std::array groups{KnlGroup{{"MCDRAM", {"cache", "flat", "equal", "hybrid", "split", "auto"}, "cache"}},
                      KnlGroup{{"NUMA", {"a2a", "snc2", "snc4", "hemi", "quad"}, "a2a"}}};
    for (const auto& line : lines) {
        for (const auto& setting : line.settings) {
            const auto wasRead = setting.value.empty() ? true : readKnlSetting(line.where, setting, groups, modes);
            reportReadResult(KeyPlace::Knl, line.where, setting.key, wasRead, diagnostics);
        }
    }
    Words disallowedModes;
    modes.isKnl = true;
    for (auto& knl : groups) {
        knl.checkDefault(diagnostics);
        std::ranges::copy_if(knl.group.modes, std::back_inserter(disallowedModes),
                             [&](const std::string& mode) { return !contains(knl.allowedModes, mode); });
        modes.groups.push_back(knl.group);
    }
    return disallowedModes;
}

Words defaultKnlModes()
{
    return {"cache", "flat", "equal", "a2a", "snc2", "snc4", "hemi", "quad"};
}

ModeOffers readHelpersConf(const std::vector<ConfigLine>& lines, ClusterConfig& config, Diagnostics& diagnostics)
{
    HelpersReader reader(config, diagnostics);
    for (const auto& line : lines)
        diagnostics.reportIfFailed(line.where, reader.readLine(line));
    return reader.finish();
}

Bitset nodesWithAnyFeatureOrAll(const Words& features, const NodeTable& nodes)
{
    Bitset matchingNodes;
    for (const auto& feature : features) {
        if (const auto* withFeature = nodes.withFeature(feature))
            matchingNodes |= *withFeature;
    }
    return matchingNodes.empty() ? Bitset::filled(nodes.count()) : matchingNodes;
}

} // namespace toroid
