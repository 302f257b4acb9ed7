// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/codec/stored_fields.h"

/// The field numbers for the power cap. See stored_fields.h for the rules.
namespace toroid::stored {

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

void fields(auto& field, Is<SetPowerCap, PowerCapChanged> auto& cap)
{
    field(1, cap.watts);
}

} // namespace toroid::stored
