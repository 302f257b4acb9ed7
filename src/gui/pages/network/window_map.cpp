// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/network/window_map.h"

#include "gui/session/theme.h"
#include "gui/session/wording.h"
#include "hardware/network/allocation_text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QTextDocument>
#include <QToolTip>

namespace toroid {
namespace {

constexpr int mapMargin = 8;
constexpr int adapterGap = 8;
constexpr int minStripWidth = 190;

} // namespace

WindowMap::WindowMap(Selection& selection, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_selection(selection)
{
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Switch windows by node and adapter"));
    connect(&selection, &Selection::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&Theme::instance(), &Theme::changed, viewport(), qOverload<>(&QWidget::update));
}

void WindowMap::setSnapshot(SnapshotPtr snapshot)
{
    m_snapshot = std::move(snapshot);
    const auto& state = m_snapshot->state;
    m_adapterUses = adapterUses(state);
    m_colours.update(state);
    m_nodesWithWaitingSteps.clear();
    for (const auto& waiter : waitingSteps(state))
        m_nodesWithWaitingSteps |= state.config->nodes.parse(waiter.step->nodeList).value_or(Bitset());
    layOutStrips();
}

void WindowMap::layOutStrips()
{
    qsizetype maxTitleLength = 0;
    int maxWindows = 0;
    for (const auto& use : m_adapterUses) {
        maxWindows = std::max(maxWindows, use.adapter->windows);
        if (const auto title = titleOf(use); title.size() >= maxTitleLength) {
            maxTitleLength = title.size();
            m_titleWidth = fontMetrics().horizontalAdvance(title) + 3 * adapterGap;
        }
    }
    m_countWidth = fontMetrics().horizontalAdvance(Wording::share(maxWindows, maxWindows)) + 3 * adapterGap;
    m_columns = std::max(1, (viewport()->width() - 2 * mapMargin) / (m_titleWidth + minStripWidth + m_countWidth));
    const int rows = (static_cast<int>(m_adapterUses.size()) + m_columns - 1) / m_columns;
    const int availableHeight = viewport()->height() - 2 * mapMargin;
    m_rowHeight =
        std::clamp(availableHeight / std::max(1, rows), fontMetrics().height() + 2, 2 * fontMetrics().height());
    verticalScrollBar()->setRange(0, std::max(0, rows * m_rowHeight - availableHeight));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(m_rowHeight);
    viewport()->update();
}

QRectF WindowMap::adapterRect(int adapterIndex) const
{
    const int width = (viewport()->width() - 2 * mapMargin) / m_columns;
    return QRect(mapMargin + adapterIndex % m_columns * width,
                 mapMargin + adapterIndex / m_columns * m_rowHeight - verticalScrollBar()->value(), width, m_rowHeight);
}

QRectF WindowMap::areaOf(int adapterIndex, int first, int end) const
{
    const auto strip = adapterRect(adapterIndex).adjusted(m_titleWidth, 1.5, -m_countWidth, -1.5);
    const double windowWidth = strip.width() / std::max(1, m_adapterUses[adapterIndex].adapter->windows);
    return {strip.left() + first * windowWidth, strip.top(), (end - first) * windowWidth, strip.height()};
}

QString WindowMap::titleOf(const AdapterUse& use) const
{
    return toQString(m_snapshot->state.config->nodes[use.node].name + ' ' + use.adapter->name);
}

void WindowMap::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), Theme::instance().surface());
    painter.setRenderHint(QPainter::Antialiasing);
    for (int index = 0; index < std::ssize(m_adapterUses); ++index) {
        if (adapterRect(index).intersects(viewport()->rect()))
            paintAdapter(painter, index);
    }
}

void WindowMap::paintAdapter(QPainter& painter, int index) const
{
    const auto& theme = Theme::instance();
    const auto& use = m_adapterUses[index];
    const auto cell = adapterRect(index);
    const auto* job = m_snapshot->state.jobs.find(m_selection.job().value_or(0));
    const bool runsSelectedJob =
        job != nullptr && !job->isFinished() && job->allocation.resources.nodes.contains(use.node);
    if (m_selection.node() == use.node || runsSelectedJob)
        painter.fillRect(cell, theme.selection());

    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.warning());
    if (m_nodesWithWaitingSteps.contains(use.node))
        painter.drawEllipse(QPointF(cell.left() + adapterGap - 1, cell.center().y()), 3, 3);
    painter.setBrush(theme.raised());
    painter.drawRoundedRect(areaOf(index, 0, use.adapter->windows), 3, 3);

    painter.setPen(theme.text());
    painter.drawText(cell.adjusted(2 * adapterGap, 0, 0, 0), Qt::AlignVCenter, titleOf(use));
    painter.setPen(theme.mutedText());
    painter.drawText(cell.adjusted(0, 0, -2 * adapterGap, 0), Qt::AlignVCenter | Qt::AlignRight,
                     Wording::share(use.held(&AdapterAllocation::windows), use.adapter->windows));
    for (const auto& holding : use.holdings)
        paintHolding(painter, index, holding);
}

