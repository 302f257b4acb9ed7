// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QColor>

namespace toroid {

/// Gives the users, accounts or partitions that hold the most of the cluster a colour each. The rest share one. An
/// owner keeps its colour for as long as it stays among the largest.
class OwnerColours {
public:
    using OwnerOf = const std::string& (*)(const Job&);

    /// A null `ownerOf` clears all.
    void update(const ClusterState& state, OwnerOf ownerOf);

    [[nodiscard]] QColor of(const Job& job) const;
    /// The largest comes first. An empty name stands for the rest.
    [[nodiscard]] const std::vector<std::pair<std::string, QColor>>& legend() const { return m_legend; }

private:
    OwnerOf m_ownerOf = nullptr;
    /// The owner of each colour of the palette.
    std::vector<std::optional<std::string>> m_owners;
    std::vector<std::pair<std::string, QColor>> m_legend;
};

} // namespace toroid
