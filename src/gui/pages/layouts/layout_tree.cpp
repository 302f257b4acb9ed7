// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/layout_tree.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <ranges>

namespace toroid {
namespace {

/// The rows need a limit, because entities with several parents can multiply them at every level.
constexpr std::size_t maxTreeRows = 1'000'000;

bool haveSameStructure(const Layout& left, const Layout& right)
{
    const auto isSameEntity = [](const LayoutEntity& one, const LayoutEntity& other) {
        return one.name == other.name && one.children == other.children;
    };
    return left.name() == right.name()
           && (&left.shape() == &right.shape() || std::ranges::equal(left.entities(), right.entities(), isSameEntity));
}

/// Returns every entity that can be reached from `entities` by following `next` at least once.
Bitset reachableEntities(const Bitset& entities, const std::function<const std::vector<int>&(int)>& next)
{
    Bitset visitedEntities;
    std::vector<int> toVisit(entities.begin(), entities.end());
    while (!toVisit.empty()) {
        const int entity = toVisit.back();
        toVisit.pop_back();
        for (const int other : next(entity)) {
            if (!visitedEntities.contains(other))
                toVisit.push_back(other);
            visitedEntities.insert(other);
        }
    }
    return visitedEntities;
}

} // namespace

LayoutTree::LayoutTree(Selection& selection, QObject* parent)
    : StableListModel(parent)
    , m_selection(selection)
    , m_legend(m_colouring.legend())
{
    connect(&selection, &Selection::changed, this, &LayoutTree::followSelection);
    connect(&Theme::instance(), &Theme::changed, this, [this] {
        if (m_layout == nullptr)
            return;
        recolour();
        emitAllRowsChanged();
        emit changed();
    });
}

void LayoutTree::show(Source source, const Layout& layout, const QString& key)
{
    const bool isNewStructure = m_layout == nullptr || !haveSameStructure(*m_layout, layout);
    if (isNewStructure) {
        replaceRows(0, [this] { m_rows.clear(); });
        m_currentLink = {-1, Layout::root};
        m_expandedLinks = {m_currentLink};
        m_linksToggledInSearch.clear();
    }
    m_source = std::move(source);
    m_layout = &layout;
    m_key = key;
    recolour();
    if (isNewStructure) {
        findMatches();
        emit structureChanged();
        rebuildRows();
        followSelection();
    } else {
        emitAllRowsChanged();
    }
    emit changed();
}

void LayoutTree::recolour()
{
    m_colouring = LayoutColouring(*m_source.pool, *m_layout, m_key.toStdString());
    if (const auto legend = m_colouring.legend(); std::exchange(m_legend, legend) != legend)
        emit legendChanged();
}

void LayoutTree::search(const QString& text)
{
    m_searchWords = text.split(u' ', Qt::SkipEmptyParts);
    m_linksToggledInSearch.clear();
    if (m_layout == nullptr)
        return;
    findMatches();
    rebuildRows();
    emit changed();
    emit scrollRequested(m_searchWords.isEmpty() ? std::max(currentRow(), 0) : 0);
}

void LayoutTree::pickNextMatch()
{
    if (const int next = m_matches.next(current() + 1); !m_matches.empty())
        pickEntity(next != Bitset::none ? next : m_matches.next(0));
}

void LayoutTree::findMatches()
{
    const auto& entities = m_layout->entities();
    m_matches.clear();
    for (int entity = 0; entity < std::ssize(entities) && !m_searchWords.isEmpty(); ++entity) {
        const auto text = toQString(entities[entity].name + ' ' + entities[entity].type);
        if (std::ranges::all_of(m_searchWords,
                                [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); }))
            m_matches.insert(entity);
    }
    m_matchAncestors = reachableEntities(m_matches, [&](int entity) -> auto& { return m_layout->parentsOf(entity); });
    m_matchDescendants = reachableEntities(m_matches, [&](int entity) -> auto& { return entities[entity].children; });
}

bool LayoutTree::isFilteredOut(int entity) const
{
    return !m_searchWords.isEmpty() && !m_matches.contains(entity) && !m_matchAncestors.contains(entity)
           && !m_matchDescendants.contains(entity);
}

std::vector<LayoutTree::Row> LayoutTree::makeRows() const
{
    std::vector<Row> rows;
    std::vector<Row> toVisit{{{-1, Layout::root}}};
    Bitset listedEntities;
    while (!toVisit.empty() && rows.size() < maxTreeRows) {
        auto row = toVisit.back();
        toVisit.pop_back();
        const int entity = row.link.second;
        if (isFilteredOut(entity))
            continue;
        const bool leadsToMatch = m_matchAncestors.contains(entity) && !listedEntities.contains(entity);
        row.isExpanded = m_searchWords.isEmpty() ? m_expandedLinks.contains(row.link)
                                                 : leadsToMatch != m_linksToggledInSearch.contains(row.link);
        listedEntities.insert(entity);
        rows.push_back(row);
        if (!row.isExpanded)
            continue;
        for (const int child : std::views::reverse(m_layout->entities()[entity].children))
            toVisit.push_back({{entity, child}, row.depth + 1});
    }
    return rows;
}

void LayoutTree::rebuildRows()
{
    auto rows = makeRows();
    replaceRows(static_cast<int>(rows.size()), [&] { m_rows = std::move(rows); });
    emit currentChanged();
}

