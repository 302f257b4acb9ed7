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

void applyClassicFormula(Share& share, const Share& parentShare, double shareFraction)
{
    const double ownUsage = share.normalisedUsage;
    share.normalisedShares = parentShare.normalisedShares * (share.rawShares ? shareFraction : 1);
    if (parentShare.depth == 0)
        share.effectiveUsage = ownUsage;
    else
        share.effectiveUsage =
            ownUsage + (parentShare.effectiveUsage - ownUsage) * (share.rawShares ? shareFraction : 1);
    if (!share.user.empty() && share.normalisedShares > 0)
        share.factor = std::exp2(-share.effectiveUsage / share.normalisedShares);
}

} // namespace

void applyShareFormula(Share& share, const Share& parentShare, double allShares, double allUsage, bool fairTree)
{
    const double shareFraction = fractionOfWhole(share.rawShares.value_or(0), allShares);
    share.normalisedUsage = fractionOfWhole(share.rawUsage, allUsage);
    if (fairTree)
        applyFairTree(share, parentShare, shareFraction);
    else
        applyClassicFormula(share, parentShare, shareFraction);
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
