// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QCoreApplication>
#include <QStringList>

namespace toroid {

/// Makes the text of the cells in the Features page's table, for one node or for a group of them.
class FeatureCells {
    Q_DECLARE_TR_FUNCTIONS(FeatureCells)

public:
    /// Returns each state with its count, the commonest first, and then the requested reboots. For a single node, it
    /// returns the state and the progress of any boot.
    static QStringList states(const Bitset& nodes, const ClusterState& state);
    /// Returns the nodes' HBM in use and in total, or an empty string if they have none. Booting nodes are left out.
    static QString hbm(const Bitset& nodes, const std::vector<std::int64_t>& bytesInUseByNode,
                       const ClusterState& state);
    /// Returns the host list, cut to what a cell could show.
    static QString hosts(const Bitset& nodes, const ClusterState& state);
};

} // namespace toroid
