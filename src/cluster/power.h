// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace toroid {

class Layout;
class NodeTable;
struct Resources;

/// What the power layout says that the nodes draw. A node that it doesn't name draws nothing.
struct PowerModel {
    struct Step {
        std::int64_t kilohertz = 0;
        std::int64_t watts = 0;

        auto operator<=>(const Step&) const = default;
    };

    /// Of one node.
    struct Rating {
        std::int64_t idle = 0;
        std::int64_t busy = 0;
        std::int64_t down = 0;
        std::int64_t poweredDown = 0;
        /// Slowest first.
        std::vector<Step> steps;

        /// What a job on all of the node adds to `idle`. A frequency of 0 is full speed.
        [[nodiscard]] std::int64_t extraAt(std::int64_t kilohertz) const;
        auto operator<=>(const Rating&) const = default;
    };

    struct Kind {
        Rating rating;
        Bitset nodes;
    };

    struct Draw {
        /// Beyond what the same nodes draw when idle.
        std::int64_t extra = 0;
        std::int64_t total = 0;
    };

    /// The most frugal first.
    std::vector<Kind> kinds;
    /// Of all kinds, fastest first.
    std::vector<std::int64_t> frequencies;
    /// What the cap must leave for the nodes themselves, as any that is off may come back.
    std::int64_t floorWatts = 0;
    std::int64_t maxWatts = 0;

    static PowerModel of(const Layout& layout, const NodeTable& nodes);
    static bool isReadFrom(const Layout& layout);
    static bool dependsOn(std::string_view key);

    /// A part of a node draws in proportion to its CPUs.
    [[nodiscard]] Draw drawOf(const Resources& resources, const NodeTable& nodes, std::int64_t kilohertz) const;
    /// Of all nodes, without their jobs.
    [[nodiscard]] std::int64_t restingWatts(const Bitset& down, const Bitset& poweredDown) const;
};

} // namespace toroid
