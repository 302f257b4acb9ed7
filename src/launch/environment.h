// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

#include <map>

namespace toroid {

using Environment = std::map<std::string, std::string>;

Environment ownEnvironment();
/// Empty if it isn't set.
std::string variableIn(const Environment& environment, const std::string& name);
/// Adds `more`, which wins.
void overlay(Environment& environment, const Environment& more);
/// What `--export` lets through: `ALL` or empty, `NONE`, names, and `NAME=value`. SLURM_* variables always pass.
Environment exported(const Environment& environment, std::string_view list);

} // namespace toroid
