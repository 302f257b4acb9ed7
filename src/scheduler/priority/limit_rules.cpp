// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/limit_rules.h"

#include "base/count_ceiling.h"
#include "scheduler/priority/limit_text.h"
#include "slurmtext/counts.h"

#include <ranges>

namespace toroid {
namespace {

using LimitBounds = std::vector<std::pair<LimitedQuantity, std::int64_t>>;

LimitBounds boundsOf(const Counts& tres)
{
    LimitBounds bounds;
    for (const auto& [name, amount] : tres.items)
        bounds.emplace_back(name, amount);
    std::ranges::sort(bounds);
    return bounds;
}

LimitBounds boundsOf(std::optional<int> jobs)
{
    return jobs ? LimitBounds{{LimitedQuantity(), *jobs}} : LimitBounds();
}

LimitBounds boundsOf(std::optional<Seconds> wall)
{
    return wall ? LimitBounds{{LimitedQuantity(), wall->count()}} : LimitBounds();
}

/// One of sacctmgr's limits.
struct LimitType {
    LimitLevel level;
    LimitMeasure measure;
    LimitBounds (*bounds)(const Limits&);
    /// Its place in the checks at submission, for a QOS and for an association. 0 means that it isn't checked then.
    int orderInQos;
    int orderInAssociation;
};

// clang-format off
/// Slurm checks these in all scopes before it looks for nodes.
constexpr auto limitsOnJobs = std::to_array<LimitType>({
    {LimitLevel::Group, LimitMeasure::RunningJobs, [](const Limits& l) { return boundsOf(l.group.runningJobs); }, 0, 0},
    {LimitLevel::Group, LimitMeasure::Budget, [](const Limits& l) { return boundsOf(l.groupWall); }, 10, 5},
    {LimitLevel::Account, LimitMeasure::RunningJobs, [](const Limits& l) { return boundsOf(l.perAccount.runningJobs); }, 0, 0},
    {LimitLevel::User, LimitMeasure::RunningJobs, [](const Limits& l) { return boundsOf(l.perUser.runningJobs); }, 0, 0},
    {LimitLevel::Job, LimitMeasure::JobTime, [](const Limits& l) { return boundsOf(l.wallPerJob); }, 9, 10},
    {LimitLevel::Group, LimitMeasure::SubmittedJobs, [](const Limits& l) { return boundsOf(l.group.submittedJobs); }, 3, 2},
    {LimitLevel::Account, LimitMeasure::SubmittedJobs, [](const Limits& l) { return boundsOf(l.perAccount.submittedJobs); }, 13, 8},
    {LimitLevel::User, LimitMeasure::SubmittedJobs, [](const Limits& l) { return boundsOf(l.perUser.submittedJobs); }, 14, 8},
    {LimitLevel::Group, LimitMeasure::AccruingJobs, [](const Limits& l) { return boundsOf(l.group.accruingJobs); }, 0, 0},
    {LimitLevel::Account, LimitMeasure::AccruingJobs, [](const Limits& l) { return boundsOf(l.perAccount.accruingJobs); }, 0, 0},
    {LimitLevel::User, LimitMeasure::AccruingJobs, [](const Limits& l) { return boundsOf(l.perUser.accruingJobs); }, 0, 0},
});

/// Slurm checks these afterwards.
constexpr auto limitsOnTres = std::to_array<LimitType>({
    {LimitLevel::Group, LimitMeasure::Budget, [](const Limits& l) { return boundsOf(l.groupTresMinutes); }, 5, 3},
    {LimitLevel::Group, LimitMeasure::Tres, [](const Limits& l) { return boundsOf(l.group.tres); }, 2, 1},
    {LimitLevel::Group, LimitMeasure::RemainingTime, [](const Limits& l) { return boundsOf(l.group.tresRunMinutes); }, 6, 4},
    {LimitLevel::Account, LimitMeasure::RemainingTime, [](const Limits& l) { return boundsOf(l.perAccount.tresRunMinutes); }, 7, 0},
    {LimitLevel::User, LimitMeasure::RemainingTime, [](const Limits& l) { return boundsOf(l.perUser.tresRunMinutes); }, 8, 0},
    {LimitLevel::Job, LimitMeasure::JobTime, [](const Limits& l) { return boundsOf(l.tresMinutesPerJob); }, 4, 9},
    {LimitLevel::Job, LimitMeasure::Tres, [](const Limits& l) { return boundsOf(l.tresPerJob); }, 11, 6},
    {LimitLevel::Job, LimitMeasure::TresPerNode, [](const Limits& l) { return boundsOf(l.tresPerNode); }, 12, 7},
    {LimitLevel::Job, LimitMeasure::MinimumTres, [](const Limits& l) { return boundsOf(l.minTresPerJob); }, 15, 0},
    {LimitLevel::Account, LimitMeasure::Tres, [](const Limits& l) { return boundsOf(l.perAccount.tres); }, 1, 1},
    {LimitLevel::User, LimitMeasure::Tres, [](const Limits& l) { return boundsOf(l.perUser.tres); }, 2, 6},
});
// clang-format on

std::int64_t scaledBound(std::int64_t bound, double factor)
{
    return static_cast<std::int64_t>(std::min(static_cast<double>(bound) * factor, static_cast<double>(countCeiling)));
}

/// Makes the rules of a job's scopes.
class LimitRuleBuilder {
public:
    LimitRuleBuilder(std::vector<LimitScope> scopes, const ClusterConfig& config)
        : m_scopes(std::move(scopes))
        , m_config(config)
    {
        for (const auto& scope : m_scopes) {
            if (scope.qos != nullptr && !m_limitFactor && scope.qos->limitFactor > 0.0)
                m_limitFactor = scope.qos->limitFactor;
        }
    }

