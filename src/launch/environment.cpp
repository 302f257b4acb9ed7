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

void overlay(Environment& environment, const Environment& overrides)
{
    for (const auto& [name, value] : overrides)
        environment[name] = value;
}

Environment exported(const Environment& environment, std::string_view list)
{
    Words items;
    // The list that sbatch makes of an --export-file has NULs between its items.
    if (list.find('\0') == std::string_view::npos)
        items = listItems(list);
    else
        std::ranges::transform(split(list, '\0'), std::back_inserter(items),
                               [](auto item) { return std::string(item); });
    const bool exportsAll = items.empty() || std::ranges::any_of(items, [](const std::string& item) {
                                return equalsIgnoringCase(item, "ALL");
                            });
    // In Slurm, even a job that exports nothing has these, because Slurm then runs a login shell to get them.
    const Words alwaysExported{"HOME", "LOGNAME", "PATH", "SHELL", "USER"};
    Environment exportedVariables;
    for (const auto& [name, value] : environment) {
        if (exportsAll || name.starts_with("SLURM_") || contains(items, name) || contains(alwaysExported, name))
            exportedVariables[name] = value;
    }
    for (const auto& item : items) {
        if (const auto [name, value, hasEquals] = splitKeyValue(item); hasEquals)
            exportedVariables[std::string(name)] = value;
    }
    return exportedVariables;
}

} // namespace toroid
