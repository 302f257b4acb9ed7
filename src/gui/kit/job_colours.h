// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QColor>

#include <map>

namespace toroid {

/// Deals a small palette out to the running jobs. A job keeps its colour while it runs, and a new one takes the
/// colour that covers the fewest nodes, so the large jobs that fill the picture differ.
class JobColours {
public:
    void update(const ClusterState& state);

    /// For a job that was running at the last update().
    [[nodiscard]] QColor of(JobId id) const;
    /// The palette, repeating, for other things that are told apart by colour.
    [[nodiscard]] static QColor nth(std::size_t place);

private:
    std::map<JobId, std::size_t> m_colourOfJob;
};

/// The running jobs, largest first.
std::vector<JobId> runningBySize(const ClusterState& state);

} // namespace toroid
