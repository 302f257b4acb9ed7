// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/limits.h"

#include "scheduler/priority/limit_text.h"

#include <cmath>

namespace toroid {
namespace {

Error policyViolation(const std::string& reason, const std::string& detail)
{
    return {"Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)",
            fmt::format("{}: {}", reason, detail)};
}

bool changesWithTime(const LimitRule& rule)
{
    return rule.measure == LimitMeasure::RemainingTime || rule.measure == LimitMeasure::Budget;
}

/// Calls the function with the job's terms in each of its partitions and QOS.
void forEachOptionOf(const JobTerms& terms, const auto& function)
{
    if (terms.candidatePartitions.empty())
        function(terms);
    for (const auto& option : terms.candidatePartitions)
        function(termsIn(terms, option));
}

void setTimeRules(UserLimits& limits, const JobTerms& terms, const ClusterState& state)
{
    if (const auto* qos = state.config->accounting.findQos(limits.qos); qos != nullptr && qos->flags.usageFactorSafe)
        limits.timeFactor = qos->usageFactor;
    const auto* partition = state.firstPartitionOf(terms);
    limits.hasNoDefaultTime =
        partition != nullptr && !partition->defaultTime && !deniesOnLimit(terms, state)
        && std::ranges::none_of(limits.rules, [](const LimitRule& rule) { return rule.isInForce && rule.isWall(); });
}

std::vector<const CountedRule*> submissionRulesAmong(std::span<const CountedRule> rules)
{
    std::vector<const CountedRule*> checked;
    for (const auto& rule : rules) {
        if (rule.isInForce && rule.submissionOrder)
            checked.push_back(&rule);
    }
    std::ranges::stable_sort(checked, {}, [](const CountedRule* rule) {
        return std::tuple(rule->submissionOrder, rule->quantity, rule->level == LimitLevel::Group);
    });
    return checked;
}

} // namespace

LimitCounter::LimitCounter(const ClusterState& state)
    : m_state(state)
    , m_usageAsOf(lastUsageUpdate(state))
{
    for (const auto* ids : {&state.index.queue, &state.index.running, &state.index.suspended}) {
        for (const JobId id : *ids)
            count(state.job(id), 1);
    }
}

void LimitCounter::count(const Job& job, int sign)
{
    if (job.isFinished())
        return;
    if (!job.isPending())
        countStart(job, job.terms, job.allocation, sign);
    if (isEnforced())
        countSubmission(job, sign);
}

void LimitCounter::countSubmission(const Job& job, int sign)
{
    const bool accrues = job.isPending() && job.eligibleSince && !job.terms.waitsToAccrue;
    // A job that names several partitions or QOS counts once against a limit that they have in common.
    absl::InlinedVector<const LimitTotal*, 4> counted;
    forEachOptionOf(job.terms, [&](const JobTerms& terms) {
        bool hasTimedRule = false;
        for (const auto& rule : userLimitsOf(*job.request, terms).rules) {
            hasTimedRule = hasTimedRule || changesWithTime(rule);
            if ((rule.measure == LimitMeasure::SubmittedJobs || (accrues && rule.measure == LimitMeasure::AccruingJobs))
                && std::ranges::count(counted, rule.total) == 0) {
                rule.total->amount += sign;
                counted.push_back(rule.total);
            }
        }
        if (hasTimedRule && job.isPending() && job.eligibleSince)
            countWaiting(*job.request, terms, sign);
    });
}

void LimitCounter::countWaiting(const JobRequest& request, const JobTerms& terms, int sign)
{
    const auto& limits = userLimitsOf(request, terms);
    const JobLimits jobLimits(*this, limits, request, terms);
    for (const auto& rule : limits.rules) {
        const auto maxTotal = changesWithTime(rule) ? jobLimits.maxTotalUnder(rule, terms.size) : std::nullopt;
        if (!maxTotal)
            continue;
        const auto jobCount = rule.total->waitingJobs[*maxTotal] += sign;
        if (jobCount == 0)
            rule.total->waitingJobs.erase(*maxTotal);
    }
}

void LimitCounter::countStart(const Job& job, const JobTerms& terms, const Allocation& allocation, int sign)
{
    if (job.arrayTask) {
        const auto array = m_runningTasks.try_emplace(job.arrayTask->arrayId).first;
        array->second += sign;
        if (array->second == 0)
            m_runningTasks.erase(array);
    }
    if (!isEnforced())
        return;
    ++m_changeCount;
    const auto& nodes = allocation.resources.nodes;
    for (const auto& rule : userLimitsOf(*job.request, terms).rules) {
        if (rule.total == nullptr)
            continue;
        if (changesWithTime(rule))
            countTime(rule, job, terms, allocation.size, sign);
        else if (rule.countsNodes() && !config().torus && !nodes.empty())
            rule.total->countNodes(nodes, sign);
        else if (rule.measure == LimitMeasure::RunningJobs || rule.measure == LimitMeasure::Tres)
            rule.total->amount += sign * rule.quantity.amountOf(*job.request, allocation.size, terms.billing);
    }
}

void LimitCounter::countTime(const CountedRule& rule, const Job& job, const JobTerms& terms, const JobSize& size,
                             int sign)
{
    auto& total = *rule.total;
    const auto amount = rule.quantity.amountOf(*job.request, size, terms.billing);
    total.amount += sign * timedAmountOf(rule, job, terms, amount, m_usageAsOf, config());
    if (job.isSuspended())
        return;
    total.rate += sign * tresSeconds(amount, std::ceil(usageFactorOf(terms, config())));
    const bool isExempt = (rule.isWall() && terms.isExemptFromWallLimits) || (amount == 0 && rule.bound == 0);
    if (rule.measure == LimitMeasure::Budget && rule.isInForce && !isExempt && !config().accounting.enforceSafe)
        total.jobsAtStake += sign;
}

void LimitCounter::countRecordedUsage(const Job& job, int sign)
{
    if (m_timedTotals.empty() || !job.started)
        return;
    for (const auto& rule : userLimitsOf(*job.request, job.terms).rules) {
        if (rule.measure != LimitMeasure::Budget)
            continue;
        const auto* qos = rule.scope.qos;
        if (const auto record = qos != nullptr ? m_state.findQosUsage(qos->name) : m_state.findUsageOf(job)) {
            rule.total->usageRecords.insert(*record);
            rule.total->amount += sign * recordedAmountOf(rule, *record, m_usageAsOf, m_state);
        }
    }
}

void LimitCounter::restartFromRecords(LimitTotal& total) const
{
    total.amount = total.rate = total.jobsAtStake = 0;
    for (const auto record : total.usageRecords)
        total.amount += recordedAmountOf(*total.rule, record, m_usageAsOf, m_state);
}

void LimitCounter::followClock()
{
    if (!isEnforced() || std::exchange(m_usageAsOf, lastUsageUpdate(m_state)) == m_usageAsOf || m_timedTotals.empty())
        return;
    for (auto* total : m_timedTotals)
        restartFromRecords(*total);
    for (const auto* ids : {&m_state.index.running, &m_state.index.suspended}) {
        for (const JobId id : *ids) {
            const auto& job = m_state.job(id);
            for (const auto& rule : userLimitsOf(*job.request, job.terms).rules) {
                if (changesWithTime(rule))
                    countTime(rule, job, job.terms, job.allocation.size, 1);
            }
        }
    }
}

JobLimits LimitCounter::limitsOf(const JobRequest& request, const JobTerms& terms)
{
    return isEnforced() ? JobLimits(*this, userLimitsOf(request, terms), request, terms) : JobLimits();
}

int LimitCounter::runningTasksOf(JobId arrayId) const
{
    const auto found = m_runningTasks.find(arrayId);
    return found != m_runningTasks.end() ? found->second : 0;
}

std::vector<JobId> LimitCounter::jobsCountedFor(const BrokenLimit& limit)
{
    std::vector<JobId> counted;
    for (const auto* ids : {&m_state.index.running, &m_state.index.suspended}) {
        std::ranges::copy_if(*ids, std::back_inserter(counted), [&](JobId id) {
            const auto& job = m_state.job(id);
            return isCountedIn(job, limit.rule->total)
                   && limit.rule->quantity.amountOf(*job.request, job.size(), job.terms.billing) > 0;
        });
    }
    return counted;
}

int LimitCounter::nodesWithRoomIn(const LimitTotal& total) const
{
    auto& [nodeCount, changeCount] = total.nodesWithRoom;
    if (std::exchange(changeCount, m_changeCount) != m_changeCount) {
        const auto& busy = m_state.index.busy;
        nodeCount = static_cast<int>(std::ranges::count_if(total.jobsOnNode, [&](const auto& entry) {
            const auto* share = busy.shareOf(entry.first);
            return share != nullptr ? share->cpus < config().nodes[entry.first].cpus
                                    : !busy.nodes.contains(entry.first);
        }));
    }
    return nodeCount;
}

Result<> LimitCounter::checkSubmission(const JobRequest& request, const JobTerms& terms, int count,
                                       const Job* updatedJob)
{
    if (!isEnforced())
        return {};
    std::optional<Error> refusal;
    forEachOptionOf(terms, [&](const JobTerms& option) {
        const auto& limits = userLimitsOf(request, option);
        const auto jobLimits = deniesOnLimit(option, m_state) ? std::optional(limitsOf(request, option)) : std::nullopt;
        for (const auto* rule : limits.submissionRules) {
            if (refusal)
                return;
            if (rule->measure == LimitMeasure::SubmittedJobs && count > 0 && rule->used() + count > rule->bound
                && (updatedJob == nullptr || !isCountedIn(*updatedJob, rule->total)))
                refusal = policyViolation(rule->reason, describeLimit(*rule, count, rule->used()));
            else if (const auto broken = jobLimits ? jobLimits->checkAlone(*rule, option.size) : std::nullopt)
                refusal = policyViolation(broken->reason, broken->detail());
        }
    });
    return refusal ? tl::make_unexpected(std::move(*refusal)) : Result<>();
}

std::vector<const CountedRule*> LimitCounter::accrualRulesOf(const JobRequest& request, const JobTerms& terms)
{
    std::vector<const CountedRule*> rules;
    if (!isEnforced() || config().priority.accruesAlways)
        return rules;
    for (const auto& rule : userLimitsOf(request, terms).rules) {
        if (rule.measure == LimitMeasure::AccruingJobs && rule.isInForce)
            rules.push_back(&rule);
    }
    return rules;
}

std::vector<JobId> LimitCounter::jobsOverBudget()
{
    const auto hasRunOut = [](const LimitTotal* total) {
        return total->jobsAtStake > 0 && total->amount > 0 && total->amount >= total->rule->bound;
    };
    std::vector<JobId> ids;
    if (std::ranges::none_of(m_timedTotals, hasRunOut))
        return ids;
    std::ranges::copy_if(m_state.index.running, std::back_inserter(ids), [&](JobId id) {
        const auto& job = m_state.job(id);
        const auto& limits = userLimitsOf(*job.request, job.terms);
        return std::ranges::any_of(limits.rules, [&](const CountedRule& rule) {
            return rule.measure == LimitMeasure::Budget && hasRunOut(rule.total)
                   && JobLimits(*this, limits, *job.request, job.terms).maxTotalUnder(rule, job.size());
        });
    });
    return ids;
}

std::optional<Time> LimitCounter::nextChange() const
{
    if (!config().priority.multifactor)
        return std::nullopt;
    auto next = Time::max();
    for (const auto* total : m_timedTotals) {
        // Decay is left out, so this may be early. The pass at that time then asks again.
        if (const auto left = total->rule->bound - total->amount; total->jobsAtStake > 0 && total->rate > 0) {
            const auto length = std::min(Seconds(std::max<std::int64_t>(left, 0) / total->rate), longestDuration);
            next = std::min(next, usageUpdateFrom(m_usageAsOf + length, m_state));
        }
        if (const auto fitting = total->waitingJobs.lower_bound(total->amount); fitting != total->waitingJobs.begin())
            next = std::min(next, earliestFallTo(std::prev(fitting)->first, *total, m_state).value_or(next));
    }
    return next != Time::max() ? std::optional(next) : std::nullopt;
}

const UserLimits& LimitCounter::userLimitsOf(const JobRequest& request, const JobTerms& terms)
{
    const auto& options = terms.candidatePartitions;
    const auto& partition = options.empty() ? terms.partition : options.front().partition;
    const auto& qos = terms.firstQos();
    auto& known = m_userLimits[request.user];
    for (const auto& limits : known) {
        if (limits.account == terms.account && limits.qos == qos && limits.partition == partition)
            return limits;
    }

    auto& limits = known.emplace_front(UserLimits{terms.account, qos, partition});
    for (auto& rule : limitRulesOf(request, terms, m_state))
        limits.rules.push_back({std::move(rule)});
    for (auto& rule : limits.rules) {
        if (rule.level != LimitLevel::Job && !rule.isForJobAlone)
            rule.total = &totalFor(rule, request, terms);
        if (rule.isInForce && !rule.isForJobAlone && rule.quantity.kind() != LimitedQuantity::Kind::Jobs)
            ++limits.tresLimitCount;
        if (rule.isForJobAlone)
            limits.maxNodes = static_cast<int>(std::min<std::int64_t>(rule.bound, anyNodeCount));
    }
    limits.submissionRules = submissionRulesAmong(limits.rules);
    setTimeRules(limits, terms, m_state);
    return limits;
}

LimitTotal& LimitCounter::totalFor(const CountedRule& rule, const JobRequest& request, const JobTerms& terms)
{
    const auto owner = rule.level == LimitLevel::User      ? request.user
                       : rule.level == LimitLevel::Account ? terms.account
                                                           : std::string();
    auto& total = m_totals[{&rule.scope.limits(), rule.level, owner, rule.measure, rule.quantity}];
    if (changesWithTime(rule) && total.rule == nullptr) {
        total.rule = &rule;
        if (rule.measure == LimitMeasure::Budget)
            total.usageRecords = usageRecordsOf(rule.scope, m_state);
        restartFromRecords(total);
        m_timedTotals.push_back(&total);
    }
    return total;
}

bool LimitCounter::isCountedIn(const Job& job, const LimitTotal* total)
{
    bool isCounted = false;
    forEachOptionOf(job.terms, [&](const JobTerms& terms) {
        const auto& rules = userLimitsOf(*job.request, terms).rules;
        isCounted = isCounted || std::ranges::count(rules, total, &CountedRule::total) > 0;
    });
    return isCounted;
}

} // namespace toroid
