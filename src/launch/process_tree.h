// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/execution.h"

#include <sys/types.h>

namespace toroid {

struct ProcessInfo {
    pid_t id = 0;
    pid_t parent = 0;
    /// CPU times include those of the children that the process has waited for.
    std::int64_t userMilliseconds = 0;
    std::int64_t systemMilliseconds = 0;
    std::int64_t residentBytes = 0;
    bool handlesSigtstp = false;
};

/// Makes this process a subreaper, so that daemons started by its descendants remain its descendants.
void adoptOrphans();
std::vector<ProcessInfo> descendantsOf(pid_t ancestor);
/// Returns this user's processes that were started with the variable `NAME=value`.
std::vector<pid_t> processesWith(std::string_view variable);
/// Returns the CPU time and memory used by the children that this process has waited for. Peak memory is that of the
/// largest child.
Measurement usageOfEndedChildren();

} // namespace toroid
