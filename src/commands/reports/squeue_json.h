// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/reports/squeue_fields.h"

namespace toroid {

/// These print the rows as `--json` or `--yaml` asks.
Result<> printJobsAsJson(Invocation& invocation, const Options& options, std::span<const SqueueRow> rows);
Result<> printStepsAsJson(Invocation& invocation, const Options& options, std::span<const StepRow> rows);

} // namespace toroid
