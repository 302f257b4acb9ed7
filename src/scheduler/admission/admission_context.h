// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "hardware/hardware.h"

namespace toroid {

/// What the admission of one command works with. Each admit...() below adds the facts that carry its command out.
struct Admission {
    const Actor& actor;
    const ClusterState& state;
    const ClusterConfig& config;
    const Hardware& hardware;
    Facts facts;

    [[nodiscard]] Result<> requireAdministrator(std::string_view action) const;

    /// Each once. Refused unless all are unfinished, and the actor's to change.
    [[nodiscard]] Result<std::vector<const Job*>> activeJobs(const std::vector<JobId>& ids) const;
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
Result<> admitCommand(const SetPowerCap& command, Admission& admission);

/// After a new configuration, sets the edited values of layouts again, unless the new file changes them itself.
void keepLayoutEdits(const ClusterConfig& config, Admission& admission);

} // namespace toroid
