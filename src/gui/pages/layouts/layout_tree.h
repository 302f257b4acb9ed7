// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/stable_list_model.h"
#include "gui/pages/layouts/layout_colouring.h"
#include "gui/session/selection.h"

#include <QtQml/qqmlregistration.h>

#include <set>

namespace toroid {

/// One layout as the rows of a tree, with all that the tree, the treemap and the editor share: the colours, the search
/// and the current entity. An entity has a row under each of its parents.
class LayoutTree : public StableListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(QString summary READ summary NOTIFY changed)
    Q_PROPERTY(QVariantMap legend MEMBER m_legend NOTIFY legendChanged)
    Q_PROPERTY(int currentRow READ currentRow NOTIFY currentChanged)

public:
    enum Role : std::uint16_t {
        NameRole = Qt::UserRole,
        DepthRole,
        BranchRole,
        ExpandedRole,
        ParentCountRole,
        ValueRole,
        ColourRole,
        MatchRole
    };

    /// All layouts of one moment, and the nodes that their entities may stand for.
    struct Source {
        std::shared_ptr<const EntityPool> pool;
        std::shared_ptr<const ClusterConfig> config;
    };

    explicit LayoutTree(Selection& selection, QObject* parent = nullptr);

    /// `layout` is one of the pool's. While it keeps its name, so do the open rows and the current entity.
    void show(Source source, const Layout& layout, const QString& key);
    /// Keeps the entities whose name or type has all the words, and those above them.
    void search(const QString& text);
    /// Goes round.
    void pickNextMatch();

    /// Null until one is shown.
    [[nodiscard]] const Layout* layout() const { return m_layout; }
    [[nodiscard]] const LayoutColouring& colouring() const { return m_colouring; }
    [[nodiscard]] QString summary() const;
    /// Lines of plain text.
    [[nodiscard]] QString describe(int entity) const;
    /// Whether a search is on, and has found neither the entity nor anything above or below it.
    [[nodiscard]] bool isPassedOver(int entity) const;

    [[nodiscard]] int current() const { return m_current.second; }
    [[nodiscard]] int currentRow() const;
    /// Opens the rows above the entity. If it is a node, the window selects it.
    void pickEntity(int entity);

    Q_INVOKABLE void pick(int row);
    Q_INVOKABLE void toggle(int row);
    /// Left closes the current row or goes to its parent; Right opens it or goes to its first child.
    Q_INVOKABLE void stepOut();
    Q_INVOKABLE void stepIn();
    /// For Enter and a double click.
    Q_INVOKABLE void activate() { emit activated(current()); }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    /// The entities are others than before.
    void reshaped();
    /// Their values or colours, or the search, may have changed.
    void changed();
    void legendChanged();
    void currentChanged();
    void rowWanted(int row);
    void activated(int entity);

private:
    /// An entity's parent, or -1 for the root, and the entity.
    using Link = std::pair<int, int>;

    struct Row {
        Link link;
        int depth = 0;
        bool isExpanded = false;
    };

    void recolour();
    void findMatches();
    [[nodiscard]] std::vector<Row> makeRows() const;
    void listRows();
    void reveal(int entity);
    void publishCurrent();
    void followSelection();

    Selection& m_selection;
    Source m_source;
    const Layout* m_layout = nullptr;
    QString m_key;
    LayoutColouring m_colouring;
    QVariantMap m_legend;

    QStringList m_words;
    Bitset m_matches;
    Bitset m_aboveMatches;
    Bitset m_belowMatches;

    std::set<Link> m_expanded;
    /// What the user has toggled during this search, which opens the way to its matches by itself.
    std::set<Link> m_toggledInSearch;
    std::vector<Row> m_rows;
    Link m_current{-1, Layout::root};
};

} // namespace toroid
