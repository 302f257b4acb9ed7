// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/observed_allocation.h"

#include "backends/slurm/unlisted_use.h"
#include "scheduler/plan/demand.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <numeric>

namespace toroid {
namespace {

/// Divides the amount evenly. Each part is at least 1, and otherwise at most its entry in `room`.
std::vector<int> spread(std::int64_t amount, const std::vector<int>& room)
{
    std::vector<std::size_t> order(room.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return room[index]; });
    std::vector<int> parts(room.size());
    for (auto left = std::ssize(room); const auto index : order) {
        parts[index] = static_cast<int>(std::clamp<std::int64_t>(amount / left--, 1, std::max(1, room[index])));
        amount -= parts[index];
    }
    return parts;
}

Counts gresOn(const NodeConfig& node, const JobSize& size, const Counts& used)
{
    Counts taken;
    for (const auto& [wanted, total] : size.gres.items) {
        auto missing = dividedRoundingUp(total, size.nodes);
        for (const auto& [name, amount] : node.gres.items) {
            const bool matches = name == wanted || gresKind(name) == wanted;
            const auto part = matches ? std::clamp<std::int64_t>(amount - used[name] - taken[name], 0, missing) : 0;
            taken.add(name, part);
            missing -= part;
        }
    }
    return taken;
}

} // namespace

Allocation allocationOf(const ObservedJob& job, const ClusterState& state, std::span<const int> unexplained)
{
    const auto& config = *state.config;
    const auto& size = job.terms.size;
    const auto* partition = state.findPartition(job.terms.partition);
    const bool overlaps = partition != nullptr && nodeUseOf(*job.request, *partition, config).oversubscription > 1;

    std::vector<int> all;
    std::vector<int> free;
    std::vector<int> likely;
    for (const int node : job.nodes) {
        all.push_back(config.nodes[node].cpus);
        free.push_back(all.back() - listedUseOf(node, state).cpus);
        likely.push_back(node < std::ssize(unexplained) ? std::min(free.back(), unexplained[node]) : 0);
    }
    const auto suffices = [&](const std::vector<int>& room) {
        return std::reduce(room.begin(), room.end(), std::int64_t{0}) >= size.cpus;
    };
    const auto cpus = spread(size.cpus, suffices(likely) ? likely : suffices(free) ? free : all);

    Allocation allocation{.resources = {.nodes = job.nodes, .licences = job.request->licences}, .size = size};
    for (std::size_t index = 0; const int node : job.nodes) {
        auto& share = allocation.resources.shares.emplace_back(NodeShare{node});
        const int part = config.select.sharesNodes() ? cpus[index] : all[index];
        (overlaps ? share.oversubscribedCpus : share.cpus) = part;
        share.memoryMb =
            job.request->memoryPerCpuMb > 0 ? size.memoryMb / size.cpus * part : size.memoryMb / size.nodes;
        share.gres = gresOn(config.nodes[node], size, listedUseOf(node, state).gres);
        ++index;
    }
    return allocation;
}

} // namespace toroid
