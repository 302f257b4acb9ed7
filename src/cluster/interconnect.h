// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "base/keywords.h"

namespace toroid {

/// Adapter types, most preferred first.
enum class AdapterType : std::uint8_t { IpOnly = 0, Hfi = 1, Ib = 2, Hpce = 3, Kmux = 4 };

constexpr auto adapterTypes = std::to_array<Keyword<AdapterType>>({
    {AdapterType::IpOnly, "iponly"},
    {AdapterType::Hfi, "hfi"},
    {AdapterType::Ib, "ib"},
    {AdapterType::Hpce, "hpce"},
    {AdapterType::Kmux, "kmux"},
});

struct Adapter {
    std::string name;
    AdapterType type = AdapterType::Ib;
    int windows = 0;
    /// Collective acceleration units.
    int caus = 0;
    int immediateSlots = 0;
};

struct NodeAdapters {
    Bitset nodes;
    std::vector<Adapter> adapters;
};

/// The resources that a step holds on one network adapter. The switch plugin assigns the numbers.
struct AdapterAllocation {
    std::string node;
    std::string adapter;
    Bitset windows;
    Bitset caus;
    Bitset immediateSlots;

    bool operator==(const AdapterAllocation&) const = default;
};

} // namespace toroid
