// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/page.h"

namespace toroid {

/// Returns every page of the window, in the order of the sidebar.
std::vector<PageInfo> allPages();

} // namespace toroid
