// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/site_facts.h"

namespace toroid {

/// Returns the configuration of an import's twin. It has the inferred caps and policy, and an association for each job,
/// as every job was accepted in its day. `warnings` says which users were added.
Result<std::shared_ptr<const ClusterConfig>> configOfTwin(std::shared_ptr<const ClusterConfig> config,
                                                          const PastRuns& past, const SiteFacts& facts,
                                                          Words& warnings);

/// Drains the nodes that an inferred outage takes at the twin's moment.
void beginOutage(const SiteFacts& facts, ClusterState& twin);

/// Returns the commands that bring about the later outages and the turnovers.
std::vector<TimedCommand> commandsFor(const SiteFacts& facts, const ClusterState& twin);

} // namespace toroid
