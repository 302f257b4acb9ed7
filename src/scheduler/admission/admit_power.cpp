// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/admission_context.h"
#include "scheduler/machine/power_budget.h"

namespace toroid {

Result<> admitCommand(const SetPowerCap& command, Admission& admission)
{
    TRY(admission.requireAdministrator("set the power cap"));
    if (!admission.state.power)
        return failBecause("Power capping is not available",
                           "it needs Layouts=power/default, with IdleWatts and MaxWatts for the nodes");
    admission.facts.emplace_back(PowerCapChanged{command.watts});
    return {};
}

Result<> setReservedWatts(Reservation& reservation, std::optional<std::int64_t> watts, const ClusterState& state)
{
    reservation.watts = watts.value_or(reservation.watts);
    if (watts.value_or(0) == 0)
        return {};
    if (!state.power)
        return failBecause("Power capping is not available",
                           "Watts= needs Layouts=power/default, with IdleWatts and MaxWatts for the nodes");
    auto spareWatts = PowerBudget(state).totalWatts();
    if (reservation.watts > spareWatts)
        return failBecause("Required power not available now", "idle nodes leave {} W to reserve",
                           std::max<std::int64_t>(spareWatts, 0));

    for (const auto& other : state.reservations) {
        if (other.name != reservation.name && (other.overlaps(reservation.span) || reservation.overlaps(other.span)))
            spareWatts -= other.watts;
    }
    for (const JobId id : state.index.running) {
        const auto& job = state.job(id);
        if (!reservation.flags.ignoreJobs && job.deadline() > reservation.span.from && job.request->reservation.empty())
            spareWatts -= job.allocation.resources.watts;
    }
    if (reservation.watts > spareWatts)
        return failBecause("Required power not available now",
                           "other reservations and running jobs leave {} W then; "
                           "Flags=IGNORE_JOBS leaves the jobs out",
                           std::max<std::int64_t>(spareWatts, 0));
    return {};
}

} // namespace toroid
