// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/fields.h"

namespace toroid {

/// Remembers nodes that were removed from their last partition. sinfo no longer lists such a node, but its jobs go on
/// running.
class RemovedNodes {
public:
    /// Adds the last known row of each such node that still has jobs. The added rows are valid until the next call.
    void addTo(std::vector<Fields>& nodes, const std::vector<Fields>& jobs);

private:
    using Row = std::vector<std::pair<std::string_view, std::string>>;

    /// A copy of each node's row from the previous call, including the rows that it added.
    std::vector<Row> m_rows;
};

} // namespace toroid
