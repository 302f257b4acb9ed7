// SPDX-License-Identifier: GPL-3.0-only
#include "gui/inspector/topology_view.h"

#include "gui/inspector/topology_wording.h"
#include "gui/kit/picture.h"
#include "gui/session/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace toroid {
namespace {

using Kind = TopologyPart::Kind;
using Shape = TopologyBox::Shape;

constexpr int preferredWidth = 260;
constexpr int minTopologyWidth = 160;
constexpr int topologyPadding = TopologyLayout::padding;
constexpr int maxThreadDots = 8;

QColor hueOf(const TopologyPart& part)
{
    const auto& theme = Theme::instance();
    switch (part.kind) {
    case Kind::NumaNode: return part.isMcdram ? theme.wrapAround() : theme.success();
    case Kind::MemorySideCache: return theme.wrapAround();
    case Kind::Gpu: return theme.warning();
    case Kind::Core: return theme.accent();
    default: return theme.mutedText();
    }
}

QColor tint(const QColor& hue, float strength)
{
    return Theme::blend(Theme::instance().surface(), hue, strength);
}

void paintRounded(QPainter& painter, const QRect& area, double radius, const QColor& fill, const QPen& pen = Qt::NoPen)
{
    const double inset = pen.style() == Qt::NoPen ? 0 : 0.5;
    painter.setPen(pen);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(area).adjusted(inset, inset, -inset, -inset), radius, radius);
}

void paintLine(QPainter& painter, const QRect& area, Qt::Alignment alignment, const QColor& ink, const QString& text)
{
    painter.setPen(ink);
    painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter),
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width()));
}

void paintFrame(QPainter& painter, const TopologyBox& box, int lineHeight, const QPalette& palette)
{
    const auto& theme = Theme::instance();
    paintRounded(painter, box.area, 6, box.part->kind == Kind::Package ? theme.canvas() : theme.surface(),
                 theme.border());
    QRect heading(box.area.left() + topologyPadding, box.area.top() + 1, box.area.width() - 2 * topologyPadding,
                  lineHeight);
    paintLine(painter, heading, Qt::AlignLeft, palette.color(QPalette::WindowText), box.text);
    heading.setLeft(heading.left() + painter.fontMetrics().horizontalAdvance(box.text) + topologyPadding);
    paintLine(painter, heading, Qt::AlignRight, theme.mutedText(), box.remark);
}

/// Paints a chip. MCDRAM always has the same hue: filled when used as memory, and dashed when used as cache.
void paintChip(QPainter& painter, const TopologyBox& box, const QPalette& palette)
{
    const auto hue = hueOf(*box.part);
    if (box.part->kind == Kind::MemorySideCache)
        paintRounded(painter, box.area, 3, tint(hue, 0.06F), QPen(tint(hue, 0.7F), 1, Qt::DashLine));
    else
        paintRounded(painter, box.area, 3, tint(hue, box.part->kind == Kind::Cache ? 0.16F : 0.22F));
    paintLine(painter, box.area.adjusted(topologyPadding - 1, 0, 1 - topologyPadding, 0),
              box.part->kind == Kind::Gpu ? Qt::AlignLeft : Qt::AlignHCenter, palette.color(QPalette::WindowText),
              box.text);
}

/// Paints a core, with a dot for each hardware thread.
void paintCore(QPainter& painter, const TopologyBox& box)
{
    const auto hue = hueOf(*box.part);
    paintRounded(painter, box.area, 2.5, tint(hue, 0.2F));
    const int dots = std::clamp(box.part->threads, 1, maxThreadDots);
    const int rows = dots > 2 ? 2 : 1;
    const int columns = (dots + rows - 1) / rows;
    const double pitch = std::min({(box.area.width() - 2.0) / columns, (box.area.height() - 2.0) / rows, 6.0});
    const auto firstDotCentre = QRectF(box.area).center() - QPointF(columns - 1, rows - 1) * pitch / 2;
    painter.setBrush(hue);
    for (int dot = 0; dot < dots; ++dot) {
        const QPoint dotPosition(dot % columns, dot / columns);
        painter.drawEllipse(firstDotCentre + QPointF(dotPosition) * pitch, pitch * 0.27, pitch * 0.27);
    }
}

} // namespace

TopologyView::TopologyView(QWidget* parent)
    : QWidget(parent)
{
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setAccessibleName(tr("The inside of a node"));
    connect(&Theme::instance(), &Theme::changed, this, qOverload<>(&QWidget::update));
}

void TopologyView::setTopology(NodeTopology topology)
{
    m_topology = std::move(topology);
    QStringList lines;
    if (m_topology.counts().cores > 0)
        lines = TopologyWording::details(m_topology, m_topology.machine);
    const auto layout = layoutFor(preferredWidth);
    for (const auto& box : layout.boxes()) {
        if (box.shape == Shape::Frame || box.shape == Shape::Chip)
            lines.append(box.remark.isEmpty() ? box.text : tr("%1: %2").arg(box.text, box.remark));
    }
    setAccessibleDescription(lines.join(u'\n'));
    updateGeometry();
    update();
}

TopologyLayout TopologyView::layoutFor(int width) const
{
    return {m_topology, std::max(width, minTopologyWidth), QFontMetrics(smallFont())};
}

int TopologyView::heightForWidth(int width) const
{
    return layoutFor(width).height();
}

QSize TopologyView::sizeHint() const
{
    return {preferredWidth, heightForWidth(preferredWidth)};
}

QSize TopologyView::minimumSizeHint() const
{
    return {minTopologyWidth, 0};
}

QString TopologyView::toolTipAt(QPoint point) const
{
    const auto layout = layoutFor(width());
    const TopologyBox* innermost = nullptr;
    for (const auto& box : layout.boxes())
        innermost = box.area.contains(point) ? &box : innermost;
    if (innermost == nullptr)
        return {};
    const auto lines = TopologyWording::details(m_topology, *innermost->part, innermost->count);
    return QStringLiteral("<p style='white-space: pre'>%1</p>").arg(lines.join(u'\n').toHtmlEscaped());
}

bool TopologyView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), toolTipAt(help->pos()), this);
    return true;
}

void TopologyView::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFont());
    const auto layout = layoutFor(width());
    for (const auto& box : layout.boxes()) {
        if (!box.area.intersects(event->rect()))
            continue;
        switch (box.shape) {
        case Shape::Caption:
            painter.setPen(Theme::instance().mutedText());
            painter.drawText(box.area, Qt::TextWordWrap, box.text);
            break;
        case Shape::Frame: paintFrame(painter, box, layout.lineHeight(), palette()); break;
        case Shape::Chip: paintChip(painter, box, palette()); break;
        case Shape::Tile: paintRounded(painter, box.area, 4, tint(Theme::instance().accent(), 0.42F)); break;
        case Shape::Core: paintCore(painter, box); break;
        }
    }
}

} // namespace toroid
