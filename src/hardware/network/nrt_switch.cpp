// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/nrt_switch.h"

namespace toroid {
namespace {

/// Describes one of the things that a step takes from an adapter: windows, CAUs or immediate slots.
struct AdapterResource {
    std::string_view name;
    int Adapter::* capacity;
    Bitset AdapterAllocation::* allocated;
    std::int64_t (*needed)(const NetworkRequest&, int tasks);
};

/// Counts of windows are capped at this value so that their products can't overflow. No adapter has this many.
constexpr std::int64_t windowCountCap = 1'000'000'000;

std::int64_t windowsFor(const NetworkRequest& request, int tasks)
{
    return std::min(request.windowsPerTask(), windowCountCap) * tasks;
}

constexpr auto adapterResources = std::to_array<AdapterResource>({
    {"windows", &Adapter::windows, &AdapterAllocation::windows, windowsFor},
    {"CAUs", &Adapter::caus, &AdapterAllocation::caus,
     [](const NetworkRequest& request, int) { return std::int64_t{request.caus}; }},
    {"immediate slots", &Adapter::immediateSlots, &AdapterAllocation::immediateSlots,
     [](const NetworkRequest& request, int tasks) {
         return std::min(windowsFor(request, tasks), windowCountCap) * request.immediateSlots;
     }},
});

bool needsHfi(const NetworkRequest& request)
{
    return request.caus > 0 || request.immediateSlots > 0;
}

bool adapterSuitsRequest(const Adapter& adapter, const NetworkRequest& request)
{
    return request.deviceType.value_or(adapter.type) == adapter.type
           && (request.deviceName.empty() || equalsIgnoringCase(request.deviceName, adapter.name))
           && (!request.isUserSpace() || adapter.type != AdapterType::IpOnly)
           && (!needsHfi(request) || adapter.type == AdapterType::Hfi);
}

std::string describeWantedAdapter(const NetworkRequest& request)
{
    const auto type = needsHfi(request) ? std::optional(AdapterType::Hfi) : request.deviceType;
    return fmt::format("{}adapter{}{}", type ? fmt::format("{} ", keywordFor(adapterTypes, *type)) : "",
                       request.deviceName.empty() ? "" : " called " + excerpt(request.deviceName),
                       request.isUserSpace() && !type ? " for user space" : "");
}

Result<> checkCapacity(const Adapter& adapter, const std::string& node, const NetworkRequest& request, int tasks)
{
    for (const auto& resource : adapterResources) {
        if (const auto needed = resource.needed(request, tasks); needed > adapter.*resource.capacity)
            return fail("{} of {} has {} {}, and {} task{} there would need {}", adapter.name, node,
                        adapter.*resource.capacity, resource.name, tasks, tasks == 1 ? "" : "s", needed);
    }
    return {};
}

constexpr std::string_view networkUnavailableSummary = "Requested network configuration is not available";

} // namespace

std::span<const Adapter> adaptersOf(int node, const ClusterConfig& config)
{
    for (const auto& nodeGroup : config.adapters) {
        if (nodeGroup.nodes.contains(node))
            return nodeGroup.adapters;
    }
    return {};
}

Result<Bitset> NrtSwitch::nodesWithCapacity(std::string_view network, int tasks, const Bitset& nodes) const
{
    const auto request = TRY(parseNetwork(network));
    Bitset servingNodes;
    std::optional<Error> refusal;
    for (const auto& nodeGroup : m_config.adapters) {
        const auto nodesInGroup = nodeGroup.nodes & nodes;
        if (nodesInGroup.empty())
            continue;
        const auto type = chooseAdapterType(request, nodesInGroup.lowest(1));
        if (!type)
            continue;
        if (const auto found =
                adaptersLargeEnoughFor({.request = request, .node = nodesInGroup.next(0), .tasks = tasks}, *type))
            servingNodes |= nodesInGroup;
        else
            refusal = found.error();
    }
    if (!servingNodes.empty() || nodes.empty())
        return servingNodes;
    if (refusal)
        return failBecause(networkUnavailableSummary, "{}", refusal->message());
    return failBecause(networkUnavailableSummary, "there is no {} on {}", describeWantedAdapter(request),
                       m_config.nodes.format(nodes));
}

/// The error only names what is missing, because the caller puts it into a sentence.
Result<> NrtSwitch::markTaken(JobId job, const Step& step)
{
    const bool isDedicated =
        parseNetwork(step.network).value_or(NetworkRequest()).adapterUse == NetworkRequest::AdapterUse::Dedicated;
    for (const auto& adapterAllocation : step.adapterAllocations) {
        // A node that is no longer configured gets an index past the last, which has no adapters.
        const int node = m_config.nodes.find(adapterAllocation.node).value_or(m_config.nodes.count());
        const auto adapters = adaptersOf(node, m_config);
        const auto adapter = std::ranges::find(adapters, adapterAllocation.adapter, &Adapter::name);
        if (adapter == adapters.end())
            return fail("{} of {}", adapterAllocation.adapter, adapterAllocation.node);
        auto& usage = m_usageByAdapter[{node, &*adapter}];
        for (const auto& resource : adapterResources) {
            const bool exceedsAdapter =
                (adapterAllocation.*resource.allocated).next(*adapter.*resource.capacity) != Bitset::none;
            if (exceedsAdapter)
                return fail("{} of {} on {}", resource.name, adapterAllocation.adapter, adapterAllocation.node);
            usage.resources.*resource.allocated |= adapterAllocation.*resource.allocated;
        }
        usage.jobs.push_back(job);
        if (isDedicated)
            usage.dedicatedTo = job;
    }
    return {};
}

Result<SwitchOffer> NrtSwitch::offer(JobId job, const Step& step) const
{
    SwitchOffer offer;
    if (step.network.empty())
        return offer;
    const auto request = TRY(parseNetwork(step.network));
    const auto nodes = TRY(m_config.nodes.parse(step.nodeList));
    const auto type = TRY(withErrorContext(networkUnavailableSummary, chooseAdapterType(request, nodes)));
    std::size_t nodeIndex = 0;
    for (const int node : nodes) {
        const NodeRequest nodeRequest{request, job, node,
                                      nodeIndex < step.tasksPerNode.size() ? step.tasksPerNode[nodeIndex++] : 0};
        auto adapters = TRY(withErrorContext(networkUnavailableSummary, adaptersLargeEnoughFor(nodeRequest, type)));
        if (request.singleAdapter) {
            adapters = {std::ranges::max(adapters, {}, [&](const Adapter* adapter) {
                return std::pair(shortageOn(*adapter, nodeRequest).empty(),
                                 adapter->windows - usageOf(node, *adapter).resources.windows.count());
            })};
        }
        for (const auto* adapter : adapters)
            addToOffer(*adapter, nodeRequest, offer);
    }
    if (!offer.shortage.empty())
        offer.adapterAllocations.clear();
    std::ranges::sort(offer.holders);
    offer.holders.erase(std::ranges::unique(offer.holders).begin(), offer.holders.end());
    return offer;
}

Result<AdapterType> NrtSwitch::chooseAdapterType(const NetworkRequest& request, const Bitset& nodes) const
{
    Bitset servedNodes;
    for (const auto& [type, word] : adapterTypes) {
        Bitset nodesWithType;
        for (const auto& nodeGroup : m_config.adapters) {
            if (std::ranges::any_of(nodeGroup.adapters, [&, wantedType = type](const Adapter& adapter) {
                    return adapter.type == wantedType && adapterSuitsRequest(adapter, request);
                }))
                nodesWithType |= nodeGroup.nodes;
        }
        if (nodesWithType.containsAll(nodes))
            return type;
        servedNodes |= nodesWithType;
    }
    if (servedNodes.containsAll(nodes))
        return fail("{} have no type of adapter in common", m_config.nodes.format(nodes));
    return fail("there is no {} on {}", describeWantedAdapter(request), m_config.nodes.format(nodes - servedNodes));
}

Result<std::vector<const Adapter*>> NrtSwitch::adaptersLargeEnoughFor(const NodeRequest& nodeRequest,
                                                                      AdapterType type) const
{
    std::vector<const Adapter*> found;
    Error refusal;
    for (const auto& adapter : adaptersOf(nodeRequest.node, m_config)) {
        if (adapter.type != type || !adapterSuitsRequest(adapter, nodeRequest.request))
            continue;
        if (const auto fits =
                checkCapacity(adapter, m_config.nodes[nodeRequest.node].name, nodeRequest.request, nodeRequest.tasks))
            found.push_back(&adapter);
        else
            refusal = fits.error();
    }
    if (found.empty() || (!nodeRequest.request.singleAdapter && !refusal.summary.empty()))
        return tl::make_unexpected(refusal);
    return found;
}

const NrtSwitch::AdapterUsage& NrtSwitch::usageOf(int node, const Adapter& adapter) const
{
    static const AdapterUsage noUsage;
    const auto found = m_usageByAdapter.find({node, &adapter});
    return found != m_usageByAdapter.end() ? found->second : noUsage;
}

std::string NrtSwitch::shortageOn(const Adapter& adapter, const NodeRequest& nodeRequest) const
{
    const auto& usage = usageOf(nodeRequest.node, adapter);
    const auto& node = m_config.nodes[nodeRequest.node].name;
    if (usage.dedicatedTo.value_or(nodeRequest.job) != nodeRequest.job)
        return fmt::format("{} of {} is dedicated to another job", adapter.name, node);
    if (nodeRequest.request.adapterUse == NetworkRequest::AdapterUse::Dedicated
        && std::ranges::count(usage.jobs, nodeRequest.job) < std::ssize(usage.jobs))
        return fmt::format("it needs {} of {} to itself", adapter.name, node);
    for (const auto& resource : adapterResources) {
        const auto needed = resource.needed(nodeRequest.request, nodeRequest.tasks);
        const auto singularName = resource.name.substr(0, resource.name.size() - 1);
        if (const int available = adapter.*resource.capacity - (usage.resources.*resource.allocated).count();
            available < needed)
            return fmt::format("it needs {} {}, and {} of {} has {} free", needed,
                               needed == 1 ? singularName : resource.name, adapter.name, node, available);
    }
    return "";
}

void NrtSwitch::addToOffer(const Adapter& adapter, const NodeRequest& nodeRequest, SwitchOffer& offer) const
{
    const auto& usage = usageOf(nodeRequest.node, adapter);
    if (auto shortage = shortageOn(adapter, nodeRequest); !shortage.empty()) {
        if (offer.shortage.empty())
            offer.shortage = std::move(shortage);
        offer.holders.insert(offer.holders.end(), usage.jobs.begin(), usage.jobs.end());
        return;
    }
    AdapterAllocation adapterAllocation{.node = m_config.nodes[nodeRequest.node].name, .adapter = adapter.name};
    for (const auto& resource : adapterResources) {
        const auto available = Bitset::filled(adapter.*resource.capacity) - usage.resources.*resource.allocated;
        adapterAllocation.*resource.allocated =
            available.lowest(static_cast<int>(resource.needed(nodeRequest.request, nodeRequest.tasks)));
    }
    offer.adapterAllocations.push_back(std::move(adapterAllocation));
}

} // namespace toroid
