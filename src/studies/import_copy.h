// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/request_repair.h"

namespace toroid {

/// Returns an emulated copy of an imported cluster's state, with this configuration. Running jobs keep their start
/// times and their nodes, and get nodes if the import named none. `changedJobsByReason` counts the jobs that could not
/// be carried over exactly, by reason.
ClusterState emulatedCopyOfImport(const ClusterState& observed, const std::shared_ptr<const ClusterConfig>& config,
                                  RequestRepair& repair, std::map<std::string, int>& changedJobsByReason);

} // namespace toroid
