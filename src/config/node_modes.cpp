// SPDX-License-Identifier: GPL-3.0-only
#include "config/node_modes.h"

#include <algorithm>

namespace toroid {
namespace {

void append(Words& words, const Words& extraWords)
{
    words.insert(words.end(), extraWords.begin(), extraWords.end());
}

/// Returns the nodes that have the feature `knl` or a KNL mode in slurm.conf, or all nodes if no node has either.
Bitset knlNodes(const ClusterConfig& config)
{
    if (!config.modes.isKnl)
        return {};
    Words features{"knl"};
    // With a KNL plugin, the first two groups are MCDRAM and NUMA.
    append(features, config.modes.groups[0].modes);
    append(features, config.modes.groups[1].modes);
    return nodesWithAnyFeatureOrAll(features, config.nodes);
}

class NodeModeResolver {
public:
    NodeModeResolver(const ModesFromPlugins& plugins, const ModeSettings& settings, const ClusterConfig& config)
        : m_plugins(plugins)
        , m_settings(settings)
        , m_config(config)
    {
    }

    /// Returns the modes that the node offers, in the order of the groups and of their modes.
    [[nodiscard]] Words modesOfferedBy(int node) const
    {
        auto possibleModes = m_config.nodes[node].features;
        if (m_knlNodes.contains(node))
            append(possibleModes, defaultKnlModes());
        for (const auto& offer : m_plugins.fromHelpers)
            append(possibleModes, offer.nodes.contains(node) ? offer.modes : Words());

        Words offeredModes;
        for (const auto& group : m_config.modes.groups) {
            const auto* applicableModes = &possibleModes;
            for (const auto& setting : m_settings.available) {
                if (appliesTo(setting, node)
                    && std::ranges::find_first_of(setting.modes, group.modes) != setting.modes.end())
                    applicableModes = &setting.modes;
            }
            std::ranges::copy_if(group.modes, std::back_inserter(offeredModes), [&](const std::string& mode) {
                return contains(*applicableModes, mode) && !contains(m_plugins.disallowed, mode);
            });
        }
        return offeredModes;
    }

    /// Returns the modes that the node starts in.
    [[nodiscard]] Words initialModesOf(int node, const Words& offeredModes) const
    {
        Words modes;
        for (const auto& group : m_config.modes.groups) {
            const auto choices = intersection(offeredModes, group.modes);
            const auto listedModes = intersection(m_config.nodes[node].features, choices);
            // A feature that is alone in its group stays off until a job asks for it.
            if (group.modes.size() > 1 && !choices.empty())
                modes.push_back(listedModes.size() == 1             ? listedModes.front()
                                : contains(choices, group.fallback) ? group.fallback
                                                                    : choices.front());
        }
        for (const auto& setting : m_settings.initial) {
            if (appliesTo(setting, node))
                modes = m_config.modes.mergeModes(modes, intersection(setting.modes, offeredModes));
        }
        return modes;
    }

private:
    static bool appliesTo(const ModeSetting& setting, int node)
    {
        return !setting.nodes || setting.nodes->contains(node);
    }

    static Words intersection(Words words, const Words& allowed)
    {
        std::erase_if(words, [&](const std::string& word) { return !contains(allowed, word); });
        return words;
    }

    const ModesFromPlugins& m_plugins;
    const ModeSettings& m_settings;
    const ClusterConfig& m_config;
    Bitset m_knlNodes = knlNodes(m_config);
};

Result<> checkModesAreKnown(const ModeSetting& setting, const ModeConfig& modes)
{
    Words knownModes;
    for (const auto& group : modes.groups)
        append(knownModes, group.modes);
    for (const auto& mode : setting.modes) {
        if (!contains(knownModes, mode))
            return fail("'{}' is no mode{}", excerpt(mode),
                        didYouMean(mode, knownModes,
                                   knownModes.empty() ? "modes need NodeFeaturesPlugins in slurm.conf"
                                                      : "choose from " + joined(knownModes, ", ")));
    }
    return {};
}

Result<> checkInitialModes(const ModeSetting& setting, const ClusterConfig& config)
{
    TRY(checkModesAreKnown(setting, config.modes));
    if (config.modes.mergeModes({}, setting.modes).size() < setting.modes.size())
        return fail("a node can't be in all of {}; name one mode of each kind", excerpt(joined(setting.modes, ",")));
    for (const auto& mode : setting.modes) {
        const auto* offeringNodes = config.nodes.withFeature(mode);
        if (offeringNodes == nullptr || (setting.nodes && !offeringNodes->containsAll(*setting.nodes)))
            return fail("{} is not available on these nodes; allow it, or let them start in another mode", mode);
    }
    return {};
}

void reconcileRebootTimeWithTimeout(const ModeSettings& settings, ModeConfig& modes, Diagnostics& diagnostics)
{
    if (!modes.bootTimeout || *modes.bootTimeout >= modes.rebootTime)
        return;
    if (settings.rebootTimeLine)
        diagnostics.warning(*settings.rebootTimeLine,
                            fmt::format("every boot will fail, as it is given up on after {} s; raise ResumeTimeout or "
                                        "the helpers' BootTime",
                                        modes.bootTimeout->count()));
    else
        modes.rebootTime = *modes.bootTimeout;
}

} // namespace

void resolveNodeModes(const ModesFromPlugins& plugins, const ModeSettings& settings, ClusterConfig& config,
                      Diagnostics& diagnostics)
{
    auto& modes = config.modes;
    if (!modes.groups.empty()) {
        const NodeModeResolver resolver(plugins, settings, config);
        auto nodes = config.nodes.list();
        std::map<Words, Bitset> nodesByModes;
        for (int number = 0; number < std::ssize(nodes); ++number) {
            const auto offeredModes = resolver.modesOfferedBy(number);
            nodesByModes[resolver.initialModesOf(number, offeredModes)].insert(number);
            auto& node = nodes[number];
            std::erase_if(node.features, [&](const std::string& feature) { return modes.groupOf(feature) != nullptr; });
            append(node.features, offeredModes);
            for (const auto& mode : offeredModes) {
                if (const auto hbm = modes.hbmBytes({mode}))
                    node.gres.set(hbmGres, std::max(*hbm, node.gres[hbmGres]));
            }
        }
        config.nodes = NodeTable(std::move(nodes), config.nodes.coordinateDigits());
        for (const auto& [initial, members] : nodesByModes)
            modes.initial.push_back({members, initial});
    }
    for (const auto& setting : settings.available)
        diagnostics.reportIfFailed(setting.where,
                                   withErrorContext("AvailableFeatures", checkModesAreKnown(setting, modes)));
    for (const auto& setting : settings.initial)
        diagnostics.reportIfFailed(setting.where,
                                   withErrorContext("InitialFeatures", checkInitialModes(setting, config)));
    reconcileRebootTimeWithTimeout(settings, modes, diagnostics);
}

} // namespace toroid
