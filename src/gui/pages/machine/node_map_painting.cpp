// SPDX-License-Identifier: GPL-3.0-only
// The part of NodeMap that paints the cards and tiles.
#include "base/fraction.h"
#include "forecast/idle_resources.h"
#include "gui/pages/machine/node_map.h"

#include "gui/kit/mode_colours.h"
#include "gui/session/mode_counts.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QPainter>
#include <QScrollBar>

namespace toroid {
namespace {

constexpr int minTileWidthForName = 42;
constexpr int minTileWidthForCounts = 84;
constexpr int minHeightOfTileBars = 16;

/// Paints a small box for each GPU, or a single bar if the boxes would be too small to count.
void paintGpus(QPainter& painter, const QRectF& strip, int inUse, int count)
{
    const auto& theme = Theme::instance();
    const double pitch = (strip.width() + 1) / count;
    const auto idleColour = theme.colourOf(NodeState::Idle);
    if (pitch < 3) {
        painter.fillRect(strip, idleColour);
        painter.fillRect(QRectF(strip.topLeft(), QSizeF(strip.width() * inUse / count, strip.height())), theme.text());
        return;
    }
    for (int gpu = 0; gpu < count; ++gpu) {
        painter.fillRect(QRectF(strip.left() + gpu * pitch, strip.top(), pitch - 1, strip.height()),
                         gpu < inUse ? theme.text() : idleColour);
    }
}

QColor gaugeColour(double fraction)
{
    const auto& theme = Theme::instance();
    return fraction > 0
               ? Theme::blend(theme.raised(), theme.accent(), static_cast<float>(0.15 + 0.85 * std::min(1.0, fraction)))
               : Qt::transparent;
}

/// Outlines the hovered or selected node, and the nodes of the selected job, reservation or partition.
Swatch tileOutline(bool isHoveredOrSelected, bool isPartOfSelection)
{
    const auto& theme = Theme::instance();
    return {.ink = isHoveredOrSelected ? theme.text() : theme.accent(),
            .outline = isHoveredOrSelected || isPartOfSelection ? Qt::SolidLine : Qt::NoPen};
}

} // namespace

Swatch NodeMap::backgroundOf(NodeCondition condition)
{
    const auto& theme = Theme::instance();
    // Booting and powered-down nodes get no line hatching, because they must be recognisable on the smallest tiles.
    if (condition.phase == NodeCondition::Phase::Booting)
        return {theme.surface(), theme.booting(), Qt::Dense6Pattern, Qt::SolidLine};
    if (condition.phase == NodeCondition::Phase::PoweredDown)
        return {Qt::transparent, theme.colourOf(NodeState::Idle), Qt::NoBrush, Qt::SolidLine};

    const auto colour = theme.colourOf(condition.state);
    const auto hatchedSwatch = [&](Qt::BrushStyle hatching) {
        return Swatch{Theme::blend(theme.surface(), colour, 0.2F), Theme::blend(theme.surface(), colour, 0.65F),
                      hatching, Qt::SolidLine};
    };
    switch (condition.state) {
    case NodeState::Fail:
    case NodeState::Failing: return hatchedSwatch(Qt::VerPattern);
    case NodeState::Draining:
    case NodeState::Drained: return hatchedSwatch(Qt::BDiagPattern);
    case NodeState::Down:
    case NodeState::Invalid: return hatchedSwatch(Qt::DiagCrossPattern);
    case NodeState::Reserved: return hatchedSwatch(Qt::FDiagPattern);
    case NodeState::Maintenance: return hatchedSwatch(Qt::CrossPattern);
    case NodeState::Future: return {Qt::transparent, theme.mutedText(), Qt::NoBrush, Qt::DotLine};
    default: return {theme.raised()};
    }
}

Bitset NodeMap::selectedNodes() const
{
    const auto& state = m_snapshot->state;
    if (const auto* job = state.jobs.find(m_selection.job().value_or(0)); job != nullptr && !job->isFinished())
        return job->planned ? job->planned->resources.nodes : job->allocation.resources.nodes;
    if (const auto* reservation = state.findReservation(m_selection.reservation().value_or("")))
        return reservation->nodes;
    const auto* partition = state.findPartition(m_selection.partition().value_or(""));
    return partition != nullptr ? partition->nodes : Bitset();
}

void NodeMap::paintEvent(QPaintEvent* /*event*/)
{
    const auto& theme = Theme::instance();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.canvas());
    if (!m_snapshot)
        return;
    const int scrollOffset = verticalScrollBar()->value();
    const auto visibleRect = viewport()->rect().translated(0, scrollOffset);
    const auto highlightedNodes = selectedNodes();
    const int hoveredNode = m_pointer ? nodeAt(*m_pointer).value_or(Bitset::none) : Bitset::none;
    const int gap = m_layout.tileWidth() < 20 ? 1 : 3;
    auto fadeColour = theme.surface();
    fadeColour.setAlphaF(0.72F);
    std::vector<QColor> modeColours;
    modeColours.reserve(m_nodesByModes.size());
    for (const auto& entry : m_nodesByModes)
        modeColours.push_back(colourOfModes(entry.modes, *m_snapshot->state.config));

