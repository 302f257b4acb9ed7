// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/passes/shortcuts.h"

namespace toroid {
namespace {

/// Copies the plain options, which are those that every shortcut allows. The others keep their defaults.
PlacementOptions plainPartOf(const PlacementOptions& options)
{
    return {
        .minNodes = options.minNodes,
        .maxNodes = options.maxNodes,
        .tasks = options.tasks,
        .tasksPerNode = options.tasksPerNode,
        .cpusPerTask = options.cpusPerTask,
        .isCpusPerTaskGiven = options.isCpusPerTaskGiven,
        .overcommit = options.overcommit,
        .memoryPerNodeMb = options.memoryPerNodeMb,
        .memoryPerCpuMb = options.memoryPerCpuMb,
        .allMemory = options.allMemory,
        .exclusive = options.exclusive,
        .oversubscribe = options.oversubscribe,
        .minCpusPerNode = options.minCpusPerNode,
        .socketsPerNode = options.socketsPerNode,
        .coresPerSocket = options.coresPerSocket,
        .threadsPerCore = options.threadsPerCore,
        .tmpDiskMb = options.tmpDiskMb,
        .tasksPerSocket = options.tasksPerSocket,
        .tasksPerCore = options.tasksPerCore,
        .cpusPerGpu = options.cpusPerGpu,
        .memoryPerGpuMb = options.memoryPerGpuMb,
        .switchWait = options.switchWait,
        .minKilohertz = options.minKilohertz,
        .maxKilohertz = options.maxKilohertz,
        .geometry = options.geometry,
        .rotate = options.rotate,
        .connections = options.connections,
    };
}

/// This runs for most jobs in every pass. Once it is all inlined, only the options that aren't copied are compared.
[[gnu::flatten]] bool hasOnlyPlainOptions(const PlacementOptions& options)
{
    return options == plainPartOf(options);
}

/// Returns whether every option has its default value, except for the plain ones and the `allowed` members.
bool hasOnlyPlainOptionsAnd(const PlacementOptions& options, auto... allowed)
{
    auto expected = plainPartOf(options);
    ((expected.*allowed = options.*allowed), ...);
    return options == expected;
}

} // namespace

bool isPlacedExactly(const PlacementOptions& options)
{
    using Options = PlacementOptions;
    if (hasOnlyPlainOptions(options))
        return true;
    return options.constraint.find_first_of("[*") == std::string::npos
           && std::ranges::count(options.gres, GresRequest::Per::Job, &GresRequest::per) == 0
           && hasOnlyPlainOptionsAnd(options, &Options::requiredNodes, &Options::excludedNodes, &Options::constraint,
                                     &Options::gres, &Options::licences, &Options::network, &Options::images);
}

bool acceptsAnyNodes(const PlacementOptions& options)
{
    return hasOnlyPlainOptions(options)
           || hasOnlyPlainOptionsAnd(options, &PlacementOptions::gres, &PlacementOptions::switches);
}

bool needsOnlyNodes(const PlacementOptions& options)
{
    using Options = PlacementOptions;
    return hasOnlyPlainOptions(options)
           || hasOnlyPlainOptionsAnd(options, &Options::requiredNodes, &Options::excludedNodes, &Options::constraint,
                                     &Options::gres, &Options::switches, &Options::reboot, &Options::network,
                                     &Options::images);
}

} // namespace toroid
