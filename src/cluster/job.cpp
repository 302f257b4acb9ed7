// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job.h"

#include "base/keywords.h"

namespace toroid {
namespace {

constexpr auto longNames = std::to_array<Keyword<JobState>>({
    {JobState::Pending, "PENDING"},
    {JobState::Running, "RUNNING"},
    {JobState::Completed, "COMPLETED"},
    {JobState::Failed, "FAILED"},
    {JobState::Cancelled, "CANCELLED"},
    {JobState::Timeout, "TIMEOUT"},
    {JobState::NodeFail, "NODE_FAIL"},
    {JobState::Requeued, "REQUEUED"},
    {JobState::Suspended, "SUSPENDED"},
    {JobState::Preempted, "PREEMPTED"},
    {JobState::Configuring, "CONFIGURING"},
    {JobState::OutOfMemory, "OUT_OF_MEMORY"},
    {JobState::Unknown, "UNKNOWN"},
    {JobState::Deadline, "DEADLINE"},
    {JobState::BootFail, "BOOT_FAIL"},
});

constexpr auto shortNames = std::to_array<Keyword<JobState>>({
    {JobState::Pending, "PD"},
    {JobState::Running, "R"},
    {JobState::Completed, "CD"},
    {JobState::Failed, "F"},
    {JobState::Cancelled, "CA"},
    {JobState::Timeout, "TO"},
    {JobState::NodeFail, "NF"},
    {JobState::Requeued, "RQ"},
    {JobState::Suspended, "S"},
    {JobState::Preempted, "PR"},
    {JobState::Configuring, "CF"},
    {JobState::OutOfMemory, "OOM"},
    {JobState::Unknown, "UNK"},
    {JobState::Deadline, "DL"},
    {JobState::BootFail, "BF"},
});

constexpr auto unreachableStates = std::to_array<std::string_view>({"COMPLETING", "CG", "STOPPED", "ST"});

constexpr auto reasonNames = std::to_array<Keyword<WaitReason>>({
    {WaitReason::None, "None"},
    {WaitReason::Resources, "Resources"},
    {WaitReason::Priority, "Priority"},
    {WaitReason::HeldByUser, "JobHeldUser"},
    {WaitReason::HeldByAdmin, "JobHeldAdmin"},
    {WaitReason::BeginTime, "BeginTime"},
    {WaitReason::PartitionDown, "PartitionDown"},
    {WaitReason::PartitionInactive, "PartitionInactive"},
    {WaitReason::PartitionTimeLimit, "PartitionTimeLimit"},
    {WaitReason::PartitionNodeLimit, "PartitionNodeLimit"},
    {WaitReason::NodesUnavailable, "ReqNodeNotAvail"},
    {WaitReason::Dependency, "Dependency"},
    {WaitReason::DependencyNeverSatisfied, "DependencyNeverSatisfied"},
    {WaitReason::Licences, "Licenses"},
    {WaitReason::Reservation, "Reservation"},
    {WaitReason::ReservedForMaintenance, "ReqNodeNotAvail, Reserved for maintenance"},
    {WaitReason::ReservedForOthers, "ReqNodeNotAvail, May be reserved for other job"},
    {WaitReason::ReservationDeleted, "ReservationDeleted"},
    {WaitReason::ArrayThrottle, "JobArrayTaskLimit"},
    {WaitReason::AccountNotAllowed, "AccountNotAllowed"},
    {WaitReason::QosNotAllowed, "QOSNotAllowed"},
    {WaitReason::BadConstraints, "BadConstraints"},
    {WaitReason::FrontEndDown, "FrontEndDown"},
    {WaitReason::PowerNotAvailable, "PowerNotAvail"},
    {WaitReason::PowerReserved, "PowerReserved"},
});

const TaskOutcome* taskOutcomeOf(const Job& job)
{
    if (!job.task)
        return nullptr;
    const auto& outcomes = job.request->taskOutcomes;
    const auto found = std::ranges::lower_bound(outcomes, job.task->index, {}, &TaskOutcome::index);
    return found != outcomes.end() && found->index == job.task->index ? &*found : nullptr;
}

} // namespace

bool Job::isIn(std::string_view partition) const
{
    return terms.partition == partition
           || (!started && std::ranges::count(terms.options, partition, &PartitionOption::partition) > 0);
}

std::optional<Seconds> Job::trueRunTime() const
{
    const auto* own = taskOutcomeOf(*this);
    return own != nullptr ? own->runTime : request->trueRunTime;
}

int Job::trueExitCode() const
{
    const auto* own = taskOutcomeOf(*this);
    return own != nullptr ? own->exitCode : request->trueExitCode;
}

std::optional<Time> Job::expectedStart() const
{
    return planned ? planned->time : started;
}

std::optional<Time> Job::expectedEnd() const
{
    const auto start = expectedStart();
    if (ended || !start || terms.timeLimit >= unlimited)
        return ended;
    return *start + idleTime() + terms.timeLimit;
}

std::string_view nameOf(JobState state)
{
    return wordFor(longNames, state);
}
std::string_view shortNameOf(JobState state)
{
    return wordFor(shortNames, state);
}
std::string_view reasonNameOf(const Job& job)
{
    switch (job.state) {
    case JobState::Timeout: return "TimeLimit";
    case JobState::OutOfMemory: return "OutOfMemory";
    case JobState::Failed: return job.measured.failure.empty() ? "NonZeroExitCode" : "JobLaunchFailure";
    case JobState::Deadline: return "DeadLine";
    case JobState::NodeFail: return "NodeDown";
    default:
        return job.reason == WaitReason::Limit || job.reason == WaitReason::Other ? job.brokenLimit
                                                                                  : wordFor(reasonNames, job.reason);
    }
}

std::optional<WaitReason> parseWaitReason(std::string_view word)
{
    const auto* known = std::ranges::find(reasonNames, word, &Keyword<WaitReason>::word);
    return known != reasonNames.end() ? std::optional(known->value) : std::nullopt;
}

Result<JobState> parseJobState(std::string_view longName)
{
    return parseKeyword(longNames, longName);
}

Result<std::vector<JobState>> parseJobStates(std::string_view list)
{
    std::vector<JobState> states;
    for (const auto& item : listItems(uppered(list))) {
        if (item == "ALL")
            std::ranges::transform(longNames, std::back_inserter(states), &Keyword<JobState>::value);
        else if (const auto state = parseKeyword(shortNames, item))
            states.push_back(*state);
        else if (std::ranges::count(unreachableStates, item) == 0)
            states.push_back(TRY(within("Invalid job state specified", parseJobState(item))));
    }
    return states;
}

} // namespace toroid
