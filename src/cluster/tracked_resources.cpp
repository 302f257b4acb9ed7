// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/tracked_resources.h"

#include "slurmtext/resource_values.h"

namespace toroid {

std::vector<Count> trackedResourcesOf(const Bitset& nodes, const ClusterConfig& config)
{
    std::int64_t units = 0;
    std::int64_t memoryMb = 0;
    Counts gres;
    for (const int index : nodes) {
        const auto& node = config.nodes[index];
        units += config.unitsOf({.computeNodes = config.computeNodesPerNode(), .cpus = node.cpus});
        memoryMb += node.memoryMb;
        for (const auto& [name, amount] : node.gres.items) {
            if (contains(node.unconsumedGres, name))
                continue;
            gres.add(name, amount);
            if (const auto kind = gresKind(name); kind != name)
                gres.add(kind, amount);
        }
    }
    std::vector<Count> resources{{std::string(config.select.sharesNodes() ? tres::cpus : tres::nodes), units}};
    if (config.select.tracksMemory && config.select.sharesNodes())
        resources.push_back({std::string(tres::memory), memoryMb});
    std::ranges::stable_partition(gres.items, isGpu, &Count::name);
    for (const auto& [name, amount] : gres.items)
        resources.push_back({std::string(gresTresPrefix) + name, amount});
    return resources;
}

std::vector<Count> trackedResourcesOf(const ClusterConfig& config)
{
    Bitset allNodes;
    allNodes.insertRange(0, config.nodes.count());
    auto resources = trackedResourcesOf(allNodes, config);
    for (const auto& [name, amount] : config.licences.items)
        resources.push_back({std::string(licenceTresPrefix) + name, amount});
    return resources;
}

Count mainResourceOf(const ClusterConfig& config)
{
    const auto resources = trackedResourcesOf(config);
    const auto gpuNodeCount =
        std::ranges::count_if(config.nodes.list(), [](const NodeConfig& node) { return gpuCountIn(node.gres) > 0; });
    const auto gpus = std::ranges::find(resources, tres::gpus, &Count::name);
    return gpus != resources.end() && 3 * gpuNodeCount >= config.nodes.count() ? *gpus : resources.front();
}

std::int64_t gresAmountIn(const Counts& gres, std::string_view name)
{
    std::int64_t total = 0;
    for (const auto& item : gres.items) {
        if (item.name.starts_with(name) && (item.name.size() == name.size() || item.name[name.size()] == ':'))
            total += item.amount;
    }
    return total;
}

std::int64_t busyAmountOf(std::string_view resource, const Load& load)
{
    if (resource.starts_with(gresTresPrefix))
        return gresAmountIn(load.busyGres, resource.substr(gresTresPrefix.size()));
    if (resource.starts_with(licenceTresPrefix))
        return load.busyLicences[resource.substr(licenceTresPrefix.size())];
    return resource == tres::memory ? load.busyMemoryMb : load.busyUnits;
}

std::int64_t waitingAmountOf(std::string_view resource, const ClusterState& state)
{
    if (resource == tres::cpus || resource == tres::nodes)
        return state.index.load.waitingUnits;
    std::int64_t total = 0;
    for (const JobId id : state.index.queue) {
        const auto& job = state.job(id);
        total += resource == tres::memory ? job.terms.size.memoryMb
                 : resource.starts_with(gresTresPrefix)
                     ? gresAmountIn(job.terms.size.gres, resource.substr(gresTresPrefix.size()))
                     : job.request->licences[resource.substr(licenceTresPrefix.size())];
    }
    return total;
}

Counts heldGresOf(const Job& job)
{
    const auto& totals = job.allocation.size.gres;
    auto held = totals;
    for (const auto& share : totals.empty() ? std::span<const NodeShare>() : job.allocation.resources.shares) {
        for (const auto& [name, amount] : share.gres.items) {
            const auto kind = gresKind(name);
            const auto typed = kind != name && !totals.has(name) ? std::min(amount, held[kind]) : 0;
            held.add(kind, -typed);
            held.add(name, typed);
        }
    }
    return held;
}

std::string resourceInWords(std::string_view resource)
{
    if (resource.starts_with(licenceTresPrefix))
        return fmt::format("{} licences", resource.substr(licenceTresPrefix.size()));
    if (resource.starts_with(gresTresPrefix)) {
        const auto name = resource.substr(gresTresPrefix.size());
        return !isGpu(name)             ? std::string(name)
               : resource == tres::gpus ? "GPUs"
                                        : fmt::format("{} GPUs", name.substr(name.find(':') + 1));
    }
    return resource == tres::cpus     ? "CPUs"
           : resource == tres::memory ? "memory"
           : resource == tres::nodes  ? "nodes"
                                      : std::string(resource);
}

} // namespace toroid
