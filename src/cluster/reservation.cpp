// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/reservation.h"

#include "cluster/node.h"
#include "slurmtext/key_value.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <array>

namespace toroid {
namespace {

using std::chrono::days;

/// One flag's name as scontrol shows it, and the length of its shortest abbreviation.
struct ReservationFlagName {
    std::string_view name;
    std::size_t shortest = 0;
    /// Null for a flag that says how the reservation repeats.
    bool ReservationFlags::* member = nullptr;
    Seconds repeat{};
    RepeatDays repeatDays = RepeatDays::All;
};

constexpr auto reservationFlagNames = std::to_array<ReservationFlagName>({
    {"MAINT", 3, &ReservationFlags::maintenance},
    {"FLEX", 2, &ReservationFlags::isFlexible},
    {"OVERLAP", 2, &ReservationFlags::overlap},
    {"IGNORE_JOBS", 2, &ReservationFlags::ignoreJobs},
    {"HOURLY", 1, nullptr, std::chrono::hours(1)},
    {"DAILY", 2, nullptr, days(1)},
    {"WEEKDAY", 5, nullptr, days(1), RepeatDays::Weekdays},
    {"WEEKEND", 5, nullptr, days(1), RepeatDays::Weekend},
    {"WEEKLY", 5, nullptr, days(7)},
    {"ANY_NODES", 1, &ReservationFlags::allowsAnyNodes},
    {"STATIC", 2, &ReservationFlags::keepsNodes},
    {"PART_NODES", 2, &ReservationFlags::followsPartition},
    {"TIME_FLOAT", 2, &ReservationFlags::isTimeFloat},
    {"REPLACE", 1, &ReservationFlags::replacesBusyNodes},
    {"REPLACE_DOWN", 8, &ReservationFlags::replacesDownNodes},
    {"NO_HOLD_JOBS_AFTER_END", 1, &ReservationFlags::releasesJobsAtEnd},
    {"MAGNETIC", 3, &ReservationFlags::isMagnetic},
    {"USER_DELETE", 1, &ReservationFlags::usersMayDelete},
    {"FORCE_START", 2, &ReservationFlags::allowsPastStart},
});

/// Turns the other spellings that Slurm takes into those of the table.
std::string_view usualFlagSpelling(std::string_view word)
{
    if (abbreviates(word, "MAINTENANCE", 3))
        return "MAINT";
    if (abbreviates(word, "STATIC_ALLOC", 2))
        return "STATIC";
    return abbreviates(word, "LICENSE_ONLY") ? "ANY_NODES" : word;
}

Result<> readReservationFlag(std::string_view word, ReservationFlags& flags)
{
    if (const auto [key, value, hasEquals] = splitKeyValue(word); abbreviates(key, "PURGE_COMP", 2)) {
        flags.purgeAfter = hasEquals ? TRY(parseTimeLimit(value)) : std::chrono::minutes(5);
        return {};
    }
    // Slurm prints these two, but they can't be set.
    if (equalsIgnoringCase(word, "SPEC_NODES") || equalsIgnoringCase(word, "ALL_NODES"))
        return {};
    const auto* flag = std::ranges::find_if(reservationFlagNames, [&](const ReservationFlagName& candidate) {
        return abbreviates(usualFlagSpelling(word), candidate.name, candidate.shortest);
    });
    if (flag == reservationFlagNames.end())
        return fail("'{}' is no flag of a reservation; scontrol --help lists them", excerpt(word));
    if (flag->member != nullptr) {
        flags.*flag->member = true;
        return {};
    }
    if (flags.repeat && (flags.repeat != flag->repeat || flags.repeatDays != flag->repeatDays))
        return failBecause("Reservation has multiple reoccurring flags",
                           "give one, and take the old one away, as in Flags=WEEKLY,-DAILY");
    flags.repeat = flag->repeat;
    flags.repeatDays = flag->repeatDays;
    return {};
}

bool isOnRepeatDay(Time start, const Reservation& reservation)
{
    if (reservation.flags.repeatDays == RepeatDays::All)
        return true;
    const std::chrono::weekday day(std::chrono::floor<days>(start + reservation.utcOffset));
    const bool isWeekend = day == std::chrono::Saturday || day == std::chrono::Sunday;
    return isWeekend == (reservation.flags.repeatDays == RepeatDays::Weekend);
}

} // namespace

bool listAdmits(const Words& list, std::string_view name)
{
    if (list.empty() || list.front().starts_with('-'))
        return list.empty() || !contains(list, fmt::format("-{}", name));
    return contains(list, name);
}

bool Reservation::confinesJobs() const
{
    return !flags.isFlexible && !flags.allowsAnyNodes && (watts == 0 || !nodes.empty());
}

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
    auto from = roundedUp(time + Seconds(1), *flags.repeat, span.until) - span.length();
    while (!isOnRepeatDay(from, *this))
        from += days(1);
    return TimeSpan{from, from + span.length()};
}

bool Reservation::overlaps(TimeSpan other) const
{
    const auto next = occurrenceAfter(other.from);
    return next && next->from < other.until;
}

Result<ReservationFlags> parseReservationFlags(std::string_view list)
{
    ReservationFlags flags;
    for (const auto& word : listItems(list))
        TRY(readReservationFlag(word, flags));
    return flags;
}

std::string formatReservationFlags(const ReservationFlags& flags)
{
    Words words;
    for (const auto& flag : reservationFlagNames) {
        if (flag.member != nullptr ? flags.*flag.member
                                   : flags.repeat == flag.repeat && flags.repeatDays == flag.repeatDays)
            words.emplace_back(flag.name);
    }
    if (flags.purgeAfter)
        words.push_back("PURGE_COMP=" + formatPaddedDuration(*flags.purgeAfter));
    return joined(words, ",");
}

int cpusInOneCore(const NodeConfig& node)
{
    return std::max(1, node.cpus / std::max(1, node.sockets * node.coresPerSocket));
}

Counts reservedTres(const Reservation& reservation, const NodeTable& nodes)
{
    Counts tres;
    for (const auto& share : reservation.shares) {
        tres.add("cpu", share.cpus / cpusInOneCore(nodes[share.node]));
        for (const auto& [name, amount] : share.gres.items)
            tres.add("gres/" + name, amount);
    }
    return tres;
}

} // namespace toroid
