// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/limits.h"

#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <ranges>

namespace toroid {
namespace {

/// A Scope is a QOS or an association whose limits apply to a job.
struct Scope {
    const Qos* qos = nullptr;
    const Association* association = nullptr;
    /// Only the Grp limits of a parent association are checked, because its children have inherited its other limits.
    bool groupOnly = false;

    [[nodiscard]] const Limits& limits() const { return qos != nullptr ? qos->limits : association->limits; }
    [[nodiscard]] std::string_view prefix() const { return qos != nullptr ? "QOS" : "Assoc"; }

    [[nodiscard]] std::string name() const
    {
        if (qos != nullptr)
            return "QOS " + qos->name;
        const auto account = "account " + association->account;
        return association->user.empty() ? account
                                         : fmt::format("{}'s association with {}", association->user, account);
    }
};

using Scopes = std::vector<Scope>;

/// Returns the scopes in Slurm's order of precedence: the partition's QOS, the job's QOS, and the associations from the
/// user up to root.
Scopes scopesOf(const JobRequest& request, const JobTerms& terms, const ClusterState& state)
{
    const auto& accounting = state.config->accounting;
    const auto* partition = state.firstPartitionOf(terms);
    const auto* partitionQos = partition != nullptr ? accounting.findQos(partition->qos) : nullptr;
    Scopes scopes;
    if (partitionQos != nullptr)
        scopes.push_back({partitionQos});
    if (const auto* jobQos = accounting.findQos(terms.qos); jobQos != nullptr && jobQos != partitionQos)
        scopes.push_back({jobQos});

    const auto* userAssociation = accounting.find(terms.account, request.user);
    if (userAssociation != nullptr)
        scopes.push_back({nullptr, userAssociation});
    bool groupOnly = userAssociation != nullptr;
    std::string_view ancestorAccount = terms.account;
    // Parents are listed before their children, so one backward walk finds every ancestor.
    for (const auto& entry : std::views::reverse(accounting.associations)) {
        if (entry.user.empty() && entry.account == ancestorAccount) {
            scopes.push_back({nullptr, &entry, std::exchange(groupOnly, true)});
            ancestorAccount = entry.parent;
        }
    }
    return scopes;
}

enum class LimitLevel : std::uint8_t { Group, User, Job };

LimitPool poolOf(const Scope& scope, LimitLevel level, const JobRequest& request)
{
    return {&scope.limits(), level == LimitLevel::Group ? std::string() : request.user};
}

bool isInPool(const Job& job, const LimitPool& pool, const ClusterState& state)
{
    const auto* poolLimits = pool.first;
    const auto& poolUser = pool.second;
    return (poolUser.empty() || poolUser == job.request->user)
           && std::ranges::any_of(scopesOf(*job.request, job.terms, state),
                                  [&](const Scope& scope) { return &scope.limits() == poolLimits; });
}

const UsageLimits& usageLimitsOf(const Limits& limits, LimitLevel level)
{
    return level == LimitLevel::Group ? limits.group : limits.perUser;
}

const Counts& tresLimitsOf(const Limits& limits, LimitLevel level)
{
    return level == LimitLevel::Job ? limits.tresPerJob : usageLimitsOf(limits, level).tres;
}

/// Returns whether the scope's limit is in force. A QOS that sets a limit overrides that limit in all later scopes.
bool limitApplies(const Scopes& scopes, const Scope& scope, LimitLevel level, const auto& setsLimit)
{
    return (level == LimitLevel::Group || !scope.groupOnly) && setsLimit(scope.limits())
           && std::none_of(scopes.data(), &scope,
                           [&](const Scope& earlier) { return earlier.qos != nullptr && setsLimit(earlier.limits()); });
}

const Scope* wallScopeOf(const Scopes& scopes)
{
    const auto found = std::ranges::find_if(
        scopes, [](const Scope& scope) { return !scope.groupOnly && scope.limits().wallPerJob.has_value(); });
    return found == scopes.end() ? nullptr : &*found;
}

/// Builds Slurm's reason for a TRES limit. Slurm's names are irregular, hence the special cases.
std::string tresReason(const Scope& scope, LimitLevel level, std::string_view tres)
{
    std::string_view word = "Unknown";
    if (tres == "cpu" || tres == "node")
        word = tres == "cpu" ? "Cpu" : "Node";
    else if (tres == "mem")
        word = scope.qos != nullptr && level != LimitLevel::Group ? "Memory" : "Mem";
    else if (tres == "billing")
        word = "Billing";
    else if (tres.starts_with("gres/") || tres.starts_with("license/"))
        word = tres.starts_with("gres/") ? "GRES" : "License";
    const auto* ending =
        tres == "cpu" || tres == "node" || (tres == "mem" && level == LimitLevel::Group) ? "Limit" : "";
    if (level == LimitLevel::Group)
        return fmt::format("{}Grp{}{}", scope.prefix(), word, ending);
    return fmt::format("{}Max{}Per{}{}", scope.prefix(), word, level == LimitLevel::Job ? "Job" : "User", ending);
}

/// Says in a message whom a limit applies to.
std::string_view describeLimitLevel(const Scope& scope, LimitLevel level)
{
    if (level == LimitLevel::User)
        return scope.qos != nullptr ? " for each user" : "";
    return level == LimitLevel::Job ? " for each job" : " in all";
}

std::string_view jobsWord(int count)
{
    return count == 1 ? "job" : "jobs";
}

/// Checks one job against its limits, given what other jobs use.
class LimitCheck {
public:
    using Usage = std::map<LimitPool, LimitCounter::Used>;

