// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/machine/node_map.h"

#include "gui/kit/neighbour.h"
#include "gui/pages/machine/node_swatch.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace toroid {
namespace {

constexpr int narrowestNamedTile = 42;
constexpr int narrowestCountedTile = 84;
constexpr std::size_t mostJobsListed = 6;

int gpusIn(const Counts& gres)
{
    std::int64_t count = 0;
    for (const auto& [name, amount] : gres.items)
        count += name == "gpu" || name.starts_with("gpu:") ? amount : 0;
    return static_cast<int>(std::min<std::int64_t>(count, anyNodeCount));
}

/// A pip for each GPU, or one gauge where pips would be too small to count.
void paintGpus(QPainter& painter, const QRectF& strip, int inUse, int count)
{
    const auto& theme = Theme::instance();
    const double pitch = (strip.width() + 1) / count;
    const auto spare = theme.colourOf(NodeState::Idle);
    if (pitch < 3) {
        painter.fillRect(strip, spare);
        painter.fillRect(QRectF(strip.topLeft(), QSizeF(strip.width() * inUse / count, strip.height())), theme.text());
        return;
    }
    for (int gpu = 0; gpu < count; ++gpu) {
        painter.fillRect(QRectF(strip.left() + gpu * pitch, strip.top(), pitch - 1, strip.height()),
                         gpu < inUse ? theme.text() : spare);
    }
}

Swatch outlineOf(bool isMarked, bool isSelected)
{
    const auto& theme = Theme::instance();
    return {.ink = isMarked ? theme.text() : theme.accent(),
            .outline = isMarked || isSelected ? Qt::SolidLine : Qt::NoPen};
}

} // namespace

NodeMap::NodeMap(Selection& selection, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_selection(selection)
{
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("The node map"));
    // A bar that came and went would change the width, and with it the need for the bar.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    connect(&selection, &Selection::changed, this, &NodeMap::showSelection);
    connect(&Theme::instance(), &Theme::changed, this, &NodeMap::legendChanged);
}

void NodeMap::setSnapshot(SnapshotPtr snapshot)
{
    const bool reconfigured = !m_snapshot || m_snapshot->state.config != snapshot->state.config;
    m_snapshot = std::move(snapshot);
    const auto& state = m_snapshot->state;
    const auto& nodes = state.config->nodes;
    m_jobColours.update(state);

    m_tiles.assign(nodes.count(), {});
    for (int node = 0; node < nodes.count(); ++node) {
        const auto used = state.usedOn(node);
        m_tiles[node] = {NodeCondition::of(node, state), used.cpus, gpusIn(nodes[node].gres), gpusIn(used.gres), {}};
    }
    for (const JobId id : state.index.running) {
        const auto& resources = state.job(id).allocation.resources;
        for (const int node : resources.nodes) {
            const auto* share = resources.shareOf(node);
            if (node < nodes.count())
                m_tiles[node].tenants.push_back(
                    {id, share != nullptr ? share->cpus + share->oversubscribedCpus : nodes[node].cpus});
        }
    }
    if (std::exchange(m_regroups, false) || reconfigured) {
        m_layout.setGroups(groupNodes(*state.config, m_topology));
        arrange();
    }
    viewport()->update();
    emit legendChanged();
}

void NodeMap::setTopology(const std::string& name)
{
    m_regroups = std::exchange(m_topology, name) != name || m_regroups;
}

void NodeMap::setColouredByJob(bool byJob)
{
    m_byJob = byJob;
    viewport()->update();
    emit legendChanged();
}

void NodeMap::arrange()
{
    const auto size = viewport()->size();
    m_layout.arrange(size.width(), m_tileWidth ? *m_tileWidth : m_layout.fittingTileWidth(size));
    verticalScrollBar()->setRange(0, std::max(m_layout.height() - size.height(), 0));
    verticalScrollBar()->setPageStep(size.height());
    verticalScrollBar()->setSingleStep(24);
    verticalScrollBar()->setEnabled(m_layout.height() > size.height());
    viewport()->update();
}

void NodeMap::zoom(double factor)
{
    const auto fixedPoint = m_pointer.value_or(viewport()->rect().center());
    const auto anchor = nodeAt(fixedPoint);
    const double depth = (verticalScrollBar()->value() + fixedPoint.y()) / std::max<double>(m_layout.height(), 1);
    const double width = m_layout.tileWidth() * factor;
    m_tileWidth = static_cast<int>(factor > 1 ? std::ceil(width) : std::floor(width));
    arrange();
    const int y = anchor ? m_layout.tileOf(*anchor).center().y() : static_cast<int>(depth * m_layout.height());
    verticalScrollBar()->setValue(y - fixedPoint.y());
}

