// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/features/mode_table.h"

#include "gui/kit/node_condition.h"
#include "gui/session/mode_census.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QScopedValueRollback>

namespace toroid {
namespace {

/// Returns the selected node, or the nodes of the selected running job, reservation or partition.
Bitset nodesInSelection(const Selection& selection, const ClusterState& state)
{
    if (const auto node = selection.node())
        return {*node};
    if (const auto* job = state.jobs.find(selection.job().value_or(0)); job != nullptr && job->isRunning())
        return job->allocation.resources.nodes;
    if (const auto* reservation = state.findReservation(selection.reservation().value_or("")))
        return reservation->nodes;
    const auto* partition = state.findPartition(selection.partition().value_or(""));
    return partition != nullptr ? partition->nodes : Bitset();
}

bool nodeMatchesWord(int node, const QString& word, const ClusterState& state)
{
    if (const auto feature = word.toStdString(); state.config->nodes.withFeature(feature) != nullptr)
        return contains(state.activeFeaturesOf(node), feature);
    return toQString(state.config->nodes[node].name).contains(word, Qt::CaseInsensitive)
           || NodeCondition::of(node, state).name().contains(word, Qt::CaseInsensitive)
           || NodeCondition::bootSummary(node, state).contains(word, Qt::CaseInsensitive);
}

/// Returns the nodes that match the word, which may also be a host list.
Bitset nodesMatching(const Bitset& nodes, const QString& word, const ClusterState& state)
{
    if (word.contains(u'['))
        return nodes & state.config->nodes.parse(word.toStdString()).value_or(Bitset());
    Bitset matchingNodes;
    for (const int node : nodes) {
        if (nodeMatchesWord(node, word, state))
            matchingNodes.insert(node);
    }
    return matchingNodes;
}

Bitset nodesPassingFilter(const ModeTable::Filter& filter, const ClusterState& state)
{
    auto nodes = Bitset::filled(state.config->nodes.count());
    if (filter.scope == ModeTable::Scope::Changing) {
        auto changingNodes = state.activity.booting();
        for (const auto& request : state.activity.requests)
            changingNodes |= request.nodes;
        nodes &= changingNodes;
    } else if (filter.scope == ModeTable::Scope::PoweredDown) {
        nodes &= state.activity.poweredDown;
    }
    if (filter.nodes)
        nodes &= *filter.nodes;
    for (const auto& word : filter.words)
        nodes = nodesMatching(nodes, word, state);
    return nodes;
}

} // namespace

ModeTable::ModeTable(Selection& selection, QObject* parent)
    : StableListModel(parent)
    , m_selection(selection)
{
    connect(&selection, &Selection::changed, this, [this] {
        m_hasNewSelection = !m_isUpdatingSelection;
        if (m_hasNewSelection && m_snapshot)
            followSelection();
    });
    connect(&Theme::instance(), &Theme::changed, this, &ModeTable::emitAllRowsChanged);
}

void ModeTable::show(SnapshotPtr snapshot, const Filter& filter)
{
    const bool configChanged = !m_snapshot || m_snapshot->state.config != snapshot->state.config;
    const bool nodeCountChanged =
        m_snapshot && m_snapshot->state.config->nodes.count() != snapshot->state.config->nodes.count();
    auto shownNodes = nodesPassingFilter(filter, snapshot->state);
    replaceRows(shownNodes.count(), [&] {
        m_snapshot = std::move(snapshot);
        m_shownNodes = std::move(shownNodes);
        m_nodes.assign(m_shownNodes.begin(), m_shownNodes.end());
        m_hbmInUse = hbmInUse(m_snapshot->state);
        if (configChanged)
            updateHeadings();
    });
    if (std::exchange(m_hasNewSelection, false) || nodeCountChanged)
        followSelection();
    else
        emit pickChanged();
}

void ModeTable::updateHeadings()
{
    const auto& config = *m_snapshot->state.config;
    m_modes.clear();
    m_columns.clear();
    for (const auto& group : offeredModes(config)) {
        for (const auto& mode : group.modes) {
            const bool showsGroupName = &mode == &group.modes.front() && group.name != mode;
            m_modes.push_back(mode);
            m_columns.append(QVariantMap{{"name", toQString(mode)},
                                         {"group", showsGroupName ? Wording::modeGroup(group) : QString()},
                                         {"span", static_cast<int>(group.modes.size())}});
        }
    }
    m_hasHbm = config.modes.isKnl;
    m_longestName.clear();
    for (const auto& node : config.nodes.list()) {
        if (std::ssize(node.name) > m_longestName.size())
            m_longestName = toQString(node.name);
    }
    emit columnsChanged();
}

ModeTable::Mark ModeTable::markOf(int node, const std::string& mode) const
{
    const auto& state = m_snapshot->state;
    const auto* boot = state.activity.bootOf(node);
    const auto* request = state.activity.requestFor(node);
    if (boot != nullptr && contains(boot->modes, mode))
        return Mark::Booting;
    if (boot == nullptr && contains(state.activity.modesOf(node), mode))
        return Mark::Active;
    if (request != nullptr && contains(request->modes, mode))
        return Mark::Requested;
    return contains(state.config->nodes[node].features, mode) ? Mark::Available : Mark::Absent;
}

QString ModeTable::hbmText(int node) const
{
    const auto& state = m_snapshot->state;
    const auto total = state.config->modes.hbmBytes(state.activity.modesOf(node)).value_or(0);
    return total > 0 && state.activity.bootOf(node) == nullptr ? Wording::hbm(m_hbmInUse[node], total) : QString();
}

QVariant ModeTable::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.row() >= std::ssize(m_nodes))
        return {};
    const auto& state = m_snapshot->state;
    const int node = m_nodes[index.row()];
    switch (role) {
    case NameRole: return toQString(state.config->nodes[node].name);
    case ConditionRole: return NodeCondition::of(node, state).name();
    case ConditionColourRole: return NodeCondition::of(node, state).colour();
    case BootRole: return NodeCondition::bootSummary(node, state);
    case HbmRole: return hbmText(node);
    case PickedRole: return m_pickedNodes.contains(node);
    case MarksRole: {
        QVariantList marks;
        for (const auto& mode : m_modes)
            marks.append(static_cast<int>(markOf(node, mode)));
        return marks;
    }
    default: return {};
    }
}

