// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

struct hwloc_topology;

namespace toroid {

/// Binds processes to CPUs. It uses only the CPUs that this process may use, ordered so that the threads of a core are
/// next to each other.
class CpuBinder {
public:
    CpuBinder();

    /// Maps slot numbers, which are Toroid's own CPU numbers in NodeSlots::cpus, to the operating system's CPU numbers.
    [[nodiscard]] std::vector<int> cpusFor(std::span<const int> slotNumbers) const;
    /// Binds this process to the CPUs, and with `bindsMemory` also to their NUMA nodes. An empty list changes nothing.
    void bind(std::span<const int> slotNumbers, bool bindsMemory) const;
    /// Returns the operating system's numbers of the NUMA nodes that are local to the CPUs.
    [[nodiscard]] std::vector<int> numaNodesOf(std::span<const int> slotNumbers) const;

private:
    std::shared_ptr<hwloc_topology> m_topology;
    std::vector<int> m_cpus;
};

/// Has Intel's zonesort module sort the free pages of these NUMA nodes, so that a KNL's MCDRAM cache has fewer
/// conflicts. Does nothing where the module isn't loaded.
Result<> sortFreePages(std::span<const int> numaNodes,
                       const std::string& controlFile = "/sys/kernel/zone_sort_free_pages/nodeid");

} // namespace toroid