QString LayoutTree::summary() const
{
    if (m_layout == nullptr)
        return {};
    const auto count = static_cast<int>(m_layout->entities().size());
    QStringList parts{tr("Priority %1").arg(m_layout->description().priority),
                      tr("%1 entities", nullptr, count).arg(Wording::number(count)),
                      tr("Depth %1").arg(m_layout->depth()), tr("Fan-out %1").arg(Wording::number(m_layout->fanOut()))};
    if (m_layout->isLive())
        parts.append(tr("Live, from %1").arg(toQString(m_layout->description().liveSource)));
    if (!m_searchWords.isEmpty())
        parts.prepend(tr("%1 found").arg(Wording::number(m_matches.count())));
    return parts.join(QStringLiteral("  ·  "));
}

QString LayoutTree::describe(int entity) const
{
    const auto& layoutEntity = m_layout->entities()[entity];
    QStringList lines{layoutEntity.type.empty()
                          ? toQString(layoutEntity.name)
                          : tr("%1  ·  %2").arg(toQString(layoutEntity.name), toQString(layoutEntity.type))};
    if (const auto value = m_colouring.textOf(entity); !m_key.isEmpty() && !value.isEmpty())
        lines.append(tr("%1: %2").arg(m_key, value));
    if (const auto parents = static_cast<int>(m_layout->parentsOf(entity).size()); parents > 1)
        lines.append(tr("Has %n parent(s)", nullptr, parents));
    return lines.join(u'\n');
}

int LayoutTree::currentRow() const
{
    const auto row = std::ranges::find(m_rows, m_currentLink, &Row::link);
    return row != m_rows.end() ? static_cast<int>(row - m_rows.begin()) : -1;
}

void LayoutTree::reveal(int entity)
{
    const auto linkTo = [this](int child) {
        const auto& parents = m_layout->parentsOf(child);
        return Link(parents.empty() ? -1 : parents.front(), child);
    };
    m_currentLink = linkTo(entity);
    for (auto link = m_currentLink; link.first >= 0;) {
        link = linkTo(link.first);
        m_expandedLinks.insert(link);
    }
    rebuildRows();
    if (const int row = currentRow(); row >= 0)
        emit scrollRequested(row);
}

void LayoutTree::pickEntity(int entity)
{
    reveal(entity);
    updateSelection();
}

void LayoutTree::pick(int row)
{
    if (m_rows.empty())
        return;
    row = std::clamp(row, 0, rowCount() - 1);
    m_currentLink = m_rows[row].link;
    emit currentChanged();
    emit scrollRequested(row);
    updateSelection();
}

void LayoutTree::updateSelection()
{
    // If the entity isn't a node, deselect any node, so that the inspector doesn't show it beside another entity's
    // values.
    if (const auto node = m_source.config->nodes.find(m_layout->entities()[current()].name))
        m_selection.select(std::nullopt, node);
    else if (m_selection.node())
        m_selection.clear();
}

void LayoutTree::followSelection()
{
    const auto node = m_selection.node();
    if (m_layout == nullptr || !node || *node >= m_source.config->nodes.count())
        return;
    if (const auto entity = m_layout->findEntity(m_source.config->nodes[*node].name); entity && *entity != current())
        reveal(*entity);
}

void LayoutTree::toggle(int row)
{
    if (row < 0 || row >= rowCount())
        return;
    auto& links = m_searchWords.isEmpty() ? m_expandedLinks : m_linksToggledInSearch;
    if (links.erase(m_rows[row].link) == 0)
        links.insert(m_rows[row].link);
    rebuildRows();
}

void LayoutTree::stepOut()
{
    int row = currentRow();
    if (row < 0)
        return;
    if (m_rows[row].isExpanded) {
        toggle(row);
        return;
    }
    for (const int depth = m_rows[row].depth; row > 0 && m_rows[row].depth >= depth;)
        --row;
    pick(row);
}

void LayoutTree::stepIn()
{
    const int row = currentRow();
    if (row < 0 || m_layout->entities()[current()].children.empty())
        return;
    if (m_rows[row].isExpanded)
        pick(row + 1);
    else
        toggle(row);
}

QVariant LayoutTree::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.row() >= std::ssize(m_rows))
        return {};
    const auto& row = m_rows[index.row()];
    const int entity = row.link.second;
    switch (role) {
    case NameRole: return toQString(m_layout->entities()[entity].name);
    case DepthRole: return row.depth;
    case BranchRole: return !m_layout->entities()[entity].children.empty();
    case ExpandedRole: return row.isExpanded;
    case ParentCountRole: return static_cast<int>(m_layout->parentsOf(entity).size());
    case ValueRole: return m_colouring.textOf(entity);
    case MatchRole: return m_matches.contains(entity);
    case ColourRole: {
        const auto colour = m_colouring.colourOf(entity);
        return colour.isValid() ? colour : Theme::instance().colourOf(NodeState::Idle);
    }
    default: return {};
    }
}

QHash<int, QByteArray> LayoutTree::roleNames() const
{
    return {{NameRole, "name"},
            {DepthRole, "depth"},
            {BranchRole, "isBranch"},
            {ExpandedRole, "isExpanded"},
            {ParentCountRole, "parentCount"},
            {ValueRole, "value"},
            {ColourRole, "colour"},
            {MatchRole, "isMatch"}};
}

} // namespace toroid
