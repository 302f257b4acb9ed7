// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

// The values of `--export=NAME=value` are often tokens and passwords, so no history gets them. Of a list with values,
// only ALL or NONE stays. Files of format 2 have them, and must not pass them on to forks and extracts.
namespace toroid {

bool hasExportValues(const JobRequest& request);
/// For a command line as a shell would read it: `--export=ALL,A=1,B=2` becomes `--export=ALL,A=...`.
std::string withoutExportValues(std::string_view line);
/// From the request's option, and from the `#SBATCH` lines of its script.
void dropExportValues(Command& command);
void dropExportValues(Fact& fact);
ClusterState withoutExportValues(ClusterState state);

} // namespace toroid
