// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/stored_config.h"

/// The field numbers of jobs, the cluster state and the statistics. See stored_fields.h for the rules.
namespace toroid::stored {

void fields(auto& field, Is<JobReference> auto& reference)
{
    field(1, reference.id);
    field(2, reference.arrayIndex);
    field(3, reference.hetOffset);
}

void fields(auto& field, Is<ArraySpec> auto& array)
{
    field(1, array.indexes);
    field(2, array.throttle);
}

void fields(auto& field, Is<ArrayTask> auto& task)
{
    field(1, task.arrayId);
    field(2, task.index);
    field(3, task.throttle);
    field(4, task.rawId);
}

void fields(auto& field, Is<Dependency> auto& dependency)
{
    field(1, dependency.type);
    field(2, dependency.job);
    field(3, dependency.delay);
    field(4, dependency.failed);
}

void fields(auto& field, Is<Dependencies> auto& dependencies)
{
    field(1, dependencies.list);
    field(2, dependencies.anyOf);
}

void fields(auto& field, Is<PartitionOption> auto& option)
{
    field(1, option.partition);
    field(2, option.size);
    field(3, option.timeLimit);
    field(4, option.qos);
}

void fields(auto& field, Is<Step> auto& step)
{
    field(1, step.number);
    field(2, step.name);
    field(3, step.state);
    field(4, step.exitCode);
    field(5, step.started);
    field(6, step.ended);
    field(7, step.nodeList);
    field(8, step.computeNodes);
    field(9, step.tasks);
    field(10, step.cpus);
    field(11, step.dueAt);
    field(12, step.dueState);
    field(13, step.subBlock);
    field(14, step.sortsMemory);
    field(15, step.tasksPerNode);
    field(16, step.network);
    field(17, step.adapterAllocations);
    field(18, step.measured);
    field(19, step.totalCpuMilliseconds);
}

void fields(auto& field, Is<ReservationFlags> auto& flags)
{
    field(1, flags.maintenance);
    field(2, flags.overlap);
    field(3, flags.ignoreJobs);
    field(4, flags.repeat);
    field(5, flags.isTimeFloat);
    field(6, flags.repeatDays);
    field(7, flags.isMagnetic);
    field(8, flags.isFlexible);
    field(9, flags.allowsAnyNodes);
    field(10, flags.followsPartition);
    field(11, flags.keepsNodes);
    field(12, flags.replacesDownNodes);
    field(13, flags.replacesBusyNodes);
    field(14, flags.releasesJobsAtEnd);
    field(15, flags.usersMayDelete);
    field(16, flags.allowsPastStart);
    field(17, flags.purgeAfter);
}

void fields(auto& field, Is<Reservation> auto& reservation)
{
    field(1, reservation.name);
    field(2, reservation.span);
    field(3, reservation.nodes);
    field(4, reservation.users);
    field(5, reservation.accounts);
    field(6, reservation.flags);
    field(7, reservation.computeNodes);
    field(8, reservation.cables);
    field(9, reservation.watts);
    field(10, reservation.groups);
    field(11, reservation.qos);
    field(12, reservation.allowedPartitions);
    field(13, reservation.partition);
    field(14, reservation.features);
    field(15, reservation.shares);
    field(16, reservation.licences);
    field(17, reservation.isChosenByCount);
    field(18, reservation.utcOffset);
    field(19, reservation.idleSince);
}

void fields(auto& field, Is<Block> auto& block)
{
    field(1, block.name);
    field(2, block.footprint);
    field(3, block.images);
    field(4, block.state);
    field(5, block.error);
    field(6, block.reason);
    field(7, block.bootEnds);
    field(8, block.boots);
    field(9, block.failedBoots);
    field(10, block.failedComputeNodes);
}

void fields(auto& field, Is<Faults> auto& faults)
{
    field(1, faults.boards);
    field(2, faults.cables);
}

void fields(auto& field, Is<FrontEnd> auto& frontEnd)
{
    field(1, frontEnd.name);
    field(2, frontEnd.status);
}

void fields(auto& field, Is<UsedTres> auto& used)
{
    field(1, used.name);
    field(2, used.seconds);
}

void fields(auto& field, Is<Usage> auto& usage)
{
    field(1, usage.account);
    field(2, usage.user);
    field(3, usage.amount);
    field(4, usage.asOf);
    field(5, usage.partition);
    field(6, usage.tres);
}

void fields(auto& field, Is<QosUsage> auto& usage)
{
    field(1, usage.qos);
    field(2, usage.asOf);
    field(3, usage.tres);
}

void fields(auto& field, Is<GracePeriod> auto& grace)
{
    field(1, grace.job);
    field(2, grace.span);
    field(3, grace.mode);
}

/// For a member of a much-stored type that is usually empty or 0, which must also be its default. Only a writer passes
/// a const member, and it then leaves the member out.
template <class Member>
void fieldUnlessEmpty(auto& field, int number, Member& member)
{
    if (!std::is_const_v<Member> || member != std::remove_const_t<Member>())
        field(number, member);
}

void fields(auto& field, Is<RunDetails> auto& details)
{
    field(1, details.kind);
    field(2, details.arrayIndex);
    field(3, details.rawId);
    field(4, details.qos);
    field(5, details.reservation);
    field(6, details.eligible);
    field(7, details.suspendedFor);
    field(8, details.tres);
    field(9, details.firstNode);
    field(10, details.steps);
    field(11, details.block);
    field(12, details.watts);
    field(13, details.kilohertz);
    field(14, details.sortsMemory);
    field(15, details.measured);
    field(16, details.outputPath);
    field(17, details.errorPath);
    field(18, details.cluster);
    field(19, details.totalCpuMilliseconds);
    field(20, details.endsInResize);
    field(21, details.derivedCount);
    fieldUnlessEmpty(field, 22, details.requestedTres);
    fieldUnlessEmpty(field, 23, details.priority);
    fieldUnlessEmpty(field, 24, details.restarts);
    fieldUnlessEmpty(field, 25, details.lastBlockingReason);
    fieldUnlessEmpty(field, 26, details.group);
    fieldUnlessEmpty(field, 27, details.requestedQos);
    fieldUnlessEmpty(field, 28, details.constraint);
    fieldUnlessEmpty(field, 29, details.licences);
    fieldUnlessEmpty(field, 30, details.memoryPerCpuMb);
    fieldUnlessEmpty(field, 31, details.segmentSize);
    fieldUnlessEmpty(field, 32, details.exclusivity);
    fieldUnlessEmpty(field, 33, details.oversubscription);
    fieldUnlessEmpty(field, 34, details.wckey);
    fieldUnlessEmpty(field, 35, details.mcsLabel);
    fieldUnlessEmpty(field, 36, details.extra);
    fieldUnlessEmpty(field, 37, details.workDirectory);
    fieldUnlessEmpty(field, 38, details.inputPattern);
    fieldUnlessEmpty(field, 39, details.outputPattern);
    fieldUnlessEmpty(field, 40, details.errorPattern);
    fieldUnlessEmpty(field, 41, details.hetComponent);
    fieldUnlessEmpty(field, 42, details.submitLine);
    fieldUnlessEmpty(field, 43, details.gpus);
}

void fields(auto& field, Is<PassStatistics> auto& passes)
{
    field(1, passes.count);
    field(2, passes.lastAt);
    field(3, passes.lastMicroseconds);
    field(4, passes.maxMicroseconds);
    field(5, passes.totalMicroseconds);
    field(6, passes.lastDepth);
    field(7, passes.totalDepth);
    field(8, passes.lastQueueLength);
    field(9, passes.totalQueueLength);
    field(10, passes.lastSkipped);
    field(11, passes.totalSkipped);
}

void fields(auto& field, Is<Statistics> auto& statistics)
{
    field(1, statistics.since);
    field(2, statistics.submitted);
    field(3, statistics.started);
    field(4, statistics.completed);
    field(5, statistics.cancelled);
    field(6, statistics.failed);
    field(7, statistics.backfilled);
    field(8, statistics.main);
    field(9, statistics.backfill);
    field(10, statistics.backfilledEarlier);
    field(11, statistics.backfilledComponents);
}

void fields(auto& field, Is<JobTerms> auto& terms)
{
    field(1, terms.partition);
    field(2, terms.size);
    field(3, terms.timeLimit);
    field(4, terms.priority);
    field(5, terms.priorityIsFixed);
    field(6, terms.account);
    field(7, terms.qos);
    field(8, terms.overTime);
    field(9, terms.billing);
    field(10, terms.candidatePartitions);
    field(11, terms.reservation);
    field(12, terms.isExemptFromWallLimits);
    field(13, terms.isBelowUsageThreshold);
    field(14, terms.waitsToAccrue);
    field(15, terms.accruesSince);
}

void fields(auto& field, Is<PlannedStart> auto& start)
{
    field(1, start.time);
    field(2, start.resources);
}

void fields(auto& field, Is<Job> auto& job)
{
    field(1, job.id);
    field(2, job.request);
    field(3, job.terms);
    field(4, job.state);
    field(5, job.reason);
    field(6, job.hold);
    field(7, job.submitted);
    field(8, job.deferredUntil);
    field(9, job.planned);
    field(10, job.started);
    field(11, job.ended);
    field(12, job.allocation);
    field(13, job.backfilled);
    field(14, job.startNumber);
    field(15, job.exitCode);
    field(16, job.restarts);
    field(17, job.arrayTask);
    field(18, job.dependencies);
    field(19, job.eligibleSince);
    field(20, job.slurmReasonName);
    field(21, job.suspendedSince);
    field(22, job.suspendedFor);
    field(23, job.resumesAutomatically);
    field(24, job.steps);
    field(25, job.measured);
    field(26, job.waitsForTimeSlice);
    field(27, job.lastResumed);
    fieldUnlessEmpty(field, 28, job.lastBlockingReason);
    field(29, job.elapsedAtUsageReset);
    field(30, job.elapsedAtQosReset);
}

void fields(auto& field, Is<PassTimers> auto& timers)
{
    field(1, timers.main);
    field(2, timers.backfill);
    field(3, timers.quick);
    field(4, timers.lastQuick);
    field(5, timers.priorities);
    field(6, timers.requestedPass);
    field(7, timers.timeSlice);
    field(8, timers.usageReset);
}

/// The configuration is stored separately, once for all checkpoints that share it.
void fields(auto& field, Is<ClusterState> auto& state)
{
    field(1, state.origin);
    field(2, state.now);
    field(3, state.partitions);
    field(4, state.nodeStatuses);
    field(5, state.jobs);
    field(6, state.lastJobId);
    field(7, state.submissionCount);
    field(8, state.startCount);
    field(9, state.timers);
    field(10, state.arrayTasksCreated);
    field(11, state.reservations);
    field(12, state.usage);
    field(13, state.blocks);
    field(14, state.blocksCreated);
    field(15, state.faults);
    field(16, state.frontEnds);
    field(17, state.activity);
    field(18, state.layoutEdits);
    field(19, state.powerCap);
    field(20, state.unlisted);
    field(21, state.qosUsage);
    field(22, state.gracePeriods);
}

} // namespace toroid::stored
