// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "gui/torus/torus_grid.h"

#include <QColor>
#include <QCoreApplication>

namespace toroid {

/// A node, node board, c-node, cable or block that is out of service.
struct TorusFault {
    Q_DECLARE_TR_FUNCTIONS(TorusFault)

public:
    /// For a cable, this is the midplane at which the cable starts.
    Places places;
    std::optional<int> cable;
    /// `name` says where the fault is, such as `bgq0123`, and `text` is that name followed by what is wrong.
    QString name;
    QString text;
    QColor colour;

    /// Returns the faults in the grid's cells, with failures before milder ones such as drained nodes.
    [[nodiscard]] static std::vector<TorusFault> allIn(const ClusterState& state, const TorusGrid& grid);

    bool operator==(const TorusFault&) const = default;
};

} // namespace toroid
