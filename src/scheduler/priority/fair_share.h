// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// A Share is one line of sshare.
struct Share {
    std::string account;
    /// The user is empty on an account's own line.
    std::string user;
    /// The root account has depth 0.
    int depth = 0;
    /// There are no raw shares with `Fairshare=parent`.
    std::optional<int> rawShares;
    double normalisedShares = 0;
    /// The usage is in billing-seconds after decay, and includes running jobs.
    double rawUsage = 0;
    double normalisedUsage = 0;
    double effectiveUsage = 0;
    double levelFairShare = 0;
    /// The factor is between 0 and 1. Only users have one.
    double factor = 0;
};

/// Returns the account tree, depth first, at the state's time. A user with jobs or usage but no association gets one
/// share, under the job's account or else under root, so that fair-share works without an accounts file.
std::vector<Share> fairShares(const ClusterState& state);

/// Returns the factor that the job's user would have after submitting it.
double fairShareOfNewJob(const Job& job, const ClusterState& state);

/// Returns the account's name in the tree, which is root for a job without an account.
std::string_view shareAccountOf(std::string_view account);

} // namespace toroid
