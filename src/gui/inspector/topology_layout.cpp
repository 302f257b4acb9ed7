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
constexpr int smallestCell = 10;
constexpr int narrowestFrame = 110;
/// Beyond this the picture would be many screens long.
constexpr int mostCores = 2048;

/// Whether it holds nothing but cores and their caches, and so needs no heading.
bool isTile(const TopologyPart& part)
{
    const auto counts = part.counts();
    return counts.cores > 0 && counts.numaNodes + counts.gpus == 0 && counts.memorySideCacheBytes == 0
           && (part.kind != Kind::Package || counts.cores == 1);
}

int spanOf(int count, int each, int apart)
{
    return count * (each + apart) - apart;
}

/// As many as fit in a row, or a few less if that fills every row or evens them out.
int columnsFor(int count, int each, int apart, int width)
{
    const int most = std::max((width + apart) / (each + apart), 1);
    for (int columns = most; columns * 4 >= most * 3; --columns) {
        if (count % columns == 0)
            return columns;
    }
    return static_cast<int>(dividedRoundingUp(count, dividedRoundingUp(count, most)));
}

/// Rows of cells that share a width to the last pixel.
struct Grid {
    int left = 0;
    int top = 0;
    int width = 0;
    int columns = 1;
    int apart = 0;

    [[nodiscard]] QRect cell(int index, int tall) const
    {
        const auto edge = [&](int place) { return left + place * (width + apart) / columns; };
        const int place = index % columns;
        return {edge(place), top + index / columns * (tall + apart), edge(place + 1) - edge(place) - apart, tall};
    }
};

TopologyBox chipOf(const TopologyPart& part, int count = 1)
{
    return {.shape = Shape::Chip, .part = &part, .text = TopologyWording::label(part, count), .count = count};
}

/// One for each level and size, outermost first.
std::vector<TopologyBox> cacheChipsOf(const std::vector<const TopologyPart*>& tiles)
{
    std::map<std::pair<int, std::int64_t>, std::vector<const TopologyPart*>, std::greater<>> alike;
    for (const auto* tile : tiles) {
        for (const auto* cache : tile->all(Kind::Cache))
            alike[{cache->cacheLevel, cache->bytes}].push_back(cache);
    }
    std::vector<TopologyBox> chips;
    chips.reserve(alike.size());
    for (const auto& [key, caches] : alike)
        chips.push_back(chipOf(*caches.front(), static_cast<int>(caches.size())));
    return chips;
}

/// What a frame shows, in the order in which it shows it.
struct Contents {
    std::vector<TopologyBox> memory;
    std::vector<TopologyBox> sharedCaches;
    std::vector<const TopologyPart*> frames;
    std::vector<const TopologyPart*> tiles;
    std::vector<TopologyBox> gpus;

    void add(const TopologyPart& holder)
    {
        const bool hasOneBranch =
            std::ranges::count_if(holder.parts, [](const auto& part) { return part.counts().cores > 0; }) == 1;
        for (const auto& part : holder.parts) {
            if (part.kind == Kind::NumaNode || part.kind == Kind::MemorySideCache) {
                memory.push_back(chipOf(part));
            } else if (part.kind == Kind::Gpu) {
                gpus.push_back(chipOf(part));
            } else if (part.kind == Kind::Cache && hasOneBranch) {
                sharedCaches.push_back(chipOf(part));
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
    m_largestCell = cores <= 32 ? 22 : cores <= 128 ? 16 : 12;
    Column column{0, 0, width};
    for (const auto& line : TopologyWording::summary(topology)) {
        const int tall = metrics.boundingRect(QRect(0, 0, width, 0), Qt::TextWordWrap, line).height();
        m_boxes.push_back({Shape::Caption, QRect(0, column.top, width, tall), &topology.machine, line});
        column.top += tall + boxGap;
    }
    if (cores <= mostCores)
        placeContents(topology.machine, column);
    m_height = column.top - boxGap;
}

void TopologyLayout::placeContents(const TopologyPart& holder, Column& column)
{
    Contents contents;
    contents.add(holder);
    std::ranges::stable_sort(contents.memory, {}, [](const TopologyBox& chip) { return chip.part->kind; });
    placeChips(contents.memory, column);
    placeChips(contents.sharedCaches, column);
    placeFrames(contents.frames, column);
    placeChips(cacheChipsOf(contents.tiles), column);
    placeTiles(contents.tiles, column);
    placeChips(contents.gpus, column);
}

void TopologyLayout::placeFrames(const Parts& parts, Column& column)
{
    const bool pairs = parts.size() >= 4 && column.width >= spanOf(2, narrowestFrame, boxGap);
    const std::size_t columns = pairs ? 2 : 1;
    const int width = pairs ? (column.width - boxGap) / 2 : column.width;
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
    // Many GPUs with long names pair up even so, and their tooltips have the rest.
    if (count > 4 && chips.front().part->kind == Kind::Gpu)
        widest = std::min(widest, std::max((column.width - cellGap) / 2, narrowestFrame));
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
    const int rim = cores > 1 ? 2 * tilePadding : 0;
    const int apart = cores > 1 ? tileGap : cellGap;

    // Cells are made to fill the row, at three quarters to twice their usual width.
    const int narrowest = m_largestCell * 3 / 4;
    const int across = columnsFor(cores, narrowest, cellGap, column.width - rim);
    const int columns = columnsFor(count, spanOf(across, narrowest, cellGap) + rim, apart, column.width);
    const int widest = spanOf(columns, spanOf(across, 2 * m_largestCell, cellGap) + rim, apart);
    const Grid grid{column.left, column.top, std::min(column.width, widest), columns, apart};
    const int cellWidth = (grid.cell(0, 1).width() - rim + cellGap) / across - cellGap;
    const int cell = std::clamp(cellWidth, smallestCell, m_largestCell);
    const int tall = spanOf(static_cast<int>(dividedRoundingUp(cores, across)), cell, cellGap) + rim;

    for (int index = 0; index < count; ++index) {
        const auto area = grid.cell(index, tall);
        if (rim > 0)
            m_boxes.push_back({Shape::Tile, area, parts[index]});
        const Grid inside{area.left() + rim / 2, area.top() + rim / 2, area.width() - rim, across, cellGap};
        for (int place = 0; const auto* core : parts[index]->all(Kind::Core))
            m_boxes.push_back({Shape::Core, inside.cell(place++, cell), core});
    }
    column.top = grid.cell(count - 1, tall).bottom() + 1 + boxGap;
}

} // namespace toroid
