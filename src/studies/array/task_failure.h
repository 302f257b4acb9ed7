// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/job_array.h"

namespace toroid {

/// Says why a task ended before its study did, and what to do about it. `log` is the end of its output.
std::string describeTaskFailure(const ListedTask& task, bool hasStarted, std::string_view log);

} // namespace toroid
