// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "base/time.h"

#include <vector>

namespace toroid {

/// Slurm keeps the weights of priorities and of nodes in 32 bits.
constexpr std::int64_t largestWeight = 0xFFFF'FFFF;

/// The weight of one unit of a trackable resource. The unit of memory is the megabyte.
struct TresWeight {
    std::string name;
    double weight = 0;
};

enum class UsageResetPeriod : std::uint8_t {
    None = 0,
    Now = 1,
    Daily = 2,
    Weekly = 3,
    Monthly = 4,
    Quarterly = 5,
    Yearly = 6
};

constexpr auto usageResetPeriods = std::to_array<Keyword<UsageResetPeriod>>({
    {UsageResetPeriod::None, "NONE"},
    {UsageResetPeriod::Now, "NOW"},
    {UsageResetPeriod::Daily, "DAILY"},
    {UsageResetPeriod::Weekly, "WEEKLY"},
    {UsageResetPeriod::Monthly, "MONTHLY"},
    {UsageResetPeriod::Quarterly, "QUARTERLY"},
    {UsageResetPeriod::Yearly, "YEARLY"},
});

struct PriorityConfig {
    bool multifactor = false;
    std::int64_t ageWeight = 0;
    std::int64_t fairShareWeight = 0;
    std::int64_t jobSizeWeight = 0;
    std::int64_t partitionWeight = 0;
    std::int64_t qosWeight = 0;
    std::int64_t associationWeight = 0;
    std::vector<TresWeight> tresWeights;
    Seconds maxAge = std::chrono::days(7);
    /// 0 for no decay.
    Seconds decayHalfLife = std::chrono::days(7);
    Seconds calculationPeriod{300};
    UsageResetPeriod usageResetPeriod = UsageResetPeriod::None;
    int dampeningFactor = 1;
    bool favorSmall = false;
    /// False with PriorityFlags=NO_FAIR_TREE or DEPTH_OBLIVIOUS.
    bool fairTree = true;

    // These are set by priorityFlags.
    bool accruesAlways = false;
    bool sizeIsRelativeToTime = false;
    bool calculatesRunningJobs = false;
    bool isDepthOblivious = false;
    bool onlyIncreases = false;
    bool billsLargestTres = false;
    bool billsLargestTresPlusGres = false;
    bool weighsPlainAssociation = false;
    bool weighsPlainPartition = false;
    bool weighsPlainQos = false;
    bool weighsPlainTres = false;

    [[nodiscard]] bool hasWeights() const
    {
        return ageWeight > 0 || fairShareWeight > 0 || jobSizeWeight > 0 || partitionWeight > 0 || qosWeight > 0
               || associationWeight > 0 || !tresWeights.empty();
    }
};

struct PriorityFlag {
    std::string_view name;
    bool PriorityConfig::* member;
};

constexpr auto priorityFlags = std::to_array<PriorityFlag>({
    {"ACCRUE_ALWAYS", &PriorityConfig::accruesAlways},
    {"SMALL_RELATIVE_TO_TIME", &PriorityConfig::sizeIsRelativeToTime},
    {"CALCULATE_RUNNING", &PriorityConfig::calculatesRunningJobs},
    {"DEPTH_OBLIVIOUS", &PriorityConfig::isDepthOblivious},
    {"INCR_ONLY", &PriorityConfig::onlyIncreases},
    {"MAX_TRES", &PriorityConfig::billsLargestTres},
    {"MAX_TRES_GRES", &PriorityConfig::billsLargestTresPlusGres},
    {"NO_NORMAL_ASSOC", &PriorityConfig::weighsPlainAssociation},
    {"NO_NORMAL_PART", &PriorityConfig::weighsPlainPartition},
    {"NO_NORMAL_QOS", &PriorityConfig::weighsPlainQos},
    {"NO_NORMAL_TRES", &PriorityConfig::weighsPlainTres},
});

/// The settings that say which running jobs may be preempted, and which of them go first.
struct PreemptionRules {
    /// PreemptExemptTime.
    Seconds exemptTime{};
    /// PreemptMode's WITHIN and PRIORITY.
    bool preemptsWithinQos = false;
    bool needsHigherPriority = false;
    /// PreemptParameters' youngest_first, reclaim_licenses and min_exempt_priority.
    bool youngestFirst = false;
    bool reclaimsLicences = false;
    std::optional<std::int64_t> minExemptPriority;
};

} // namespace toroid
