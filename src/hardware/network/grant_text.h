// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/interconnect.h"

namespace toroid {

/// `0-31,64`.
std::string formatNumbers(const Bitset& numbers);

/// `Windows=0-31 CAUs=0 ImmediateSlots=0-63`, less the last two if it has none.
std::string formatHolding(const NetworkGrant& grant);

/// `n[1-2]:ib0 Windows=0-31`, once for all nodes whose grants are alike.
Words formatGrants(std::span<const NetworkGrant> grants);

std::int64_t windowCountOf(std::span<const NetworkGrant> grants);

} // namespace toroid
