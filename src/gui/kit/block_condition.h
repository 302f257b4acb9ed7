// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QColor>
#include <QCoreApplication>

namespace toroid {

/// The name and colour with which the window shows a block's state.
struct BlockCondition {
    Q_DECLARE_TR_FUNCTIONS(BlockCondition)

public:
    [[nodiscard]] static QString name(const Block& block, const ClusterState& state);
    [[nodiscard]] static QColor colour(const Block& block, const ClusterState& state);
};

} // namespace toroid
