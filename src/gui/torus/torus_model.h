// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/selection.h"
#include "gui/session/snapshot.h"
#include "gui/torus/torus_obstacles.h"
#include "gui/torus/torus_scene.h"

#include <QVariantList>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// Turns a snapshot and the selection into the scene, the legend and the note (the text above the picture) of a torus
/// view, and changes the selection on clicks and keys. A TorusProjection decides the screen positions.
class TorusModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(QVariantList legend READ legend NOTIFY legendChanged)
    Q_PROPERTY(QVariantList sharedCells READ sharedCells NOTIFY sharedCellsChanged)
    Q_PROPERTY(int hovered READ hovered NOTIFY hoverChanged)
    Q_PROPERTY(QString hoverText READ hoverText NOTIFY hoverChanged)
    Q_PROPERTY(bool sketching READ isSketching NOTIFY changed)
    Q_PROPERTY(bool drawsBoxes MEMBER m_drawsBoxes NOTIFY toolsChanged)
    Q_PROPERTY(bool isolating READ isIsolating WRITE setIsolating NOTIFY toolsChanged)
    Q_PROPERTY(QString noteTitle READ noteTitle NOTIFY noteChanged)
    Q_PROPERTY(QString noteText READ noteText NOTIFY noteChanged)
    Q_PROPERTY(QString placesAction READ placesAction NOTIFY noteChanged)
    Q_PROPERTY(bool offersReservation READ offersReservation NOTIFY noteChanged)
    Q_PROPERTY(bool offersBlock READ offersBlock NOTIFY noteChanged)

