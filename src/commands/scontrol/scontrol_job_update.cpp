// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_update.h"
#include "commands/core/job_names.h"
#include "commands/core/programs.h"
#include "commands/scontrol/scontrol.h"
#include "commands/submit/job_options.h"
#include "config/partition_settings.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

Result<Seconds> newTimeLimit(Settings::Change change, const Job& job)
{
    // `TimeLimit=+10` means the same as `TimeLimit+=10`.
    if (change.sign == 0 && (change.value.starts_with('+') || change.value.starts_with('-')))
        change = {change.value.front(), change.value.substr(1)};
    const auto amount = TRY(parseExactTimeLimit(change.value));
    if (change.sign == 0)
        return amount;
    const auto limit = job.terms.timeLimit + (change.sign == '+' ? amount : -amount);
    if (amount >= unlimited || job.terms.timeLimit >= unlimited || limit <= Seconds())
        return fail("{}{} can't be applied to a limit of {}", change.sign, change.value,
                    formatDuration(job.terms.timeLimit));
    return limit;
}

Result<> readUpdateKey(Settings& settings, ScontrolKey key, const JobOption& option, Time now, UpdateJob& command)
{
    const auto text = key.name.empty() ? std::nullopt : settings.take(key.name, key.minLength);
    if (!text || !option.update)
        return {};
    const auto result = option.update->read(*text, now, command);
    return option.hasErrorsWithoutPrefix ? result : withErrorContext(fmt::format("Invalid {} value", key.name), result);
}

/// Reads everything except the id and the time limit, which differ from job to job.
Result<UpdateJob> readUpdate(Settings& settings, Time now)
{
    UpdateJob command;
    for (const auto& option : jobOptionTable()) {
        if (const auto& update = option.update) {
            TRY(readUpdateKey(settings, update->key, option, now, command));
            TRY(readUpdateKey(settings, update->alias, option, now, command));
        }
    }
    TRY(checkNameAndComment(command.name.value_or(""), command.comment.value_or("")));
    TRY(settings.refuseUnknownKeys());
    return command;
}

} // namespace

Result<> updateJobs(Invocation& invocation, const std::string& names, Settings settings)
{
    const auto selectors = TRY(parseJobSelectors(Words{names}));
    if (selectors.empty())
        return failBecause("Invalid job id specified", "JobId= is empty");
    const auto limit = settings.takeChange("TimeLimit", /*minLength=*/4);
    auto command = TRY(readUpdate(settings, invocation.state().now));
    if (command.arrayThrottle
        && std::ranges::any_of(selectors, [](const auto& selector) { return !selector.tasks.empty(); }))
        return failBecause("Requested operation not supported on this system",
                           "ArrayTaskThrottle is the array's; give its id alone");
    const bool pendingOnly = strictestRuleOf(command) != Changeable::Always;
    const auto canBeUpdated = [&](const Job& job) { return pendingOnly ? job.isPending() : !job.isFinished(); };

    std::vector<Command> commands;
    for (const auto* job : TRY(jobsForAction(selectors, invocation.state(), canBeUpdated))) {
        command.id = job->id;
        if (limit)
            command.timeLimit = TRY(withErrorContext("Invalid TimeLimit value", newTimeLimit(*limit, *job)));
        commands.emplace_back(command);
    }
    return executeAll(invocation, std::move(commands));
}

} // namespace toroid
