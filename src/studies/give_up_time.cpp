// SPDX-License-Identifier: GPL-3.0-only
#include "studies/give_up_time.h"

namespace toroid {

Time giveUpTime(const ClusterState& state, Time lastProgress)
{
    auto latest = lastProgress;
    const auto extendTo = [&](Time time) {
        latest = time < state.now + longestDuration ? std::max(latest, time) : latest;
    };
    for (const auto* job : state.jobs.all()) {
        extendTo(job->deferredUntil.value_or(latest));
        if (job->isRunning())
            extendTo(std::min(job->deadline(), job->started.value_or(latest) + job->nonRunningTime()
                                                   + job->emulatedRunTime().value_or(unlimited)));
    }
    for (const auto& reservation : state.reservations) {
        if (!reservation.flags.repeat) {
            extendTo(reservation.span.from);
            extendTo(reservation.span.until);
        }
    }
    return latest + std::chrono::days(8);
}

} // namespace toroid
