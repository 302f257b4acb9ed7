// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/layout_tree.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "layouts/layout_shape.h"
#include "slurmtext/host_list.h"

namespace toroid {
namespace {

/// The roots' children are shown at first even if there are more of them than this.
constexpr std::size_t maxInitialBranchesPerColumn = 40;
constexpr std::size_t maxNamedRelatives = 4;

bool haveSameStructure(const Layout& left, const Layout& right)
{
    const auto isSameEntity = [](const LayoutEntity& one, const LayoutEntity& other) {
        return one.name == other.name && one.children == other.children && one.links == other.links;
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

Bitset enclosingEntities(const Layout& layout, const Bitset& entities)
{
    return reachableEntities(entities, [&](int entity) -> auto& { return layout.parentsOf(entity); });
}

Bitset entitiesMatching(const Layout& layout, std::string_view word)
{
    Bitset matches;
    if (word.find_first_of("[,") != std::string_view::npos) {
        for (const auto& name : expandHosts(word).value_or(Words())) {
            if (const auto entity = layout.findEntity(name))
                matches.insert(*entity);
        }
        return matches;
    }
    const auto part = lowered(word);
    for (int entity = 0; entity < std::ssize(layout.entities()); ++entity) {
        const auto& candidate = layout.entities()[entity];
        if (lowered(candidate.name).find(part) != std::string::npos
            || lowered(candidate.type).find(part) != std::string::npos)
            matches.insert(entity);
    }
    return matches;
}

/// Returns the entities of the job's nodes or, in the `associations` layout, the entity of its user.
Bitset entitiesOfJob(const Layout& layout, const Job& job, const NodeTable& nodes)
{
    Bitset entities;
    const auto add = [&](const std::string& name) {
        if (const auto entity = layout.findEntity(name))
            entities.insert(*entity);
    };
    if (layout.hasName("associations")) {
        add(job.request->user + '@' + job.request->account);
        if (entities.empty())
            add(job.request->user);
    } else if (!job.isPending()) {
        for (int node = job.allocation.resources.nodes.next(0); node != Bitset::none && node < nodes.count();
             node = job.allocation.resources.nodes.next(node + 1))
            add(nodes[node].name);
    }
    return entities;
}

QString namesOfRelatives(const Layout& layout, const std::vector<int>& entities)
{
    Words names;
    for (const int entity : std::span(entities).first(std::min(entities.size(), maxNamedRelatives)))
        names.push_back(layout.entities()[entity].name);
    return names.size() == entities.size()
               ? Wording::list(names)
               : LayoutTree::tr("%1 and %2 more")
                     .arg(Wording::list(names), Wording::number(std::ssize(entities) - std::ssize(names)));
}

} // namespace

LayoutTree::LayoutTree(Selection& selection, QObject* parent)
    : QObject(parent)
    , m_selection(selection)
    , m_legend(LayoutColouring().legend())
{
    connect(&selection, &Selection::changed, this, &LayoutTree::followSelection);
    connect(this, &LayoutTree::changed, this, &LayoutTree::updateLegend);
    for (const auto change :
         {&LayoutTree::structureChanged, &LayoutTree::arrangementChanged, &LayoutTree::foldsChanged})
        connect(this, change, this, &LayoutTree::foldStateChanged);
    connect(&Theme::instance(), &Theme::changed, this, &LayoutTree::changed);
}

void LayoutTree::show(LayoutContentPtr content)
{
    const bool isNewStructure = !m_content || !haveSameStructure(m_content->layout(), content->layout());
    m_content = std::move(content);
    if (!isNewStructure) {
        updateMarks();
        emit changed();
        return;
    }
    m_preview.reset();
    m_current = layout()->roots().front();
    unfoldUpperLevels();
    findMatches();
    updateMarks();
    emit structureChanged();
    followSelection();
}

void LayoutTree::showPreview(EditPreviewPtr preview)
{
    // After a reconfiguration, the preview may be of a newer layout than the one that is shown.
    if (preview && (!m_content || !haveSameStructure(*layout(), preview->layout)))
        preview.reset();
    if (std::exchange(m_preview, preview) == preview)
        return;
    updateMarks();
    emit arrangementChanged();
    emit changed();
    if (!m_marked.empty())
        emit scrollRequested(m_marked.contains(m_current) ? m_current : m_marked.next(0));
}

const Job* LayoutTree::selectedJob() const
{
    const auto id = m_selection.job();
    return id && m_content ? m_content->state().jobs.find(*id) : nullptr;
}

void LayoutTree::updateMarks()
{
    m_marked.clear();
    if (m_preview) {
        for (const auto& change : m_preview->changes)
            m_marked.insert(change.entity);
    } else if (const auto* job = selectedJob()) {
        m_marked = entitiesOfJob(*layout(), *job, m_content->state().config->nodes);
    }
    m_markedPaths = m_marked | enclosingEntities(*layout(), m_marked);
}

void LayoutTree::updateLegend()
{
    if (!m_content)
        return;
    auto legend = content().colouring().legend();
    auto entries = legend["entries"].toList();
    if (content().hasLinks())
        entries.append(layoutLegendEntry(tr("link"), Theme::instance().wrapAround(), "arc"));
    if (const auto* job = selectedJob(); !m_marked.empty() && (m_preview || job != nullptr)) {
        const auto text = m_preview ? tr("will change") : tr("job %1").arg(toQString(job->label()));
        entries.append(layoutLegendEntry(text, Theme::instance().text(), "frame"));
    }
    legend["entries"] = entries;
    if (std::exchange(m_legend, legend) != legend)
        emit legendChanged();
}

void LayoutTree::search(const QString& text)
{
    m_searchText = text.simplified().toStdString();
    if (!m_content)
        return;
    findMatches();
    emit arrangementChanged();
    emit changed();
}

void LayoutTree::pickNextMatch()
{
    if (const int next = m_matches.next(m_current + 1); !m_matches.empty())
        pickEntity(next != Bitset::none ? next : m_matches.next(0));
}

void LayoutTree::findMatches()
{
    const auto& entities = layout()->entities();
    const auto allEntities = Bitset::filled(static_cast<int>(entities.size()));
    m_isSearching = !m_searchText.empty();
    m_matches.clear();
    m_filteredOut.clear();
    if (!m_isSearching)
        return;
    m_matches = allEntities;
    for (const auto word : split(m_searchText, ' '))
        m_matches &= entitiesMatching(*layout(), word);
    m_unfoldedInSearch = enclosingEntities(*layout(), m_matches) | m_matches;
    m_filteredOut = allEntities - m_unfoldedInSearch
                    - reachableEntities(m_matches, [&](int entity) -> auto& { return entities[entity].children; });
}

QString LayoutTree::summary() const
{
    if (!m_content)
        return {};
    const auto count = static_cast<int>(layout()->entities().size());
    QStringList parts{tr("%1 entities", nullptr, count).arg(Wording::number(count)),
                      tr("Depth %1").arg(layout()->depth()), tr("Fan-out %1").arg(Wording::number(layout()->fanOut()))};
    parts.append(layout()->isLive() ? tr("Live, from %1").arg(toQString(layout()->description().liveSource))
                                    : tr("Priority %1").arg(layout()->description().priority));
    // Lines may break only between the parts.
    return parts.replaceInStrings(QStringLiteral(" "), QString(QChar::Nbsp)).join(QStringLiteral(" · "));
}

QString LayoutTree::headline() const
{
    if (m_preview)
        return tr("Preview of %1. Nothing has changed yet.").arg(toQString(m_preview->key));
    if (m_isSearching)
        return tr("%1 found").arg(Wording::number(m_matches.count()));
    return m_content && !m_content->headline().isEmpty() ? QStringLiteral("▲ ") + m_content->headline() : QString();
}

QString LayoutTree::total() const
{
    if (!m_content || m_preview || !m_content->colouring().isNumeric())
        return {};
    return m_content->total() == LayoutColouring::Total::Mean ? QStringLiteral("Mean") : QStringLiteral("Sum");
}

QString LayoutTree::describe(int entity) const
{
    const auto& layoutEntity = layout()->entities()[entity];
    const auto& colouring = content().colouring();
    QStringList lines{layoutEntity.type.empty()
                          ? toQString(layoutEntity.name)
                          : tr("%1  ·  %2").arg(toQString(layoutEntity.name), toQString(layoutEntity.type))};
    const auto changes = m_preview ? m_preview->changesOf(entity) : std::span<const ValueChange>();
    for (const auto& change : changes)
        lines.append(tr("%1: %2").arg(toQString(content().layout().keys()[change.key].name), textOfChange(change)));
    if (const auto value = colouring.textOf(entity); changes.empty() && !content().key().isEmpty() && !value.isEmpty())
        lines.append(tr("%1: %2").arg(content().key(), value));
    if (!layoutEntity.children.empty())
        lines.append(tr("Leaves: %1").arg(Wording::number(colouring.leafCountOf(entity))));
    if (const auto& parents = layout()->parentsOf(entity); parents.size() > 1)
        lines.append(tr("Shared by %1").arg(namesOfRelatives(*layout(), parents)));
    if (!layoutEntity.links.empty())
        lines.append(tr("Linked to %1").arg(namesOfRelatives(*layout(), layoutEntity.links)));
    return lines.join(u'\n');
}

QString LayoutTree::changeOf(int entity) const
{
    return m_preview && m_marked.contains(entity) ? textOfChange(m_preview->changesOf(entity).front()) : QString();
}

bool LayoutTree::hasFoldedBranches() const
{
    for (int entity = 0; m_content && entity < std::ssize(layout()->entities()); ++entity) {
        if (!layout()->entities()[entity].children.empty() && !unfolded().contains(entity)
            && !m_filteredOut.contains(entity))
            return true;
    }
    return false;
}

void LayoutTree::setUnfolded(int entity, bool isUnfolded)
{
    if (isUnfolded)
        editableUnfolded().insert(entity);
    else
        editableUnfolded().erase(entity);
    emit foldsChanged();
}

void LayoutTree::unfoldAll()
{
    if (!m_content)
        return;
    editableUnfolded() = Bitset::filled(static_cast<int>(layout()->entities().size()));
    emit arrangementChanged();
}

void LayoutTree::resetFolds()
{
    if (!m_content)
        return;
    unfoldUpperLevels();
    findMatches();
    emit arrangementChanged();
}

void LayoutTree::unfoldUpperLevels()
{
    const auto& entities = layout()->entities();
    const auto depthOf = [&](int entity) { return layout()->shape().places[entity].depth; };
    std::vector<std::size_t> branchesByDepth(layout()->depth() + 2);
    for (int entity = 0; entity < std::ssize(entities); ++entity)
        branchesByDepth[depthOf(entity)] += entities[entity].children.empty() ? 0 : 1;
    int firstFoldedDepth = 1;
    while (firstFoldedDepth < layout()->depth() && branchesByDepth[firstFoldedDepth + 1] <= maxInitialBranchesPerColumn)
        ++firstFoldedDepth;
    m_unfolded.clear();
    for (int entity = 0; entity < std::ssize(entities); ++entity) {
        if (depthOf(entity) < firstFoldedDepth)
            m_unfolded.insert(entity);
    }
}

void LayoutTree::reveal(int entity)
{
    m_current = entity;
    auto& unfoldedEntities = editableUnfolded();
    const auto unfoldedBefore = unfoldedEntities;
    while (!layout()->parentsOf(entity).empty()) {
        const auto& parents = layout()->parentsOf(entity);
        const auto unfoldedParent =
            std::ranges::find_if(parents, [&](int parent) { return unfoldedEntities.contains(parent); });
        entity = unfoldedParent != parents.end() ? *unfoldedParent : parents.front();
        unfoldedEntities.insert(entity);
    }
    if (unfoldedEntities != unfoldedBefore)
        emit foldsChanged();
    emit currentChanged();
    emit scrollRequested(m_current);
}

void LayoutTree::pickEntity(int entity)
{
    reveal(entity);
    // The selected job stays selected if the entity is one of its marked entities or encloses one. Picking an entity
    // that is no node deselects the node, so that the inspector doesn't show it beside another entity's values.
    const auto job = !m_preview && isOnMarkedPath(entity) ? m_selection.job() : std::nullopt;
    if (const auto node = m_content->state().config->nodes.find(layout()->entities()[entity].name))
        m_selection.select(job, node);
    else if (m_selection.node())
        m_selection.select(job);
}

void LayoutTree::setHidden(bool isHidden)
{
    m_isHidden = isHidden;
    if (!isHidden && m_hasMissedSelection)
        followSelection();
}

void LayoutTree::followSelection()
{
    m_hasMissedSelection = m_isHidden;
    if (!m_content || m_isHidden)
        return;
    const auto oldMarks = m_marked;
    updateMarks();
    emit changed();
    const auto& nodes = m_content->state().config->nodes;
    const auto node = m_selection.node();
    const auto entity = node && *node < nodes.count() ? layout()->findEntity(nodes[*node].name) : std::nullopt;
    if (entity && *entity != m_current)
        reveal(*entity);
    else if (!entity && !m_marked.empty() && m_marked != oldMarks)
        emit scrollRequested(m_marked.next(0));
}

} // namespace toroid
