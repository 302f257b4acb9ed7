// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/stored_fields.h"

/// The numbers of commands and facts. The rules in stored_fields.h hold here too.
namespace toroid::stored {

void kinds(const auto& visit, std::type_identity<Command> /*variant*/)
{
    visit(1, kind<SubmitJob>);
    visit(2, kind<CancelJobs>);
    visit(3, kind<HoldJobs>);
    visit(4, kind<RequeueJobs>);
    visit(5, kind<UpdateJob>);
    visit(6, kind<UpdateNodes>);
    visit(7, kind<UpdatePartition>);
    visit(8, kind<DeletePartition>);
    visit(9, kind<Reconfigure>);
}

void fields(auto& field, Is<SubmitJob> auto& command)
{
    field(1, command.request);
    field(2, command.id);
}

void fields(auto& field, Is<CancelJobs> auto& command)
{
    field(1, command.ids);
}

template <class T>
    requires Is<T, HoldJobs> || Is<T, RequeueJobs>
void fields(auto& field, T& command)
{
    field(1, command.ids);
    field(2, command.hold);
}

void fields(auto& field, Is<UpdateJob> auto& command)
{
    field(1, command.id);
    field(2, command.name);
    field(3, command.comment);
    field(4, command.partition);
    field(5, command.timeLimit);
    field(6, command.minNodes);
    field(7, command.maxNodes);
    field(8, command.priority);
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

template <class T>
    requires Is<T, DeletePartition> || Is<T, PartitionDeleted>
void fields(auto& field, T& deletion)
{
    field(1, deletion.name);
}

template <class T>
    requires Is<T, Reconfigure> || Is<T, Configured>
void fields(auto& field, T& change)
{
    field(1, change.config);
}

void fields(auto& field, Is<Actor> auto& actor)
{
    field(1, actor.name);
    field(2, actor.ownsCluster);
}

void fields(auto& field, Is<Input> auto& input)
{
    field(1, input.time);
    field(2, input.actor);
    field(3, input.command);
}

void kinds(const auto& visit, std::type_identity<Fact> /*variant*/)
{
    visit(1, kind<ClockAdvanced>);
    visit(2, kind<Configured>);
    visit(3, kind<CommandAccepted>);
    visit(4, kind<JobSubmitted>);
    visit(5, kind<JobChanged>);
    visit(6, kind<JobHeld>);
    visit(7, kind<JobEligible>);
    visit(8, kind<JobWaiting>);
    visit(9, kind<JobPlanned>);
    visit(10, kind<JobStarted>);
    visit(11, kind<JobEnded>);
    visit(12, kind<JobRequeued>);
    visit(13, kind<NodesChanged>);
    visit(14, kind<PartitionChanged>);
    visit(15, kind<PartitionDeleted>);
    visit(16, kind<PassTimers>);
}

void fields(auto& /*field*/, Is<ClockAdvanced> auto& /*fact*/) {}

void fields(auto& field, Is<CommandAccepted> auto& fact)
{
    field(1, fact.actor);
    field(2, fact.command);
}

template <class T>
    requires Is<T, JobSubmitted> || Is<T, JobChanged>
void fields(auto& field, T& fact)
{
    field(1, fact.id);
    field(2, fact.request);
    field(3, fact.terms);
}

void fields(auto& field, Is<JobHeld> auto& fact)
{
    field(1, fact.id);
    field(2, fact.hold);
}

void fields(auto& field, Is<JobEligible> auto& fact)
{
    field(1, fact.id);
}

void fields(auto& field, Is<JobWaiting> auto& fact)
{
    field(1, fact.id);
    field(2, fact.reason);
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
}

void fields(auto& field, Is<JobEnded> auto& fact)
{
    field(1, fact.id);
    field(2, fact.state);
    field(3, fact.exitCode);
}

void fields(auto& field, Is<JobRequeued> auto& fact)
{
    field(1, fact.id);
    field(2, fact.notBefore);
}

void fields(auto& field, Is<PartitionChanged> auto& fact)
{
    field(1, fact.partition);
}

void fields(auto& field, Is<Event> auto& event)
{
    field(1, event.time);
    field(2, event.fact);
}

} // namespace toroid::stored
