// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/limit_text.h"

#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

std::string_view reasonPrefixOf(const LimitRule& rule)
{
    return rule.scope.qos != nullptr ? "QOS" : "Assoc";
}

std::string jobCountReason(const LimitRule& rule)
{
    const bool isSubmitted = rule.measure == LimitMeasure::SubmittedJobs;
    const auto prefix = reasonPrefixOf(rule);
    if (rule.isWall())
        return fmt::format("{}{}Limit", prefix, rule.level == LimitLevel::Group ? "GrpWall" : "MaxWallDurationPerJob");
    if (rule.level == LimitLevel::Group)
        return fmt::format("{}Grp{}Limit", prefix, isSubmitted ? "SubmitJobs" : "Jobs");
    if (rule.level == LimitLevel::Account)
        return isSubmitted ? "MaxSubmitJobsPerAccount" : "MaxJobsPerAccount";
    return fmt::format("{}Max{}{}Limit", prefix, isSubmitted ? "SubmitJob" : "Jobs",
                       rule.scope.qos != nullptr ? "PerUser" : "");
}

std::string_view reasonWordFor(const LimitRule& rule)
{
    using enum LimitedQuantity::Kind;
    const bool isGroup = rule.level == LimitLevel::Group;
    switch (rule.quantity.kind()) {
    case Cpus: return isGroup && rule.countsTime() ? "CPU" : "Cpu";
    case Memory: return rule.scope.qos == nullptr || (isGroup && !rule.countsTime()) ? "Mem" : "Memory";
    case Nodes: return "Node";
    case Billing: return "Billing";
    case Gres: return "GRES";
    case Licence: return "License";
    default: return "Unknown";
    }
}

/// Slurm's names are irregular, hence the special cases.
std::string tresReason(const LimitRule& rule)
{
    using enum LimitedQuantity::Kind;
    const auto prefix = reasonPrefixOf(rule);
    const auto word = reasonWordFor(rule);
    const auto kind = rule.quantity.kind();
    const auto limitIf = [](bool condition) { return condition ? "Limit" : ""; };
    const auto* owner = rule.level == LimitLevel::Account ? "Account" : rule.level == LimitLevel::User ? "User" : "Job";
    switch (rule.measure) {
    case LimitMeasure::MinimumTres: return fmt::format("QOSMin{}{}", word, kind == Cpus ? "NotSatisfied" : "");
    case LimitMeasure::TresPerNode: return fmt::format("{}Max{}PerNode", prefix, word);
    case LimitMeasure::JobTime: return fmt::format("{}Max{}MinutesPerJob{}", prefix, word, limitIf(kind == Cpus));
    case LimitMeasure::Budget: return fmt::format("{}Grp{}Minutes{}", prefix, word, limitIf(kind == Cpus));
    case LimitMeasure::RemainingTime:
        return rule.level == LimitLevel::Group ? fmt::format("{}Grp{}RunMinutes{}", prefix, word, limitIf(kind == Cpus))
                                               : fmt::format("Max{}RunMinsPer{}", word, owner);
    default: break;
    }
    if (rule.level == LimitLevel::Group)
        return fmt::format("{}Grp{}{}", prefix, word, limitIf(kind == Cpus || kind == Nodes || kind == Memory));
    if (rule.level == LimitLevel::Account)
        return fmt::format("Max{}PerAccount", word);
    return fmt::format("{}Max{}Per{}{}", prefix, word, owner, limitIf(kind == Cpus || kind == Nodes));
}

/// Says in a message whom a limit applies to.
std::string_view describeLimitLevel(const LimitRule& rule)
{
    switch (rule.level) {
    case LimitLevel::Group: return " in all";
    case LimitLevel::Account: return " for each account";
    case LimitLevel::User: return rule.scope.qos != nullptr ? " for each user" : "";
    case LimitLevel::Job: break;
    }
    return rule.measure == LimitMeasure::TresPerNode ? " on each node" : " for each job";
}

std::string formatLimitAmount(const LimitRule& rule, std::int64_t amount)
{
    if (rule.isWall())
        return formatDuration(Seconds(amount));
    if (rule.countsTime())
        return std::to_string(amount / 60);
    return rule.quantity.kind() == LimitedQuantity::Kind::Memory ? formatMemory(amount) : std::to_string(amount);
}

std::string describeBudget(const LimitRule& rule, std::int64_t requested, std::int64_t used)
{
    const auto unit = rule.isWall() ? "of run time" : fmt::format("{}-minutes", rule.quantity.tres());
    const auto budget =
        fmt::format("{} has a budget of {} {}", rule.scope.name(), formatLimitAmount(rule, rule.bound), unit);
    if (requested == 0)
        return fmt::format("{}, and has used {}", budget, formatLimitAmount(rule, used));
    return fmt::format("{}, and the job needs {}{}", budget, formatLimitAmount(rule, requested),
                       requested > rule.bound ? ""
                                              : fmt::format(" with {} used{}", formatLimitAmount(rule, used),
                                                            rule.isWall() ? "" : " or kept for running jobs"));
}

} // namespace

std::string limitReasonOf(const LimitRule& rule)
{
    return rule.quantity.kind() == LimitedQuantity::Kind::Jobs ? jobCountReason(rule) : tresReason(rule);
}

std::string describeLimit(const LimitRule& rule, std::int64_t requested, std::int64_t used)
{
    if (rule.level == LimitLevel::Job && rule.measure == LimitMeasure::RunningJobs)
        return rule.scope.association != nullptr ? rule.scope.name() + " no longer lists the job's QOS"
                                                 : "its user is no longer in its account";
    const auto owner = rule.scope.name();
    const auto whom = describeLimitLevel(rule);
    const auto bound = formatLimitAmount(rule, rule.bound);
    const auto needed = formatLimitAmount(rule, requested);
    const auto tres = rule.quantity.tres();
    const auto* jobs = rule.bound == 1 ? "job" : "jobs";
    const auto inUse = requested > rule.bound ? "" : fmt::format(" with {} in use", formatLimitAmount(rule, used));
    switch (rule.measure) {
    case LimitMeasure::RunningJobs:
        return fmt::format("{} allows {} running {}{}, and {} {} running", owner, bound, jobs, whom, used,
                           used == 1 ? "is" : "are");
    case LimitMeasure::SubmittedJobs:
        return fmt::format("{} allows {} submitted {}{}, and this would make {}", owner, bound, jobs, whom,
                           used + requested);
    case LimitMeasure::AccruingJobs:
        return fmt::format("{} lets {} waiting {}{} gain priority with age", owner, bound, jobs, whom);
    case LimitMeasure::MinimumTres:
        return fmt::format("{} is for jobs with at least {}={}, and the job has {}", owner, tres, bound, needed);
    case LimitMeasure::JobTime:
        if (rule.isWall())
            return fmt::format("{} allows a time limit of {}, and the job's is {}", owner, bound, needed);
        return fmt::format("{} allows {} {}-minutes{}, and the job needs {}", owner, bound, tres, whom, needed);
    case LimitMeasure::RemainingTime:
        return fmt::format("{} allows running jobs {} {}-minutes{} until their time limits, and the job needs {}{}",
                           owner, bound, tres, whom, needed, inUse);
    case LimitMeasure::Budget: return describeBudget(rule, requested, used);
    default: return fmt::format("{} allows {}={}{}, and the job needs {}{}", owner, tres, bound, whom, needed, inUse);
    }
}

} // namespace toroid
