// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/hwloc/hwloc_reader.h"

#include "base/files.h"
#include "hardware/hwloc/hwloc_xml.h"

#include <hwloc.h>

#include <algorithm>
#include <cerrno>
#include <memory>

namespace toroid {
namespace {

using Kind = TopologyPart::Kind;
using Parts = std::vector<TopologyPart>;
using TopologyHandle = std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)>;

constexpr int nvidiaVendorId = 0x10de;
constexpr int amdVendorId = 0x1002;
constexpr int intelVendorId = 0x8086;

std::string_view textOf(const char* text)
{
    return text != nullptr ? text : "";
}

std::string_view infoOf(hwloc_obj_t object, const char* name)
{
    return textOf(hwloc_obj_get_info_by_name(object, name));
}

std::vector<hwloc_obj_t> siblingsFrom(hwloc_obj_t first)
{
    std::vector<hwloc_obj_t> objects;
    for (auto* object = first; object != nullptr; object = object->next_sibling)
        objects.push_back(object);
    return objects;
}

std::vector<hwloc_obj_t> objectsOf(hwloc_topology_t topology, hwloc_obj_type_t type)
{
    std::vector<hwloc_obj_t> objects;
    for (hwloc_obj_t object = nullptr; (object = hwloc_get_next_obj_by_type(topology, type, object)) != nullptr;)
        objects.push_back(object);
    return objects;
}

/// Returns `cuda` for cuda0. Returns empty unless the device is a GPU's compute interface. A display device such as
/// `card0` doesn't count, because a server's management controller has one too.
std::string_view computeInterfaceOf(hwloc_obj_t device)
{
    if (device->type != HWLOC_OBJ_OS_DEVICE)
        return {};
    const auto name = textOf(device->name);
    const auto prefix = name.substr(0, name.find_first_of("0123456789"));
    const bool isComputeInterface = prefix == "cuda" || prefix == "nvml" || prefix == "rsmi" || prefix == "ze"
                                    || (prefix == "opencl" && infoOf(device, "OpenCLDeviceType") == "GPU");
    return isComputeInterface ? prefix : std::string_view();
}

/// Detects graphics inside the processor or the chipset. If counted as a GPU, such a device would take a real GPU's
/// number in CUDA_VISIBLE_DEVICES.
bool isIntegrated(hwloc_obj_t device)
{
    if (device->type != HWLOC_OBJ_PCI_DEVICE)
        return false;
    const auto& pci = device->attr->pcidev;
    const auto idIsWithin = [id = int{pci.device_id}](int first, int last) { return first <= id && id <= last; };
    // Intel's integrated graphics are always at PCI address 00:02.
    if (pci.vendor_id == intelVendorId)
        return pci.bus == 0 && pci.dev == 2;
    // AMD's integrated graphics sit behind a bridge like any card, so only the device id identifies them. The first
    // range has all of them since the Kaveri processors.
    return pci.vendor_id == amdVendorId
           && (idIsWithin(0x1000, 0x1fff) || idIsWithin(0x9610, 0x964f) || idIsWithin(0x9710, 0x99ff));
}

/// Guesses from the PCI class, because most files come from an hwloc without GPU plugins.
bool looksLikeGpu(const hwloc_obj_attr_u::hwloc_pcidev_attr_s& pci)
{
    constexpr int vga = 0x0300;
    constexpr int controller3d = 0x0302;
    constexpr int otherDisplay = 0x0380;
    constexpr int accelerator = 0x1200;
    switch (pci.vendor_id) {
    case nvidiaVendorId: return pci.class_id == vga || pci.class_id == controller3d;
    case amdVendorId: // The two excluded devices, ES1000 and Rage XL, only drove the consoles of servers.
        return (pci.class_id == vga && pci.device_id != 0x515e && pci.device_id != 0x4752)
               || pci.class_id == controller3d || pci.class_id == otherDisplay || pci.class_id == accelerator;
    case intelVendorId: // Integrated graphics are on bus 0.
        return (pci.class_id == vga || pci.class_id == otherDisplay) && pci.bus != 0;
    default: return pci.class_id == controller3d;
    }
}

/// Returns one object for each GPU: its PCI device. If no PCI device is a GPU, returns the OS devices of the compute
/// interface, such as cuda, that has the most of them.
std::vector<hwloc_obj_t> findGpus(hwloc_topology_t topology)
{
    auto gpus = objectsOf(topology, HWLOC_OBJ_PCI_DEVICE);
    std::erase_if(gpus, [](hwloc_obj_t pci) {
        return isIntegrated(pci)
               || (!looksLikeGpu(pci->attr->pcidev)
                   && std::ranges::all_of(siblingsFrom(pci->io_first_child), &std::string_view::empty,
                                          computeInterfaceOf));
    });
    if (!gpus.empty())
        return gpus;

    const auto isSubdevice = [](hwloc_obj_t device) { return device->parent->type == device->type; };
    std::map<std::string_view, std::vector<hwloc_obj_t>> byInterface;
    for (auto* device : objectsOf(topology, HWLOC_OBJ_OS_DEVICE)) {
        if (const auto name = computeInterfaceOf(device);
            !name.empty() && !isSubdevice(device) && !isIntegrated(device->parent))
            byInterface[name].push_back(device);
    }
    for (const auto& [name, devices] : byInterface)
        gpus = devices.size() > gpus.size() ? devices : gpus;
    return gpus;
}

TopologyPart gpuPart(hwloc_obj_t gpu, int number)
{
    TopologyPart part{.kind = Kind::Gpu, .number = number, .name = std::string(infoOf(gpu, "GPUModel"))};
    for (auto* device : siblingsFrom(gpu->io_first_child)) {
        if (part.name.empty())
            part.name = infoOf(device, "GPUModel");
    }
    if (part.name.empty())
        part.name = infoOf(gpu, "PCIDevice");
    if (gpu->type == HWLOC_OBJ_PCI_DEVICE) {
        const auto& pci = gpu->attr->pcidev;
        part.address = fmt::format("{:04x}:{:02x}:{:02x}.{:x}", pci.domain, pci.bus, pci.dev, pci.func);
    }
    return part;
}

/// Model 87 is Knights Landing, and 133 Knights Mill, which has the same modes.
bool hasKnlModel(hwloc_obj_t object)
{
    const auto model = infoOf(object, "CPUModelNumber");
    return infoOf(object, "CPUFamilyNumber") == "6" && (model == "87" || model == "133");
}

/// Converts hwloc's tree of objects to a NodeTopology.
class Converter {
public:
    explicit Converter(hwloc_topology_t topology)
        : m_topology(topology)
        , m_gpus(findGpus(topology))
        , m_hasKnlModel(hasKnlModel(hwloc_get_root_obj(topology))
                        || std::ranges::any_of(objectsOf(topology, HWLOC_OBJ_PACKAGE), hasKnlModel))
    {
    }

