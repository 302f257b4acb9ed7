// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/limit_rules.h"

namespace toroid {

/// Returns Slurm's name for the reason of a job that breaks the rule.
std::string limitReasonOf(const LimitRule& rule);

/// Tells the user whose limit it is, how high it is, and how much of it is in use.
std::string describeLimit(const LimitRule& rule, std::int64_t requested, std::int64_t used);

} // namespace toroid
