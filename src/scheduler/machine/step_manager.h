// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/network/switch_plugin.h"

namespace toroid {

/// Whether emulation stands in for the `srun` of a job with `--network`. That step is number 0, and the job ends with
/// it.
bool getsOwnStep(const Job& job, const ClusterConfig& config);
/// Null unless the job has such a step, waiting or running.
const Step* ownStepOf(const Job& job, const ClusterConfig& config);

/// How long the job's work takes in emulation. A lower frequency stretches it.
std::optional<Seconds> runTimeOf(const Job& job);

/// One that never started has run for no time. Its grants stay as a record, and are free again.
Step endedStep(Step step, JobState state, Time now);

struct JobStep {
    const Job* job = nullptr;
    const Step* step = nullptr;

    [[nodiscard]] std::string label() const { return fmt::format("{}.{}", job->label(), step->number); }
};

/// Steps that haven't ended and have grants, those of suspended jobs too.
std::vector<JobStep> holdingSteps(const ClusterState& state);
/// Those that wait for the switch, oldest first.
std::vector<JobStep> waitingSteps(const ClusterState& state);

/// The cluster's switch, knowing all that is held. It refers to the state's configuration.
std::unique_ptr<SwitchPlugin> switchOf(const ClusterState& state);

/// Refuses a job whose `--network` the partition could never serve.
Result<> checkNetwork(const JobRequest& request, const JobSize& size, const Partition& partition,
                      const ClusterConfig& config);

/// Refuses a configuration that takes away what steps hold.
Result<> checkSwitchSurvives(const ClusterState& state, const ClusterConfig& after);

/// Starts waiting steps for which there is room now, and gives jobs that have just started their own.
void startWaitingSteps(const ClusterState& state, Facts& facts);

} // namespace toroid
