// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/job_colours.h"

#include <QCoreApplication>
#include <QString>

namespace toroid {

enum class Colouring : std::uint8_t { ByJob, ByState, ByBlock, ByUser, ByReservation };

/// A part of a torus that is drawn in one colour.
struct Patch {
    Places places;
    QColor colour;
    /// Short enough for a midplane.
    QString label;
    /// Patches with the same one share an entry in the legend.
    QString meaning;
    std::optional<JobId> job;
};

/// Says what is which colour, for the torus and for the inside of a midplane alike.
class TorusColouring {
    Q_DECLARE_TR_FUNCTIONS(TorusColouring)

public:
    /// The largest first.
    [[nodiscard]] static std::vector<Patch> patches(const ClusterState& state, Colouring colouring,
                                                    const JobColours& jobColours);
    [[nodiscard]] static QString nameOf(Colouring colouring);
};

} // namespace toroid
