// SPDX-License-Identifier: GPL-3.0-only
#include "config/priority_settings.h"

#include "config/partition_settings.h"
#include "config/setting_values.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {
namespace {

/// Slurm's 32 bits turn an UNLIMITED period into about 136 years, and `scontrol show config` prints that.
constexpr Seconds longestPriorityPeriod{4'294'967'236};

Result<Seconds> parsePeriod(std::string_view text)
{
    if (text == formatPaddedDuration(longestPriorityPeriod))
        return longestPriorityPeriod;
    return std::min(TRY(parseExactTimeLimit(text)), longestPriorityPeriod);
}

/// Returns 0 if usage doesn't decay.
Result<Seconds> parseHalfLife(std::string_view text)
{
    const auto period = TRY(parsePeriod(text));
    return period == longestPriorityPeriod ? Seconds() : period;
}

Result<Seconds> parseCalculationPeriod(std::string_view text)
{
    const auto period = TRY(parsePeriod(text));
    if (period == Seconds() || period == longestPriorityPeriod)
        return fail("'{}' is not a period of a minute or more, such as 5", excerpt(text));
    return period;
}

/// Unlike a time limit, this keeps its seconds.
Result<Seconds> parseExemptTime(std::string_view text)
{
    const auto rounded = text == "-1" ? unlimited : TRY(parseTimeLimit(text));
    if (rounded >= unlimited)
        return Seconds();
    const auto colons = std::ranges::count(text, ':');
    const bool endsInSeconds = colons == 2 || (colons == 1 && text.find('-') == std::string_view::npos);
    const auto seconds = endsInSeconds ? parseInteger(text.substr(text.rfind(':') + 1)).value_or(0) % 60 : 0;
    return rounded - Seconds((60 - seconds) % 60);
}

} // namespace

Result<bool> readPrioritySetting(const Setting& setting, ClusterConfig& config)
{
    const auto& value = setting.value;
    auto& priority = config.priority;
    if (setting.is("PriorityWeightAge"))
        priority.ageWeight = TRY(parseCountUpTo(value, largestWeight));
    else if (setting.is("PriorityWeightFairshare"))
        priority.fairShareWeight = TRY(parseCountUpTo(value, largestWeight));
    else if (setting.is("PriorityWeightJobSize"))
        priority.jobSizeWeight = TRY(parseCountUpTo(value, largestWeight));
    else if (setting.is("PriorityWeightPartition"))
        priority.partitionWeight = TRY(parseCountUpTo(value, largestWeight));
    else if (setting.is("PriorityWeightQOS"))
        priority.qosWeight = TRY(parseCountUpTo(value, largestWeight));
    else if (setting.is("PriorityWeightAssoc"))
        priority.associationWeight = TRY(parseCountUpTo(value, largestWeight));
    else if (setting.is("PriorityWeightTRES"))
        priority.tresWeights = TRY(parseTresWeights(value));
    else if (setting.is("PriorityMaxAge"))
        priority.maxAge = std::max(Seconds(1), TRY(parsePeriod(value)));
    else if (setting.is("PriorityDecayHalfLife"))
        priority.decayHalfLife = TRY(parseHalfLife(value));
    else if (setting.is("PriorityCalcPeriod"))
        priority.calculationPeriod = TRY(parseCalculationPeriod(value));
    else if (setting.is("PriorityFavorSmall"))
        priority.favorSmall = TRY(parseYesNo(value));
    else if (setting.is("PriorityUsageResetPeriod"))
        priority.usageResetPeriod = TRY(parseKeyword(usageResetPeriods, value));
    else if (setting.is("FairShareDampeningFactor"))
        priority.dampeningFactor = TRY(parseCount(value, 1));
    else
        return false;
    return true;
}

Result<bool> readPriorityFlag(const Setting& item, ClusterConfig& config)
{
    auto& priority = config.priority;
    bool isKnown = item.isAnyOf({"FAIR_TREE", "NO_FAIR_TREE"});
    for (const auto& [name, member] : priorityFlags) {
        if (item.is(name) || (item.is("NO_NORMAL_ALL") && name.starts_with("NO_NORMAL_")))
            isKnown = priority.*member = true;
    }
    priority.fairTree = priority.fairTree && !item.is("NO_FAIR_TREE") && !priority.isDepthOblivious;
    return isKnown;
}

Result<bool> readPreemptionSetting(const Setting& setting, ClusterConfig& config)
{
    auto& rules = config.preemption;
    if (setting.is("PreemptExemptTime")) {
        rules.exemptTime = TRY(parseExemptTime(setting.value));
        return true;
    }
    if (!setting.is("PreemptMode"))
        return false;
    auto words = listItems(uppered(setting.value));
    config.scheduler.gangScheduling = contains(words, "GANG");
    rules.preemptsWithinQos = contains(words, "WITHIN");
    rules.needsHigherPriority = std::erase(words, "PRIORITY") > 0;
    config.preemptMode = TRY(parsePreemptMode(rules.needsHigherPriority ? joined(words, ",") : setting.value));
    return true;
}

Result<bool> readPreemptParameter(const Setting& item, ClusterConfig& config)
{
    auto& rules = config.preemption;
    // The names with `preempt_` are those in the SchedulerParameters of older releases.
    if (item.isAnyOf({"youngest_first", "preempt_youngest_first"}))
        rules.youngestFirst = true;
    else if (item.is("reclaim_licenses"))
        rules.reclaimsLicences = true;
    else if (item.is("min_exempt_priority"))
        rules.minExemptPriority = TRY(parseCount(item.value));
    else // These make Slurm try harder to spare jobs that needn't go, as findPreemption() always does.
        return item.isAnyOf({"strict_order", "reorder_count", "preempt_strict_order", "preempt_reorder_count"});
    return true;
}

} // namespace toroid
