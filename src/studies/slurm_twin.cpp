// SPDX-License-Identifier: GPL-3.0-only
#include "studies/slurm_twin.h"

#include "forecast/obstacles.h"
#include "scheduler/admission/job_admission.h"
#include "scheduler/priority/basic_priority.h"
#include "scheduler/tables/scheduler_tables.h"

namespace toroid {
namespace {

using Commands = std::vector<Command>;

/// Maps each kind of event on a real cluster to the commands that would cause it in an emulated one.
struct CommandInference {
    const ClusterState& before;
    Time time;

    Commands operator()(const auto& /*fact*/) const { return {}; }
    Commands operator()(const Configured& fact) const { return {Reconfigure{fact.config}}; }
    Commands operator()(const JobHeld& fact) const { return {HoldJobs{{fact.id}, fact.hold}}; }

    Commands operator()(const JobSuspended& fact) const { return suspendOrResume(fact.id, false); }
    Commands operator()(const JobResumed& fact) const { return suspendOrResume(fact.id, true); }

    /// With preemption or gang scheduling, the twin's scheduler suspends and resumes jobs itself.
    [[nodiscard]] Commands suspendOrResume(JobId id, bool resume) const
    {
        return before.config->preemptType == PreemptType::None && !before.config->scheduler.gangScheduling
                   ? Commands{SuspendJobs{{id}, resume}}
                   : Commands();
    }

    Commands operator()(const JobDeferred& fact) const { return changeBeginTime(fact.id, fact.notBefore); }

    /// If a job becomes eligible before its begin time, someone has brought that time forward.
    Commands operator()(const JobEligible& fact) const
    {
        const auto* job = before.jobs.find(fact.id);
        return job != nullptr && job->deferredUntil > time ? changeBeginTime(fact.id, time) : Commands();
    }

    /// Changes a job's begin time. Requeued jobs are skipped, because their begin time was set by Slurm and not by the
    /// user.
    [[nodiscard]] Commands changeBeginTime(JobId id, Time begin) const
    {
        const auto* job = before.jobs.find(id);
        return job != nullptr && job->restarts == 0 && job->request->begin != begin
                   ? Commands{UpdateJob{.id = id, .begin = begin}}
                   : Commands();
    }

    /// A running job needs no scancel, because its recorded run time ends it at the same moment.
    Commands operator()(const JobEnded& fact) const
    {
        const auto* job = before.jobs.find(fact.id);
        return job != nullptr && (!job->started || job->isSuspended()) ? Commands{CancelJobs{{fact.id}}} : Commands();
    }

    Commands operator()(const JobChanged& fact) const
    {
        const auto* job = before.jobs.find(fact.id);
        UpdateJob update{.id = fact.id};
        if (job != nullptr && job->terms.timeLimit != fact.terms.timeLimit)
            update.timeLimit = fact.terms.timeLimit;
        if (job != nullptr && job->terms.partition != fact.terms.partition)
            update.partition = fact.terms.partition;
        return update.timeLimit || update.partition ? Commands{update} : Commands();
    }

    Commands operator()(const NodesChanged& fact) const
    {
        const auto nodes = before.config->nodes.format(fact.nodes);
        if (fact.status.takesJobs())
            return {UpdateNodes{nodes, NodeAction::Resume}};
        // A node that went down is only drained, which kills no job. The jobs that Slurm killed there end anyway, at
        // their recorded run times.
        return {UpdateNodes{nodes, fact.status.fail ? NodeAction::Fail : NodeAction::Drain,
                            trimmed(fact.status.reason).empty() ? "down" : fact.status.reason}};
    }

    Commands operator()(const ReservationChanged& fact) const
    {
        auto reservation = fact.reservation;
        const auto* existingReservation = before.findReservation(reservation.name);
        // Slurm has only moved a repeating reservation on to its next occurrence, which the twin does itself.
        if (existingReservation != nullptr && existingReservation->occurrenceAfter(time) == reservation.span
            && existingReservation->span != reservation.span)
            return {};
        if (reservation.nodes.empty() && reservation.licences.empty())
            return {};
        // Slurm accepted the reservation, but the twin may have other jobs on those nodes.
        reservation.flags.ignoreJobs = true;
        // Slurm reports each change of the nodes, so the twin needn't make its own.
        reservation.flags.replacesBusyNodes = reservation.flags.replacesDownNodes = false;
        reservation.flags.followsPartition = false;
        ReservationSettings settings{.end = reservation.span.until,
                                     .nodes = before.config->nodes.format(reservation.nodes),
                                     .users = joined(reservation.users, ","),
                                     .accounts = joined(reservation.accounts, ","),
                                     .flags = reservation.flags,
                                     .groups = joined(reservation.groups, ","),
                                     .qos = joined(reservation.qos, ","),
                                     .allowedPartitions = joined(reservation.allowedPartitions, ","),
                                     .licences = reservation.licences,
                                     .tres = reservedTres(reservation, before.config->nodes)};
        if (reservation.nodes.empty())
            settings.nodes.reset();
        if (existingReservation == nullptr || existingReservation->span.from != reservation.span.from)
            settings.start = std::max(reservation.span.from, time);
        return {UpdateReservation{
            .name = reservation.name, .create = existingReservation == nullptr, .settings = settings}};
    }

