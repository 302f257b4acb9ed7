// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/placement_admission.h"

#include "hardware/network/domain_placer.h"
#include "scheduler/plan/demand.h"

namespace toroid {

Result<> checkPlacementOptions(const JobRequest& request, const std::string& account, const ClusterConfig& config)
{
    if (!request.preferredFeatures.empty()) {
        if (const auto choices = resolveConstraint(request.preferredFeatures, config.nodes, config.modes); !choices)
            return failBecause("Invalid preferred feature specification", "{}", choices.error().detail);
    }
    return checkMcsLabel(request, account, config);
}

Result<> checkPlacementIn(const Partition& partition, const JobRequest& request, const JobTerms& terms,
                          const ClusterConfig& config, const Hardware& hardware)
{
    if (const auto* topology = request.segmentSize > 0 ? config.findTopology(partition.topology) : nullptr)
        TRY(DomainPlacer::checkSegments(*topology, terms.size.nodes, std::max(terms.size.nodes, request.maxNodes),
                                        request.segmentSize));
    if (request.preferredFeatures.empty() || request.hold)
        return {};
    // Slurm tests a new job with its preference in place of its constraint.
    auto preferring = request;
    preferring.constraint = std::exchange(preferring.preferredFeatures, {});
    const auto demand = demandOf(preferring, terms, partition, config);
    if (!hardware.place(demand, /*busy=*/{}))
        return failBecause("Requested node configuration is not available", "with --prefer={}, {}",
                           excerpt(request.preferredFeatures), hardware.whyItCannotFit(demand));
    return {};
}

} // namespace toroid
