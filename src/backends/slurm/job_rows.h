// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"
#include "backends/slurm/observation.h"

namespace toroid {

Words squeueCommand(const std::string& separator);
Result<std::vector<Fields>> parseSqueue(std::string_view text, std::string_view separator);

/// For the jobs that were there at some time since then.
Words sacctCommand(const std::string& separator, Time since);
Result<std::vector<Fields>> parseSacct(std::string_view text, std::string_view separator);

/// From either, or from a line of `scontrol -o show job`. What the configuration lacks is left out of the request.
Result<ObservedJob> readJob(const Fields& fields, const ClusterConfig& config);

} // namespace toroid
