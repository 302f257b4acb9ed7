// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "config/registration.h"

namespace toroid {

/// Returns the GRES that each node registers according to gres.conf. No device file is opened.
Registrations readGresConf(const Location& file, const std::vector<ConfigLine>& lines, const ClusterConfig& config,
                           Diagnostics& diagnostics);

/// Adds what gres.conf says about single devices to the nodes: the sockets and the shares of each GPU.
void readGpuDevices(const std::vector<ConfigLine>& lines, NodeTable& nodes);

/// Returns the device file of each GPU, or empty text where gres.conf names none. The GPUs are in the order in which a
/// Local cluster numbers them: by node, and within a node by type.
Words gpuDeviceFiles(const std::vector<ConfigLine>& lines, const NodeTable& nodes);

} // namespace toroid
