// SPDX-License-Identifier: GPL-3.0-only
#include "gui/pages/schedule/reservation_drag.h"

#include <cmath>

namespace toroid {
namespace {

Seconds nearestMultiple(Seconds duration, Seconds step)
{
    return std::llround(static_cast<double>(duration.count()) / static_cast<double>(step.count())) * step;
}

Bitset rowRange(int first, int end)
{
    Bitset rows;
    rows.insertRange(first, end);
    return rows;
}

/// Moves the rows by `distance`, or by less if that would push one off the chart.
Bitset shiftRows(const Bitset& rows, int distance, int rowCount)
{
    rows.forEachRun([&](int first, int end) { distance = std::clamp(distance, -first, rowCount - end); });
    Bitset result;
    rows.forEachRun([&](int first, int end) { result.insertRange(first + distance, end + distance); });
    return result;
}

} // namespace

Reservation ReservationDrag::draggedTo(Position to, const ScheduleRows& rows, Seconds step, Time now) const
{
    auto result = reservation;
    auto& span = result.span;
    auto reservedRows = rows.rowsOf(reservation.nodes);
    const auto shift = nearestMultiple(to.time - from.time, step);
    const auto earliestStart = roundedUp(now, step, Time());
    const auto snapToStep = [&](Time time) {
        return std::max(Time(nearestMultiple(time.time_since_epoch(), step)), earliestStart);
    };

    switch (grip) {
    case Grip::New:
        span.from = snapToStep(std::min(from.time, to.time));
        span.until = std::max(snapToStep(std::max(from.time, to.time)), span.from + step);
        reservedRows = rowRange(std::min(from.row, to.row), std::max(from.row, to.row) + 1);
        break;
    case Grip::Body:
        // A reservation that has started can only move to other nodes.
        if (span.from > now && shift != Seconds()) {
            span.from = std::max(span.from + shift, earliestStart);
            span.until = span.from + reservation.span.length();
        }
        reservedRows = shiftRows(reservedRows, to.row - from.row, rows.count());
        break;
    case Grip::Start:
        span.from = std::min(std::max(span.from + shift, earliestStart), span.until - std::min(step, span.length()));
        break;
    case Grip::End: span.until = std::max(span.until + shift, std::max(span.from, now) + step); break;
    case Grip::Top:
        reservedRows = (reservedRows - rowRange(firstRow, endRow)) | rowRange(std::min(to.row, endRow - 1), endRow);
        break;
    case Grip::Bottom:
        reservedRows = (reservedRows - rowRange(firstRow, endRow)) | rowRange(firstRow, std::max(to.row, firstRow) + 1);
        break;
    }
    result.nodes = (reservation.nodes - rows.nodes()) | rows.nodesIn(reservedRows);
    return result;
}

} // namespace toroid
