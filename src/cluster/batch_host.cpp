// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/batch_host.h"

#include <algorithm>

namespace toroid {
namespace {

Words featureNamesIn(std::string expression)
{
    std::ranges::replace_if(
        expression, [](char c) { return std::string_view("&|[]()*").find(c) != std::string_view::npos; }, ',');
    return listItems(expression);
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
    bool keepsANode = false;
    for (const int node : job.allocation.resources.nodes)
        keepsANode = keepsANode || (!failedNodes.contains(node) && !state.statusOf(node).down);
    return keepsANode;
}

} // namespace toroid
