// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace toroid {

struct Count {
    std::string name;
    std::int64_t amount = 0;

    bool operator==(const Count&) const = default;
};

/// Amounts by name: licences (`matlab`), GRES (`gpu:a100`), or Slurm's trackable resources (`cpu`, `mem` in
/// megabytes, `node`, `billing`, `gres/gpu`, `license/matlab`).
struct Counts {
    /// Sorted by name.
    std::vector<Count> items;

    [[nodiscard]] bool empty() const { return items.empty(); }
    [[nodiscard]] bool has(std::string_view name) const;
    /// Returns 0 for an unknown name.
    [[nodiscard]] std::int64_t operator[](std::string_view name) const;

    /// Stores the entry even if the amount is 0, because a limit of 0 differs from no limit.
    void set(std::string_view name, std::int64_t amount);
    /// Removes the entry if its amount becomes 0.
    void add(std::string_view name, std::int64_t amount);

    Counts& operator+=(const Counts& other)
    {
        for (const auto& [name, amount] : other.items)
            add(name, amount);
        return *this;
    }

    Counts& operator-=(const Counts& other)
    {
        for (const auto& [name, amount] : other.items)
            add(name, -amount);
        return *this;
    }

    /// Raises each amount to at least the other's.
    void raiseToMax(const Counts& other)
    {
        for (const auto& [name, amount] : other.items)
            set(name, std::max(amount, (*this)[name]));
    }

    bool operator==(const Counts&) const = default;
};

/// What a GRES has before its name when it is a trackable resource.
constexpr std::string_view gresTresPrefix = "gres/";
constexpr std::string_view licenceTresPrefix = "license/";

/// Formats trackable resources in Slurm's order, as in `cpu=4,mem=8G,node=1,billing=4,gres/gpu=2`.
std::string formatTres(const Counts& tres);

} // namespace toroid
