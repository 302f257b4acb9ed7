// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/features/mode_trend_item.h"

#include "gui/charts/time_ticks.h"
#include "gui/kit/mode_colours.h"
#include "gui/kit/picture.h"
#include "gui/pages/features/mode_summary.h"
#include "gui/session/mode_counts.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QPainter>

#include <cmath>

namespace toroid {
namespace {

constexpr int trendAxisWidth = 38;
constexpr int trendAxisHeight = 16;

/// The mean number of nodes that boots kept from working during the sample.
double nodesLostIn(const ModeSample& sample)
{
    return fractionalHours(sample.cost.total()) / fractionalHours(sample.span.length());
}

/// True if `combination` has every mode of `part`. Both are lists of modes: `flat, quad` includes `flat`.
bool includesModes(const QString& combination, const QString& part)
{
    const auto separator = QStringLiteral(", ");
    const auto modes = combination.split(separator);
    return std::ranges::all_of(part.split(separator), [&](const QString& mode) { return modes.contains(mode); });
}

} // namespace

ModeTrendItem::ModeTrendItem(QQuickItem* parent)
    : QQuickPaintedItem(parent)
{
    connect(this, &ModeTrendItem::changed, this, [this] { update(); });
    connect(this, &ModeTrendItem::changed, this, &ModeTrendItem::sampleChanged);
    connect(&Theme::instance(), &Theme::changed, this, &ModeTrendItem::changed);
}

void ModeTrendItem::setTrend(ModeTrend* trend)
{
    if (m_trend != nullptr)
        m_trend->disconnect(this);
    m_trend = trend;
    if (trend != nullptr)
        connect(trend, &ModeTrend::changed, this, &ModeTrendItem::changed);
    emit changed();
}

int ModeTrendItem::sampleCount() const
{
    return m_trend != nullptr ? static_cast<int>(m_trend->series().samples.size()) : 0;
}

const ModeSample* ModeTrendItem::currentSample() const
{
    return m_sample >= 0 && m_sample < sampleCount() ? &m_trend->series().samples[m_sample] : nullptr;
}

QRectF ModeTrendItem::plotArea() const
{
    return boundingRect().adjusted(trendAxisWidth, 5, -1, -trendAxisHeight);
}

double ModeTrendItem::xOf(Time time) const
{
    const auto span = m_trend->series().span;
    return plotArea().left() + plotArea().width() * fractionalHours(time - span.from) / fractionalHours(span.length());
}

double ModeTrendItem::bandNodesIn(const ModeSample& sample, const Words& modes) const
{
    const auto count = sample.byModes.find(modes);
    if (count == sample.byModes.end())
        return 0;
    return m_showsDemand ? count->second.wantedNodes : count->second.nodes;
}

int ModeTrendItem::sampleAt(double position) const
{
    for (int index = 0; index < sampleCount() && position >= plotArea().left(); ++index) {
        if (position <= xOf(m_trend->series().samples[index].span.until))
            return index;
    }
    return -1;
}

QRectF ModeTrendItem::cursorArea() const
{
    const auto* sample = currentSample();
    return sample != nullptr ? QRectF(xOf(sample->span.until) - 1, plotArea().top(), 1, plotArea().height()) : QRectF();
}

QString ModeTrendItem::sampleText() const
{
    const auto* sample = currentSample();
    if (sample == nullptr)
        return {};
    QStringList lines{Wording::moment(sample->span.until)};
    for (const auto& [modes, count] : sample->byModes)
        lines.append(tr("%1: on %2, wanted on %3")
                         .arg(FeatureGroup::nameOfModes(modes), Wording::number(count.nodes),
                              fractionalNumber(count.wantedNodes)));
    lines.append(tr("Nodes lost to boots: %1").arg(fractionalNumber(nodesLostIn(*sample))));
    return lines.join(u'\n');
}

void ModeTrendItem::seekToSample()
{
    if (const auto* sample = currentSample())
        m_trend->session().seek(sample->span.until);
}

void ModeTrendItem::paint(QPainter* painter)
{
    if (sampleCount() == 0 || plotArea().isEmpty())
        return;
    // The axis reaches at least the machine's node count in the demand chart too, or a short queue would look long.
    double fullScale = 1;
    double machineNodes = 0;
    for (const auto& sample : m_trend->series().samples) {
        double nodes = 0;
        double wantedNodes = 0;
        for (const auto& [modes, count] : sample.byModes) {
            nodes += count.nodes;
            wantedNodes += count.wantedNodes;
        }
        machineNodes = nodes;
        fullScale = std::max({fullScale, nodes, m_showsDemand ? std::ceil(wantedNodes) : 0});
    }
    painter->setFont(smallFont());
    paintAxes(*painter, fullScale);
    painter->setRenderHint(QPainter::Antialiasing);
    paintBands(*painter, fullScale);
    painter->setPen(QPen(Theme::instance().text(), 1));
    if (m_showsDemand) {
        const double top = std::round(plotArea().bottom() - plotArea().height() * machineNodes / fullScale) + 0.5;
        painter->drawLine(QLineF(plotArea().left(), top, plotArea().right(), top));
    } else {
        paintNodesLostToBoots(*painter, fullScale);
    }
    if (const auto& snapshot = *m_trend->session().snapshot(); snapshot.isReplay) {
        painter->setPen(QPen(Theme::instance().text(), 1, Qt::DashLine));
        painter->drawLine(QLineF(xOf(snapshot.state.now), 0, xOf(snapshot.state.now), plotArea().bottom()));
    }
}

void ModeTrendItem::paintAxes(QPainter& painter, double fullScale) const
{
    const auto& theme = Theme::instance();
    const auto plot = plotArea();
    painter.fillRect(plot, Theme::blend(theme.surface(), theme.raised(), 0.6F));
    painter.setPen(theme.mutedText());
    for (const double value : {0.0, fullScale}) {
        const double middle = plot.bottom() - plot.height() * value / fullScale;
        painter.drawText(QRectF(0, middle - 8, trendAxisWidth - 4, 16), Qt::AlignRight | Qt::AlignVCenter,
                         Wording::number(std::llround(value)));
    }
    for (const auto& [time, label] : timeTicks(m_trend->series().span, static_cast<int>(plot.width()))) {
        const double left = std::round(xOf(time));
        painter.drawLine(QLineF(left, plot.bottom(), left, plot.bottom() + 3));
        const int labelWidth = painter.fontMetrics().horizontalAdvance(label);
        painter.drawText(QPointF(std::min(left - labelWidth / 2.0, width() - labelWidth), height() - 2), label);
    }
}

void ModeTrendItem::paintBands(QPainter& painter, double fullScale) const
{
    const auto& samples = m_trend->series().samples;
    const auto plot = plotArea();
    std::vector<double> bottoms(samples.size(), plot.bottom());
    for (const auto& modes : m_trend->series().modes()) {
        const auto name = FeatureGroup::nameOfModes(modes);
        QPolygonF band;
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const double left = xOf(samples[index].span.from);
            const double right = xOf(samples[index].span.until);
            const double bottom = bottoms[index];
            bottoms[index] -= plot.height() * bandNodesIn(samples[index], modes) / fullScale;
            band << QPointF(left, bottoms[index]) << QPointF(right, bottoms[index]);
            band.prepend(QPointF(left, bottom));
            band.prepend(QPointF(right, bottom));
        }
        auto colour = colourOfModes(modes, *m_trend->session().state().config);
        // Highlight what the chosen ModeSummary row counts: every node whose modes include the row's, but only the jobs
        // that want exactly the row's modes.
        const bool isHighlighted = m_showsDemand ? name == m_highlighted : includesModes(name, m_highlighted);
        if (!m_highlighted.isEmpty() && !isHighlighted)
            colour = Theme::blend(Theme::instance().surface(), colour, 0.25F);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(band);
    }
}

void ModeTrendItem::paintNodesLostToBoots(QPainter& painter, double fullScale) const
{
    const auto plot = plotArea();
    QPolygonF line;
    for (const auto& sample : m_trend->series().samples) {
        const double top = plot.bottom() - plot.height() * std::min(nodesLostIn(sample) / fullScale, 1.0);
        line << QPointF(xOf(sample.span.from), top) << QPointF(xOf(sample.span.until), top);
    }
    painter.drawPolyline(line);
}

} // namespace toroid