    LimitCheck(const JobRequest& request, const JobTerms& terms, const ClusterState& state)
        : m_request(request)
        , m_scopes(scopesOf(request, terms, state))
        , m_tres(tresOf(request, terms.size, terms.billing, *state.config, true))
        , m_shortestLimit(std::min(terms.timeLimit, request.minTime.value_or(unlimited)))
    {
    }

    /// Returns a limit that the job would break even if no other job ran.
    [[nodiscard]] std::optional<BrokenLimit> checkAlone() const
    {
        const auto* scope = wallScopeOf(m_scopes);
        const auto wall = scope != nullptr ? scope->limits().wallPerJob : std::nullopt;
        if (wall && m_shortestLimit > *wall) {
            return BrokenLimit{fmt::format("{}MaxWallDurationPerJobLimit", scope->prefix()),
                               fmt::format("{} allows a time limit of {}, and the job's is {}", scope->name(),
                                           formatDuration(*wall), formatDuration(m_shortestLimit)),
                               true};
        }
        return checkAgainst({});
    }

    [[nodiscard]] std::optional<BrokenLimit> checkAgainst(const Usage& usage) const
    {
        static const LimitCounter::Used noUsage;
        for (const auto& scope : m_scopes) {
            for (const auto level : {LimitLevel::Job, LimitLevel::Group, LimitLevel::User}) {
                auto pool = poolOf(scope, level, m_request);
                const auto entry = level == LimitLevel::Job ? usage.end() : usage.find(pool);
                const auto& used = entry != usage.end() ? entry->second : noUsage;
                auto violation = checkJobs(scope, level, used.jobs);
                if (!violation)
                    violation = checkTres(scope, level, used.tres);
                if (violation) {
                    violation->pool = std::move(pool);
                    return violation;
                }
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::optional<BrokenLimit> checkJobs(const Scope& scope, LimitLevel level, int running) const
    {
        const auto limitIn = [&](const Limits& limits) { return usageLimitsOf(limits, level).runningJobs; };
        const auto maximum = limitIn(scope.limits());
        if (level == LimitLevel::Job || !maximum || running < *maximum
            || !limitApplies(m_scopes, scope, level, limitIn))
            return std::nullopt;
        const auto* perUser = scope.qos != nullptr ? "MaxJobsPerUser" : "MaxJobs";
        return BrokenLimit{fmt::format("{}{}Limit", scope.prefix(), level == LimitLevel::Group ? "GrpJobs" : perUser),
                           fmt::format("{} allows {} running {}{}, and {} {} running", scope.name(), *maximum,
                                       jobsWord(*maximum), describeLimitLevel(scope, level), running,
                                       running == 1 ? "is" : "are"),
                           *maximum == 0};
    }

    [[nodiscard]] std::optional<BrokenLimit> checkTres(const Scope& scope, LimitLevel level, const Counts& used) const
    {
        for (const auto& maximum : tresLimitsOf(scope.limits(), level).items) {
            const auto requestedAmount = m_tres[maximum.name];
            const auto setsLimit = [&](const Limits& limits) { return tresLimitsOf(limits, level).has(maximum.name); };
            if (requestedAmount == 0 || requestedAmount + used[maximum.name] <= maximum.amount
                || !limitApplies(m_scopes, scope, level, setsLimit))
                continue;
            const auto formatTresAmount = [&](std::int64_t amount) {
                return maximum.name == "mem" ? formatMemory(amount) : std::to_string(amount);
            };
            const bool isPermanent = requestedAmount > maximum.amount;
            const auto inUse =
                isPermanent ? std::string() : fmt::format(" with {} in use", formatTresAmount(used[maximum.name]));
            return BrokenLimit{tresReason(scope, level, maximum.name),
                               fmt::format("{} allows {}={}{}, and the job needs {}{}", scope.name(), maximum.name,
                                           formatTresAmount(maximum.amount), describeLimitLevel(scope, level),
                                           formatTresAmount(requestedAmount), inUse),
                               isPermanent};
        }
        return std::nullopt;
    }

    const JobRequest& m_request;
    Scopes m_scopes;
    Counts m_tres;
    Seconds m_shortestLimit;
};

int countSubmittedJobs(const LimitPool& pool, const ClusterState& state)
{
    int count = 0;
    for (const auto* ids : {&state.index.queue, &state.index.running, &state.index.suspended}) {
        for (const JobId id : *ids)
            count += isInPool(state.job(id), pool, state) ? 1 : 0;
    }
    return count;
}

std::optional<BrokenLimit> brokenSubmitLimit(const Scopes& scopes, const JobRequest& request, int count,
                                             const ClusterState& state, const Job* updatedJob)
{
    for (const auto& scope : scopes) {
        for (const auto level : {LimitLevel::Group, LimitLevel::User}) {
            const auto limitIn = [&](const Limits& limits) { return usageLimitsOf(limits, level).submittedJobs; };
            const auto maximum = limitIn(scope.limits());
            if (!maximum || !limitApplies(scopes, scope, level, limitIn))
                continue;
            const auto pool = poolOf(scope, level, request);
            const int total = countSubmittedJobs(pool, state) + count;
            if (count == 0 || total <= *maximum || (updatedJob != nullptr && isInPool(*updatedJob, pool, state)))
                continue;
            const auto* perUser = scope.qos != nullptr ? "MaxSubmitJobPerUser" : "MaxSubmitJob";
            return BrokenLimit{
                fmt::format("{}{}Limit", scope.prefix(), level == LimitLevel::Group ? "GrpSubmitJobs" : perUser),
                fmt::format("{} allows {} submitted {}{}, and this would make {}", scope.name(), *maximum,
                            jobsWord(*maximum), describeLimitLevel(scope, level), total)};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Seconds> wallLimitFor(const JobRequest& request, const JobTerms& terms, const ClusterState& state)
{
    if (!state.config->accounting.enforceLimits)
        return std::nullopt;
    const auto scopes = scopesOf(request, terms, state);
    const auto* scope = wallScopeOf(scopes);
    return scope != nullptr ? scope->limits().wallPerJob : std::nullopt;
}

LimitCounter::LimitCounter(const ClusterState& state)
    : m_state(state)
{
    if (!state.config->accounting.enforceLimits)
        return;
    for (const auto* ids : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *ids) {
            const auto& job = state.job(id);
            add(*job.request, job.terms, job.size());
        }
    }
}

std::optional<BrokenLimit> LimitCounter::check(const JobRequest& request, const JobTerms& terms) const
{
    if (!m_state.config->accounting.enforceLimits)
        return std::nullopt;
    const LimitCheck job(request, terms, m_state);
    const auto violation = job.checkAlone();
    return violation ? violation : job.checkAgainst(m_used);
}

void LimitCounter::add(const JobRequest& request, const JobTerms& terms, const JobSize& size)
{
    const auto tres = tresOf(request, size, terms.billing, *m_state.config, true);
    for (const auto& scope : scopesOf(request, terms, m_state)) {
        for (const auto level : {LimitLevel::Group, LimitLevel::User}) {
            auto& used = m_used[poolOf(scope, level, request)];
            ++used.jobs;
            used.tres += tres;
        }
    }
}

std::vector<JobId> LimitCounter::jobsCountedFor(const BrokenLimit& limit) const
{
    std::vector<JobId> counted;
    for (const auto* ids : {&m_state.index.running, &m_state.index.suspended}) {
        std::ranges::copy_if(*ids, std::back_inserter(counted),
                             [&](JobId id) { return isInPool(m_state.job(id), limit.pool, m_state); });
    }
    return counted;
}

Result<> checkSubmission(const JobRequest& request, const JobTerms& terms, int count, const ClusterState& state,
                         const Job* updatedJob)
{
    if (!state.config->accounting.enforceLimits)
        return {};
    const auto scopes = scopesOf(request, terms, state);
    auto violation = brokenSubmitLimit(scopes, request, count, state, updatedJob);
    if (!violation && std::ranges::any_of(scopes, [](const Scope& scope) {
            return scope.qos != nullptr && scope.qos->denyOnLimit;
        }))
        violation = LimitCheck(request, terms, state).checkAlone();
    if (!violation)
        return {};
    return failBecause("Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)",
                       "{}: {}", violation->reason, violation->detail);
}

} // namespace toroid
