// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/share_formulas.h"

#include <cmath>

namespace toroid {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

void applyFairTree(Share& share, const Share& parentShare, double shareFraction)
{
    share.normalisedShares = share.rawShares ? shareFraction : parentShare.normalisedShares;
    share.effectiveUsage = fractionOfWhole(share.rawUsage, parentShare.rawUsage);
    if (share.rawShares == 0)
        share.levelFairShare = 0;
    else
        share.levelFairShare =
            share.rawShares && share.effectiveUsage > 0 ? shareFraction / share.effectiveUsage : infinite;
}

/// DEPTH_OBLIVIOUS starts from the parent's ratio of usage to shares, and corrects it by how the entry compares with
/// its siblings. That correction is weakened if the two point in opposite directions.
double depthObliviousUsage(const Share& share, const Share& parentShare)
{
    const double parentRatio = fractionOfWhole(parentShare.effectiveUsage, parentShare.normalisedShares);
    const double localRatio =
        share.rawShares ? fractionOfWhole(fractionOfWhole(share.normalisedUsage, share.normalisedShares),
                                          fractionOfWhole(parentShare.normalisedUsage, parentShare.normalisedShares))
                        : 1;
    if (parentRatio <= 0 || localRatio <= 0)
        return share.normalisedUsage;
    const double deviation = 5 * std::log(parentRatio);
    const double weight = deviation * std::log(localRatio) >= 0 ? 1 : 1 / (1 + deviation * deviation);
    return parentRatio * std::pow(localRatio, weight) * share.normalisedShares;
}

void applyClassicFormula(Share& share, const Share& parentShare, double shareFraction, const PriorityConfig& config)
{
    const double ownUsage = share.normalisedUsage;
    share.normalisedShares = parentShare.normalisedShares * (share.rawShares ? shareFraction : 1);
    if (parentShare.depth == 0)
        share.effectiveUsage = ownUsage;
    else if (config.isDepthOblivious)
        share.effectiveUsage = depthObliviousUsage(share, parentShare);
    else
        share.effectiveUsage =
            ownUsage + (parentShare.effectiveUsage - ownUsage) * (share.rawShares ? shareFraction : 1);
    if (!share.user.empty() && share.normalisedShares > 0)
        share.factor = std::exp2(-share.effectiveUsage / share.normalisedShares / config.dampeningFactor);
}

} // namespace

void applyShareFormula(Share& share, const Share& parentShare, double allShares, double allUsage,
                       const PriorityConfig& config)
{
    const double shareFraction = fractionOfWhole(share.rawShares.value_or(0), allShares);
    share.normalisedUsage = fractionOfWhole(share.rawUsage, allUsage);
    if (config.fairTree)
        applyFairTree(share, parentShare, shareFraction);
    else
        applyClassicFormula(share, parentShare, shareFraction, config);
}

bool areTooCloseToRank(const Share& first, const Share& second, double relativeError)
{
    // A usage that has decayed this far may soon be rounded to 0.
    constexpr double smallestReliableUsage = 1e-200;
    const auto isUnreliable = [](const Share& share) {
        return share.rawUsage != 0 && share.rawUsage < smallestReliableUsage;
    };
    // Levels of 0 and infinity are exact, because they come from having no shares or no usage.
    const auto [lower, higher] = std::minmax(first.levelFairShare, second.levelFairShare);
    return isUnreliable(first) || isUnreliable(second)
           || (lower > 0 && higher < infinite && higher - lower <= lower * relativeError);
}

} // namespace toroid
