// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// One line of sshare.
struct Share {
    std::string account;
    /// Empty for the account itself.
    std::string user;
    /// 0 for root.
    int depth = 0;
    /// Absent for `Fairshare=parent`.
    std::optional<int> rawShares;
    double normalisedShares = 0;
    /// In billing-seconds, decayed, with that of running jobs.
    double rawUsage = 0;
    double normalisedUsage = 0;
    double effectiveUsage = 0;
    double levelFairShare = 0;
    /// From 0 to 1; only users have one.
    double factor = 0;
};

/// The account tree, depth first, at the state's time. Users who have jobs or usage but no association are put in
/// with one share, under their job's account or else under root, so that fair-share works without an accounts file.
std::vector<Share> fairShares(const ClusterState& state);

/// The factor that the job's user would have once the job was in the state.
double fairShareOfNewcomer(const Job& job, const ClusterState& state);

/// The account under which the tree keeps a job of this account.
std::string_view shareAccountOf(std::string_view account);

} // namespace toroid
