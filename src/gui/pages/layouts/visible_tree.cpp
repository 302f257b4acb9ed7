// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/layouts/visible_tree.h"

#include <array>

namespace toroid {
namespace {

/// Limits the number of lines drawn. Those of the current entity are counted separately, so that selecting an entity
/// shows its lines even in a crowded view.
class LineQuota {
public:
    bool take(bool touchesCurrentEntity)
    {
        return ++m_counts[touchesCurrentEntity ? 1 : 0] <= VisibleTree::maxExtraLines;
    }

private:
    std::array<int, 2> m_counts{};
};

void addVisibleEdges(VisibleTree& visible, const TreeGeometry& geometry, int currentEntity)
{
    const auto& allBoxes = geometry.boxes();
    Bitset boxesInView;
    for (const int index : visible.boxes) {
        boxesInView.insert(index);
        if (allBoxes[index].parent != TreeGeometry::none)
            visible.edges.emplace_back(allBoxes[index].parent, index);
    }
    const int currentBox = geometry.placeOf(currentEntity).box;
    LineQuota quota;
    for (const auto& [parent, child] : geometry.sharedEdges()) {
        // Draw an edge to a child that is out of view only from a parent that is in view and has no peers. Peers stay
        // in view beside any part of their children, so their edges would fill it.
        const bool isLoneParentInView = boxesInView.contains(parent) && allBoxes[parent].peerCount == 1;
        if (!boxesInView.contains(child) && !isLoneParentInView)
            continue;
        if (quota.take(boxesInView.contains(child) && (parent == currentBox || child == currentBox)))
            visible.edges.emplace_back(parent, child);
        else
            ++visible.omittedSharedEdges;
    }
}

void addVisibleLinks(VisibleTree& visible, const TreeGeometry& geometry, const QRectF& view, int currentEntity)
{
    const auto endAt = [&](int entity, int linked) {
        const auto area = geometry.areaOfEntity(entity, view);
        if (geometry.placeOf(entity).cell != TreeGeometry::none && geometry.zoomLevel() > TreeZoom::labelledCells)
            return area.center();
        return QPointF(area.right() < geometry.areaOfEntity(linked, view).left() ? area.right() : area.left(),
                       area.center().y() + area.height() / 3);
    };
    const auto isInView = [&](QPointF point) { return point.y() >= view.top() && point.y() <= view.bottom(); };
    LineQuota quota;
    for (const auto& [one, other] : geometry.links()) {
        const QLineF line(endAt(one, other), endAt(other, one));
        if (!isInView(line.p1()) && !isInView(line.p2()))
            continue;
        if (const bool isCurrent = one == currentEntity || other == currentEntity; quota.take(isCurrent))
            visible.links.push_back({line, isCurrent});
        else
            ++visible.omittedLinks;
    }
}

} // namespace

VisibleTree VisibleTree::of(const TreeGeometry& geometry, const QRectF& view, int currentEntity)
{
    VisibleTree visible{.boxes = geometry.boxesIn(view)};
    addVisibleEdges(visible, geometry, currentEntity);
    addVisibleLinks(visible, geometry, view, currentEntity);
    return visible;
}

} // namespace toroid
