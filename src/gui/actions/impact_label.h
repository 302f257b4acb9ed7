// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "gui/session/background_task.h"

#include <QLabel>

namespace toroid {

struct Impact;

/// Shows which pending jobs a change would delay, and by how much. It is hidden if no job is pending.
class ImpactLabel : public QLabel {
    Q_OBJECT

public:
    explicit ImpactLabel(QWidget* parent = nullptr);

    void preview(const ClusterState& before, const ClusterState& after);
    void clearPreview();

    [[nodiscard]] static QString describeImpact(const Impact& impact, const ClusterState& state);

private:
    BackgroundTask m_task;
};

} // namespace toroid
