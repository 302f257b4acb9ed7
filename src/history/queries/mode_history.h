// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/text.h"
#include "base/time.h"

#include <functional>
#include <map>

namespace toroid {

class Database;

/// The time that nodes lost to boots, summed over the nodes.
struct BootCost {
    /// How many boots began, counting each node.
    std::int64_t nodeBoots = 0;
    /// Boots that changed a node's modes, by the new modes.
    std::map<Words, Seconds> intoModes;
    /// Boots that changed no mode: plain reboots, and powering up.
    Seconds inSameModes{};
    /// The time that ready nodes stood idle while their job waited for its other nodes to boot.
    Seconds waiting{};
    /// The time of all the cluster's nodes in the same span, for comparison.
    Seconds capacity{};

    BootCost& operator+=(const BootCost& other);
    [[nodiscard]] Seconds changingModes() const;
    [[nodiscard]] Seconds total() const { return changingModes() + inSameModes + waiting; }
    [[nodiscard]] double shareOfCapacity() const;
};

constexpr double fractionalHours(Seconds time)
{
    return static_cast<double>(time.count()) / 3600;
}

/// One interval of a ModeSeries. The counts are those at the end of the span, and the cost is that of the whole span.
struct ModeSample {
    struct Count {
        int nodes = 0;
        /// How many nodes the waiting jobs want in these modes. A job that shares a node counts as a fraction.
        double wantedNodes = 0;
    };

    TimeSpan span;
    /// Each node counts once, for exactly the modes that it has or is booting into.
    std::map<Words, Count> byModes;
    BootCost cost;
};

struct ModeSeries {
    TimeSpan span;
    std::vector<ModeSample> samples;

    [[nodiscard]] bool isComplete() const
    {
        return (samples.empty() ? span.from : samples.back().span.until) >= span.until;
    }
    [[nodiscard]] BootCost cost() const;
    /// Returns every combination of modes that a sample has, sorted.
    [[nodiscard]] std::vector<Words> modes() const;
};

/// Returns the shortest round step that divides `length` into at most `count` parts, such as 15 min or 2 days.
Seconds roundStepFor(Seconds length, int count);

/// Reads the mix of modes, the queue's demand and the cost of boots from one cluster's journal. It keeps its samples,
/// so a span that moves with the clock replays only its new part.
class ModeHistory {
public:
    /// Samples end at multiples of `step`, and at the end of the span. The span must not begin before the history. If
    /// `shouldContinue` returns false, the series is incomplete, and the next call continues it.
    Result<ModeSeries> read(Database& database, TimeSpan span, Seconds step,
                            const std::function<bool()>& shouldContinue = {});

private:
    /// The key is the end of the sample's span.
    std::map<Time, ModeSample> m_samples;
    /// A counter in the file, which rises when the history is rewritten. The samples are then out of date.
    std::optional<std::int64_t> m_fileGeneration;
};

} // namespace toroid