    painter.translate(0, -scrollOffset);
    for (int group = 0; group < std::ssize(m_layout.groups()); ++group) {
        if (!m_layout.cardOf(group).intersects(visibleRect))
            continue;
        paintCard(painter, group);
        painter.setFont(smallFont());
        for (const int node : m_layout.groups()[group].nodes) {
            const auto area = m_layout.tileOf(node).adjusted(0, 0, -gap, -gap);
            if (!area.intersects(visibleRect))
                continue;
            paintTile(painter, node, area, modeColours);
            if (!highlightedNodes.empty() && !highlightedNodes.contains(node))
                painter.fillRect(area, fadeColour);
            tileOutline(node == hoveredNode || node == m_selection.node(), highlightedNodes.contains(node))
                .paint(painter, area.adjusted(-1, -1, 1, 1));
        }
    }
    painter.resetTransform();
    if (hoveredNode != Bitset::none && m_pointer)
        paintHoverCard(painter, viewport()->rect(), *m_pointer, describe(hoveredNode));
}

void NodeMap::paintCard(QPainter& painter, int group) const
{
    const auto& theme = Theme::instance();
    const auto& [name, parent, nodes] = m_layout.groups()[group];
    const auto card = m_layout.cardOf(group);
    Swatch{theme.surface(), theme.border(), Qt::NoBrush, Qt::SolidLine}.paint(painter, card);

    double cpus = 0;
    double inUse = 0;
    for (const int node : nodes) {
        cpus += m_snapshot->state.config->nodes[node].cpus;
        inUse += m_tiles[node].cpusInUse;
    }
    const QRect title(card.left() + NodeMapLayout::padding, card.top(), card.width() - 2 * NodeMapLayout::padding,
                      NodeMapLayout::titleHeight);
    const auto load = Wording::percent(inUse / std::max(cpus, 1.0));
    const auto loadWithParent = parent.isEmpty() ? load : tr("under %1  ·  %2").arg(parent, load);
    painter.setFont(font());
    painter.setPen(theme.text());
    painter.drawText(title, Qt::AlignVCenter, fontMetrics().elidedText(name, Qt::ElideMiddle, title.width()));
    const int freeWidth = title.width() - fontMetrics().horizontalAdvance(name) - NodeMapLayout::padding;
    painter.setFont(smallFont());
    painter.setPen(theme.mutedText());
    for (const auto& text : {loadWithParent, load}) {
        if (painter.fontMetrics().horizontalAdvance(text) <= freeWidth) {
            painter.drawText(title, Qt::AlignVCenter | Qt::AlignRight, text);
            break;
        }
    }
}

