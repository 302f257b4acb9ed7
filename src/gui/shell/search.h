// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QCoreApplication>

namespace toroid {

/// Something that the top bar's search has found.
struct SearchHit {
    Q_DECLARE_TR_FUNCTIONS(SearchHit)

public:
    enum class Kind : std::uint8_t { Job, Nodes, User, Partition, Reservation };

    Kind kind = Kind::Job;
    /// A job's label, a host list, or a name.
    std::string name;
    QString text;

    /// A few of each kind whose names contain the text, ignoring case; exact matches come first.
    static std::vector<SearchHit> find(const QString& text, const ClusterState& state);
};

} // namespace toroid
