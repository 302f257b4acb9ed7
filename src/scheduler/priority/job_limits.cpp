// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/job_limits.h"

#include "scheduler/priority/limit_text.h"
#include "scheduler/priority/limits.h"

namespace toroid {
namespace {

/// The total of the limits on each job.
const LimitTotal& emptyLimitTotal()
{
    static const LimitTotal total;
    return total;
}

/// Whether more nodes could bring a job within the limit.
bool favoursMoreNodes(const LimitRule& rule)
{
    return rule.measure == LimitMeasure::TresPerNode || rule.measure == LimitMeasure::MinimumTres;
}

} // namespace

std::string BrokenLimit::detail() const
{
    return describeLimit(*rule, requested, rule->used());
}

JobLimits::JobLimits(const LimitCounter& counter, const UserLimits& limits, const JobRequest& request,
                     const JobTerms& terms)
    : m_counter(&counter)
    , m_limits(&limits)
    , m_request(&request)
    , m_billing(terms.billing)
    , m_shortestTime(std::min(!request.timeLimit && limits.hasNoDefaultTime ? unlimited : terms.timeLimit,
                              request.minTime.value_or(unlimited)))
{
    const auto& config = counter.config();
    if (!terms.isExemptFromWallLimits)
        m_wallTime = minTimeSatisfiesMaxWall(config) ? m_shortestTime : terms.timeLimit;
    const bool mayShareNodes = config.select.sharesNodes() && !request.exclusive;
    const bool mayGrow = request.maxNodes > terms.size.computeNodes;
    for (const auto& rule : limits.rules) {
        const auto maxTotal = maxTotalUnder(rule, terms.size);
        if (!maxTotal || (mayGrow && favoursMoreNodes(rule)) || (rule.total == nullptr && *maxTotal >= 0))
            continue;
        m_checks.push_back({*maxTotal >= 0 ? rule.total : &emptyLimitTotal(), *maxTotal, &rule.reason,
                            mayShareNodes && rule.countsNodes() && *maxTotal >= 0 ? terms.size.nodes : 0});
        if (*maxTotal < 0)
            break;
    }
}

bool JobLimits::mayShareEnoughNodes(const Check& check) const
{
    const auto nodesToShare = check.total->amount - check.maxTotal;
    return nodesToShare <= check.shareableNodes && nodesToShare <= m_counter->nodesWithRoomIn(*check.total);
}

const std::string* JobLimits::reasonToShareNodes() const
{
    for (const auto& check : m_checks) {
        if (check.shareableNodes > 0 && check.total->amount > check.maxTotal)
            return check.reason;
    }
    return nullptr;
}

bool JobLimits::isRestrictedBy(const CountedRule& rule) const
{
    return rule.isInForce && rule.measure != LimitMeasure::SubmittedJobs && rule.measure != LimitMeasure::AccruingJobs
           && (m_wallTime || !rule.isWall())
           && (rule.measure == LimitMeasure::MinimumTres || m_request->exclusive
               || !rule.quantity.isTypeNotNamedBy(*m_request));
}

std::int64_t JobLimits::amountUnder(const CountedRule& rule, const JobSize& size, Seconds time) const
{
    if (rule.isWall())
        return tresSeconds(1, static_cast<double>(m_wallTime.value_or(time).count()) * m_limits->timeFactor);
    const auto amount = rule.quantity.amountOf(*m_request, size, m_billing);
    if (rule.countsTime())
        return tresSeconds(amount, static_cast<double>(countedTimeLimit(time).count()) * m_limits->timeFactor);
    return rule.measure == LimitMeasure::TresPerNode ? amount / std::max(size.computeNodes, 1) : amount;
}

std::optional<std::int64_t> JobLimits::maxTotalFor(const CountedRule& rule, std::int64_t amount) const
{
    if (rule.measure == LimitMeasure::MinimumTres)
        return amount - rule.bound;
    // Without `safe`, any job starts while something is left of a budget, and none afterwards.
    if (rule.measure == LimitMeasure::Budget && !m_counter->config().accounting.enforceSafe)
        return amount > 0 || rule.bound > 0 ? std::optional(rule.bound - 1) : std::nullopt;
    return amount > 0 ? std::optional(rule.bound - amount) : std::nullopt;
}

std::optional<std::int64_t> JobLimits::maxTotalUnder(const CountedRule& rule, const JobSize& size) const
{
    return isRestrictedBy(rule) ? maxTotalFor(rule, amountUnder(rule, size, m_shortestTime)) : std::nullopt;
}

std::optional<BrokenLimit> JobLimits::check(const JobSize& size, const Bitset& nodes, Seconds time) const
{
    if (m_limits == nullptr)
        return std::nullopt;
    for (const auto& rule : m_limits->rules) {
        if (!isRestrictedBy(rule))
            continue;
        const auto amount = amountUnder(rule, size, time);
        auto maxTotal = maxTotalFor(rule, amount);
        if (!maxTotal || rule.used() <= *maxTotal)
            continue;
        if (rule.countsNodes() && rule.total != nullptr && !nodes.empty())
            *maxTotal += (nodes & rule.total->nodes()).count();
        const bool ignoresRequest = rule.measure == LimitMeasure::Budget && !m_counter->config().accounting.enforceSafe;
        if (rule.used() > *maxTotal)
            return BrokenLimit{rule.reason, &rule, ignoresRequest && rule.bound > 0 ? 0 : amount, *maxTotal};
    }
    return std::nullopt;
}

std::optional<BrokenLimit> JobLimits::checkAlone(const CountedRule& rule, const JobSize& size) const
{
    if (!isRestrictedBy(rule))
        return std::nullopt;
    // The UsageFactor plays no part at submission.
    const auto time = rule.isWall() ? m_wallTime.value_or(m_shortestTime) : countedTimeLimit(m_shortestTime);
    const auto amount = rule.countsTime() ? tresSeconds(rule.quantity.amountOf(*m_request, size, m_billing),
                                                        static_cast<double>(time.count()))
                                          : amountUnder(rule, size, m_shortestTime);
    const auto room = rule.measure == LimitMeasure::MinimumTres ? amount - rule.bound : rule.bound - amount;
    return room < 0 ? std::optional(BrokenLimit{rule.reason, &rule, amount, room}) : std::nullopt;
}

Seconds JobLimits::allowedTimeLimit(Seconds wanted, const Allocation& allocation) const
{
    return m_limits != nullptr && wanted > m_shortestTime && check(allocation.size, allocation.resources.nodes, wanted)
               ? m_shortestTime
               : wanted;
}

} // namespace toroid
