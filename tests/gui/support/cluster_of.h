// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/support/small_torus.h"

namespace toroid::testing {

/// Returns an idle, emulated cluster in memory.
inline std::unique_ptr<Timeline> idleCluster(const std::vector<ConfigFile>& files, Time origin = smallTorusStart)
{
    const auto config = required(loadConfig(files)).config;
    return std::make_unique<Timeline>(required(EmulatedBackend::create({config, origin})), "");
}

} // namespace toroid::testing
