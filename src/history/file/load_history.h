// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

namespace toroid {

/// Records each change in the cluster's load, so that charts don't have to replay the journal.
class LoadHistoryWriter {
public:
    void record(Time time, const Load& load);

    /// Writes the samples recorded since the last call, under the number of this journal chunk.
    Result<> flush(Database& database, std::int64_t chunk);

private:
    struct Sample {
        Time time;
        Load load;
    };

    std::vector<Sample> m_samples;
    std::optional<Load> m_lastLoad;
};

/// Replays the journal to write its samples again, as those of format 2 have no memory, GRES and licences.
Result<> rewriteLoadHistory(Database& database);

/// The time-weighted means of the members of Load.
struct MeanLoad {
    double busyUnits = 0;
    double waitingUnits = 0;
    double runningJobs = 0;
    double waitingJobs = 0;
    double watts = 0;
    double capWatts = 0;
    double busyMemoryMb = 0;
};

struct LoadSeries {
    TimeSpan span;
    /// The span is divided into bins of equal length.
    std::vector<MeanLoad> bins;
    /// The mean in each bin, by the names in Load.
    using MeansByName = std::map<std::string, std::vector<double>, std::less<>>;
    MeansByName busyGres;
    MeansByName busyLicences;

    /// Returns for each bin the part of one of trackedResourcesOf() that running jobs held.
    [[nodiscard]] std::vector<double> busyFractionsOf(const Count& resource) const;
    [[nodiscard]] double meanBusyFractionOf(const Count& resource) const;
};

Result<LoadSeries> readLoad(Database& database, TimeSpan span, int binCount);
/// Calls `visit` for each load within the span, with the period for which it lasted.
Result<> forEachLoad(Database& database, TimeSpan span, const std::function<void(const Load&, TimeSpan)>& visit);

} // namespace toroid