    std::vector<LimitRule> build()
    {
        addRules(limitsOnJobs);
        const auto firstOnTres = std::ssize(m_rules);
        addRules(limitsOnTres);
        if (auto rule = lowestNodeLimit())
            m_rules.insert(m_rules.begin() + firstOnTres, std::move(*rule));
        return std::move(m_rules);
    }

private:
    void addRules(std::span<const LimitType> types)
    {
        constexpr int ordersPerScope = 100;
        for (int firstOrder = 0; const auto& scope : m_scopes) {
            for (const auto& type : types) {
                const int order = scope.qos != nullptr ? type.orderInQos : type.orderInAssociation;
                for (const auto& [quantity, bound] : type.bounds(scope.limits()))
                    add({scope, type.level, type.measure, quantity, bound, true,
                         order > 0 ? std::optional(firstOrder + order) : std::nullopt});
            }
            firstOrder += ordersPerScope;
        }
    }

    void add(LimitRule rule)
    {
        const auto& scope = rule.scope;
        // Slurm stores an association's MaxTRESRunMins and the accrual limits of a partition's QOS, but ignores them.
        if (rule.measure == LimitMeasure::RemainingTime && scope.qos == nullptr && rule.level != LimitLevel::Group)
            return;
        if (rule.measure == LimitMeasure::AccruingJobs && scope.partition != nullptr)
            return;
        // A QOS that sets a limit overrides that limit in all later scopes. Its count of jobs for each account also
        // overrides an association's for each user.
        const bool isAssociationsJobCount = scope.qos == nullptr && rule.level == LimitLevel::User
                                            && rule.quantity.kind() == LimitedQuantity::Kind::Jobs;
        const bool isOverridden = std::ranges::any_of(m_rules, [&](const LimitRule& earlier) {
            return earlier.scope.qos != nullptr && earlier.measure == rule.measure && earlier.quantity == rule.quantity
                   && (earlier.level == rule.level || (isAssociationsJobCount && earlier.level == LimitLevel::Account));
        });
        rule.isInForce = !isOverridden && (rule.level == LimitLevel::Group || !scope.groupOnly);
        if (rule.quantity.kind() != LimitedQuantity::Kind::Jobs)
            rule.bound = tresBoundOf(rule);
        rule.reason = limitReasonOf(rule);
        m_rules.push_back(std::move(rule));
    }

    [[nodiscard]] std::int64_t tresBoundOf(const LimitRule& rule) const
    {
        auto bound = rule.bound;
        if (const auto* qos = rule.scope.qos; qos != nullptr && qos->flags.relative)
            bound = cappedProduct(tresIn(rule.scope.partition, m_config)[rule.quantity.tres()], bound) / 100;
        else if (qos == nullptr && m_limitFactor && rule.measure == LimitMeasure::Tres)
            bound = scaledBound(bound, *m_limitFactor);
        return rule.countsTime() ? cappedProduct(bound, 60) : bound;
    }

