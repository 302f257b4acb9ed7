// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_update.h"

namespace toroid {

std::span<const JobOptionUpdate> jobOptionUpdates()
{
    static const auto updates = [] {
        std::vector<JobOptionUpdate> found;
        for (const auto& option : jobOptionTable()) {
            if (option.update)
                found.push_back(*option.update);
        }
        std::ranges::sort(found, {}, &JobOptionUpdate::listingOrder);
        return found;
    }();
    return updates;
}

Changeable strictestRuleOf(const UpdateJob& update)
{
    auto strictest = Changeable::Always;
    for (const auto& option : jobOptionUpdates()) {
        if (option.when > strictest && !option.describe(update).empty())
            strictest = option.when;
    }
    return strictest;
}

JobRequest updatedRequest(const Job& job, const UpdateJob& update)
{
    auto request = *job.request;
    // An updated array task no longer shares the array's request, so its copy needs only this task's run time and exit
    // code.
    request.emulatedRunTime = job.emulatedRunTime();
    request.emulatedExitCode = job.emulatedExitCode();
    request.taskOutcomes = std::vector<TaskOutcome>();
    request.partition = job.terms.partition;
    request.timeLimit = job.terms.timeLimit;
    request.hold = job.hold != Hold::None;
    for (const auto& option : jobOptionUpdates()) {
        if (option.apply)
            option.apply(update, request);
    }
    if (!update.minTime && request.minTime > request.timeLimit)
        request.minTime = request.timeLimit;
    return request;
}

std::string describeChanges(const UpdateJob& update)
{
    std::string text;
    for (const auto& option : jobOptionUpdates()) {
        if (const auto setting = option.describe(update); !setting.empty())
            text += ' ' + setting;
    }
    return text;
}

} // namespace toroid