QRect NodeMap::paintLabels(QPainter& painter, int node, QRect area) const
{
    const auto& tile = m_tiles[node];
    const auto& config = m_snapshot->state.config->nodes[node];
    const auto metrics = painter.fontMetrics();
    area.adjust(2, 1, -2, -2);
    // Elide on the left, because node names differ in their suffix.
    QStringList lines{metrics.elidedText(toQString(config.name), Qt::ElideLeft, area.width())};
    if (m_layout.tileWidth() >= minTileWidthForCounts) {
        lines.append(tr("%1/%2 CPUs").arg(tile.cpusInUse).arg(config.cpus));
        if (tile.gpus > 0)
            lines.append(tr("%1/%2 GPUs").arg(tile.gpusInUse).arg(tile.gpus));
        lines.append(tile.condition.name());
    }
    // The font's own descent is too small to keep the bars clear of the last line's letters.
    const int gapBelowText = lines.size() > 1 ? 3 : 1;
    const int heightOfBars = minHeightOfTileBars + (tile.gpus > 0 ? minHeightOfTileBars / 2 : 0);
    const int fittingLines = (area.height() - gapBelowText - heightOfBars) / metrics.height();
    lines.resize(std::clamp<qsizetype>(fittingLines, 1, lines.size()));
    painter.setPen(Theme::instance().text());
    for (const auto& line : std::as_const(lines)) {
        painter.drawText(area.left(), area.top() + metrics.ascent(),
                         metrics.elidedText(line, Qt::ElideRight, area.width()));
        area.setTop(area.top() + metrics.height());
        painter.setPen(Theme::instance().mutedText());
    }
    return area.adjusted(0, gapBelowText, 0, 0);
}

void NodeMap::paintTile(QPainter& painter, int node, QRect area, const std::vector<QColor>& modeColours) const
{
    const auto& tile = m_tiles[node];
    const auto background = backgroundOf(tile.condition);
    const bool isBooting = tile.condition.phase == NodeCondition::Phase::Booting;
    // A name would be unreadable on the booting pattern, so that pattern covers only the CPU bar.
    (isBooting ? backgroundOf({}) : background).paint(painter, area);

    if (m_layout.tileWidth() >= minTileWidthForName) {
        area = paintLabels(painter, node, area);
    } else if (background.hatching != Qt::NoBrush && !isBooting) {
        // Use only the lower half for the CPUs, so that a draining node's hatching stays visible.
        area.setTop(area.center().y());
    }
    if (tile.gpus > 0 && area.height() >= 6) {
        const int height = area.height() * 2 / 5;
        paintGpus(painter, QRect(area.left(), area.bottom() + 1 - height, area.width(), height), tile.gpusInUse,
                  tile.gpus);
        area.setHeight(area.height() - height - 1);
    }
    if (m_colourBy == ColourBy::Mode && tile.modesIndex)
        paintModes(painter, tile, area, modeColours);
    else if (isBooting)
        background.paint(painter, area);
    else if (const auto colour = gaugeColourOf(node))
        painter.fillRect(area, *colour);
    else if (m_colourBy != ColourBy::Mode)
        paintCpus(painter, node, area);
}

/// Booting nodes stay dotted and powered-down nodes stay outlined, in the colour of their modes.
void NodeMap::paintModes(QPainter& painter, const Tile& tile, QRect bar, const std::vector<QColor>& modeColours) const
{
    const auto index = tile.modesIndex.value_or(0);
    const bool isUp = tile.condition.phase == NodeCondition::Phase::Up;
    auto swatch = isUp ? Swatch{modeColours[index]} : backgroundOf(tile.condition);
    swatch.ink = modeColours[index];
    swatch.paint(painter, bar);
    if (!isUp || m_layout.tileWidth() < minTileWidthForName || bar.height() < painter.fontMetrics().ascent())
        return;
    const auto name = FeatureGroup::nameOfModes(m_nodesByModes[index].modes);
    painter.setPen(Theme::textColourOn(swatch.fill));
    painter.drawText(bar, Qt::AlignCenter, painter.fontMetrics().elidedText(name, Qt::ElideRight, bar.width()));
}

