// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <map>

namespace toroid {

/// Works out what reservations of cores, GRES and licences keep from a job. Their own jobs use up what they hold, so
/// that depends on which reservation each running or planned job is in, which a Plan doesn't record.
class ReservedShares {
public:
    /// Enters the running jobs. This costs nothing unless such a reservation exists.
    explicit ReservedShares(const ClusterState& state);

    [[nodiscard]] bool empty() const { return m_pools.empty(); }

    void hold(JobId job, std::string_view reservation, const Resources& resources, TimeSpan span);
    void release(JobId job);

    /// Returns `taken`, which is what jobs use during the span, plus what reservations keep from a job that runs in
    /// `reservation`, or in none if that is empty.
    [[nodiscard]] Resources addedTo(Resources taken, std::string_view reservation, TimeSpan span) const;

private:
    struct Use {
        JobId job = 0;
        const Reservation* reservation = nullptr;
        Counts amounts;
        TimeSpan span;
    };

    /// The CPUs and GRES of one node, or the cluster's licences.
    struct Pool {
        std::vector<std::pair<const Reservation*, Counts>> reserved;
        std::vector<Use> uses;

        [[nodiscard]] std::vector<Time> momentsOfGrowth(TimeSpan span) const;
        [[nodiscard]] Counts usedBy(const Reservation* reservation, Time moment) const;
        [[nodiscard]] Counts withReserved(const Counts& taken, const Reservation* own, TimeSpan span) const;
        [[nodiscard]] Counts outsideShareOf(const Reservation* own, const Counts& capacity, TimeSpan span) const;
    };

    static constexpr int licencePool = -1;

    const ClusterState& m_state;
    /// By node.
    std::map<int, Pool> m_pools;
};

} // namespace toroid
