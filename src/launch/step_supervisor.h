// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "launch/binding.h"
#include "launch/cgroup.h"
#include "launch/channel.h"
#include "launch/process.h"
#include "launch/spool.h"

namespace toroid {

/// Starts a job's processes in their cgroups and with their CPU binding.
struct JobContext {
    const LockableFolder& folder;
    const RunSpec& spec;
    /// The group of the whole job.
    const Cgroup& group;
    const CpuBinder& binder;

    [[nodiscard]] CgroupLimits limitsFor(const NodeSlots& ownSlots, std::int64_t memoryMb = 0) const;
    /// Starts a process in `ownGroup`, which is below the job's. `cpus` are numbered as in NodeSlots.
    [[nodiscard]] Result<pid_t> start(ProcessSpec process, const Cgroup& ownGroup, const std::vector<int>& cpus,
                                      bool bindsMemory = false) const;
};

/// The environment variable that marks a job's processes. Its value is RunSpec::token.
constexpr const char* runTokenVariable = "TOROID_RUN";

/// Says in srun's wording how a process failed, such as `Exited with exit code 3`.
std::string describeFailure(ExitStatus status);
Outcome outcomeOf(ExitStatus status);
Outcome failureOutcome(std::string reason);

/// Starts a step's tasks and returns when all of their processes have exited. The client may send signal numbers for
/// the tasks, and the tasks are killed if it disconnects. Call this in a process of its own. `nodes` has the
/// step's CPUs and GPUs.
Outcome superviseStep(const JobContext& context, int step, const StepSpec& spec, const std::vector<NodeSlots>& nodes,
                      const Channel& client, const std::array<int, 3>& streams);

} // namespace toroid
