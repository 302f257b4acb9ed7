// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "commands/core/options.h"
#include "launch/records.h"

namespace toroid {

/// The variable in which a step's processes find its signed credential.
constexpr const char* credentialVariable = "TOROID_STEP_CREDENTIAL";

/// Turns srun's options into the tasks of a step that the server has granted. `stepRequest` is what srun asked for,
/// which may differ from the job's request.
Result<StepSpec> stepSpecFor(const Step& step, const JobRequest& stepRequest, const Options& options, const Job& job,
                             const RunSpec& run, const ClusterState& state, const std::string& credential);

} // namespace toroid
