// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "cluster/cluster_state.h"
#include "gui/pages/layouts/layout_colouring.h"

namespace toroid {

/// One layout at one moment, with the colours, totals and maxima that the tree and the treemap draw. Computing them
/// visits every entity, so construct this off the GUI thread.
class LayoutContent {
    Q_DECLARE_TR_FUNCTIONS(LayoutContent)

public:
    /// What the user has chosen for a layout. A choice that is missing, or no longer possible, gets a default.
    struct Choice {
        /// An empty key colours by type.
        std::optional<QString> key;
        std::optional<LayoutColouring::Total> total;
    };

    /// The entities that are equally far from the roots. The tree draws them in one column.
    struct Level {
        /// Each is -1 if the level has no branch, or no leaf.
        int branchWithLongestName = -1;
        int leafWithLongestName = -1;
        double largestAmount = 0;
    };

    /// Takes the pool's first layout if none has the name.
    LayoutContent(ClusterState state, std::shared_ptr<const EntityPool> pool, const std::string& layoutName,
                  const Choice& choice);

    [[nodiscard]] const ClusterState& state() const { return m_state; }
    [[nodiscard]] const std::shared_ptr<const EntityPool>& pool() const { return m_pool; }
    [[nodiscard]] const Layout& layout() const { return *m_layout; }
    [[nodiscard]] const QStringList& keys() const { return m_keys; }
    [[nodiscard]] const QString& key() const { return m_key; }
    [[nodiscard]] LayoutColouring::Total total() const { return m_total; }
    [[nodiscard]] const LayoutColouring& colouring() const { return m_colouring; }
    [[nodiscard]] const std::vector<Level>& levels() const { return m_levels; }
    [[nodiscard]] bool hasLinks() const { return m_hasLinks; }

    /// Returns the entity's LayoutColouring::amountOf() as a share of the largest on its level.
    [[nodiscard]] double shareOfLargest(int entity) const;
    /// True for the branches that have the largest amount on their level, unless most branches of that level tie for
    /// it.
    [[nodiscard]] bool isLargest(int entity) const { return m_largestBranches.contains(entity); }
    /// Names the largest branches of the upper levels. It is empty if none stands out.
    [[nodiscard]] const QString& headline() const { return m_headline; }

private:
    void measureLevels();
    void findLargestBranches();
    [[nodiscard]] QString describeLargest(const std::vector<int>& branches) const;

    ClusterState m_state;
    std::shared_ptr<const EntityPool> m_pool;
    const Layout* m_layout;
    QStringList m_keys;
    QString m_key;
    LayoutColouring::Total m_total;
    LayoutColouring m_colouring;
    std::vector<Level> m_levels;
    Bitset m_largestBranches;
    QString m_headline;
    bool m_hasLinks = false;
};

using LayoutContentPtr = std::shared_ptr<const LayoutContent>;

} // namespace toroid
