// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting.h"
#include "cluster/priority_config.h"

#include <span>

namespace toroid {

/// The amount of one trackable resource times the seconds for which jobs had it, after decay.
struct UsedTres {
    std::string name;
    double seconds = 0;
};

/// The name under which the run time itself, which GrpWall limits, is kept among the TRES.
constexpr std::string_view wallTimeName = "wall";

/// The usage of a user's finished runs in one account, decayed up to `asOf`.
struct Usage {
    std::string account;
    std::string user;
    /// For fair-share, in billing TRES times seconds.
    double amount = 0;
    Time asOf;
    /// These two are kept only while there are associations, one of which may be for the partition or have a budget.
    std::string partition;
    std::vector<UsedTres> tres;
};

/// The usage of the finished runs that had a QOS, as their own or as their partition's.
struct QosUsage {
    std::string qos;
    Time asOf;
    std::vector<UsedTres> tres;
};

double usedSecondsOf(std::span<const UsedTres> used, std::string_view name);

/// Returns the half-life of a QOS's usage, or of an association's for null. 0 means that it doesn't decay.
Seconds halfLifeOf(const Qos* qos, const PriorityConfig& config);

/// Returns what is left of `amount` after it has decayed for `age`.
double decayed(double amount, Seconds age, Seconds halfLife);

/// Returns the usage from a constant `rate` over the last `length` seconds, with its older part decayed.
double accrued(double rate, Seconds length, Seconds halfLife);

/// Returns the first time after `now` at which PriorityUsageResetPeriod clears all usage: a midnight in the local zone.
std::optional<Time> nextUsageReset(const PriorityConfig& config, Time now);

} // namespace toroid
