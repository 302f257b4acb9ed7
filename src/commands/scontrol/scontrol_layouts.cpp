// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/live_layouts.h"
#include "commands/scontrol/scontrol.h"
#include "config/setting_values.h"
#include "slurmtext/host_list.h"
#include "slurmtext/key_value.h"

#include <algorithm>

namespace toroid {
namespace {

/// Takes a setting under any of its spellings. Abbreviations aren't accepted, because they could be a layout's own
/// keys.
std::optional<std::string> takeAnySpelling(Settings& settings, std::initializer_list<std::string_view> spellings)
{
    std::optional<std::string> value;
    for (const auto spelling : spellings) {
        if (auto spellingValue = settings.take(spelling, spelling.size()))
            value = std::move(spellingValue);
    }
    return value;
}

std::optional<std::string> takeEntities(Settings& settings)
{
    return takeAnySpelling(settings, {"Entity", "Entities"});
}

std::string quotedLayoutValue(const Value& value)
{
    const auto text = formatValue(value);
    return std::ranges::any_of(text, isBlank) ? '"' + text + '"' : text;
}

std::string foldedEntityNames(const Layout& layout, const std::vector<int>& entities)
{
    Words names;
    for (const int entity : entities)
        names.push_back(layout.entities()[entity].name);
    return foldHosts(names);
}

/// Formats one entity. If `keys` is given, only those keys are shown, and they may come from other layouts too.
std::string entityLine(const EntityPool& pool, const Layout& layout, int entityNumber, const Words& keys)
{
    const auto& entity = layout.entities()[entityNumber];
    auto line = fmt::format("Entity={} Type={}", entity.name, entity.type);
    for (const auto& key : keys) {
        if (const auto* value = pool.valueOf(entity.name, key, layout))
            line += fmt::format(" {}={}", key, quotedLayoutValue(*value));
    }
    for (int key = 0; keys.empty() && key < std::ssize(layout.keys()); ++key) {
        if (const auto* value = layout.get(entityNumber, key))
            line += fmt::format(" {}={}", layout.keys()[key].name, quotedLayoutValue(*value));
    }
    if (keys.empty() && !entity.children.empty())
        line += " Enclosed=" + foldedEntityNames(layout, entity.children);
    if (keys.empty() && !entity.links.empty())
        line += " Linked=" + foldedEntityNames(layout, entity.links);
    return line;
}

Result<> requireKeysInAnyLayout(const EntityPool& pool, const Layout& layout, const Words& keys)
{
    for (const auto& key : keys) {
        if (std::ranges::none_of(pool.layouts(),
                                 [&](const Layout& otherLayout) { return otherLayout.findKey(key).has_value(); }))
            TRY(layout.requireKey(key));
    }
    return {};
}

Result<> showLayout(Invocation& invocation, const EntityPool& pool, const std::string& name, Settings settings,
                    bool withLeaves)
{
    const auto& layout = *TRY(pool.find(name));
    const auto entityList = takeEntities(settings);
    const auto type = takeAnySpelling(settings, {"Type", "Entity_type"});
    const auto keys = listItems(takeAnySpelling(settings, {"Key", "Keys"}).value_or(""));
    if (!settings.unreadSettings().empty() || !settings.subject().empty())
        return fail("a layout is shown with entity=, type= and keys=");
    TRY(requireKeysInAnyLayout(pool, layout, keys));

    const bool isFiltered = entityList || type || !keys.empty();
    if (layout.hasName("forwarding") && !isFiltered)
        invocation.printLine(fmt::format("Depth={} FanOut={}", layout.depth(), layout.fanOut()));
    for (const int entity : TRY(layout.list(entityList.value_or("*"), type.value_or("")))) {
        const bool isRoot = layout.parentsOf(entity).empty();
        if (isRoot && !type)
            invocation.printLine("Root=" + layout.entities()[entity].name);
        if (withLeaves || isFiltered || isRoot || !layout.entities()[entity].children.empty())
            invocation.printLine(entityLine(pool, layout, entity, keys));
    }
    return {};
}

Assignment parseLayoutAssignment(const Setting& setting)
{
    constexpr std::string_view signs = "+-*/";
    constexpr std::array operations{Operation::Sum, Operation::Subtract, Operation::Multiply, Operation::Divide};
    const auto sign = setting.key.empty() ? std::string_view::npos : signs.find(setting.key.back());
    if (sign == std::string_view::npos)
        return {setting.key, Operation::Set, setting.value};
    return {setting.key.substr(0, setting.key.size() - 1), operations[sign], setting.value};
}

} // namespace

Result<const Layout*> findEditableLayout(const std::string& name, const ClusterState& state)
{
    const auto layout = std::ranges::find_if(state.layouts, [&](const Layout& other) { return other.hasName(name); });
    if (layout != state.layouts.end())
        return &*layout;
    const auto pool = buildLayouts(state);
    return fail("layout {} shows {}, and can't be changed by itself", name,
                TRY(pool.find(name))->description().liveSource);
}

Result<LayoutUpdate> readLayoutUpdate(const std::string& name, Settings& settings, const ClusterState& state)
{
    TRY(findEditableLayout(name, state));
    const auto entityList = takeEntities(settings);
    LayoutUpdate update{.layout = name,
                        .entities = entityList.value_or("*"),
                        .type = takeAnySpelling(settings, {"Entity_type"}).value_or(""),
                        .keys = listItems(takeAnySpelling(settings, {"Key", "Keys"}).value_or(""))};
    if (!entityList && update.type.empty())
        return fail("say what to update with entity= or Entity_type=");
    if (takeAnySpelling(settings, {"Type", "Enclosed", "Linked"}))
        return fail("types and links can be changed only in the layout's file; Entity_type= picks entities by type");
    if (const auto word = takeAnySpelling(settings, {"Direction"}))
        update.direction = TRY(withErrorContext("Direction", parseKeyword(directions, *word)));
    if (const auto word = takeAnySpelling(settings, {"Consolidation"}))
        update.consolidation = TRY(withErrorContext("Consolidation", parseKeyword(consolidations, *word)));
    for (auto& key : listItems(takeAnySpelling(settings, {"Unset"}).value_or("")))
        update.assignments.push_back({.key = std::move(key), .operation = Operation::Unset});
    std::ranges::transform(settings.unreadSettings(), std::back_inserter(update.assignments), parseLayoutAssignment);
    if (update.assignments.empty() && update.keys.empty())
        return fail("there is nothing to update; give Key=value, or Keys= to consolidate");
    return update;
}

Result<> showLayouts(Invocation& invocation, Arguments arguments)
{
    const auto pool = buildLayouts(invocation.state());
    if (const auto first = splitKeyValue(arguments.front()); first.hasEquals)
        return showLayout(invocation, pool, std::string(first.value), TRY(Settings::parse(arguments.subspan(1))),
                          /*withLeaves=*/true);
    if (arguments.size() > 1 && abbreviates("layout=", arguments[1]))
        return showLayouts(invocation, arguments.subspan(1));
    if (arguments.size() > 1)
        return showLayout(invocation, pool, arguments[1], TRY(Settings::parse(arguments.subspan(2))),
                          /*withLeaves=*/false);
    for (const auto& layout : pool.layouts()) {
        if (layout.name() != "base")
            invocation.printLine(layout.fullName());
    }
    return {};
}

Result<> showPowerCap(Invocation& invocation)
{
    const auto& state = invocation.state();
    if (!state.power)
        return failBecause("Power capping is not available",
                           "it needs Layouts=power/default, with IdleWatts and MaxWatts for "
                           "the nodes");
    const auto allNodes = Bitset::filled(state.config->nodes.count());
    auto offNodes = state.activity.poweredDown;
    for (const int node : state.index.unavailable) {
        if (state.statusOf(node).down || state.statusOf(node).future)
            offNodes.insert(node);
    }
    const auto usableNodesDraw =
        state.power->drawOf({.nodes = allNodes - offNodes}, state.config->nodes, /*kilohertz=*/0);
    invocation.printLine(fmt::format(
        "MinWatts={} CurrentWatts={} PowerCap={} PowerFloor=0 PowerChangeRate=0 AdjustedMaxWatts={} MaxWatts={}",
        state.power->floorWatts, state.index.load.watts,
        state.powerCap > 0 ? std::to_string(state.powerCap) : "INFINITE", state.index.idleWatts + usableNodesDraw.extra,
        state.power->maxWatts));
    return {};
}

Result<std::optional<Command>> readLayoutOrCapUpdate(Settings& settings, const ClusterState& state)
{
    if (const auto name = settings.take("Layouts", /*minLength=*/6))
        return Command(TRY(readLayoutUpdate(*name, settings, state)));
    const auto cap = settings.take("PowerCap", /*minLength=*/6);
    if (!cap)
        return std::nullopt;
    TRY(settings.refuseUnknownKeys());
    return Command(
        SetPowerCap{meansUnlimited(*cap) ? 0 : TRY(withErrorContext("Invalid PowerCap value", parseWatts(*cap)))});
}

} // namespace toroid
