// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"
#include "slurmtext/counts.h"

namespace toroid {

/// Parses a node's `Gres=`, such as `gpu:a100:4(S:0,2),mps:100`.
Result<Counts> parseNodeGres(std::string_view text);

/// The name of a GRES without its type: `gpu` for `gpu:a100`.
std::string gresKind(std::string_view name);

/// Parses a list of licences, such as `matlab:2,ansys`.
Result<Counts> parseLicenceCounts(std::string_view text);

/// Parses trackable resources as a real Slurm prints them, such as `cpu=4,mem=7.50G,gres/gpu=1`. Memory is in
/// megabytes.
Counts parseReportedTres(std::string_view text);

} // namespace toroid
