// SPDX-License-Identifier: GPL-3.0-only
#include "commands/reports/report_options.h"

#include "cluster/user_groups.h"
#include "slurmtext/time_text.h"

#include <algorithm>

namespace toroid {

Options withVariables(Options options, const Caller& caller, std::span<const OptionVariable> variables)
{
    for (const auto& [variable, option] : variables) {
        if (auto value = caller.variable(std::string(variable)); !value.empty())
            options.addDefault(option, std::move(value));
    }
    return options;
}

bool asksForJsonOrYaml(const Options& options)
{
    return options.has("json") || options.has("yaml");
}

Result<> beginListing(Invocation& invocation, const Options& options)
{
    const auto& state = invocation.state();
    TRY(checkClustersOption(options, *state.config));
    if (const auto text = options.value("iterate")) {
        const auto seconds = TRY(withErrorContext("--iterate", parseCount(*text, 1)));
        if (invocation.caller.canWaitForJob)
            invocation.repeatAfter = Seconds(seconds);
        else
            invocation.warnings.emplace_back("--iterate repeats only in a shell, so this is printed once");
    }
    if (options.has("noheader") || asksForJsonOrYaml(options))
        return {};
    if (options.has("long") || options.has("iterate"))
        invocation.printLine(formatTimeAs(state.now, "%a %b %d %H:%M:%S %Y"));
    if (options.has("clusters"))
        invocation.printLine("CLUSTER: " + state.config->name);
    return {};
}

bool showsPartition(const Partition& partition, const Invocation& invocation, const Options& options)
{
    const auto& config = *invocation.state().config;
    const auto& actor = invocation.caller.actor;
    if (actor.administers(config) || options.isGivenAndNotOverridden("all", "hide"))
        return true;
    const auto& groups = partition.access.allowGroups;
    if (partition.hidden || groups.empty())
        return !partition.hidden;
    JobRequest request;
    request.user = actor.name;
    return std::ranges::any_of(groups, [&](const std::string& group) { return isInGroup(request, group, config); });
}

} // namespace toroid
