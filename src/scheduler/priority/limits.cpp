// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/limits.h"

#include "slurmtext/time_text.h"

namespace toroid {
namespace {

bool limitsSubmissions(const LimitRule& rule)
{
    return rule.quantity.kind() == LimitedQuantity::Kind::SubmittedJobs;
}

Error policyViolation(const std::string& reason, const std::string& detail)
{
    return {"Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)",
            fmt::format("{}: {}", reason, detail)};
}

} // namespace

std::optional<Seconds> wallLimitFor(const JobRequest& request, const JobTerms& terms, const ClusterState& state)
{
    const auto wall =
        state.config->accounting.enforceLimits ? wallLimitOf(limitScopesOf(request, terms, state)) : std::nullopt;
    return wall ? std::optional(wall->maximum) : std::nullopt;
}

JobLimits::JobLimits(const UserLimits& limits, const JobRequest& request, const JobTerms& terms)
    : m_limits(&limits)
    , m_request(&request)
    , m_billing(terms.billing)
    , m_shortestTimeLimit(std::min(terms.timeLimit, request.minTime.value_or(unlimited)))
{
    if (limits.wall && m_shortestTimeLimit > limits.wall->maximum)
        m_permanentReason = &limits.wall->reason;
    for (const auto& rule : limits.rules) {
        const auto amount = amountUnder(rule, terms.size);
        if (amount > 0 && amount > rule.maximum && m_permanentReason == nullptr)
            m_permanentReason = &rule.reason;
        if (amount > 0 && rule.total != nullptr)
            m_checks.push_back({rule.total, rule.maximum - amount, &rule.reason});
    }
}

std::int64_t JobLimits::amountUnder(const UserLimits::Rule& rule, const JobSize& size) const
{
    return rule.isInForce && !limitsSubmissions(rule) ? rule.quantity.amountOf(*m_request, size, m_billing) : 0;
}

std::optional<BrokenLimit> JobLimits::checkRules(const JobSize& size, bool isAlone) const
{
    for (const auto& rule : m_limits->rules) {
        const auto amount = amountUnder(rule, size);
        const auto used = isAlone ? 0 : rule.used();
        if (amount > 0 && amount + used > rule.maximum)
            return BrokenLimit{rule.reason, rule.describe(amount, used), amount > rule.maximum, rule.total};
    }
    return std::nullopt;
}

std::optional<BrokenLimit> JobLimits::checkAlone(const JobSize& size) const
{
    if (m_limits == nullptr)
        return std::nullopt;
    if (const auto& wall = m_limits->wall; wall && m_shortestTimeLimit > wall->maximum) {
        return BrokenLimit{wall->reason,
                           fmt::format("{} allows a time limit of {}, and the job's is {}", wall->scope.name(),
                                       formatDuration(wall->maximum), formatDuration(m_shortestTimeLimit)),
                           true};
    }
    return checkRules(size, true);
}

std::optional<BrokenLimit> JobLimits::check(const JobSize& size) const
{
    auto violation = checkAlone(size);
    return violation || m_limits == nullptr ? violation : checkRules(size, false);
}

LimitCounter::LimitCounter(const ClusterState& state)
    : m_state(state)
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
        countStart(job, job.terms, job.size(), sign);
    if (!isEnforced())
        return;
    for (const auto& rule : userLimitsOf(*job.request, job.terms).rules) {
        if (limitsSubmissions(rule))
            *rule.total += sign;
    }
}

void LimitCounter::countStart(const Job& job, const JobTerms& terms, const JobSize& size, int sign)
{
    if (job.arrayTask) {
        const auto array = m_runningTasks.try_emplace(job.arrayTask->arrayId).first;
        array->second += sign;
        if (array->second == 0)
            m_runningTasks.erase(array);
    }
    if (!isEnforced())
        return;
    for (const auto& rule : userLimitsOf(*job.request, terms).rules) {
        if (rule.total != nullptr && !limitsSubmissions(rule))
            *rule.total += sign * rule.quantity.amountOf(*job.request, size, terms.billing);
    }
}

JobLimits LimitCounter::limitsOf(const JobRequest& request, const JobTerms& terms)
{
    return isEnforced() ? JobLimits(userLimitsOf(request, terms), request, terms) : JobLimits();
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
        std::ranges::copy_if(*ids, std::back_inserter(counted),
                             [&](JobId id) { return isCountedIn(m_state.job(id), limit.total); });
    }
    return counted;
}

Result<> LimitCounter::checkSubmission(const JobRequest& request, const JobTerms& terms, int count,
                                       const Job* updatedJob)
{
    if (!isEnforced())
        return {};
    const auto& limits = userLimitsOf(request, terms);
    for (const auto& rule : limits.rules) {
        if (limitsSubmissions(rule) && rule.isInForce && count > 0 && rule.used() + count > rule.maximum
            && (updatedJob == nullptr || !isCountedIn(*updatedJob, rule.total)))
            return tl::make_unexpected(policyViolation(rule.reason, rule.describe(count, rule.used())));
    }
    if (const auto broken = limits.denyOnLimit ? limitsOf(request, terms).checkAlone(terms.size) : std::nullopt)
        return tl::make_unexpected(policyViolation(broken->reason, broken->detail));
    return {};
}

const UserLimits& LimitCounter::userLimitsOf(const JobRequest& request, const JobTerms& terms)
{
    const auto* partition = m_state.firstPartitionOf(terms);
    const auto partitionQos = partition != nullptr ? std::string_view(partition->qos) : std::string_view();
    auto& known = m_userLimits[request.user];
    for (const auto& limits : known) {
        if (limits.account == terms.account && limits.qos == terms.qos && limits.partitionQos == partitionQos)
            return limits;
    }

    const auto scopes = limitScopesOf(request, terms, m_state);
    auto& limits = known.emplace_front(UserLimits{terms.account, terms.qos, std::string(partitionQos)});
    for (auto& rule : limitRulesOf(scopes)) {
        const auto user = rule.level == LimitLevel::User ? request.user : std::string();
        auto* total = rule.level != LimitLevel::Job ? &m_totals[{&rule.scope.limits(), user, rule.quantity}] : nullptr;
        limits.rules.push_back({std::move(rule), total});
    }
    limits.wall = wallLimitOf(scopes);
    limits.denyOnLimit = std::ranges::any_of(
        scopes, [](const LimitScope& scope) { return scope.qos != nullptr && scope.qos->denyOnLimit; });
    return limits;
}

bool LimitCounter::isCountedIn(const Job& job, const std::int64_t* total)
{
    return std::ranges::count(userLimitsOf(*job.request, job.terms).rules, total, &UserLimits::Rule::total) > 0;
}

} // namespace toroid