QHash<int, QByteArray> ModeTable::roleNames() const
{
    return {{NameRole, "name"},    {ConditionRole, "condition"}, {ConditionColourRole, "conditionColour"},
            {BootRole, "boot"},    {MarksRole, "marks"},         {HbmRole, "hbm"},
            {PickedRole, "picked"}};
}

int ModeTable::rowOf(int node) const
{
    const auto position = std::ranges::lower_bound(m_nodes, node);
    return position != m_nodes.end() && *position == node ? static_cast<int>(position - m_nodes.begin()) : -1;
}

void ModeTable::pick(int row, int modifiers)
{
    if (row < 0 || row >= rowCount())
        return;
    const bool extendsRange = (modifiers & Qt::ShiftModifier) != 0 && m_anchorNode != Bitset::none;
    m_currentNode = m_nodes[row];
    if ((modifiers & Qt::ControlModifier) == 0)
        m_pickedNodes.clear();
    if (extendsRange) {
        Bitset range;
        range.insertRange(std::min(m_anchorNode, m_currentNode), std::max(m_anchorNode, m_currentNode) + 1);
        m_pickedNodes |= range & m_shownNodes;
    } else if (m_pickedNodes.contains(m_currentNode)) {
        m_pickedNodes.erase(m_currentNode);
    } else {
        m_pickedNodes.insert(m_currentNode);
    }
    m_anchorNode = extendsRange ? m_anchorNode : m_currentNode;
    updateSelection();
    emit scrollRequested(row);
}

void ModeTable::moveTo(int row, int modifiers)
{
    if (rowCount() == 0)
        return;
    row = std::clamp(row, 0, rowCount() - 1);
    if ((modifiers & (Qt::ControlModifier | Qt::ShiftModifier)) != Qt::ControlModifier) {
        pick(row, modifiers);
        return;
    }
    m_currentNode = m_nodes[row];
    emit pickChanged();
    emit scrollRequested(row);
}

void ModeTable::pickAll()
{
    m_pickedNodes = m_shownNodes;
    updateSelection();
}

void ModeTable::pickNone()
{
    m_pickedNodes.clear();
    updateSelection();
}

void ModeTable::requestMenu(int row, QPointF point)
{
    if (row >= 0 && row < rowCount() && !m_pickedNodes.contains(m_nodes[row]))
        pick(row, 0);
    emit menuRequested(point);
}

void ModeTable::updateSelection()
{
    const QScopedValueRollback updating(m_isUpdatingSelection, true);
    m_hasNewSelection = false;
    if (m_pickedNodes.empty())
        m_selection.clear();
    else
        m_selection.select(std::nullopt,
                           m_pickedNodes.contains(m_currentNode) ? m_currentNode : *m_pickedNodes.begin());
    emitAllRowsChanged();
    emit pickChanged();
}

void ModeTable::followSelection()
{
    m_pickedNodes = nodesInSelection(m_selection, m_snapshot->state);
    m_currentNode = m_anchorNode = picked().next(0);
    emitAllRowsChanged();
    emit pickChanged();
    if (currentRow() >= 0)
        emit scrollRequested(currentRow());
}

} // namespace toroid
