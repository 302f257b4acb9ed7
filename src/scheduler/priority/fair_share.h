// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <unordered_map>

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
    /// Set for a user's association that holds in one partition only.
    std::string partition;
};

/// A ShareTree is the tree of accounts and users, and calculates their fair-share at the state's time. A user with jobs
/// or usage but no association gets one share, under the job's account or else under root, so that fair-share works
/// without an accounts file. The state must outlive the tree.
class ShareTree {
public:
    /// A factor, and how far from it the calculated one may be.
    struct Estimate {
        double factor = 0;
        double maxError = 0;
    };

    explicit ShareTree(const ClusterState& state);

    /// `sign` is -1 for a job that is about to change, and 1 for one that is new or has changed.
    void count(const Job& job, int sign);
    /// Call this for a job that has just ended, whose usage is now in ClusterState::usage.
    void countEnd(const Job& job);
    /// Returns whether a user without an association has neither jobs nor usage. The tree must then be built again.
    [[nodiscard]] bool hasObsoleteUser() const { return m_obsoleteUserCount > 0; }

    /// Returns the factor of the job's user, who needn't have a job yet. It adds up all running jobs, once for each
    /// moment.
    [[nodiscard]] double factorOf(const Job& job);
    /// Does the same from totals that are kept, and visits only the user's ancestors and their siblings. Returns
    /// nothing if rounding errors could change the user's rank.
    [[nodiscard]] std::optional<Estimate> estimateFactorOf(const Job& job);
    /// Estimates all factors at once, which is faster before many calls of estimateFactorOf() at one moment. Returns
    /// false if each user's is certainly the same as at the last call.
    bool estimateAll();
    /// Returns the whole tree, depth first.
    [[nodiscard]] std::vector<Share> shares();

private:
    using EntryIndexes = std::vector<std::size_t>;

    /// Usage as a function of time, which holds until a job below the entry starts or stops.
    struct KeptUsage {
        Time asOf;
        /// What decays: the usage of finished and running jobs, up to `asOf`.
        double amount = 0;
        /// What the running jobs add each second.
        double rate = 0;
        int runningJobs = 0;
        double ofSuspendedJobs = 0;
    };

    struct Entry {
        Share share;
        std::size_t parent = 0;
        EntryIndexes children;
        KeptUsage usage;
        /// The users at or below this entry.
        int userCount = 0;
        /// How many associations, usage records and unfinished jobs keep a user in the tree.
        int references = 0;

        [[nodiscard]] bool isUser() const { return !share.user.empty(); }
    };

    std::size_t add(std::string_view account, std::string_view user, std::size_t parent);
    std::size_t addUser(const std::string& accountName, const std::string& name);
    /// These three find an entry, and add it if it is missing.
    std::size_t account(const std::string& name, const std::string& parent = {});
    std::size_t user(const std::string& accountName, const std::string& name, std::string_view partition);
    std::size_t userOf(const Job& job);
    void addReferences(std::size_t entryIndex, int count);
    void addKeptUsage(std::size_t entryIndex, const KeptUsage& change);
    [[nodiscard]] double keptAmountNow(const KeptUsage& usage) const;
    void estimateUsage(Entry& entry) const;

    void calculate();
    void addUpUsage();
    void calculateFromUsage();
    [[nodiscard]] double sharesOf(std::span<const std::size_t> competitors) const;
    void distributeShares(std::size_t entryIndex);
    void distributeSharesAmong(const EntryIndexes& children, const Share& parentShare, double allShares);
    void appendCompetitorsUnder(std::size_t entryIndex, EntryIndexes& competitors) const;
    void rank(EntryIndexes siblings, bool firstIsTied);
    void appendShares(std::size_t entryIndex, std::vector<Share>& shares) const;

    void estimateSharesUnder(std::size_t entryIndex, EntryIndexes& competitors);
    [[nodiscard]] std::optional<int> estimateRank(const EntryIndexes& path);
    [[nodiscard]] double maxRelativeError() const;

    const ClusterState& m_state;
    /// The first entry is the root account.
    std::vector<Entry> m_entries;
    std::unordered_map<std::string, std::size_t> m_accounts;
    /// Each user has an entry for each of their associations.
    std::unordered_map<std::string, absl::InlinedVector<std::size_t, 2>> m_users;
    int m_obsoleteUserCount = 0;
    /// Set while all entries have their factors for this time. m_isEstimated says whether estimateAll() set them.
    std::optional<Time> m_calculatedAt;
    bool m_isEstimated = false;
    /// Set by rank() if it has compared levels that are too close for an estimate.
    bool m_hasCloseLevels = false;
    std::vector<double> m_lastFactors;
    int m_rank = 0;
    int m_nextRank = 0;
};

/// Returns the account tree, depth first, at the state's time.
std::vector<Share> fairShares(const ClusterState& state);

/// Returns the account's name in the tree, which is root for a job without an account.
std::string_view shareAccountOf(std::string_view account);

} // namespace toroid
