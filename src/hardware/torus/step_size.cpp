// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/step_size.h"

#include "slurmtext/units.h"

#include <bit>

namespace toroid {

std::int64_t computeNodesAskedByStep(const JobRequest& request, const TorusConfig& torus)
{
    if (request.minNodes > 0)
        return request.minNodes;
    return request.tasksPerNode > 0
               ? dividedRoundingUp(request.tasks, request.tasksPerNode)
               : dividedRoundingUp(std::int64_t{request.tasks} * request.cpusPerTask, torus.coresPerComputeNode);
}

std::optional<int> subBlockSizeForStep(std::int64_t computeNodes, const TorusConfig& torus)
{
    const bool isBlueGeneQ = torus.dimensions == torusDimensions;
    if (computeNodes < 1 || computeNodes > midplaneSize || !torus.dividesMidplanes() || !isBlueGeneQ)
        return std::nullopt;
    return static_cast<int>(std::bit_ceil<std::uint64_t>(computeNodes));
}

} // namespace toroid
