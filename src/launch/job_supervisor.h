// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/spool.h"

namespace toroid {

/// Starts the process that runs a job from its folder, and writes the outcome there. It needs nothing of the owner,
/// so the job goes on when that has gone.
Result<> startJobSupervisor(const GuardedFolder& run);

/// What `toroidctl shepherd FOLDER` does. It has the folder's lock as descriptor 3.
int jobSupervisorMain(const std::string& folder);

/// For a run whose shepherd has died: kills what is left of it. False while some processes are still there.
bool sweepUpAfter(const RunOrder& order);

} // namespace toroid
