// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/limit_total.h"

#include <cmath>
#include <unordered_set>

namespace toroid {
namespace {

Seconds usageUpdatePeriod(const ClusterState& state)
{
    return std::max(state.config->priority.calculationPeriod, Seconds(1));
}

} // namespace

void LimitTotal::countNodes(const Bitset& nodes, int sign)
{
    amount -= std::ssize(jobsOnNode);
    for (const int node : nodes) {
        const auto jobCount = jobsOnNode[node] += sign;
        if (jobCount == 0)
            jobsOnNode.erase(node);
    }
    amount += std::ssize(jobsOnNode);
}

Bitset LimitTotal::nodes() const
{
    Bitset used;
    for (const auto& [node, jobs] : jobsOnNode)
        used.insert(node);
    return used;
}

Time lastUsageUpdate(const ClusterState& state)
{
    return state.now - (state.now - state.origin) % usageUpdatePeriod(state);
}

Time usageUpdateFrom(Time time, const ClusterState& state)
{
    return roundedUp(std::max(time, state.now + Seconds(1)), usageUpdatePeriod(state), state.origin);
}

std::int64_t tresSeconds(std::int64_t amount, double seconds)
{
    constexpr double largestTerm = 0x1p52;
    return std::llround(std::min(static_cast<double>(amount) * seconds, largestTerm));
}

Seconds countedTimeLimit(Seconds timeLimit)
{
    return timeLimit >= unlimited ? std::chrono::days(365) : timeLimit;
}

std::int64_t timedAmountOf(const LimitRule& rule, const Job& job, const JobTerms& terms, std::int64_t tresAmount,
                           Time asOf, const ClusterConfig& config)
{
    // Only priority/multifactor keeps track of the time that jobs have run.
    const auto elapsed = config.priority.multifactor ? std::max(job.elapsed(asOf), Seconds()) : Seconds();
    double seconds = 0;
    if (rule.measure == LimitMeasure::Budget) {
        const auto uncharged = rule.scope.qos != nullptr ? job.elapsedAtQosReset : job.elapsedAtUsageReset;
        seconds += accrued(1, std::max(elapsed - uncharged, Seconds()), halfLifeOf(rule.scope.qos, config.priority));
    }
    if (rule.measure == LimitMeasure::RemainingTime || (config.accounting.enforceSafe && !rule.isWall()))
        seconds += static_cast<double>(std::max(countedTimeLimit(terms.timeLimit) - elapsed, Seconds()).count());
    return tresSeconds(tresAmount, seconds * usageFactorOf(terms, config));
}

std::set<std::size_t> usageRecordsOf(const LimitScope& scope, const ClusterState& state)
{
    std::set<std::size_t> records;
    if (scope.qos != nullptr) {
        if (const auto record = state.findQosUsage(scope.qos->name))
            records.insert(*record);
        return records;
    }
    const auto& accounting = state.config->accounting;
    const auto& owner = *scope.association;
    std::unordered_set<std::string_view> accounts{owner.account};
    for (const auto& association : owner.user.empty() ? accounting.associations : std::span<const Association>()) {
        if (association.user.empty() && accounts.contains(association.parent))
            accounts.insert(association.account);
    }
    for (std::size_t record = 0; record < state.usage.size(); ++record) {
        const auto& usage = state.usage[record];
        if (owner.user.empty() ? accounts.contains(usage.account)
                               : usage.user == owner.user
                                     && accounting.findForJob(usage.account, usage.user, usage.partition) == &owner)
            records.insert(records.end(), record);
    }
    return records;
}

std::int64_t recordedAmountOf(const LimitRule& rule, std::size_t record, Time asOf, const ClusterState& state)
{
    const auto* qos = rule.scope.qos;
    const auto& used = qos != nullptr ? state.qosUsage[record].tres : state.usage[record].tres;
    const auto age = asOf - (qos != nullptr ? state.qosUsage[record].asOf : state.usage[record].asOf);
    const double seconds = usedSecondsOf(used, rule.isWall() ? wallTimeName : rule.quantity.tres());
    return tresSeconds(1, decayed(seconds, std::max(age, Seconds()), halfLifeOf(qos, state.config->priority)));
}

std::optional<Time> earliestFallTo(std::int64_t amount, const LimitTotal& total, const ClusterState& state)
{
    const auto& priority = state.config->priority;
    const bool isBudget = total.rule->measure == LimitMeasure::Budget;
    const auto halfLife = static_cast<double>(halfLifeOf(total.rule->scope.qos, priority).count());
    if (amount < 0 || !priority.multifactor || (isBudget ? halfLife == 0 : total.rate == 0))
        return std::nullopt;
    // The total is rounded, so it reaches an amount half a unit early.
    const double target = static_cast<double>(amount) + 0.5;
    const auto present = static_cast<double>(total.amount);
    const double seconds =
        isBudget ? halfLife * std::log2(present / target) : (present - target) / static_cast<double>(total.rate);
    if (seconds > static_cast<double>(longestDuration.count()))
        return std::nullopt;
    return usageUpdateFrom(lastUsageUpdate(state) + Seconds(std::llround(std::max(seconds, 0.0))), state);
}

} // namespace toroid
