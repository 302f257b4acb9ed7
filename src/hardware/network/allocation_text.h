// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/interconnect.h"

namespace toroid {

/// Formats numbers as `0-31,64`.
std::string formatNumbers(const Bitset& numbers);

/// Formats an allocation as `Windows=0-31 CAUs=0 ImmediateSlots=0-63`. CAUs and ImmediateSlots are left out if empty.
std::string formatAdapterResources(const AdapterAllocation& adapterAllocation);

/// Formats allocations as `n[1-2]:ib0 Windows=0-31`, with one entry for all nodes whose allocations are equal.
Words formatAdapterAllocations(std::span<const AdapterAllocation> adapterAllocations);

std::int64_t windowCountOf(std::span<const AdapterAllocation> adapterAllocations);

} // namespace toroid
