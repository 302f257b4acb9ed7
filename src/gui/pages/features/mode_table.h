// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/stable_list_model.h"
#include "gui/session/selection.h"
#include "gui/session/snapshot.h"

#include <QPointF>
#include <QtQml/qqmlregistration.h>

namespace toroid {

/// A row for each node that passes the filter, with a mark for each mode. Any number of rows may be picked; the one
/// picked last is the window's selection.
class ModeTable : public StableListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    /// One for each mode: its `name`, and on the first of a group also the `group` and its `span` in columns.
    Q_PROPERTY(QVariantList columns MEMBER m_columns NOTIFY columnsChanged)
    Q_PROPERTY(bool hasHbm MEMBER m_hasHbm NOTIFY columnsChanged)
    Q_PROPERTY(QString longestName MEMBER m_longestName NOTIFY columnsChanged)
    /// Where the keyboard is; -1 for nowhere.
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
    enum class Mark : std::uint8_t { Absent, Available, Active, Arriving, Requested };
    Q_ENUM(Mark)
    enum class Scope : std::uint8_t { All, Changing, PoweredDown };

    struct Filter {
        Scope scope = Scope::All;
        /// Each must be one of the node's active features, or else be part of its name or state.
        QStringList words;
        std::optional<Bitset> nodes;
    };

    explicit ModeTable(Selection& selection, QObject* parent = nullptr);

    void show(SnapshotPtr snapshot, const Filter& filter);

    [[nodiscard]] Mark markOf(int node, const std::string& mode) const;
    /// Those that the filter hides are left out.
    [[nodiscard]] Bitset picked() const { return m_picked & m_shown; }
    [[nodiscard]] int currentRow() const { return rowOf(m_current); }

    /// As in any table: Shift extends, and Ctrl toggles.
    Q_INVOKABLE void pick(int row, int modifiers);
    /// For the arrow keys, where Ctrl moves without picking.
    Q_INVOKABLE void moveTo(int row, int modifiers);
    Q_INVOKABLE void pickAll();
    Q_INVOKABLE void pickNone();
    /// Picks the row too, unless it is picked already.
    Q_INVOKABLE void askForMenu(int row, QPointF point);
    Q_INVOKABLE void activate() { emit activated(); }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    void columnsChanged();
    void pickChanged();
    void rowWanted(int row);
    void menuWanted(QPointF point);
    void activated();

private:
    void nameColumns();
    [[nodiscard]] int rowOf(int node) const;
    [[nodiscard]] QString hbmText(int node) const;
    void followSelection();
    void publishPick();

    Selection& m_selection;
    SnapshotPtr m_snapshot;
    Words m_modes;
    QVariantList m_columns;
    bool m_hasHbm = false;
    QString m_longestName;
    std::vector<std::int64_t> m_hbmInUse;
    Bitset m_shown;
    std::vector<int> m_nodes;

    Bitset m_picked;
    /// Nodes rather than rows, which the filter moves.
    int m_current = Bitset::none;
    int m_anchor = Bitset::none;
    bool m_isPublishing = false;
    /// The selection has changed since the last snapshot, and may be of a job that only the next one knows.
    bool m_isBehind = true;
};

} // namespace toroid