    NodeTopology convert();

private:
    void addMemory(hwloc_obj_t object, Parts& parts) const;
    void addGpus(hwloc_obj_t object, Parts& parts) const;
    void addContents(hwloc_obj_t object, Parts& parts);
    void addObject(hwloc_obj_t object, Parts& parts);
    void addCore(hwloc_obj_t object, Parts& parts);

    hwloc_topology_t m_topology;
    std::vector<hwloc_obj_t> m_gpus;
    bool m_hasKnlModel;
    int m_coreCount = 0;
};

void Converter::addMemory(hwloc_obj_t object, Parts& parts) const
{
    for (auto* memory : siblingsFrom(object->memory_first_child)) {
        addMemory(memory, parts);
        if (memory->type == HWLOC_OBJ_MEMCACHE) {
            parts.push_back({.kind = Kind::MemorySideCache,
                             .number = static_cast<int>(memory->logical_index),
                             .bytes = static_cast<std::int64_t>(memory->attr->cache.size)});
            continue;
        }
        // An hwloc that doesn't know the processor shows its MCDRAM as memory without CPUs.
        const bool lacksCpus = hwloc_bitmap_iszero(memory->cpuset) != 0;
        parts.push_back({.kind = Kind::NumaNode,
                         .number = static_cast<int>(memory->os_index),
                         .bytes = static_cast<std::int64_t>(memory->attr->numanode.local_memory),
                         .isMcdram = textOf(memory->subtype) == "MCDRAM" || (m_hasKnlModel && lacksCpus)});
    }
}

void Converter::addGpus(hwloc_obj_t object, Parts& parts) const
{
    for (auto* device : siblingsFrom(object->io_first_child)) {
        if (const auto found = std::ranges::find(m_gpus, device); found != m_gpus.end())
            parts.push_back(gpuPart(device, static_cast<int>(found - m_gpus.begin())));
        addGpus(device, parts);
    }
}

void Converter::addContents(hwloc_obj_t object, Parts& parts)
{
    addMemory(object, parts);
    for (auto* child : siblingsFrom(object->first_child))
        addObject(child, parts);
    addGpus(object, parts);
}

/// Some virtual machines have threads outside any core. Each such thread counts as a core.
void Converter::addCore(hwloc_obj_t object, Parts& parts)
{
    const int number = m_coreCount;
    TopologyPart coreContents;
    addContents(object, coreContents.parts);
    for (const auto kind : {Kind::NumaNode, Kind::MemorySideCache, Kind::Gpu}) {
        for (const auto* part : coreContents.all(kind))
            parts.push_back(*part);
    }
    parts.push_back({.kind = Kind::Core, .number = number, .threads = std::max(coreContents.counts().threads, 1)});
    m_coreCount = number + 1;
}

void Converter::addObject(hwloc_obj_t object, Parts& parts)
{
    if (object->type == HWLOC_OBJ_CORE || object->type == HWLOC_OBJ_PU) {
        addCore(object, parts);
        return;
    }
    TopologyPart part{.kind = Kind::Group, .number = static_cast<int>(object->logical_index)};
    bool isReplacedByContents = hwloc_bitmap_iszero(object->cpuset) != 0;
    if (object->type == HWLOC_OBJ_PACKAGE) {
        part.kind = Kind::Package;
        part.name = infoOf(object, "CPUModel");
    } else if (hwloc_obj_type_is_cache(object->type) == 0) {
        part.name = object->type == HWLOC_OBJ_DIE ? "Die" : textOf(object->subtype);
    } else if (textOf(object->subtype) == "MemorySideCache") {
        // hwloc shows each NUMA cluster's MCDRAM cache as an L3 cache around its cores, so that object stands for the
        // cluster.
        part.name = "Cluster";
        part.parts.push_back({.kind = Kind::MemorySideCache,
                              .number = part.number,
                              .bytes = static_cast<std::int64_t>(object->attr->cache.size)});
        isReplacedByContents =
            isReplacedByContents || hwloc_bitmap_isequal(object->cpuset, object->parent->cpuset) != 0;
    } else {
        part.kind = Kind::Cache;
        part.bytes = static_cast<std::int64_t>(object->attr->cache.size);
        part.cacheLevel = static_cast<int>(object->attr->cache.depth);
    }
    addContents(object, part.parts);
    if (isReplacedByContents)
        std::ranges::move(part.parts, std::back_inserter(parts));
    else
        parts.push_back(std::move(part));
}

NodeTopology Converter::convert()
{
    auto* root = hwloc_get_root_obj(m_topology);
    NodeTopology topology{.machine = {.name = std::string(infoOf(root, "HostName"))}};
    addContents(root, topology.machine.parts);

    const auto counts = topology.counts();
    const auto memoryMode = infoOf(root, "MemoryMode");
    const auto clusterMode = infoOf(root, "ClusterMode");
    if (m_hasKnlModel || counts.mcdramNodes > 0 || !memoryMode.empty() || !clusterMode.empty())
        topology.knl = detectKnlModes(counts, memoryMode, clusterMode);
    return topology;
}

Result<TopologyHandle> newTopology()
{
    hwloc_topology_t topology = nullptr;
    if (hwloc_topology_init(&topology) != 0)
        return fail("hwloc can't start: {}", systemErrorText(errno));
    hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
    hwloc_topology_set_type_filter(topology, HWLOC_OBJ_MEMCACHE, HWLOC_TYPE_FILTER_KEEP_ALL);
    hwloc_topology_set_type_filter(topology, HWLOC_OBJ_PCI_DEVICE, HWLOC_TYPE_FILTER_KEEP_ALL);
    hwloc_topology_set_type_filter(topology, HWLOC_OBJ_OS_DEVICE, HWLOC_TYPE_FILTER_KEEP_ALL);
    return TopologyHandle(topology, hwloc_topology_destroy);
}

Result<NodeTopology> readXml(std::string_view text)
{
    const auto root = TRY(parseXml(text));
    const auto xml = TRY(checkedHwlocXml(root));
    const auto topology = TRY(newTopology());
    if (hwloc_topology_set_xmlbuffer(topology.get(), xml.c_str(), static_cast<int>(xml.size() + 1)) != 0
        || hwloc_topology_load(topology.get()) != 0)
        return failAtLine(root.line, "hwloc refuses this topology; with HWLOC_XML_VERBOSE=1 set, it says why");
    return Converter(topology.get()).convert();
}

} // namespace

Result<NodeTopology> readTopologyXml(std::string_view text, std::string_view path)
{
    auto topology = readXml(text);
    if (!topology)
        topology.error().location.file = path;
    return topology;
}

Result<NodeTopology> readThisComputer()
{
    const auto topology = TRY(newTopology());
    // These plugins connect to X servers, start GPU drivers and leak memory. hwloc finds the PCI devices through Linux
    // without them.
    for (const char* component : {"gl", "opencl", "pci"})
        hwloc_topology_set_components(topology.get(), HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, component);
    if (hwloc_topology_load(topology.get()) != 0)
        return fail("hwloc can't read this computer: {}", systemErrorText(errno));
    return Converter(topology.get()).convert();
}

} // namespace toroid
