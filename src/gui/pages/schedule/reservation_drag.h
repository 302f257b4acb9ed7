// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/schedule/schedule.h"

namespace toroid {

/// What dragging on the schedule makes of a reservation. It knows times and rows, and nothing of pixels.
struct ReservationDrag {
    enum class Grip : std::uint8_t { New, Body, Start, End, Top, Bottom };

    struct Spot {
        Time time;
        int row = 0;
    };

    Grip grip = Grip::New;
    Spot from;
    /// As it was before the drag.
    Reservation reservation;
    /// The unbroken rows that were taken hold of, for Top and Bottom.
    int firstRow = 0;
    int endRow = 0;

    /// Times move in whole `step`s, and no edge is moved into the past.
    [[nodiscard]] Reservation draggedTo(Spot to, const ScheduleRows& rows, Seconds step, Time now) const;
};

} // namespace toroid
