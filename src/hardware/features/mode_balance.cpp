// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/features/mode_balance.h"

#include "hardware/features/constraint.h"

#include <algorithm>
#include <cmath>

namespace toroid {
namespace {

/// A demand is a floating-point sum of fractions of nodes. This keeps 2.0000001 nodes from being rounded up to 3.
constexpr double nodeFractionTolerance = 1e-6;

Bitset nodesHavingModes(const Words& modes, const std::vector<NodeModes>& list)
{
    Bitset nodes;
    for (const auto& entry : list) {
        const auto isActive = [&](const std::string& mode) { return contains(entry.modes, mode); };
        if (modes.empty() ? entry.modes.empty() : std::ranges::all_of(modes, isActive))
            nodes |= entry.nodes;
    }
    return nodes;
}

Bitset nodesInServiceOffering(const Words& modes, const ClusterState& state)
{
    auto nodes = Bitset::filled(state.config->nodes.count()) - state.index.unavailable;
    for (const auto& mode : modes) {
        const auto* nodesWithMode = state.config->nodes.withFeature(mode);
        nodes &= nodesWithMode != nullptr ? *nodesWithMode : Bitset();
    }
    return nodes - state.config->modes.nodesThatLoseCores({nodes, modes});
}

std::vector<NodeModes> afterRequestedReboots(const std::vector<NodeModes>& current, const ClusterState& state)
{
    const auto& config = *state.config;
    std::map<Words, Bitset> nodesByNewModes;
    for (const auto& request : state.activity.requests) {
        for (const auto& [nodes, modes] : current) {
            for (const int node : (nodes & request.nodes))
                nodesByNewModes[config.modes.afterReboot(config.nodes[node], modes, request.modes).value_or(modes)]
                    .insert(node);
        }
    }
    auto result = current;
    for (const auto& [modes, nodes] : nodesByNewModes)
        assignModes(result, {nodes, modes});
    return result;
}

int nodesNeededIn(const Words& modes, const std::map<Words, ModeDemand>& demands, const ClusterState& state)
{
    const double wanted = demands.at(modes).nodes;
    const auto candidates = nodesInServiceOffering(modes, state);
    if (wanted <= 0 || candidates.empty())
        return 0;
    double wantedWithCompetitors = wanted;
    for (const auto& [otherModes, demand] : demands) {
        const bool modesConflict = !combinedModes(modes, otherModes, state.config->modes);
        if (modesConflict && nodesInServiceOffering(otherModes, state).intersects(candidates))
            wantedWithCompetitors += demand.nodes;
    }
    const double proportionalPart = candidates.count() * wanted / wantedWithCompetitors;
    return std::max(1, static_cast<int>(std::min(std::ceil(wanted - nodeFractionTolerance),
                                                 std::floor(proportionalPart + nodeFractionTolerance))));
}

/// Sorts nodes by when their jobs reach their time limits. Nodes with a suspended job come last.
std::vector<int> sortedByTimeUntilIdle(const Bitset& nodes, const ClusterState& state)
{
    std::vector<Time> idleAt(state.config->nodes.count(), state.now);
    for (const auto* jobs : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *jobs) {
            const auto& job = state.job(id);
            for (const int node : (job.allocation.resources.nodes & nodes))
                idleAt[node] = std::max(idleAt[node], job.isSuspended() ? Time::max() : job.deadline());
        }
    }
    std::vector<int> sortedNodes(nodes.begin(), nodes.end());
    std::ranges::stable_sort(sortedNodes, {}, [&](int node) { return idleAt[node]; });
    return sortedNodes;
}

} // namespace

std::vector<NodeModes> nodesByModes(const ClusterState& state)
{
    auto nodesWithoutModes = Bitset::filled(state.config->nodes.count());
    for (const auto& group : state.config->modes.groups) {
        for (const auto& mode : group.modes) {
            if (const auto* nodesWithMode = state.config->nodes.withFeature(mode))
                nodesWithoutModes -= *nodesWithMode;
        }
    }
    auto list = state.activity.modesAfterBoots();
    removeNodes(list, nodesWithoutModes);
    return list;
}

std::vector<ModeBalance> modeBalances(const ClusterState& state)
{
    const auto current = nodesByModes(state);
    const auto future = afterRequestedReboots(current, state);
    const auto busyNodes = state.occupiedNodes() | state.activity.booting();
    auto demands = ModeDemandCounter().count(state);
    for (const auto& entry : current)
        demands.try_emplace(entry.modes);

    std::vector<ModeBalance> balances;
    for (const auto& [modes, demand] : demands) {
        const auto nodes = nodesHavingModes(modes, current);
        const auto nodesInService = nodes - state.index.unavailable;
        balances.push_back({.modes = modes,
                            .nodes = nodes,
                            .nodesInService = nodesInService.count(),
                            .idleNodes = (nodesInService - busyNodes).count(),
                            .nodesAfterReboots = (nodesHavingModes(modes, future) - state.index.unavailable).count(),
                            .demand = demand,
                            .nodesNeeded = nodesNeededIn(modes, demands, state)});
    }
    return balances;
}

std::vector<ModeBalance> modeShortages(std::vector<ModeBalance> balances)
{
    std::erase_if(balances, [](const ModeBalance& balance) { return !balance.isShort(); });
    std::ranges::stable_sort(balances, std::greater(),
                             [](const ModeBalance& balance) { return balance.demand.nodes - balance.nodesInService; });
    return balances;
}

Bitset nodesToRebootFor(const ModeBalance& shortage, const std::vector<ModeBalance>& balances,
                        const ClusterState& state)
{
    auto candidates = nodesInServiceOffering(shortage.modes, state) - shortage.nodes - state.activity.booting();
    for (const auto& request : state.activity.requests)
        candidates -= request.nodes;

    // A combination of modes that conflicts with the short one, and so loses each of its nodes that is rebooted.
    struct Donor {
        const Bitset* nodes = nullptr;
        int spareNodes = 0;
    };
    std::vector<Donor> donors;
    for (const auto& balance : balances) {
        const bool modesConflict = !combinedModes(balance.modes, shortage.modes, state.config->modes);
        if (modesConflict)
            donors.push_back({&balance.nodes, balance.nodesAfterReboots - balance.nodesNeeded});
    }

    Bitset chosenNodes;
    int missingNodes = shortage.nodesNeeded - shortage.nodesAfterReboots;
    for (const int node : sortedByTimeUntilIdle(candidates, state)) {
        const auto cannotSpareNode = [&](const Donor& donor) {
            return donor.spareNodes <= 0 && donor.nodes->contains(node);
        };
        if (missingNodes <= 0 || state.reservationOn(node) != nullptr || std::ranges::any_of(donors, cannotSpareNode))
            continue;
        for (auto& donor : donors)
            donor.spareNodes -= donor.nodes->contains(node) ? 1 : 0;
        chosenNodes.insert(node);
        --missingNodes;
    }
    return chosenNodes;
}

} // namespace toroid
