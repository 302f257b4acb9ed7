// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/machine/node_map.h"

#include "gui/kit/mode_colours.h"
#include "gui/kit/neighbour.h"
#include "gui/session/mode_counts.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "hardware/features/mode_balance.h"

#include <QMouseEvent>
#include <QScrollBar>

namespace toroid {
namespace {

constexpr std::size_t maxJobsListed = 6;

int countGpus(const Counts& gres)
{
    std::int64_t count = 0;
    for (const auto& [name, amount] : gres.items)
        count += name == "gpu" || name.starts_with("gpu:") ? amount : 0;
    return static_cast<int>(std::min<std::int64_t>(count, std::numeric_limits<int>::max()));
}

} // namespace

NodeMap::NodeMap(Selection& selection, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_selection(selection)
{
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("The node map"));
    // Always show the scroll bar. Showing it changes the width, which could change whether it is needed.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    connect(&selection, &Selection::changed, this, &NodeMap::showSelection);
    connect(&Theme::instance(), &Theme::changed, this, &NodeMap::legendChanged);
}

void NodeMap::setSnapshot(SnapshotPtr snapshot)
{
    const bool configChanged = !m_snapshot || m_snapshot->state.config != snapshot->state.config;
    m_snapshot = std::move(snapshot);
    const auto& state = m_snapshot->state;
    const auto& nodes = state.config->nodes;
    m_jobColours.update(state);
    updateOwnerColours();

    m_tiles.assign(nodes.count(), {});
    for (int node = 0; node < nodes.count(); ++node) {
        const auto usedResources = state.usedOn(node);
        m_tiles[node] = {NodeCondition::of(node, state),
                         usedResources.cpus,
                         countGpus(nodes[node].gres),
                         countGpus(usedResources.gres),
                         {}};
    }
    m_nodesByModes = nodesByModes(state);
    for (std::size_t index = 0; index < m_nodesByModes.size(); ++index) {
        for (const int node : m_nodesByModes[index].nodes)
            m_tiles[node].modesIndex = index;
    }
    for (const JobId id : state.index.running) {
        const auto& resources = state.job(id).allocation.resources;
        for (const int node : resources.nodes) {
            const auto* share = resources.shareOf(node);
            if (node < nodes.count())
                m_tiles[node].nodeJobs.push_back(
                    {id, share != nullptr ? share->cpus + share->oversubscribedCpus : nodes[node].cpus});
        }
    }
    if (std::exchange(m_needsRegrouping, false) || configChanged) {
        m_layout.setGroups(groupNodes(*state.config, m_topology));
        arrange();
    }
    viewport()->update();
    emit legendChanged();
}

void NodeMap::setTopology(const std::string& name)
{
    m_needsRegrouping = std::exchange(m_topology, name) != name || m_needsRegrouping;
}

void NodeMap::setColourBy(ColourBy colourBy)
{
    m_colourBy = colourBy;
    if (m_snapshot)
        updateOwnerColours();
    viewport()->update();
    emit legendChanged();
}

void NodeMap::updateOwnerColours()
{
    OwnerColours::OwnerOf ownerOf = nullptr;
    if (m_colourBy == ColourBy::User)
        ownerOf = [](const Job& job) -> const std::string& { return job.request->user; };
    else if (m_colourBy == ColourBy::Account)
        ownerOf = [](const Job& job) -> const std::string& { return job.terms.account; };
    else if (m_colourBy == ColourBy::Partition)
        ownerOf = [](const Job& job) -> const std::string& { return job.terms.partition; };
    m_ownerColours.update(m_snapshot->state, ownerOf);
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
    const double heightFraction =
        (verticalScrollBar()->value() + fixedPoint.y()) / std::max<double>(m_layout.height(), 1);
    const double width = m_layout.tileWidth() * factor;
    m_tileWidth = static_cast<int>(factor > 1 ? std::ceil(width) : std::floor(width));
    arrange();
    const int y = anchor ? m_layout.tileOf(*anchor).center().y() : static_cast<int>(heightFraction * m_layout.height());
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

std::vector<PictureLegend::Entry> NodeMap::modeLegend() const
{
    std::vector<PictureLegend::Entry> entries;
    entries.reserve(m_nodesByModes.size());
    for (const auto& [nodes, modes] : m_nodesByModes)
        entries.push_back({tr("%1 (%2)").arg(FeatureGroup::nameOfModes(modes), Wording::number(nodes.count())),
                           {colourOfModes(modes, *m_snapshot->state.config)}});
    if (!std::ranges::all_of(m_tiles, [](const Tile& tile) { return tile.modesIndex.has_value(); }))
        entries.push_back({tr("Has no modes"), backgroundOf({})});
    return entries;
}

std::vector<PictureLegend::Entry> NodeMap::legend() const
{
    if (!m_snapshot)
        return {};
    auto entries = m_colourBy == ColourBy::Mode ? modeLegend() : gaugeLegend();
    for (const auto& [name, colour] : m_ownerColours.legend())
        entries.push_back({name.empty() ? tr("Others") : toQString(name), {colour}});
    const auto& theme = Theme::instance();
    std::map<NodeCondition, int> counts;
    for (const auto& tile : m_tiles)
        ++counts[tile.condition];
    const auto plainBackground = backgroundOf({});
    for (const auto& [condition, count] : counts) {
        const bool isBusy = condition.state == NodeState::Allocated || condition.state == NodeState::Mixed;
        const bool isDrawn = m_colourBy == ColourBy::Mode ? backgroundOf(condition) != plainBackground
                                                          : !isBusy || m_colourBy == ColourBy::State;
        if (isDrawn)
            entries.push_back({tr("%1 (%2)").arg(condition.name(), Wording::number(count)),
                               isBusy ? Swatch{theme.colourOf(condition.state)} : backgroundOf(condition)});
    }
    if (std::ranges::any_of(m_tiles, &Tile::gpus))
        entries.push_back({tr("GPU in use"), {theme.text()}});
    if (!m_snapshot->state.unlisted.nodes.empty())
        entries.push_back({tr("Unlisted jobs"), {theme.mutedText()}});
    auto jobs = runningBySize(m_snapshot->state);
    const auto jobsWithoutNodes =
        std::erase_if(jobs, [this](JobId id) { return m_snapshot->state.job(id).allocation.resources.nodes.empty(); });
    if (jobsWithoutNodes > 0)
        entries.push_back({tr("Not drawn: %n running job(s) whose nodes aren't recorded", nullptr,
                              static_cast<int>(jobsWithoutNodes)),
                           {}});
    if (m_colourBy == ColourBy::Job) {
        if (!jobs.empty())
            entries.push_back({tr("Largest jobs:"), {}});
        for (const JobId id : std::span(jobs).first(std::min(jobs.size(), maxJobsListed)))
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
    if (const auto bootText = NodeCondition::bootSummary(node, state); !bootText.isEmpty())
        lines.append(bootText);
    if (const auto& modes = state.activity.modesOf(node); !modes.empty())
        lines.append(Wording::list(modes));
    if (const auto& reason = state.statusOf(node).reason; !reason.empty())
        lines.append(toQString(reason));
    if (const auto* reservation = state.reservationOn(node))
        lines.append(tr("In reservation %1").arg(toQString(reservation->name)));
    lines.append(tr("%1 of %2 CPUs").arg(tile.cpusInUse).arg(config.cpus));
    // RealMemory defaults to 1 MB.
    const bool hasConfiguredMemory = config.memoryMb > 1;
    if (const auto memory = state.usedOn(node).memoryMb; memory > 0 && hasConfiguredMemory)
        lines.append(tr("%1 of its memory")
                         .arg(Wording::percent(static_cast<double>(memory) / static_cast<double>(config.memoryMb))));
    if (tile.gpus > 0)
        lines.append(tr("%1 of %2 GPUs").arg(tile.gpusInUse).arg(tile.gpus));
    for (const auto& nodeJob : std::span(tile.nodeJobs).first(std::min(tile.nodeJobs.size(), maxJobsListed))) {
        const auto& job = state.job(nodeJob.job);
        lines.append(tr("Job %1  ·  %2  ·  %3  ·  %n CPU(s)", nullptr, nodeJob.cpus)
                         .arg(toQString(job.label()), toQString(job.request->name), toQString(job.request->user)));
    }
    if (tile.nodeJobs.size() > maxJobsListed)
        lines.append(tr("and %n more", nullptr, static_cast<int>(tile.nodeJobs.size() - maxJobsListed)));
    return lines;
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
    const auto& nodeJobs = m_tiles[*node].nodeJobs;
    const auto current = std::ranges::find(nodeJobs, m_selection.job().value_or(0), &NodeJob::job);
    const auto next = current == nodeJobs.end() ? nodeJobs.begin() : current + 1;
    m_selection.select(next == nodeJobs.end() ? std::nullopt : std::optional(next->job), node);
}

void NodeMap::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier) && event->angleDelta().y() != 0)
        zoom(std::pow(1.2, event->angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep}));
    else
        QAbstractScrollArea::wheelEvent(event);
}

void NodeMap::keyPressEvent(QKeyEvent* event)
{
    // With no node selected, either direction selects the first.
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
