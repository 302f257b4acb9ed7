// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <span>
#include <string>
#include <sys/types.h>

namespace toroid {

// Cgroup v2 has no device controller. Instead, the kernel asks a BPF program before each use of a device.

/// Whether this process may load such a program. That takes root, or CAP_BPF and CAP_NET_ADMIN.
bool canFilterDevices();

/// Denies character devices to the processes of the cgroup v2 group in `folder`, for as long as the group exists. The
/// rules of the groups above it still apply.
Result<> denyDevices(const std::string& folder, std::span<const dev_t> devices);

} // namespace toroid
