// SPDX-License-Identifier: GPL-3.0-only
// This file holds what the server does about job supervisors: it starts them, and cleans up after one that has died.
#include "launch/job_supervisor.h"
#include "launch/process_tree.h"
#include "launch/step_supervisor.h"

#include <algorithm>
#include <csignal>

namespace toroid {

Result<> startJobSupervisor(const LockableFolder& run)
{
    // Take the lock here and pass it on, so that the run never looks abandoned.
    const auto lock = TRY(run.lock());
    const auto program = TRY(toroidctlProgram());
    auto environment = ownEnvironment();
    // If the server was started from within a job, the supervisor must not pass for one of that job's processes.
    environment.erase(runTokenVariable);
    const pid_t starter = TRY(startProcess({.command = {program, jobSupervisorCommand, run.path()},
                                            .environment = environment,
                                            .folder = "/",
                                            .extraDescriptor = lock.number(),
                                            .startsSession = true}));
    if (const auto status = waitFor(starter); !status.isSuccess())
        return fail("its job supervisor could not be started: {}", status.text());
    return {};
}

bool killLeftoverProcesses(const RunSpec& spec)
{
    const Cgroup group(spec);
    auto leftovers = processesWith(fmt::format("{}={}", runTokenVariable, spec.token));
    std::ranges::copy(group.processes(), std::back_inserter(leftovers));
    for (const pid_t process : leftovers)
        kill(process, SIGKILL);
    group.remove();
    return leftovers.empty();
}

} // namespace toroid
