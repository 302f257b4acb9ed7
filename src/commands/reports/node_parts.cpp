// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/node_parts.h"

namespace toroid {
namespace {

/// A node with several of these flags shows the first.
constexpr auto nodeStateSuffixes = std::to_array<Keyword<char>>({
    {'^', "REBOOT_ISSUED"},
    {'#', "POWERING_UP"},
    {'@', "REBOOT_REQUESTED"},
    {'%', "POWERING_DOWN"},
    {'~', "POWERED_DOWN"},
    {'!', "POWER_DOWN"},
});

/// Each piece is a set of one midplane's c-nodes, with the NodePart that describes them.
using MidplanePieces = std::vector<std::pair<Bitset, NodePart>>;

/// Splits each piece into the c-nodes outside `members` and those inside, and calls `mark` on the NodePart of those
/// inside.
void splitPieces(MidplanePieces& pieces, const Bitset& members, const auto& mark)
{
    MidplanePieces result;
    for (const auto& [computeNodes, part] : pieces) {
        if (auto outside = computeNodes - members; !outside.empty())
            result.emplace_back(std::move(outside), part);
        if (auto inside = computeNodes & members; !inside.empty())
            mark(result.emplace_back(std::move(inside), part).second);
    }
    pieces = std::move(result);
}

NodeState stateOfPart(const NodePart& part, const NodeStatus& status)
{
    if (const auto state = nodeState(status, part.isBusy); state != NodeState::Idle)
        return state;
    if (part.isInError)
        return NodeState::Error;
    if (part.reservation != nullptr)
        return part.reservation->flags.maintenance ? NodeState::Maintenance : NodeState::Reserved;
    return NodeState::Idle;
}

std::vector<NodePart> partsOfMidplane(int midplane, const ClusterState& state, const Outage& outage)
{
    const auto allComputeNodes = Bitset::filled(midplaneSize);
    MidplanePieces pieces{{allComputeNodes, NodePart{.node = midplane, .flags = nodeFlagsOf(midplane, state, false)}}};
    if (const auto* share = state.index.busy.shareOf(midplane); state.index.busy.nodes.contains(midplane))
        splitPieces(pieces, share != nullptr ? share->computeNodes : allComputeNodes,
                    [](NodePart& part) { part.isBusy = true; });
    splitPieces(pieces, withinMidplane(midplane, outage.closedComputeNodes),
                [](NodePart& part) { part.isInError = true; });
    for (const auto& reservation : state.reservations) {
        if (!reservation.isActive(state.now) || !reservation.nodes.contains(midplane))
            continue;
        const auto reserved = withinMidplane(midplane, reservation.computeNodes);
        splitPieces(pieces, reserved.empty() ? allComputeNodes : reserved, [&](NodePart& part) {
            if (part.reservation == nullptr || reservation.flags.maintenance)
                part.reservation = &reservation;
        });
    }

    std::vector<NodePart> parts;
    for (auto& [computeNodes, part] : pieces) {
        part.number = static_cast<int>(parts.size());
        part.computeNodes = computeNodes.count();
        part.cpus = part.computeNodes * state.config->blueGene().coresPerComputeNode;
        part.usedCpus = part.isBusy ? part.cpus : 0;
        part.state = stateOfPart(part, state.statusOf(midplane));
        parts.push_back(part);
    }
    return parts;
}

} // namespace

std::vector<NodePart> partsOfNode(int node, const ClusterState& state, const Outage& outage, const Bitset& planned)
{
    const auto& config = *state.config;
    // A recorded job may use part of a midplane without saying which c-nodes. Such a midplane can't be split.
    if (const auto* share = state.index.busy.shareOf(node);
        config.torus && config.torus->dividesMidplanes() && (share == nullptr || !share->computeNodes.empty()))
        return partsOfMidplane(node, state, outage);
    const bool isBusy = state.index.busy.nodes.contains(node);
    const auto status = shownStatusOf(node, state);
    const bool isCompleting = state.activity.isHeld(node, HeldNodes::Cause::Epilog);
    return {{.node = node,
             .computeNodes = config.computeNodesPerNode(),
             .cpus = config.nodes[node].cpus,
             .usedCpus = state.usedOn(node).cpus,
             .state = status.drain ? nodeState(status, isBusy || isCompleting) : state.stateOf(node),
             .isBusy = isBusy,
             .isInError = !withinMidplane(node, outage.closedComputeNodes).empty(),
             .reservation = state.reservationOn(node),
             .flags = nodeFlagsOf(node, state, planned.contains(node))}};
}

std::string stateNameOf(const NodePart& part, bool isLong)
{
    using enum NodeState;
    const auto has = [&](std::string_view flag) { return contains(part.flags, flag); };
    const auto* suffix = std::ranges::find_if(nodeStateSuffixes, has, &Keyword<char>::word);
    std::string name(isLong ? nameOf(part.state) : shortNameOf(part.state));
    if (has("COMPLETING") && (part.state == Idle || part.state == Mixed || part.state == Reserved))
        name = isLong ? "completing" : "comp";
    if (part.reservation != nullptr && part.reservation->flags.maintenance && part.state != Maintenance
        && part.state != Invalid)
        return name + '$';
    if (suffix != nodeStateSuffixes.end())
        return name + suffix->value;
    if (has("COMPLETING"))
        return part.state == Allocated ? name + '+' : name;
    if (has("PLANNED") && part.state == Idle)
        return isLong ? "planned" : "plnd";
    return has("PLANNED") && part.state == Mixed ? name + '-' : name;
}

std::optional<bool> hasStateFlag(const NodePart& part, std::string_view word)
{
    const auto flag = word == "comp" ? "COMPLETING" : word == "plnd" ? "PLANNED" : uppered(word);
    if (flag == "POWER_DOWN")
        return contains(part.flags, flag) || contains(part.flags, "POWERED_DOWN");
    const bool isFlag = contains({"CLOUD", "COMPLETING", "DYNAMIC_NORM", "PLANNED"}, flag)
                        || std::ranges::count(nodeStateSuffixes, flag, &Keyword<char>::word) > 0;
    return isFlag ? std::optional(contains(part.flags, flag)) : std::nullopt;
}

} // namespace toroid
