// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/network/switch_plugin.h"

namespace toroid {

/// Returns whether emulation creates a step in place of the `srun` of a job with `--network`. That step is number 0,
/// and the job ends with it.
bool getsOwnStep(const Job& job, const ClusterConfig& config);
/// Returns the step that getsOwnStep() describes, or null unless it is waiting or running.
const Step* ownStepOf(const Job& job, const ClusterConfig& config);

/// Returns the job's next step with its number, nodes and tasks, but without switch resources.
Result<Step> layOutStep(const JobRequest& request, const Job& job, const ClusterState& state);

/// Returns a step that runs all of the job's tasks on all of its nodes.
Result<Step> layOutWholeStep(const JobRequest& request, const Job& job, const ClusterState& state);

/// Returns how long the job runs in emulation. A lower CPU frequency makes it longer.
std::optional<Seconds> runTimeOf(const Job& job);

/// Returns the step as ended. One that never started gets a run time of zero. Its adapter allocations stay as a
/// record, but count as free.
Step endedStep(Step step, JobState state, Time now);

struct JobStep {
    const Job* job = nullptr;
    const Step* step = nullptr;

    [[nodiscard]] std::string label() const { return fmt::format("{}.{}", job->label(), step->number); }
};

/// Returns the unfinished steps that hold adapter resources, including those of suspended jobs.
std::vector<JobStep> stepsUsingAdapters(const ClusterState& state);
/// Returns the steps that wait for switch resources, oldest first.
std::vector<JobStep> waitingSteps(const ClusterState& state);

/// Returns the cluster's switch plugin with everything that steps hold marked as taken. The state's configuration
/// must outlive it.
std::unique_ptr<SwitchPlugin> createSwitchPlugin(const ClusterState& state);

/// Refuses a job whose `--network` the partition could never serve.
Result<> checkNetwork(const JobRequest& request, const JobSize& size, const Partition& partition,
                      const ClusterConfig& config);

/// Refuses a configuration that removes switch resources that steps hold.
Result<> checkHeldSwitchResourcesRemain(const ClusterState& state, const ClusterConfig& newConfig);

/// Starts the waiting steps that fit now, and creates the step of each newly started job for which getsOwnStep() is
/// true.
void startWaitingSteps(const ClusterState& state, Facts& facts);

} // namespace toroid