public:
    /// How a midplane relates to the selection. A Member belongs to a selected block or started job, and a Planned one
    /// to any other selection, such as a reservation or a box. A Passthrough only carries the selection's cables.
    enum class Relation : std::uint8_t { NothingSelected, Unrelated, Member, Planned, Passthrough };

    struct Cell {
        NodeState state = NodeState::Idle;
        /// The job and the colour of the largest ColouredArea on this cell. Both are empty if there is none.
        std::optional<JobId> job;
        QColor fill;
        Relation relation = Relation::NothingSelected;
        /// False for a position without a node, which a torus from topology.yaml may have.
        bool hasNode = true;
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
    /// Stops rebuilding the scene until the next snapshot. Call it when the picture is hidden, because the selection
    /// may then belong to a later state or to another cluster.
    void pause() { m_isPaused = true; }
    void setColouring(Colouring colouring);
    void setSketch(Sketch sketch);
    /// Draws the block that a new job would get, and fades the rest.
    void setProposal(const Resources& proposal);
    /// Lets the note offer to make a reservation or a block of the selected box, from the next snapshot on.
    void setMayAdminister(bool mayAdminister) { m_mayAdminister = mayAdminister; }
    /// With this on, a drag selects a box without Ctrl.
    void setDrawsBoxes(bool drawsBoxes);

    /// Returns the selected job if it waits, or else the first job of the queue. May be null.
    [[nodiscard]] const Job* jobToExplain() const;
    void setReport(WaitingJobReport report);

    [[nodiscard]] const TorusGrid& grid() const { return m_grid; }
    [[nodiscard]] const TorusShape& shape() const { return m_grid.shape; }
    [[nodiscard]] const TorusScene& scene() const { return m_scene; }
    [[nodiscard]] const std::vector<Cell>& cells() const { return m_cells; }
    [[nodiscard]] int cellCount() const { return static_cast<int>(m_cells.size()); }
    [[nodiscard]] const std::vector<ColouredArea>& areas() const { return m_areas; }
    [[nodiscard]] bool isSketching() const { return m_sketch.has_value(); }
    [[nodiscard]] const Bitset& cables() const { return m_scene.cables; }
    /// In a sketch, a cable that two blocks need counts as faulty.
    [[nodiscard]] bool isFaulty(Cable cable) const { return m_scene.faultyCables.contains(shape().indexOf(cable)); }
    [[nodiscard]] bool wrapsAround(Cable cable) const { return shape().farEnd(cable) <= cable.midplane; }

    [[nodiscard]] const std::optional<TorusSlice>& slice() const { return m_slice; }
    void setSlice(std::optional<TorusSlice> slice);
    /// Shows the slice that contains the last selected midplane. Each call takes the next dimension, and the call after
    /// Z shows the whole torus again.
    Q_INVOKABLE void sliceNextDimension();
    Q_INVOKABLE void moveSlice(int distance);
    /// While isolating, what has nothing to do with the selection is hidden instead of faded.
    [[nodiscard]] bool isIsolating() const { return m_isIsolating; }
    void setIsolating(bool isIsolating);

    /// Returns the name of the cell's midplane or node, or an empty string.
    [[nodiscard]] QString nameOf(int cell) const;
    /// Returns the text to show on an idle cell if there is room, or an empty string if the cell isn't idle.
    [[nodiscard]] QString idleLabelOf(int cell) const;
    /// These name an axis, a position along one, and both: `X`, `2` and `X = 2`.
    [[nodiscard]] static QString axisName(int dimension);
    [[nodiscard]] QString positionName(int position) const;
    /// Returns an empty string for A on a machine that has only three dimensions.
    [[nodiscard]] QString planeName(int dimension, int position) const;
    /// Spells out where a cell is: `A 0, X 2, Y 3, Z 1`.
    [[nodiscard]] QString coordinatesOf(int cell) const;

    /// Returns maps with `text`, `colour`, `glyph` (a kind of LegendGlyph) and `job` (0 for none).
    [[nodiscard]] QVariantList legend() const { return m_legend; }
    /// Lists the jobs that share cells, on a torus whose cells are too small for their labels. Returns maps with
    /// `name`, `cell` and `jobs`, which are maps with `text`, `colour`, `ink` and `job`. If a list is cut short, its
    /// last entry counts the omitted ones.
    [[nodiscard]] QVariantList sharedCells() const { return m_sharedCells; }
    [[nodiscard]] int hovered() const { return m_hoveredCell; }
    /// Returns the area under the pointer, or null.
    [[nodiscard]] const ColouredArea* hoveredArea() const;
    /// Returns the cell of the selected node, or -1.
    [[nodiscard]] int selectedCell() const { return m_selectedCell; }
    /// `area` is an index in the scene's areas, or -1.
    Q_INVOKABLE void setHovered(int midplane, int area = -1);
    [[nodiscard]] QString hoverText() const;

    [[nodiscard]] QString noteTitle() const { return m_note.title; }
    [[nodiscard]] QString noteText() const { return m_note.text; }
    /// Returns the text of the note's button that calls stepPlace(), or an empty string if there is none.
    [[nodiscard]] QString placesAction() const { return m_note.placesAction; }
    [[nodiscard]] bool offersReservation() const { return m_note.offersReservation; }
    [[nodiscard]] bool offersBlock() const { return m_note.offersBlock; }

    /// Selects what `area` stands for, or else the midplane and its largest job. Passing -1 clears the selection.
    Q_INVOKABLE void select(int midplane, int area = -1);
    Q_INVOKABLE void selectJob(int job);
    /// Starts a box at this midplane.
    Q_INVOKABLE void startBox(int midplane);
    /// Selects the box between the last selected midplane and this one. If `wraps` is true, the box runs from there
    /// towards higher positions, and so wraps around in each dimension in which this midplane lies lower.
    Q_INVOKABLE void extendBox(int midplane, bool wraps);
    void selectCells(const Bitset& cells);
    /// Moves the selection by one midplane along `dimension`, or lengthens the box by one if `grows` is true. Both wrap
    /// around.
    Q_INVOKABLE void step(int dimension, bool grows);
    /// Selects the first waiting job or, if a waiting job is selected, shows another of the places where it could run.
    Q_INVOKABLE void stepPlace(int distance);
    /// Called for Enter and a double click, and at the end of a drag while blocks are being designed.
    Q_INVOKABLE void activate() { emit activated(m_anchorCell); }
    /// These ask for a reservation or a block of the selected box. They do nothing unless offersReservation() or
    /// offersBlock() is true.
    Q_INVOKABLE void requestReservation();
    Q_INVOKABLE void requestBlock();

signals:
    /// Emitted when the scene has changed, and not for a snapshot that changes nothing in it.
    void changed();
    void legendChanged();
    void sharedCellsChanged();
    void noteChanged();
    void hoverChanged();
    /// Emitted when the slice, `isolating` or `drawsBoxes` has changed.
    void toolsChanged();
    /// Emitted when the highlight moves to nodes that are all outside this torus.
    void highlightedElsewhere(const toroid::Bitset& nodes);
    void activated(int midplane);
    void reservationRequested(const toroid::Places& places);
    void blockRequested(const toroid::Bitset& midplanes);

private:
    /// The lines above the picture, and their buttons.
    struct Note {
        QString title;
        QString text;
        QString placesAction;
        bool offersReservation = false;
        bool offersBlock = false;

        bool operator==(const Note&) const = default;
    };

    void update();
    [[nodiscard]] const Job* selectedJob() const;
    /// Returns those nodes of the selected area that this torus has.
    [[nodiscard]] Bitset selectedNodes() const { return m_grid.nodesIn(m_grid.cellsOf(m_selection.area().nodes)); }
    /// Of the places where the selected waiting job could run, returns the one that is shown, or null.
    [[nodiscard]] const WaitingJobReport::Place* shownPlace() const;
    /// Returns nothing unless a box of whole nodes is selected.
    [[nodiscard]] std::optional<BoxClashes> findBoxClashes();
    [[nodiscard]] TorusHighlight highlight() const;
    [[nodiscard]] TorusHighlight highlightOf(const Job& job) const;
    [[nodiscard]] TorusSceneSource sceneSource(const TorusHighlight& highlight) const;
    [[nodiscard]] std::vector<Cell> makeCells(const TorusHighlight& highlight) const;

    [[nodiscard]] QString sizeText(const Places& places) const;
    [[nodiscard]] QVariantList makeAreaLegend() const;
    [[nodiscard]] QVariantList makeMachineLegend() const;
    [[nodiscard]] QVariantList makeHighlightLegend(const TorusHighlight& highlight) const;
    [[nodiscard]] QVariantList makeSharedCells() const;
    [[nodiscard]] Note makeNote() const;
    [[nodiscard]] Note makeBoxNote(const BoxClashes& clashes) const;

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    bool m_isPaused = false;
    TorusGrid m_grid;
    /// Built for the first box that is selected, and kept until the configuration changes.
    std::unique_ptr<Hardware> m_hardware;
    Colouring m_colouring = Colouring::ByJob;
    JobColours m_jobColours;
    std::optional<Sketch> m_sketch;
    Resources m_proposal;
    std::optional<WaitingJobReport> m_waitingJobReport;
    int m_shownPlaceIndex = 0;
    std::optional<TorusSlice> m_slice;
    bool m_isIsolating = false;
    bool m_drawsBoxes = false;
    bool m_mayAdminister = false;
    int m_hoveredCell = -1;
    int m_hoveredArea = -1;
    /// The selected box's first midplane, and the size that the keyboard has given the box.
    int m_anchorCell = 0;
    Coordinate m_boxSize{1, 1, 1, 1};

    std::optional<BoxClashes> m_boxClashes;
    Bitset m_highlightedNodes;
    std::vector<ColouredArea> m_areas;
    std::vector<Cell> m_cells;
    int m_selectedCell = -1;
    TorusScene m_scene;
    QVariantList m_legend;
    QVariantList m_sharedCells;
    Note m_note;
};

} // namespace toroid
