// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// One limit of a QOS or an association, and how much of it someone uses.
struct LimitUse {
    enum class Unit : std::uint8_t { Count, Megabytes, Minutes };

    /// Where the limit is set: in `qos`, or else in the association of `account`, `user` and `partition`.
    struct Owner {
        std::string qos;
        std::string account;
        std::string user;
        std::string partition;

        /// Returns `QOS normal`, `account physics` or `ann in physics`.
        [[nodiscard]] std::string name() const;
        auto operator<=>(const Owner&) const = default;
    };

    Owner owner;
    /// sacctmgr's key, such as `MaxTRESPerUser`, and the TRES if the key takes those.
    std::string key;
    std::string tres;
    /// For a QOS's limit on each user or on each account, whose use this is. Both are empty if nobody has jobs there.
    std::string user;
    std::string account;
    Unit unit = Unit::Count;
    std::int64_t bound = 0;
    /// A limit on each single job has no use.
    std::optional<std::int64_t> used;
    /// The waiting jobs that this limit stops first, and those among them that break it alone.
    std::vector<JobId> stoppedJobs;
    std::vector<JobId> jobsThatNeverFit;

    [[nodiscard]] double usedFraction() const;
    /// Returns the user, the account or the QOS whose jobs count.
    [[nodiscard]] std::string subject() const;
    /// Returns `MaxJobs` or `MaxTRESPerUser gres/gpu`.
    [[nodiscard]] std::string title() const { return tres.empty() ? key : key + ' ' + tres; }
    /// Writes an amount as sacctmgr takes it.
    [[nodiscard]] std::string format(std::int64_t amount) const;
    /// Returns the sacctmgr line that gives the limit this value.
    [[nodiscard]] Words commandToSet(const std::string& value) const;
};

/// Lists all limits, with those that stop the most jobs first, and then the fullest. Use is counted even where limits
/// aren't enforced, but they then stop no job.
std::vector<LimitUse> limitUses(const ClusterState& state);

} // namespace toroid
