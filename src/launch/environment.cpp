// SPDX-License-Identifier: GPL-3.0-only
#include "launch/environment.h"

#include "slurmtext/key_value.h"

#include <algorithm>
#include <unistd.h>

namespace toroid {

Environment ownEnvironment()
{
    Environment environment;
    for (const char* const* entry = environ; *entry != nullptr; ++entry) {
        if (const auto [name, value, hasEquals] = splitKeyValue(*entry); hasEquals)
            environment.emplace(name, value);
    }
    return environment;
}

std::string variableIn(const Environment& environment, const std::string& name)
{
    const auto found = environment.find(name);
    return found != environment.end() ? found->second : "";
}

void overlay(Environment& environment, const Environment& more)
{
    for (const auto& [name, value] : more)
        environment[name] = value;
}

Environment exported(const Environment& environment, std::string_view list)
{
    const auto items = listItems(list);
    const bool all = items.empty() || std::ranges::any_of(items, [](const std::string& item) {
                         return equalsIgnoringCase(item, "ALL");
                     });
    // These variables are always exported. Slurm gets them by running a login shell when a job exports nothing.
    const Words basics{"HOME", "LOGNAME", "PATH", "SHELL", "USER"};
    Environment passed;
    for (const auto& [name, value] : environment) {
        if (all || name.starts_with("SLURM_") || contains(items, name) || contains(basics, name))
            passed[name] = value;
    }
    for (const auto& item : items) {
        if (const auto [name, value, hasEquals] = splitKeyValue(item); hasEquals)
            passed[std::string(name)] = value;
    }
    return passed;
}

} // namespace toroid
