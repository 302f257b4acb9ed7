// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/scontrol.h"
#include "slurmtext/key_value.h"

namespace toroid {
namespace {

constexpr auto nextStates =
    std::to_array<Keyword<AfterBoot>>({{AfterBoot::Resume, "RESUME"}, {AfterBoot::Down, "DOWN"}});

Result<> readWord(const std::string& word, RebootNodes& command)
{
    const auto [key, value, hasEquals] = splitKeyValue(word);
    if (equalsIgnoringCase(word, "ASAP"))
        command.isUrgent = true;
    else if (hasEquals && abbreviates(key, "nextstate", 4))
        command.then = TRY(within("Invalid nextstate", parseKeyword(nextStates, value)));
    else if (hasEquals && abbreviates(key, "reason", 3))
        command.reason = value;
    else if (hasEquals && abbreviates(key, "Features", 3))
        command.features = listItems(value);
    else if (!hasEquals && command.nodes.empty())
        command.nodes = word;
    else
        return failBecause("Invalid input",
                           "'{}'; give [ASAP] [nextstate=] [reason=] [Features=] and one list of nodes", excerpt(word));
    return {};
}

} // namespace

Result<> scontrolReboot(Invocation& invocation, Arguments words, bool cancels)
{
    RebootNodes command{.action = cancels ? RebootNodes::Action::Cancel : RebootNodes::Action::Reboot};
    for (const auto& word : words)
        TRY(readWord(word, command));
    if (command.nodes.empty())
        return fail("Missing node list. Specify ALL|<NodeList>");
    return invocation.execute(std::move(command));
}

} // namespace toroid
