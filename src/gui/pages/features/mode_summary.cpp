// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/features/mode_summary.h"

#include "gui/kit/node_condition.h"
#include "gui/session/wording.h"

#include <numeric>

namespace toroid {
namespace {

constexpr qsizetype maxIndependentPerRow = 6;

/// Appends the empty mode, which stands for any mode and gives the matrix its row and column of totals.
Words withAnyMode(Words modes)
{
    modes.emplace_back();
    return modes;
}

QString nameOfMode(const std::string& mode)
{
    return mode.empty() ? ModeSummary::tr("any") : toQString(mode);
}

} // namespace

void ModeSummary::show(const ClusterState& state)
{
    const ModeCensus census(state);
    const auto groups = offeredModes(*state.config);
    m_headings.clear();
    m_rows.clear();
    m_keys.clear();
    m_nodesByCell.clear();
    m_columnCount = 0;
    m_nodeCount = state.config->nodes.count();

    const bool hasMatrix = state.config->modes.isKnl && groups.size() >= 2;
    if (hasMatrix)
        addMatrix(census, groups[0], groups[1]);
    addGroups(census, std::span(groups).subspan(hasMatrix ? 2 : 0));
    countNodes(state);
    emit changed();
    if (!m_nodesByCell.contains(m_chosenKey))
        choose({});
}

void ModeSummary::addMatrix(const ModeCensus& census, const ModeGroup& mcdram, const ModeGroup& numa)
{
    std::ranges::transform(withAnyMode(numa.modes), std::back_inserter(m_headings), nameOfMode);
    for (const auto& memoryMode : withAnyMode(mcdram.modes)) {
        QVariantList cells;
        for (const auto& clusterMode : withAnyMode(numa.modes))
            cells.append(makeCell(census, {{&mcdram, memoryMode}, {&numa, clusterMode}}));
        addRow(nameOfMode(memoryMode), cells);
    }
}

void ModeSummary::addGroups(const ModeCensus& census, std::span<const ModeGroup> groups)
{
    for (const auto& group : groups) {
        QVariantList cells;
        for (const auto& mode : group.modes.size() > 1 ? group.modes : Words())
            cells.append(makeCell(census, {{&group, mode}}));
        addRow(Wording::modeGroup(group), cells);
    }
    QVariantList independentCells;
    for (const auto& group : groups) {
        if (group.modes.size() == 1)
            independentCells.append(makeCell(census, {{&group, group.modes.front()}}));
    }
    for (qsizetype first = 0; first < independentCells.size(); first += maxIndependentPerRow)
        addRow(first == 0 ? tr("Independent") : QString(), independentCells.mid(first, maxIndependentPerRow));
}

void ModeSummary::addRow(const QString& title, const QVariantList& cells)
{
    if (cells.isEmpty())
        return;
    m_rows.append(QVariantMap{{"title", title}, {"cells", cells}});
    m_columnCount = std::max(m_columnCount, static_cast<int>(cells.size()));
}

QVariant ModeSummary::makeCell(const ModeCensus& census, const std::vector<ModeCensus::Choice>& choices)
{
    const auto count = census.count(choices);
    QStringList names;
    for (const auto& choice : choices)
        names.append(nameOfMode(choice.mode));
    const auto key = names.join(QStringLiteral(", "));
    m_keys.append(key);
    m_nodesByCell[key] = count.nodes;

    const int nodes = count.nodes.count();
    const auto idleNodesText = Wording::number(count.idleNodes);
    const auto waitingJobsText = tr("%n job(s)", nullptr, count.waitingJobs);
    const auto wantedNodesText = Wording::number(count.requestedNodeCount);
    const bool isTotal = std::ranges::any_of(choices, [](const auto& choice) { return choice.mode.empty(); });
    return QVariantMap{
        {"key", key},
        {"caption", choices.size() == 1 ? key : QString()},
        {"nodes", nodes > 0 ? Wording::number(nodes) : QStringLiteral("–")},
        {"idle", nodes > 0 ? tr("%1 idle").arg(idleNodesText) : QString()},
        {"demand", count.waitingJobs > 0 ? tr("%1 wanted").arg(wantedNodesText) : QString()},
        {"isTotal", isTotal},
        {"share", isTotal ? 0 : static_cast<double>(nodes) / std::max(m_nodeCount, 1)},
        {"toolTip", tr("%1\nNodes: %2, of which %3 idle\nWaiting: %4\nNodes wanted: %5")
                        .arg(key, Wording::number(nodes), idleNodesText, waitingJobsText, wantedNodesText)},
    };
}

void ModeSummary::countNodes(const ClusterState& state)
{
    const auto& activity = state.activity;
    const auto bootingNodes = activity.booting();
    int nodesToReboot = 0;
    for (const auto& request : activity.requests)
        nodesToReboot += request.nodes.count();
    const auto makeTotal = [](const QString& name, int count) {
        return QVariantMap{{"name", name}, {"value", Wording::number(count)}};
    };
    m_totals = {makeTotal(tr("Booting"), bootingNodes.count()), makeTotal(tr("To reboot"), nodesToReboot)};
    if (state.config->modes.suspendTime)
        m_totals.append(makeTotal(tr("Powered down"), activity.poweredDown.count()));

    std::int64_t totalHbmBytes = 0;
    for (const auto& [nodes, modes] : activity.modes)
        totalHbmBytes += state.config->modes.hbmBytes(modes).value_or(0) * (nodes - bootingNodes).count();
    const auto hbmBytesByNode = hbmInUse(state);
    const auto usedHbmBytes = std::reduce(hbmBytesByNode.begin(), hbmBytesByNode.end());
    m_hbmText = totalHbmBytes > 0           ? Wording::hbm(usedHbmBytes, totalHbmBytes)
                : state.config->modes.isKnl ? tr("No node has any")
                                            : QString();
    m_hbmShare = totalHbmBytes > 0 ? static_cast<double>(usedHbmBytes) / static_cast<double>(totalHbmBytes) : 0;
}

void ModeSummary::choose(const QString& key)
{
    if (std::exchange(m_chosenKey, key) != key)
        emit chosenChanged();
}

void ModeSummary::step(int distance)
{
    choose(m_keys.value(m_keys.indexOf(m_chosenKey) + distance));
}

std::optional<Bitset> ModeSummary::chosenNodes() const
{
    const auto cell = m_nodesByCell.find(m_chosenKey);
    return cell != m_nodesByCell.end() ? std::optional(cell->second) : std::nullopt;
}

} // namespace toroid
