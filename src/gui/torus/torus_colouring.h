// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/job_colours.h"

#include <QCoreApplication>

namespace toroid {

enum class Colouring : std::uint8_t { ByJob, ByState, ByBlock, ByUser, ByReservation };

/// A part of a torus that is drawn in one colour.
struct ColouredArea {
    /// For drawing, an ordinary node that jobs share is treated as a midplane: each job gets some of its 512 pretend
    /// c-nodes.
    Places places;
    QColor colour;
    /// The label must be short enough to fit on a midplane.
    QString label;
    /// Areas with the same legend text share one entry in the legend.
    QString legendText;
    std::optional<JobId> job;
    /// Where there is room, `longLabel` replaces the label, and `detail` is a second line.
    QString longLabel;
    QString detail;
    /// The name of the block or the reservation that the area stands for, or empty.
    std::string block;
    std::string reservation;

    bool operator==(const ColouredArea&) const = default;
};

/// Chooses the colours for the torus and for the view inside a midplane.
class TorusColouring {
    Q_DECLARE_TR_FUNCTIONS(TorusColouring)

public:
    /// Returns the coloured areas, largest first.
    [[nodiscard]] static std::vector<ColouredArea> areas(const ClusterState& state, Colouring colouring,
                                                         const JobColours& jobColours);
    /// Returns what is drawn beneath areas(): active reservations, and small blocks without a job.
    [[nodiscard]] static std::vector<ColouredArea> areasBeneath(const ClusterState& state, Colouring colouring);
    /// Returns what is drawn on top of areas(): the sub-block jobs inside coloured blocks.
    [[nodiscard]] static std::vector<ColouredArea> areasOnTop(const ClusterState& state, Colouring colouring);
    [[nodiscard]] static QString nameOf(Colouring colouring);
};

} // namespace toroid
