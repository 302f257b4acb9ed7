// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/limit_use.h"

#include "base/fraction.h"
#include "scheduler/priority/limits.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

std::string sacctmgrKeyOf(const LimitRule& rule)
{
    const bool isGroup = rule.level == LimitLevel::Group;
    const auto forLevel = [&](std::string_view stem) {
        return fmt::format("{}{}{}", isGroup ? "Grp" : "Max", stem,
                           isGroup || rule.scope.qos == nullptr ? ""
                           : rule.level == LimitLevel::Account  ? "PerAccount"
                                                                : "PerUser");
    };
    switch (rule.measure) {
    case LimitMeasure::RunningJobs: return forLevel("Jobs");
    case LimitMeasure::SubmittedJobs: return forLevel("SubmitJobs");
    case LimitMeasure::AccruingJobs: return forLevel("JobsAccrue");
    case LimitMeasure::Tres: return rule.level == LimitLevel::Job ? "MaxTRESPerJob" : forLevel("TRES");
    case LimitMeasure::TresPerNode: return "MaxTRESPerNode";
    case LimitMeasure::MinimumTres: return "MinTRESPerJob";
    case LimitMeasure::JobTime: return rule.isWall() ? "MaxWall" : "MaxTRESMinsPerJob";
    case LimitMeasure::RemainingTime: return forLevel("TRESRunMins");
    case LimitMeasure::Budget: break;
    }
    return rule.isWall() ? "GrpWall" : "GrpTRESMins";
}

LimitUse::Owner ownerOf(const LimitScope& scope)
{
    if (scope.qos != nullptr)
        return {.qos = scope.qos->name};
    return {{}, scope.association->account, scope.association->user, scope.association->partition};
}

/// Gathers the limits that apply to some jobs, each once for everyone who is counted against it.
class LimitUseCollector {
public:
    explicit LimitUseCollector(const ClusterState& state)
        : m_counter(state)
    {
    }

    /// `hasJobs` is false for a request that only serves to find limits.
    void addLimitsOf(const JobRequest& request, const JobTerms& terms, bool hasJobs)
    {
        const auto rules = m_counter.rulesOf(request, terms);
        if (!m_seenRules.insert(rules.data()).second)
            return;
        for (const auto& rule : rules) {
            const bool isOfParent = rule.scope.groupOnly && rule.level != LimitLevel::Group;
            if (!rule.isForJobAlone && !isOfParent && isSetting(rule))
                useOf(rule, request, terms, hasJobs);
        }
    }

    void addIfStopped(const Job& job)
    {
        // A job with several partitions or QOS is stopped only if it is so with each of them.
        std::optional<std::pair<BrokenLimit, JobTerms>> first;
        const auto isStoppedWith = [&](const JobTerms& terms) {
            const auto broken = m_counter.limitsOf(*job.request, terms).check(terms.size);
            if (broken && (!first || (first->first.isPermanent() && !broken->isPermanent())))
                first.emplace(*broken, terms);
            return broken.has_value();
        };
        const auto& options = job.terms.candidatePartitions;
        const bool isStopped = options.empty() ? isStoppedWith(job.terms)
                                               : std::ranges::all_of(options, [&](const PartitionOption& option) {
                                                     return isStoppedWith(termsIn(job.terms, option));
                                                 });
        if (!isStopped || !first || !isSetting(*first->first.rule))
            return;
        auto& use = useOf(*first->first.rule, *job.request, first->second, /*hasJobs=*/true);
        use.stoppedJobs.push_back(job.id);
        if (first->first.isPermanent())
            use.jobsThatNeverFit.push_back(job.id);
    }

    std::vector<LimitUse> take() &&
    {
        std::vector<LimitUse> uses;
        for (auto entry = m_uses.begin(); entry != m_uses.end(); ++entry) {
            // The line for nobody comes first among a limit's lines, and is needed only if it is alone.
            const auto& use = entry->second;
            const auto next = std::next(entry);
            if (next == m_uses.end() || !use.user.empty() || !use.account.empty() || next->second.owner != use.owner
                || next->second.title() != use.title())
                uses.push_back(use);
        }
        return uses;
    }

private:
    /// A job whose user has lost its account breaks a rule that nobody has set.
    static bool isSetting(const LimitRule& rule)
    {
        return rule.level != LimitLevel::Job || rule.measure != LimitMeasure::RunningJobs;
    }

