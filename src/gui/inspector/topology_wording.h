// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "hardware/hwloc/node_topology.h"

#include <QCoreApplication>

namespace toroid {

/// Describes a node's hardware in the user's language. The results are plain text, and may contain any characters from
/// an hwloc file.
class TopologyWording {
    Q_DECLARE_TR_FUNCTIONS(TopologyWording)

public:
    /// Returns a line with the totals and, for a Knights Landing node, a line with its modes.
    static QStringList summary(const NodeTopology& topology);
    /// Returns a short label: `NUMA 0 · 24 GB`, or for several identical parts `8 × L2 · 1 MB`.
    static QString label(const TopologyPart& part, int count = 1);
    static QString cores(int count);
    /// Returns the tooltip's lines for one part, or for `count` identical parts.
    static QStringList details(const NodeTopology& topology, const TopologyPart& part, int count = 1);

private:
    static QString size(std::int64_t bytes);
    static QString mode(const KnlMode& mode);
    /// Returns the MCDRAM's size, and notes on any mode that is inferred or unknown.
    static QStringList modeNotes(const KnlModes& modes);
};

} // namespace toroid
