// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/scontrol.h"

// `scontrol reboot` and `cancel_reboot`.
namespace toroid {
namespace {

constexpr auto nextStates =
    std::to_array<Keyword<AfterBoot>>({{AfterBoot::Resume, "RESUME"}, {AfterBoot::Down, "DOWN"}});

Result<> readWord(const std::string& word, RebootNodes& command)
{
    const auto equals = word.find('=');
    const auto key = word.substr(0, equals == std::string::npos ? 0 : equals);
    const auto value = word.substr(equals + 1);
    if (equalsIgnoringCase(word, "ASAP"))
        command.isUrgent = true;
    else if (abbreviates(key, "nextstate", 4))
        command.then = TRY(within("Invalid nextstate", parseKeyword(nextStates, value)));
    else if (abbreviates(key, "reason", 3))
        command.reason = value;
    else if (abbreviates(key, "Features", 3))
        command.features = listItems(value);
    else if (equals == std::string::npos && command.nodes.empty())
        command.nodes = word;
    else
        return fail("Invalid input: '{}'; give [ASAP] [nextstate=] [reason=] [Features=] and one list of nodes",
                    excerpt(word));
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
