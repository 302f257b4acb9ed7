// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <memory>
#include <span>
#include <vector>

struct hwloc_topology;

namespace toroid {

/// This computer's CPUs, as far as this process may use them, with the threads of a core side by side.
class Binder {
public:
    Binder();

    /// The operating system's numbers for the CPUs of NodeSlots.
    [[nodiscard]] std::vector<int> cpusFor(std::span<const int> slotNumbers) const;
    /// Binds this process, and with `memory` also makes it allocate beside those CPUs. None leaves it as it is.
    void bind(std::span<const int> slotNumbers, bool memory) const;

private:
    std::shared_ptr<hwloc_topology> m_topology;
    std::vector<int> m_cpus;
};

} // namespace toroid
