// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/network/nrt_switch.h"

namespace toroid {
namespace {

/// An AdapterResource describes one of the three things that an adapter grants.
struct AdapterResource {
    std::string_view name;
    int Adapter::* size;
    Bitset NetworkGrant::* granted;
    std::int64_t (*wanted)(const NetworkRequest&, int tasks);
};

/// Counts are capped here so that their products can't overflow. No adapter has this many.
constexpr std::int64_t maxAdapterCount = 1'000'000'000;

std::int64_t windowsFor(const NetworkRequest& request, int tasks)
{
    return std::min(request.windowsPerTask(), maxAdapterCount) * tasks;
}

constexpr auto adapterResources = std::to_array<AdapterResource>({
    {"windows", &Adapter::windows, &NetworkGrant::windows, windowsFor},
    {"CAUs", &Adapter::caus, &NetworkGrant::caus,
     [](const NetworkRequest& request, int) { return std::int64_t{request.caus}; }},
    {"immediate slots", &Adapter::immediateSlots, &NetworkGrant::immediateSlots,
     [](const NetworkRequest& request, int tasks) {
         return std::min(windowsFor(request, tasks), maxAdapterCount) * request.immediateSlots;
     }},
});

bool needsHfi(const NetworkRequest& request)
{
    return request.caus > 0 || request.immediateSlots > 0;
}

bool suits(const Adapter& adapter, const NetworkRequest& request)
{
    return request.deviceType.value_or(adapter.type) == adapter.type
           && (request.deviceName.empty() || equalsIgnoringCase(request.deviceName, adapter.name))
           && (!request.isUserSpace() || adapter.type != AdapterType::IpOnly)
           && (!needsHfi(request) || adapter.type == AdapterType::Hfi);
}

std::string wantedAdapter(const NetworkRequest& request)
{
    const auto type = needsHfi(request) ? std::optional(AdapterType::Hfi) : request.deviceType;
    return fmt::format("{}adapter{}{}", type ? fmt::format("{} ", wordFor(adapterTypes, *type)) : "",
                       request.deviceName.empty() ? "" : " called " + excerpt(request.deviceName),
                       request.isUserSpace() && !type ? " for user space" : "");
}

Result<> checkSize(const Adapter& adapter, const std::string& node, const NetworkRequest& request, int tasks)
{
    for (const auto& resource : adapterResources) {
        if (const auto wanted = resource.wanted(request, tasks); wanted > adapter.*resource.size)
            return fail("{} of {} has {} {}, and {} task{} there would need {}", adapter.name, node,
                        adapter.*resource.size, resource.name, tasks, tasks == 1 ? "" : "s", wanted);
    }
    return {};
}

constexpr std::string_view unavailable = "Requested network configuration is not available";

} // namespace

std::span<const Adapter> adaptersOf(int node, const ClusterConfig& config)
{
    for (const auto& some : config.adapters) {
        if (some.nodes.contains(node))
            return some.adapters;
    }
    return {};
}

Result<Bitset> NrtSwitch::nodesServing(std::string_view network, int tasks, const Bitset& nodes) const
{
    const auto request = TRY(parseNetwork(network));
    Bitset serving;
    std::optional<Error> refusal;
    for (const auto& some : m_config.adapters) {
        const auto alike = some.nodes & nodes;
        if (alike.empty())
            continue;
        const auto type = typeFor(request, alike.lowest(1));
        if (!type)
            continue;
        if (const auto found = adaptersFor({request, 0, alike.next(0), tasks}, *type))
            serving |= alike;
        else
            refusal = found.error();
    }
    if (!serving.empty() || nodes.empty())
        return serving;
    if (refusal)
        return failBecause(unavailable, "{}", refusal->message());
    return failBecause(unavailable, "there is no {} on {}", wantedAdapter(request), m_config.nodes.format(nodes));
}

Result<> NrtSwitch::hold(JobId job, const Step& step)
{
    const bool isDedicated =
        parseNetwork(step.network).value_or(NetworkRequest()).adapterUse == NetworkRequest::AdapterUse::Dedicated;
    for (const auto& grant : step.grants) {
        const int node = m_config.nodes.find(grant.node).value_or(m_config.nodes.count());
        const auto adapters = adaptersOf(node, m_config);
        const auto adapter = std::ranges::find(adapters, grant.adapter, &Adapter::name);
        if (adapter == adapters.end())
            return fail("{} of {}", grant.adapter, grant.node);
        auto& taken = m_taken[{node, &*adapter}];
        for (const auto& resource : adapterResources) {
            if ((grant.*resource.granted).next(*adapter.*resource.size) != Bitset::none)
                return fail("{} of {} on {}", resource.name, grant.adapter, grant.node);
            taken.all.*resource.granted |= grant.*resource.granted;
        }
        taken.jobs.push_back(job);
        if (isDedicated)
            taken.dedicatedTo = job;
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
    const auto type = TRY(within(unavailable, typeFor(request, nodes)));
    std::size_t place = 0;
    for (const int node : nodes) {
        const NodeRequest nodeRequest{request, job, node,
                                      place < step.tasksPerNode.size() ? step.tasksPerNode[place++] : 0};
        auto adapters = TRY(within(unavailable, adaptersFor(nodeRequest, type)));
        if (request.singleAdapter) {
            adapters = {std::ranges::max(adapters, {}, [&](const Adapter* adapter) {
                return std::pair(shortageOn(*adapter, nodeRequest).empty(),
                                 adapter->windows - takenOf(node, *adapter).all.windows.count());
            })};
        }
        for (const auto* adapter : adapters)
            addToOffer(*adapter, nodeRequest, offer);
    }
    if (!offer.shortage.empty())
        offer.grants.clear();
    std::ranges::sort(offer.holders);
    offer.holders.erase(std::ranges::unique(offer.holders).begin(), offer.holders.end());
    return offer;
}

Result<AdapterType> NrtSwitch::typeFor(const NetworkRequest& request, const Bitset& nodes) const
{
    Bitset served;
    for (const auto& [type, word] : adapterTypes) {
        Bitset having;
        for (const auto& some : m_config.adapters) {
            if (std::ranges::any_of(some.adapters, [&, wanted = type](const Adapter& adapter) {
                    return adapter.type == wanted && suits(adapter, request);
                }))
                having |= some.nodes;
        }
        if (having.containsAll(nodes))
            return type;
        served |= having;
    }
    if (served.containsAll(nodes))
        return fail("{} have no type of adapter in common", m_config.nodes.format(nodes));
    return fail("there is no {} on {}", wantedAdapter(request), m_config.nodes.format(nodes - served));
}

Result<std::vector<const Adapter*>> NrtSwitch::adaptersFor(const NodeRequest& nodeRequest, AdapterType type) const
{
    std::vector<const Adapter*> found;
    Error refusal;
    for (const auto& adapter : adaptersOf(nodeRequest.node, m_config)) {
        if (adapter.type != type || !suits(adapter, nodeRequest.request))
            continue;
        if (const auto fits =
                checkSize(adapter, m_config.nodes[nodeRequest.node].name, nodeRequest.request, nodeRequest.tasks))
            found.push_back(&adapter);
        else
            refusal = fits.error();
    }
    if (found.empty() || (!nodeRequest.request.singleAdapter && !refusal.summary.empty()))
        return tl::make_unexpected(refusal);
    return found;
}

const NrtSwitch::Taken& NrtSwitch::takenOf(int node, const Adapter& adapter) const
{
    static const Taken nothing;
    const auto found = m_taken.find({node, &adapter});
    return found != m_taken.end() ? found->second : nothing;
}

std::string NrtSwitch::shortageOn(const Adapter& adapter, const NodeRequest& nodeRequest) const
{
    const auto& taken = takenOf(nodeRequest.node, adapter);
    const auto& node = m_config.nodes[nodeRequest.node].name;
    if (taken.dedicatedTo.value_or(nodeRequest.job) != nodeRequest.job)
        return fmt::format("{} of {} is dedicated to another job", adapter.name, node);
    if (nodeRequest.request.adapterUse == NetworkRequest::AdapterUse::Dedicated
        && std::ranges::count(taken.jobs, nodeRequest.job) < std::ssize(taken.jobs))
        return fmt::format("it needs {} of {} to itself", adapter.name, node);
    for (const auto& resource : adapterResources) {
        const auto wanted = resource.wanted(nodeRequest.request, nodeRequest.tasks);
        if (const int free = adapter.*resource.size - (taken.all.*resource.granted).count(); free < wanted)
            return fmt::format("it needs {} {}, and {} of {} has {} free", wanted,
                               wanted == 1 ? resource.name.substr(0, resource.name.size() - 1) : resource.name,
                               adapter.name, node, free);
    }
    return "";
}

void NrtSwitch::addToOffer(const Adapter& adapter, const NodeRequest& nodeRequest, SwitchOffer& offer) const
{
    const auto& taken = takenOf(nodeRequest.node, adapter);
    if (auto shortage = shortageOn(adapter, nodeRequest); !shortage.empty()) {
        if (offer.shortage.empty())
            offer.shortage = std::move(shortage);
        offer.holders.insert(offer.holders.end(), taken.jobs.begin(), taken.jobs.end());
        return;
    }
    NetworkGrant grant{.node = m_config.nodes[nodeRequest.node].name, .adapter = adapter.name};
    for (const auto& resource : adapterResources) {
        const auto free = Bitset::filled(adapter.*resource.size) - taken.all.*resource.granted;
        grant.*resource.granted =
            free.lowest(static_cast<int>(resource.wanted(nodeRequest.request, nodeRequest.tasks)));
    }
    offer.grants.push_back(std::move(grant));
}

} // namespace toroid
