// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/stored_fields.h"

/// The field numbers for node modes. See stored_fields.h for the rules.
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

void fields(auto& field, Is<SuspendRule> auto& rule)
{
    field(1, rule.nodes);
    field(2, rule.idleTime);
    field(3, rule.timeout);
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
    field(13, config.prefersCurrentModes);
    field(14, config.debugNodeFeatures);
    field(15, config.programs);
    field(16, config.nodesLosingCoresInSnc4);
    field(17, config.statesNeverSuspended);
    field(18, config.suspendTimeout);
    field(19, config.suspendRules);
    field(20, config.suspendRate);
    field(21, config.resumeRate);
    field(22, config.resumesSuspendedNodes);
}

void fields(auto& field, Is<ModesChanged> auto& fact)
{
    field(1, fact.change);
}

} // namespace toroid::stored
