// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job.h"

namespace toroid {

/// How long a job needs its resources.
struct PlannedLength {
    Seconds length{};
    /// The time slices of bf_resolution, which are counted from `origin`.
    Seconds slice{1};
    Time origin;

    /// As in Slurm, a promise takes all of the time slice in which it begins, so a job must end before that slice.
    [[nodiscard]] Time endFor(Time start) const
    {
        return slice > Seconds(1) ? roundedUp(start + length + Seconds(1), slice, origin) : start + length;
    }
};

/// The planned end of what nothing gives a time for, such as jobs that a real cluster doesn't list.
constexpr Time neverReleased = endOfTime + unlimited;

/// As in Slurm, a job without a time limit is planned to last a year. Every job lasts at least a second.
inline Seconds plannedLength(Seconds limit, const JobTerms& terms)
{
    const auto length = limit + terms.overTime;
    return length >= unlimited ? std::chrono::days(365) : std::max(length, Seconds(1));
}

inline Time plannedEndOf(const Job& runningJob)
{
    const auto& terms = runningJob.terms;
    const auto length = terms.timeLimit == Seconds() ? terms.overTime : plannedLength(terms.timeLimit, terms);
    return runningJob.deadline() - terms.timeLimit + length;
}

} // namespace toroid
