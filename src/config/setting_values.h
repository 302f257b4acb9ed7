// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/units.h"

namespace toroid {

/// Checks the name of a TRES, and returns its standard spelling: `gres/gpu` for `GRES/gpu`.
Result<std::string> parseTresName(std::string_view text);

/// Parses weights such as `CPU=1.0,Mem=0.25G,GRES/gpu=2`.
Result<std::vector<TresWeight>> parseTresWeights(std::string_view text);

/// Parses DefMemPerCPU, DefMemPerNode, MaxMemPerCPU or MaxMemPerNode.
Result<MemoryRule> parseMemoryRule(const Setting& setting);

Result<Seconds> parseOverTimeLimit(std::string_view text);

/// Parses a list such as `SUSPEND,GANG`. GANG and WITHIN are accepted, and left to the caller.
Result<PreemptMode> parsePreemptMode(std::string_view text);

/// Splits a comma-separated list of `key=value` and `flag` items into settings.
std::vector<Setting> parameterItems(std::string_view text);

} // namespace toroid
