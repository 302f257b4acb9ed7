// SPDX-License-Identifier: GPL-3.0-only
// The part of ReservationChart that handles the mouse and the keyboard.
#include "gui/charts/reservation_chart.h"

#include <QApplication>
#include <QMouseEvent>

#include <array>
#include <cmath>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using Grip = ReservationDrag::Grip;

/// The least distances, in pixels, that the mouse and a key move a reservation by.
constexpr double mouseStepWidth = 4;
constexpr double keyStepWidth = 12;
constexpr auto snapSteps = std::to_array<Seconds>({1min, 5min, 15min, 30min, 1h, 3h, 6h, 12h, 24h});

Qt::CursorShape cursorFor(Grip grip)
{
    switch (grip) {
    case Grip::New: return Qt::CrossCursor;
    case Grip::Body: return Qt::SizeAllCursor;
    case Grip::Start:
    case Grip::End: return Qt::SizeHorCursor;
    default: return Qt::SizeVerCursor;
    }
}

/// Returns the part of a reservation that Left and Right move, or nothing if they pan the chart.
std::optional<Grip> gripForArrowKeys(Qt::KeyboardModifiers modifiers)
{
    const bool hasShift = modifiers.testFlag(Qt::ShiftModifier);
    if (modifiers.testFlag(Qt::ControlModifier))
        return hasShift ? Grip::Start : Grip::End;
    return hasShift ? std::optional(Grip::Body) : std::nullopt;
}

} // namespace

Seconds ReservationChart::snapStep(double pixels) const
{
    const auto* step = std::ranges::lower_bound(snapSteps, timeAt(plot().left() + pixels) - m_span.from);
    return step != snapSteps.end() ? *step : snapSteps.back();
}

Grip ReservationChart::gripAt(QPointF point, const QRectF& area, const Reservation& reservation) const
{
    // Shrink the edges of a narrow area, so that its middle can still be dragged.
    const double edgeWidth = std::min(4.0, area.width() / 4);
    if (point.x() >= area.right() - edgeWidth)
        return Grip::End;
    return point.x() <= area.left() + edgeWidth && !reservation.isActive(state().now) ? Grip::Start : Grip::Body;
}

Bitset ReservationChart::draggedNodes(const ReservationDrag& drag, QPointF /*to*/) const
{
    return drag.reservation.nodes;
}

std::optional<Reservation> ReservationChart::draft() const
{
    if (!m_press || !m_press->moved || !m_press->drag)
        return m_keyboardDraft;
    const auto& drag = *m_press->drag;
    auto reservation = drag.reservation;
    reservation.span = drag.draggedSpan(timeAt(m_press->last.x()), snapStep(mouseStepWidth), state().now);
    reservation.nodes = draggedNodes(drag, m_press->last);
    // Drop the reserved c-nodes of any midplane that the drag has taken out of the reservation.
    if (!reservation.computeNodes.empty())
        reservation.computeNodes &= computeNodesOf(reservation.nodes);
    return reservation;
}

void ReservationChart::cancelDraft()
{
    m_press.reset();
    m_keyboardDraft.reset();
    update();
}

void ReservationChart::startNewDraft()
{
    if (!m_editable)
        return;
    const auto step = snapStep(keyStepWidth);
    const auto start = std::max(m_span.from + m_span.length() / 3, state().now + step);
    // Act as if the mouse had been dragged over two steps, so that the times snap in the same way.
    const auto times = ReservationDrag{Grip::New, start}.draggedSpan(start + 2 * step, step, state().now);
    m_keyboardDraft = Reservation{.span = times, .nodes = suggestedNodes()};
    reveal(*m_keyboardDraft);
    update();
}

void ReservationChart::stepDraft(Grip grip, int direction)
{
    const auto* current = m_keyboardDraft ? &*m_keyboardDraft : selectedReservation();
    if (!m_editable || current == nullptr)
        return;
    const auto step = snapStep(keyStepWidth);
    const auto now = state().now;
    auto moved = *current;
    // Only the distance of this drag matters, so it may begin at any time.
    moved.span = ReservationDrag{grip, now, moved}.draggedSpan(now + direction * step, step, now);
    const auto edge = grip == Grip::End ? moved.span.until : moved.span.from;
    const bool leavesSight = !moved.flags.repeat && (edge < m_span.from || edge > m_span.until);
    if (leavesSight && moved.span != current->span && moved.span.length() < unlimited)
        showSpan(edge - m_span.length() / 2, m_span.length());
    reveal(moved);
    m_keyboardDraft = std::move(moved);
    update();
}

