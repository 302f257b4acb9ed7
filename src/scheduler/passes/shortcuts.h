// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/job_request.h"

// These functions say for which requests the scheduler may take a shortcut. Each compares the request with the default
// options, apart from those that it lists as harmless. A job that uses a newly added option therefore takes no
// shortcut.

namespace toroid {

/// Returns false if this request is placed by a heuristic, or if its placement depends on the time. Such a request can
/// fail and then succeed with fewer free nodes, so its failures must not be cached.
bool isPlacedExactly(const PlacementOptions& options);

/// Returns whether the request suits one node as well as any other of the same hardware, and needs nothing but nodes.
bool acceptsAnyNodes(const PlacementOptions& options);

/// Returns whether the request needs nothing that is counted for the whole cluster, such as licences.
bool needsOnlyNodes(const PlacementOptions& options);

} // namespace toroid
