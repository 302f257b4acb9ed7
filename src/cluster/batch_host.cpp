// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/batch_host.h"

#include <algorithm>
#include <cmath>

namespace toroid {
namespace {

Words featureNamesIn(std::string expression)
{
    std::ranges::replace_if(
        expression, [](char c) { return std::string_view("&|[]()*").find(c) != std::string_view::npos; }, ',');
    return listItems(expression);
}

/// A job with whole nodes records only its totals, so each node is taken to give in proportion to what it has.
NodeShare partOnWholeNodes(const Bitset& nodes, const Job& job, const ClusterConfig& config)
{
    const auto partOf = [&](std::int64_t total, const auto& amountOn) -> std::int64_t {
        double onAll = 0;
        double onThese = 0;
        for (const int node : job.allocation.resources.nodes) {
            const auto amount = static_cast<double>(amountOn(config.nodes[node]));
            onAll += amount;
            onThese += nodes.contains(node) ? amount : 0;
        }
        return onAll > 0 ? std::llround(static_cast<double>(total) * onThese / onAll) : 0;
    };
    const auto& size = job.size();
    NodeShare part{.cpus =
                       static_cast<int>(partOf(size.cpus, [](const NodeConfig& node) { return node.effectiveCpus(); })),
                   .memoryMb = partOf(size.memoryMb, [](const NodeConfig& node) { return node.effectiveMemoryMb(); })};
    for (const auto& gres : size.gres.items)
        part.gres.add(gres.name, partOf(gres.amount, [&](const NodeConfig& node) { return node.gres[gres.name]; }));
    return part;
}

} // namespace

int batchHostOf(const Job& job, const ClusterConfig& config)
{
    const auto& nodes = job.allocation.resources.nodes;
    const auto& expression = job.request->batchFeatures;
    const auto wanted = featureNamesIn(expression);
    const bool needsOnlyOne = expression.find('|') != std::string::npos;
    for (const int node : nodes) {
        const auto isPresent = [&](const std::string& name) { return contains(config.nodes[node].features, name); };
        if (needsOnlyOne ? std::ranges::any_of(wanted, isPresent) : std::ranges::all_of(wanted, isPresent))
            return node;
    }
    return nodes.next(0);
}

Result<> checkBatchFeatures(const JobRequest& request)
{
    for (const auto& name : featureNamesIn(request.batchFeatures)) {
        if (!contains(featureNamesIn(request.constraint), name))
            return failBecause("Job --batch option is invalid or not a subset of --constraint",
                               "--constraint doesn't name {}", excerpt(name));
    }
    return {};
}

bool survivesFailureOf(const Bitset& failedNodes, const Job& job, const ClusterState& state)
{
    // A BlueGene's block stops as a whole.
    if (!job.request->survivesNodeFailure || !job.allocation.block.empty())
        return false;
    if (job.request->kind == JobKind::Batch)
        return !failedNodes.contains(batchHostOf(job, *state.config));
    return !failedNodes.containsAll(job.allocation.resources.nodes);
}

JobResized resizeWithout(const Bitset& failedNodes, const Job& job, const ClusterConfig& config)
{
    JobResized fact{job.id, job.allocation.resources, job.size(), job.terms.billing};
    auto& resources = fact.resources;
    auto& size = fact.size;
    const auto lostNodes = failedNodes & resources.nodes;
    const auto lostWholeNodes = failedNodes & resources.wholeNodes();
    auto lost = partOnWholeNodes(lostWholeNodes, job, config);
    for (const auto& share : resources.shares) {
        if (lostNodes.contains(share.node))
            lost += share;
    }
    resources.nodes -= lostNodes;
    resources.nodeCount -= lostWholeNodes.count();
    std::erase_if(resources.shares, [&](const NodeShare& share) { return lostNodes.contains(share.node); });
    size.nodes -= lostNodes.count();
    size.computeNodes -= lostNodes.count();
    size.cpus -= lost.cpus + lost.oversubscribedCpus;
    size.memoryMb -= lost.memoryMb;
    size.gres -= lost.gres;
    return fact;
}

} // namespace toroid
