// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"
#include <functional>

namespace toroid {

/// Returns false if a job in this partition and with this QOS can preempt nothing, whatever runs.
bool mayPreempt(const Partition& partition, const std::string& qos, const ClusterState& state);

/// Returns how a job with these terms may preempt the victim, or Off if it may not. The victim may still be exempt.
PreemptMode preemptModeOver(const Job& victim, const Partition& partition, const JobTerms& terms,
                            const ClusterState& state);

/// A job can't be suspended in a block or while its nodes boot, so PreemptMode=SUSPEND requeues it instead.
bool isSuspendedBy(PreemptMode mode, const Job& victim);

/// Returns whether a suspended job keeps another off its nodes: because it will resume and the other may not preempt it
/// too, or because the other needs its GRES.
bool keepsNodesFrom(const Job& suspended, const JobRequest& request, const Partition& partition, const JobTerms& terms,
                    const ClusterState& state);

/// Returns when the job was chosen for preemption, if it is in its GraceTime, or else when it was preempted.
std::optional<Time> preemptTimeOf(const Job& job, const ClusterState& state);
/// Returns Job::expectedEnd(), or the end of the job's GraceTime if that comes first.
std::optional<Time> expectedEndOf(const Job& job, const ClusterState& state);

/// Returns when a started job has run for its PreemptExemptTime.
Time preemptibleFrom(const Job& job, const ClusterState& state);

/// Returns whether a job may preempt others to get their licences.
bool preemptsForLicences(const ClusterConfig& config);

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

/// Begins the victim's GraceTime if it has one. Returns whether the job that preempts it must wait for that to pass.
bool beginGraceTime(Facts& facts, const Job& victim, PreemptMode mode, const ClusterState& state);
/// Adds the facts that preempt the jobs whose GraceTime has passed.
void endGraceTimes(const ClusterState& state, Facts& facts);

} // namespace toroid
