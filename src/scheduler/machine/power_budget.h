// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

#include <functional>

namespace toroid {

/// The watts that jobs may add to what the nodes draw anyway. The state must outlive it.
class PowerBudget {
public:
    using Placer = std::function<std::optional<Allocation>(const Demand&)>;

    explicit PowerBudget(const ClusterState& state);

    /// Whether a cap or a reservation of watts could keep a job back.
    [[nodiscard]] bool isLimited() const { return m_isLimited; }
    /// For all jobs together. Without a cap, it is all that the machine could draw.
    [[nodiscard]] std::int64_t whole() const;
    /// What reservations other than its own leave to a job all through the span.
    [[nodiscard]] std::int64_t unreserved(const JobRequest& request, TimeSpan span) const;

    /// A placement with its watts filled in, at the highest frequency at which it adds no more than `spare`.
    /// Failing that, it tries the fewest nodes, and then the more frugal ones.
    [[nodiscard]] std::optional<Allocation> place(Demand demand, std::int64_t spare, const Placer& placer) const;
    /// The least that a placement could add.
    [[nodiscard]] std::int64_t leastFor(const Allocation& allocation, const JobRequest& request) const;

private:
    [[nodiscard]] std::vector<std::int64_t> frequenciesFor(const JobRequest& request) const;
    bool fit(Allocation& allocation, const JobRequest& request, std::int64_t spare) const;

    const ClusterState& m_state;
    bool m_isLimited = false;
};

} // namespace toroid
