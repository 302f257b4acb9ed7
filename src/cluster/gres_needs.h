// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_request.h"

namespace toroid {

/// All that a job asks for of one GRES name and type. The options describe the same devices, so they never add up.
struct GresNeed {
    /// These two point into the request.
    std::string_view name;
    std::string_view type;
    std::int64_t perJob = 0;
    std::int64_t perNode = 0;
    std::int64_t perSocket = 0;
    std::int64_t perTask = 0;

    [[nodiscard]] bool isGpu() const { return name == "gpu"; }
    /// Returns whether a name in NodeConfig::gres has this name and type.
    [[nodiscard]] bool matches(std::string_view gresName) const;
    /// Returns `gpu` or `gpu:a100`.
    [[nodiscard]] std::string fullName() const;
};

using GresNeeds = absl::InlinedVector<GresNeed, 2>;

/// Joins the requests for each name and type. Of two counts of one scope, the later wins.
GresNeeds gresNeedsOf(const PlacementOptions& request);
bool asksForGpus(const PlacementOptions& request);
bool hasJobWideGres(const PlacementOptions& request);
/// Returns whether the job has more tasks than it wants on one node.
bool hasTasksToSpread(const PlacementOptions& request);

/// Fills in the counts of tasks and nodes that follow from the GRES, as with `--gpus=4 --gpus-per-task=1`.
void addCountsImpliedByGres(PlacementOptions& request);

/// Refuses GRES options that contradict each other, or the job's counts of tasks and nodes.
Result<> checkGresOptions(const PlacementOptions& request);

} // namespace toroid
