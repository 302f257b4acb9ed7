// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/admission_context.h"
#include "scheduler/machine/power_budget.h"

#include <set>

namespace toroid {
namespace {

std::int64_t wattsHeldAt(const Reservation& reservation, Time moment)
{
    return reservation.overlaps({moment, moment + Seconds(1)}) ? reservation.watts : 0;
}

/// Returns the moments, from now on, that cover every combination of power reservations. Repeats are daily or weekly,
/// so nothing new happens later than a week after the first occurrence of any of them begins or ends.
std::set<Time> momentsOfPowerChanges(const Reservation& reservation, const ClusterState& state)
{
    std::vector<const Reservation*> holders{&reservation};
    for (const auto& other : state.reservations) {
        if (other.watts > 0)
            holders.push_back(&other);
    }
    std::set<Time> firstMoments;
    for (const auto* holder : holders)
        firstMoments.insert({std::max(holder->span.from, state.now), std::max(holder->span.until, state.now)});

    auto moments = firstMoments;
    for (const Time first : firstMoments) {
        for (const auto* holder : holders) {
            for (auto next = holder->occurrenceAfter(first); next && next->from <= first + std::chrono::weeks(1);
                 next = holder->occurrenceAfter(next->until))
                moments.insert({std::max(next->from, first), next->until});
        }
    }
    return moments;
}

/// Returns the watts that other reservations and running jobs have at a moment of this reservation.
std::int64_t wattsOfOthersAt(const Reservation& reservation, Time moment, const ClusterState& state)
{
    std::int64_t watts = 0;
    for (const auto& other : state.reservations)
        watts += other.name != reservation.name ? wattsHeldAt(other, moment) : 0;
    for (const JobId id : state.index.running) {
        const auto& job = state.job(id);
        if (!reservation.flags.ignoreJobs && job.deadline() > moment && job.request->reservation.empty())
            watts += job.allocation.resources.watts;
    }
    return watts;
}

} // namespace

Result<> admitCommand(const SetPowerCap& command, Admission& admission)
{
    TRY(admission.requireAdministrator("set the power cap"));
    if (!admission.state.power)
        return failBecause("Power capping is not available",
                           "it needs Layouts=power/default, with IdleWatts and MaxWatts for the nodes");
    admission.facts.emplace_back(PowerCapChanged{command.watts});
    return {};
}

Result<> checkReservedWatts(const Reservation& reservation, const ClusterState& state)
{
    // Only what the reservation gains is checked, so it can still be shortened or edited after the cap was lowered.
    const auto* before = state.findReservation(reservation.name);
    std::optional<std::int64_t> mostWattsOfOthers;
    for (const Time moment : momentsOfPowerChanges(reservation, state)) {
        if (wattsHeldAt(reservation, moment) > (before != nullptr ? wattsHeldAt(*before, moment) : 0))
            mostWattsOfOthers = std::max(mostWattsOfOthers.value_or(0), wattsOfOthersAt(reservation, moment, state));
    }
    if (!mostWattsOfOthers)
        return {};
    if (!state.power)
        return failBecause("Power capping is not available",
                           "Watts= needs Layouts=power/default, with IdleWatts and MaxWatts for the nodes");
    auto spareWatts = PowerBudget(state).totalWatts();
    if (reservation.watts > spareWatts)
        return failBecause("Required power not available now", "idle nodes leave {} W to reserve",
                           std::max<std::int64_t>(spareWatts, 0));

    spareWatts -= *mostWattsOfOthers;
    if (reservation.watts > spareWatts)
        return failBecause("Required power not available now",
                           "other reservations and running jobs leave {} W then; "
                           "Flags=IGNORE_JOBS leaves the jobs out",
                           std::max<std::int64_t>(spareWatts, 0));
    return {};
}

} // namespace toroid
