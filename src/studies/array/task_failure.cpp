// SPDX-License-Identifier: GPL-3.0-only
#include "studies/array/task_failure.h"

#include <algorithm>

namespace toroid {
namespace {

std::string causeOfTaskEnd(const ListedTask& task, bool hasStarted, bool hasLog)
{
    if (task.state == "TIMEOUT")
        return "reached its time limit; ask for more with sbatch's --time";
    if (task.state == "OUT_OF_MEMORY")
        return "ran out of memory; ask for more with sbatch's --mem";
    if (task.state == "CANCELLED")
        return "was cancelled";
    if (task.state == "PREEMPTED")
        return "was preempted";
    if (task.state == "NODE_FAIL" || task.state == "BOOT_FAIL")
        return "lost its node";
    if (task.state == "DEADLINE")
        return "missed its deadline";
    if (task.state.empty())
        return hasStarted || hasLog ? "has ended, and Slurm no longer lists it"
                                    : "left the queue without starting, as a cancelled task does";
    if (hasStarted)
        return "failed";
    return hasLog ? "couldn't start"
                  : "failed without writing its output; check that the compute nodes can write to the shared folder";
}

} // namespace

std::string describeTaskFailure(const ListedTask& task, bool hasStarted, std::string_view log)
{
    log = trimmed(log);
    auto text = fmt::format("task {} {}", task.id, causeOfTaskEnd(task, hasStarted, !log.empty()));
    for (const auto line : log.empty() ? std::vector<std::string_view>() : splitLines(log)) {
        std::string shown(line);
        std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
        text += "\n    " + shown;
    }
    return text;
}

} // namespace toroid
