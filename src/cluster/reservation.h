// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "base/text.h"
#include "base/time.h"
#include "cluster/places.h"
#include "cluster/resources.h"

namespace toroid {

class NodeTable;

/// The days on which a reservation that repeats daily takes place: DAILY, WEEKDAY or WEEKEND.
enum class RepeatDays : std::uint8_t { All = 0, Weekdays = 1, Weekend = 2 };

struct ReservationFlags {
    /// MAINT: the reservation may overlap other reservations, and keeps their jobs off its nodes too.
    bool maintenance = false;
    bool overlap = false;
    /// IGNORE_JOBS: the reservation may include nodes with running jobs.
    bool ignoreJobs = false;
    /// An hour for HOURLY, a day for DAILY, WEEKDAY and WEEKEND, and a week for WEEKLY.
    std::optional<Seconds> repeat;
    /// TIME_FLOAT: the reservation moves with the clock, so its start always stays the same time ahead.
    bool isTimeFloat = false;
    RepeatDays repeatDays = RepeatDays::All;
    /// MAGNETIC: jobs that it admits run in it without naming it.
    bool isMagnetic = false;
    /// FLEX: its jobs may also run outside its nodes and its time.
    bool isFlexible = false;
    /// ANY_NODES: its jobs may run on nodes that it doesn't hold.
    bool allowsAnyNodes = false;
    /// PART_NODES: its nodes follow those of its partition.
    bool followsPartition = false;
    /// Nodes that were chosen by count are replaced when they go out of service. STATIC_ALLOC prevents that,
    /// REPLACE_DOWN only confirms it, and REPLACE also replaces the nodes that jobs get.
    bool keepsNodes = false;
    bool replacesDownNodes = false;
    bool replacesBusyNodes = false;
    /// NO_HOLD_JOBS_AFTER: jobs that still wait at its end may run elsewhere.
    bool releasesJobsAtEnd = false;
    /// USER_DELETE: the users whom it admits may delete it.
    bool usersMayDelete = false;
    /// FORCE_START: a repeating reservation may have its first start in the past.
    bool allowsPastStart = false;
    /// PURGE_COMP: an occurrence ends once it has had no jobs for this long.
    std::optional<Seconds> purgeAfter;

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
    /// These limit access as `users` and `accounts` do.
    Words groups;
    Words qos;
    Words allowedPartitions;
    /// The partition and the features by which nodes are chosen.
    std::string partition;
    std::string features;
    /// The CPUs and GRES on each node, sorted by node, if it holds only parts of its nodes.
    std::vector<NodeShare> shares;
    Counts licences;
    /// Set if NodeCnt chose its nodes, so that others may replace them.
    bool isChosenByCount = false;
    /// How far local time is ahead of UTC. WEEKDAY and WEEKEND need it, because the scheduler knows no time zone.
    Seconds utcOffset{};
    /// With PURGE_COMP, since when it has been active without jobs.
    std::optional<Time> idleSince;

    [[nodiscard]] Places places() const { return {nodes, computeNodes}; }
    /// Returns the places that it holds whole, which leaves out the nodes in `shares`.
    [[nodiscard]] Places wholePlaces() const { return shares.empty() ? places() : Places(); }
    [[nodiscard]] bool isActive(Time now) const { return overlaps({now, now + Seconds(1)}); }
    /// Whether its jobs must run on its nodes.
    [[nodiscard]] bool confinesJobs() const;
    /// Checks only `users` and `accounts`; admitsJob() checks everything.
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
    /// These three are comma-separated.
    std::optional<std::string> groups;
    std::optional<std::string> qos;
    std::optional<std::string> allowedPartitions;
    std::optional<std::string> features;
    std::optional<Counts> licences;
    /// The cores (`cpu`) and GRES (`gres/gpu`) to reserve in all, and on each node.
    Counts tres;
    Counts tresPerNode;
    std::optional<Seconds> utcOffset;
    /// Moves a repeating reservation on to its next occurrence.
    bool skipsOccurrence = false;
};

/// These two parse and format a list such as `MAINT,IGNORE_JOBS,DAILY`.
Result<ReservationFlags> parseReservationFlags(std::string_view list);
std::string formatReservationFlags(const ReservationFlags& flags);

/// Returns whether an access list lets the name in. It names either those who are admitted or, with a `-` before each
/// name, those who are not.
bool listAdmits(const Words& list, std::string_view name);

/// Returns how many of the node's CPUs make one core.
int cpusInOneCore(const NodeConfig& node);
/// Returns the cores (`cpu`) and GRES (`gres/gpu`) in the reservation's `shares`, as TRES= would ask for them.
Counts reservedTres(const Reservation& reservation, const NodeTable& nodes);

} // namespace toroid
