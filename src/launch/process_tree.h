// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/execution.h"

#include <sys/types.h>

namespace toroid {

struct ProcessInfo {
    pid_t id = 0;
    pid_t parent = 0;
    /// With those of the children that it has waited for.
    std::int64_t userMilliseconds = 0;
    std::int64_t systemMilliseconds = 0;
    std::int64_t residentBytes = 0;
};

/// Makes this process the parent of all orphans below it, so that no daemon gets away.
void adoptOrphans();
std::vector<ProcessInfo> descendantsOf(pid_t ancestor);
/// This user's processes that were started with the variable `NAME=value`.
std::vector<pid_t> processesWith(std::string_view variable);
/// What the children that this process has waited for have used. The peak is that of the largest.
Measurement usageOfEndedChildren();

} // namespace toroid
