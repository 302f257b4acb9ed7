// SPDX-License-Identifier: GPL-3.0-only
#include "gui/charts/time_ticks.h"

#include "gui/session/wording.h"

#include <QLocale>

namespace toroid {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

constexpr int pixelsPerTick = 76;
constexpr Seconds nominalMonth = days(30);
constexpr auto tickIntervals =
    std::to_array<Seconds>({1min, 5min, 15min, 30min, 1h, 2h, 3h, 6h, 12h, days(1), days(2), days(7), days(14),
                            nominalMonth, 2 * nominalMonth, 3 * nominalMonth, 6 * nominalMonth, 12 * nominalMonth});

/// Days and months vary in length, so they are added by the calendar.
QDateTime advanceBy(const QDateTime& from, Seconds step)
{
    if (step >= nominalMonth)
        return from.addMonths(static_cast<int>(step / nominalMonth));
    return step >= days(1) ? from.addDays(step / days(1)) : from.addSecs(step.count());
}

QString tickLabel(const QDateTime& time, Seconds step)
{
    if (step >= nominalMonth)
        return QLocale().toString(time, QCoreApplication::translate("TimeTicks", "MMM yyyy"));
    return QLocale().toString(time, time.time() == QTime(0, 0) ? QCoreApplication::translate("TimeTicks", "d MMM")
                                                               : QCoreApplication::translate("TimeTicks", "HH:mm"));
}

} // namespace

std::vector<TimeTick> timeTicks(TimeSpan span, int pixels)
{
    const auto minInterval = span.length() * pixelsPerTick / std::max(pixels, 1);
    const auto* roundInterval = std::ranges::lower_bound(tickIntervals, minInterval);
    const auto step = roundInterval != tickIntervals.end()
                          ? *roundInterval
                          : (minInterval / tickIntervals.back() + 1) * tickIntervals.back();

    // Count from a fixed day, so that the ticks stay at the same times while the span scrolls.
    auto date = Wording::dateTime(span.from).date();
    if (step >= nominalMonth)
        date = QDate(date.year(), 1, 1);
    else if (step > days(1))
        date = date.addDays(-(date.toJulianDay() % (step / days(1))));

    std::vector<TimeTick> ticks;
    for (auto tick = date.startOfDay(); tick.isValid() && tick.toSecsSinceEpoch() <= unixSeconds(span.until);
         tick = advanceBy(tick, step)) {
        if (const auto time = fromUnixSeconds(tick.toSecsSinceEpoch()); time >= span.from)
            ticks.push_back({time, tickLabel(tick, step)});
    }
    return ticks;
}

} // namespace toroid
