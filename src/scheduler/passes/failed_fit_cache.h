// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "scheduler/priority/candidates.h"

#include <absl/container/inlined_vector.h>

namespace toroid {

/// False for a request whose placement is guesswork in part, and so may succeed where there is less to choose from.
bool isPlacedExactly(const JobRequest& request);

/// What one pass has found not to fit. Its plan only fills up, so a job that asks the machine for the same as an
/// earlier one, and for at least as long, can't start sooner than that one could. Most of a deep queue is like this.
class FailedFitCache {
public:
    /// Those of jobs that differ only in their length.
    class OfKind {
    public:
        /// No job of this length can be planned to start earlier.
        [[nodiscard]] Time earliestFor(Seconds length) const;
        void noteEarliest(Seconds length, Time start);

        [[nodiscard]] bool mayStartNow(Seconds length) const { return length < m_tooLongForNow; }
        void noteNotNow(Seconds length) { m_tooLongForNow = std::min(m_tooLongForNow, length); }

    private:
        struct Bound {
            Seconds length;
            Time start;
        };

        /// Both members rise.
        absl::InlinedVector<Bound, 4> m_bounds;
        Seconds m_tooLongForNow = Seconds::max();
    };

    /// Null for a request that isn't placed exactly. Valid until the next call.
    OfKind* of(const JobRequest& request, const PartitionCandidate& bid);

    /// For when the plan has given something back, or the machine has changed.
    void forget()
    {
        m_kinds.clear();
        m_last = {};
    }

private:
    struct Kind {
        /// Tells most kinds apart, and orders them.
        std::pair<std::int64_t, std::int64_t> size;
        int nodes = 0;
        const Partition* partition = nullptr;
        const JobRequest* request = nullptr;
        OfKind setbacks;
    };

    /// A job is looked up for its start now, and at once again for a later one.
    struct Lookup {
        const JobRequest* request = nullptr;
        const Partition* partition = nullptr;
        OfKind* found = nullptr;
    };

    OfKind* lookUp(const JobRequest& request, const PartitionCandidate& bid);

    std::vector<Kind> m_kinds;
    Lookup m_last;
};

} // namespace toroid
