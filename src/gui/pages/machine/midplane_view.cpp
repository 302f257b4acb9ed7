// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/machine/midplane_view.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QKeyEvent>
#include <QPainter>

#include <fmt/ranges.h>

namespace toroid {
namespace {

constexpr int boardColumns = 4;
constexpr int computeNodeColumns = 8;
constexpr int computeNodeRows = boardSize / computeNodeColumns;
constexpr int boardGap = 8;
constexpr int boardPadding = 5;
constexpr int headerHeight = 18;

Swatch outOfOrderSwatch()
{
    return {Theme::instance().surface(), Theme::instance().danger(), Qt::DiagCrossPattern, Qt::SolidLine};
}

Swatch reservedSwatch()
{
    return {Theme::instance().surface(), Theme::instance().colourOf(NodeState::Reserved), Qt::BDiagPattern};
}

Swatch idleSwatch()
{
    return {Theme::instance().raised()};
}

QString coordinateText(int computeNode)
{
    return toQString(fmt::format("{}", fmt::join(coordinateOfComputeNode(computeNode), "")));
}

} // namespace

MidplaneView::MidplaneView(Selection& selection, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("The inside of a midplane"));
    connect(&selection, &Selection::changed, this, qOverload<>(&QWidget::update));
}

void MidplaneView::setContent(SnapshotPtr snapshot, const std::vector<ColouredArea>& areas)
{
    m_snapshot = std::move(snapshot);
    m_areas = areas;
    updateContent();
}

void MidplaneView::showMidplane(int midplane)
{
    m_midplane = midplane;
    m_board.reset();
    updateContent();
}

void MidplaneView::goBack()
{
    if (m_board)
        showMidplane(m_midplane);
    else
        emit closed();
}

Bitset MidplaneView::computeNodesIn(const Places& places) const
{
    return places.wholeNodes().contains(m_midplane) ? Bitset::filled(midplaneSize)
                                                    : withinMidplane(m_midplane, places.computeNodes);
}

void MidplaneView::updateContent()
{
    if (!m_snapshot)
        return;
    const auto& state = m_snapshot->state;
    m_areaIndexByComputeNode.assign(midplaneSize, std::nullopt);
    for (std::size_t colouredArea = 0; colouredArea < m_areas.size(); ++colouredArea) {
        for (const int computeNode : computeNodesIn(m_areas[colouredArea].places))
            m_areaIndexByComputeNode[computeNode] = colouredArea;
    }
    auto failedComputeNodes = state.outage().computeNodes;
    for (const auto& block : state.blocks)
        failedComputeNodes |= block.failedComputeNodes;
    m_outOfOrderComputeNodes = withinMidplane(m_midplane, failedComputeNodes);
    m_reservedComputeNodes.clear();
    for (const auto& reservation : state.reservations)
        m_reservedComputeNodes |= reservation.isActive(state.now) ? computeNodesIn(reservation.places()) : Bitset();
    update();
    emit changed();
}

QRect MidplaneView::rectOfBoard(int board) const
{
    if (m_board)
        return board == m_board ? rect() : QRect();
    const QSize pitch((width() + boardGap) / boardColumns, (height() + boardGap) / (boardsPerMidplane / boardColumns));
    return {board % boardColumns * pitch.width(), board / boardColumns * pitch.height(), pitch.width() - boardGap,
            pitch.height() - boardGap};
}

QRect MidplaneView::rectOfComputeNode(int computeNode) const
{
    const auto gridArea =
        rectOfBoard(computeNode / boardSize).adjusted(boardPadding, headerHeight, -boardPadding, -boardPadding);
    if (gridArea.isEmpty())
        return {};
    const int index = computeNode % boardSize;
    const int spacing = m_board ? boardPadding : 2;
    const QSize pitch((gridArea.width() + spacing) / computeNodeColumns,
                      (gridArea.height() + spacing) / computeNodeRows);
    return {gridArea.topLeft()
                + QPoint(index % computeNodeColumns * pitch.width(), index / computeNodeColumns * pitch.height()),
            pitch - QSize(spacing, spacing)};
}

