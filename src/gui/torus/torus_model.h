// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/selection.h"
#include "gui/session/snapshot.h"
#include "gui/torus/torus_colouring.h"

#include <QAbstractListModel>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// The contents of the 2D and 3D torus views: one row for each midplane, and the selected job, block or box. A
/// TorusProjection decides the screen positions. changed() isn't emitted for a snapshot that changes nothing here.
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

    /// How a midplane relates to the selection. A Member belongs to a selected block that exists, and a Planned one to
    /// any other selection. A Passthrough only carries the selection's cables.
    enum class Relation : std::uint8_t { NothingSelected, Unrelated, Member, Planned, Passthrough };

    struct Cell {
        NodeState state = NodeState::Idle;
        /// The largest job on the midplane.
        std::optional<JobId> job;
        QString label;
        Relation relation = Relation::NothingSelected;
        QColor fill;
        /// The outline is transparent if there is none.
        QColor outline;
        /// The fraction of the midplane's c-nodes that are in a coloured area.
        float fullness = 0;
        /// False for a position without a node, which a torus from topology.yaml may have.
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

    /// Blocks that are being designed. They are drawn instead of the cluster's state.
    struct Sketch {
        std::vector<ColouredArea> areas;
        /// The block that is being drawn or edited.
        Footprint currentBlock;
        /// The midplanes and cables that more than one block needs.
        Footprint conflicts;
    };

    explicit TorusModel(Selection& selection, QObject* parent = nullptr);

    /// If `nodeTorus` is given, the model shows that torus from topology.yaml, with a node in each cell instead of a
    /// midplane.
    void setSnapshot(SnapshotPtr snapshot, std::optional<Domain> nodeTorus = std::nullopt);
    void setColouring(Colouring colouring);

    [[nodiscard]] const std::optional<Domain>& nodeTorus() const { return m_nodeTorus; }
    void setSketch(Sketch sketch);
    /// Highlights the block that a new job would get, instead of the selection.
    void setProposal(const Resources& proposal);

    [[nodiscard]] const TorusShape& shape() const { return m_shape; }
    [[nodiscard]] const std::vector<Cell>& cells() const { return m_cells; }
    [[nodiscard]] const std::vector<ColouredArea>& areas() const { return m_areas; }
    [[nodiscard]] bool isSketching() const { return m_sketch.has_value(); }
    /// Returns the cables to draw: the selection's, the failed ones and the conflicting ones.
    [[nodiscard]] const Bitset& cables() const { return m_cables; }
    [[nodiscard]] QColor colourOf(Cable cable) const;
    [[nodiscard]] bool isFaulty(Cable cable) const { return m_faultyCables.contains(m_shape.indexOf(cable)); }
    [[nodiscard]] bool wrapsAround(Cable cable) const { return m_shape.farEnd(cable) <= cable.midplane; }

    /// Returns maps with `text`, `colour`, `glyph` (box, dot, diamond, frame, line or arc) and `job` (0 for none).
    [[nodiscard]] QVariantList legend() const { return m_legend; }
    [[nodiscard]] int hovered() const { return m_hovered; }
    void setHovered(int midplane);
    [[nodiscard]] QString hoverText() const;

    /// Passing -1 clears the selection.
    Q_INVOKABLE void select(int midplane);
    Q_INVOKABLE void selectJob(int job);
    /// Selects the box between the last selected midplane and this one.
    Q_INVOKABLE void extendBox(int midplane);
    /// Moves the selection by one midplane, or lengthens the box by one if `grows` is true. Both wrap around.
    Q_INVOKABLE void step(int dimension, bool grows);
    /// Called for Enter and a double click, and at the end of a drag while blocks are being designed.
    Q_INVOKABLE void activate() { emit activated(m_anchor); }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    /// Emitted when the cells or the cables have changed.
    void changed();
    void legendChanged();
    void hoverChanged();
    void activated(int midplane);

private:
    /// The midplanes and cables that are emphasised while the rest is faded.
    struct Highlight {
        Bitset midplanes;
        Bitset cables;
        /// True for a running job or an existing block, and false for a plan or a selected area.
        bool exists = false;
        QString title;
    };

    void update();
    /// These convert between cells and the cluster's nodes. On a BlueGene the numbers are the same.
    [[nodiscard]] int nodeAt(int cell) const;
    [[nodiscard]] Bitset cellsOf(const Bitset& nodes) const;
    [[nodiscard]] Highlight toNodeTorus(Highlight highlight) const;
    [[nodiscard]] QVariantList makeNodeTorusLegend(const Highlight& highlight) const;
    void selectBox(const Coordinate& low, const Coordinate& extent);
    [[nodiscard]] Highlight highlight() const;
    [[nodiscard]] std::vector<Cell> makeCells(const Highlight& highlight) const;
    void fillCells(std::vector<Cell>& cells, const ColouredArea& area) const;
    void applyHighlight(std::vector<Cell>& cells, const Highlight& highlight) const;
    [[nodiscard]] QVariantList makeAreaLegend() const;
    [[nodiscard]] QVariantList makeMachineLegend() const;
    [[nodiscard]] QVariantList makeBlockLegend(const Highlight& highlight) const;

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    Colouring m_colouring = Colouring::ByJob;
    JobColours m_jobColours;
    std::optional<Sketch> m_sketch;
    std::optional<Domain> m_nodeTorus;
    Resources m_proposal;
    int m_hovered = -1;
    /// The selected box's first midplane, and the size that the keyboard has given the box.
    int m_anchor = 0;
    Coordinate m_boxSize{1, 1, 1, 1};

    TorusShape m_shape;
    std::vector<ColouredArea> m_areas;
    std::vector<Cell> m_cells;
    Bitset m_cables;
    Bitset m_faultyCables;
    QVariantList m_legend;
};

} // namespace toroid
