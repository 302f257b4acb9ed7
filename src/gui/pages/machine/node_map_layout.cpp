// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/machine/node_map_layout.h"

#include "gui/session/wording.h"
#include "slurmtext/host_list.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

constexpr int cardGap = 8;
constexpr int minCardWidth = 64;
constexpr int maxFittedTileWidth = 150;

QSize tileOfWidth(int width)
{
    return {width, std::max(width * 5 / 8, 4)};
}

/// Returns the entities of the type `Rack` in the first layout that has any with nodes.
std::vector<NodeGroup> racksOf(const ClusterConfig& config)
{
    std::vector<NodeGroup> racks;
    for (auto layout = config.layouts.begin(); layout != config.layouts.end() && racks.empty(); ++layout) {
        const auto& entities = layout->entities();
        Bitset placed;
        for (const auto& rack : entities) {
            NodeGroup group{toQString(rack.name)};
            for (auto below = equalsIgnoringCase(rack.type, "rack") ? rack.children : std::vector<int>();
                 !below.empty();) {
                const auto& entity = entities[below.back()];
                below.pop_back();
                below.insert(below.end(), entity.children.begin(), entity.children.end());
                if (const auto node = config.nodes.find(entity.name); node && !placed.contains(*node)) {
                    placed.insert(*node);
                    group.nodes.push_back(*node);
                }
            }
            std::ranges::reverse(group.nodes);
            if (!group.nodes.empty())
                racks.push_back(std::move(group));
        }
    }
    return racks;
}

} // namespace

std::vector<NodeGroup> groupNodes(const ClusterConfig& config, std::string_view topologyName)
{
    const auto* topology = config.findTopology(topologyName);
    const auto& switches = topology != nullptr ? topology->switches : config.switches;
    std::map<std::string_view, std::string_view> parents;
    for (const auto& parent : switches) {
        for (const auto& child : parent.switches)
            parents.emplace(child, parent.name);
    }

    auto groups = topology == nullptr ? racksOf(config) : std::vector<NodeGroup>();
    auto ungroupedNodes = Bitset::filled(config.nodes.count());
    for (const auto& rack : groups) {
        for (const int node : rack.nodes)
            ungroupedNodes.erase(node);
    }
    for (const auto& domain : topology != nullptr ? std::span(topology->domains) : std::span<const Domain>()) {
        auto nodes = domain.nodes;
        std::erase(nodes, Bitset::none);
        groups.push_back({toQString(domain.name), {}, std::move(nodes)});
        ungroupedNodes -= domain.members();
    }
    for (const auto& leaf : switches) {
        const auto nodes = leaf.nodes & ungroupedNodes;
        if (!leaf.switches.empty() || nodes.empty())
            continue;
        groups.push_back(
            {toQString(leaf.name), toQString(std::string(parents[leaf.name])), {nodes.begin(), nodes.end()}});
        ungroupedNodes -= nodes;
    }

    std::map<std::string_view, std::size_t> groupOfPrefix;
    for (const int node : ungroupedNodes) {
        const std::string_view name = config.nodes[node].name;
        // Cut a name with a suffix, such as n1-ib, after its last digit.
        const auto lastDigit = name.find_last_of("0123456789");
        const auto prefix = lastDigit == std::string_view::npos ? name : HostName(name.substr(0, lastDigit + 1)).prefix;
        const auto [entry, isNew] = groupOfPrefix.emplace(prefix, groups.size());
        if (isNew)
            groups.push_back({toQString(std::string(prefix)), {}, {}});
        groups[entry->second].nodes.push_back(node);
    }
    return groups;
}

void NodeMapLayout::setGroups(std::vector<NodeGroup> groups)
{
    m_groups = std::move(groups);
    m_tilePositions.clear();
    for (int group = 0; group < std::ssize(m_groups); ++group) {
        for (int index = 0; const int node : m_groups[group].nodes) {
            m_tilePositions.resize(std::max<std::size_t>(m_tilePositions.size(), node + 1));
            m_tilePositions[node] = {group, index++};
        }
    }
}

