// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <compare>

namespace toroid {

/// A release of Slurm, such as 24.11. It decides the defaults, and the few rules that releases have changed.
struct SlurmVersion {
    /// The default is the release that a file without a version was written for.
    int year = 22;
    int month = 5;

    auto operator<=>(const SlurmVersion&) const = default;
};

constexpr SlurmVersion currentSlurmVersion{26, 5};

} // namespace toroid
