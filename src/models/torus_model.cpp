// SPDX-License-Identifier: GPL-3.0-only
#include "models/torus_model.h"

#include "models/theme.h"
#include "models/wording.h"

namespace toroid {
namespace {

constexpr std::size_t mostJobsInLegend = 8;

QVariant legendEntry(const QString& text, const QColor& colour, const char* glyph, JobId job = 0)
{
    return QVariantMap{{"text", text}, {"colour", colour}, {"glyph", QString::fromLatin1(glyph)}, {"job", job}};
}

Resources blockOf(const Job* job)
{
    if (job == nullptr || job->isFinished())
        return {};
    return job->planned ? job->planned->resources : job->allocation.resources;
}

/// Fades all but the block, and frames its passthroughs and, if it is only planned, its midplanes.
void bringOutBlock(std::vector<TorusModel::Cell>& cells, const TorusShape& shape, const Resources& block, bool running)
{
    using Part = TorusModel::Part;
    const auto& theme = Theme::instance();
    const auto passthroughs = shape.passthroughs(block.nodes, block.cables);
    for (int midplane = 0; midplane < shape.midplaneCount(); ++midplane) {
        auto& cell = cells[midplane];
        cell.part = passthroughs.contains(midplane) ? Part::Passthrough : Part::Unrelated;
        if (block.nodes.contains(midplane))
            cell.part = running ? Part::Member : Part::Planned;
        if (cell.part != Part::Member)
            cell.fill = Theme::blend(cell.fill, theme.canvas(), cell.part == Part::Planned ? 0.3F : 0.68F);
        if (cell.part == Part::Planned || cell.part == Part::Passthrough)
            cell.outline = cell.part == Part::Planned ? theme.accent() : theme.warning();
    }
}

} // namespace

TorusModel::TorusModel(Selection& selection, QObject* parent)
    : QAbstractListModel(parent)
    , m_selection(selection)
{
    connect(&selection, &Selection::changed, this, &TorusModel::update);
    connect(&Theme::instance(), &Theme::changed, this, &TorusModel::update);
}

void TorusModel::setSnapshot(SnapshotPtr snapshot)
{
    m_snapshot = std::move(snapshot);
    m_jobColours.update(m_snapshot->state);
    update();
}

void TorusModel::setColouring(Colouring colouring)
{
    m_colouring = colouring;
    update();
}

void TorusModel::setHovered(int midplane)
{
    if (std::exchange(m_hovered, midplane) != midplane)
        update();
}

void TorusModel::select(int midplane)
{
    if (midplane < 0 || midplane >= rowCount())
        m_selection.clear();
    else
        m_selection.select(m_cells[midplane].job, midplane);
}

void TorusModel::selectJob(int job)
{
    m_selection.select(static_cast<JobId>(job));
}

const Job* TorusModel::selectedJob() const
{
    const auto id = m_selection.job();
    const auto* job = id ? m_snapshot->state.jobs.find(*id) : nullptr;
    return blockOf(job).nodes.empty() ? nullptr : job;
}

void TorusModel::update()
{
    if (!m_snapshot)
        return;
    const auto& torus = m_snapshot->state.config->torus;
    const auto shape = torus ? torus->shape : TorusShape();
    const bool reshapes = shape != m_shape || m_cells.empty() == torus.has_value();
    if (reshapes)
        beginResetModel();
    m_shape = shape;

    const auto* selected = torus ? selectedJob() : nullptr;
    const auto block = blockOf(selected);
    auto cells = torus ? makeCells(selected, block) : std::vector<Cell>();
    const bool cellsChange = std::exchange(m_cells, cells) != cells;
    const bool cablesChange = std::exchange(m_cables, block.cables) != block.cables;
    const auto legend = selected != nullptr ? makeBlockLegend(*selected, block) : makeMachineLegend();

    if (reshapes)
        endResetModel();
    else if (cellsChange)
        emit dataChanged(index(0), index(rowCount() - 1));
    if (reshapes || cellsChange || cablesChange)
        emit changed();
    if (std::exchange(m_legend, legend) != legend)
        emit legendChanged();
    emit hoverChanged();
}

QColor TorusModel::colourOf(const Job& job) const
{
    return m_colouring == Colouring::ByJob ? m_jobColours.of(job.id) : Theme::instance().colourOf(NodeState::Allocated);
}

std::vector<TorusModel::Cell> TorusModel::makeCells(const Job* selected, const Resources& block) const
{
    const auto& theme = Theme::instance();
    const auto& state = m_snapshot->state;
    std::vector<Cell> cells(m_shape.midplaneCount());
    const auto all = Bitset::filled(m_shape.midplaneCount());
    for (const int midplane : all) {
        const auto nodeState = state.stateOf(midplane);
        cells[midplane] = {.state = nodeState, .fill = theme.colourOf(nodeState), .outline = Qt::transparent};
        if (auto& cell = cells[midplane]; cell.isReserved())
            cell.outline = std::exchange(cell.fill, Theme::blend(theme.canvas(), cell.fill, 0.35F));
    }
    for (const JobId id : state.index.running) {
        const auto label = toQString(state.job(id).label());
        for (const int midplane : state.job(id).allocation.resources.nodes& all) {
            cells[midplane].job = id;
            cells[midplane].label = label;
            if (m_colouring == Colouring::ByJob)
                cells[midplane].fill = colourOf(state.job(id));
        }
    }

    if (selected != nullptr)
        bringOutBlock(cells, m_shape, block, selected->isRunning());
    for (const int marked : {m_selection.node().value_or(-1), m_hovered}) {
        if (all.contains(marked))
            cells[marked].outline = theme.text();
    }
    return cells;
}

QVariantList TorusModel::makeMachineLegend() const
{
    const auto& theme = Theme::instance();
    const auto& state = m_snapshot->state;

    QVariantList entries;
    if (m_colouring == Colouring::ByJob) {
        const auto jobs = runningBySize(state);
        for (const JobId id : std::span(jobs).first(std::min(jobs.size(), mostJobsInLegend)))
            entries.append(legendEntry(toQString(state.job(id).label()), colourOf(state.job(id)), "box", id));
        if (jobs.size() > mostJobsInLegend)
            entries.append(
                legendEntry(tr("and %n smaller job(s)", nullptr, static_cast<int>(jobs.size() - mostJobsInLegend)),
                            Qt::transparent, ""));
    }
    for (const auto nodeState : {NodeState::Allocated, NodeState::Idle, NodeState::Draining, NodeState::Drained,
                                 NodeState::Down, NodeState::Invalid, NodeState::Reserved, NodeState::Maintenance}) {
        const auto count = std::ranges::count(m_cells, nodeState, &Cell::state);
        const bool hasJobColour =
            m_colouring == Colouring::ByJob && (nodeState == NodeState::Allocated || nodeState == NodeState::Draining);
        const auto* glyph = nodeState == NodeState::Allocated ? "box"
                            : nodeState == NodeState::Idle    ? "dot"
                            : Cell{nodeState}.isReserved()    ? "frame"
                                                              : "diamond";
        if (count > 0 && (!hasJobColour || nodeState == NodeState::Draining)) {
            entries.append(legendEntry(tr("%1 (%2)").arg(Wording::state(nodeState)).arg(count),
                                       hasJobColour ? theme.mutedText() : theme.colourOf(nodeState), glyph));
        }
    }
    return entries;
}

QVariantList TorusModel::makeBlockLegend(const Job& job, const Resources& block) const
{
    const auto& theme = Theme::instance();
    const auto extent = Wording::geometry(m_shape.extentOf(block.nodes));
    const auto wraps = static_cast<int>(
        std::ranges::count_if(block.cables, [&](int cable) { return wrapsAround(m_shape.cableAt(cable)); }));
    return {
        job.isRunning()
            ? legendEntry(tr("Job %1, %2 midplanes").arg(toQString(job.label()), extent), colourOf(job), "box")
            : legendEntry(tr("Planned for job %1, %2 midplanes").arg(toQString(job.label()), extent), theme.accent(),
                          "frame"),
        legendEntry(tr("%n direct cable(s)", nullptr, block.cables.count() - wraps), theme.text(), "line"),
        legendEntry(tr("%n wrap-around cable(s)", nullptr, wraps), theme.wrapAround(), "arc"),
        legendEntry(tr("%n passthrough(s)", nullptr, m_shape.passthroughs(block.nodes, block.cables).count()),
                    theme.warning(), "frame"),
    };
}

QString TorusModel::hoverText() const
{
    if (m_hovered < 0 || m_hovered >= rowCount())
        return {};
    const auto& state = m_snapshot->state;
    const auto& cell = m_cells[m_hovered];
    QStringList lines{tr("%1  ·  %2").arg(toQString(state.config->nodes[m_hovered].name), Wording::state(cell.state))};
    if (const auto& reason = state.statusOf(m_hovered).reason; !reason.empty())
        lines.append(toQString(reason));
    if (const auto* reservation = state.reservationOn(m_hovered))
        lines.append(tr("In reservation %1").arg(toQString(reservation->name)));
    if (cell.job) {
        const auto& job = state.job(*cell.job);
        lines.append(tr("Job %1  ·  %2").arg(toQString(job.label()), toQString(job.request->name)));
        lines.append(
            tr("%1  ·  %2").arg(toQString(job.request->user), Wording::size(job.size().computeNodes, *state.config)));
    }
    if (cell.part == Part::Passthrough)
        lines.append(tr("The selected job's cables pass through it"));
    return lines.join(u'\n');
}

int TorusModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_cells.size());
}

QVariant TorusModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto& cell = m_cells[index.row()];
    const bool faded = cell.part == Part::Unrelated || cell.part == Part::Passthrough;
    switch (role) {
    case FillRole: return cell.fill;
    case InkRole: return faded ? Theme::instance().mutedText() : Theme::inkOn(cell.fill);
    case LabelRole: return cell.label;
    case OutlineRole: return cell.outline;
    case OutOfServiceRole: return cell.isOutOfService();
    default: return {};
    }
}

QHash<int, QByteArray> TorusModel::roleNames() const
{
    return {{FillRole, "fill"},
            {InkRole, "ink"},
            {LabelRole, "label"},
            {OutlineRole, "outline"},
            {OutOfServiceRole, "outOfService"}};
}

} // namespace toroid
