// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QColor>

#include <map>

namespace toroid {

/// Assigns colours from a small palette to the running jobs. A job keeps its colour while it runs. A new job gets the
/// colour that covers the fewest nodes, so that large jobs look different from each other.
class JobColours {
public:
    void update(const ClusterState& state);

    /// The job must have been running at the last update().
    [[nodiscard]] QColor of(JobId id) const;
    /// Returns a palette colour for something other than a job. The palette repeats.
    [[nodiscard]] static QColor nth(std::size_t position);

private:
    std::map<JobId, std::size_t> m_colourOfJob;
};

/// Returns the running jobs, largest first.
std::vector<JobId> runningBySize(const ClusterState& state);

} // namespace toroid
