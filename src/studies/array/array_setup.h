// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/slurm_link.h"

namespace toroid {

/// How a study's job array fares.
struct ArrayStatus {
    /// It is empty until the array is submitted.
    std::string jobId;
    int runningTasks = 0;
    int pendingTasks = 0;
    /// Slurm's word for why tasks are pending, if it has one.
    std::string reason;
    /// Why the cluster doesn't answer, or empty if it does.
    std::string outage;

    bool operator==(const ArrayStatus&) const = default;
};

/// The user's choices for running a study as a job array on a real cluster.
struct ArraySetup {
    static constexpr int defaultMaxTasks = 32;
    static constexpr int highestMaxTasks = 10'000;

    SlurmAddress cluster;
    /// A path on the cluster that the compute nodes can write to.
    std::string sharedFolder;
    Words sbatchOptions;
    int maxTasks = defaultMaxTasks;
    /// The toroidctl whose version the tasks must have. If empty, it is that of toroidctlProgram().
    std::string ownProgram;
    /// The file on this computer that is copied for the tasks to run. If empty, it is `ownProgram`.
    std::string taskProgram;
    /// Is called on the study's thread whenever the status changes. May be empty.
    std::function<void(const ArrayStatus&)> onStatus;
};

} // namespace toroid
