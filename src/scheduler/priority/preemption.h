// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"
#include <functional>

namespace toroid {

/// Returns false if a job in this partition and with this QOS can preempt nothing, whatever runs.
bool mayPreempt(const Partition& partition, const std::string& qos, const ClusterState& state);

/// Returns how a job of this partition and QOS may preempt the victim, or Off if it may not.
PreemptMode preemptModeOver(const Job& victim, const Partition& partition, const std::string& qos,
                            const ClusterState& state);

struct Preemption {
    Allocation allocation;
    std::vector<const Job*> victims;
};

/// Finds room for a job by preempting only those `candidates` that it must, the lowest tier or QOS priority first.
/// `busy` includes what the candidates hold, and `keptBy` returns what one of them would hold on to.
std::optional<Preemption>
findPreemption(const std::function<std::optional<Allocation>(const Resources& busy)>& tryPlacement,
               const std::function<Resources(const Job& victim)>& keptBy, std::vector<const Job*> candidates,
               Resources busy, const ClusterState& state);

/// Adds the facts that end a job's run and put it back in the queue.
void addRequeue(Facts& facts, const Job& job, JobState cause, Time now);
/// Adds the facts for a job whose hardware has failed. It is requeued if it allows that, and otherwise ends in state
/// `end`.
void addFailure(Facts& facts, const Job& job, JobState end, Time now);
void addPreemption(Facts& facts, const Job& victim, PreemptMode mode, Time now);

} // namespace toroid
