// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/programs.h"

#include "scheduler/admission/admission.h"

namespace toroid {

Result<std::optional<std::vector<JobState>>> parseJobStatesOption(const Options& options, std::string_view name)
{
    const auto list = options.value(name);
    return list ? std::optional(TRY(parseJobStates(*list))) : std::nullopt;
}

bool passesCommonFilters(const Options& options, std::string_view user, std::string_view account,
                         std::string_view partition, std::string_view name)
{
    const auto isSelectedPartition = [&](std::string_view partitionName) {
        return options.allows("partition", partitionName);
    };
    return options.allows("user", user) && options.allows("account", account) && options.allows("name", name)
           && (!options.has("partition") || std::ranges::any_of(split(partition, ','), isSelectedPartition));
}

Result<JobFilter> JobFilter::of(const Invocation& invocation, const Options& options, std::string_view statesOption)
{
    const auto nodes = invocation.state().config->nodes.parse(options.value("nodelist").value_or(""));
    auto states = TRY(parseJobStatesOption(options, statesOption));
    auto requestedNodes = TRY(withErrorContext("Invalid node name specified", nodes));
    return JobFilter{&options, &invocation.caller.actor, std::move(states), std::move(requestedNodes)};
}

bool JobFilter::passes(const Job& job) const
{
    const auto& request = *job.request;
    const auto requestsLicence = [&](const std::string& name) { return request.licences.has(name); };
    return (!states || std::ranges::count(*states, job.state) + std::ranges::count(*states, job.shownState()) > 0)
           && passesCommonFilters(*options, request.user, job.terms.account, job.terms.partition, request.name)
           && options->allows("qos", job.terms.qos) && options->allows("reservation", request.reservation)
           && (!options->has("licenses") || std::ranges::any_of(options->list("licenses"), requestsLicence))
           && (!options->has("me") || request.user == actor->name)
           && (!options->has("nodelist") || nodes.intersects(job.allocation.resources.nodes));
}

Result<> executeAll(Invocation& invocation, std::vector<Command> commands)
{
    if (commands.size() > 1) {
        const auto hardware = Hardware::of(invocation.state().config);
        // Try the commands in sequence on a copy, because together they may break a limit that none breaks alone.
        auto dryRunState = invocation.state();
        for (const auto& command : commands) {
            for (auto& fact : TRY(admit(command, invocation.caller.actor, dryRunState, *hardware)))
                apply(dryRunState, {dryRunState.now, std::move(fact)});
        }
    }
    for (auto& command : commands)
        TRY(invocation.execute(std::move(command)));
    return {};
}

} // namespace toroid
