// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/core/invocation.h"

namespace toroid {

/// One job, node or the like, as lines of `Key=value`.
using Record = Words;
using Records = std::vector<Record>;

// Each of these describes what `name` names, or everything of its kind if that is empty.
Result<Records> describeJobs(const std::string& name, const ClusterState& state);
Result<Records> describeSteps(const std::string& name, const ClusterState& state);
Result<Records> describeNodes(const std::string& name, const ClusterState& state);
Result<Records> describePartitions(const std::string& name, const ClusterState& state);
Result<Records> describeReservations(const std::string& name, const ClusterState& state);
Result<Records> describeSwitches(const std::string& name, const ClusterState& state);
Result<Records> describeLicences(const std::string& name, const ClusterState& state);
Result<Records> describeFrontEnds(const std::string& name, const ClusterState& state);
/// The adapters of some nodes, and the steps that wait for them.
Result<Records> describeNetwork(const std::string& name, const ClusterState& state);

Result<Records> describeBlocks(const std::string& name, const ClusterState& state);
Result<Records> describeFaults(const std::string& name, const ClusterState& state);

/// For things that have a `name`. `kind` begins the error for one that isn't there.
Result<Records> describeNamed(const auto& things, const std::string& name, std::string_view kind,
                              const auto& describeOne)
{
    Records records;
    for (const auto& thing : things) {
        if (name.empty() || name == thing.name)
            records.push_back(describeOne(thing));
    }
    if (records.empty() && !name.empty())
        return fail("{} {} not found", kind, excerpt(name));
    return records;
}

/// The settings in force, by key.
std::vector<ConfigValue> describeConfig(const ClusterState& state);

/// `DefMemPerCPU` and its amount, for a `prefix` of `Def`.
ConfigValue describeMemoryRule(std::string_view prefix, const MemoryRule& rule);

} // namespace toroid
