// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/time.h"
#include "commands/core/invocation.h"

#include <array>

namespace toroid {

class Database;

constexpr auto modeReportOptions = std::to_array<OptionSpec>({
    {"from", 0, "TIME", "begin the history here (default: a week ago)"},
    {"step", 0, "DURATION", "the time between two rows of the history"},
    {"test-reboot", 0, "NODES", "only say which waiting jobs a reboot of these nodes would move"},
    {"features", 0, "MODES", "the modes that --test-reboot boots into"},
    {"asap", 0, "", "with --test-reboot, the nodes take no new jobs until then"},
    {"json", 0, "", "print one JSON object"},
});

/// Prints the report of `toroidctl modes`: each mode's nodes and demand, their history, and what boots have cost.
Result<> printModeReport(Invocation& invocation, const Options& options, Database& history, TimeSpan span);

/// Prints which waiting jobs would start earlier or later because of the reboot that `--test-reboot` describes. It
/// changes nothing.
Result<> printRebootPreview(Invocation& invocation, const Options& options);

} // namespace toroid
