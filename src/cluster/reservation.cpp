// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/reservation.h"

#include <algorithm>

namespace toroid {
namespace {

using std::chrono::days;

/// A list either names those who are admitted or, with a `-` before each name, those who are not.
bool listAdmits(const Words& list, std::string_view name)
{
    if (list.empty() || list.front().starts_with('-'))
        return !contains(list, fmt::format("-{}", name));
    return contains(list, name);
}

} // namespace

bool Reservation::admits(std::string_view user, std::string_view account) const
{
    return listAdmits(users, user) && listAdmits(accounts, account);
}

std::optional<TimeSpan> Reservation::occurrenceAfter(Time time) const
{
    if (span.until > time)
        return span;
    if (!flags.repeat)
        return std::nullopt;
    const auto until = roundedUp(time + Seconds(1), *flags.repeat, span.until);
    return TimeSpan{until - span.length(), until};
}

bool Reservation::overlaps(TimeSpan other) const
{
    const auto next = occurrenceAfter(other.from);
    return next && next->from < other.until;
}

Result<ReservationFlags> parseReservationFlags(std::string_view list)
{
    ReservationFlags flags;
    for (const auto& word : listItems(list)) {
        if (abbreviates(word, "MAINTENANCE", 3))
            flags.maintenance = true;
        else if (abbreviates(word, "OVERLAP", 2))
            flags.overlap = true;
        else if (abbreviates(word, "IGNORE_JOBS", 2))
            flags.ignoreJobs = true;
        else if (abbreviates(word, "DAILY", 2) || abbreviates(word, "WEEKLY", 5))
            flags.repeat = abbreviates(word, "DAILY") ? days(1) : days(7);
        else if (abbreviates(word, "TIME_FLOAT", 2))
            flags.isTimeFloat = true;
        else if (!contains(Words{"SPEC_NODES", "ALL_NODES", "ANY_NODES"}, uppered(word)))
            return fail("'{}' is not one of MAINT, OVERLAP, IGNORE_JOBS, DAILY, WEEKLY, TIME_FLOAT", excerpt(word));
    }
    return flags;
}

std::string formatReservationFlags(const ReservationFlags& flags)
{
    Words words;
    const auto add = [&](bool isSet, const char* word) {
        if (isSet)
            words.emplace_back(word);
    };
    add(flags.maintenance, "MAINT");
    add(flags.overlap, "OVERLAP");
    add(flags.ignoreJobs, "IGNORE_JOBS");
    add(flags.repeat == days(1), "DAILY");
    add(flags.repeat == days(7), "WEEKLY");
    add(flags.isTimeFloat, "TIME_FLOAT");
    return joined(words, ",");
}

} // namespace toroid
