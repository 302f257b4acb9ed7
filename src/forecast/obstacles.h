// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/explanation.h"
#include "hardware/hardware.h"

namespace toroid {

/// Explains why a job waits from the present state alone, so without an expected start or advice that needs a
/// simulation. The job's stored reason is ignored, because `Priority` often hides the real one.
Explanation findObstacle(const Job& job, const ClusterState& state, const Hardware& hardware);

/// Explains why the scheduler doesn't consider the job at all: a hold, a dependency, a begin time or an array throttle.
std::optional<Explanation> explainIneligibility(const Job& job, const ClusterState& state);

/// Returns whether a real Slurm holds the job back for a reason that Toroid doesn't model.
bool waitsForUnmodelledReason(const Job& job, const ClusterState& state);

/// Formats a count as `1 node` or `2 nodes`.
std::string countInWords(std::int64_t count, std::string_view noun);

/// Formats jobs as `job 1`, `jobs 1 and 2`, or `jobs 1, 2, 3, 4 and 9 more`.
std::string jobsInWords(const std::vector<JobId>& ids, const ClusterState& state);

/// Formats the end of a sentence, such as `jobs 1 and 2 hold until TIME`.
std::string describeHolders(const std::vector<JobId>& ids, const ClusterState& state);

// Defined in obstacles_blocks.cpp:

/// Explains which blocks in error and which failed hardware keep a job off the midplanes that it may use.
Explanation explainFaultObstacle(const Bitset& usable, const ClusterState& state);

/// A Shortage names what running jobs hold and a waiting job needs.
struct Shortage {
    /// A plural noun, such as `cables`, `midplanes` or `c-nodes`.
    std::string_view noun;
    /// Empty, or a sentence with a leading space.
    std::string detail;
};
/// Says whether a waiting job lacks cables, c-nodes or midplanes.
Shortage shortageOnTorus(const Demand& demand, const ClusterState& state, const Hardware& hardware);

// Defined in obstacles_boots.cpp:

/// Explains which boot blocks a job that would otherwise fit on an idle machine.
Explanation explainBootObstacle(const Demand& demand, const Job& job, const ClusterState& state);

/// Explains why some of these nodes are held: for a failed boot, a power down or an epilog.
std::optional<Explanation> explainHeldNodes(const Bitset& usable, const Job& job, const ClusterState& state);

/// Explains that the job would fit only if its user were allowed to reboot nodes into other modes.
Explanation explainModeObstacle(const Job& job);

// Defined in obstacles_front_ends.cpp:

/// Explains why no front end takes the job.
Explanation explainFrontEndObstacle(const JobRequest& request, const ClusterConfig& config);

// Defined in obstacles_power.cpp:

/// Explains how the power cap or a power reservation blocks the job, if either does. With `onIdleMachine`, running jobs
/// are ignored.
std::optional<Explanation> explainPowerObstacle(const Demand& demand, TimeSpan span, bool onIdleMachine,
                                                const ClusterState& state, const Hardware& hardware);

// Defined in obstacles_occupants.cpp:

/// Explains how exclusive jobs or the partition's cap on CPUs keep the job off nodes that have room for it. Otherwise
/// it narrows a demand that fits now to the nodes that those rules leave.
std::optional<Explanation> explainOccupantObstacle(Demand& demand, const Job& job, const Partition& partition,
                                                   const ClusterState& state, const Hardware& hardware);

// Defined in obstacles_reservations.cpp:

/// Explains how a reservation of cores, GRES or licences blocks a job for which running jobs leave room.
std::optional<Explanation> explainReservedShares(const Demand& demand, const JobTerms& terms, TimeSpan span,
                                                 const ClusterState& state, const Hardware& hardware);

/// Explains that none of the licences in the job's `a|b` is free, if so.
std::optional<Explanation> explainLicenceChoices(const JobRequest& request, const ClusterState& state);

/// Sets JobTerms::reservation to the first of the job's reservations that is open, or else the next to begin.
JobTerms termsInFirstReservation(const JobRequest& request, JobTerms terms, const ClusterState& state);

// Defined in obstacles_steps.cpp:

/// Adds to the explanation why steps of a started job wait for switch resources, or were refused them.
void addStepObstacles(const Job& job, const ClusterState& state, Explanation& explanation);

} // namespace toroid
