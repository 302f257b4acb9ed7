// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/fair_share.h"

#include "scheduler/priority/share_formulas.h"

namespace toroid {
namespace {

constexpr std::string_view rootAccount = "root";

} // namespace

ShareTree::ShareTree(const ClusterState& state)
    : m_state(state)
{
    m_entries.push_back({.share = {.account = std::string(rootAccount),
                                   .normalisedShares = 1,
                                   .normalisedUsage = 1,
                                   .effectiveUsage = 1},
                         .usage = {state.now}});
    m_accounts = {{std::string(rootAccount), 0}, {"", 0}};
    for (const auto& existing : state.config->accounting.associations) {
        const auto entryIndex = existing.user.empty() ? account(existing.account, existing.parent)
                                                      : addUser(existing.account, existing.user);
        m_entries[entryIndex].share.partition = existing.partition;
        if (entryIndex != 0)
            m_entries[entryIndex].share.rawShares = existing.shares;
        addReferences(entryIndex, 1);
    }
    for (const auto& usage : state.usage) {
        const auto entryIndex = user(usage.account, usage.user, usage.partition);
        addReferences(entryIndex, 1);
        addKeptUsage(entryIndex, {.amount = keptAmountNow({usage.asOf, usage.amount})});
    }
    for (const auto* ids : {&state.index.running, &state.index.suspended, &state.index.queue}) {
        for (const JobId id : *ids)
            count(state.job(id), 1);
    }
}

std::size_t ShareTree::add(std::string_view account, std::string_view user, std::size_t parent)
{
    const auto entryIndex = m_entries.size();
    const int depth = m_entries[parent].share.depth + 1;
    m_entries.push_back({{std::string(account), std::string(user), depth, 1}, parent, {}, {m_state.now}});
    m_entries[parent].children.push_back(entryIndex);
    m_calculatedAt.reset();
    return entryIndex;
}

std::size_t ShareTree::account(const std::string& name, const std::string& parent)
{
    if (const auto existing = m_accounts.find(name); existing != m_accounts.end())
        return existing->second;
    const auto entryIndex = add(name, {}, account(parent));
    return m_accounts[name] = entryIndex;
}

std::size_t ShareTree::userOf(const Job& job)
{
    const auto& options = job.terms.candidatePartitions;
    return user(job.terms.account, job.request->user,
                options.empty() ? job.terms.partition : options.front().partition);
}

/// Takes the association for the partition, or else the one for all partitions, or else any in the account.
std::size_t ShareTree::user(const std::string& accountName, const std::string& name, std::string_view partition)
{
    if (name.empty())
        return account(accountName);
    std::optional<std::size_t> found;
    for (const auto entryIndex : m_users[name]) {
        const auto& share = m_entries[entryIndex].share;
        if (share.account != shareAccountOf(accountName))
            continue;
        if (share.partition == partition)
            return entryIndex;
        if (!found || share.partition.empty())
            found = entryIndex;
    }
    return found ? *found : addUser(accountName, name);
}

std::size_t ShareTree::addUser(const std::string& accountName, const std::string& name)
{
    const auto entryIndex = add(shareAccountOf(accountName), name, account(accountName));
    m_users[name].push_back(entryIndex);
    for (auto above = entryIndex; above != 0; above = m_entries[above].parent)
        ++m_entries[above].userCount;
    ++m_entries[0].userCount;
    ++m_obsoleteUserCount;
    return entryIndex;
}

void ShareTree::addReferences(std::size_t entryIndex, int count)
{
    auto& entry = m_entries[entryIndex];
    const bool wasObsolete = entry.references == 0;
    entry.references += count;
    if (entry.isUser())
        m_obsoleteUserCount += (entry.references == 0 ? 1 : 0) - (wasObsolete ? 1 : 0);
}

void ShareTree::count(const Job& job, int sign)
{
    if (job.isFinished())
        return;
    const auto entryIndex = userOf(job);
    addReferences(entryIndex, sign);
    if (job.isPending())
        return;
    const double usage = sign * usageOf(job, m_state);
    if (job.isSuspended())
        addKeptUsage(entryIndex, {.ofSuspendedJobs = usage});
    else
        addKeptUsage(entryIndex,
                     {.amount = usage, .rate = sign * usageRateOf(job, *m_state.config), .runningJobs = sign});
    if (usage != 0)
        m_calculatedAt.reset();
}

void ShareTree::countEnd(const Job& job)
{
    if (!job.started)
        return;
    const auto entryIndex = userOf(job);
    addReferences(entryIndex, 1);
    addKeptUsage(entryIndex, {.amount = usageOf(job, m_state)});
    m_calculatedAt.reset();
}

double ShareTree::factorOf(const Job& job)
{
    const auto entryIndex = userOf(job);
    calculate();
    return m_entries[entryIndex].share.factor;
}

std::vector<Share> ShareTree::shares()
{
    calculate();
    std::vector<Share> list;
    appendShares(0, list);
    return list;
}

void ShareTree::calculate()
{
    if (m_calculatedAt == m_state.now && !m_isEstimated)
        return;
    addUpUsage();
    m_isEstimated = false;
    calculateFromUsage();
}

void ShareTree::calculateFromUsage()
{
    m_calculatedAt = m_state.now;
    m_hasCloseLevels = false;
    distributeShares(0);
    if (m_state.config->priority.fairTree) {
        m_nextRank = m_rank = m_entries[0].userCount;
        EntryIndexes competitors;
        appendCompetitorsUnder(0, competitors);
        rank(std::move(competitors), false);
    }
}

/// The sums are made afresh and in a fixed order, so that their rounding depends on the state alone.
void ShareTree::addUpUsage()
{
    for (auto& entry : m_entries)
        entry.share.rawUsage = 0;
    const auto charge = [&](std::size_t entryIndex, double amount) {
        for (; entryIndex != 0; entryIndex = m_entries[entryIndex].parent)
            m_entries[entryIndex].share.rawUsage += amount;
        m_entries[0].share.rawUsage += amount;
    };
    for (const auto& usage : m_state.usage) {
        charge(user(usage.account, usage.user, usage.partition),
               decayed(usage.amount, m_state.now - usage.asOf, m_state.config->priority.decayHalfLife));
    }
    for (const auto* started : {&m_state.index.running, &m_state.index.suspended}) {
        for (const JobId id : *started) {
            const auto& job = m_state.job(id);
            charge(userOf(job), usageOf(job, m_state));
        }
    }
}

/// Appends the entries that divide this account's shares. An account with `Fairshare=parent` is replaced by its
/// children.
void ShareTree::appendCompetitorsUnder(std::size_t entryIndex, EntryIndexes& competitors) const
{
    for (const auto child : m_entries[entryIndex].children) {
        if (m_entries[child].isUser() || m_entries[child].share.rawShares)
            competitors.push_back(child);
        else
            appendCompetitorsUnder(child, competitors);
    }
}

double ShareTree::sharesOf(std::span<const std::size_t> competitors) const
{
    double allShares = 0;
    for (const auto competitor : competitors)
        allShares += m_entries[competitor].share.rawShares.value_or(0);
    return allShares;
}

void ShareTree::distributeShares(std::size_t entryIndex)
{
    EntryIndexes competitors;
    appendCompetitorsUnder(entryIndex, competitors);
    distributeSharesAmong(m_entries[entryIndex].children, m_entries[entryIndex].share, sharesOf(competitors));
}

void ShareTree::distributeSharesAmong(const EntryIndexes& children, const Share& parentShare, double allShares)
{
    for (const auto child : children) {
        auto& share = m_entries[child].share;
        applyShareFormula(share, parentShare, allShares, m_entries[0].share.rawUsage, m_state.config->priority);
        if (share.rawShares)
            distributeShares(child);
        else
            distributeSharesAmong(m_entries[child].children, parentShare, allShares);
    }
}

/// Ranks users as Fair Tree does, the most underserved first. Users who tie share a rank, accounts that tie are
/// merged, and a user who ties with an account shares the rank of its first user.
void ShareTree::rank(EntryIndexes siblings, bool firstIsTied)
{
    const auto levelOf = [&](std::size_t entryIndex) { return m_entries[entryIndex].share.levelFairShare; };
    std::ranges::sort(siblings, std::greater(), levelOf);
    const auto areTooClose = [&](std::size_t first, std::size_t second) {
        return areTooCloseToRank(m_entries[first].share, m_entries[second].share, maxRelativeError());
    };
    m_hasCloseLevels = m_hasCloseLevels || std::ranges::adjacent_find(siblings, areTooClose) != siblings.end();
    bool tied = firstIsTied;
    for (auto next = siblings.begin(); next != siblings.end(); tied = false) {
        EntryIndexes childEntries;
        for (const double level = levelOf(*next); next != siblings.end() && levelOf(*next) == level; ++next) {
            if (!m_entries[*next].isUser()) {
                appendCompetitorsUnder(*next, childEntries);
                continue;
            }
            m_rank = std::exchange(tied, true) ? m_rank : m_nextRank;
            --m_nextRank;
            m_entries[*next].share.factor = fractionOfWhole(m_rank, m_entries[0].userCount);
        }
        rank(std::move(childEntries), tied);
    }
}

void ShareTree::appendShares(std::size_t entryIndex, std::vector<Share>& shares) const
{
    shares.push_back(m_entries[entryIndex].share);
    auto children = m_entries[entryIndex].children;
    std::ranges::sort(children, {}, [&](std::size_t child) {
        const auto& share = m_entries[child].share;
        return std::tuple(share.user.empty(), std::string_view(share.account), std::string_view(share.user),
                          std::string_view(share.partition));
    });
    for (const auto child : children)
        appendShares(child, shares);
}

std::vector<Share> fairShares(const ClusterState& state)
{
    return ShareTree(state).shares();
}

std::string_view shareAccountOf(std::string_view account)
{
    return account.empty() ? rootAccount : account;
}

} // namespace toroid
