// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/job_colours.h"

#include <QCoreApplication>

namespace toroid {

enum class Colouring : std::uint8_t { ByJob, ByState, ByBlock, ByUser, ByReservation };

/// A part of a torus that is drawn in one colour.
struct ColouredArea {
    Places places;
    QColor colour;
    /// The label must be short enough to fit on a midplane.
    QString label;
    /// Areas with the same legend text share one entry in the legend.
    QString legendText;
    std::optional<JobId> job;
};

/// Chooses the colours for the torus and for the view inside a midplane.
class TorusColouring {
    Q_DECLARE_TR_FUNCTIONS(TorusColouring)

public:
    /// Returns the coloured areas, largest first.
    [[nodiscard]] static std::vector<ColouredArea> areas(const ClusterState& state, Colouring colouring,
                                                         const JobColours& jobColours);
    [[nodiscard]] static QString nameOf(Colouring colouring);
};

} // namespace toroid
