// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/topology_layout.h"

#include "gui/inspector/topology_wording.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <map>

namespace toroid {
namespace {

using Kind = TopologyPart::Kind;
using Shape = TopologyBox::Shape;

constexpr int boxGap = 4;
constexpr int cellGap = 2;
constexpr int tileGap = 3;
constexpr int tilePadding = 2;
constexpr int minCellSize = 10;
constexpr int minFrameWidth = 110;
/// With more cores than this, only the summary is shown, because the picture would be many screens long.
constexpr int maxCoresInLayout = 2048;

/// Returns true if the part contains only cores and their caches, so that it needs no heading.
bool isTile(const TopologyPart& part)
{
    const auto counts = part.counts();
    return counts.cores > 0 && counts.numaNodes + counts.gpus == 0 && counts.memorySideCacheBytes == 0
           && (part.kind != Kind::Package || counts.cores == 1);
}

int totalLength(int count, int itemSize, int gap)
{
    return count * (itemSize + gap) - gap;
}

/// Returns how many items to put in a row: as many as fit, or up to a quarter fewer if that makes every row full.
/// Failing that, the items are spread evenly over the fewest rows.
int columnsFor(int count, int itemSize, int gap, int width)
{
    const int maximum = std::max((width + gap) / (itemSize + gap), 1);
    for (int columns = maximum; columns * 4 >= maximum * 3; --columns) {
        if (count % columns == 0)
            return columns;
    }
    return static_cast<int>(dividedRoundingUp(count, dividedRoundingUp(count, maximum)));
}

/// Divides a width into columns, spreading any leftover pixels among them.
struct Grid {
    int left = 0;
    int top = 0;
    int width = 0;
    int columns = 1;
    int gap = 0;

    [[nodiscard]] QRect cell(int index, int height) const
    {
        const auto edge = [&](int position) { return left + position * (width + gap) / columns; };
        const int position = index % columns;
        return {edge(position), top + index / columns * (height + gap), edge(position + 1) - edge(position) - gap,
                height};
    }
};

TopologyBox makeChip(const TopologyPart& part, int count = 1)
{
    return {.shape = Shape::Chip, .part = &part, .text = TopologyWording::label(part, count), .count = count};
}

/// Returns one chip for each cache level and size, with the highest level first.
std::vector<TopologyBox> makeCacheChips(const std::vector<const TopologyPart*>& tiles)
{
    std::map<std::pair<int, std::int64_t>, std::vector<const TopologyPart*>, std::greater<>> cachesByLevelAndSize;
    for (const auto* tile : tiles) {
        for (const auto* cache : tile->all(Kind::Cache))
            cachesByLevelAndSize[{cache->cacheLevel, cache->bytes}].push_back(cache);
    }
    std::vector<TopologyBox> chips;
    chips.reserve(cachesByLevelAndSize.size());
    for (const auto& [key, caches] : cachesByLevelAndSize)
        chips.push_back(makeChip(*caches.front(), static_cast<int>(caches.size())));
    return chips;
}

/// Sorts the parts inside a frame by how they are drawn. The members are in drawing order.
struct Contents {
    std::vector<TopologyBox> memory;
    std::vector<TopologyBox> sharedCaches;
    std::vector<const TopologyPart*> frames;
    std::vector<const TopologyPart*> tiles;
    std::vector<TopologyBox> gpus;

