// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace toroid {

class Layout;
class NodeTable;
struct Resources;

/// The nodes' power draw, as the power layout gives it. A node that the layout doesn't name draws nothing.
struct PowerModel {
    /// One CPU frequency, and what a busy node draws at it.
    struct FrequencyStep {
        std::int64_t kilohertz = 0;
        std::int64_t watts = 0;

        auto operator<=>(const FrequencyStep&) const = default;
    };

    /// The watts that one node draws in each state.
    struct Rating {
        std::int64_t idle = 0;
        std::int64_t busy = 0;
        std::int64_t down = 0;
        std::int64_t poweredDown = 0;
        /// The watts at each CPU frequency, slowest first.
        std::vector<FrequencyStep> steps;

        /// Returns the fastest step that isn't above the frequency, or else the slowest. A frequency of 0 means full
        /// speed. `steps` must not be empty.
        [[nodiscard]] const FrequencyStep& stepAt(std::int64_t kilohertz) const;
        /// Returns the watts that a job on the whole node adds to `idle`. A frequency of 0 means full speed.
        [[nodiscard]] std::int64_t extraWattsAt(std::int64_t kilohertz) const;
        auto operator<=>(const Rating&) const = default;
    };

    struct Kind {
        Rating rating;
        Bitset nodes;
    };

    struct Draw {
        /// The watts above what the same nodes draw when idle.
        std::int64_t extra = 0;
        std::int64_t total = 0;
    };

    /// Groups of nodes with the same rating. Those on which a job at the slowest frequency adds the fewest watts come
    /// first.
    std::vector<Kind> kinds;
    /// The frequencies of all groups, fastest first.
    std::vector<std::int64_t> frequencies;
    /// The most that all nodes can draw without any job, which the cap must leave room for. A node that is off counts
    /// as idle, because it may come back.
    std::int64_t floorWatts = 0;
    /// `floorWatts`, plus what jobs at full speed on all nodes would add.
    std::int64_t maxWatts = 0;

    static PowerModel of(const Layout& layout, const NodeTable& nodes);
    static bool isReadFrom(const Layout& layout);
    /// Whether the model reads this key of the power layout.
    static bool dependsOn(std::string_view key);

    /// A job on part of a node draws in proportion to its CPUs.
    [[nodiscard]] Draw drawOf(const Resources& resources, const NodeTable& nodes, std::int64_t kilohertz) const;
    /// Returns the power that all nodes would draw if no job ran.
    [[nodiscard]] std::int64_t idleWatts(const Bitset& down, const Bitset& poweredDown) const;
};

/// A power layout's value for one node that is out of range, or contradicts another of its values.
struct PowerFault {
    int node = 0;
    /// Such as `MaxWatts (50) is below IdleWatts (100)`.
    std::string cause;
};

/// Lists the faults in the order of the nodes. A layout that isn't about power has none.
std::vector<PowerFault> powerFaultsOf(const Layout& layout, const NodeTable& nodes);

} // namespace toroid