void NodeMap::resetView()
{
    m_tileWidth.reset();
    arrange();
}

QRect NodeMap::tileOf(int node) const
{
    return m_layout.tileOf(node).translated(0, -verticalScrollBar()->value());
}

std::optional<int> NodeMap::nodeAt(QPoint point) const
{
    return m_layout.nodeAt(point + QPoint(0, verticalScrollBar()->value()));
}

void NodeMap::select(std::optional<int> node)
{
    m_selection.select(std::nullopt, node);
}

void NodeMap::showSelection()
{
    if (const auto node = m_selection.node(); node && *node < std::ssize(m_tiles)) {
        const auto tile = m_layout.tileOf(*node);
        auto* bar = verticalScrollBar();
        bar->setValue(std::min(std::max(bar->value(), tile.bottom() - viewport()->height()), tile.top()));
    }
    viewport()->update();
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

QColor NodeMap::colourOf(JobId job, NodeState state) const
{
    return m_byJob ? m_jobColours.of(job) : Theme::instance().colourOf(state);
}

std::vector<PictureLegend::Entry> NodeMap::legend() const
{
    std::vector<PictureLegend::Entry> entries;
    if (!m_snapshot)
        return entries;
    const auto& theme = Theme::instance();
    std::map<NodeCondition, int> counts;
    for (const auto& tile : m_tiles)
        ++counts[tile.condition];
    for (const auto& [condition, count] : counts) {
        const bool isBusy = condition.state == NodeState::Allocated || condition.state == NodeState::Mixed;
        if (!isBusy || !m_byJob)
            entries.push_back({tr("%1 (%2)").arg(condition.name(), Wording::number(count)),
                               isBusy ? Swatch{theme.colourOf(condition.state)} : groundOf(condition)});
    }
    if (std::ranges::any_of(m_tiles, &Tile::gpus))
        entries.push_back({tr("GPU in use"), {theme.text()}});
    if (!m_snapshot->state.unlisted.nodes.empty())
        entries.push_back({tr("Unlisted jobs"), {theme.mutedText()}});
    auto jobs = runningBySize(m_snapshot->state);
    const auto unplaced =
        std::erase_if(jobs, [this](JobId id) { return m_snapshot->state.job(id).allocation.resources.nodes.empty(); });
    if (unplaced > 0)
        entries.push_back(
            {tr("Not drawn: %n running job(s) whose nodes aren't recorded", nullptr, static_cast<int>(unplaced)), {}});
    if (m_byJob) {
        if (!jobs.empty())
            entries.push_back({tr("Largest jobs:"), {}});
        for (const JobId id : std::span(jobs).first(std::min(jobs.size(), mostJobsListed)))
            entries.push_back({toQString(m_snapshot->state.job(id).label()), {m_jobColours.of(id)}});
    }
    return entries;
}

QStringList NodeMap::describe(int node) const
{
    const auto& state = m_snapshot->state;
    const auto& config = state.config->nodes[node];
    const auto& tile = m_tiles[node];
    QStringList lines{tr("%1  ·  %2").arg(toQString(config.name), tile.condition.name())};
    if (const auto story = NodeCondition::bootSummary(node, state); !story.isEmpty())
        lines.append(story);
    if (const auto& modes = state.activity.modesOf(node); !modes.empty())
        lines.append(Wording::list(modes));
    if (const auto& reason = state.statusOf(node).reason; !reason.empty())
        lines.append(toQString(reason));
    if (const auto* reservation = state.reservationOn(node))
        lines.append(tr("In reservation %1").arg(toQString(reservation->name)));
    lines.append(tr("%1 of %2 CPUs").arg(tile.cpus).arg(config.cpus));
    if (const auto memory = state.usedOn(node).memoryMb; memory > 0 && config.memoryMb > 1)
        lines.append(tr("%1 of its memory")
                         .arg(Wording::percent(static_cast<double>(memory) / static_cast<double>(config.memoryMb))));
    if (tile.gpus > 0)
        lines.append(tr("%1 of %2 GPUs").arg(tile.gpusInUse).arg(tile.gpus));
    for (const auto& tenant : std::span(tile.tenants).first(std::min(tile.tenants.size(), mostJobsListed))) {
        const auto& job = state.job(tenant.job);
        lines.append(tr("Job %1  ·  %2  ·  %3  ·  %n CPU(s)", nullptr, tenant.cpus)
                         .arg(toQString(job.label()), toQString(job.request->name), toQString(job.request->user)));
    }
    if (tile.tenants.size() > mostJobsListed)
        lines.append(tr("and %n more", nullptr, static_cast<int>(tile.tenants.size() - mostJobsListed)));
    return lines;
}

void NodeMap::paintEvent(QPaintEvent* /*event*/)
{
    const auto& theme = Theme::instance();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.canvas());
    if (!m_snapshot)
        return;
    const int scrolled = verticalScrollBar()->value();
    const auto inSight = viewport()->rect().translated(0, scrolled);
    const auto selected = selectedNodes();
    const int hovered = m_pointer ? nodeAt(*m_pointer).value_or(Bitset::none) : Bitset::none;
    const int gap = m_layout.tileWidth() < 20 ? 1 : 3;
    auto veil = theme.surface();
    veil.setAlphaF(0.72F);

    painter.translate(0, -scrolled);
    for (int group = 0; group < std::ssize(m_layout.groups()); ++group) {
        if (!m_layout.cardOf(group).intersects(inSight))
            continue;
        paintCard(painter, group);
        painter.setFont(smallFont());
        for (const int node : m_layout.groups()[group].nodes) {
            const auto area = m_layout.tileOf(node).adjusted(0, 0, -gap, -gap);
            if (!area.intersects(inSight))
                continue;
            paintTile(painter, node, area);
            if (!selected.empty() && !selected.contains(node))
                painter.fillRect(area, veil);
            outlineOf(node == hovered || node == m_selection.node(), selected.contains(node))
                .paint(painter, area.adjusted(-1, -1, 1, 1));
        }
    }
    painter.resetTransform();
    if (hovered != Bitset::none && m_pointer)
        paintHoverCard(painter, viewport()->rect(), *m_pointer, describe(hovered));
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
        inUse += m_tiles[node].cpus;
    }
    const QRect title(card.left() + NodeMapLayout::padding, card.top(), card.width() - 2 * NodeMapLayout::padding,
                      NodeMapLayout::titleHeight);
    const auto load = Wording::percent(inUse / std::max(cpus, 1.0));
    const auto note = parent.isEmpty() ? load : tr("under %1  ·  %2").arg(parent, load);
    painter.setFont(font());
    painter.setPen(theme.text());
    painter.drawText(title, Qt::AlignVCenter, fontMetrics().elidedText(name, Qt::ElideMiddle, title.width()));
    const int room = title.width() - fontMetrics().horizontalAdvance(name) - NodeMapLayout::padding;
    painter.setFont(smallFont());
    painter.setPen(theme.mutedText());
    for (const auto& text : {note, load}) {
        if (painter.fontMetrics().horizontalAdvance(text) <= room) {
            painter.drawText(title, Qt::AlignVCenter | Qt::AlignRight, text);
            break;
        }
    }
}

