// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"

#include <map>

namespace toroid {

using Environment = std::map<std::string, std::string>;

Environment ownEnvironment();
/// Returns the variable's value, or an empty string if it isn't set.
std::string variableIn(const Environment& environment, const std::string& name);
/// Adds the variables of `overrides`, replacing those of the same name.
void overlay(Environment& environment, const Environment& overrides);
/// Applies an `--export` list: `ALL` or empty, `NONE`, names, and `NAME=value`. SLURM_* variables always pass.
Environment exported(const Environment& environment, std::string_view list);

} // namespace toroid
