// SPDX-License-Identifier: GPL-3.0-only
#include "commands/programs.h"

namespace toroid {

Result<std::vector<JobId>> parseJobIds(Arguments words)
{
    std::vector<JobId> ids;
    for (const auto& item : listItems(joined(words, ",")))
        ids.push_back(static_cast<JobId>(TRY(within("Invalid job id specified", parseCount(item, 1)))));
    return ids;
}

Result<std::optional<std::vector<JobState>>> jobStatesIn(const Options& options, std::string_view name)
{
    const auto list = options.value(name);
    return list ? std::optional(TRY(parseJobStates(*list))) : std::nullopt;
}

bool passesFilters(const Options& options, std::string_view user, std::string_view account, std::string_view partition,
                   std::string_view name)
{
    return options.allows("user", user) && options.allows("account", account) && options.allows("partition", partition)
           && options.allows("name", name);
}

} // namespace toroid
