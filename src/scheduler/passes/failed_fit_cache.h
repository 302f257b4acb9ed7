// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/candidate_filter.h"

#include <absl/container/inlined_vector.h>

namespace toroid {

/// Remembers which requests didn't fit during one pass. The plan only fills up, so a job with the same placement
/// options as an earlier one and at least its length can't start sooner than that one could. Most jobs in a deep queue
/// are ruled out this way.
class FailedFitCache {
public:
    /// Holds the failures of jobs that differ only in their length.
    class Failures {
    public:
        /// Returns the earliest time at which a job of this length could still start.
        [[nodiscard]] Time earliestStartFor(Seconds length) const;
        void recordEarliestStart(Seconds length, Time start);

        [[nodiscard]] bool mayStartNow(Seconds length) const { return length < m_tooLongForNow; }
        void recordCannotStartNow(Seconds length) { m_tooLongForNow = std::min(m_tooLongForNow, length); }

    private:
        struct Bound {
            Seconds length;
            Time start;
        };

        /// The bounds ascend in both length and start.
        absl::InlinedVector<Bound, 4> m_bounds;
        Seconds m_tooLongForNow = Seconds::max();
    };

    /// Returns the failures of jobs like this one, or null if they can't be cached. The pointer is valid until the next
    /// call.
    Failures* of(const JobRequest& request, const PartitionCandidate& candidate);

    /// Call this when the plan has released resources, or the machine has changed.
    void clear()
    {
        m_entries.clear();
        m_last = {};
    }

private:
    struct Entry {
        /// Entries are sorted by their CPUs and memory, which are quick to compare and tell most of them apart.
        std::pair<std::int64_t, std::int64_t> size;
        int nodes = 0;
        const Partition* partition = nullptr;
        const JobRequest* request = nullptr;
        Failures failures;
    };

    /// The last lookup is kept, because a job is looked up twice in a row: to start now, and to plan a later start.
    struct Lookup {
        const JobRequest* request = nullptr;
        const Partition* partition = nullptr;
        Failures* found = nullptr;
    };

    Failures* lookUp(const JobRequest& request, const PartitionCandidate& candidate);

    std::vector<Entry> m_entries;
    Lookup m_last;
};

} // namespace toroid
