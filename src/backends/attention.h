// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/limit_use.h"

namespace toroid {

class Database;

/// Something that an administrator should look at.
struct Concern {
    /// In the order in which concerns of equal urgency are listed.
    enum class Kind : std::uint8_t {
        NodesOut,
        FailingNodes,
        RecentFaults,
        RecentFailures,
        NeverStarts,
        IdleBesideQueue,
        AtLimit,
        StrandedGpus,
        ReservationUnused,
        ReservationNear,
        RebootPending,
        RecentCommands,
    };
    enum class Urgency : std::uint8_t { Fault, Warning, Notice };

    Kind kind = Kind::NodesOut;
    Urgency urgency = Urgency::Notice;
    std::string title;
    std::string detail;
    /// Since when it has been so.
    std::optional<Time> since;
    Bitset nodes;
    /// Jobs that are in the state.
    std::vector<JobId> jobs;
    std::string reservation;
    std::optional<LimitUse> limit;
    /// A command line that deals with it, or explains more. It may be empty.
    Words command;
};

/// Without another time, concerns cover this long a past.
constexpr Seconds usualLookBack = std::chrono::hours(24);

std::string_view nameOf(Concern::Kind kind);

/// Returns the most urgent first. `since` is when the user last looked.
Result<std::vector<Concern>> findConcerns(Database& history, const ClusterState& state, Time since);

// These are the parts of findConcerns(): what the state shows, and what takes the history.
std::vector<Concern> concernsOfState(const ClusterState& state);
Result<std::vector<Concern>> concernsOfHistory(Database& history, const ClusterState& state, Time since);

} // namespace toroid
