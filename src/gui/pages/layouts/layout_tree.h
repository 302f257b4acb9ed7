// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/pages/layouts/edit_preview.h"
#include "gui/session/selection.h"

#include <QtQml/qqmlregistration.h>

namespace toroid {

/// Holds what the tree, the treemap and the editor share: the layout, the search, the unfolded branches, the current
/// entity, and the entities that are marked because the selected job or a previewed edit concerns them.
class LayoutTree : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The window provides it")
    Q_PROPERTY(QString summary READ summary NOTIFY changed)
    Q_PROPERTY(QString headline READ headline NOTIFY changed)
    Q_PROPERTY(QVariantMap legend MEMBER m_legend NOTIFY legendChanged)
    /// How a branch totals the values below it: `Sum` or `Mean`. It is empty during a preview and for a key that holds
    /// text.
    Q_PROPERTY(QString total READ total NOTIFY changed)
    Q_PROPERTY(bool hasFoldedBranches READ hasFoldedBranches NOTIFY foldStateChanged)
    Q_PROPERTY(bool findsNothing READ findsNothing NOTIFY changed)

public:
    explicit LayoutTree(Selection& selection, QObject* parent = nullptr);

    /// The unfolded branches and the current entity are kept while the layout's name and structure stay the same.
    void show(LayoutContentPtr content);
    /// Shows the layout as the edit would leave it, with the changes marked. Null returns to the real one.
    void showPreview(EditPreviewPtr preview);
    /// Shows only the entities that match all the words, with their ancestors and descendants. A word is a part of a
    /// name or a type, or a host list.
    void search(const QString& text);
    /// Makes the next match current, wrapping at the end.
    void pickNextMatch();
    /// A hidden tree ignores the window's selection, and catches up when it is shown.
    void setHidden(bool isHidden);

    /// Returns the real layout, also during a preview. It is null before the first show().
    [[nodiscard]] const Layout* layout() const { return m_content ? &m_content->layout() : nullptr; }
    /// Returns what the pictures show. There must be a layout.
    [[nodiscard]] const LayoutContent& content() const { return m_preview ? *m_preview->content : *m_content; }
    [[nodiscard]] const EditPreview* preview() const { return m_preview.get(); }
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString headline() const;
    [[nodiscard]] QString total() const;
    /// Returns the entity's tooltip, as lines of plain text.
    [[nodiscard]] QString describe(int entity) const;
    /// Returns the entity's old and new value during a preview, or an empty string if it doesn't change.
    [[nodiscard]] QString changeOf(int entity) const;

    [[nodiscard]] bool findsNothing() const { return m_isSearching && m_matches.empty(); }
    [[nodiscard]] bool isMatch(int entity) const { return m_matches.contains(entity); }
    /// The entities that the search leaves out.
    [[nodiscard]] const Bitset& filteredOut() const { return m_filteredOut; }

    [[nodiscard]] const Bitset& marked() const { return m_marked; }
    /// True for a marked entity and for all that enclose one.
    [[nodiscard]] bool isOnMarkedPath(int entity) const { return m_markedPaths.contains(entity); }
    [[nodiscard]] bool isDimmed(int entity) const { return !m_marked.empty() && !isOnMarkedPath(entity); }

    [[nodiscard]] const Bitset& unfolded() const { return m_isSearching ? m_unfoldedInSearch : m_unfolded; }
    [[nodiscard]] bool hasFoldedBranches() const;
    void setUnfolded(int entity, bool isUnfolded);
    Q_INVOKABLE void unfoldAll();
    /// Returns to the initial folds: the upper levels are unfolded, down to where a column would have too many
    /// branches.
    Q_INVOKABLE void resetFolds();

    [[nodiscard]] int current() const { return m_current; }
    /// Makes the entity current and unfolds its ancestors. If it is a node, it also becomes the window's selection.
    void pickEntity(int entity);
    Q_INVOKABLE void clearSelection() { m_selection.clear(); }

signals:
    /// Emitted when the entities or their hierarchy have changed.
    void structureChanged();
    /// Emitted when a search or a preview has begun, changed or ended, or all folds have been set anew.
    void arrangementChanged();
    /// Emitted when single branches have been folded or unfolded.
    void foldsChanged();
    /// Emitted with structureChanged(), arrangementChanged() and foldsChanged().
    void foldStateChanged();
    /// Emitted when the values, the colours, the marks or the search may have changed.
    void changed();
    void legendChanged();
    void currentChanged();
    /// Asks the picture to bring the entity into view.
    void scrollRequested(int entity);
    /// QML emits this when the user chooses `Sum` or `Mean`. The page then makes a new LayoutContent.
    void totalChosen(const QString& name);

private:
    void findMatches();
    void updateMarks();
    void updateLegend();
    void unfoldUpperLevels();
    void reveal(int entity);
    void followSelection();
    [[nodiscard]] const Job* selectedJob() const;
    [[nodiscard]] Bitset& editableUnfolded() { return m_isSearching ? m_unfoldedInSearch : m_unfolded; }

    Selection& m_selection;
    LayoutContentPtr m_content;
    EditPreviewPtr m_preview;
    QVariantMap m_legend;
    bool m_isHidden = false;
    bool m_hasMissedSelection = false;
    int m_current = 0;
    Bitset m_marked;
    Bitset m_markedPaths;
    Bitset m_unfolded;

    std::string m_searchText;
    bool m_isSearching = false;
    Bitset m_matches;
    Bitset m_filteredOut;
    /// The branches that are unfolded during a search. `m_unfolded` is left alone, and applies again when the search
    /// ends.
    Bitset m_unfoldedInSearch;
};

} // namespace toroid
