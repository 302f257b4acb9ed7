// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/reserved_cores.h"

#include "hardware/nodes/sockets_and_gpus.h"
#include "slurmtext/counts.h"

#include <algorithm>

namespace toroid {
namespace {

/// The cores and GRES that one node still has free, and those that the reservation has been given.
struct CoreOffer {
    int node = 0;
    Counts free;
    Counts given;

    /// Gives as much of `wanted` as there is, and takes that off it. `gres/gpu` is met by GPUs of any type.
    bool give(Counts& wanted)
    {
        bool gaveAny = false;
        for (const auto& want : Counts(wanted).items) {
            for (const auto& [name, amount] : Counts(free).items) {
                if (name != want.name && !name.starts_with(want.name + ':'))
                    continue;
                const auto part = std::min(amount, wanted[want.name]);
                free.add(name, -part);
                given.add(name, part);
                wanted.add(want.name, -part);
                gaveAny = gaveAny || part > 0;
            }
        }
        return gaveAny;
    }
};

Counts freeTresOn(int node, const Resources& taken, const NodeConfig& config)
{
    const auto* share = taken.shareOf(node);
    if (share == nullptr && taken.nodes.contains(node))
        return {};
    const auto used = share != nullptr ? *share : NodeShare();
    Counts free;
    free.add("cpu", std::max(0, config.effectiveCpus() - used.cpus - used.oversubscribedCpus) / cpusInOneCore(config));
    const auto blocked = SocketsAndGpus(config, used).gresBlockedBySharing();
    for (const auto& [name, amount] : config.gres.items)
        free.add(std::string(gresTresPrefix) + name,
                 std::max<std::int64_t>(0, amount - used.gres[name] - blocked[name]));
    return free;
}

/// Takes what is already given off `missing`.
void countAsGiven(const Counts& given, Counts& missing)
{
    CoreOffer{.free = given}.give(missing);
}

/// Each offer has been given the amounts for one node already. Returns nothing if the totals aren't reached.
std::optional<std::vector<CoreOffer>> fillOffersInOrder(std::vector<CoreOffer> offers, const CoreRequest& request)
{
    auto missing = request.total;
    std::vector<CoreOffer> chosen;
    if (request.nodeCount > 0) {
        offers.resize(request.nodeCount);
        for (const auto& offer : offers)
            countAsGiven(offer.given, missing);
    }
    for (auto& offer : offers) {
        const auto missingBefore = missing;
        if (request.nodeCount == 0)
            countAsGiven(offer.given, missing);
        offer.give(missing);
        if (request.nodeCount > 0 || missing != missingBefore || (chosen.empty() && missing.empty()))
            chosen.push_back(std::move(offer));
    }
    return missing.empty() && !chosen.empty() ? std::optional(std::move(chosen)) : std::nullopt;
}

NodeShare shareFromOffer(const CoreOffer& offer, const NodeConfig& config)
{
    NodeShare share{.node = offer.node, .cpus = static_cast<int>(offer.given["cpu"]) * cpusInOneCore(config)};
    for (const auto& [name, amount] : offer.given.items) {
        if (name.starts_with(gresTresPrefix))
            share.gres.add(name.substr(gresTresPrefix.size()), amount);
    }
    return share;
}

} // namespace

Result<std::vector<NodeShare>> chooseCores(const CoreRequest& request, const Resources& taken, const NodeTable& nodes)
{
    auto perNode = request.perNode;
    perNode.raiseToMax({{{"cpu", 1}}});
    // Cores are of use beside GRES only on the nodes that have those.
    const bool hasOneGres = request.total.items.size() == (request.total.has("cpu") ? 2U : 1U);
    if (hasOneGres && (request.nodeCount == 0 || request.total.items.back().amount >= request.nodeCount))
        perNode.raiseToMax({{{request.total.items.back().name, 1}}});
    std::vector<CoreOffer> offers;
    for (const int node : request.candidates) {
        CoreOffer offer{node, freeTresOn(node, taken, nodes[node])};
        auto missing = perNode;
        if (offer.give(missing); missing.empty())
            offers.push_back(std::move(offer));
    }

    std::optional<std::vector<CoreOffer>> chosen;
    if (std::ssize(offers) >= request.nodeCount) {
        chosen = fillOffersInOrder(offers, request);
        // The first nodes may be too small for the count, so those with most to give are tried next.
        std::ranges::stable_sort(offers, std::greater(), [&](CoreOffer offer) {
            auto missing = request.total;
            offer.give(missing);
            return std::pair(-std::ssize(missing.items), offer.given["cpu"]);
        });
        chosen = chosen ? chosen : fillOffersInOrder(offers, request);
    }
    if (!chosen)
        return failBecause("Requested nodes are busy",
                           "its nodes have too few of those cores or GRES, or too few are free for that time");

    std::vector<NodeShare> shares;
    for (const auto& offer : *chosen)
        shares.push_back(shareFromOffer(offer, nodes[offer.node]));
    std::ranges::sort(shares, {}, &NodeShare::node);
    return shares;
}

std::optional<int> firstOverfilledNode(const std::vector<NodeShare>& shares, const Resources& taken,
                                       const NodeTable& nodes)
{
    for (const auto& share : shares) {
        const auto free = freeTresOn(share.node, taken, nodes[share.node]);
        const auto isFree = [&](const Count& gres) {
            return gres.amount <= free[std::string(gresTresPrefix) + gres.name];
        };
        if (share.cpus > free["cpu"] * cpusInOneCore(nodes[share.node])
            || !std::ranges::all_of(share.gres.items, isFree))
            return share.node;
    }
    return std::nullopt;
}

} // namespace toroid
