// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/schedule/schedule.h"

namespace toroid {

/// Computes how a drag on the schedule creates, moves or resizes a reservation. It works in times and rows, not pixels.
struct ReservationDrag {
    /// The part of the reservation that is dragged. New draws a new reservation.
    enum class Grip : std::uint8_t { New, Body, Start, End, Top, Bottom };

    struct Position {
        Time time;
        int row = 0;
    };

    Grip grip = Grip::New;
    Position from;
    /// The reservation before the drag.
    Reservation reservation;
    /// For Top and Bottom, the range of consecutive rows whose edge is dragged.
    int firstRow = 0;
    int endRow = 0;

    /// Returns the reservation after dragging to `to`. Times change in multiples of `step`, and no edge moves into the
    /// past.
    [[nodiscard]] Reservation draggedTo(Position to, const ScheduleRows& rows, Seconds step, Time now) const;
};

} // namespace toroid
