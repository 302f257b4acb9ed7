// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/limit_rules.h"

#include "base/count_ceiling.h"
#include "slurmtext/units.h"

#include <ranges>

namespace toroid {
namespace {

using QuantityKind = LimitedQuantity::Kind;

constexpr std::string_view gresTresPrefix = "gres/";
constexpr std::string_view licenceTresPrefix = "license/";

std::string_view reasonPrefixOf(const LimitScope& scope)
{
    return scope.qos != nullptr ? "QOS" : "Assoc";
}

/// Returns the limits of one level, with the count of running jobs first.
std::vector<std::pair<LimitedQuantity, std::int64_t>> maximumsOf(const Limits& limits, LimitLevel level)
{
    std::vector<std::pair<LimitedQuantity, std::int64_t>> maximums;
    const auto& usage = level == LimitLevel::Group ? limits.group : limits.perUser;
    if (level != LimitLevel::Job && usage.runningJobs)
        maximums.emplace_back(QuantityKind::RunningJobs, *usage.runningJobs);
    if (level != LimitLevel::Job && usage.submittedJobs)
        maximums.emplace_back(QuantityKind::SubmittedJobs, *usage.submittedJobs);
    for (const auto& [name, amount] : (level == LimitLevel::Job ? limits.tresPerJob : usage.tres).items)
        maximums.emplace_back(name, amount);
    return maximums;
}

/// Builds Slurm's reason for a TRES limit. Slurm's names are irregular, hence the special cases.
std::string tresReason(const LimitScope& scope, LimitLevel level, QuantityKind kind)
{
    using enum LimitedQuantity::Kind;
    std::string_view word = "Unknown";
    if (kind == Cpus || kind == Nodes)
        word = kind == Cpus ? "Cpu" : "Node";
    else if (kind == Memory)
        word = scope.qos != nullptr && level != LimitLevel::Group ? "Memory" : "Mem";
    else if (kind == Billing)
        word = "Billing";
    else if (kind == Gres || kind == Licence)
        word = kind == Gres ? "GRES" : "License";
    const auto* ending = kind == Cpus || kind == Nodes || (kind == Memory && level == LimitLevel::Group) ? "Limit" : "";
    if (level == LimitLevel::Group)
        return fmt::format("{}Grp{}{}", reasonPrefixOf(scope), word, ending);
    return fmt::format("{}Max{}Per{}{}", reasonPrefixOf(scope), word, level == LimitLevel::Job ? "Job" : "User",
                       ending);
}

std::string limitReason(const LimitScope& scope, LimitLevel level, QuantityKind kind)
{
    if (kind != QuantityKind::RunningJobs && kind != QuantityKind::SubmittedJobs)
        return tresReason(scope, level, kind);
    const bool isRunning = kind == QuantityKind::RunningJobs;
    if (level == LimitLevel::Group)
        return fmt::format("{}Grp{}Limit", reasonPrefixOf(scope), isRunning ? "Jobs" : "SubmitJobs");
    return fmt::format("{}Max{}{}Limit", reasonPrefixOf(scope), isRunning ? "Jobs" : "SubmitJob",
                       scope.qos != nullptr ? "PerUser" : "");
}

/// Says in a message whom a limit applies to.
std::string_view describeLimitLevel(const LimitScope& scope, LimitLevel level)
{
    if (level == LimitLevel::User)
        return scope.qos != nullptr ? " for each user" : "";
    return level == LimitLevel::Job ? " for each job" : " in all";
}

} // namespace

std::string LimitScope::name() const
{
    if (qos != nullptr)
        return "QOS " + qos->name;
    const auto account = "account " + association->account;
    return association->user.empty() ? account : fmt::format("{}'s association with {}", association->user, account);
}

std::vector<LimitScope> limitScopesOf(const JobRequest& request, const JobTerms& terms, const ClusterState& state)
{
    const auto& accounting = state.config->accounting;
    const auto* partition = state.firstPartitionOf(terms);
    const auto* partitionQos = partition != nullptr ? accounting.findQos(partition->qos) : nullptr;
    std::vector<LimitScope> scopes;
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

LimitedQuantity::LimitedQuantity(std::string_view tres)
    : m_tres(tres)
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
    case Kind::RunningJobs:
    case Kind::SubmittedJobs: return 1;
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

std::string LimitRule::describe(std::int64_t requested, std::int64_t used) const
{
    const auto whom = describeLimitLevel(scope, level);
    const auto* jobs = maximum == 1 ? "job" : "jobs";
    if (quantity.kind() == QuantityKind::RunningJobs)
        return fmt::format("{} allows {} running {}{}, and {} {} running", scope.name(), maximum, jobs, whom, used,
                           used == 1 ? "is" : "are");
    if (quantity.kind() == QuantityKind::SubmittedJobs)
        return fmt::format("{} allows {} submitted {}{}, and this would make {}", scope.name(), maximum, jobs, whom,
                           used + requested);
    const auto format = [&](std::int64_t amount) {
        return quantity.kind() == QuantityKind::Memory ? formatMemory(amount) : std::to_string(amount);
    };
    return fmt::format("{} allows {}={}{}, and the job needs {}{}", scope.name(), quantity.tres(), format(maximum),
                       whom, format(requested),
                       requested > maximum ? "" : fmt::format(" with {} in use", format(used)));
}

std::vector<LimitRule> limitRulesOf(std::span<const LimitScope> scopes)
{
    std::vector<LimitRule> rules;
    const auto add = [&](const LimitScope& scope, LimitLevel level, LimitedQuantity quantity, std::int64_t maximum) {
        // A QOS that sets a limit overrides that limit in all later scopes.
        const bool isOverridden = std::ranges::any_of(rules, [&](const LimitRule& earlier) {
            return earlier.scope.qos != nullptr && earlier.level == level && earlier.quantity == quantity;
        });
        const bool isInForce = !isOverridden && (level == LimitLevel::Group || !scope.groupOnly);
        rules.push_back({scope, level, quantity, maximum, isInForce, limitReason(scope, level, quantity.kind())});
    };
    for (const auto& scope : scopes) {
        for (const auto level : {LimitLevel::Job, LimitLevel::Group, LimitLevel::User}) {
            for (const auto& [quantity, maximum] : maximumsOf(scope.limits(), level))
                add(scope, level, quantity, maximum);
        }
    }
    return rules;
}

std::optional<WallLimit> wallLimitOf(std::span<const LimitScope> scopes)
{
    for (const auto& scope : scopes) {
        if (const auto wall = scope.limits().wallPerJob; wall && !scope.groupOnly)
            return WallLimit{scope, *wall, fmt::format("{}MaxWallDurationPerJobLimit", reasonPrefixOf(scope))};
    }
    return std::nullopt;
}

} // namespace toroid
