// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/plan/share_plan.h"

#include <absl/functional/function_ref.h>

namespace toroid {

/// What is taken at each time from now on, by running jobs and by promises to waiting ones. It knows nothing of
/// where a job fits. Spans include their start and exclude their end.
class Plan {
public:
    /// What a job takes: a number of whole nodes and, unless it is planned by that number alone, their names and all
    /// else. The count in `named` is ignored.
    struct Claim {
        int nodeCount = 0;
        const Resources* named = nullptr;

        static Claim of(const Resources& resources);
    };

    struct Release {
        Time time;
        Claim claim;
    };

    /// A job that can use no part of a node needn't know how much of one is taken, which is most of the work.
    enum class Shares : std::uint8_t { Listed, TakeWholeNodes };
    /// What a start must offer before it is worth a try.
    struct Search {
        Time earliest;
        Time latest;
        /// The most nodes that others may take at one time.
        int mostTaken = 0;
        /// If set, `leastFree` of these nodes must never be taken whole.
        const Bitset* among = nullptr;
        int leastFree = 0;
        /// Whether a start that is turned down rules out the later ones until something is released.
        bool needsRelease = false;
        /// If set, a node of which shares take more CPUs than this is as good as taken whole.
        std::optional<int> mostSharedCpus;
    };

    /// Everything in `releases`, which is in order of time, is taken from now until its time.
    Plan(Time now, std::span<const Release> releases);

    void hold(Claim claim, TimeSpan span);

    /// Undoes a hold() with the same arguments.
    void release(Claim claim, TimeSpan span);

    /// All that is taken at any time in the span; the node count is the highest at one time.
    [[nodiscard]] Resources takenDuring(TimeSpan span, Shares shares = Shares::Listed) const;

    /// Whether at most `mostTaken` nodes are taken all through the span. Much cheaper than takenDuring().
    [[nodiscard]] bool staysWithin(int mostTaken, TimeSpan span) const;

    /// The first start that meets the search until `endOf` it, and that `accepts` agrees to. A later start must not
    /// end sooner. Only times at which something changes are tried, and there is always a last one at which nothing is
    /// taken.
    [[nodiscard]] std::optional<Time> earliest(const Search& search, absl::FunctionRef<Time(Time)> endOf,
                                               absl::FunctionRef<bool(Time)> accepts) const;

private:
    /// All but the sizes of the shares of nodes.
    struct Taken {
        Bitset wholeNodes;
        Bitset sharedNodes;
        Bitset cables;
        Counts licences;
        std::int64_t watts = 0;

        void add(const Resources& resources, const Bitset& whole);
    };

    /// Lasts until the next one starts. It is small, as searches run through many and holds insert them.
    struct Slot {
        Time start;
        int nodeCount = 0;
        /// Its place in m_taken, where the first stands for nothing at all.
        std::uint32_t taken = 0;
        /// Whether a hold begins here. If none does, the slot before covers all that this one has.
        bool grows = false;
        /// Whether anything ends here.
        bool shrinks = false;
    };

    [[nodiscard]] std::size_t slotAt(Time time) const;
    [[nodiscard]] std::optional<std::size_t> lastObstacle(const Search& search, std::size_t first,
                                                          std::size_t end) const;
    void dropCrowded(Bitset& nodes, const Slot& slot, int mostCpus) const;
    std::size_t splitAt(Time time);
    std::uint32_t copyOf(std::uint32_t taken);

    std::vector<Slot> m_slots;
    std::vector<Taken> m_taken;
    SharePlan m_shares;
};

} // namespace toroid