    /// A reservation that is over needs no command, because the twin removes it itself.
    Commands operator()(const ReservationDeleted& fact) const
    {
        const auto* existingReservation = before.findReservation(fact.name);
        return existingReservation != nullptr && existingReservation->occurrenceAfter(time)
                   ? Commands{DeleteReservation{fact.name}}
                   : Commands();
    }
};

/// Replaces the resources of jobs that Slurm doesn't list with one job per partition. Their ends are unknown, so each
/// runs for the partition's MaxTime. Returns the number of jobs added.
int replaceUnlistedUse(ClusterState& twin)
{
    auto partitions = twin.partitions;
    std::ranges::stable_sort(partitions, std::greater(), &Partition::maxTime);
    auto unassignedUse = std::exchange(twin.unlisted, {});
    int count = 0;
    for (const auto& partition : partitions) {
        Allocation allocation{.resources = {.nodes = unassignedUse.nodes & partition.nodes}};
        auto& resources = allocation.resources;
        auto& size = allocation.size;
        if (resources.nodes.empty())
            continue;
        for (const int node : resources.nodes) {
            const auto& share = resources.shares.emplace_back(*unassignedUse.shareOf(node));
            size.computeNodes = ++size.nodes;
            size.cpus += share.cpus;
            size.memoryMb += share.memoryMb;
            size.gres += share.gres;
        }
        unassignedUse.nodes -= resources.nodes;
        // The ids count down from the highest possible one, to keep clear of those of real jobs.
        const auto id = static_cast<JobId>(highestJobId - count++);
        JobRequest request;
        request.name = "unlisted";
        request.user = "unlisted";
        request.partition = partition.name;
        request.requeue = false;
        twin.jobs.put(id, Job{.id = id,
                              .request = std::make_shared<const JobRequest>(request),
                              .terms = {partition.name, size, partition.maxTime},
                              .state = JobState::Running,
                              .submitted = twin.now,
                              .started = twin.now,
                              .allocation = allocation});
    }
    return count;
}

} // namespace

ClusterState emulatedCopyOfRecording(const ClusterState& observed, std::map<std::string, int>& changedJobsByReason)
{
    auto twin = observed;
    const auto hardware = Hardware::of(twin.config);
    SchedulerTables tables(observed, *hardware);
    for (const JobId id : observed.index.queue) {
        auto& job = *twin.jobs.edit(id);
        job.planned.reset();
        if (waitsForUnmodelledReason(job, observed))
            ++changedJobsByReason[fmt::format("wait for {}, which isn't modelled, and may start sooner",
                                              excerpt(job.slurmReasonName))];
        if (job.reason == WaitReason::Other) {
            job.reason = WaitReason::None;
            job.slurmReasonName.clear();
        }
        if (auto terms = termsFor(*job.request, tables)) {
            terms->priority = job.terms.priority;
            job.terms = std::move(*terms);
        } else {
            ++changedJobsByReason["would have been refused, and may never start: " + terms.error().summary];
        }
        // priority/basic gives each new job a lower priority, by submissionCount. Raise that count until new jobs rank
        // below this one.
        if (job.terms.priority > 0 && !twin.config->priority.multifactor)
            twin.submissionCount = std::max<std::int64_t>(
                twin.submissionCount, std::int64_t{basicPriority(0, job.request->nice)} - job.terms.priority + 1);
    }
    for (const JobId id : observed.index.suspended)
        twin.jobs.edit(id)->resumesAutomatically =
            twin.config->preemptType != PreemptType::None || twin.config->scheduler.gangScheduling;
    if (const int count = replaceUnlistedUse(twin); count > 0)
        changedJobsByReason
            ["stand for those that the cluster doesn't list, and take as long as their partition allows"] = count;
    rebuildIndex(twin);
    twin.timers = {.requestedPass = twin.now};
    return twin;
}

std::vector<Command> inferCommands(const Event& event, const ClusterState& before)
{
    return std::visit(CommandInference{before, event.time}, event.fact);
}

} // namespace toroid