void NodeMap::paintTile(QPainter& painter, int node, QRect area) const
{
    const auto& tile = m_tiles[node];
    const auto& config = m_snapshot->state.config->nodes[node];
    const auto ground = groundOf(tile.condition);
    const bool isBooting = tile.condition.phase == NodeCondition::Phase::Booting;
    // A name couldn't be read on a booting node's pattern, which takes the place of its CPUs instead.
    (isBooting ? groundOf({}) : ground).paint(painter, area);

    if (m_layout.tileWidth() >= narrowestNamedTile) {
        area.adjust(2, 1, -2, -2);
        QStringList lines{toQString(config.name)};
        if (m_layout.tileWidth() >= narrowestCountedTile)
            lines.append(tr("%1/%2 CPUs").arg(tile.cpus).arg(config.cpus));
        if (m_layout.tileWidth() >= narrowestCountedTile * 4 / 3)
            lines.append(tile.gpus > 0 ? tr("%1/%2 GPUs").arg(tile.gpusInUse).arg(tile.gpus) : tile.condition.name());
        const auto metrics = painter.fontMetrics();
        painter.setPen(Theme::instance().text());
        for (const auto& line : lines) {
            painter.drawText(area.left(), area.top() + metrics.ascent(),
                             metrics.elidedText(line, Qt::ElideLeft, area.width()));
            area.setTop(area.top() + metrics.height());
            painter.setPen(Theme::instance().mutedText());
        }
    } else if (ground.hatching != Qt::NoBrush && !isBooting) {
        // The hatching stays in sight above the CPUs of a draining node.
        area.setTop(area.center().y());
    }
    if (tile.gpus > 0 && area.height() >= 6) {
        const int height = area.height() * 2 / 5;
        paintGpus(painter, QRect(area.left(), area.bottom() + 1 - height, area.width(), height), tile.gpusInUse,
                  tile.gpus);
        area.setHeight(area.height() - height - 1);
    }
    if (isBooting)
        ground.paint(painter, area);
    else
        paintCpus(painter, node, area);
}

