// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

// The values in `--export=NAME=value` are often tokens or passwords, so they are never stored. A list with values is
// reduced to ALL or NONE. Files of format version 2 still contain such values, which must not be copied to forks or
// extracts.
namespace toroid {

bool hasExportValues(const JobRequest& request);
/// Removes the values from a shell command line: `--export=ALL,A=1,B=2` becomes `--export=ALL,A=...`.
std::string withoutExportValues(std::string_view line);
/// These reduce a request's `--export` list to ALL or NONE if it has values, and pass the `#SBATCH` lines of its script
/// through the function above.
void dropExportValues(Command& command);
void dropExportValues(Fact& fact);
ClusterState withoutExportValues(ClusterState state);

} // namespace toroid
