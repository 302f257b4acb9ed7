// SPDX-License-Identifier: GPL-3.0-only
#include "commands/core/job_names.h"
#include "commands/core/programs.h"
#include "commands/scontrol/settings.h"
#include "commands/submit/job_options.h"
#include "config/partition_settings.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

Result<Seconds> newTimeLimit(Settings::Change change, const Job& job)
{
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

Result<std::uint32_t> parsePriority(std::string_view text)
{
    const auto priority = parseInteger(text).value_or(-1);
    if (!std::in_range<std::uint32_t>(priority))
        return fail("'{}' is not a whole number below 2^32", excerpt(text));
    return static_cast<std::uint32_t>(priority);
}

/// All but the id and the time limit, which differ from job to job.
Result<UpdateJob> readUpdate(Settings& settings, Time now)
{
    UpdateJob command;
    command.name = settings.take("JobName", 4);
    command.name = command.name ? command.name : settings.take("Name", 2);
    command.comment = settings.take("Comment", 3);
    TRY(checkNameAndComment(command.name.value_or(""), command.comment.value_or("")));
    command.partition = settings.take("Partition", 2);
    if (const auto account = settings.take("Account", 1))
        command.account = lowered(*account);
    if (const auto qos = settings.take("QOS", 1))
        command.qos = lowered(*qos);
    command.reservation = settings.take("ReservationName", 3);
    command.constraint = settings.take("Features", 1);
    command.dependency = settings.take("Dependency", 1);
    command.requiredNodes = settings.take("ReqNodeList", 8);
    command.excludedNodes = settings.take("ExcNodeList", 3);
    if (const auto text = settings.take("NumNodes", 4)) {
        const auto range = TRY(parseNodeRange(*text));
        command.minNodes = range.least;
        command.maxNodes = range.most;
    }

    const auto parseMoment = [&](std::string_view text) { return parseTime(text, now); };
    TRY(settings.read("StartTime", 2, command.begin, parseMoment));
    TRY(settings.read("EligibleTime", 2, command.begin, parseMoment));
    TRY(settings.read("TimeMin", 5, command.minTime, parseTimeLimit));
    TRY(settings.read("Priority", 2, command.priority, parsePriority));
    TRY(settings.read("Nice", 2, command.nice, parseNice));
    TRY(settings.read("ArrayTaskThrottle", 2, command.arrayThrottle,
                      [](std::string_view text) { return parseCount(text); }));
    TRY(settings.read("Requeue", 4, command.requeue, parseYesNo));
    TRY(settings.refuseRest());
    return command;
}

/// Whether the change concerns only where and when a job starts.
bool needsWaitingJob(const UpdateJob& command)
{
    return command.partition || command.minNodes || command.account || command.qos || command.reservation
           || command.constraint || command.dependency || command.requiredNodes || command.excludedNodes
           || command.begin || command.minTime || command.nice || command.priority;
}

} // namespace

Result<> updateJobs(Invocation& invocation, const std::string& names, Settings settings)
{
    const auto selectors = TRY(parseJobSelectors(Words{names}));
    if (selectors.empty())
        return fail("Invalid job id specified: JobId= is empty");
    const auto limit = settings.takeChange("TimeLimit", 4);
    auto command = TRY(readUpdate(settings, invocation.state().now));
    if (command.arrayThrottle && std::ranges::any_of(selectors, [](const auto& one) { return !one.tasks.empty(); }))
        return fail(
            "Requested operation not supported on this system: ArrayTaskThrottle is the array's; give its id alone");
    const auto applies = [&](const Job& job) { return needsWaitingJob(command) ? job.isPending() : !job.isFinished(); };

    std::vector<Command> commands;
    for (const auto* job : TRY(jobsForAction(selectors, invocation.state(), applies))) {
        command.id = job->id;
        if (limit)
            command.timeLimit = TRY(within("Invalid TimeLimit value", newTimeLimit(*limit, *job)));
        commands.emplace_back(command);
    }
    return executeAll(invocation, std::move(commands));
}

} // namespace toroid
