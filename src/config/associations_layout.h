// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/layout_file.h"

namespace toroid {

/// Takes the accounts and their users from the layout `associations`, in place of an accounts file. If the layout has
/// no account and no user, the cluster has no accounts.
void readAssociationsLayout(const LayoutFile& file, ClusterConfig& config, Diagnostics& diagnostics);

} // namespace toroid
