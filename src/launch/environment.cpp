// SPDX-License-Identifier: GPL-3.0-only
#include "launch/environment.h"

#include <algorithm>
#include <unistd.h>

namespace toroid {

Environment ownEnvironment()
{
    Environment environment;
    for (const char* const* entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text(*entry);
        if (const auto equals = text.find('='); equals != std::string_view::npos)
            environment.emplace(text.substr(0, equals), text.substr(equals + 1));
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
    // These are what a login would set, which Slurm runs for a job that is given nothing.
    const Words basics{"HOME", "LOGNAME", "PATH", "SHELL", "USER"};
    Environment passed;
    for (const auto& [name, value] : environment) {
        if (all || name.starts_with("SLURM_") || std::ranges::count(items, name) + std::ranges::count(basics, name) > 0)
            passed[name] = value;
    }
    for (const auto& item : items) {
        if (const auto equals = item.find('='); equals != std::string::npos)
            passed[item.substr(0, equals)] = item.substr(equals + 1);
    }
    return passed;
}

} // namespace toroid
