// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/torus/torus_colouring.h"
#include "gui/torus/torus_faults.h"

namespace toroid {

/// What the picture emphasises: a job, a block, a reservation, a box, or a place that a job waits for.
struct TorusHighlight {
    Places places;
    Bitset cables;
    /// False for a reservation, a selected area, and a place that is only planned or proposed.
    bool isBlockOrStartedJob = false;
    QString title;
    /// The highlighted nodes and cables that something else holds, or that are out of service.
    Bitset blockedNodes;
    Bitset blockedCables;
    /// The jobs and reservations that hold the blocked nodes and cables. Their bodies aren't faded.
    std::vector<JobId> blockingJobs;
    Words blockingReservations;
    /// The highlighted nodes that belong to a reservation which hasn't begun.
    Bitset nodesReservedLater;
};

/// One solid of the picture. A job or block that wraps around, or spans lattices, has several pieces with the same
/// label.
struct TorusPiece {
    TorusBox box;
    QColor fill;
    /// The index in TorusScene::areas, or -1.
    int area = -1;
    /// Where parts of a midplane overlap, the one with the higher layer is in front.
    int layer = 0;
    /// A dot stands for a cell that is idle, or outside the slice.
    bool isDot = false;
    bool isFaded = false;
    /// Whether the body goes on across the wrap-around at the low and the high end of each dimension.
    PerDimension<bool> wrapsAtLowEnd{};
    PerDimension<bool> wrapsAtHighEnd{};

    bool operator==(const TorusPiece&) const = default;
};

/// Everything that the 2D and 3D views draw, without screen positions.
struct TorusScene {
    /// An outline or a hatching that shows what some cells are to the highlight.
    struct Frame {
        enum class Kind : std::uint8_t { Passthrough, Blocked, Existing, Planned, ReservedLater };

        TorusBox box;
        Kind kind = Kind::Existing;

        bool operator==(const Frame&) const = default;
    };

    /// A fault's marker. `box` is its first cell, or the part of it that has failed.
    struct Marker {
        TorusFault fault;
        TorusBox box;

        bool operator==(const Marker&) const = default;
    };

    std::vector<ColouredArea> areas;
    /// In the order of painting.
    std::vector<TorusPiece> pieces;
    std::vector<Frame> frames;
    std::vector<Marker> markers;
    /// All cables that are drawn, including the blocked and the faulty ones.
    Bitset cables;
    /// The cables that the highlight needs but can't have.
    Bitset blockedCables;
    Bitset faultyCables;
    std::optional<TorusSlice> slice;

    /// Returns the boxes that cover these places, as far as they are in the slice.
    [[nodiscard]] std::vector<TorusBox> boxesOf(const Places& places, const TorusGrid& grid) const;

    bool operator==(const TorusScene&) const = default;
};

/// Collects what a scene is made from.
struct TorusSceneSource {
    std::vector<ColouredArea> areasBeneath;
    /// Largest first. Where they overlap, the smaller is drawn.
    std::vector<ColouredArea> areas;
    std::vector<ColouredArea> areasOnTop;
    std::vector<TorusFault> faults;
    TorusHighlight highlight;
    /// Cables that are drawn although nothing is selected.
    Bitset cables;
    Bitset faultyCables;
    std::optional<TorusSlice> slice;

    /// How to draw the areas that neither touch the highlight nor block it.
    enum class UnrelatedStyle : std::uint8_t { Unchanged, Faded, Hidden };
    UnrelatedStyle unrelatedStyle = UnrelatedStyle::Faded;
};

TorusScene buildScene(const TorusSceneSource& source, const TorusGrid& grid);

} // namespace toroid
