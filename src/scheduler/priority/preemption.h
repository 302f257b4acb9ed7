// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"
#include <functional>

namespace toroid {

/// What a job of this partition and QOS may do to the victim: Off if nothing.
PreemptMode preemptModeOver(const Job& victim, const Partition& partition, const std::string& qos,
                            const ClusterState& state);

struct Preemption {
    Allocation allocation;
    std::vector<const Job*> victims;
};

/// Room for a job at the cost of as few of the `candidates` as will do, those of least standing first.
/// `busy` includes what the candidates hold.
std::optional<Preemption> makeRoom(const std::function<std::optional<Allocation>(const Resources& busy)>& placeBeside,
                                   std::vector<const Job*> candidates, Resources busy, const ClusterState& state);

/// The facts that end a run and put the job back in the queue.
void addRequeue(Facts& facts, const Job& job, JobState cause, Time now);
/// For a job that the cluster has failed: it is requeued if it allows that, and otherwise ends as `end`.
void addFailure(Facts& facts, const Job& job, JobState end, Time now);
void addPreemption(Facts& facts, const Job& victim, PreemptMode mode, Time now);

} // namespace toroid
