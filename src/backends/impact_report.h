// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"
#include "forecast/impact.h"

#include <nlohmann/json_fwd.hpp>

namespace toroid {

/// Simulates the effect of a change on the waiting jobs, and stops early if that takes longer than a user at a command
/// line would wait.
Impact impactForReport(const ClusterState& before, const ClusterState& after);

/// Lists the jobs that would start earlier or later, and counts those that had no start yet when the simulation
/// stopped. `state` is the one before the change.
void printImpact(Invocation& invocation, const Impact& impact, const ClusterState& state);
nlohmann::ordered_json impactJson(const Impact& impact, const ClusterState& state);

/// Aligns the first column to the left, and the others to the right.
void printAlignedRows(Invocation& invocation, const std::vector<Words>& rows);
/// Prints the object on one line, with a replacement character for each byte that isn't UTF-8.
void printJson(Invocation& invocation, const nlohmann::ordered_json& object);

} // namespace toroid
