// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <map>

namespace toroid {

/// Adds the facts that let jobs of one partition take turns on the CPUs that they share, under PreemptMode=GANG. The
/// timer for the next slice is set only if that slice would run other jobs.
void updateTimeSlices(const ClusterState& state, Facts& facts);

/// Returns whether gang scheduling may suspend the job for others of its partition.
bool takesTurns(const Job& job, const ClusterConfig& config);

/// Returns the other jobs that take turns with this one on its nodes.
std::vector<JobId> jobsTakingTurnsWith(const Job& job, const ClusterState& state);

bool anyJobWaitsForTimeSlice(const ClusterState& state);

/// Estimates when started jobs end, allowing for the turns that they will miss.
class EndsWithTurns {
public:
    explicit EndsWithTurns(const ClusterState& state);

    /// `end` is when the job would end if it had not been suspended since it last ran, and never were again.
    [[nodiscard]] Time of(const Job& job, Time end) const;

private:
    Time m_now;
    std::map<JobId, Seconds> m_missedTimes;
};

/// Returns `busy` without the CPUs of the jobs that this one takes turns with, as those needn't be free for it to
/// resume.
Resources withoutCpusSharedInTurns(Resources busy, const Job& job, const ClusterState& state);

} // namespace toroid