NodeMapLayout::Arrangement NodeMapLayout::arrangementFor(int width, QSize tile, int cardsInRow) const
{
    const int cardWidth = (width + cardGap) / cardsInRow - cardGap;
    Arrangement arrangement{.tileColumns = std::max((cardWidth - 2 * padding) / tile.width(), 1)};
    for (int first = 0; first < std::ssize(m_groups); first += cardsInRow) {
        const auto row = std::span(m_groups).subspan(first, std::min<std::size_t>(cardsInRow, m_groups.size() - first));
        std::int64_t maxNodes = 0;
        for (const auto& group : row)
            maxNodes = std::max(maxNodes, std::ssize(group.nodes));
        const int cardHeight = titleHeight
                               + static_cast<int>(dividedRoundingUp(maxNodes, arrangement.tileColumns)) * tile.height()
                               + padding;
        const int top = first == 0 ? 0 : arrangement.height + cardGap;
        for (int index = 0; index < std::ssize(row); ++index)
            arrangement.cards.emplace_back(index * (cardWidth + cardGap), top, cardWidth, cardHeight);
        arrangement.height = top + cardHeight;
    }
    return arrangement;
}

NodeMapLayout::Arrangement NodeMapLayout::shortestArrangement(int width, QSize tile) const
{
    const int maxCardsInRow = (width + cardGap) / (std::max(minCardWidth, tile.width() + 2 * padding) + cardGap);
    auto best = arrangementFor(width, tile, 1);
    for (int cardsInRow = 2; cardsInRow <= std::min<std::int64_t>(maxCardsInRow, std::ssize(m_groups)); ++cardsInRow) {
        if (auto arrangement = arrangementFor(width, tile, cardsInRow); arrangement.height < best.height)
            best = std::move(arrangement);
    }
    return best;
}

void NodeMapLayout::arrange(int width, int tileWidth)
{
    m_tileSize = tileOfWidth(std::clamp(tileWidth, minTileWidth, maxTileWidth));
    m_arrangement = shortestArrangement(width, m_tileSize);
}

int NodeMapLayout::fittingTileWidth(QSize size) const
{
    int fittingWidth = minTileWidth;
    for (int tooLargeWidth = maxFittedTileWidth + 1; tooLargeWidth - fittingWidth > 1;) {
        const int middle = (fittingWidth + tooLargeWidth) / 2;
        if (shortestArrangement(size.width(), tileOfWidth(middle)).height <= size.height())
            fittingWidth = middle;
        else
            tooLargeWidth = middle;
    }
    return fittingWidth;
}

QPoint NodeMapLayout::gridCorner(int group) const
{
    const auto card = cardOf(group);
    return card.topLeft() + QPoint((card.width() - m_arrangement.tileColumns * m_tileSize.width()) / 2, titleHeight);
}

QRect NodeMapLayout::tileOf(int node) const
{
    const auto [group, index] = m_tilePositions[node];
    const QPoint offset(index % m_arrangement.tileColumns * m_tileSize.width(),
                        index / m_arrangement.tileColumns * m_tileSize.height());
    return {gridCorner(group) + offset, m_tileSize};
}

std::optional<int> NodeMapLayout::nodeAt(QPoint point) const
{
    const auto card =
        std::ranges::find_if(m_arrangement.cards, [&](const QRect& area) { return area.contains(point); });
    if (card == m_arrangement.cards.end())
        return std::nullopt;
    const auto group = static_cast<int>(card - m_arrangement.cards.begin());
    const auto offset = point - gridCorner(group);
    const int column = offset.x() / m_tileSize.width();
    const int index = offset.y() / m_tileSize.height() * m_arrangement.tileColumns + column;
    const auto& nodes = m_groups[group].nodes;
    if (offset.x() < 0 || offset.y() < 0 || column >= m_arrangement.tileColumns || index >= std::ssize(nodes))
        return std::nullopt;
    return nodes[index];
}

} // namespace toroid
