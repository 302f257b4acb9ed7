// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/reservation.h"

namespace toroid {

/// How much of the machine is reserved during a span of time. Nodes that several reservations hold count once.
struct ReservedShare {
    TimeSpan span;
    int computeNodes = 0;
    /// The part of `computeNodes` that is under maintenance.
    int underMaintenance = 0;

    bool operator==(const ReservedShare&) const = default;
};

/// Splits `span` wherever an occurrence of a reservation starts or ends, and returns the parts in which any nodes are
/// reserved, in order of time.
std::vector<ReservedShare> reservedShares(const std::vector<Reservation>& reservations, TimeSpan span,
                                          const ClusterConfig& config);

} // namespace toroid
