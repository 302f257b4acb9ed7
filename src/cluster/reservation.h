// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "base/text.h"
#include "base/time.h"
#include "cluster/places.h"

namespace toroid {

struct ReservationFlags {
    /// May overlap other reservations, and keeps their jobs out too.
    bool maintenance = false;
    bool overlap = false;
    /// Running jobs are no obstacle to making it.
    bool ignoreJobs = false;
    /// A day for DAILY and a week for WEEKLY.
    std::optional<Seconds> repeat;
    /// TIME_FLOAT: it moves with the clock, and so stays as far ahead as it is.
    bool floats = false;

    bool operator==(const ReservationFlags&) const = default;
};

struct Reservation {
    std::string name;
    /// The current occurrence, or the next.
    TimeSpan span;
    Bitset nodes;
    /// As in Slurm, `-name` admits all but that one, and with both lists a job must pass both.
    Words users;
    Words accounts;
    ReservationFlags flags;
    /// On a torus: as in Places, and the cables of the blocks that it was asked to have room for.
    Bitset computeNodes;
    Bitset cables;
    /// Kept from other jobs. A reservation of watts needs no nodes, and its jobs may then run on any.
    std::int64_t watts = 0;

    [[nodiscard]] Places places() const { return {nodes, computeNodes}; }
    [[nodiscard]] bool isActive(Time now) const { return span.from <= now && now < span.until; }
    [[nodiscard]] bool admits(std::string_view user, std::string_view account) const;

    /// The first occurrence that ends after `time`.
    [[nodiscard]] std::optional<TimeSpan> occurrenceAfter(Time time) const;
    [[nodiscard]] bool overlaps(TimeSpan other) const;

    bool operator==(const Reservation&) const = default;
};

/// What `scontrol create reservation` or `update ReservationName=` says.
struct ReservationSettings {
    std::optional<Time> start;
    std::optional<Time> end;
    std::optional<Seconds> duration;
    /// A host list, or `ALL`.
    std::optional<std::string> nodes;
    /// In compute nodes, to be chosen from those that are free then. On a torus, each makes room for one block.
    std::vector<int> nodeCounts;
    /// Where `ALL` and `nodeCounts` choose from.
    std::optional<std::string> partition;
    /// Comma-separated.
    std::optional<std::string> users;
    std::optional<std::string> accounts;
    std::optional<ReservationFlags> flags;
    std::optional<std::int64_t> watts;
};

/// `MAINT,IGNORE_JOBS,DAILY`, and back.
Result<ReservationFlags> parseReservationFlags(std::string_view list);
std::string formatReservationFlags(const ReservationFlags& flags);

} // namespace toroid
