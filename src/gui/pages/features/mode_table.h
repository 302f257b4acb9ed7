// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/stable_list_model.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

#include <QPointF>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// A list with one row for each node that passes the filter, and a mark for each mode. The user can pick several rows,
/// and the last one picked becomes the window's selection.
class ModeTable : public StableListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    /// Each mode is a map with its `name`. The first mode of a group also has the `group` name and its `span` in
    /// columns.
    Q_PROPERTY(QVariantList columns MEMBER m_columns NOTIFY columnsChanged)
    Q_PROPERTY(bool hasHbm MEMBER m_hasHbm NOTIFY columnsChanged)
    Q_PROPERTY(QString longestName MEMBER m_longestName NOTIFY columnsChanged)
    /// The row that has the keyboard focus, or -1.
    Q_PROPERTY(int currentRow READ currentRow NOTIFY pickChanged)

public:
    enum Role : std::uint16_t {
        NameRole = Qt::UserRole,
        ConditionRole,
        ConditionColourRole,
        BootRole,
        MarksRole,
        HbmRole,
        PickedRole
    };
    enum class Mark : std::uint8_t { Absent, Available, Active, Booting, Requested };
    Q_ENUM(Mark)
    enum class Scope : std::uint8_t { All, Changing, PoweredDown };

    struct Filter {
        Scope scope = Scope::All;
        /// Each word must be an active feature of the node, or part of its name or state.
        QStringList words;
        std::optional<Bitset> nodes;
    };

    explicit ModeTable(Selection& selection, QObject* parent = nullptr);

    void show(SnapshotPtr snapshot, const Filter& filter);

    [[nodiscard]] Mark markOf(int node, const std::string& mode) const;
    /// Returns the picked nodes, without those that the filter hides.
    [[nodiscard]] Bitset picked() const { return m_pickedNodes & m_shownNodes; }
    [[nodiscard]] int currentRow() const { return rowOf(m_currentNode); }

    /// Handles a click on a row. Shift extends the picked range, and Ctrl toggles the row.
    Q_INVOKABLE void pick(int row, int modifiers);
    /// Handles an arrow key. With Ctrl, the current row moves and the picked rows stay.
    Q_INVOKABLE void moveTo(int row, int modifiers);
    Q_INVOKABLE void pickAll();
    Q_INVOKABLE void pickNone();
    /// Requests the context menu. The row is picked first, unless it already is.
    Q_INVOKABLE void requestMenu(int row, QPointF point);
    Q_INVOKABLE void activate() { emit activated(); }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    void columnsChanged();
    void pickChanged();
    void scrollRequested(int row);
    void menuRequested(QPointF point);
    void activated();

private:
    void updateHeadings();
    [[nodiscard]] int rowOf(int node) const;
    [[nodiscard]] QString hbmText(int node) const;
    void followSelection();
    void updateSelection();

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    Words m_modes;
    QVariantList m_columns;
    bool m_hasHbm = false;
    QString m_longestName;
    std::vector<std::int64_t> m_hbmInUse;
    Bitset m_shownNodes;
    std::vector<int> m_nodes;

    Bitset m_pickedNodes;
    /// These are node numbers, because row numbers change with the filter.
    int m_currentNode = Bitset::none;
    int m_anchorNode = Bitset::none;
    bool m_isUpdatingSelection = false;
    /// True if the selection has changed since the last snapshot. It may be a job that only the next snapshot contains.
    bool m_hasNewSelection = true;
};

} // namespace toroid