void NodeMap::paintCpus(QPainter& painter, int node, const QRectF& bar) const
{
    const auto& tile = m_tiles[node];
    int given = 0;
    for (const auto& tenant : tile.tenants)
        given += tenant.cpus;
    // Oversubscribed jobs are squeezed into the node's width.
    const double cpuWidth = bar.width() / std::max({given, m_snapshot->state.config->nodes[node].cpus, 1});
    double left = bar.left();
    if (const auto* unlisted = m_snapshot->state.unlisted.shareOf(node)) {
        const double width = std::min(unlisted->cpus * cpuWidth, bar.width() - given * cpuWidth);
        painter.fillRect(QRectF(left + given * cpuWidth, bar.top(), width, bar.height()),
                         Theme::instance().mutedText());
    }
    for (const auto& [job, cpus] : tile.tenants) {
        const double width = cpus * cpuWidth;
        const bool parted = &job != &tile.tenants.back().job && width > 3;
        const QRectF part(left, bar.top(), parted ? width - 1 : width, bar.height());
        const auto colour = colourOf(job, tile.condition.state);
        painter.fillRect(part, colour);
        left += width;
        if (m_layout.tileWidth() < narrowestCountedTile || part.height() < painter.fontMetrics().ascent())
            continue;
        if (const auto label = toQString(m_snapshot->state.job(job).label());
            painter.fontMetrics().horizontalAdvance(label) < width - 2) {
            painter.setPen(Theme::inkOn(colour));
            painter.drawText(part, Qt::AlignCenter, label);
        }
    }
}

void NodeMap::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void NodeMap::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->position().toPoint();
    viewport()->update();
}

void NodeMap::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    const auto node = nodeAt(event->position().toPoint());
    if (node && node == m_selection.node())
        selectNextJob();
    else
        select(node);
}

void NodeMap::selectNeighbour(Qt::Key arrow)
{
    std::vector<QRectF> areas;
    areas.reserve(m_tiles.size());
    for (int node = 0; node < std::ssize(m_tiles); ++node)
        areas.emplace_back(m_layout.tileOf(node));
    const auto node = m_selection.node();
    if (node && *node < std::ssize(areas))
        select(neighbourOf(areas[*node], areas, arrow).value_or(*node));
    else if (!areas.empty())
        select(0);
}

void NodeMap::selectNextJob()
{
    const auto node = m_selection.node();
    if (!node || *node >= std::ssize(m_tiles))
        return;
    const auto& tenants = m_tiles[*node].tenants;
    const auto current = std::ranges::find(tenants, m_selection.job().value_or(0), &Tenant::job);
    const auto next = current == tenants.end() ? tenants.begin() : current + 1;
    m_selection.select(next == tenants.end() ? std::nullopt : std::optional(next->job), node);
}

void NodeMap::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier) && event->angleDelta().y() != 0)
        zoom(std::pow(1.2, event->angleDelta().y() / 120.0));
    else
        QAbstractScrollArea::wheelEvent(event);
}

void NodeMap::keyPressEvent(QKeyEvent* event)
{
    const auto step = [&](int distance) {
        if (!m_tiles.empty())
            select(
                std::clamp(m_selection.node().value_or(-distance) + distance, 0, static_cast<int>(m_tiles.size()) - 1));
    };
    switch (event->key()) {
    case Qt::Key_Left: step(-1); break;
    case Qt::Key_Right: step(1); break;
    case Qt::Key_Up: selectNeighbour(Qt::Key_Up); break;
    case Qt::Key_Down: selectNeighbour(Qt::Key_Down); break;
    case Qt::Key_Enter:
    case Qt::Key_Return: selectNextJob(); break;
    case Qt::Key_Home: resetView(); break;
    case Qt::Key_Equal:
    case Qt::Key_Plus: zoom(1.2); break;
    case Qt::Key_Minus: zoom(1 / 1.2); break;
    case Qt::Key_Escape: m_selection.clear(); break;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

bool NodeMap::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave) {
        m_pointer.reset();
        viewport()->update();
    }
    return QAbstractScrollArea::viewportEvent(event);
}

} // namespace toroid
