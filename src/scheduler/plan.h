// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "cluster/resources.h"

#include <functional>

namespace toroid {

/// What is taken at each time from now on, by running jobs and by promises to waiting ones. It knows nothing of
/// where a job fits. Spans include their start and exclude their end.
class Plan {
public:
    struct Release {
        Time time;
        Resources resources;
    };

    /// Everything in `releases`, which is in order of time, is taken from now until its time.
    Plan(Time now, std::vector<Release> releases);

    void hold(const Resources& resources, TimeSpan span);

    /// Undoes a hold() with the same arguments.
    void release(const Resources& resources, TimeSpan span);

    /// All that is taken at any time in the span; the node count is the highest at one time.
    [[nodiscard]] Resources takenDuring(TimeSpan span) const;

    /// Whether at most `mostTaken` nodes are taken all through the span. Much cheaper than takenDuring().
    [[nodiscard]] bool staysWithin(int mostTaken, TimeSpan span) const;

    /// The first start, not after `latest`, of a span of this length that stays within `mostTaken` nodes and that
    /// `accepts` agrees to. Only times at which something changes are tried, and there is always a last one at
    /// which nothing is taken.
    [[nodiscard]] std::optional<Time> earliest(Seconds length, int mostTaken, Time latest,
                                               const std::function<bool(TimeSpan)>& accepts) const;

private:
    /// Lasts until the next one starts.
    struct Slot {
        Time start;
        Resources taken;
        /// Whether a hold begins here. If none does, the slot before covers all that this one has.
        bool grows = false;
    };

    [[nodiscard]] std::size_t slotAt(Time time) const;
    std::size_t splitAt(Time time);

    std::vector<Slot> m_slots;
};

} // namespace toroid
