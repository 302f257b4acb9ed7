// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/stable_list_model.h"
#include "gui/pages/features/feature_filter.h"
#include "gui/session/mode_counts.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

#include <QPointF>
#include <QSet>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// A list with one row for each FeatureGroup, followed by its nodes' rows while it is open, and a mark for each
/// feature. The user can pick several rows. If the last one picked is a single node, it becomes the window's selection.
class ModeTable : public StableListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    /// Each column is a map with its feature's `name`, and `isMode`. Columns share headings, such as MCDRAM: the first
    /// column under one has its text as `group`, and the number of columns under it as `span`.
    Q_PROPERTY(QVariantList columns MEMBER m_columns NOTIFY columnsChanged)
    Q_PROPERTY(bool hasModes MEMBER m_hasModes NOTIFY columnsChanged)
    Q_PROPERTY(bool hasHbm MEMBER m_hasHbm NOTIFY columnsChanged)
    /// The row that has the keyboard focus, or -1.
    Q_PROPERTY(int currentRow READ currentRow NOTIFY pickChanged)

public:
    enum Role : std::uint16_t {
        NameRole = Qt::UserRole,
        IsGroupRole,
        IsOpenRole,
        ColourRole,
        CountRole,
        HostsRole,
        StatesRole,
        MarksRole,
        HbmRole,
        PickedRole
    };
    /// A feature's status on a row's nodes. `Available` is a mode that they could reboot into, and `Partly` a static
    /// feature that only some of them have.
    enum class Mark : quint8 { Absent, Available, Active, Booting, Requested, Partly };
    Q_ENUM(Mark)

    explicit ModeTable(Selection& selection, QObject* parent = nullptr);

    void show(SnapshotPtr snapshot, const FeatureFilter& filter);
    /// Forgets the picked nodes and the open groups, which mean nothing in another cluster.
    void resetForNewCluster();

    [[nodiscard]] Mark markOf(const Bitset& nodes, const std::string& feature) const;
    /// Returns the nodes that pass the filter, including those in closed groups.
    [[nodiscard]] const Bitset& shown() const { return m_shownNodes; }
    /// Returns the picked nodes, without those that the filter hides.
    [[nodiscard]] Bitset picked() const { return m_pickedNodes & m_shownNodes; }
    [[nodiscard]] int currentRow() const { return rowOf(m_current); }

    /// Opens or closes a group. Closing a node's row closes its group.
    Q_INVOKABLE void setOpen(int row, bool isOpen);
    /// Handles a click on a row. Shift extends the picked range, and Ctrl toggles the row.
    Q_INVOKABLE void pick(int row, int modifiers);
    /// Handles an arrow key. With Ctrl, the current row moves and the picked rows stay.
    Q_INVOKABLE void moveTo(int row, int modifiers);
    Q_INVOKABLE void pickAll();
    Q_INVOKABLE void pickNone();
    /// Puts the picked nodes' host list on the clipboard.
    Q_INVOKABLE void copyPicked() const;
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
    struct Row {
        int group = 0;
        /// Bitset::none for the group's own row.
        int node = Bitset::none;
    };
    /// Identifies a row while the rows change: by its node, or else by its group's name.
    struct RowKey {
        QString group;
        int node = Bitset::none;
    };

    void updateColumns();
    [[nodiscard]] std::vector<Row> rowsOf(const std::vector<FeatureGroup>& groups) const;
    void updateRows();
    [[nodiscard]] bool hasRow(int row) const { return row >= 0 && row < std::ssize(m_rows); }
    [[nodiscard]] Bitset nodesOf(int row) const;
    [[nodiscard]] RowKey keyOf(int row) const { return {m_groups[m_rows[row].group].name(), m_rows[row].node}; }
    /// A node in a closed group gives the group's row. Returns -1 if the filter hides the row.
    [[nodiscard]] int rowOf(const RowKey& key) const;
    [[nodiscard]] QString countText(const Bitset& nodes) const;
    /// Picks the nodes of the window's selection.
    void followSelection();
    /// Sets the window's selection from the picked nodes.
    void updateSelection();

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    Words m_features;
    QVariantList m_columns;
    bool m_hasModes = false;
    bool m_hasHbm = false;
    std::vector<std::int64_t> m_hbmInUse;
    Bitset m_shownNodes;
    std::vector<FeatureGroup> m_groups;
    QSet<QString> m_openGroups;
    std::vector<Row> m_rows;

    Bitset m_pickedNodes;
    RowKey m_current;
    /// The row from which Shift extends the picked range.
    RowKey m_anchor;
    bool m_isUpdatingSelection = false;
    /// True if the window's selection has changed since the last snapshot. It is then followed again with the next
    /// snapshot, because it may be a job that only that snapshot contains.
    bool m_hasNewSelection = true;
};

} // namespace toroid
