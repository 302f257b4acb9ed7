// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/stored_state.h"

/// The field numbers of commands and facts. See stored_fields.h for the rules.
namespace toroid::stored {

void alternatives(const auto& visit, std::type_identity<Command> /*variant*/)
{
    visit(1, typeTag<SubmitJob>);
    visit(2, typeTag<CancelJobs>);
    visit(3, typeTag<HoldJobs>);
    visit(4, typeTag<RequeueJobs>);
    visit(5, typeTag<UpdateJob>);
    visit(6, typeTag<UpdateNodes>);
    visit(7, typeTag<UpdatePartition>);
    visit(8, typeTag<DeletePartition>);
    visit(9, typeTag<Reconfigure>);
    visit(10, typeTag<SuspendJobs>);
    visit(11, typeTag<SignalJobs>);
    visit(12, typeTag<StartStep>);
    visit(13, typeTag<CancelStep>);
    visit(14, typeTag<UpdateReservation>);
    visit(15, typeTag<DeleteReservation>);
    visit(16, typeTag<EditNodes>);
    visit(17, typeTag<UpdateBlock>);
    visit(18, typeTag<UpdateHardware>);
    visit(19, typeTag<UpdateFrontEnds>);
    visit(20, typeTag<ColdStart>);
    visit(21, typeTag<RebootNodes>);
    visit(22, typeTag<LayoutUpdate>);
    visit(23, typeTag<SetPowerCap>);
    visit(24, typeTag<LayoutUndo>);
    visit(25, typeTag<CreateNodes>);
    visit(26, typeTag<DeleteNodes>);
    visit(27, typeTag<ChangeAccounting>);
}

void fields(auto& field, Is<AccountingSetting> auto& setting)
{
    field(1, setting.key);
    field(2, setting.value);
}

void fields(auto& field, Is<AccountingFilter> auto& filter)
{
    field(1, filter.accounts);
    field(2, filter.users);
    field(3, filter.partitions);
    field(4, filter.qos);
    field(5, filter.values);
}

void fields(auto& field, Is<AccountingEdit> auto& edit)
{
    field(1, edit.action);
    field(2, edit.entity);
    field(3, edit.where);
    field(4, edit.settings);
    field(5, edit.rawUsage);
}

void fields(auto& field, Is<ChangeAccounting> auto& command)
{
    field(1, command.edits);
    field(2, command.startsClean);
}

void fields(auto& field, Is<UpdateBlock> auto& command)
{
    field(1, command.name);
    field(2, command.action);
    field(3, command.reason);
}

void fields(auto& field, Is<UpdateHardware> auto& command)
{
    field(1, command.kind);
    field(2, command.list);
    field(3, command.fails);
    field(4, command.reason);
}

void fields(auto& field, Is<UpdateFrontEnds> auto& command)
{
    field(1, command.names);
    field(2, command.action);
    field(3, command.reason);
}

void fields(auto& /*field*/, Is<ColdStart> auto& /*command*/) {}

void fields(auto& field, Is<SubmitJob> auto& command)
{
    field(1, command.request);
    field(2, command.id);
    field(3, command.laterComponents);
}

void fields(auto& field, Is<CancelJobs> auto& command)
{
    field(1, command.ids);
}

void fields(auto& field, Is<HoldJobs, RequeueJobs> auto& command)
{
    field(1, command.ids);
    field(2, command.hold);
}

void fields(auto& field, Is<SuspendJobs> auto& command)
{
    field(1, command.ids);
    field(2, command.resume);
}

void fields(auto& field, Is<SignalJobs> auto& command)
{
    field(1, command.ids);
    field(2, command.signal);
    field(3, command.scope);
    field(4, command.step);
}

void fields(auto& field, Is<StartStep> auto& command)
{
    field(1, command.id);
    field(2, command.request);
}

void fields(auto& field, Is<CancelStep> auto& command)
{
    field(1, command.id);
    field(2, command.step);
}

void fields(auto& field, Is<ReservationSettings> auto& settings)
{
    field(1, settings.start);
    field(2, settings.end);
    field(3, settings.duration);
    field(4, settings.nodes);

    field(6, settings.partition);
    field(7, settings.users);
    field(8, settings.accounts);
    field(9, settings.flags);
    field(10, settings.nodeCounts);
    field(11, settings.watts);
    field(12, settings.groups);
    field(13, settings.qos);
    field(14, settings.allowedPartitions);
    field(15, settings.features);
    field(16, settings.licences);
    field(17, settings.tres);
    field(18, settings.tresPerNode);
    field(19, settings.utcOffset);
    field(20, settings.skipsOccurrence);
}

void fields(auto& field, Is<UpdateReservation> auto& command)
{
    field(1, command.name);
    field(2, command.create);
    field(3, command.settings);
}

void fields(auto& field, Is<EditNodes> auto& command)
{
    field(1, command.nodes);
    field(2, command.features);
    field(3, command.gres);
    field(4, command.weight);
}

template <Is<CreateNodes, DeleteNodes> T>
void fields(auto& field, T& command)
{
    field(1, command.nodes);
    if constexpr (Is<T, CreateNodes>)
        field(2, command.settings);
}

void fields(auto& field, Is<UpdateNodes> auto& command)
{
    field(1, command.nodes);
    field(2, command.action);
    field(3, command.reason);
}

void fields(auto& field, Is<UpdatePartition> auto& command)
{
    field(1, command.name);
    field(2, command.create);
    field(3, command.settings);
}

void fields(auto& field,
            Is<DeletePartition, PartitionDeleted, DeleteReservation, ReservationDeleted, BlockDeleted> auto& deletion)
{
    field(1, deletion.name);
}

template <Is<Reconfigure, Configured> T>
void fields(auto& field, T& change)
{
    field(1, change.config);
    if constexpr (Is<T, Configured>)
        field(2, change.changesOnlyNodeAttributes);
}

void fields(auto& field, Is<Actor> auto& actor)
{
    field(1, actor.name);
    field(2, actor.ownsCluster);
}

void fields(auto& field, Is<TimedCommand> auto& input)
{
    field(1, input.time);
    field(2, input.actor);
    field(3, input.command);
}

void alternatives(const auto& visit, std::type_identity<Fact> /*variant*/)
{
    visit(1, typeTag<ClockAdvanced>);
    visit(2, typeTag<Configured>);
    visit(3, typeTag<CommandAccepted>);
    visit(4, typeTag<JobSubmitted>);
    visit(5, typeTag<JobChanged>);
    visit(6, typeTag<JobHeld>);
    visit(7, typeTag<JobEligible>);
    visit(8, typeTag<JobWaiting>);
    visit(9, typeTag<JobPlanned>);
    visit(10, typeTag<JobStarted>);
    visit(11, typeTag<JobEnded>);
    visit(12, typeTag<JobRequeued>);
    visit(13, typeTag<NodesChanged>);
    visit(14, typeTag<PartitionChanged>);
    visit(15, typeTag<PartitionDeleted>);
    visit(16, typeTag<PassTimers>);
    visit(17, typeTag<JobDeferred>);
    visit(18, typeTag<DependenciesChanged>);
    visit(19, typeTag<ThrottleChanged>);
    visit(20, typeTag<PrioritiesChanged>);
    visit(21, typeTag<JobSuspended>);
    visit(22, typeTag<JobResumed>);
    visit(23, typeTag<StepChanged>);
    visit(24, typeTag<ReservationChanged>);
    visit(25, typeTag<ReservationDeleted>);
    visit(26, typeTag<BlockChanged>);
    visit(27, typeTag<BlockDeleted>);
    visit(28, typeTag<OverheadChanged>);
    visit(29, typeTag<FaultsChanged>);
    visit(30, typeTag<FrontEndChanged>);
    visit(31, typeTag<ModesChanged>);
    visit(32, typeTag<BootStarted>);
    visit(33, typeTag<BootEnded>);
    visit(34, typeTag<RebootRequested>);
    visit(35, typeTag<RebootCancelled>);
    visit(36, typeTag<BootedNodesHeld>);
    visit(37, typeTag<NodesPoweredDown>);
    visit(38, typeTag<LayoutChanged>);
    visit(39, typeTag<PowerCapChanged>);
    visit(40, typeTag<RunMeasured>);
    visit(41, typeTag<BootReported>);
    visit(42, typeTag<UsageReported>);
    visit(43, typeTag<ControllerReachabilityChanged>);
    visit(44, typeTag<UnlistedUseChanged>);
    visit(45, typeTag<PowerDownRequested>);
    visit(46, typeTag<AccountingChanged>);
    visit(47, typeTag<UsageReset>);
    visit(48, typeTag<GraceTimeBegan>);
    visit(49, typeTag<JobResized>);
}

void fields(auto& field, Is<AssociationId> auto& id)
{
    field(1, id.account);
    field(2, id.user);
    field(3, id.partition);
}

void fields(auto& field, Is<AccountingChanged> auto& fact)
{
    field(1, fact.changed);
    field(2, fact.deletedAssociations);
    field(3, fact.deletedQos);
    field(4, fact.deletedUsers);
}

void fields(auto& /*field*/, Is<ClockAdvanced> auto& /*fact*/) {}

void fields(auto& field, Is<CommandAccepted> auto& fact)
{
    field(1, fact.actor);
    field(2, fact.command);
}

template <Is<JobSubmitted, JobChanged> T>
void fields(auto& field, T& fact)
{
    field(1, fact.id);
    field(2, fact.request);
    field(3, fact.terms);
    if constexpr (Is<T, JobSubmitted>) {
        field(4, fact.dependencies);
        field(5, fact.array);
        field(6, fact.hold);
        field(7, fact.restarts);
    }
}

void fields(auto& field, Is<JobHeld> auto& fact)
{
    field(1, fact.id);
    field(2, fact.hold);
}

void fields(auto& field, Is<JobEligible, JobResumed> auto& fact)
{
    field(1, fact.id);
}

void fields(auto& field, Is<JobWaiting> auto& fact)
{
    field(1, fact.id);
    field(2, fact.reason);
    field(3, fact.slurmReasonName);
}

void fields(auto& field, Is<JobPlanned> auto& fact)
{
    field(1, fact.id);
    field(2, fact.start);
}

void fields(auto& field, Is<JobStarted> auto& fact)
{
    field(1, fact.id);
    field(2, fact.allocation);
    field(3, fact.backfilled);
    field(4, fact.terms);
    field(5, fact.rawId);
}

void fields(auto& field, Is<JobEnded> auto& fact)
{
    field(1, fact.id);
    field(2, fact.state);
    field(3, fact.exitCode);
}

void fields(auto& field, Is<JobRequeued, JobDeferred> auto& fact)
{
    field(1, fact.id);
    field(2, fact.notBefore);
}

void fields(auto& field, Is<PartitionChanged> auto& fact)
{
    field(1, fact.partition);
}

void fields(auto& field, Is<DependenciesChanged> auto& fact)
{
    field(1, fact.id);
    field(2, fact.remaining);
}

void fields(auto& field, Is<ThrottleChanged> auto& fact)
{
    field(1, fact.arrayId);
    field(2, fact.throttle);
}

void fields(auto& field, Is<PrioritiesChanged> auto& fact)
{
    field(1, fact.ids);
    field(2, fact.priorities);
}

void fields(auto& field, Is<JobSuspended> auto& fact)
{
    field(1, fact.id);
    field(2, fact.resumesAutomatically);
    field(3, fact.waitsForTimeSlice);
}

void fields(auto& field, Is<StepChanged> auto& fact)
{
    field(1, fact.id);
    field(2, fact.step);
}

void fields(auto& field, Is<ReservationChanged> auto& fact)
{
    field(1, fact.reservation);
}

void fields(auto& field, Is<BlockChanged> auto& fact)
{
    field(1, fact.block);
}

void fields(auto& field, Is<OverheadChanged> auto& fact)
{
    field(1, fact.id);
    field(2, fact.overhead);
}

void fields(auto& field, Is<FaultsChanged> auto& fact)
{
    field(1, fact.faults);
}

void fields(auto& field, Is<FrontEndChanged> auto& fact)
{
    field(1, fact.frontEnd);
}

void fields(auto& field, Is<GraceTimeBegan> auto& fact)
{
    field(1, fact.id);
    field(2, fact.until);
    field(3, fact.mode);
}

void fields(auto& field, Is<JobResized> auto& fact)
{
    field(1, fact.id);
    field(2, fact.resources);
    field(3, fact.size);
    field(4, fact.billing);
}

void fields(auto& field, Is<UsageReset> auto& fact)
{
    field(1, fact.associations);
    field(2, fact.qos);
    field(3, fact.isPeriodic);
}

void fields(auto& field, Is<UsageReported> auto& fact)
{
    field(1, fact.usage);
}

void fields(auto& field, Is<UnlistedUseChanged> auto& fact)
{
    field(1, fact.shares);
}

void fields(auto& field, Is<ControllerReachabilityChanged> auto& fact)
{
    field(1, fact.isLost);
    field(2, fact.reason);
}

void fields(auto& field, Is<Event> auto& event)
{
    field(1, event.time);
    field(2, event.fact);
}

} // namespace toroid::stored
