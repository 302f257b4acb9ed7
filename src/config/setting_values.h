// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"
#include "slurmtext/resource_values.h"
#include "slurmtext/units.h"

namespace toroid {

/// `GRES/gpu` as `gres/gpu`.
Result<std::string> parseTresName(std::string_view text);

/// `CPU=1.0,Mem=0.25G,GRES/gpu=2`.
Result<std::vector<TresWeight>> parseTresWeights(std::string_view text);

/// `cpu=64,mem=1T,gres/gpu=4`, over the limits there are already. An amount of -1 lifts one.
Result<Counts> parseTresLimits(std::string_view text, Counts limits);

/// DefMemPerCPU, MaxMemPerNode and the like.
Result<MemoryRule> parseMemoryRule(const Setting& setting);

Result<Seconds> parseOverTimeLimit(std::string_view text);

/// The mode in a list such as `SUSPEND,GANG`.
Result<PreemptMode> parsePreemptMode(std::string_view text);

/// Each `key=value` or `flag` of a comma-separated list.
std::vector<Setting> parameterItems(std::string_view text);

} // namespace toroid
