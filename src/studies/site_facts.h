// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "studies/past_runs.h"

namespace toroid {

/// The rules and events of a site that its history doesn't state, but shows in the pattern of all its jobs. No fact is
/// about a single job.
struct SiteFacts {
    enum class Kind : std::uint8_t { Outages, Turnover, Caps, Policy };

    /// A time in which this many nodes took no jobs.
    struct Outage {
        TimeSpan span;
        int nodes = 0;
    };

    /// The most that one user may run at once in a partition. 0 means no limit.
    struct Cap {
        std::string partition;
        std::int64_t jobs = 0;
        std::int64_t units = 0;
    };

    struct Description {
        Kind kind = Kind::Outages;
        std::string text;
    };

    /// In order of time. They don't overlap.
    std::vector<Outage> outages;
    /// The times of day, in UTC, across which no job may run, as where a site has classes for day and night.
    std::vector<Seconds> turnovers;
    bool hasTurnoversOnWeekends = false;
    /// The weeks in which the turnovers held, in order. If they held in the last week, that span has no end.
    std::vector<TimeSpan> turnoverSpans;
    std::vector<Cap> caps;
    /// How many waiting jobs backfill looks at. It is 0 if there is no backfill.
    std::optional<int> backfillDepth;

    /// With the site's own configuration only outages are inferred, and with its node events not even those.
    static SiteFacts inferredFrom(const PastRuns& past, const ClusterConfig& config);

    /// Returns the longest time limit that fits between two turnovers, of which there must be some.
    [[nodiscard]] Seconds longestRun() const;

    void drop(Kind kind);
    /// Returns one description for each kind of fact that was found.
    [[nodiscard]] std::vector<Description> describe(const ClusterConfig& config) const;
};

constexpr auto siteFactKinds = std::to_array<Keyword<SiteFacts::Kind>>({
    {SiteFacts::Kind::Outages, "outages"},
    {SiteFacts::Kind::Turnover, "turnover"},
    {SiteFacts::Kind::Caps, "caps"},
    {SiteFacts::Kind::Policy, "policy"},
});

std::vector<SiteFacts::Outage> inferOutages(const PastRuns& past, const ClusterConfig& config);
void inferTurnovers(const PastRuns& past, SiteFacts& facts);
std::vector<SiteFacts::Cap> inferCaps(const PastRuns& past, const ClusterConfig& config);
std::optional<int> inferBackfillDepth(const PastRuns& past);

} // namespace toroid
