// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <memory>
#include <span>
#include <vector>

struct hwloc_topology;

namespace toroid {

/// Binds processes to CPUs. It uses only the CPUs that this process may use, ordered so that the threads of a core are
/// next to each other.
class CpuBinder {
public:
    CpuBinder();

    /// Maps the CPU numbers of NodeSlots to the operating system's CPU numbers.
    [[nodiscard]] std::vector<int> cpusFor(std::span<const int> slotNumbers) const;
    /// Binds this process to the CPUs, and with `bindsMemory` also to their NUMA nodes. An empty list changes nothing.
    void bind(std::span<const int> slotNumbers, bool bindsMemory) const;

private:
    std::shared_ptr<hwloc_topology> m_topology;
    std::vector<int> m_cpus;
};

} // namespace toroid
