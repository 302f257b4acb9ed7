// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/reservation_drag.h"

#include "gui/session/wording.h"

#include <algorithm>
#include <cmath>

namespace toroid {
namespace {

Seconds nearestMultiple(Seconds duration, Seconds step)
{
    return std::llround(static_cast<double>(duration.count()) / static_cast<double>(step.count())) * step;
}

/// Rounds in local time, so that a step of a day ends at the user's midnight.
Time nearestRoundTime(Time time, Seconds step)
{
    const Seconds offset(Wording::dateTime(time).offsetFromUtc());
    return Time(nearestMultiple(time.time_since_epoch() + offset, step) - offset);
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
    rows.forEachRange([&](int first, int end) { distance = std::clamp(distance, -first, rowCount - end); });
    Bitset result;
    rows.forEachRange([&](int first, int end) { result.insertRange(first + distance, end + distance); });
    return result;
}

} // namespace

TimeSpan ReservationDrag::draggedSpan(Time to, Seconds step, Time now) const
{
    auto span = reservation.span;
    const auto shift = nearestMultiple(to - from, step);
    const auto nextRoundTime = roundedUp(now, std::min<Seconds>(step, std::chrono::hours(1)), Time());
    if (grip == Grip::New) {
        span.from = std::max(nearestRoundTime(std::min(from, to), step), nextRoundTime);
        span.until = std::max(nearestRoundTime(std::max(from, to), step), span.from + step);
        return span;
    }
    if (shift == Seconds())
        return span;
    // A reservation that has started keeps its start.
    const auto start = span.from > now ? std::max(span.from + shift, std::min(nextRoundTime, span.from)) : span.from;
    const auto minLength = std::min(step, span.until - std::max(span.from, now));
    switch (grip) {
    case Grip::Body: return {start, start + span.length()};
    case Grip::Start: return {std::min(start, span.until - minLength), span.until};
    case Grip::End: return {span.from, std::max(span.until + shift, std::max(span.from, now) + minLength)};
    default: return span;
    }
}

Bitset ReservationDrag::draggedRows(const Bitset& rows, int toRow, int rowCount) const
{
    switch (grip) {
    case Grip::New: return rowRange(std::min(fromRow, toRow), std::max(fromRow, toRow) + 1);
    case Grip::Body: return shiftRows(rows, toRow - fromRow, rowCount);
    case Grip::Top: return (rows - rowRange(firstRow, endRow)) | rowRange(std::min(toRow, endRow - 1), endRow);
    case Grip::Bottom: return (rows - rowRange(firstRow, endRow)) | rowRange(firstRow, std::max(toRow, firstRow) + 1);
    default: return rows;
    }
}

} // namespace toroid
