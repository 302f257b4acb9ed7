// SPDX-License-Identifier: GPL-3.0-only
// The part of TorusModel that answers clicks and keys.
#include "gui/torus/torus_model.h"

#include <utility>

namespace toroid {

void TorusModel::select(int midplane, int area)
{
    if (midplane < 0 || midplane >= cellCount() || !m_cells[midplane].hasNode) {
        m_selection.clear();
        return;
    }
    m_anchorCell = midplane;
    m_boxSize.fill(1);
    // Copy the area, because selecting rebuilds the scene.
    const auto clicked = area >= 0 && area < std::ssize(m_scene.areas) ? m_scene.areas[area] : ColouredArea();
    if (m_sketch)
        selectCells({midplane});
    else if (!clicked.block.empty())
        m_selection.selectBlock(clicked.block);
    else if (!clicked.reservation.empty())
        m_selection.selectReservation(clicked.reservation);
    else
        m_selection.select(clicked.job ? clicked.job : m_cells[midplane].job, m_grid.nodeAt(midplane));
}

void TorusModel::selectJob(int job)
{
    m_selection.select(static_cast<JobId>(job));
}

void TorusModel::selectCells(const Bitset& cells)
{
    m_selection.selectArea({m_grid.nodesIn(cells)});
}

void TorusModel::startBox(int midplane)
{
    if (midplane < 0 || midplane >= cellCount())
        return;
    m_anchorCell = midplane;
    m_boxSize.fill(1);
    selectCells({midplane});
}

void TorusModel::extendBox(int midplane, bool wraps)
{
    if (midplane < 0 || midplane >= cellCount())
        return;
    auto low = shape().coordinateOf(m_anchorCell);
    auto high = shape().coordinateOf(midplane);
    Coordinate extent{};
    for (int dimension = 0; dimension < torusDimensions; ++dimension) {
        if (!wraps && high[dimension] < low[dimension])
            std::swap(low[dimension], high[dimension]);
        const int length = shape().size[dimension];
        extent[dimension] = (high[dimension] - low[dimension] + length) % length + 1;
    }
    selectCells(cellsOfBox(low, extent, shape()));
}

void TorusModel::step(int dimension, bool grows)
{
    auto at = shape().coordinateOf(m_anchorCell);
    const int length = shape().size.at(dimension);
    if (m_slice)
        at[m_slice->dimension] = m_slice->position;
    if (grows)
        m_boxSize[dimension] = m_boxSize[dimension] % length + 1;
    else
        at[dimension] = (at[dimension] + 1) % length;
    m_anchorCell = shape().midplaneAt(at);
    if (m_slice && !m_slice->contains(at))
        setSlice(TorusSlice{dimension, at[dimension]});
    // A single ordinary node is selected with its job, as by a click.
    if (m_grid.nodeTorus && volumeOf(m_boxSize) == 1)
        select(m_anchorCell);
    else
        selectCells(cellsOfBox(at, m_boxSize, shape()));
}

void TorusModel::stepPlace(int distance)
{
    const auto* job = jobToExplain();
    if (job == nullptr || m_sketch)
        return;
    if (job != selectedJob()) {
        m_selection.select(job->id);
    } else if (m_waitingJobReport && shownPlace() != nullptr) {
        const auto count = static_cast<int>(m_waitingJobReport->places.size());
        m_shownPlaceIndex = (m_shownPlaceIndex + distance + count) % count;
        update();
    }
}

void TorusModel::sliceNextDimension()
{
    int dimension = m_slice ? m_slice->dimension + 1 : dimensionA;
    while (dimension < torusDimensions && shape().size[dimension] == 1)
        ++dimension;
    if (dimension == torusDimensions)
        setSlice(std::nullopt);
    else
        setSlice(TorusSlice{dimension, shape().coordinateOf(m_anchorCell)[dimension]});
}

void TorusModel::moveSlice(int distance)
{
    if (!m_slice) {
        sliceNextDimension();
        return;
    }
    const int length = shape().size[m_slice->dimension];
    setSlice(TorusSlice{m_slice->dimension, (m_slice->position + distance + length) % length});
}

void TorusModel::requestReservation()
{
    if (offersReservation())
        emit reservationRequested(Places{selectedNodes()});
}

void TorusModel::requestBlock()
{
    if (offersBlock())
        emit blockRequested(selectedNodes());
}

} // namespace toroid
