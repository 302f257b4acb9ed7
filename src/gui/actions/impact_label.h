// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "forecast/impact.h"
#include "gui/session/background_task.h"

#include <QLabel>

namespace toroid {

/// Shows which pending jobs a change would delay or bring forward, and by how much. It is hidden if no job is pending.
class ImpactLabel : public QLabel {
    Q_OBJECT

public:
    /// Naming more jobs would make a form taller than a small screen.
    static constexpr std::size_t maxShiftsInLabel = 3;

    explicit ImpactLabel(QWidget* parent = nullptr);

    void preview(const ClusterState& before, const ClusterState& after);
    void clearPreview();

    /// Names at most `maxNamed` of the jobs that would start later, and as many of those that would start earlier.
    [[nodiscard]] static QString describeImpact(const Impact& impact, std::size_t maxNamed, const ClusterState& state);

private:
    void showImpact(const Impact& impact, const ClusterState& state);
    [[nodiscard]] static QStringList describeShifts(const std::vector<Impact::Shift>& shifts, bool areGains,
                                                    std::size_t maxNamed, const ClusterState& state);

    BackgroundTask m_task;
};

} // namespace toroid
