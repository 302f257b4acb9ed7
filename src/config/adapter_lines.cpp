// SPDX-License-Identifier: GPL-3.0-only
#include "config/adapter_lines.h"

#include <algorithm>

namespace toroid {
namespace {

constexpr int defaultWindowCount = 128;
/// The limit on each of windows, CAUs and immediate slots. A window's number has 16 bits in IBM's tables.
constexpr int maxResourcesPerAdapter = 65'535;
constexpr std::size_t maxAdaptersPerNode = 64;

bool isAdapterNameCharacter(char c)
{
    return isLetterOrDigit(c) || c == '_' || c == '-' || c == '.';
}

Result<Adapter> parseAdapter(std::string_view text)
{
    auto fields = split(text, ':');
    std::ranges::transform(fields, fields.begin(), trimmed);
    if (fields.size() < 2 || fields.size() > 5 || fields[0].empty()
        || !std::ranges::all_of(fields[0], isAdapterNameCharacter))
        return fail("this is not NAME:TYPE[:WINDOWS[:CAUS[:IMMEDIATE_SLOTS]]]; write it as ib0:ib:128");
    Adapter adapter{.name = std::string(fields[0])};
    adapter.type = TRY(parseKeyword(adapterTypes, fields[1]));
    adapter.windows = adapter.type == AdapterType::IpOnly ? 0 : defaultWindowCount;
    const std::array counts{&adapter.windows, &adapter.caus, &adapter.immediateSlots};
    for (std::size_t field = 2; field < fields.size(); ++field)
        *counts[field - 2] = TRY(parseCount(fields[field]));

    if (std::max({adapter.windows, adapter.caus, adapter.immediateSlots}) > maxResourcesPerAdapter)
        return fail("an adapter has at most {} of anything", maxResourcesPerAdapter);
    if (adapter.type == AdapterType::IpOnly && adapter.windows > 0)
        return fail("an iponly adapter has no windows; leave the number out");
    if (adapter.type != AdapterType::Hfi && adapter.caus + adapter.immediateSlots > 0)
        return fail("only an hfi adapter has CAUs and immediate slots; leave them out");
    return adapter;
}

} // namespace

Result<> readAdapters(std::string_view list, const Bitset& nodes, ClusterConfig& config)
{
    const auto items = listItems(list);
    if (items.empty() || items.size() > maxAdaptersPerNode)
        return fail("a node has 1 to {} adapters, or none; write them as ib0:ib:128,ib1:ib:128", maxAdaptersPerNode);
    NodeAdapters entry{.nodes = nodes};
    for (const auto& item : equalsIgnoringCase(list, "none") ? Words() : items) {
        auto adapter = TRY(withErrorContext(excerpt(item), parseAdapter(item)));
        if (std::ranges::any_of(entry.adapters, [&](const Adapter& earlierAdapter) {
                return equalsIgnoringCase(earlierAdapter.name, adapter.name);
            }))
            return fail("{} is named twice; give each adapter of a node its own name", excerpt(adapter.name));
        entry.adapters.push_back(std::move(adapter));
    }
    for (auto& earlierEntry : config.adapters)
        earlierEntry.nodes -= nodes;
    config.adapters.push_back(std::move(entry));
    return {};
}

void finishAdapters(const GeneralSettings& general, ClusterConfig& config, Diagnostics& diagnostics)
{
    const auto where = general.lineOf("SwitchType");
    const bool isNrt = general.valueOf("SwitchType") == "switch/nrt";
    const bool canHaveAdapters = config.traits().allocatesWithinNodes;
    if (isNrt && !canHaveAdapters)
        diagnostics.warning(where, "a BlueGene has no adapters, so switch/nrt is ignored; remove it");
    else if (!isNrt && !config.adapters.empty())
        diagnostics.warning(where, "the Adapters of toroid.conf are not in use; set SwitchType=switch/nrt");
    if (!isNrt || !canHaveAdapters) {
        config.adapters.clear();
        return;
    }
    auto unlistedNodes = Bitset::filled(config.nodes.count());
    for (const auto& entry : config.adapters)
        unlistedNodes -= entry.nodes;
    config.adapters.push_back(
        {unlistedNodes, {{.name = "ib0", .type = AdapterType::Ib, .windows = defaultWindowCount}}});
    std::erase_if(config.adapters, [](const NodeAdapters& entry) { return entry.nodes.empty(); });
}

} // namespace toroid
