// SPDX-License-Identifier: GPL-3.0-only
#include "config/topology_conf.h"

#include "config/known_keys.h"
#include "config/node_lines.h"
#include "slurmtext/host_list.h"

#include <algorithm>

namespace toroid {
namespace {

class TopologyReader {
public:
    TopologyReader(const NodeTable& nodes, Diagnostics& diagnostics)
        : m_nodes(nodes)
        , m_diagnostics(diagnostics)
    {
    }

    Result<> readLine(const ConfigLine& line)
    {
        const auto& first = line.settings.front();
        if (!first.is("SwitchName") || first.value.empty())
            return fail("expected SwitchName=NAME, found {}; begin each line with it", excerpt(first.key));
        TRY(checkName(first));
        if (const auto [earlier, isNew] = m_numbers.emplace(first.value, m_switches.size()); !isNew)
            return fail("switch {} is already defined at {}; remove one of the two", excerpt(first.value),
                        m_lines[earlier->second].text());
        m_lines.push_back(line.where);
        auto& added = m_switches.emplace_back(Switch{.name = first.value});

        for (const auto& setting : std::span(line.settings).subspan(1)) {
            if (setting.is("Nodes"))
                added.nodes = TRY(knownNodes(m_nodes, line.where, setting.value, m_diagnostics));
            else if (setting.is("Switches"))
                added.switches = TRY(expandHosts(setting.value));
            else if (setting.is("LinkSpeed"))
                added.linkSpeed = TRY(within(setting.key, parseCount(setting.value)));
            else
                reportUnreadKey(KeyPlace::Topology, line.where, setting.key, m_diagnostics);
        }
        if ((line.find("Nodes") != nullptr) == (line.find("Switches") != nullptr))
            return fail("switch {} needs either Nodes or Switches; give one of the two", excerpt(added.name));
        return {};
    }

    /// Computes levels and nodes upwards from the leaves. A switch that is never reached is on or above a cycle.
    std::vector<Switch> finish()
    {
        std::vector<std::vector<std::size_t>> parents(m_switches.size());
        std::vector<int> childrenLeft(m_switches.size());
        std::vector<std::size_t> ready;
        for (std::size_t number = 0; number < m_switches.size(); ++number) {
            for (const auto child : childrenOf(number)) {
                parents[child].push_back(number);
                ++childrenLeft[number];
            }
            if (childrenLeft[number] == 0)
                ready.push_back(number);
        }
        while (!ready.empty()) {
            const auto child = ready.back();
            ready.pop_back();
            for (const auto parent : parents[child]) {
                m_switches[parent].nodes |= m_switches[child].nodes;
                m_switches[parent].level = std::max(m_switches[parent].level, m_switches[child].level + 1);
                if (--childrenLeft[parent] == 0)
                    ready.push_back(parent);
            }
        }
        reportCycle(childrenLeft);
        return std::move(m_switches);
    }

private:
    std::vector<std::size_t> childrenOf(std::size_t number)
    {
        std::vector<std::size_t> children;
        for (const auto& name : m_switches[number].switches) {
            const auto child = m_numbers.find(name);
            if (child == m_numbers.end()) {
                Words others;
                std::ranges::transform(m_switches, std::back_inserter(others), &Switch::name);
                std::erase(others, m_switches[number].name);
                m_diagnostics.error(m_lines[number],
                                    fmt::format("there is no switch {}{}", excerpt(name),
                                                didYouMean(name, others, "define it with SwitchName=")));
                break;
            }
            children.push_back(child->second);
        }
        return children;
    }

    void reportCycle(const std::vector<int>& childrenLeft)
    {
        auto number =
            static_cast<std::size_t>(std::ranges::find_if(childrenLeft, std::identity()) - childrenLeft.begin());
        if (number == childrenLeft.size())
            return;
        const auto isUnreached = [&](const std::string& name) {
            return m_numbers.contains(name) && childrenLeft[m_numbers.at(name)] > 0;
        };
        for (std::vector<bool> seen(childrenLeft.size()); !seen[number];) {
            seen[number] = true;
            number = m_numbers.at(*std::ranges::find_if(m_switches[number].switches, isUnreached));
        }
        m_diagnostics.error(m_lines[number], fmt::format("switch {} is below itself; list in Switches only those "
                                                         "that are nearer to the nodes",
                                                         excerpt(m_switches[number].name)));
    }

    const NodeTable& m_nodes;
    Diagnostics& m_diagnostics;
    std::vector<Switch> m_switches;
    std::vector<Location> m_lines;
    std::map<std::string, std::size_t> m_numbers;
};

} // namespace

std::vector<Switch> readTopologyConf(const Location& file, const std::vector<ConfigLine>& lines, const NodeTable& nodes,
                                     Diagnostics& diagnostics)
{
    TopologyReader reader(nodes, diagnostics);
    for (const auto& line : lines)
        diagnostics.accept(line.where, reader.readLine(line));
    auto switches = reader.finish();

    auto unconnected = Bitset::filled(nodes.count());
    const bool hasRoot = std::ranges::any_of(switches, [&](const Switch& top) {
        return std::ranges::all_of(switches, [&](const Switch& other) { return top.nodes.containsAll(other.nodes); });
    });
    for (const auto& each : switches)
        unconnected -= each.nodes;
    if (!unconnected.empty())
        diagnostics.warning(file, fmt::format("no switch leads to {}; add each node to a leaf's Nodes",
                                              excerpt(nodes.format(unconnected))));
    else if (!hasRoot)
        diagnostics.advice(file, "no switch is above all the others; add one if jobs should span them");
    return switches;
}

} // namespace toroid
