// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/gpu_devices.h"

#include "cluster/resources.h"

#include <algorithm>

namespace toroid {
namespace {

std::string_view typeIn(std::string_view gresName)
{
    return gresName.substr(std::min(gresName.find(':'), gresName.size()));
}

/// Typed shares, such as `shard:a100`, go to the GPUs of that type.
void spreadShares(const Count& shared, std::vector<GpuDevice>& devices)
{
    const auto type = typeIn(shared.name);
    const bool hasGpusOfType =
        !type.empty() && std::ranges::any_of(devices, [&](const auto& device) { return typeIn(device.gres) == type; });
    const auto takesShares = [&](const GpuDevice& device) {
        return device.shares == 0 && (!hasGpusOfType || typeIn(device.gres) == type);
    };
    auto sharesLeft = shared.amount;
    auto devicesLeft = std::ranges::count_if(devices, takesShares);
    for (auto& device : devices) {
        if (!takesShares(device))
            continue;
        device.sharedGres = shared.name;
        device.shares = static_cast<int>(std::min<std::int64_t>(sharesLeft / devicesLeft--, NodeShare::wholeGpu - 1));
        sharesLeft -= device.shares;
    }
}

} // namespace

void listGpuDevices(NodeConfig& node, std::vector<GpuDevice> known)
{
    auto& devices = node.gpuDevices;
    devices.clear();
    for (const auto& [name, amount] : node.gres.items) {
        if (!isGpu(name) || contains(node.unconsumedGres, name))
            continue;
        if (amount > maxListedGpus) {
            devices.clear();
            return;
        }
        for (std::int64_t index = 0; index < amount; ++index) {
            const auto match = std::ranges::find_if(
                known, [&](const GpuDevice& device) { return device.gres == name || name == "gpu"; });
            devices.emplace_back(match != known.end() ? *match : GpuDevice()).gres = name;
            if (match != known.end())
                known.erase(match);
        }
    }
    Counts listedShares;
    for (const auto& device : devices)
        listedShares.add(device.sharedGres, device.shares);
    for (auto& device : devices) {
        if (listedShares[device.sharedGres] != node.gres[device.sharedGres])
            device = {device.gres, device.sockets};
    }
    for (const auto& item : node.gres.items) {
        if (isSharedGres(item.name) && listedShares[item.name] != item.amount)
            spreadShares(item, devices);
    }
    if (!node.hasBoundGpus() && std::ranges::none_of(devices, &GpuDevice::shares))
        devices.clear();
}

Bitset coresToSpecialise(const NodeConfig& node, int count)
{
    Bitset cores;
    for (int index = 0; index < count; ++index)
        cores.insert((node.sockets - index % node.sockets) * node.coresPerSocket - 1 - index / node.sockets);
    return cores;
}

} // namespace toroid
