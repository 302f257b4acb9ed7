// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "gui/session/background.h"

#include <QLabel>
#include <atomic>

namespace toroid {

struct Impact;

/// Says which waiting jobs a change would delay, and by how much. It is hidden while there is nothing to say.
class ImpactLabel : public QLabel {
    Q_OBJECT

public:
    explicit ImpactLabel(QWidget* parent = nullptr);
    ~ImpactLabel() override;

    void preview(const ClusterState& before, const ClusterState& after);
    void withdraw();

private:
    [[nodiscard]] static QString worded(const Impact& impact, const ClusterState& state);
    void display(const QString& text, const char* role);

    /// A rehearsal stops as soon as it is no longer the latest.
    std::atomic<int> m_latest = 0;
    Background m_rehearser;
};

} // namespace toroid
