// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/backend.h"
#include "commands/reports/smap.h"

namespace toroid::cli {

/// Shows smap on the whole terminal until the user quits. Returns false at once if there is no suitable terminal.
bool showSmapScreen(Backend& cluster, const SmapSettings& settings);

} // namespace toroid::cli
