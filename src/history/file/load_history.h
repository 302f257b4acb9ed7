// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "history/file/sqlite.h"

namespace toroid {

/// Notes each change of load, so that charts needn't replay the journal.
class LoadHistoryWriter {
public:
    void note(Time time, const Load& load);

    /// Stores what was noted since the last call, as part of this chunk of the journal.
    Result<> flush(Database& database, std::int64_t chunk);

private:
    struct Sample {
        Time time;
        Load load;
    };

    std::vector<Sample> m_samples;
    std::optional<Load> m_last;
};

/// Means over time of the members of Load.
struct MeanLoad {
    double busyUnits = 0;
    double waitingUnits = 0;
    double runningJobs = 0;
    double waitingJobs = 0;
    double watts = 0;
    double capWatts = 0;
};

struct LoadSeries {
    TimeSpan span;
    /// Equal parts of the span.
    std::vector<MeanLoad> bins;
};

Result<LoadSeries> readLoad(Database& database, TimeSpan span, int binCount);
/// Each load within the span, with how long it lasted.
Result<> forEachLoad(Database& database, TimeSpan span, const std::function<void(const Load&, TimeSpan)>& visit);

} // namespace toroid
