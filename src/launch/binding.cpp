// SPDX-License-Identifier: GPL-3.0-only
#include "launch/binding.h"

#include "base/descriptor.h"

#include <algorithm>
#include <fcntl.h>
#include <hwloc.h>
#include <set>
#include <unistd.h>

namespace toroid {
namespace {

using CpuSet = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

CpuSet emptySet()
{
    return {hwloc_bitmap_alloc(), hwloc_bitmap_free};
}

} // namespace

CpuBinder::CpuBinder()
{
    hwloc_topology_t topology = nullptr;
    if (hwloc_topology_init(&topology) != 0)
        return;
    m_topology.reset(topology, hwloc_topology_destroy);
    // Skip device discovery, which takes longer than many short jobs.
    hwloc_topology_set_all_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_NONE);
    const auto allowedCpus = emptySet();
    if (hwloc_topology_load(topology) != 0 || hwloc_get_cpubind(topology, allowedCpus.get(), 0) != 0)
        return;
    for (hwloc_obj_t cpu = nullptr; (cpu = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PU, cpu)) != nullptr;) {
        if (hwloc_bitmap_isset(allowedCpus.get(), cpu->os_index) != 0)
            m_cpus.push_back(static_cast<int>(cpu->os_index));
    }
}

std::vector<int> CpuBinder::cpusFor(std::span<const int> slotNumbers) const
{
    std::set<int> cpus;
    for (const int slot : m_cpus.empty() ? std::span<const int>() : slotNumbers)
        cpus.insert(m_cpus[slot % m_cpus.size()]);
    return {cpus.begin(), cpus.end()};
}

void CpuBinder::bind(std::span<const int> slotNumbers, bool bindsMemory) const
{
    const auto set = emptySet();
    for (const int cpu : cpusFor(slotNumbers))
        hwloc_bitmap_set(set.get(), cpu);
    if (hwloc_bitmap_iszero(set.get()) != 0)
        return;
    hwloc_set_cpubind(m_topology.get(), set.get(), 0);
    if (bindsMemory)
        hwloc_set_membind(m_topology.get(), set.get(), HWLOC_MEMBIND_BIND, 0);
}

std::vector<int> CpuBinder::numaNodesOf(std::span<const int> slotNumbers) const
{
    const auto cpus = cpusFor(slotNumbers);
    std::vector<int> numaNodes;
    for (hwloc_obj_t numaNode = nullptr;
         !cpus.empty()
         && (numaNode = hwloc_get_next_obj_by_type(m_topology.get(), HWLOC_OBJ_NUMANODE, numaNode)) != nullptr;) {
        if (std::ranges::any_of(cpus, [&](int cpu) { return hwloc_bitmap_isset(numaNode->cpuset, cpu) != 0; }))
            numaNodes.push_back(static_cast<int>(numaNode->os_index));
    }
    return numaNodes;
}

Result<> sortFreePages(std::span<const int> numaNodes, const std::string& controlFile)
{
    if (access(controlFile.c_str(), F_OK) != 0)
        return {};
    // The module takes one number in each write.
    for (const int numaNode : numaNodes) {
        const auto file = TRY(Descriptor::open(controlFile, O_WRONLY | O_APPEND));
        TRY(writeAll(file.number(), fmt::format("{}\n", numaNode)));
    }
    return {};
}

} // namespace toroid
