// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

#include <QCoreApplication>

namespace toroid {

/// The inside of a node in the user's language. All is plain text, and may hold anything that a file did.
class TopologyWording {
    Q_DECLARE_TR_FUNCTIONS(TopologyWording)

public:
    /// The counts, and on a Knights Landing a line for its modes.
    static QStringList summary(const NodeTopology& topology);
    /// `NUMA 0 · 24 GB`, or for several alike `8 × L2 · 1 MB`.
    static QString label(const TopologyPart& part, int count = 1);
    static QString cores(int count);
    /// Lines about one part, or about `count` alike.
    static QStringList details(const NodeTopology& topology, const TopologyPart& part, int count = 1);

private:
    static QString size(std::int64_t bytes);
    static QString mode(const KnlMode& mode);
    static QStringList origins(const KnlModes& modes);
};

} // namespace toroid
