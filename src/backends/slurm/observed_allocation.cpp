// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/observed_allocation.h"

#include "backends/estimated_gres.h"
#include "backends/slurm/unlisted_use.h"
#include "scheduler/plan/demand.h"

#include <algorithm>
#include <numeric>

namespace toroid {
namespace {

/// Divides the amount evenly. Each part is at least 1, and otherwise at most its entry in `capacities`.
std::vector<int> divideEvenly(std::int64_t amount, const std::vector<int>& capacities)
{
    // The smallest capacities go first, so that the larger ones share what those can't take.
    std::vector<std::size_t> order(capacities.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return capacities[index]; });
    std::vector<int> parts(capacities.size());
    for (auto partsLeft = std::ssize(capacities); const auto index : order) {
        parts[index] =
            static_cast<int>(std::clamp<std::int64_t>(amount / partsLeft--, 1, std::max(1, capacities[index])));
        amount -= parts[index];
    }
    return parts;
}

} // namespace

Allocation allocationOf(const ObservedJob& job, const ClusterState& state, std::span<const int> unexplainedCpus)
{
    const auto& config = *state.config;
    const auto& size = job.terms.size;
    const auto* partition = state.findPartition(job.terms.partition);
    const bool isOversubscribed =
        partition != nullptr && nodeSharingRulesFor(*job.request, *partition, config).oversubscription > 1;

    std::vector<int> totalCpus;
    std::vector<int> freeCpus;
    std::vector<int> unexplainedFreeCpus;
    for (const int node : job.nodes) {
        totalCpus.push_back(config.nodes[node].cpus);
        freeCpus.push_back(totalCpus.back() - listedUseOf(node, state).cpus);
        unexplainedFreeCpus.push_back(
            node < std::ssize(unexplainedCpus) ? std::min(freeCpus.back(), unexplainedCpus[node]) : 0);
    }
    const auto hasEnoughCpus = [&](const std::vector<int>& capacities) {
        return std::reduce(capacities.begin(), capacities.end(), std::int64_t{0}) >= size.cpus;
    };
    const auto cpus = divideEvenly(size.cpus, hasEnoughCpus(unexplainedFreeCpus) ? unexplainedFreeCpus
                                              : hasEnoughCpus(freeCpus)          ? freeCpus
                                                                                 : totalCpus);

    Allocation allocation{.resources = {.nodes = job.nodes, .licences = job.request->licences}, .size = size};
    for (std::size_t index = 0; const int node : job.nodes) {
        auto& share = allocation.resources.shares.emplace_back(NodeShare{node});
        const int part = config.select.sharesNodes() ? cpus[index] : totalCpus[index];
        (isOversubscribed ? share.oversubscribedCpus : share.cpus) = part;
        share.memoryMb =
            job.request->memoryPerCpuMb > 0 ? size.memoryMb / size.cpus * part : size.memoryMb / size.nodes;
        share.gres = estimateGresOnNode(config.nodes[node], size, listedUseOf(node, state).gres);
        ++index;
    }
    return allocation;
}

} // namespace toroid
