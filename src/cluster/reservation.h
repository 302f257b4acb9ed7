// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "base/text.h"
#include "base/time.h"
#include "cluster/places.h"

namespace toroid {

struct ReservationFlags {
    /// MAINT: the reservation may overlap other reservations, and keeps their jobs off its nodes too.
    bool maintenance = false;
    bool overlap = false;
    /// IGNORE_JOBS: the reservation may include nodes with running jobs.
    bool ignoreJobs = false;
    /// A day for DAILY and a week for WEEKLY.
    std::optional<Seconds> repeat;
    /// TIME_FLOAT: the reservation moves with the clock, so its start always stays the same time ahead.
    bool isTimeFloat = false;

    bool operator==(const ReservationFlags&) const = default;
};

struct Reservation {
    std::string name;
    /// The current occurrence, or the next.
    TimeSpan span;
    Bitset nodes;
    /// As in Slurm, `-name` admits everyone but that name. If both lists are set, a job must satisfy both.
    Words users;
    Words accounts;
    ReservationFlags flags;
    /// On a torus, the c-nodes of partly reserved midplanes, and the cables of the blocks that the reserved midplanes
    /// can make.
    Bitset computeNodes;
    Bitset cables;
    /// The watts that other jobs may not use. A reservation of watts needs no nodes; its jobs may then run on any.
    std::int64_t watts = 0;

    [[nodiscard]] Places places() const { return {nodes, computeNodes}; }
    [[nodiscard]] bool isActive(Time now) const { return span.from <= now && now < span.until; }
    [[nodiscard]] bool admits(std::string_view user, std::string_view account) const;

    /// Returns the first occurrence that ends after `time`.
    [[nodiscard]] std::optional<TimeSpan> occurrenceAfter(Time time) const;
    [[nodiscard]] bool overlaps(TimeSpan other) const;

    bool operator==(const Reservation&) const = default;
};

/// The settings of `scontrol create reservation` or `scontrol update ReservationName=`.
struct ReservationSettings {
    std::optional<Time> start;
    std::optional<Time> end;
    std::optional<Seconds> duration;
    /// A host list, or `ALL`.
    std::optional<std::string> nodes;
    /// Numbers of compute nodes to choose from those that are free at that time. On a torus, each number makes room for
    /// one block.
    std::vector<int> nodeCounts;
    /// The partition that `ALL` and `nodeCounts` choose nodes from.
    std::optional<std::string> partition;
    /// Comma-separated.
    std::optional<std::string> users;
    std::optional<std::string> accounts;
    std::optional<ReservationFlags> flags;
    std::optional<std::int64_t> watts;
};

/// These two parse and format a list such as `MAINT,IGNORE_JOBS,DAILY`.
Result<ReservationFlags> parseReservationFlags(std::string_view list);
std::string formatReservationFlags(const ReservationFlags& flags);

} // namespace toroid