    void add(const TopologyPart& parent)
    {
        const bool onlyOnePartHasCores =
            std::ranges::count_if(parent.parts, [](const auto& part) { return part.counts().cores > 0; }) == 1;
        for (const auto& part : parent.parts) {
            if (part.kind == Kind::NumaNode || part.kind == Kind::MemorySideCache) {
                memory.push_back(makeChip(part));
            } else if (part.kind == Kind::Gpu) {
                gpus.push_back(makeChip(part));
            } else if (part.kind == Kind::Cache && onlyOnePartHasCores) {
                sharedCaches.push_back(makeChip(part));
                add(part);
            } else {
                (isTile(part) ? tiles : frames).push_back(&part);
            }
        }
    }
};

} // namespace

TopologyLayout::TopologyLayout(const NodeTopology& topology, int width, const QFontMetrics& metrics)
    : m_metrics(metrics)
{
    const int cores = topology.counts().cores;
    if (cores == 0)
        return;
    m_maxCellSize = cores <= 32 ? 22 : cores <= 128 ? 16 : 12;
    Column column{0, 0, width};
    for (const auto& line : TopologyWording::summary(topology)) {
        const int height = metrics.boundingRect(QRect(0, 0, width, 0), Qt::TextWordWrap, line).height();
        m_boxes.push_back({Shape::Caption, QRect(0, column.top, width, height), &topology.machine, line});
        column.top += height + boxGap;
    }
    if (cores <= maxCoresInLayout)
        placeContents(topology.machine, column);
    m_height = column.top - boxGap;
}

void TopologyLayout::placeContents(const TopologyPart& parent, Column& column)
{
    Contents contents;
    contents.add(parent);
    std::ranges::stable_sort(contents.memory, {}, [](const TopologyBox& chip) { return chip.part->kind; });
    placeChips(contents.memory, column);
    placeChips(contents.sharedCaches, column);
    placeFrames(contents.frames, column);
    placeChips(makeCacheChips(contents.tiles), column);
    placeTiles(contents.tiles, column);
    placeChips(contents.gpus, column);
}

void TopologyLayout::placeFrames(const Parts& parts, Column& column)
{
    const bool hasTwoColumns = parts.size() >= 4 && column.width >= totalLength(2, minFrameWidth, boxGap);
    const std::size_t columns = hasTwoColumns ? 2 : 1;
    const int width = hasTwoColumns ? (column.width - boxGap) / 2 : column.width;
    for (std::size_t first = 0; first < parts.size(); first += columns) {
        std::vector<std::size_t> row;
        int bottom = column.top;
        for (auto index = first; index < std::min(first + columns, parts.size()); ++index) {
            const auto& part = *parts[index];
            const int left = column.left + (index == first ? 0 : column.width - width);
            row.push_back(m_boxes.size());
            m_boxes.push_back({Shape::Frame, QRect(left, column.top, width, 0), &part, TopologyWording::label(part),
                               part.kind == Kind::Package && !part.name.empty()
                                   ? QString::fromStdString(part.name).simplified()
                                   : TopologyWording::cores(part.counts().cores)});
            Column inside{left + padding, column.top + lineHeight() + cellGap, width - 2 * padding};
            placeContents(part, inside);
            bottom = std::max(bottom, inside.top - boxGap + padding);
        }
        for (const auto frame : row)
            m_boxes[frame].area.setHeight(bottom - column.top);
        column.top = bottom + boxGap;
    }
}

void TopologyLayout::placeChips(std::vector<TopologyBox> chips, Column& column)
{
    if (chips.empty())
        return;
    int widest = 0;
    for (const auto& chip : chips)
        widest = std::max(widest, m_metrics.horizontalAdvance(chip.text) + 2 * padding);
    const int count = static_cast<int>(chips.size());
    // Put many GPUs two to a row even if that elides their names. The tooltips show them in full.
    if (count > 4 && chips.front().part->kind == Kind::Gpu)
        widest = std::min(widest, std::max((column.width - cellGap) / 2, minFrameWidth));
    const Grid grid{column.left, column.top, column.width, columnsFor(count, widest, cellGap, column.width), cellGap};
    for (int index = 0; index < count; ++index)
        chips[index].area = grid.cell(index, lineHeight());
    chips.back().area.setRight(column.left + column.width - 1);
    column.top = chips.back().area.bottom() + 1 + boxGap;
    std::ranges::move(chips, std::back_inserter(m_boxes));
}

void TopologyLayout::placeTiles(const Parts& parts, Column& column)
{
    if (parts.empty())
        return;
    int cores = 1;
    for (const auto* part : parts)
        cores = std::max(cores, part->counts().cores);
    const int count = static_cast<int>(parts.size());
    const int border = cores > 1 ? 2 * tilePadding : 0;
    const int gap = cores > 1 ? tileGap : cellGap;

    // Stretch the cells to fill the row, from three quarters to twice their normal width.
    const int minCellWidth = m_maxCellSize * 3 / 4;
    const int cellsPerRow = columnsFor(cores, minCellWidth, cellGap, column.width - border);
    const int columns = columnsFor(count, totalLength(cellsPerRow, minCellWidth, cellGap) + border, gap, column.width);
    const int widest = totalLength(columns, totalLength(cellsPerRow, 2 * m_maxCellSize, cellGap) + border, gap);
    const Grid grid{column.left, column.top, std::min(column.width, widest), columns, gap};
    const int cellWidth = (grid.cell(0, 1).width() - border + cellGap) / cellsPerRow - cellGap;
    const int cellHeight = std::clamp(cellWidth, minCellSize, m_maxCellSize);
    const int height =
        totalLength(static_cast<int>(dividedRoundingUp(cores, cellsPerRow)), cellHeight, cellGap) + border;

    for (int index = 0; index < count; ++index) {
        const auto area = grid.cell(index, height);
        if (border > 0)
            m_boxes.push_back({Shape::Tile, area, parts[index]});
        const Grid inside{area.left() + border / 2, area.top() + border / 2, area.width() - border, cellsPerRow,
                          cellGap};
        for (int position = 0; const auto* core : parts[index]->all(Kind::Core))
            m_boxes.push_back({Shape::Core, inside.cell(position++, cellHeight), core});
    }
    column.top = grid.cell(count - 1, height).bottom() + 1 + boxGap;
}

} // namespace toroid
