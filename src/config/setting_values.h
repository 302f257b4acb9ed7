// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/config_lines.h"

namespace toroid {

/// `UNLIMITED` or `INFINITE`.
bool meansUnlimited(std::string_view text);

constexpr std::int64_t largestAmount = std::int64_t{1} << 52;

/// A number such as `.25`, of a trillion at most.
std::optional<double> parseDecimal(std::string_view text);

/// A whole number, where K, M, G, T and P are powers of 1024.
Result<std::int64_t> parseAmount(std::string_view text);

/// Watts, with k or M for a thousand or a million of them.
Result<std::int64_t> parseWatts(std::string_view text);
/// A node's `Gres=`: `gpu:a100:4(S:0,2),mps:100`.
Result<Counts> parseNodeGres(std::string_view text);

/// `gpu`, for `gpu:a100`.
std::string gresKind(std::string_view name);

/// `matlab:2,ansys`.
Result<Counts> parseLicenceCounts(std::string_view text);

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
