// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job_request.h"

// The text in `scontrol show` for the settings about GPUs and the inside of nodes.
namespace toroid {

/// Returns the value of `JobDefaults=`, such as `DefCpuPerGPU=4,DefMemPerGPU=8000`.
std::string formatGpuDefaults(const GpuDefaults& defaults);
/// Returns the line with CoreSpecCount, CPUSpecList and MemSpecLimit, or empty text if the node has none.
std::string formatSpecialisation(const NodeConfig& node);
/// Returns the flags of SelectTypeParameters that concern the inside of a node, each after a comma.
std::string formatInsideNodeFlags(const SelectConfig& select);
/// Returns a job's lines about sockets, cores and amounts for each GPU. A job without such options has none.
Words linesAboutInsideOfNode(const JobRequest& request);

} // namespace toroid
