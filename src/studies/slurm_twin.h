// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <map>

namespace toroid {

/// Returns an emulated copy (a twin) of a real cluster's state. Running jobs stay on their nodes, and waiting jobs keep
/// their priorities. `changedJobsByReason` counts the jobs that may behave differently in the twin, by reason.
ClusterState emulatedCopyOfRecording(const ClusterState& observed, std::map<std::string, int>& changedJobsByReason);

/// Infers the commands that caused an event on a real cluster. Submissions are left out, because they need the job's
/// run time, which only a later event tells.
std::vector<Command> inferCommands(const Event& event, const ClusterState& before);

} // namespace toroid
