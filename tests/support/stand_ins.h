// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "fixtures.h"

/// Shell scripts in the place of programs that we don't have, and must never run.
namespace toroid::testing {

/// Gives its path. `$here` in it is the scratch folder.
std::string writeScript(const Scratch& scratch, const std::string& name, std::string_view body);

/// The scripts `syscfg`, `dell`, `capmc`, `nps` and `restart`, for the nodes n1, n2 and n3, which start in cache, quad
/// and nps1. A node's modes are in the files NODE.numa, NODE.mcdram and NODE.nps. Each call that changes something
/// adds a line to the file `calls`. While there is a file NODE.dead, the node doesn't answer.
void writeModeStandIns(const Scratch& scratch);

} // namespace toroid::testing
