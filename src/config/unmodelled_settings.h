// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/general_settings.h"

namespace toroid {

/// How a setting that Toroid doesn't model would change a schedule under Slurm.
struct ScheduleEffect {
    /// The lower it is, the more the setting matters.
    int rank = 0;
    std::string_view text;
};

/// `key` is a setting's key, or `Key=item` for an item of a list. Returns nothing for a setting that changes no
/// schedule, such as a path, a port or a timeout of the daemons.
std::optional<ScheduleEffect> scheduleEffectOf(std::string_view key);
/// Also returns nothing if the value turns the setting off, or is its default.
std::optional<ScheduleEffect> scheduleEffectOf(std::string_view key, std::string_view value);

/// Returns false for the values that turn a setting off, such as `0`, `NO` and `mcs/none`.
bool turnsSettingOn(std::string_view value);

/// Sorts the findings about settings that aren't modelled into those that would change a schedule and the rest.
void markScheduleEffects(const GeneralSettings& general, Diagnostics& diagnostics);

} // namespace toroid
