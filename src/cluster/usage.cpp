// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/usage.h"

#include "slurmtext/local_calendar.h"

#include <cmath>
#include <ctime>
#include <numbers>

namespace toroid {

double usedSecondsOf(std::span<const UsedTres> used, std::string_view name)
{
    const auto found = std::ranges::find(used, name, &UsedTres::name);
    return found != used.end() ? found->seconds : 0;
}

Seconds halfLifeOf(const Qos* qos, const PriorityConfig& config)
{
    return qos != nullptr && qos->flags.noDecay ? Seconds() : config.decayHalfLife;
}

double decayed(double amount, Seconds age, Seconds halfLife)
{
    return halfLife > Seconds() ? amount * std::exp2(-(std::chrono::duration<double>(age) / halfLife)) : amount;
}

double accrued(double rate, Seconds length, Seconds halfLife)
{
    if (halfLife <= Seconds())
        return rate * static_cast<double>(length.count());
    return (rate - decayed(rate, length, halfLife)) * static_cast<double>(halfLife.count()) / std::numbers::ln2;
}

std::optional<Time> nextUsageReset(const PriorityConfig& config, Time now)
{
    using enum UsageResetPeriod;
    const auto period = config.usageResetPeriod;
    if (!config.multifactor || period == None || period == Now)
        return std::nullopt;
    const auto today = toLocalCalendar(now);
    std::tm next{.tm_mday = 1, .tm_mon = today.tm_mon, .tm_year = today.tm_year, .tm_isdst = -1};
    if (period == Daily || period == Weekly) {
        next.tm_mday = today.tm_mday + (period == Daily ? 1 : 7 - today.tm_wday);
    } else {
        const int months = period == Monthly ? 1 : period == Quarterly ? 3 : 12;
        next.tm_mon += months - today.tm_mon % months;
    }
    // A change of the clocks at midnight must not make the reset due again at once.
    return std::max(fromUnixSeconds(std::mktime(&next)), now + Seconds(1));
}

} // namespace toroid
