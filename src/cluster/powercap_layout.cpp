// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/powercap_layout.h"

#include "cluster/cluster_state.h"
#include "layouts/layout_editor.h"
#include "layouts/layout_shape.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr std::string_view currentPowerKey = "CurrentPower";
constexpr std::string_view currentFrequencyKey = "CurrentFreq";

bool followsPowerModel(const Layout& layout, const ClusterState& state)
{
    return state.power && layout.hasName("powercap");
}

/// Returns the kHz of each node's fastest running job, or 0 if the node has no job or no frequencies.
std::vector<std::int64_t> frequenciesOfNodes(const ClusterState& state)
{
    std::vector<std::int64_t> frequencies(state.config->nodes.count());
    for (const auto& [rating, nodes] : state.power->kinds) {
        if (rating.steps.empty())
            continue;
        for (const JobId id : state.index.running) {
            const auto& allocation = state.job(id).allocation;
            for (const int node : allocation.resources.nodes& nodes)
                frequencies[node] = std::max(frequencies[node], rating.stepAt(allocation.power.kilohertz).kilohertz);
        }
    }
    return frequencies;
}

class PowercapWriter {
public:
    PowercapWriter(Layout& layout, const NodeTable& nodes)
        : m_layout(layout)
    {
        for (int entity = 0; entity < std::ssize(layout.entities()); ++entity) {
            if (const auto node = nodes.find(layout.entities()[entity].name))
                m_nodeEntities.emplace_back(*node, entity);
            else if (!layout.entities()[entity].children.empty())
                m_enclosingEntities.push_back(entity);
        }
        std::ranges::sort(m_enclosingEntities, std::greater(),
                          [&](int entity) { return layout.shape().places[entity].depth; });
    }

    void writeNodes(std::string_view keyName, const std::vector<std::int64_t>& valueByNode)
    {
        if (const auto key = m_layout.findKey(keyName)) {
            for (const auto& [node, entity] : m_nodeEntities)
                writeNumber(entity, *key, static_cast<double>(valueByNode[node]));
        }
    }

    /// Gives each enclosing entity that has the key the sum of the values below it. With `onlyWhereZero`, one whose
    /// value is not 0 keeps it.
    void writeSums(std::string_view keyName, bool onlyWhereZero)
    {
        const auto key = m_layout.findKey(keyName);
        if (!key)
            return;
        for (const int entity : m_enclosingEntities) {
            const auto* value = m_layout.get(entity, *key);
            const auto below = m_layout.valuesOf(entity).below(*key);
            if (value != nullptr && below.count > 0 && (!onlyWhereZero || numberOf(*value) == 0))
                writeNumber(entity, *key, below.total(m_layout.keys()[*key].type));
        }
    }

private:
    void writeNumber(int entity, int key, double number)
    {
        if (auto value = valueOfNumber(number, m_layout.keys()[key].type))
            m_layout.write({entity, key, std::move(*value)});
    }

    Layout& m_layout;
    /// Each node's number, and its entity.
    std::vector<std::pair<int, int>> m_nodeEntities;
    /// The entities that enclose others and are no nodes, deepest first.
    std::vector<int> m_enclosingEntities;
};

} // namespace

bool isSetByPowerModel(const Layout& layout, int key, const ClusterState& state)
{
    const auto& definition = layout.keys()[key];
    return followsPowerModel(layout, state) && !definition.formula && definition.type != ValueType::Text
           && (equalsIgnoringCase(definition.name, currentPowerKey)
               || equalsIgnoringCase(definition.name, currentFrequencyKey));
}

Layout withCurrentPower(const Layout& layout, const ClusterState& state)
{
    auto current = layout;
    if (!followsPowerModel(layout, state))
        return current;
    PowercapWriter writer(current, state.config->nodes);
    writer.writeNodes(currentPowerKey, state.wattsOfNodes());
    writer.writeNodes(currentFrequencyKey, frequenciesOfNodes(state));
    writer.writeSums(currentPowerKey, /*onlyWhereZero=*/false);
    writer.writeSums("IdleWatts", /*onlyWhereZero=*/true);
    writer.writeSums("MaxWatts", /*onlyWhereZero=*/true);

    // Recalculate the keys that have formulas. One whose result doesn't fit its type keeps its stored value.
    LayoutEditor editor(current);
    std::ignore = editor.calculateAll();
    for (const auto& change : editor.changes())
        current.write(change);
    return current;
}

} // namespace toroid
