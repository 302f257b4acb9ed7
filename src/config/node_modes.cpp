// SPDX-License-Identifier: GPL-3.0-only
#include "config/node_modes.h"

#include <algorithm>

namespace toroid {
namespace {

void append(Words& words, const Words& more)
{
    words.insert(words.end(), more.begin(), more.end());
}

/// Returns the nodes that have the feature `knl` or a KNL mode in slurm.conf, or all nodes if none has.
Bitset knlNodes(const ClusterConfig& config)
{
    if (!config.modes.isKnl)
        return {};
    Words features{"knl"};
    append(features, config.modes.groups[0].modes);
    append(features, config.modes.groups[1].modes);
    return nodesWithAnyFeature(features, config.nodes);
}

class NodeModeResolver {
public:
    NodeModeResolver(const PluginModes& plugins, const ModeSettings& settings, const ClusterConfig& config)
        : m_plugins(plugins)
        , m_settings(settings)
        , m_config(config)
    {
    }

    /// Returns the modes that the node offers, in the order of the groups and of their modes.
    [[nodiscard]] Words offeredBy(int node) const
    {
        auto possible = m_config.nodes[node].features;
        if (m_knlNodes.contains(node))
            append(possible, defaultKnlModes());
        for (const auto& offer : m_plugins.fromHelpers)
            append(possible, offer.nodes.contains(node) ? offer.modes : Words());

        Words offered;
        for (const auto& group : m_config.modes.groups) {
            const auto* source = &possible;
            for (const auto& setting : m_settings.available) {
                if (appliesTo(setting, node)
                    && std::ranges::find_first_of(setting.modes, group.modes) != setting.modes.end())
                    source = &setting.modes;
            }
            std::ranges::copy_if(group.modes, std::back_inserter(offered), [&](const std::string& mode) {
                return contains(*source, mode) && !contains(m_plugins.disallowed, mode);
            });
        }
        return offered;
    }

    /// Returns the modes that the node starts in.
    [[nodiscard]] Words initialOf(int node, const Words& offered) const
    {
        Words modes;
        for (const auto& group : m_config.modes.groups) {
            const auto choices = intersection(offered, group.modes);
            const auto listed = intersection(m_config.nodes[node].features, choices);
            // A feature that is alone in its group stays off until a job asks for it.
            if (group.modes.size() > 1 && !choices.empty())
                modes.push_back(listed.size() == 1                  ? listed.front()
                                : contains(choices, group.fallback) ? group.fallback
                                                                    : choices.front());
        }
        for (const auto& setting : m_settings.initial) {
            if (appliesTo(setting, node))
                modes = m_config.modes.mergeModes(modes, intersection(setting.modes, offered));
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

    const PluginModes& m_plugins;
    const ModeSettings& m_settings;
    const ClusterConfig& m_config;
    Bitset m_knlNodes = knlNodes(m_config);
};

Result<> checkKnown(const ModeSetting& setting, const ModeConfig& modes)
{
    Words known;
    for (const auto& group : modes.groups)
        append(known, group.modes);
    for (const auto& mode : setting.modes) {
        if (!contains(known, mode))
            return fail("'{}' is no mode{}", excerpt(mode),
                        didYouMean(mode, known,
                                   known.empty() ? "modes need NodeFeaturesPlugins in slurm.conf"
                                                 : "choose from " + joined(known, ", ")));
    }
    return {};
}

Result<> checkInitial(const ModeSetting& setting, const ClusterConfig& config)
{
    TRY(checkKnown(setting, config.modes));
    if (config.modes.mergeModes({}, setting.modes).size() < setting.modes.size())
        return fail("a node can't be in all of {}; name one mode of each kind", excerpt(joined(setting.modes, ",")));
    for (const auto& mode : setting.modes) {
        const auto* offering = config.nodes.withFeature(mode);
        if (offering == nullptr || (setting.nodes && !offering->containsAll(*setting.nodes)))
            return fail("{} is not available on these nodes; allow it, or let them start in another mode", mode);
    }
    return {};
}

void checkRebootTime(const ModeSettings& settings, ModeConfig& modes, Diagnostics& diagnostics)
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

void resolveNodeModes(const PluginModes& plugins, const ModeSettings& settings, ClusterConfig& config,
                      Diagnostics& diagnostics)
{
    auto& modes = config.modes;
    if (!modes.groups.empty()) {
        const NodeModeResolver resolver(plugins, settings, config);
        auto nodes = config.nodes.list();
        std::map<Words, Bitset> nodesByModes;
        for (int number = 0; number < std::ssize(nodes); ++number) {
            const auto offered = resolver.offeredBy(number);
            nodesByModes[resolver.initialOf(number, offered)].insert(number);
            auto& node = nodes[number];
            std::erase_if(node.features, [&](const std::string& feature) { return modes.groupOf(feature) != nullptr; });
            append(node.features, offered);
            for (const auto& mode : offered) {
                if (const auto hbm = modes.hbmBytes({mode}))
                    node.gres.set(hbmGres, std::max(*hbm, node.gres[hbmGres]));
            }
        }
        config.nodes = NodeTable(std::move(nodes), config.nodes.coordinateDigits());
        for (const auto& [initial, members] : nodesByModes)
            modes.initial.push_back({members, initial});
    }
    for (const auto& setting : settings.available)
        diagnostics.accept(setting.where, within("AvailableFeatures", checkKnown(setting, modes)));
    for (const auto& setting : settings.initial)
        diagnostics.accept(setting.where, within("InitialFeatures", checkInitial(setting, config)));
    checkRebootTime(settings, modes, diagnostics);
}

} // namespace toroid
