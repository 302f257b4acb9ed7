// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "models/job_colours.h"
#include "models/selection.h"
#include "models/snapshot.h"

#include <QAbstractListModel>
#include <QColor>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// What the Machine page shows, whether in three dimensions or two: a row for each midplane, and the selected job's
/// block. It says nothing of where things go on screen, and stays silent about snapshots that change nothing here.
class TorusModel : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(QVariantList legend READ legend NOTIFY legendChanged)
    Q_PROPERTY(int hovered READ hovered WRITE setHovered NOTIFY hoverChanged)
    Q_PROPERTY(QString hoverText READ hoverText NOTIFY hoverChanged)

public:
    enum class Colouring : std::uint8_t { ByJob, ByState };
    enum Role : std::uint16_t { FillRole = Qt::UserRole, InkRole, LabelRole, OutlineRole, OutOfServiceRole };

    /// How a midplane relates to the selected job.
    enum class Part : std::uint8_t { NothingSelected, Unrelated, Member, Planned, Passthrough };

    struct Cell {
        NodeState state = NodeState::Idle;
        std::optional<JobId> job;
        QString label;
        Part part = Part::NothingSelected;
        QColor fill;
        /// Transparent for none.
        QColor outline;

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

    explicit TorusModel(Selection& selection, QObject* parent = nullptr);

    void setSnapshot(SnapshotPtr snapshot);
    void setColouring(Colouring colouring);

    [[nodiscard]] const TorusShape& shape() const { return m_shape; }
    [[nodiscard]] const std::vector<Cell>& cells() const { return m_cells; }
    /// Those of the selected job: held if it runs, planned if it waits.
    [[nodiscard]] const Bitset& cables() const { return m_cables; }
    [[nodiscard]] bool wrapsAround(Cable cable) const { return m_shape.farEnd(cable) <= cable.midplane; }

    /// Maps with `text`, `colour`, `glyph` (box, dot, diamond, frame, line or arc) and `job` (0 for none).
    [[nodiscard]] QVariantList legend() const { return m_legend; }

    [[nodiscard]] int hovered() const { return m_hovered; }
    void setHovered(int midplane);
    [[nodiscard]] QString hoverText() const;

    /// -1 clears the selection.
    Q_INVOKABLE void select(int midplane);
    Q_INVOKABLE void selectJob(int job);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    /// The cells or the cables have.
    void changed();
    void legendChanged();
    void hoverChanged();

private:
    void update();
    [[nodiscard]] const Job* selectedJob() const;
    [[nodiscard]] std::vector<Cell> makeCells(const Job* selected, const Resources& block) const;
    [[nodiscard]] QVariantList makeMachineLegend() const;
    [[nodiscard]] QVariantList makeBlockLegend(const Job& job, const Resources& block) const;
    [[nodiscard]] QColor colourOf(const Job& job) const;

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    Colouring m_colouring = Colouring::ByJob;
    JobColours m_jobColours;
    int m_hovered = -1;

    TorusShape m_shape;
    std::vector<Cell> m_cells;
    Bitset m_cables;
    QVariantList m_legend;
};

} // namespace toroid
