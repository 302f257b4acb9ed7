// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "journal_audit.h"

/// These functions check a BlueGene from the cluster's plain data. They share no code with the allocator.
namespace toroid::testing {

/// Checks that active blocks share no c-node, I/O node or cable, and use no failed hardware. Each job must have its own
/// box of c-nodes within an active block.
Audit auditBlocks(const std::vector<Event>& journal);

/// Tries every possible block and sub-block for a job of exactly this size, beside the running jobs. Reservations and
/// images are ignored.
bool fitsByBruteForce(int computeNodes, const Connections& connections, const ClusterState& state);

} // namespace toroid::testing
