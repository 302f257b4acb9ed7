// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// The `Key=value` lines that `scontrol show` prints for one job, node or other object.
using Record = Words;
using Records = std::vector<Record>;

// Each function describes the objects that `name` selects, or all objects of its kind if `name` is empty.
Result<Records> describeJobs(const std::string& name, const ClusterState& state);
Result<Records> describeSteps(const std::string& name, const ClusterState& state);
Result<Records> describeNodes(const std::string& name, const ClusterState& state);
Result<Records> describePartitions(const std::string& name, const ClusterState& state);
Result<Records> describeReservations(const std::string& name, const ClusterState& state);
Result<Records> describeTopology(const std::string& name, const ClusterState& state);
Result<Records> describeLicences(const std::string& name, const ClusterState& state);
Result<Records> describeFrontEnds(const std::string& name, const ClusterState& state);
Result<Records> describeBlocks(const std::string& name, const ClusterState& state);
Result<Records> describeFaults(const std::string& name, const ClusterState& state);
/// Describes the network adapters of the named nodes, and the steps that wait for them.
Result<Records> describeNetwork(const std::string& name, const ClusterState& state);

/// Describes the object with this name, or all of them if the name is empty. `kind` begins the "not found" error.
Result<Records> describeNamed(const auto& objects, const std::string& name, std::string_view kind,
                              const auto& describeOne)
{
    Records records;
    for (const auto& object : objects) {
        if (name.empty() || name == object.name)
            records.push_back(describeOne(object));
    }
    if (records.empty() && !name.empty())
        return fail("{} {} not found", kind, excerpt(name));
    return records;
}

/// Returns the settings in effect, sorted by key.
std::vector<ConfigValue> describeConfig(const ClusterState& state);

/// Returns a setting such as `DefMemPerCPU`. `prefix` is `Def` or `Max`.
ConfigValue describeMemoryRule(std::string_view prefix, const MemoryRule& rule);

} // namespace toroid
