// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/features/mode_table.h"

#include "gui/kit/mode_colours.h"
#include "gui/kit/node_condition.h"
#include "gui/pages/features/feature_cells.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScopedValueRollback>

namespace toroid {
namespace {

/// A site that names each rack with a feature would have too many columns, so only the commonest get one.
constexpr std::size_t maxStaticColumns = 12;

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

/// Returns the features other than modes that get a column. On a cluster with modes, those that every node has are left
/// out.
Words staticColumnsOf(const ClusterConfig& config)
{
    auto features = staticFeatures(config);
    const auto countOf = [&](const std::string& feature) { return config.nodes.withFeature(feature)->count(); };
    if (!config.modes.groups.empty())
        std::erase_if(features, [&](const std::string& feature) { return countOf(feature) == config.nodes.count(); });
    std::ranges::stable_sort(features, std::greater(), countOf);
    features.resize(std::min(features.size(), maxStaticColumns));
    std::ranges::sort(features);
    return features;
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

void ModeTable::show(SnapshotPtr snapshot, const FeatureFilter& filter)
{
    const bool configChanged = !m_snapshot || m_snapshot->state.config != snapshot->state.config;
    const bool nodeCountChanged =
        m_snapshot && m_snapshot->state.config->nodes.count() != snapshot->state.config->nodes.count();
    auto shownNodes = filter.matchingNodes(snapshot->state);
    auto groups = FeatureGroup::allOf(snapshot->state);
    removeNodes(groups, Bitset::filled(snapshot->state.config->nodes.count()) - shownNodes);
    auto rows = rowsOf(groups);
    replaceRows(static_cast<int>(rows.size()), [&] {
        m_snapshot = std::move(snapshot);
        m_shownNodes = std::move(shownNodes);
        m_groups = std::move(groups);
        m_rows = std::move(rows);
        m_hbmInUse = hbmInUse(m_snapshot->state);
        if (configChanged)
            updateColumns();
    });
    if (std::exchange(m_hasNewSelection, false) || nodeCountChanged)
        followSelection();
    else
        emit pickChanged();
}

void ModeTable::resetForNewCluster()
{
    m_pickedNodes.clear();
    m_openGroups.clear();
    m_current = m_anchor = {};
    updateRows();
}

std::vector<ModeTable::Row> ModeTable::rowsOf(const std::vector<FeatureGroup>& groups) const
{
    std::vector<Row> rows;
    for (int group = 0; group < std::ssize(groups); ++group) {
        rows.push_back({group});
        if (!m_openGroups.contains(groups[group].name()))
            continue;
        for (const int node : groups[group].nodes)
            rows.push_back({group, node});
    }
    return rows;
}

void ModeTable::updateRows()
{
    auto rows = rowsOf(m_groups);
    replaceRows(static_cast<int>(rows.size()), [&] { m_rows = std::move(rows); });
    emit pickChanged();
}

void ModeTable::updateColumns()
{
    const auto& config = *m_snapshot->state.config;
    m_features.clear();
    m_columns.clear();
    const auto addColumns = [&](const QString& title, const Words& features) {
        for (const auto& feature : features) {
            const bool showsTitle = &feature == &features.front() && title != toQString(feature);
            m_features.push_back(feature);
            m_columns.append(QVariantMap{{"name", toQString(feature)},
                                         {"isMode", config.modes.groupOf(feature) != nullptr},
                                         {"group", showsTitle ? title : QString()},
                                         {"span", static_cast<int>(features.size())}});
        }
    };
    for (const auto& group : offeredModes(config))
        addColumns(Wording::modeGroup(group), group.modes);
    m_hasModes = !m_features.empty();
    addColumns(m_hasModes ? tr("Static") : QString(), staticColumnsOf(config));
    m_hasHbm = config.modes.isKnl;
    emit columnsChanged();
}

ModeTable::Mark ModeTable::markOf(const Bitset& nodes, const std::string& feature) const
{
    const auto& state = m_snapshot->state;
    const auto* nodesWithFeature = state.config->nodes.withFeature(feature);
    if (nodesWithFeature == nullptr || !nodesWithFeature->intersects(nodes))
        return Mark::Absent;
    if (state.config->modes.groupOf(feature) == nullptr)
        return nodesWithFeature->containsAll(nodes) ? Mark::Active : Mark::Partly;
    const auto anyNodeHasMode = [&](const auto& list, const Bitset& among) {
        return std::ranges::any_of(
            list, [&](const auto& entry) { return entry.nodes.intersects(among) && contains(entry.modes, feature); });
    };
    if (anyNodeHasMode(state.activity.modes, nodes - state.activity.booting()))
        return Mark::Active;
    if (anyNodeHasMode(state.activity.boots, nodes))
        return Mark::Booting;
    return anyNodeHasMode(state.activity.requests, nodes) ? Mark::Requested : Mark::Available;
}

QString ModeTable::countText(const Bitset& nodes) const
{
    const int pickedCount = (nodes & m_pickedNodes).count();
    return pickedCount > 0 && pickedCount < nodes.count() ? Wording::share(pickedCount, nodes.count())
                                                          : Wording::number(nodes.count());
}

QVariant ModeTable::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || !hasRow(index.row()))
        return {};
    const auto& state = m_snapshot->state;
    const auto& group = m_groups[m_rows[index.row()].group];
    const int node = m_rows[index.row()].node;
    const bool isGroup = node == Bitset::none;
    const auto nodes = nodesOf(index.row());
    switch (role) {
    case NameRole: return isGroup ? group.name() : toQString(state.config->nodes[node].name);
    case IsGroupRole: return isGroup;
    case IsOpenRole: return m_openGroups.contains(group.name());
    case ColourRole: return group.hasModes ? colourOfModes(group.features, *state.config) : QColor(Qt::transparent);
    case CountRole: return isGroup ? countText(nodes) : QString();
    case HostsRole: return isGroup ? FeatureCells::hosts(nodes, state) : QString();
    case StatesRole: return FeatureCells::states(nodes, state);
    case HbmRole: return FeatureCells::hbm(nodes, m_hbmInUse, state);
    case PickedRole: return m_pickedNodes.containsAll(nodes);
    case MarksRole: {
        QVariantList marks;
        for (const auto& feature : m_features)
            marks.append(static_cast<int>(markOf(nodes, feature)));
        return marks;
    }
    default: return {};
    }
}

QHash<int, QByteArray> ModeTable::roleNames() const
{
    return {{NameRole, "name"},   {IsGroupRole, "isGroup"}, {IsOpenRole, "isOpen"},     {ColourRole, "colour"},
            {CountRole, "count"}, {HostsRole, "hosts"},     {StatesRole, "nodeStates"}, {MarksRole, "marks"},
            {HbmRole, "hbm"},     {PickedRole, "picked"}};
}

Bitset ModeTable::nodesOf(int row) const
{
    const auto [group, node] = m_rows[row];
    return node == Bitset::none ? m_groups[group].nodes : Bitset{node};
}

int ModeTable::rowOf(const RowKey& key) const
{
    int groupRow = 0;
    for (const auto& group : m_groups) {
        const bool isOpen = m_openGroups.contains(group.name());
        if (key.node == Bitset::none ? group.name() == key.group : group.nodes.contains(key.node)) {
            const auto nodesUpToKey = group.nodes & Bitset::filled(key.node + 1);
            return groupRow + (isOpen ? nodesUpToKey.count() : 0);
        }
        groupRow += 1 + (isOpen ? group.nodes.count() : 0);
    }
    return -1;
}

void ModeTable::setOpen(int row, bool isOpen)
{
    if (!hasRow(row))
        return;
    const RowKey groupKey{keyOf(row).group};
    if (isOpen) {
        m_openGroups.insert(groupKey.group);
    } else {
        m_openGroups.remove(groupKey.group);
        m_current = row == currentRow() ? groupKey : m_current;
    }
    updateRows();
    // Show the group's first nodes too, so that opening the last visible row is seen to do something.
    constexpr int nodesToReveal = 3;
    if (isOpen && m_rows[row].node == Bitset::none)
        emit scrollRequested(row + std::min(nodesOf(row).count(), nodesToReveal));
    emit scrollRequested(isOpen ? row : rowOf(groupKey));
}

void ModeTable::pick(int row, int modifiers)
{
    if (!hasRow(row))
        return;
    const int anchorRow = (modifiers & Qt::ShiftModifier) != 0 ? rowOf(m_anchor) : -1;
    m_current = keyOf(row);
    if ((modifiers & Qt::ControlModifier) == 0)
        m_pickedNodes.clear();
    if (anchorRow >= 0) {
        const int last = std::max(anchorRow, row);
        for (int other = std::min(anchorRow, row); other <= last; ++other) {
            // An open group's row inside the range picks nothing itself, because the range may end among its nodes.
            const bool isOpenGroupInsideRange =
                other != row && other != anchorRow && m_rows[other + 1].node != Bitset::none;
            if (m_rows[other].node != Bitset::none)
                m_pickedNodes.insert(m_rows[other].node);
            else if (!isOpenGroupInsideRange)
                m_pickedNodes |= nodesOf(other);
        }
    } else if (m_pickedNodes.containsAll(nodesOf(row))) {
        m_pickedNodes -= nodesOf(row);
    } else {
        m_pickedNodes |= nodesOf(row);
    }
    m_anchor = anchorRow >= 0 ? m_anchor : m_current;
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
    m_current = keyOf(row);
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

void ModeTable::copyPicked() const
{
    if (!picked().empty())
        QGuiApplication::clipboard()->setText(toQString(m_snapshot->state.config->nodes.format(picked())));
}

void ModeTable::requestMenu(int row, QPointF point)
{
    if (hasRow(row) && !m_pickedNodes.containsAll(nodesOf(row)))
        pick(row, Qt::NoModifier);
    emit menuRequested(point);
}

/// A group selects nothing in the window, because the inspector would offer actions for only one of its nodes.
void ModeTable::updateSelection()
{
    const QScopedValueRollback updating(m_isUpdatingSelection, true);
    m_hasNewSelection = false;
    if (m_current.node != Bitset::none && m_pickedNodes.contains(m_current.node))
        m_selection.select(std::nullopt, m_current.node);
    else if (m_pickedNodes.count() == 1)
        m_selection.select(std::nullopt, *m_pickedNodes.begin());
    else
        m_selection.clear();
    emitAllRowsChanged();
    emit pickChanged();
}

void ModeTable::followSelection()
{
    m_pickedNodes = nodesInSelection(m_selection, m_snapshot->state);
    m_current = m_anchor = {.node = picked().next(0)};
    if (const int row = currentRow(); row >= 0 && m_selection.node())
        m_openGroups.insert(keyOf(row).group);
    updateRows();
    if (currentRow() >= 0)
        emit scrollRequested(currentRow());
}

} // namespace toroid