std::optional<int> MidplaneView::boardUnder(QPoint point) const
{
    for (int board = 0; board < boardsPerMidplane; ++board) {
        if (rectOfBoard(board).contains(point))
            return board;
    }
    return std::nullopt;
}

std::optional<int> MidplaneView::computeNodeUnder(QPoint point) const
{
    for (int computeNode = 0; computeNode < midplaneSize; ++computeNode) {
        if (const auto area = rectOfComputeNode(computeNode);
            !area.isEmpty() && area.adjusted(-1, -1, 1, 1).contains(point))
            return computeNode;
    }
    return std::nullopt;
}

Bitset MidplaneView::selectedComputeNodes() const
{
    const auto& state = m_snapshot->state;
    if (const auto* job = state.jobs.find(m_selection.job().value_or(0)); job != nullptr && job->isRunning())
        return computeNodesIn(job->allocation.resources.places());
    const auto* block = state.findBlock(m_selection.block().value_or(""));
    return computeNodesIn(block != nullptr ? block->footprint.places() : m_selection.area());
}

Swatch MidplaneView::swatchOf(int computeNode) const
{
    if (m_outOfOrderComputeNodes.contains(computeNode))
        return outOfOrderSwatch();
    if (const auto colouredArea = m_areaIndexByComputeNode[computeNode])
        return {m_areas[*colouredArea].colour};
    return m_reservedComputeNodes.contains(computeNode) ? reservedSwatch() : idleSwatch();
}

std::vector<PictureLegend::Entry> MidplaneView::legend() const
{
    std::vector<PictureLegend::Entry> entries{{Wording::state(NodeState::Idle), idleSwatch()}};
    if (!m_outOfOrderComputeNodes.empty())
        entries.push_back({tr("Out of order"), outOfOrderSwatch()});
    if (!m_reservedComputeNodes.empty())
        entries.push_back({tr("Reserved"), reservedSwatch()});
    for (const auto& colouredArea : m_areas) {
        if (colouredArea.places.nodes.contains(m_midplane)
            && std::ranges::count(entries, colouredArea.legendText, &PictureLegend::Entry::text) == 0)
            entries.push_back({colouredArea.legendText, {colouredArea.colour}});
    }
    return entries;
}

QStringList MidplaneView::hoverLines(int computeNode) const
{
    const auto& state = m_snapshot->state;
    const Places computeNodePlaces{{m_midplane}, toMachineNumbers(m_midplane, {computeNode})};
    QStringList lines{tr("C-node %1  ·  node board %2").arg(coordinateText(computeNode)).arg(computeNode / boardSize)};
    for (const auto& block : state.blocks) {
        if ((block.isActive() || block.error) && block.footprint.places().intersects(computeNodePlaces))
            lines.append(tr("Block %1").arg(toQString(block.name)));
    }
    for (const auto* job : state.jobsOn(m_midplane)) {
        if (job->allocation.resources.places().intersects(computeNodePlaces))
            lines.append(tr("Job %1  ·  %2  ·  %3")
                             .arg(toQString(job->label()), toQString(job->request->name),
                                  Wording::size(job->size().computeNodes, *state.config)));
    }
    if (m_outOfOrderComputeNodes.contains(computeNode))
        lines.append(tr("Out of order"));
    return lines;
}

