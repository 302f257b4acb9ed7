// SPDX-License-Identifier: GPL-3.0-only
// The part of TorusModel that shows a torus of ordinary nodes from topology.yaml.
#include "gui/torus/torus_model.h"

namespace toroid {

int TorusModel::nodeAt(int cell) const
{
    if (!m_nodeTorus)
        return cell;
    const auto coordinate = m_shape.coordinateOf(cell);
    return m_nodeTorus->nodes[m_nodeTorus->cellAt({coordinate[1], coordinate[2], coordinate[3]})];
}

Bitset TorusModel::cellsOf(const Bitset& nodes) const
{
    if (!m_nodeTorus)
        return nodes & Bitset::filled(m_shape.midplaneCount());
    Bitset cells;
    for (int cell = 0; cell < m_shape.midplaneCount() && !nodes.empty(); ++cell) {
        if (const int node = nodeAt(cell); node != Bitset::none && nodes.contains(node))
            cells.insert(cell);
    }
    return cells;
}

/// Converts the highlight's nodes to cells, and adds the links between those of a running job.
TorusModel::Highlight TorusModel::toNodeTorus(Highlight highlight) const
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
