// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/binding.h"
#include "launch/cgroup.h"
#include "launch/channel.h"
#include "launch/process.h"
#include "launch/spool.h"

namespace toroid {

/// What all processes of a job are started within.
struct JobSite {
    const GuardedFolder& folder;
    const RunOrder& order;
    const JobCgroup& group;
    const Binder& binder;

    /// With no `cpus`, it may use all of the job's.
    [[nodiscard]] Result<pid_t> start(ProcessSpec spec, const std::vector<int>& cpus = {},
                                      bool bindsMemory = false) const;
    [[nodiscard]] std::vector<int> allCpus() const;
};

/// The variable that marks a job's processes, with RunOrder::token for its value.
constexpr const char* runTokenVariable = "TOROID_RUN";

Outcome outcomeOf(ExitStatus status);
Outcome failureOutcome(std::string reason);

/// Starts a step's tasks, and returns when the last of their processes has gone. The client may send the numbers of
/// signals for them, and they are killed if it goes. It needs a process of its own.
Outcome superviseStep(const JobSite& site, int step, const StepOrder& order, const Channel& client,
                      const std::array<int, 3>& streams);

} // namespace toroid