void MidplaneView::paintBoard(QPainter& painter, int board, const Bitset& selected) const
{
    const auto& theme = Theme::instance();
    const auto card = rectOfBoard(board);
    painter.setPen(theme.border());
    painter.setBrush(theme.surface());
    painter.drawRoundedRect(card.adjusted(0, 0, -1, -1), 4, 4);
    const QRect header(card.left() + boardPadding, card.top(), card.width() - 2 * boardPadding, headerHeight);
    painter.setFont(smallFont());
    painter.setPen(theme.text());
    painter.drawText(header, Qt::AlignVCenter, tr("Board %1").arg(board));
    painter.setPen(theme.mutedText());
    painter.drawText(
        header, Qt::AlignVCenter | Qt::AlignRight,
        tr("I/O node %1").arg(board * m_snapshot->state.config->blueGene().ioNodesPerMidplane / boardsPerMidplane));

    painter.setFont(font());
    for (const int computeNode : computeNodesOfBoards({board})) {
        const auto area = rectOfComputeNode(computeNode);
        auto swatch = swatchOf(computeNode);
        if (selected.count() > 1 && !selected.contains(computeNode))
            swatch.fill = Theme::blend(swatch.fill, theme.surface(), 0.55F);
        swatch.paint(painter, area);
        if (selected.contains(computeNode) && selected.count() < midplaneSize)
            Swatch{.ink = theme.text(), .outline = Qt::SolidLine}.paint(painter, area);
        if (m_board) {
            const auto colouredArea = m_areaIndexByComputeNode[computeNode];
            painter.setPen(Theme::textColourOn(swatch.fill));
            painter.drawText(area, Qt::AlignCenter,
                             coordinateText(computeNode) + u'\n'
                                 + (colouredArea ? m_areas[*colouredArea].label : QString()));
        }
    }
}

void MidplaneView::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_snapshot || !m_snapshot->state.config->torus)
        return;
    QPainter painter(this);
    const auto selected = selectedComputeNodes();
    for (const int board : m_board ? Bitset{*m_board} : Bitset::filled(boardsPerMidplane))
        paintBoard(painter, board, selected);
    if (const auto hoveredComputeNode = m_pointer ? computeNodeUnder(*m_pointer) : std::nullopt;
        hoveredComputeNode && m_pointer)
        paintHoverCard(painter, rect(), *m_pointer, hoverLines(*hoveredComputeNode));
}

void MidplaneView::select(const Bitset& computeNodes)
{
    m_selection.selectArea(Places::ofComputeNodes(toMachineNumbers(m_midplane, computeNodes)));
}

void MidplaneView::selectUpTo(int computeNode, bool extendsSelection)
{
    m_cursor = computeNode;
    m_anchor = extendsSelection ? m_anchor : computeNode;
    const auto [low, high] = cornersOf({m_anchor, m_cursor});
    select(computeNodeBox(low, high));
}

void MidplaneView::mousePressEvent(QMouseEvent* event)
{
    m_pointer.reset();
    if (const auto computeNode = computeNodeUnder(event->pos()))
        selectUpTo(*computeNode, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (const auto board = boardUnder(event->pos()))
        select(computeNodesOfBoards({*board}));
}

void MidplaneView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::NoButton)
        m_pointer = event->pos();
    else if (const auto computeNode = computeNodeUnder(event->pos()))
        selectUpTo(*computeNode, /*extendsSelection=*/true);
    update();
}

void MidplaneView::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_board = boardUnder(event->pos());
    updateContent();
}

void MidplaneView::keyPressEvent(QKeyEvent* event)
{
    static const QHash<int, int> distances{{Qt::Key_Left, -1},
                                           {Qt::Key_Right, 1},
                                           {Qt::Key_Up, -computeNodeColumns},
                                           {Qt::Key_Down, computeNodeColumns},
                                           {Qt::Key_PageUp, -boardSize},
                                           {Qt::Key_PageDown, boardSize}};
    const int key = event->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (key == Qt::Key_Escape || key == Qt::Key_Backspace) {
        goBack();
    } else if (distances.contains(key) || isEnter) {
        selectUpTo((m_cursor + distances.value(key) + midplaneSize) % midplaneSize,
                   event->modifiers().testFlag(Qt::ShiftModifier));
        if (m_board || isEnter)
            m_board = m_cursor / boardSize;
        updateContent();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void MidplaneView::leaveEvent(QEvent* /*event*/)
{
    m_pointer.reset();
    update();
}

} // namespace toroid
