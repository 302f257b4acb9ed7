// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/fair_share.h"

#include <cmath>

namespace toroid {
namespace {

constexpr std::string_view rootAccount = "root";
constexpr double infinite = std::numeric_limits<double>::infinity();

double fractionOfWhole(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/// Calculates fair-share for the tree of accounts and users.
class ShareTree {
public:
    explicit ShareTree(const ClusterState& state)
        : m_state(state)
    {
        m_entries.push_back({.share = {.account = std::string(rootAccount)}});
        m_indexByName[{rootAccount, {}}] = 0;
        for (const auto& existing : state.config->accounting.associations) {
            const auto entryIndex = existing.user.empty() ? account(existing.account, existing.parent)
                                                          : user(existing.account, existing.user);
            if (entryIndex != 0)
                m_entries[entryIndex].share.rawShares = existing.shares;
        }
        for (const auto& usage : state.usage) {
            charge(user(usage.account, usage.user),
                   decayed(usage.amount, state.now - usage.asOf, state.config->priority.decayHalfLife));
        }
        for (const auto* started : {&state.index.running, &state.index.suspended}) {
            for (const JobId id : *started)
                charge(findOrAddUserOf(state.job(id)), usageOf(state.job(id), state));
        }
        for (const JobId id : state.index.queue)
            findOrAddUserOf(state.job(id));
    }

    /// The job must outlive the tree.
    std::size_t findOrAddUserOf(const Job& job) { return user(job.terms.account, job.request->user); }

    void calculate()
    {
        auto& root = m_entries[0].share;
        root.normalisedShares = root.normalisedUsage = root.effectiveUsage = 1;
        distributeShares(0);
        if (m_state.config->priority.fairTree) {
            m_userCount = std::ranges::count_if(m_entries, [](const Entry& entry) { return entry.isUser(); });
            m_nextRank = m_rank = m_userCount;
            rank(competitorsUnder(0), false);
        }
    }

    [[nodiscard]] double factorAt(std::size_t entryIndex) const { return m_entries[entryIndex].share.factor; }

    void appendShares(std::size_t entryIndex, std::vector<Share>& shares) const
    {
        shares.push_back(m_entries[entryIndex].share);
        auto children = m_entries[entryIndex].children;
        std::ranges::sort(children, {}, [&](std::size_t child) {
            const auto& share = m_entries[child].share;
            return std::tuple(share.user.empty(), std::string_view(share.account), std::string_view(share.user));
        });
        for (const auto child : children)
            appendShares(child, shares);
    }

private:
    using EntryIndexes = std::vector<std::size_t>;

    struct Entry {
        Share share;
        std::size_t parent = 0;
        EntryIndexes children;

        [[nodiscard]] bool isUser() const { return !share.user.empty(); }
    };

    std::size_t add(std::string_view account, std::string_view user, std::size_t parent)
    {
        const auto entryIndex = m_entries.size();
        const int depth = m_entries[parent].share.depth + 1;
        m_entries.push_back({{std::string(account), std::string(user), depth, 1}, parent});
        m_entries[parent].children.push_back(entryIndex);
        return m_indexByName[{account, user}] = entryIndex;
    }

    /// account() and user() find an entry, and add it if it is missing.
    std::size_t account(std::string_view name, std::string_view parent = {})
    {
        const auto existing = m_indexByName.find({shareAccountOf(name), {}});
        return existing != m_indexByName.end() ? existing->second : add(name, {}, account(parent));
    }

    std::size_t user(std::string_view accountName, std::string_view name)
    {
        const auto existing = m_indexByName.find({shareAccountOf(accountName), name});
        return existing != m_indexByName.end() ? existing->second
                                               : add(shareAccountOf(accountName), name, account(accountName));
    }

    void charge(std::size_t entryIndex, double amount)
    {
        for (; entryIndex != 0; entryIndex = m_entries[entryIndex].parent)
            m_entries[entryIndex].share.rawUsage += amount;
        m_entries[0].share.rawUsage += amount;
    }

    /// Returns the entries that divide this account's shares. An account with `Fairshare=parent` is replaced by its
    /// children.
    [[nodiscard]] EntryIndexes competitorsUnder(std::size_t entryIndex) const
    {
        EntryIndexes competitors;
        for (const auto child : m_entries[entryIndex].children) {
            if (m_entries[child].isUser() || m_entries[child].share.rawShares)
                competitors.push_back(child);
            else
                std::ranges::copy(competitorsUnder(child), std::back_inserter(competitors));
        }
        return competitors;
    }

    void distributeShares(std::size_t entryIndex)
    {
        double allShares = 0;
        for (const auto competitor : competitorsUnder(entryIndex))
            allShares += m_entries[competitor].share.rawShares.value_or(0);
        distributeSharesAmong(m_entries[entryIndex].children, m_entries[entryIndex].share, allShares);
    }

    void distributeSharesAmong(const EntryIndexes& children, const Share& parentShare, double allShares)
    {
        for (const auto child : children) {
            auto& share = m_entries[child].share;
            const double shareFraction = fractionOfWhole(share.rawShares.value_or(0), allShares);
            share.normalisedUsage = fractionOfWhole(share.rawUsage, m_entries[0].share.rawUsage);
            if (m_state.config->priority.fairTree)
                applyFairTree(share, parentShare, shareFraction);
            else
                applyClassicFormula(share, parentShare, shareFraction);
            if (share.rawShares)
                distributeShares(child);
            else
                distributeSharesAmong(m_entries[child].children, parentShare, allShares);
        }
    }

    static void applyFairTree(Share& share, const Share& parentShare, double shareFraction)
    {
        share.normalisedShares = share.rawShares ? shareFraction : parentShare.normalisedShares;
        share.effectiveUsage = fractionOfWhole(share.rawUsage, parentShare.rawUsage);
        if (share.rawShares == 0)
            share.levelFairShare = 0;
        else
            share.levelFairShare =
                share.rawShares && share.effectiveUsage > 0 ? shareFraction / share.effectiveUsage : infinite;
    }

    static void applyClassicFormula(Share& share, const Share& parentShare, double shareFraction)
    {
        const double ownUsage = share.normalisedUsage;
        share.normalisedShares = parentShare.normalisedShares * (share.rawShares ? shareFraction : 1);
        if (parentShare.depth == 0)
            share.effectiveUsage = ownUsage;
        else
            share.effectiveUsage =
                ownUsage + (parentShare.effectiveUsage - ownUsage) * (share.rawShares ? shareFraction : 1);
        if (!share.user.empty() && share.normalisedShares > 0)
            share.factor = std::exp2(-share.effectiveUsage / share.normalisedShares);
    }

    /// Ranks users as Fair Tree does, the most underserved first. Users who tie share a rank, accounts that tie are
    /// merged, and a user who ties with an account shares the rank of its first user.
    void rank(EntryIndexes siblings, bool firstIsTied)
    {
        const auto levelOf = [&](std::size_t entryIndex) { return m_entries[entryIndex].share.levelFairShare; };
        std::ranges::sort(siblings, std::greater(), levelOf);
        bool tied = firstIsTied;
        for (auto next = siblings.begin(); next != siblings.end(); tied = false) {
            EntryIndexes childEntries;
            for (const double level = levelOf(*next); next != siblings.end() && levelOf(*next) == level; ++next) {
                if (!m_entries[*next].isUser()) {
                    std::ranges::copy(competitorsUnder(*next), std::back_inserter(childEntries));
                    continue;
                }
                m_rank = std::exchange(tied, true) ? m_rank : m_nextRank;
                --m_nextRank;
                m_entries[*next].share.factor = static_cast<double>(m_rank) / static_cast<double>(m_userCount);
            }
            rank(std::move(childEntries), tied);
        }
    }

    const ClusterState& m_state;
    /// The first entry is the root account.
    std::vector<Entry> m_entries;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> m_indexByName;
    std::ptrdiff_t m_userCount = 0;
    std::ptrdiff_t m_rank = 0;
    std::ptrdiff_t m_nextRank = 0;
};

} // namespace

std::vector<Share> fairShares(const ClusterState& state)
{
    ShareTree tree(state);
    tree.calculate();
    std::vector<Share> shares;
    tree.appendShares(0, shares);
    return shares;
}

double fairShareOfNewJob(const Job& job, const ClusterState& state)
{
    ShareTree tree(state);
    const auto entryIndex = tree.findOrAddUserOf(job);
    tree.calculate();
    return tree.factorAt(entryIndex);
}

std::string_view shareAccountOf(std::string_view account)
{
    return account.empty() ? rootAccount : account;
}

} // namespace toroid
