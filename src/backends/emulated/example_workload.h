// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "history/file/future_inputs.h"

namespace toroid {

/// Whichever of the kinds below suits the machine.
Agenda exampleWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed);

/// Made-up work for a torus that keeps it about nine tenths full through the span: jobs from one midplane to the
/// whole machine, some of them meshes, and a midplane drained now and then. The same seed gives the same work.
Agenda generateWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed);

/// Made-up work for the campus example: jobs on whole nodes, on a few cores and on GPUs, arrays, and two reservations
/// that begin within a day of `present`.
Agenda generateCampusWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed);

/// Made-up work for the Theta example, in which each field has the KNL modes that it likes.
Agenda generateModeWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed);

/// Made-up work for the capped example. The cap is lower for some hours of each day, and soon after `present` some
/// watts are reserved.
Agenda generateCappedWorkload(const ClusterConfig& config, TimeSpan span, Time present, std::uint32_t seed);

/// Made-up work for the PE example: jobs that share nodes, some of which want so many windows that others must wait.
Agenda generateSwitchWorkload(const ClusterConfig& config, TimeSpan span, std::uint32_t seed);

} // namespace toroid
