// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/stored_fields.h"

/// The field numbers for booting and powering down nodes. See stored_fields.h for the rules.
namespace toroid::stored {

void fields(auto& field, Is<Boot> auto& boot)
{
    field(1, boot.nodes);
    field(2, boot.modes);
    field(3, boot.span);
    field(4, boot.job);
    field(5, boot.then);
    field(6, boot.reported);
    field(7, boot.failure);
    field(8, boot.isPowerUp);
}

void fields(auto& field, Is<RebootRequest> auto& request)
{
    field(1, request.nodes);
    field(2, request.modes);
    field(3, request.isUrgent);
    field(4, request.then);
    field(5, request.reason);
}

void fields(auto& field, Is<HeldNodes> auto& heldNodes)
{
    field(1, heldNodes.job);
    field(2, heldNodes.nodes);
    field(3, heldNodes.until);
    field(4, heldNodes.cause);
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
    field(7, activity.powerDownRequests);
    field(8, activity.nextPowerCheck);
    field(9, activity.suspendMinute);
    field(10, activity.suspendedInMinute);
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

void fields(auto& field, Is<BootStarted> auto& fact)
{
    field(1, fact.boot);
}

void fields(auto& field, Is<RebootRequested> auto& fact)
{
    field(1, fact.request);
}

void fields(auto& field, Is<BootedNodesHeld> auto& fact)
{
    field(1, fact.kept);
}

template <Is<BootEnded, RebootCancelled, NodesPoweredDown, PowerDownRequested> T>
void fields(auto& field, T& fact)
{
    field(1, fact.nodes);
    if constexpr (Is<T, BootEnded>)
        field(2, fact.failed);
    if constexpr (Is<T, NodesPoweredDown>)
        field(2, fact.nextCheck);
}

} // namespace toroid::stored
