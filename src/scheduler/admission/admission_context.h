// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

class SchedulerTables;

/// An Admission holds what is needed to check one command. Each admitCommand() either refuses its command, or appends
/// the facts that carry it out.
struct Admission {
    const Actor& actor;
    const ClusterState& state;
    const ClusterConfig& config;
    const Hardware& hardware;
    SchedulerTables& tables;
    Facts facts;

    [[nodiscard]] Result<> requireAdministrator(std::string_view action) const;

    /// Returns the jobs without duplicates. Fails if any has finished, or if the actor may not change it.
    [[nodiscard]] Result<std::vector<const Job*>> jobsToChange(const std::vector<JobId>& ids) const;
};

Result<> admitCommand(const SubmitJob& command, Admission& admission);
Result<> admitCommand(const UpdateJob& command, Admission& admission);

Result<> admitCommand(const CancelJobs& command, Admission& admission);
Result<> admitCommand(const HoldJobs& command, Admission& admission);
Result<> admitCommand(const RequeueJobs& command, Admission& admission);
Result<> admitCommand(const SuspendJobs& command, Admission& admission);
Result<> admitCommand(const SignalJobs& command, Admission& admission);
Result<> admitCommand(const StartStep& command, Admission& admission);
Result<> admitCommand(const CancelStep& command, Admission& admission);

Result<> admitCommand(const UpdateNodes& command, Admission& admission);
Result<> admitCommand(const EditNodes& command, Admission& admission);
Result<> admitCommand(const CreateNodes& command, Admission& admission);
Result<> admitCommand(const DeleteNodes& command, Admission& admission);
Result<> admitCommand(const UpdatePartition& command, Admission& admission);
Result<> admitCommand(const DeletePartition& command, Admission& admission);
Result<> admitCommand(const Reconfigure& command, Admission& admission);

Result<> admitCommand(const UpdateBlock& command, Admission& admission);
Result<> admitCommand(const UpdateHardware& command, Admission& admission);
Result<> admitCommand(const UpdateFrontEnds& command, Admission& admission);
Result<> admitCommand(const ColdStart& command, Admission& admission);

Result<> admitCommand(const UpdateReservation& command, Admission& admission);
Result<> admitCommand(const DeleteReservation& command, Admission& admission);

Result<> admitCommand(const RebootNodes& command, Admission& admission);
Result<> admitCommand(const LayoutUpdate& command, Admission& admission);
Result<> admitCommand(const LayoutUndo& command, Admission& admission);
Result<> admitCommand(const SetPowerCap& command, Admission& admission);

Result<> admitCommand(const ChangeAccounting& command, Admission& admission);

/// Stops the jobs on nodes that have gone down, and frees the blocks there.
void failJobsOn(const Bitset& nodes, Admission& admission);

/// Recomputes the sizes of waiting jobs, because the node count for a number of tasks depends on the partition's nodes.
void resizeWaitingJobs(const std::vector<Partition>& partitions, const ClusterConfig& config, const Hardware& hardware,
                       Admission& admission);

/// Adds the cluster's dynamic nodes to a new configuration, unless it defines them itself.
Result<std::shared_ptr<ClusterConfig>> keepDynamicNodes(const ClusterConfig& newConfig, const Admission& admission);

/// Gives these nodes of a new configuration their present status, in place of the State= on their lines.
void keepNodeStatuses(const Bitset& nodes, const ClusterConfig& newConfig, Admission& admission);

/// Fails if a new or changed reservation gains watts at a time when other reservations and running jobs leave too few.
Result<> checkReservedWatts(const Reservation& reservation, const ClusterState& state);

/// Reapplies the edits of layouts after a reconfiguration, except for values that the new file itself changes. Fails if
/// the edits and the new file leave a node with contradictory power values, such as MaxWatts below IdleWatts.
Result<> keepLayoutEdits(const ClusterConfig& config, Admission& admission);

} // namespace toroid
