// SPDX-License-Identifier: GPL-3.0-only
// The part of TorusModel that lets a torus of nodes pass for one of midplanes.
#include "gui/torus/torus_model.h"

namespace toroid {

int TorusModel::nodeAt(int cell) const
{
    if (!m_pod)
        return cell;
    const auto at = m_shape.coordinateOf(cell);
    return m_pod->nodes[m_pod->cellAt({at[1], at[2], at[3]})];
}

Bitset TorusModel::cellsOf(const Bitset& nodes) const
{
    if (!m_pod)
        return nodes & Bitset::filled(m_shape.midplaneCount());
    Bitset cells;
    for (int cell = 0; cell < m_shape.midplaneCount() && !nodes.empty(); ++cell) {
        if (const int node = nodeAt(cell); node != Bitset::none && nodes.contains(node))
            cells.insert(cell);
    }
    return cells;
}

/// A box has the links between its nodes.
TorusModel::Highlight TorusModel::inPod(Highlight highlight) const
{
    highlight.midplanes = cellsOf(highlight.midplanes);
    for (const int cell : highlight.exists ? highlight.midplanes : Bitset()) {
        for (int dimension = 1; dimension < torusDimensions; ++dimension) {
            const Cable link{cell, dimension};
            if (highlight.midplanes.contains(m_shape.farEnd(link))
                && (!wrapsAround(link) || m_shape.size[dimension] > 2))
                highlight.cables.insert(m_shape.indexOf(link));
        }
    }
    return highlight;
}

} // namespace toroid