void ReservationChart::openDraftOrSelection()
{
    const auto keyboardDraft = std::exchange(m_keyboardDraft, std::nullopt);
    update();
    if (const auto* reservation = keyboardDraft ? &*keyboardDraft : selectedReservation();
        m_editable && reservation != nullptr)
        emit reservationDrawn(*reservation);
}

void ReservationChart::mousePressEvent(QMouseEvent* event)
{
    const auto point = event->position();
    m_keyboardDraft.reset();
    m_press =
        Press{point, point, false, m_editable && event->button() == Qt::LeftButton ? dragFrom(point) : std::nullopt};
}

void ReservationChart::mouseMoveEvent(QMouseEvent* event)
{
    const auto point = event->position();
    m_pointer = point;
    if (!m_press) {
        const auto drag = m_editable ? dragFrom(point) : std::nullopt;
        setCursor(drag ? cursorFor(drag->grip) : Qt::ArrowCursor);
    } else if (m_press->moved || (point - m_press->start).manhattanLength() >= QApplication::startDragDistance()) {
        m_press->moved = true;
        const auto distance = point - std::exchange(m_press->last, point);
        if (!m_press->drag) {
            setCursor(Qt::ClosedHandCursor);
            pan(distance);
        }
    }
    update();
}

void ReservationChart::mouseReleaseEvent(QMouseEvent* event)
{
    const auto dragged = draft();
    const auto press = std::exchange(m_press, std::nullopt);
    unsetCursor();
    update();
    if (press && !press->moved && event->button() == Qt::LeftButton)
        selectAt(event->position());
    else if (dragged && press && press->drag && *dragged != press->drag->reservation)
        emit reservationDrawn(*dragged);
}

void ReservationChart::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto* reservation = m_editable ? reservationAt(event->position()) : nullptr)
        emit reservationDrawn(*reservation);
}

void ReservationChart::wheelEvent(QWheelEvent* event)
{
    const QPointF delta = event->angleDelta();
    if (std::abs(delta.x()) > std::abs(delta.y()))
        pan({delta.x() / 2, 0});
    else if (event->modifiers().testFlag(Qt::ShiftModifier) || event->position().x() < plot().left())
        pan({0, delta.y() / 2});
    else
        zoomTime(std::pow(zoomStep, delta.y() / double{QWheelEvent::DefaultDeltasPerStep}), event->position().x());
}

void ReservationChart::keyPressEvent(QKeyEvent* event)
{
    constexpr double panStep = 60;
    const int direction = event->key() == Qt::Key_Left || event->key() == Qt::Key_Up ? -1 : 1;
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (const auto grip = gripForArrowKeys(event->modifiers()))
            stepDraft(*grip, direction);
        else
            pan({-direction * panStep, 0});
        break;
    case Qt::Key_Up:
    case Qt::Key_Down: pan({0, -direction * panStep}); break;
    case Qt::Key_N: startNewDraft(); break;
    case Qt::Key_Enter:
    case Qt::Key_Return: openDraftOrSelection(); break;
    case Qt::Key_Home: resetView(); break;
    case Qt::Key_Equal:
    case Qt::Key_Plus: zoom(zoomStep); break;
    case Qt::Key_Minus: zoom(1 / zoomStep); break;
    case Qt::Key_Escape:
        if (m_press || m_keyboardDraft)
            cancelDraft();
        else
            m_selection.clear();
        break;
    default: QWidget::keyPressEvent(event);
    }
}

void ReservationChart::leaveEvent(QEvent* /*event*/)
{
    m_pointer.reset();
    update();
}

void ReservationChart::hideEvent(QHideEvent* /*event*/)
{
    cancelDraft();
}

} // namespace toroid
