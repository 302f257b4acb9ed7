// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/plan/share_plan.h"

#include <absl/functional/function_ref.h>

namespace toroid {

/// A Plan records which resources are taken at each time from now on, by running jobs and by the planned starts of
/// waiting jobs. It doesn't know where a job fits. A span includes its start and excludes its end.
class Plan {
public:
    /// A Claim is what one job takes: a count of whole nodes and, unless the job is planned by count alone, its
    /// resources. The node count inside `resources` is ignored.
    struct Claim {
        int nodeCount = 0;
        const Resources* resources = nullptr;

        static Claim of(const Resources& resources);
    };

    struct Release {
        Time time;
        Claim claim;
    };

    /// How takenDuring() reports a partly used node: listed in Resources::shares with the amounts in use, or as if it
    /// were taken whole. The second is much faster, and enough for a job that needs whole nodes.
    enum class Shares : std::uint8_t { Listed, TakeWholeNodes };
    /// A Search holds the quick tests that a start time must pass before placement is tried.
    struct Search {
        Time earliest;
        Time latest;
        /// Other jobs may take at most this many nodes at any one time.
        int maxTakenNodes = 0;
        /// If set, at least `minFreeNodes` of these nodes must stay free throughout the job.
        const Bitset* candidateNodes = nullptr;
        int minFreeNodes = 0;
        /// If set, a rejected start also rules out later ones until something is released.
        bool retryOnlyAfterRelease = false;
        /// If set, a shared node with more than this many CPUs in use counts as taken whole.
        std::optional<int> maxSharedCpus;
    };

    /// Each entry of `releases` is taken from now until its time. The entries must be sorted by time.
    Plan(Time now, std::span<const Release> releases);

    /// Takes the claim's resources for the span. Its whole nodes and cables must be free then.
    void hold(Claim claim, TimeSpan span);

    /// Undoes a hold() with the same arguments.
    void release(Claim claim, TimeSpan span);

    /// Makes earliest() try this time too, although nothing is released then.
    void addStartTime(Time time) { splitAt(time); }

    /// Returns the next time that earliest() would try, or Time::max().
    [[nodiscard]] Time nextSlotAfter(Time time) const;

    /// Returns everything that is taken at any time in the span. The node count is the peak.
    [[nodiscard]] Resources takenDuring(TimeSpan span, Shares partlyUsedNodes = Shares::Listed) const;

    /// Returns whether at most `maxTakenNodes` are taken throughout the span. This is much faster than takenDuring().
    [[nodiscard]] bool nodeCountStaysWithin(int maxTakenNodes, TimeSpan span) const;

    /// Returns the first start that passes the search's tests up to `endTimeFor(start)`, and for which `acceptsStart`
    /// is true. `endTimeFor` must never decrease. Only times at which the plan changes, and those of addStartTime(),
    /// are tried; at the last of them nothing is taken.
    [[nodiscard]] std::optional<Time> earliest(const Search& search, absl::FunctionRef<Time(Time)> endTimeFor,
                                               absl::FunctionRef<bool(Time)> acceptsStart) const;

private:
    /// Taken holds everything that is in use during a slot, except the sizes of node shares, which are in m_shares.
    struct Taken {
        Bitset wholeNodes;
        Bitset sharedNodes;
        Bitset cables;
        Counts licences;
        std::int64_t watts = 0;

        void add(const Resources& resources, const Bitset& whole);
    };

    /// A Slot lasts until the next one starts. It is kept small, because searches scan many slots and hold() inserts
    /// them.
    struct Slot {
        Time start;
        int nodeCount = 0;
        /// This is an index into m_taken, whose entry 0 is always empty.
        std::uint32_t taken = 0;
        /// If no hold begins at this slot, it takes nothing that the slot before doesn't take too.
        bool hasNewHold = false;
        /// This is set if a job or a hold ends at this slot.
        bool hasRelease = false;
    };

    [[nodiscard]] std::size_t slotAt(Time time) const;
    [[nodiscard]] std::optional<std::size_t> lastBlockingSlot(const Search& search, std::size_t first,
                                                              std::size_t end) const;
    void removeCrowdedNodes(Bitset& nodes, const Slot& slot, int maxCpus) const;
    std::size_t splitAt(Time time);
    std::uint32_t appendTakenCopy(std::uint32_t taken);

    std::vector<Slot> m_slots;
    std::vector<Taken> m_taken;
    SharePlan m_shares;
};

} // namespace toroid
