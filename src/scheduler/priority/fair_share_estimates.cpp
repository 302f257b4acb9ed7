// SPDX-License-Identifier: GPL-3.0-only
// This file holds the part of ShareTree that works from kept totals.
#include "scheduler/priority/fair_share.h"
#include "scheduler/priority/share_formulas.h"

namespace toroid {

/// Adds the change, which is as of now, to the entry and to all above it.
void ShareTree::addKeptUsage(std::size_t entryIndex, const KeptUsage& change)
{
    for (bool isAboveRoot = false; !isAboveRoot; entryIndex = m_entries[entryIndex].parent) {
        auto& usage = m_entries[entryIndex].usage;
        const int runningJobs = usage.runningJobs + change.runningJobs;
        // Rounding errors must not leave a rate that no job has.
        usage = {m_state.now, keptAmountNow(usage) + change.amount, runningJobs > 0 ? usage.rate + change.rate : 0,
                 runningJobs, usage.ofSuspendedJobs + change.ofSuspendedJobs};
        isAboveRoot = entryIndex == 0;
    }
}

double ShareTree::keptAmountNow(const KeptUsage& usage) const
{
    const auto halfLife = m_state.config->priority.decayHalfLife;
    const auto age = m_state.now - usage.asOf;
    return age == Seconds() ? usage.amount : decayed(usage.amount, age, halfLife) + accrued(usage.rate, age, halfLife);
}

bool ShareTree::estimateAll()
{
    if (m_calculatedAt != m_state.now) {
        for (auto& entry : m_entries)
            estimateUsage(entry);
        m_isEstimated = true;
        calculateFromUsage();
        if (m_hasCloseLevels)
            calculate();
    }
    std::vector<double> factors;
    factors.reserve(m_entries.size());
    for (const auto& entry : m_entries)
        factors.push_back(entry.share.factor);
    // Only Fair Tree's estimates are exact.
    const bool areSame = m_state.config->priority.fairTree && factors == m_lastFactors;
    m_lastFactors = std::move(factors);
    return !areSame;
}

void ShareTree::estimateUsage(Entry& entry) const
{
    entry.share.rawUsage = keptAmountNow(entry.usage) + entry.usage.ofSuspendedJobs;
}

std::optional<ShareTree::Estimate> ShareTree::estimateFactorOf(const Job& job)
{
    const auto userIndex = userOf(job);
    const bool fairTree = m_state.config->priority.fairTree;
    if (m_calculatedAt == m_state.now)
        return Estimate{m_entries[userIndex].share.factor, m_isEstimated && !fairTree ? maxRelativeError() : 0};
    if (!m_entries[userIndex].isUser())
        return std::nullopt;
    m_calculatedAt.reset();
    EntryIndexes path{userIndex};
    for (auto above = m_entries[userIndex].parent; above != 0; above = m_entries[above].parent) {
        if (m_entries[above].share.rawShares)
            path.push_back(above);
    }
    std::ranges::reverse(path);
    estimateUsage(m_entries[0]);
    if (fairTree) {
        const auto userRank = estimateRank(path);
        return userRank ? std::optional(Estimate{fractionOfWhole(*userRank, m_entries[0].userCount)}) : std::nullopt;
    }
    EntryIndexes competitors;
    for (std::size_t parent = 0; const auto step : path)
        estimateSharesUnder(std::exchange(parent, step), competitors);
    return Estimate{m_entries[userIndex].share.factor, m_entries[0].share.rawUsage > 0 ? maxRelativeError() : 0};
}

/// Appends the account's competitors, and sets their shares from the kept usage.
void ShareTree::estimateSharesUnder(std::size_t entryIndex, EntryIndexes& competitors)
{
    const auto firstNew = competitors.size();
    appendCompetitorsUnder(entryIndex, competitors);
    const auto added = std::span(competitors).subspan(firstNew);
    const double allShares = sharesOf(added);
    for (const auto competitor : added) {
        estimateUsage(m_entries[competitor]);
        applyShareFormula(m_entries[competitor].share, m_entries[entryIndex].share, allShares,
                          m_entries[0].share.rawUsage, m_state.config->priority);
    }
}

/// Follows rank() down one path, and only counts the users in the branches that it would visit first.
std::optional<int> ShareTree::estimateRank(const EntryIndexes& path)
{
    int nextRank = m_entries[0].userCount;
    // A user who ties with an account shares the rank of its first user.
    std::optional<int> sharedRank;
    EntryIndexes tiedAccounts{0};
    EntryIndexes siblings;
    for (const auto step : path) {
        siblings.clear();
        for (const auto tied : std::exchange(tiedAccounts, {}))
            estimateSharesUnder(tied, siblings);
        const double level = m_entries[step].share.levelFairShare;
        int tiedUsers = 0;
        for (const auto sibling : siblings) {
            const auto& entry = m_entries[sibling];
            if (sibling != step && areTooCloseToRank(entry.share, m_entries[step].share, maxRelativeError()))
                return std::nullopt;
            if (entry.share.levelFairShare > level) {
                nextRank -= entry.userCount;
                sharedRank.reset();
            } else if (entry.share.levelFairShare == level && entry.isUser()) {
                ++tiedUsers;
            } else if (entry.share.levelFairShare == level) {
                tiedAccounts.push_back(sibling);
            }
        }
        if (tiedUsers > 0)
            sharedRank = sharedRank.value_or(nextRank);
        nextRank -= tiedUsers;
    }
    return sharedRank;
}

/// accrued() subtracts two numbers that differ by one second's decay, so its error grows with the half-life.
double ShareTree::maxRelativeError() const
{
    constexpr double errorPerSecondOfHalfLife = 1e-13;
    constexpr Seconds shortestHalfLife = std::chrono::days(1);
    return errorPerSecondOfHalfLife
           * static_cast<double>(std::max(m_state.config->priority.decayHalfLife, shortestHalfLife).count());
}

} // namespace toroid
