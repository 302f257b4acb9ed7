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

/// Returns whether the job may get more than it waits for, and that could bring it within the limit.
bool mayGrowInto(const LimitRule& rule, const JobRequest& request, const JobSize& size)
{
    if (rule.measure != LimitMeasure::TresPerNode && rule.measure != LimitMeasure::MinimumTres)
        return false;
    const auto isJobWide = [](const GresRequest& gres) { return gres.per == GresRequest::Per::Job && gres.count > 1; };
    const bool maySpread = request.tasks > size.nodes || std::ranges::any_of(request.gres, isJobWide);
    if (rule.measure == LimitMeasure::MinimumTres && request.exclusive)
        return true;
    const bool isSameOnEachNode =
        rule.quantity.kind() == LimitedQuantity::Kind::Gres && rule.measure == LimitMeasure::TresPerNode
        && std::ranges::count(request.gres, GresRequest::Per::Node, &GresRequest::per) == std::ssize(request.gres);
    return !isSameOnEachNode && (request.maxNodes > 0 ? request.maxNodes > size.computeNodes : maySpread);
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
    addChecks(terms.size, true);
}

void JobLimits::addChecks(const JobSize& size, bool mayGrow)
{
    const bool mayShareNodes = m_counter->config().select.sharesNodes() && !m_request->exclusive;
    for (const auto& rule : m_limits->rules) {
        const auto maxTotal = maxTotalUnder(rule, size);
        if (!maxTotal || (rule.total == nullptr && *maxTotal >= 0) || (mayGrow && mayGrowInto(rule, *m_request, size)))
            continue;
        m_checks.push_back({*maxTotal >= 0 ? rule.total : &emptyLimitTotal(), *maxTotal, &rule.reason,
                            mayShareNodes && rule.countsNodes() && *maxTotal >= 0 ? size.nodes : 0});
        if (*maxTotal < 0)
            break;
    }
}

JobLimits JobLimits::withSize(const JobSize& size) const
{
    auto limits = *this;
    limits.m_checks.clear();
    limits.addChecks(size, false);
    return limits;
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

Bitset JobLimits::countedNodes() const
{
    Bitset nodes;
    if (!limitsNodes())
        return nodes;
    for (const auto& rule : m_limits->rules) {
        if (rule.isInForce && rule.countsNodes() && rule.total != nullptr)
            nodes |= rule.total->nodes();
    }
    return nodes;
}

bool JobLimits::isStoppedBeforePlacement(const JobSize& size) const
{
    const auto limit = check(size);
    return limit && limit->rule->quantity.kind() == LimitedQuantity::Kind::Jobs;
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

std::optional<BrokenLimit> JobLimits::checkPermanent(const JobSize& size) const
{
    if (m_limits == nullptr)
        return std::nullopt;
    for (const auto& rule : m_limits->rules) {
        if (const auto maxTotal = maxTotalUnder(rule, size); maxTotal && *maxTotal < 0)
            return BrokenLimit{rule.reason, &rule, amountUnder(rule, size, m_shortestTime), *maxTotal};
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
