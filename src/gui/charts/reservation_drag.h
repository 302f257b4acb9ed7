// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/reservation.h"

namespace toroid {

/// Computes how a drag creates, moves or resizes a reservation. It works in times and rows, not pixels.
struct ReservationDrag {
    /// The part of the reservation that is dragged. New draws a new reservation.
    enum class Grip : std::uint8_t { New, Body, Start, End, Top, Bottom };

    Grip grip = Grip::New;
    /// The time under the pointer when the drag began.
    Time from;
    /// The reservation before the drag.
    Reservation reservation;
    /// The rows are used only by a chart whose rows are nodes. `fromRow` is where the drag began.
    int fromRow = 0;
    /// For Top and Bottom, the consecutive rows whose edge is dragged: `firstRow` to `endRow - 1`.
    int firstRow = 0;
    int endRow = 0;

    /// Returns the reservation's span after dragging to `to`. Times change in multiples of `step`, and no edge moves
    /// into the past.
    [[nodiscard]] TimeSpan draggedSpan(Time to, Seconds step, Time now) const;
    /// Returns what becomes of the reservation's `rows` after dragging to `toRow`, in a chart of `rowCount` rows.
    [[nodiscard]] Bitset draggedRows(const Bitset& rows, int toRow, int rowCount) const;
};

} // namespace toroid
