// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles_limits.h"

#include "forecast/obstacles.h"
#include "scheduler/plan/demand.h"
#include "scheduler/priority/candidate_filter.h"
#include "scheduler/priority/limit_text.h"
#include "scheduler/priority/preemption.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <ranges>

namespace toroid {
namespace {

/// Returns the words that select the scope in `sacctmgr modify`.
std::string sacctmgrTargetOf(const LimitScope& scope)
{
    if (scope.qos != nullptr)
        return "qos " + scope.qos->name;
    const auto& association = *scope.association;
    if (association.user.empty())
        return "account " + association.account;
    return fmt::format("user {} where Account={}{}", association.user, association.account,
                       association.partition.empty() ? "" : " Partition=" + association.partition);
}

/// Returns when enough of the jobs have reached their time limits. It takes them out of the counter.
std::optional<Time> timeWhenEnoughHaveEnded(const BrokenLimit& limit, const std::vector<JobId>& holders,
                                            LimitCounter& counter, const ClusterState& state)
{
    for (const JobId id : holders) {
        const auto& job = state.job(id);
        if (job.isSuspended() || job.deadline() > endOfTime)
            break;
        counter.count(job, -1);
        if (limit.rule->used() <= limit.maxTotal)
            return job.deadline();
    }
    return std::nullopt;
}

/// Returns the first update of usage at which the jobs have little enough time left.
std::optional<Time> timeWhenEnoughHasRun(const BrokenLimit& limit, const std::vector<JobId>& holders,
                                         const ClusterState& state)
{
    const auto& rule = *limit.rule;
    const auto period = state.config->priority.calculationPeriod;
    const auto timeOf = [&](std::int64_t update) { return lastUsageUpdate(state) + update * period; };
    const auto isTooHighAt = [&](std::int64_t update) {
        std::int64_t total = 0;
        for (const JobId id : holders) {
            const auto& job = state.job(id);
            const auto amount = rule.quantity.amountOf(*job.request, job.size(), job.terms.billing);
            total += timedAmountOf(rule, job, job.terms, amount, timeOf(update), *state.config);
        }
        return total > limit.maxTotal;
    };
    const auto updates = std::views::iota(std::int64_t{1}, longestDuration / period + 1);
    const auto first = std::ranges::partition_point(updates, isTooHighAt);
    return first != updates.end() ? std::optional(timeOf(*first)) : std::nullopt;
}

std::string describeBudgetRenewal(const BrokenLimit& limit, const ClusterState& state)
{
    const auto* qos = limit.rule->scope.qos;
    const auto reset = qos != nullptr && qos->flags.noDecay ? endOfTime : state.timers.usageReset.value_or(endOfTime);
    const auto decay = earliestFallTo(limit.maxTotal, *limit.rule->total, state);
    if (reset < endOfTime && reset <= decay.value_or(endOfTime))
        return fmt::format(" The budget is renewed at {}.", formatTime(reset));
    return decay ? fmt::format(" Enough of that will have decayed at {}, at the earliest.", formatTime(*decay))
                 : " What is used doesn't decay, and isn't reset.";
}

Explanation explainReachedLimit(const BrokenLimit& limit, LimitCounter& counter, const ClusterState& state)
{
    const auto& rule = *limit.rule;
    Explanation explanation{fmt::format("It has reached a limit: {}.", limit.detail()), counter.jobsCountedFor(limit)};
    const auto& holders = explanation.jobsInTheWay;
    if (!holders.empty())
        explanation.obstacle += fmt::format(" The limit is used by {}.", jobsInWords(holders, state));
    if (rule.measure == LimitMeasure::Budget) {
        explanation.obstacle += describeBudgetRenewal(limit, state);
        explanation.advice = {fmt::format("An administrator can renew it: sacctmgr -i modify {} set RawUsage=0",
                                          sacctmgrTargetOf(rule.scope))};
        return explanation;
    }
    auto clears =
        rule.measure == LimitMeasure::RemainingTime ? timeWhenEnoughHasRun(limit, holders, state) : std::nullopt;
    if (const auto ended = timeWhenEnoughHaveEnded(limit, holders, counter, state))
        clears = std::min(clears.value_or(*ended), *ended);
    if (clears)
        explanation.obstacle +=
            fmt::format(" It leaves room {}by {}.", rule.countsNodes() ? "for other nodes " : "", formatTime(*clears));
    return explanation;
}

} // namespace

std::optional<Explanation> explainLimitObstacle(const Job& job, const JobTerms& terms, const Demand& demand,
                                                const ClusterState& state, const Hardware& hardware)
{
    if (const auto threshold = usageThresholdOf(terms, *state.config); threshold && terms.isBelowUsageThreshold) {
        return Explanation{fmt::format("QOS {} has a UsageThreshold of {}, and the fair-share factor of {} in account "
                                       "{} is lower. It rises as others use more.",
                                       terms.qos, *threshold, job.request->user, terms.account)};
    }
    LimitCounter counter(state);
    if (!counter.isEnforced())
        return std::nullopt;
    const auto limits = counter.limitsOf(*job.request, terms);
    const bool passesQuickTest = limits.reasonToWait() == nullptr;
    if (passesQuickTest && placeWithinLimits(demand, state.index.busy, hardware, limits).allocation)
        return std::nullopt;
    // A limit that waiting won't clear comes first, and so does the lack of any nodes that could hold the job.
    const auto size = sizeWhenIdle(demand, hardware, limits.maxNodes());
    auto limit = limits.checkPermanent(size.value_or(terms.size));
    if (!limit && size)
        limit = limits.check(passesQuickTest ? *size : terms.size);
    if (!limit)
        return std::nullopt;
    auto explanation = limit->isPermanent()
                           ? Explanation{fmt::format("It can never start as it is: {}.", limit->detail())}
                           : explainReachedLimit(*limit, counter, state);
    if (const auto* qos = state.config->accounting.findQos(terms.qos);
        qos != nullptr && qos->flags.usageFactorSafe && qos->usageFactor != 1 && limit->rule->countsTime())
        explanation.obstacle +=
            fmt::format(" Its time limit is multiplied by {}, the UsageFactor of QOS {}.", qos->usageFactor, qos->name);
    if (limit->isPermanent() && limits.countsAsEndless() && limit->rule->countsTime() && !limit->rule->isWall())
        explanation.obstacle += " It asks for no time limit, and so counts as running for a year.";
    return explanation;
}

LimitRemedies remediesForLimits(const Job& job, const ClusterState& state, const Hardware& hardware)
{
    const auto* partition = state.findPartition(job.terms.partition);
    if (partition == nullptr || !state.config->accounting.enforceLimits)
        return {};
    LimitCounter counter(state);
    auto request = *job.request;
    auto terms = job.terms;
    const auto limits = counter.limitsOf(request, terms);
    const auto size = sizeWhenIdle(demandOf(request, terms, *partition, *state.config), hardware, limits.maxNodes());
    const auto limit = size ? limits.checkPermanent(*size) : std::nullopt;
    if (!limit)
        return {};
    if (const auto& rule = *limit->rule; rule.measure == LimitMeasure::TresPerNode && rule.bound > 0) {
        const auto nodes = dividedRoundingUp(rule.quantity.amountOf(request, *size, terms.billing), rule.bound);
        return {.nodes = static_cast<int>(std::min<std::int64_t>(nodes, anyNodeCount))};
    }
    const auto keepsLimits = [&](std::int64_t minutes) {
        request.timeLimit = terms.timeLimit = std::chrono::minutes(minutes);
        return !counter.limitsOf(request, terms).checkPermanent(*size);
    };
    const auto choices = std::views::iota(std::int64_t{1}, countedTimeLimit(job.terms.timeLimit).count() / 60 + 1);
    const auto count = std::ranges::partition_point(choices, keepsLimits) - choices.begin();
    return {.timeLimit = count > 0 ? std::optional<Seconds>(std::chrono::minutes(static_cast<std::int64_t>(count)))
                                   : std::nullopt};
}

std::string describePreemptionWait(const JobTerms& terms, const Partition& partition, const Bitset& usable,
                                   const ClusterState& state)
{
    std::vector<JobId> inGrace;
    std::vector<JobId> exempt;
    auto lastGraceEnd = state.now;
    auto firstExemptionEnd = Time::max();
    for (const JobId id : state.index.running) {
        const auto& other = state.job(id);
        if (!other.allocation.resources.nodes.intersects(usable)
            || preemptModeOver(other, partition, terms, state) == PreemptMode::Off)
            continue;
        if (const auto* grace = state.gracePeriodOf(id)) {
            inGrace.push_back(id);
            lastGraceEnd = std::max(lastGraceEnd, grace->span.until);
        } else if (const auto from = preemptibleFrom(other, state); from > state.now) {
            exempt.push_back(id);
            firstExemptionEnd = std::min(firstExemptionEnd, from);
        }
    }
    if (!inGrace.empty())
        return fmt::format(" GraceTime delays the preemption of {} until {}.", jobsInWords(inGrace, state),
                           formatTime(lastGraceEnd));
    if (!exempt.empty())
        return fmt::format(" PreemptExemptTime keeps it from preempting {} before {}.", jobsInWords(exempt, state),
                           formatTime(firstExemptionEnd));
    return {};
}

bool waitsToPreempt(const Job& job, const ClusterState& state)
{
    const auto waitsWith = [&](const JobTerms& terms) {
        const auto* partition = state.findPartition(terms.partition);
        return partition != nullptr && mayPreempt(*partition, terms.qos, state)
               && !describePreemptionWait(terms, *partition, partition->nodes, state).empty();
    };
    const auto waitsIn = [&](const PartitionOption& option) { return waitsWith(termsIn(job.terms, option)); };
    const auto& options = job.terms.candidatePartitions;
    return job.isPending() && (options.empty() ? waitsWith(job.terms) : std::ranges::any_of(options, waitsIn));
}

std::string describeAccrualWait(const Job& job, const ClusterState& state)
{
    LimitCounter counter(state);
    for (const auto* rule : counter.accrualRulesOf(*job.request, job.terms)) {
        if (rule->used() >= rule->bound)
            return fmt::format(" Its age doesn't count yet: {}.", describeLimit(*rule, 1, rule->used()));
    }
    return {};
}

} // namespace toroid
