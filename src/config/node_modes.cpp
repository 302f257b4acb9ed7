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
    Words marks{"knl"};
    append(marks, config.modes.groups[0].modes);
    append(marks, config.modes.groups[1].modes);
    Bitset nodes;
    for (const auto& mark : marks) {
        if (const auto* marked = config.nodes.withFeature(mark))
            nodes |= *marked;
    }
    return nodes.empty() ? Bitset::filled(config.nodes.count()) : nodes;
}

class ModeSettler {
public:
    ModeSettler(const PluginModes& plugins, const ModeStatements& statements, const ClusterConfig& config)
        : m_plugins(plugins)
        , m_statements(statements)
        , m_config(config)
    {
    }

    /// Returns the modes that the node offers, in the order of the groups and of their modes.
    [[nodiscard]] Words offeredBy(int node) const
    {
        auto possible = m_config.nodes[node].features;
        if (m_knlNodes.contains(node))
            append(possible, usualKnlModes());
        for (const auto& offer : m_plugins.ofHelpers)
            append(possible, offer.nodes.contains(node) ? offer.modes : Words());

        Words offered;
        for (const auto& group : m_config.modes.groups) {
            const auto* source = &possible;
            for (const auto& stated : m_statements.available) {
                if (covers(stated, node) && std::ranges::find_first_of(stated.modes, group.modes) != stated.modes.end())
                    source = &stated.modes;
            }
            std::ranges::copy_if(group.modes, std::back_inserter(offered), [&](const std::string& mode) {
                return contains(*source, mode) && !contains(m_plugins.ruledOut, mode);
            });
        }
        return offered;
    }

    [[nodiscard]] Words initialOf(int node, const Words& offered) const
    {
        Words modes;
        for (const auto& group : m_config.modes.groups) {
            const auto choices = among(offered, group.modes);
            const auto listed = among(m_config.nodes[node].features, choices);
            // A feature that is alone in its group stays off until a job asks for it.
            if (group.modes.size() > 1 && !choices.empty())
                modes.push_back(listed.size() == 1                  ? listed.front()
                                : contains(choices, group.fallback) ? group.fallback
                                                                    : choices.front());
        }
        for (const auto& stated : m_statements.initial) {
            if (covers(stated, node))
                modes = m_config.modes.overlaid(modes, among(stated.modes, offered));
        }
        return modes;
    }

private:
    static bool covers(const StatedModes& stated, int node) { return !stated.nodes || stated.nodes->contains(node); }

    static Words among(Words words, const Words& allowed)
    {
        std::erase_if(words, [&](const std::string& word) { return !contains(allowed, word); });
        return words;
    }

    const PluginModes& m_plugins;
    const ModeStatements& m_statements;
    const ClusterConfig& m_config;
    Bitset m_knlNodes = knlNodes(m_config);
};

Result<> checkKnown(const StatedModes& stated, const ModeConfig& modes)
{
    Words known;
    for (const auto& group : modes.groups)
        append(known, group.modes);
    for (const auto& mode : stated.modes) {
        if (!contains(known, mode))
            return fail("'{}' is no mode{}", excerpt(mode),
                        didYouMean(mode, known,
                                   known.empty() ? "modes need NodeFeaturesPlugins in slurm.conf"
                                                 : "choose from " + joined(known, ", ")));
    }
    return {};
}

Result<> checkInitial(const StatedModes& stated, const ClusterConfig& config)
{
    TRY(checkKnown(stated, config.modes));
    if (config.modes.overlaid({}, stated.modes).size() < stated.modes.size())
        return fail("a node can't be in all of {}; name one mode of each kind", excerpt(joined(stated.modes, ",")));
    for (const auto& mode : stated.modes) {
        const auto* offering = config.nodes.withFeature(mode);
        if (offering == nullptr || (stated.nodes && !offering->containsAll(*stated.nodes)))
            return fail("{} is not available on these nodes; allow it, or let them start in another mode", mode);
    }
    return {};
}

void fitRebootTime(const ModeStatements& statements, ModeConfig& modes, Diagnostics& diagnostics)
{
    if (!modes.bootTimeout || *modes.bootTimeout >= modes.rebootTime)
        return;
    if (statements.rebootTimeLine)
        diagnostics.warning(*statements.rebootTimeLine,
                            fmt::format("every boot will fail, as it is given up on after {} s; raise ResumeTimeout or "
                                        "the helpers' BootTime",
                                        modes.bootTimeout->count()));
    else
        modes.rebootTime = *modes.bootTimeout;
}

} // namespace

void settleNodeModes(const PluginModes& plugins, const ModeStatements& statements, ClusterConfig& config,
                     Diagnostics& diagnostics)
{
    auto& modes = config.modes;
    if (!modes.groups.empty()) {
        const ModeSettler settler(plugins, statements, config);
        auto nodes = config.nodes.list();
        std::map<Words, Bitset> nodesByModes;
        for (int number = 0; number < std::ssize(nodes); ++number) {
            const auto offered = settler.offeredBy(number);
            nodesByModes[settler.initialOf(number, offered)].insert(number);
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
    for (const auto& stated : statements.available)
        diagnostics.accept(stated.where, within("AvailableFeatures", checkKnown(stated, modes)));
    for (const auto& stated : statements.initial)
        diagnostics.accept(stated.where, within("InitialFeatures", checkInitial(stated, config)));
    fitRebootTime(statements, modes, diagnostics);
}

} // namespace toroid
