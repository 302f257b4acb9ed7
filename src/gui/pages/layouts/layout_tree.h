// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/kit/stable_list_model.h"
#include "gui/pages/layouts/layout_colouring.h"
#include "gui/session/selection.h"

#include <QtQml/qqmlregistration.h>

#include <set>

namespace toroid {

/// Shows one layout as the rows of a tree. It also holds what the tree, the treemap and the editor share: the colours,
/// the search and the current entity. An entity has a row under each of its parents.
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

    /// All layouts at one moment, and the configuration whose nodes their entities may name.
    struct Source {
        std::shared_ptr<const EntityPool> pool;
        std::shared_ptr<const ClusterConfig> config;
    };

    explicit LayoutTree(Selection& selection, QObject* parent = nullptr);

    /// `layout` must be in the source's pool. The expanded rows and the current entity are kept while its name and
    /// structure stay the same.
    void show(Source source, const Layout& layout, const QString& key);
    /// Shows only the entities whose name or type contains all the words, with their ancestors and descendants.
    void search(const QString& text);
    /// Makes the next match current, wrapping at the end.
    void pickNextMatch();

    /// Returns null before the first show().
    [[nodiscard]] const Layout* layout() const { return m_layout; }
    [[nodiscard]] const LayoutColouring& colouring() const { return m_colouring; }
    [[nodiscard]] QString summary() const;
    /// Returns the entity's tooltip, as lines of plain text.
    [[nodiscard]] QString describe(int entity) const;
    /// True if a search is active and matches neither the entity nor its ancestors or descendants.
    [[nodiscard]] bool isFilteredOut(int entity) const;

    [[nodiscard]] int current() const { return m_currentLink.second; }
    [[nodiscard]] int currentRow() const;
    /// Makes the entity current and expands its ancestors. If it is a node, it also becomes the window's selection.
    void pickEntity(int entity);

    Q_INVOKABLE void pick(int row);
    Q_INVOKABLE void toggle(int row);
    /// stepOut() collapses the current row or goes to its parent. stepIn() expands it or goes to its first child.
    Q_INVOKABLE void stepOut();
    Q_INVOKABLE void stepIn();
    /// Called for Enter and a double click.
    Q_INVOKABLE void activate() { emit activated(current()); }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QHash<int, QByteArray> roleNames() const override;

signals:
    /// Emitted when the entities or their hierarchy have changed.
    void structureChanged();
    /// Emitted when the values, the colours or the search may have changed.
    void changed();
    void legendChanged();
    void currentChanged();
    void scrollRequested(int row);
    void activated(int entity);

private:
    /// A (parent, entity) pair. The root's parent is -1.
    using Link = std::pair<int, int>;

    struct Row {
        Link link;
        int depth = 0;
        bool isExpanded = false;
    };

    void recolour();
    void findMatches();
    [[nodiscard]] std::vector<Row> makeRows() const;
    void rebuildRows();
    void reveal(int entity);
    void updateSelection();
    void followSelection();

    Selection& m_selection;
    Source m_source;
    const Layout* m_layout = nullptr;
    QString m_key;
    LayoutColouring m_colouring;
    QVariantMap m_legend;

    QStringList m_searchWords;
    Bitset m_matches;
    Bitset m_matchAncestors;
    Bitset m_matchDescendants;

    std::set<Link> m_expandedLinks;
    /// The rows that the user has toggled during this search. The search itself expands the paths to its matches.
    std::set<Link> m_linksToggledInSearch;
    std::vector<Row> m_rows;
    Link m_currentLink{-1, Layout::root};
};

} // namespace toroid
