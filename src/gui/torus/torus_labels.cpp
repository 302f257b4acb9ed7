// SPDX-License-Identifier: GPL-3.0-only
#include "gui/torus/torus_labels.h"

#include "gui/session/theme.h"

#include <QFontMetricsF>
#include <QGuiApplication>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace toroid {
namespace {

constexpr qreal faultLabelPadding = 12;
constexpr qreal faultLabelGap = 4;

QPointF centreOfMarker(const TorusScene::Marker& marker, const TorusProjection& projection)
{
    const auto& torus = *projection.torus();
    const int cell = torus.shape().midplaneAt(marker.box.low);
    if (marker.fault.cable) {
        // Stay near the midplane at which the cable starts, because a long cable passes other midplanes.
        const auto path = projection.pathOf(torus.shape().cableAt(*marker.fault.cable));
        if (!path.isEmpty())
            return path.pointAtPercent(path.percentAtLength(std::min(path.length(), projection.cellSize()) / 2));
    }
    const auto face = projection.facesOf(marker.box).front().boundingRect();
    // Leave the middle of an occupied midplane to its label.
    return torus.cells()[cell].fill.isValid() && !marker.box.isPart() ? face.topRight() + QPointF(-3, 3)
                                                                      : face.center();
}

/// Names as many of one strip's faults as fit, each as nearly above its mark as the others allow.
void nameFaults(std::vector<TorusFaultMark>& marks, const std::vector<const TorusFault*>& faults, const QRectF& strip)
{
    const auto font = torusFont(11, true);
    const auto widthOf = [metrics = QFontMetricsF(font)](const QString& text) {
        return metrics.horizontalAdvance(text) + faultLabelPadding;
    };
    // Every fault gets its short name before any gets its full text.
    qreal spareWidth = strip.isEmpty() ? 0 : strip.width();
    std::vector<TorusFaultMark*> named;
    for (std::size_t index = 0; index < marks.size() && widthOf(faults[index]->name) <= spareWidth; ++index) {
        marks[index].label = {
            faults[index]->name, {}, font, Theme::textColourOn(marks[index].colour), marks[index].colour};
        spareWidth -= widthOf(faults[index]->name) + faultLabelGap;
        named.push_back(&marks[index]);
    }
    for (std::size_t index = 0; index < named.size(); ++index) {
        if (const qreal extra = widthOf(faults[index]->text) - widthOf(faults[index]->name); extra <= spareWidth) {
            marks[index].label.text = faults[index]->text;
            spareWidth -= extra;
        }
    }
    std::ranges::stable_sort(named, {}, [](const TorusFaultMark* mark) { return mark->centre.x(); });
    qreal left = strip.left();
    for (auto* mark : named) {
        const qreal width = widthOf(mark->label.text);
        const qreal shift = std::clamp(mark->centre.x() - width / 2 - left, 0.0, std::max(spareWidth, 0.0));
        mark->label.rect = {left + shift, strip.top() + 1, width, strip.height() - 3};
        left += shift + width + faultLabelGap;
        spareWidth -= shift;
    }
}

class BodyLabeller {
public:
    explicit BodyLabeller(const std::vector<TorusFaultMark>& marks)
    {
        const qreal reach = TorusFaultMark::radius * 0.6;
        for (const auto& mark : marks)
            m_takenRects.emplace_back(mark.centre - QPointF(reach, reach), 2 * QSizeF(reach, reach));
    }

    /// Returns false if the text doesn't fit at any of the sizes.
    bool tryText(const QString& text, std::initializer_list<int> pixelSizes, const QRectF& room, qreal padding,
                 const QColor& ink, const QColor& background)
    {
        const auto lines = text.split(u'\n');
        return !lines.contains(QString()) && std::ranges::any_of(pixelSizes, [&](int pixelSize) {
            const auto font = torusFont(pixelSize, true);
            QRectF rect(0, 0, 0, static_cast<qreal>(lines.size()) * (pixelSize + (lines.size() > 1 ? 2 : 0)));
            if (rect.height() > room.height() + 1 - padding)
                return false;
            for (const auto& line : lines)
                rect.setWidth(std::max(rect.width(), QFontMetricsF(font).horizontalAdvance(line)));
            rect.moveCenter(room.center());
            if (rect.width() > room.width() + 1 - padding
                || std::ranges::any_of(m_takenRects, [&](const QRectF& taken) { return taken.intersects(rect); }))
                return false;
            m_takenRects.push_back(rect);
            labels.push_back({text, rect.adjusted(-1, -1, 1, 1), font, ink, background});
            return true;
        });
    }

    bool tryLabelArea(const ColouredArea& area, const TorusProjection::LabelRoom& labelRoom, bool needsBackground)
    {
        const auto& piece = *labelRoom.piece;
        const auto ink = piece.isFaded ? Theme::instance().mutedText() : Theme::textColourOn(piece.fill);
        const auto background = needsBackground && !piece.isFaded ? piece.fill : QColor();
        const auto tryPlacing = [&](const QString& text, std::initializer_list<int> pixelSizes, qreal padding) {
            return tryText(text, pixelSizes, labelRoom.room, padding, ink, background);
        };
        // The ids of jobs that run at the same time differ in their last digits, so those are enough.
        const auto tryLastDigits = [&](int length) {
            const bool labelIsJobId = area.job && area.label == area.legendText;
            return labelIsJobId && area.label.size() > length + 1
                   && tryPlacing(u'…' + area.label.right(length), {10, 9}, 0);
        };
        // Short labels are easier to scan, so the long ones appear only when a cell is large.
        const bool isRoomy = labelRoom.room.height() > 60 * piece.box.extent[dimensionY] * piece.box.part.height();
        return (isRoomy
                && (tryPlacing(area.longLabel + u'\n' + area.detail, {13, 11}, 8)
                    || tryPlacing(area.longLabel, {12, 10}, 4)))
               || (!area.reservation.empty() && tryPlacing(area.longLabel, {12, 10}, 4))
               || tryPlacing(area.label, {13}, 10) || tryPlacing(area.label, {11, 10, 9}, 1) || tryLastDigits(3)
               || tryLastDigits(2);
    }

