// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/timeline_slider.h"

#include "gui/charts/time_ticks.h"
#include "gui/session/theme.h"
#include "gui/session/wording.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace toroid {
namespace {

/// Slider positions are fractions of the history, because its length in seconds may not fit in an int.
constexpr int lastPosition = 10'000'000;
constexpr qreal handleRadius = 5;

} // namespace

TimelineSlider::TimelineSlider(QWidget* parent)
    : QSlider(parent)
{
    setRange(0, lastPosition);
    setSingleStep(lastPosition / 1000);
    setPageStep(lastPosition / 25);
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
    connect(this, &QSlider::valueChanged, this,
            [this](int position) { emit momentPicked(position == lastPosition ? endOfTime : timeOf(position)); });
}

void TimelineSlider::setSnapshot(const Snapshot& snapshot)
{
    const auto moment = snapshot.state.now;
    m_history = snapshot.history();
    m_bookmarks = snapshot.bookmarks;
    m_gaps = snapshot.gaps;
    // Keep the handle where it is if that position already stands for `moment`. Otherwise rounding would undo the
    // user's small steps.
    if (!isSliderDown() && timeOf(value()) != moment) {
        const QSignalBlocker blocker(this);
        setValue(moment == m_history.until
                     ? lastPosition
                     : static_cast<int>((moment - m_history.from) * lastPosition / m_history.length()));
    }
    update();
}

void TimelineSlider::setLoad(const LoadSeries& series, const Count& resource)
{
    m_loadSpan = series.span;
    m_busyFractions = series.busyFractionsOf(resource);
    update();
}

QRectF TimelineSlider::trackRect() const
{
    return QRectF(rect()).adjusted(handleRadius + 1, 3, -handleRadius - 1, -fontMetrics().height());
}

qreal TimelineSlider::xOf(Time time) const
{
    return trackRect().left()
           + trackRect().width()
                 * (std::chrono::duration<double>(time - m_history.from) / std::max(m_history.length(), Seconds(1)));
}

int TimelineSlider::valueAt(qreal x) const
{
    return qRound(std::clamp((x - trackRect().left()) / trackRect().width(), 0.0, 1.0) * lastPosition);
}

Time TimelineSlider::timeOf(int value) const
{
    return m_history.from + m_history.length() * value / lastPosition;
}

void TimelineSlider::paintLoad(QPainter& painter, qreal handleX) const
{
    if (m_busyFractions.empty())
        return;
    const auto area = trackRect();
    const qreal left = xOf(m_loadSpan.from);
    const qreal binWidth =
        (std::min(xOf(m_loadSpan.until), area.right()) - left) / static_cast<qreal>(m_busyFractions.size());
    QPolygonF outline{{left, area.bottom()}};
    qreal x = left;
    for (const double fraction : m_busyFractions) {
        const qreal y = area.bottom() - (area.height() - 3) * std::min(1.0, fraction);
        outline << QPointF(x, y) << QPointF(x + binWidth, y);
        x += binWidth;
    }
    outline << QPointF(x, area.bottom());

    const auto& theme = Theme::instance();
    painter.setBrush(Theme::blend(theme.raised(), theme.mutedText(), 0.3F));
    painter.drawPolygon(outline);
    painter.setClipRect(QRectF(0, 0, handleX, height()));
    painter.setBrush(Theme::blend(theme.raised(), theme.accent(), 0.6F));
    painter.drawPolygon(outline);
    painter.setClipping(false);
}

void TimelineSlider::paintGaps(QPainter& painter) const
{
    constexpr qreal minWidth = 4;
    const auto& theme = Theme::instance();
    for (const auto& gap : m_gaps) {
        auto area = trackRect();
        area.setRight(xOf(std::min(gap.until, m_history.until)));
        area.setLeft(std::min(xOf(std::max(gap.from, m_history.from)), area.right() - minWidth));
        painter.fillRect(area, theme.tint(theme.danger()));
        painter.fillRect(area, QBrush(theme.danger(), Qt::BDiagPattern));
    }
}

QString TimelineSlider::describe(Time time) const
{
    const bool isInGap = std::ranges::any_of(m_gaps, [&](TimeSpan gap) { return gap.from < time && time < gap.until; });
    return isInGap ? tr("%1: a gap, when the cluster wasn't watched").arg(Wording::fullMoment(time))
                   : Wording::fullMoment(time);
}

void TimelineSlider::paintEvent(QPaintEvent* /*event*/)
{
    const auto& theme = Theme::instance();
    const auto area = trackRect();
    const qreal handleX = area.left() + area.width() * sliderPosition() / lastPosition;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.raised());
    painter.drawRoundedRect(area, 3, 3);
    paintLoad(painter, handleX);
    paintGaps(painter);

    painter.setBrush(theme.warning());
    for (const auto& bookmark : m_bookmarks) {
        const QPointF tip(xOf(bookmark.time), area.top() + 6);
        painter.drawPolygon(QPolygonF{tip, tip + QPointF(-5, -9), tip + QPointF(5, -9)});
    }

    auto tickFont = font();
    tickFont.setPointSizeF(tickFont.pointSizeF() - 1.5);
    painter.setFont(tickFont);
    painter.setPen(theme.mutedText());
    for (const auto& tick : timeTicks(m_history, width())) {
        const QPointF tickBase(std::round(xOf(tick.time)) + 0.5, area.bottom());
        if (tickBase.x() + 4 + painter.fontMetrics().horizontalAdvance(tick.label) < width()) {
            painter.drawLine(tickBase, tickBase + QPointF(0, 5));
            painter.drawText(tickBase + QPointF(4, painter.fontMetrics().ascent() + 2), tick.label);
        }
    }

    const auto colour = hasFocus() ? theme.accent() : theme.text();
    painter.setPen(QPen(colour, 2));
    painter.drawLine(QPointF(handleX, area.top() - 2), QPointF(handleX, area.bottom() + 2));
    painter.setPen(QPen(theme.surface(), 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(handleX, area.center().y()), handleRadius, handleRadius);
}

void TimelineSlider::mousePressEvent(QMouseEvent* event)
{
    setSliderDown(event->button() == Qt::LeftButton);
    mouseMoveEvent(event);
}

void TimelineSlider::mouseMoveEvent(QMouseEvent* event)
{
    const int position = valueAt(event->position().x());
    if (isSliderDown())
        setSliderPosition(position);
    else
        QToolTip::showText(mapToGlobal(event->position()).toPoint(), describe(timeOf(position)), this);
}

void TimelineSlider::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    setSliderDown(false);
}

} // namespace toroid