    /// Before all other limits on TRES, Slurm tests the job alone against the lowest of those on nodes.
    [[nodiscard]] std::optional<LimitRule> lowestNodeLimit() const
    {
        const auto keyOf = [](const LimitRule& rule) {
            constexpr std::array inQos{LimitLevel::Account, LimitLevel::Job, LimitLevel::User, LimitLevel::Group};
            return std::pair(rule.bound, rule.scope.qos != nullptr
                                             ? std::ranges::find(inQos, rule.level) - inQos.begin()
                                             : std::ssize(inQos));
        };
        const LimitRule* lowest = nullptr;
        for (const auto& rule : m_rules) {
            if (rule.isInForce && rule.countsNodes() && (lowest == nullptr || keyOf(rule) < keyOf(*lowest)))
                lowest = &rule;
        }
        if (lowest == nullptr)
            return std::nullopt;
        auto rule = *lowest;
        rule.isForJobAlone = true;
        rule.submissionOrder.reset();
        return rule;
    }

    std::vector<LimitScope> m_scopes;
    const ClusterConfig& m_config;
    std::optional<double> m_limitFactor;
    std::vector<LimitRule> m_rules;
};

/// A job whose user has lost its account or its QOS since the submission gets a limit that no job meets.
std::optional<LimitRule> ruleForLostAccess(const JobRequest& request, const JobTerms& terms,
                                           const Accounting& accounting)
{
    // A job from before there were accounts has neither, and root's own association needn't be listed.
    if (!accounting.enforceAssociations || terms.account.empty() || terms.qos.empty()
        || (request.user == "root" && terms.account == "root"))
        return std::nullopt;
    LimitRule rule{.measure = LimitMeasure::RunningJobs, .reason = "InvalidAccount"};
    for (const auto& association : accounting.associations) {
        if (association.user != request.user || association.account != terms.account)
            continue;
        if (!accounting.enforceQos || association.qos.empty() || contains(association.qos, terms.firstQos()))
            return std::nullopt;
        rule.scope.association = &association;
        rule.reason = "InvalidQOS";
    }
    return rule;
}

} // namespace

JobTerms termsIn(const JobTerms& terms, const PartitionOption& option)
{
    auto result = terms;
    result.candidatePartitions.clear();
    result.partition = option.partition;
    result.size = option.size;
    result.timeLimit = option.timeLimit;
    if (!option.qos.empty())
        result.qos = option.qos;
    return result;
}

std::string LimitScope::name() const
{
    if (qos != nullptr)
        return fmt::format("QOS {}{}", qos->name, partition != nullptr ? " of partition " + partition->name : "");
    if (association->user.empty())
        return "account " + association->account;
    return fmt::format("{}'s association with account {}{}", association->user, association->account,
                       association->partition.empty() ? "" : " in partition " + association->partition);
}

std::vector<LimitScope> limitScopesOf(const JobRequest& request, const JobTerms& terms, const ClusterState& state)
{
    const auto& accounting = state.config->accounting;
    const auto* partition = state.firstPartitionOf(terms);
    const auto* partitionQos = partition != nullptr ? accounting.findQos(partition->qos) : nullptr;
    const auto* jobQos = accounting.findQos(terms.firstQos());
    std::vector<LimitScope> scopes;
    if (partitionQos != nullptr && partitionQos != jobQos)
        scopes.push_back({.qos = partitionQos, .partition = partition});
    if (jobQos != nullptr)
        scopes.insert(jobQos->flags.overPartitionQos ? scopes.begin() : scopes.end(), {jobQos});

    const auto* userAssociation =
        accounting.findForJob(terms.account, request.user, partition != nullptr ? partition->name : terms.partition);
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

LimitedQuantity::LimitedQuantity(std::string_view tres)
    : m_kind(Kind::UnknownTres)
    , m_tres(tres)
{
    if (tres == "cpu" || tres == "node")
        m_kind = tres == "cpu" ? Kind::Cpus : Kind::Nodes;
    else if (tres == "mem" || tres == "billing")
        m_kind = tres == "mem" ? Kind::Memory : Kind::Billing;
    else if (tres.starts_with(gresTresPrefix))
        m_kind = Kind::Gres;
    else if (tres.starts_with(licenceTresPrefix))
        m_kind = Kind::Licence;
}

std::int64_t LimitedQuantity::amountOf(const JobRequest& request, const JobSize& size, std::int64_t billing) const
{
    switch (m_kind) {
    case Kind::Jobs: return 1;
    case Kind::Cpus: return size.cpus;
    case Kind::Memory: return size.memoryMb;
    case Kind::Nodes: return size.computeNodes;
    case Kind::Billing: return billing;
    case Kind::Licence: return request.licences[m_tres.substr(licenceTresPrefix.size())];
    case Kind::UnknownTres: return 0;
    case Kind::Gres: break;
    }
    // A limit on `gres/gpu` counts GPUs of every type.
    const auto limitedName = m_tres.substr(gresTresPrefix.size());
    std::int64_t total = 0;
    for (const auto& [name, amount] : size.gres.items) {
        if (name == limitedName || std::string_view(name).substr(0, name.find(':')) == limitedName)
            total = std::min(total + amount, countCeiling);
    }
    return total;
}

bool LimitedQuantity::isTypeNotNamedBy(const JobRequest& request) const
{
    const auto colon = m_kind == Kind::Gres ? m_tres.find(':') : std::string_view::npos;
    return colon != std::string_view::npos
           && std::ranges::count(request.gres, m_tres.substr(colon + 1), &GresRequest::type) == 0;
}

std::vector<LimitRule> limitRulesOf(const JobRequest& request, const JobTerms& terms, const ClusterState& state)
{
    auto rules = LimitRuleBuilder(limitScopesOf(request, terms, state), *state.config).build();
    if (auto rule = ruleForLostAccess(request, terms, state.config->accounting))
        rules.insert(rules.begin(), std::move(*rule));
    return rules;
}

bool deniesOnLimit(const JobTerms& terms, const ClusterState& state)
{
    const auto denies = [&](std::string_view name) {
        const auto* qos = state.config->accounting.findQos(name);
        return qos != nullptr && qos->denyOnLimit;
    };
    const auto* partition = state.firstPartitionOf(terms);
    return denies(terms.firstQos()) || (partition != nullptr && denies(partition->qos));
}

std::optional<double> usageThresholdOf(const JobTerms& terms, const ClusterConfig& config)
{
    const auto* qos = config.priority.multifactor ? config.accounting.findQos(terms.firstQos()) : nullptr;
    return qos != nullptr && qos->flags.enforceUsageThreshold ? qos->usageThreshold : std::nullopt;
}

std::optional<Seconds> wallLimitFor(const JobRequest& request, const JobTerms& terms, const ClusterState& state)
{
    if (!state.config->accounting.enforceLimits)
        return std::nullopt;
    // Under DenyOnLimit, a job without a time limit also gets one that keeps it within the limits on TRES-minutes.
    const bool denies = deniesOnLimit(terms, state);
    std::optional<Seconds> longest;
    for (const auto& rule : limitRulesOf(request, terms, state)) {
        const auto amount = rule.quantity.amountOf(request, terms.size, terms.billing);
        // Otherwise an association's GrpWall serves only if no earlier one has given the job a time limit.
        const bool applies =
            denies || (rule.isWall() && (rule.scope.qos != nullptr || rule.level == LimitLevel::Job || !longest));
        if (rule.isInForce && rule.countsTime() && amount > 0 && applies && !rule.quantity.isTypeNotNamedBy(request)) {
            const auto limit = std::chrono::floor<std::chrono::minutes>(Seconds(rule.bound / amount));
            if (limit > Seconds())
                longest = std::min<Seconds>(longest.value_or(unlimited), limit);
        }
    }
    return longest;
}

Counts tresIn(const Partition* partition, const ClusterConfig& config)
{
    JobSize totalSize;
    for (int node = 0; node < config.nodes.count(); ++node) {
        if (partition != nullptr && !partition->nodes.contains(node))
            continue;
        totalSize.computeNodes += config.computeNodesPerNode();
        totalSize.cpus += config.nodes[node].cpus;
        totalSize.memoryMb += config.nodes[node].memoryMb;
        totalSize.gres += config.nodes[node].gres;
    }
    JobRequest request;
    request.licences = config.licences;
    return tresOf(request, totalSize, totalSize.cpus, config, true);
}

} // namespace toroid
