// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/codec/stored_fields.h"

/// The numbers for modes, boots, layouts and power. The rules in stored_fields.h hold here too.
namespace toroid::stored {

void fields(auto& field, Is<ModeGroup> auto& group)
{
    field(1, group.name);
    field(2, group.modes);
    field(3, group.fallback);
}

void fields(auto& field, Is<NodeModes> auto& modes)
{
    field(1, modes.nodes);
    field(2, modes.modes);
}

void fields(auto& field, Is<ModeConfig> auto& config)
{
    field(1, config.groups);
    field(2, config.isKnl);
    field(3, config.bootUsers);
    field(4, config.initial);
    field(5, config.mcdramMb);
    field(6, config.rebootTime);
    field(7, config.expectedBootTime);
    field(8, config.bootTimeout);
    field(9, config.bootFailurePercent);
    field(10, config.unbootable);
    field(11, config.suspendTime);
    field(12, config.neverSuspended);
    field(13, config.isAware);
    field(14, config.logs);
    field(15, config.programs);
}

void fields(auto& field, Is<Boot> auto& boot)
{
    field(1, boot.nodes);
    field(2, boot.modes);
    field(3, boot.span);
    field(4, boot.job);
    field(5, boot.then);
    field(6, boot.reported);
    field(7, boot.failure);
}

void fields(auto& field, Is<RebootRequest> auto& request)
{
    field(1, request.nodes);
    field(2, request.modes);
    field(3, request.isUrgent);
    field(4, request.then);
    field(5, request.reason);
}

void fields(auto& field, Is<KeptNodes> auto& kept)
{
    field(1, kept.job);
    field(2, kept.nodes);
    field(3, kept.until);
}

void fields(auto& field, Is<LastUse> auto& use)
{
    field(1, use.nodes);
    field(2, use.time);
}

void fields(auto& field, Is<NodeActivity> auto& activity)
{
    field(1, activity.modes);
    field(2, activity.boots);
    field(3, activity.requests);
    field(4, activity.kept);
    field(5, activity.poweredDown);
    field(6, activity.lastUses);
}

void fields(auto& field, Is<RebootNodes> auto& command)
{
    field(1, command.nodes);
    field(2, command.action);
    field(3, command.features);
    field(4, command.isUrgent);
    field(5, command.then);
    field(6, command.reason);
}

void fields(auto& field, Is<ModesChanged> auto& fact)
{
    field(1, fact.change);
}

void fields(auto& field, Is<BootStarted> auto& fact)
{
    field(1, fact.boot);
}

void fields(auto& field, Is<RebootRequested> auto& fact)
{
    field(1, fact.request);
}

void fields(auto& field, Is<NodesKept> auto& fact)
{
    field(1, fact.kept);
}

template <class T>
    requires Is<T, BootEnded> || Is<T, RebootCancelled> || Is<T, NodesPoweredDown>
void fields(auto& field, T& fact)
{
    field(1, fact.nodes);
    if constexpr (Is<T, BootEnded>)
        field(2, fact.failed);
}

void fields(auto& field, Is<HwlocFile> auto& file)
{
    field(1, file.nodes);
    field(2, file.path);
}

void kinds(const auto& visit, std::type_identity<Value> /*variant*/)
{
    visit(1, kind<std::int64_t>);
    visit(2, kind<double>);
    visit(3, kind<std::string>);
}

void fields(auto& field, Is<Formula> auto& formula)
{
    field(1, formula.kind);
    field(2, formula.source);
}

void fields(auto& field, Is<LayoutKey> auto& key)
{
    field(1, key.name);
    field(2, key.type);
    field(3, key.formula);
}

template <class T>
    requires Is<T, KeyValue> || Is<T, LayoutChange>
void fields(auto& field, T& entry)
{
    field(1, entry.key);
    field(2, entry.value);
    if constexpr (Is<T, LayoutChange>)
        field(3, entry.entity);
}

void fields(auto& field, Is<LayoutEntity> auto& entity)
{
    field(1, entity.name);
    field(2, entity.type);
    field(3, entity.children);
    field(4, entity.values);
}

void fields(auto& field, Is<LayoutDescription> auto& layout)
{
    field(1, layout.name);
    field(2, layout.variant);
    field(3, layout.priority);
    field(4, layout.keys);
    field(5, layout.entities);
}

void fields(auto& field, Is<LayoutEdits::Entity> auto& entity)
{
    field(1, entity.values);
}

void fields(auto& field, Is<LayoutEdits> auto& edits)
{
    field(1, edits.entities);
}

void fields(auto& field, Is<Assignment> auto& assignment)
{
    field(1, assignment.key);
    field(2, assignment.operation);
    field(3, assignment.value);
}

void fields(auto& field, Is<LayoutUpdate> auto& command)
{
    field(1, command.layout);
    field(2, command.entities);
    field(3, command.type);
    field(4, command.assignments);
    field(5, command.keys);
    field(6, command.direction);
    field(7, command.consolidation);
}

void fields(auto& field, Is<LayoutChanged> auto& fact)
{
    field(1, fact.layout);
    field(2, fact.changes);
}

void fields(auto& field, Is<PowerConfig> auto& power)
{
    field(1, power.capWatts);
    field(2, power.cpuBoundPercent);
}

void fields(auto& field, Is<PowerUse> auto& use)
{
    field(1, use.watts);
    field(2, use.kilohertz);
    field(3, use.slowdownPercent);
}

template <class T>
    requires Is<T, SetPowerCap> || Is<T, PowerCapChanged>
void fields(auto& field, T& cap)
{
    field(1, cap.watts);
}

} // namespace toroid::stored