QColor NodeMap::colourOfJobOn(int node, JobId job) const
{
    return m_colourBy == ColourBy::Job     ? m_jobColours.of(job)
           : m_colourBy == ColourBy::State ? Theme::instance().colourOf(m_tiles[node].condition.state)
                                           : m_ownerColours.of(m_snapshot->state.job(job));
}

std::optional<QColor> NodeMap::gaugeColourOf(int node) const
{
    const auto& state = m_snapshot->state;
    const auto& tile = m_tiles[node];
    if (m_colourBy == ColourBy::Gpus && tile.gpus == 0)
        return Theme::instance().mutedText();
    if (m_colourBy == ColourBy::Gpus)
        return strandedGpusOn(node, state) > 0 ? Theme::instance().warning()
                                               : gaugeColour(fractionOf(tile.gpusInUse, tile.gpus));
    if (m_colourBy != ColourBy::Load)
        return std::nullopt;
    const auto& config = state.config->nodes[node];
    return gaugeColour(
        std::max(fractionOf(tile.cpusInUse, config.cpus), fractionOf(state.usedOn(node).memoryMb, config.memoryMb)));
}

std::vector<PictureLegend::Entry> NodeMap::gaugeLegend() const
{
    if (m_colourBy != ColourBy::Load && m_colourBy != ColourBy::Gpus)
        return {};
    std::vector<PictureLegend::Entry> entries{
        {m_colourBy == ColourBy::Load ? tr("CPUs or memory in use:") : tr("GPUs in use:"), {}}};
    for (const double fraction : {0.25, 0.5, 0.75, 1.0})
        entries.push_back({Wording::percent(fraction), {gaugeColour(fraction)}});
    if (m_colourBy == ColourBy::Gpus) {
        entries.push_back({tr("Stranded GPUs"), {Theme::instance().warning()}});
        entries.push_back({tr("Busy, without GPUs"), {Theme::instance().mutedText()}});
    }
    return entries;
}

void NodeMap::paintCpus(QPainter& painter, int node, const QRectF& bar) const
{
    const auto& tile = m_tiles[node];
    int allocatedCpus = 0;
    for (const auto& nodeJob : tile.nodeJobs)
        allocatedCpus += nodeJob.cpus;
    // On an oversubscribed node, scale the jobs down to fit the tile.
    const double cpuWidth = bar.width() / std::max({allocatedCpus, m_snapshot->state.config->nodes[node].cpus, 1});
    double left = bar.left();
    if (const auto* unlistedShare = m_snapshot->state.unlisted.shareOf(node)) {
        const double width = std::min(unlistedShare->cpus * cpuWidth, bar.width() - allocatedCpus * cpuWidth);
        painter.fillRect(QRectF(left + allocatedCpus * cpuWidth, bar.top(), width, bar.height()),
                         Theme::instance().mutedText());
    }
    for (const auto& [job, cpus] : tile.nodeJobs) {
        const double width = cpus * cpuWidth;
        const bool isLastJob = &job == &tile.nodeJobs.back().job;
        const bool hasGap = !isLastJob && width > 3;
        const QRectF part(left, bar.top(), hasGap ? width - 1 : width, bar.height());
        const auto colour = colourOfJobOn(node, job);
        painter.fillRect(part, colour);
        left += width;
        if (m_layout.tileWidth() < minTileWidthForCounts || part.height() < painter.fontMetrics().ascent())
            continue;
        if (const auto label = toQString(m_snapshot->state.job(job).label());
            painter.fontMetrics().horizontalAdvance(label) < width - 2) {
            painter.setPen(Theme::textColourOn(colour));
            painter.drawText(part, Qt::AlignCenter, label);
        }
    }
}

} // namespace toroid
