// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/blocks/blocks_model.h"

#include "gui/kit/block_condition.h"
#include "gui/session/wording.h"

#include <algorithm>

namespace toroid {

BlocksModel::BlocksModel(QObject* parent)
    : TableModel(parent)
{
    using enum Heading::Kind;
    setHeadings({
        {"name", tr("Block"), 17},
        {"state", tr("State"), 9},
        {"size", tr("C-nodes"), 6, Number},
        {"wiring", tr("Wiring"), 13},
        {"jobs", tr("Jobs"), 12},
        {"boots", tr("Boots"), 5, Number, false},
        {"reason", tr("Reason"), 18, Text, false},
        {"midplanes", tr("Midplanes"), 16},
    });
}

void BlocksModel::show(SnapshotPtr snapshot)
{
    const bool sameRows =
        m_snapshot
        && std::ranges::equal(m_snapshot->state.blocks, snapshot->state.blocks, {}, &Block::name, &Block::name);
    update(sameRows, [&] { m_snapshot = std::move(snapshot); });
}

int BlocksModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_snapshot ? 0 : static_cast<int>(m_snapshot->state.blocks.size());
}

QString BlocksModel::text(int row, int column) const
{
    const auto& state = m_snapshot->state;
    const auto& block = blockAt(row);
    switch (column) {
    case Name: return toQString(block.name);
    case State: return BlockCondition::name(block, state);
    case Size: return Wording::number(state.config->blueGene().sizeOf(block.footprint));
    case Wiring: return Wording::wiring(block.footprint);
    case Jobs: return Wording::jobLabels(state.jobsIn(block));
    case Boots: return Wording::number(block.boots);
    case Reason: return toQString(block.reason);
    default: return toQString(formatPlaces(block.footprint.places(), *state.config));
    }
}

QVariant BlocksModel::sortKey(int row, int column) const
{
    const auto& footprint = blockAt(row).footprint;
    switch (column) {
    case Size: return m_snapshot->state.config->blueGene().sizeOf(footprint);
    case Boots: return blockAt(row).boots;
    // By first midplane, then by first c-node. A block of whole midplanes lists no c-nodes, so next() gives -1.
    case Midplanes: return *footprint.midplanes.begin() * (midplaneSize + 1) + footprint.computeNodes.next(0);
    default: return text(row, column);
    }
}

QColor BlocksModel::badgeColour(int row, int column) const
{
    return column == State ? BlockCondition::colour(blockAt(row), m_snapshot->state) : QColor();
}

bool BlocksModel::matchesFilter(int row, const TableFilter& filter) const
{
    return !filter.nodes || filter.nodes->intersects(blockAt(row).footprint.midplanes);
}

std::vector<int> BlocksModel::rowsOf(const Selection& selection) const
{
    const auto* job = m_snapshot ? m_snapshot->state.jobs.find(selection.job().value_or(0)) : nullptr;
    const auto name = job != nullptr && job->isRunning() ? job->allocation.block : selection.block();
    return rowsWhere([&](int row) { return blockAt(row).name == name; });
}

} // namespace toroid
