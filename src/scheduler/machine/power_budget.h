// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

#include <functional>

namespace toroid {

/// Works out how many watts jobs may add to what the idle nodes draw. The state must outlive it.
class PowerBudget {
public:
    using Placer = std::function<std::optional<Allocation>(const Demand&)>;

    explicit PowerBudget(const ClusterState& state);

    /// Returns whether a power cap or a power reservation could hold a job back.
    [[nodiscard]] bool isLimited() const { return m_isLimited; }
    /// Returns the watts available to all jobs together. Without a cap, that is the most that the machine could add.
    [[nodiscard]] std::int64_t totalWatts() const;
    /// Returns the watts that remain for a job throughout the span, after all reservations but its own.
    [[nodiscard]] std::int64_t unreservedWatts(const JobRequest& request, TimeSpan span) const;

    /// Places the job at the highest CPU frequency at which it adds at most `spareWatts`, and fills in its watts.
    /// If none is low enough, it tries fewer nodes, and then only the nodes that draw less.
    [[nodiscard]] std::optional<Allocation> place(Demand demand, std::int64_t spareWatts, const Placer& placer) const;
    /// Returns the watts that a placement adds at the lowest frequency that the job allows.
    [[nodiscard]] std::int64_t minWattsFor(const Allocation& allocation, const JobRequest& request) const;

private:
    [[nodiscard]] std::vector<std::int64_t> frequenciesFor(const JobRequest& request) const;
    bool chooseFrequency(Allocation& allocation, const JobRequest& request, std::int64_t spareWatts) const;

    const ClusterState& m_state;
    bool m_isLimited = false;
};

} // namespace toroid