void WindowMap::paintHolding(QPainter& painter, int index, const Holding& holding) const
{
    const auto& theme = Theme::instance();
    const auto& job = *holding.holder.job;
    const auto fill = job.isRunning() ? m_colours.of(job.id) : theme.border();
    const auto label = toQString(holding.holder.label());
    holding.adapterAllocation->windows.forEachRange([&](int first, int end) {
        const auto area = areaOf(index, first, end).adjusted(0.5, 0, -0.5, 0);
        painter.setPen(m_selection.job() == job.id ? QPen(theme.text(), 2) : QPen(Qt::NoPen));
        painter.setBrush(fill);
        painter.drawRoundedRect(area, 2, 2);
        if (job.isSuspended())
            painter.fillRect(area, QBrush(theme.surface(), Qt::BDiagPattern));
        painter.setPen(Theme::textColourOn(fill));
        if (fontMetrics().horizontalAdvance(label) + 4 < area.width())
            painter.drawText(area, Qt::AlignCenter, label);
    });
}

WindowMap::HitResult WindowMap::hitTest(QPointF point) const
{
    for (int index = 0; index < std::ssize(m_adapterUses); ++index) {
        if (!adapterRect(index).contains(point))
            continue;
        const auto& use = m_adapterUses[index];
        const auto firstWindow = areaOf(index, 0, 1);
        const auto window = static_cast<int>((point.x() - firstWindow.left()) / std::max(firstWindow.width(), 1e-6));
        const auto holding = std::ranges::find_if(use.holdings, [&](const Holding& candidate) {
            return point.x() >= firstWindow.left() && candidate.adapterAllocation->windows.contains(window);
        });
        return {&use, holding != use.holdings.end() ? &*holding : nullptr};
    }
    return {};
}

QString WindowMap::toolTipFor(const HitResult& hit) const
{
    const auto& adapter = *hit.use->adapter;
    QStringList lines{
        tr("%1, of type %2").arg(titleOf(*hit.use), toQString(std::string(keywordFor(adapterTypes, adapter.type))))};
    if (adapter.type == AdapterType::Hfi)
        lines.append(
            tr("CAUs: %1. Immediate slots: %2.")
                .arg(Wording::share(hit.use->held(&AdapterAllocation::caus), adapter.caus),
                     Wording::share(hit.use->held(&AdapterAllocation::immediateSlots), adapter.immediateSlots)));
    for (const auto& holding : hit.use->holdings) {
        if (hit.holding == nullptr || hit.holding == &holding)
            lines.append(tr("Step %1: %2")
                             .arg(toQString(holding.holder.label()),
                                  toQString(formatAdapterResources(*holding.adapterAllocation))));
    }
    return Qt::convertFromPlainText(lines.join(u'\n'), Qt::WhiteSpacePre);
}

void WindowMap::resizeEvent(QResizeEvent* /*event*/)
{
    layOutStrips();
}

void WindowMap::mousePressEvent(QMouseEvent* event)
{
    const auto hit = hitTest(event->position());
    if (hit.holding != nullptr)
        m_selection.select(hit.holding->holder.job->id);
    else if (hit.use != nullptr)
        m_selection.select(std::nullopt, hit.use->node);
    else
        m_selection.clear();
}

void WindowMap::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Left: selectNextNode(-1); break;
    case Qt::Key_Right: selectNextNode(1); break;
    case Qt::Key_Up: selectNextNode(-m_columns); break;
    case Qt::Key_Down: selectNextNode(m_columns); break;
    case Qt::Key_Enter:
    case Qt::Key_Return: selectNextJob(); break;
    case Qt::Key_Escape: m_selection.clear(); break;
    default: QAbstractScrollArea::keyPressEvent(event);
    }
}

void WindowMap::selectNextNode(int distance)
{
    const int count = static_cast<int>(m_adapterUses.size());
    const int node = m_selection.node().value_or(Bitset::none);
    int adapterIndex =
        static_cast<int>(std::ranges::find(m_adapterUses, node, &AdapterUse::node) - m_adapterUses.begin());
    if (adapterIndex == count)
        adapterIndex = 0;
    while (adapterIndex >= 0 && adapterIndex < count && m_adapterUses[adapterIndex].node == node)
        adapterIndex += distance;
    if (adapterIndex < 0 || adapterIndex >= count)
        return;
    m_selection.select(std::nullopt, m_adapterUses[adapterIndex].node);
    const auto cell = adapterRect(adapterIndex).toRect();
    auto* bar = verticalScrollBar();
    bar->setValue(bar->value() + std::min(std::max(cell.bottom() - viewport()->height(), 0), cell.top()));
}

void WindowMap::selectNextJob()
{
    std::optional<JobId> next;
    for (const auto& use : m_adapterUses) {
        for (const auto& holding : use.holdings) {
            const JobId id = holding.holder.job->id;
            if (use.node == m_selection.node() && id > m_selection.job().value_or(0))
                next = std::min(id, next.value_or(id));
        }
    }
    m_selection.select(next, m_selection.node());
}

bool WindowMap::viewportEvent(QEvent* event)
{
    const auto* help = event->type() == QEvent::ToolTip ? dynamic_cast<QHelpEvent*>(event) : nullptr;
    if (help == nullptr)
        return QAbstractScrollArea::viewportEvent(event);
    const auto hit = hitTest(help->pos());
    QToolTip::showText(help->globalPos(), hit.use != nullptr ? toolTipFor(hit) : QString(), this);
    return true;
}

} // namespace toroid
