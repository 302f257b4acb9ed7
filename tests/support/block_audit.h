// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "journal_audit.h"

/// Judges a BlueGene from the cluster's plain data. It shares no code with the allocator.
namespace toroid::testing {

/// Active blocks share no c-node, I/O node or cable, and use nothing broken. Each job has c-nodes of its own, in the
/// shape of a box, within a block that is active.
Audit auditBlocks(const std::vector<Event>& journal);

/// Tries every block and sub-block there is for a job of exactly this size, beside the running jobs. Reservations and
/// images aren't looked at.
bool fitsByBruteForce(int computeNodes, const Connections& connections, const ClusterState& state);

} // namespace toroid::testing
