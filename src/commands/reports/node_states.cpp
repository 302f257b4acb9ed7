// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/node_states.h"

#include <algorithm>

namespace toroid {
namespace {

/// Slurm's other words for states, each with the word that NodeStateFilter::stateNames() has for it.
constexpr auto nodeStateAliases = std::to_array<Keyword<std::string_view>>({
    {"allocated", "alloc"},
    {"blocked", "block"},
    {"completing", "comp"},
    {"draining", "drng"},
    {"error", "err"},
    {"future", "futr"},
    {"mixed", "mix"},
    {"planned", "plnd"},
    {"powering_up", "power_up"},
    {"reboot_issued", "reboot^"},
    {"reboot_requested", "reboot"},
    {"reserved", "resv"},
    {"unknown", "unk"},
});

std::string_view baseStateOf(const NodePart& part, const NodeStatus& status)
{
    if (status.future || status.down)
        return status.future ? "FUTURE" : "DOWN";
    if (part.isBusy)
        return part.usedCpus < part.cpus ? "MIXED" : "ALLOCATED";
    return part.state == NodeState::Error ? "ERROR" : "IDLE";
}

/// As in Slurm, `idle`, `mixed` and `allocated` also match drained, draining and reserved nodes, and `allocated` also
/// matches mixed ones.
bool isInState(const NodePart& part, const ClusterState& state, std::string_view word)
{
    if (const auto hasFlag = hasStateFlag(part, word))
        return *hasFlag;
    const auto status = shownStatusOf(part.node, state);
    if (word == "all")
        return true;
    if (word == "allocated")
        return part.isBusy;
    if (word == "maint" || word == "reserved")
        return part.reservation != nullptr && (word != "maint" || part.reservation->flags.maintenance);
    if (word == "error")
        return part.isInError;
    if (word == "inval")
        return status.invalid;
    if (word == "drained" || word == "draining")
        return status.drain && part.isBusy == (word == "draining");
    return contains(stateAndFlagsOf(part, state), uppered(word));
}

} // namespace

Words stateAndFlagsOf(const NodePart& part, const ClusterState& state)
{
    auto words = part.flags;
    words.emplace(words.begin(), baseStateOf(part, state.statusOf(part.node)));
    return words;
}

Words NodeStateFilter::stateNames()
{
    return listItems("all,allocated,blocked,cloud,completing,down,drain,drained,draining,dynamic_future,dynamic_norm,"
                     "error,external,fail,future,idle,inval,maint,mixed,no_respond,planned,power_down,powered_down,"
                     "powering_down,powering_up,reboot_issued,reboot_requested,reserved,unknown");
}

Result<NodeStateFilter> NodeStateFilter::parse(std::string_view list, bool idleIsUnknown)
{
    NodeStateFilter filter;
    auto text = lowered(list);
    filter.m_needsAll = text.find_first_of("+&") != std::string::npos;
    std::ranges::replace_if(text, [](char c) { return c == '+' || c == '&'; }, ',');
    for (const auto& item : listItems(text)) {
        const bool isInverted = item.starts_with('~');
        auto word = item.substr(isInverted ? 1 : 0);
        if (const auto fullWord = parseKeyword(nodeStateAliases, word))
            word = *fullWord;
        if (!contains(stateNames(), word))
            return fail("'{}' is no node state; valid states are {}", excerpt(word), joined(stateNames(), ", "));
        if (idleIsUnknown && (word == "idle" || word == "unknown"))
            word = word == "idle" ? "unknown" : "idle";
        filter.m_terms.push_back({std::move(word), isInverted});
    }
    return filter;
}

bool NodeStateFilter::matches(const NodePart& part, const ClusterState& state) const
{
    const auto holds = [&](const Term& term) { return isInState(part, state, term.state) != term.isInverted; };
    return m_needsAll ? std::ranges::all_of(m_terms, holds) : std::ranges::any_of(m_terms, holds);
}

} // namespace toroid
