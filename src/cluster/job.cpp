// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job.h"

#include "base/keywords.h"

namespace toroid {
namespace {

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
    if (!job.arrayTask)
        return nullptr;
    const auto& outcomes = job.request->taskOutcomes;
    const auto found = std::ranges::lower_bound(outcomes, job.arrayTask->index, {}, &TaskOutcome::index);
    return found != outcomes.end() && found->index == job.arrayTask->index ? &*found : nullptr;
}

Seconds shortestLimitOf(const JobRequest& request)
{
    const auto limit = request.minTime.value_or(request.timeLimit.value_or(unlimited));
    return limit < unlimited ? limit : std::chrono::minutes(1);
}

} // namespace

std::string Job::hetIdSet() const
{
    const auto& component = request->hetComponent;
    return component ? fmt::format("{}-{}", hetLeaderId(), hetLeaderId() + static_cast<JobId>(component->count) - 1)
                     : "";
}

bool Job::isIn(std::string_view partition) const
{
    return terms.partition == partition
           || (!started && std::ranges::count(terms.candidatePartitions, partition, &PartitionOption::partition) > 0);
}

std::optional<Seconds> Job::emulatedRunTime() const
{
    const auto* outcome = taskOutcomeOf(*this);
    return outcome != nullptr ? outcome->runTime : request->emulatedRunTime;
}

int Job::emulatedExitCode() const
{
    const auto* outcome = taskOutcomeOf(*this);
    return outcome != nullptr ? outcome->exitCode : request->emulatedExitCode;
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
    return *start + nonRunningTime() + terms.timeLimit;
}

Time latestStartOf(const JobRequest& request)
{
    return request.deadline ? *request.deadline - shortestLimitOf(request) : Time::max();
}

Seconds limitWithinDeadline(const JobRequest& request, Seconds limit, Time start)
{
    if (!request.deadline)
        return limit;
    const Seconds timeLeft = std::chrono::floor<std::chrono::minutes>(*request.deadline - start);
    return std::min(limit, std::max(timeLeft, shortestLimitOf(request)));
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
        return job.reason == WaitReason::Limit || job.reason == WaitReason::Other ? job.slurmReasonName
                                                                                  : keywordFor(reasonNames, job.reason);
    }
}

std::optional<WaitReason> parseWaitReason(std::string_view word)
{
    const auto* keyword = std::ranges::find(reasonNames, word, &Keyword<WaitReason>::word);
    return keyword != reasonNames.end() ? std::optional(keyword->value) : std::nullopt;
}

} // namespace toroid
