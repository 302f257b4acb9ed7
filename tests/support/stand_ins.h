// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"

/// Shell scripts that replace vendor programs, which the tests don't have and must never run.
namespace toroid::testing {

/// Writes an executable script and returns its path. In the script, `$here` is the scratch folder.
std::string writeScript(const Scratch& scratch, const std::string& name, std::string_view body);

/// Writes the scripts `syscfg`, `dell`, `capmc`, `nps` and `restart` for the nodes n1, n2 and n3, which start in the
/// modes cache, quad and nps1. A node's modes are in the files NODE.numa, NODE.mcdram and NODE.nps. Each call that
/// changes something adds a line to the file `calls`. A node doesn't answer while the file NODE.dead exists, and
/// `restart` creates that file if NODE.doomed exists.
void writeModeStandIns(const Scratch& scratch);

} // namespace toroid::testing