    /// Labels a subdivided midplane whose parts are too small for labels: names its area if it has only one, and
    /// otherwise counts its areas.
    void tryLabelSummary(const std::vector<ColouredArea>& areas, int node, const QRectF& room)
    {
        const auto& theme = Theme::instance();
        const auto isOnNode = [&](const ColouredArea& area) { return area.places.nodes.contains(node); };
        const auto first = std::ranges::find_if(areas, isOnNode);
        auto background = theme.canvas();
        background.setAlphaF(0.6F);
        const auto tryPlacing = [&](const QString& text) {
            return tryText(text, {10, 9}, room, 0, theme.text(), background);
        };
        if (const auto count = std::ranges::count_if(areas, isOnNode); count == 1)
            tryPlacing(first->label);
        else if (count > 1 && !(first->job && tryPlacing(TorusModel::tr("%1\njobs").arg(count))))
            tryPlacing(QStringLiteral("×%1").arg(count));
    }

    std::vector<TorusLabel> labels;

private:
    std::vector<QRectF> m_takenRects;
};

} // namespace

QFont torusFont(int pixelSize, bool isBold)
{
    auto font = QGuiApplication::font();
    font.setPixelSize(pixelSize);
    font.setWeight(isBold ? QFont::DemiBold : QFont::Normal);
    return font;
}

std::vector<TorusFaultMark> placeFaultMarks(const TorusProjection& projection)
{
    struct Strip {
        QRectF rect;
        std::vector<TorusFaultMark> marks;
        std::vector<const TorusFault*> faults;
    };
    // The key is the lattice and the strip's top edge.
    std::map<std::pair<int, qreal>, Strip> strips;
    for (const auto& marker : projection.torus()->scene().markers) {
        const int a = marker.box.low[dimensionA];
        if (!projection.showsLattice(a))
            continue;
        const auto rect = projection.faultStripOf(a, marker.box.low[dimensionX]);
        auto& strip = strips[{a, rect.top()}];
        strip.rect = rect;
        strip.marks.push_back({centreOfMarker(marker, projection), marker.fault.colour});
        strip.faults.push_back(&marker.fault);
    }
    std::vector<TorusFaultMark> allMarks;
    for (auto& entry : strips) {
        auto& [rect, marks, faults] = entry.second;
        nameFaults(marks, faults, rect);
        allMarks.insert(allMarks.end(), marks.begin(), marks.end());
    }
    return allMarks;
}

std::vector<TorusLabel> placeBodyLabels(const TorusProjection& projection, const std::vector<TorusFaultMark>& marks)
{
    const auto& torus = *projection.torus();
    const auto& scene = torus.scene();
    auto rooms = projection.labelRooms();
    std::erase_if(rooms, [view = QRectF({}, projection.viewSize())](const auto& labelRoom) {
        return !view.intersects(labelRoom.room);
    });
    std::ranges::stable_sort(rooms, {}, [](const auto& labelRoom) {
        return std::tuple(labelRoom.piece->area < 0, labelRoom.piece->isFaded, -labelRoom.piece->layer);
    });

    BodyLabeller labeller(marks);
    // Without a background, cables and frames would cross a label's text.
    const bool needsBackground = !scene.frames.empty() || !scene.cables.empty();
    Bitset subdividedMidplanes;
    for (const auto& piece : scene.pieces) {
        if (piece.box.isPart())
            subdividedMidplanes.insert(torus.shape().midplaneAt(piece.box.low));
    }
    // An area gets one label in each subdivided cell.
    std::set<std::pair<int, int>> labelledAreasAndCells;
    Bitset midplanesWithLabelledParts;
    for (const auto& labelRoom : rooms) {
        const auto& piece = *labelRoom.piece;
        const int cell = torus.shape().midplaneAt(piece.box.low);
        if (piece.area < 0) {
            const bool isWholeCell = piece.layer == 0;
            if (isWholeCell && !piece.isFaded && !midplanesWithLabelledParts.contains(cell))
                labeller.tryLabelSummary(torus.areas(), torus.grid().nodeAt(cell), labelRoom.room);
        } else if (!piece.box.isPart()) {
            labeller.tryLabelArea(scene.areas[piece.area], labelRoom,
                                  needsBackground || subdividedMidplanes.contains(cell));
        } else if (!labelledAreasAndCells.contains({piece.area, cell})
                   && labeller.tryLabelArea(scene.areas[piece.area], labelRoom, needsBackground)) {
            labelledAreasAndCells.emplace(piece.area, cell);
            midplanesWithLabelledParts.insert(cell);
        }
    }
    return std::move(labeller.labels);
}

} // namespace toroid