    LimitUse& useOf(const CountedRule& rule, const JobRequest& request, const JobTerms& terms, bool hasJobs)
    {
        const bool hasSubject = hasJobs && rule.scope.qos != nullptr;
        const auto inUnit = [&](std::int64_t amount) { return rule.countsTime() ? amount / 60 : amount; };
        const LimitUse use{.owner = ownerOf(rule.scope),
                           .key = sacctmgrKeyOf(rule),
                           .tres = std::string(rule.quantity.tres()),
                           .user = hasSubject && rule.level == LimitLevel::User ? request.user : "",
                           .account = hasSubject && rule.level == LimitLevel::Account ? terms.account : "",
                           .unit = rule.isWall()                                         ? LimitUse::Unit::Minutes
                                   : rule.quantity.tres() == "mem" && !rule.countsTime() ? LimitUse::Unit::Megabytes
                                                                                         : LimitUse::Unit::Count,
                           .bound = inUnit(rule.bound),
                           .used = rule.level != LimitLevel::Job ? std::optional(inUnit(rule.used())) : std::nullopt};
        Key key{use.owner, use.title(), use.user, use.account};
        return m_uses.try_emplace(std::move(key), use).first->second;
    }

    /// The owner, the title, the user and the account.
    using Key = std::tuple<LimitUse::Owner, std::string, std::string, std::string>;

    LimitCounter m_counter;
    std::set<const CountedRule*> m_seenRules;
    std::map<Key, LimitUse> m_uses;
};

ClusterState withLimitsEnforced(ClusterState state)
{
    if (!state.config->accounting.enforceLimits) {
        auto config = std::make_shared<ClusterConfig>(*state.config);
        config->accounting.enforceLimits = true;
        state.config = std::move(config);
    }
    return state;
}

} // namespace

std::string LimitUse::Owner::name() const
{
    if (!qos.empty() || user.empty())
        return qos.empty() ? "account " + account : "QOS " + qos;
    return fmt::format("{} in {}{}", user, account, partition.empty() ? "" : " on " + partition);
}

double LimitUse::usedFraction() const
{
    return bound > 0 ? fractionOf(used.value_or(0), bound) : used ? 1 : 0;
}

std::string LimitUse::subject() const
{
    return !user.empty()                 ? user
           : !account.empty()            ? "account " + account
           : !owner.user.empty()         ? owner.user
           : key.ends_with("PerUser")    ? "each user"
           : key.ends_with("PerAccount") ? "each account"
                                         : owner.name();
}

std::string LimitUse::format(std::int64_t amount) const
{
    return unit == Unit::Minutes     ? formatPaddedDuration(std::chrono::minutes(amount))
           : unit == Unit::Megabytes ? formatMemory(amount)
                                     : std::to_string(amount);
}

Words LimitUse::commandToSet(const std::string& value) const
{
    Words command{"sacctmgr", "--immediate", "modify"};
    if (!owner.qos.empty())
        command.insert(command.end(), {"qos", "where", "Name=" + owner.qos});
    else if (owner.user.empty())
        command.insert(command.end(), {"account", "where", "Name=" + owner.account});
    else
        command.insert(command.end(), {"user", "where", "Name=" + owner.user, "Account=" + owner.account});
    if (!owner.partition.empty())
        command.push_back("Partition=" + owner.partition);
    command.insert(command.end(),
                   {"set", tres.empty() ? key + '=' + value : fmt::format("{}={}={}", key, tres, value)});
    return command;
}

std::vector<LimitUse> limitUses(const ClusterState& state)
{
    const auto& accounting = state.config->accounting;
    if (accounting.associations.empty() && accounting.qos.empty())
        return {};
    const auto countedState = withLimitsEnforced(state);
    LimitUseCollector collector(countedState);
    for (const auto* ids : {&state.index.running, &state.index.suspended, &state.index.queue}) {
        for (const JobId id : *ids) {
            const auto& job = state.job(id);
            collector.addLimitsOf(*job.request, job.terms, /*hasJobs=*/true);
            if (accounting.enforceLimits && job.isPending() && job.eligibleSince)
                collector.addIfStopped(job);
        }
    }
    JobRequest probe;
    for (const auto& qos : accounting.qos)
        collector.addLimitsOf(probe, {.qos = qos.name}, /*hasJobs=*/false);
    for (const auto& association : accounting.associations) {
        probe.user = association.user;
        if (association.limits != Limits())
            collector.addLimitsOf(probe, {.partition = association.partition, .account = association.account},
                                  /*hasJobs=*/false);
    }
    auto uses = std::move(collector).take();
    std::ranges::stable_sort(uses, std::greater(), [](const LimitUse& use) {
        return std::tuple(use.stoppedJobs.size(), use.usedFraction(), use.used.has_value());
    });
    return uses;
}

} // namespace toroid
