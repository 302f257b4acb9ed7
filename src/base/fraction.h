// SPDX-License-Identifier: GPL-3.0-only
#pragma once

namespace toroid {

/// Returns 0 if there is no whole.
constexpr double fractionOf(auto part, auto whole)
{
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

} // namespace toroid
