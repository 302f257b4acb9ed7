// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/selection.h"
#include "gui/session/snapshot.h"
#include "gui/torus/torus_colouring.h"

#include <QAbstractListModel>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// What a picture of the torus shows, whether in three dimensions or two: a row for each midplane, and the selected
/// job, block or box. It says nothing of where things go on screen, and stays silent about snapshots that change
/// nothing here.
class TorusModel : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(QVariantList legend READ legend NOTIFY legendChanged)
    Q_PROPERTY(int hovered READ hovered WRITE setHovered NOTIFY hoverChanged)
    Q_PROPERTY(QString hoverText READ hoverText NOTIFY hoverChanged)
    Q_PROPERTY(bool sketching READ isSketching NOTIFY changed)

public:
    enum Role : std::uint16_t {
        FillRole = Qt::UserRole,
        InkRole,
        LabelRole,
        OutlineRole,
        OutOfServiceRole,
        FullnessRole
    };

    /// How a midplane relates to what is selected.
    enum class Part : std::uint8_t { NothingSelected, Unrelated, Member, Planned, Passthrough };

    struct Cell {
        NodeState state = NodeState::Idle;
        /// The largest on it.
        std::optional<JobId> job;
        QString label;
        Part part = Part::NothingSelected;
        QColor fill;
        /// Transparent for none.
        QColor outline;
        /// The share of its c-nodes that have a colour.
        float fullness = 0;
        /// A torus of nodes may have empty cells.
        bool exists = true;

        [[nodiscard]] bool isReserved() const
        {
            return state == NodeState::Reserved || state == NodeState::Maintenance;
        }
        [[nodiscard]] bool isOutOfService() const
        {
            return state != NodeState::Idle && state != NodeState::Allocated && state != NodeState::Mixed
                   && !isReserved();
        }

        bool operator==(const Cell&) const = default;
    };

    /// Blocks that are only thought of, drawn in place of the cluster's state.
    struct Sketch {
        std::vector<Patch> patches;
        Footprint focus;
        /// What two blocks would both need.
        Footprint clashes;
    };

    explicit TorusModel(Selection& selection, QObject* parent = nullptr);

    /// `pod` is one of its tori in topology.yaml, whose nodes then stand for the midplanes.
    void setSnapshot(SnapshotPtr snapshot, std::optional<Domain> pod = std::nullopt);
    void setColouring(Colouring colouring);

    [[nodiscard]] const std::optional<Domain>& pod() const { return m_pod; }
    void setSketch(Sketch sketch);
    /// Brings out a block that a job would get, whatever is selected.
    void setProposal(const Resources& proposal);

    [[nodiscard]] const TorusShape& shape() const { return m_shape; }
    [[nodiscard]] const std::vector<Cell>& cells() const { return m_cells; }
    [[nodiscard]] const std::vector<Patch>& patches() const { return m_patches; }
    [[nodiscard]] bool isSketching() const { return m_sketch.has_value(); }
    /// Those of what is selected, and those that have failed or clash.
    [[nodiscard]] const Bitset& cables() const { return m_cables; }
    [[nodiscard]] QColor colourOf(Cable cable) const;
    [[nodiscard]] bool isFaulty(Cable cable) const { return m_faultyCables.contains(m_shape.indexOf(cable)); }
    [[nodiscard]] bool wrapsAround(Cable cable) const { return m_shape.farEnd(cable) <= cable.midplane; }

    /// Maps with `text`, `colour`, `glyph` (box, dot, diamond, frame, line or arc) and `job` (0 for none).
    [[nodiscard]] QVariantList legend() const { return m_legend; }
    [[nodiscard]] int hovered() const { return m_hovered; }
    void setHovered(int midplane);
    [[nodiscard]] QString hoverText() const;

    /// -1 clears the selection.
    Q_INVOKABLE void select(int midplane);
    Q_INVOKABLE void selectJob(int job);
    /// Selects the box from the midplane that was selected last to this one.
    Q_INVOKABLE void extendBox(int midplane);
    /// Moves on by a midplane, or makes the box one longer. Both wrap around.
    Q_INVOKABLE void step(int dimension, bool grows);
    /// For Enter and a double click; in a sketch, also for the end of a drag.
    Q_INVOKABLE void activate() { emit activated(m_corner); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    /// The cells or the cables have.
    void changed();
    void legendChanged();
    void hoverChanged();
    void activated(int midplane);

private:
    /// What stands out from the rest.
    struct Highlight {
        Bitset midplanes;
        Bitset cables;
        /// Otherwise it is planned, or just a selection.
        bool exists = false;
        QString title;
    };

    void update();
    /// Between the places in the picture and the cluster's nodes, which on a BlueGene are the same.
    [[nodiscard]] int nodeAt(int cell) const;
    [[nodiscard]] Bitset cellsOf(const Bitset& nodes) const;
    [[nodiscard]] Highlight inPod(Highlight highlight) const;
    [[nodiscard]] QVariantList makeBoxLegend(const Highlight& highlight) const;
    void selectBox(const Coordinate& low, const Coordinate& extent);
    [[nodiscard]] Highlight highlight() const;
    [[nodiscard]] std::vector<Cell> makeCells(const Highlight& highlight) const;
    void fillWith(std::vector<Cell>& cells, const Patch& patch) const;
    void bringOut(std::vector<Cell>& cells, const Highlight& highlight) const;
    [[nodiscard]] QVariantList makePatchLegend() const;
    [[nodiscard]] QVariantList makeMachineLegend() const;
    [[nodiscard]] QVariantList makeBlockLegend(const Highlight& highlight) const;

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    Colouring m_colouring = Colouring::ByJob;
    JobColours m_jobColours;
    std::optional<Sketch> m_sketch;
    std::optional<Domain> m_pod;
    Resources m_proposal;
    int m_hovered = -1;
    /// Where a box begins, and how far the keyboard has made it reach.
    int m_corner = 0;
    Coordinate m_reach{1, 1, 1, 1};

    TorusShape m_shape;
    std::vector<Patch> m_patches;
    std::vector<Cell> m_cells;
    Bitset m_cables;
    Bitset m_faultyCables;
    QVariantList m_legend;
};

} // namespace toroid
