// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QCoreApplication>

#include <set>

namespace toroid {

/// One result of the search box in the header.
struct SearchHit {
    Q_DECLARE_TR_FUNCTIONS(SearchHit)

public:
    enum class Kind : std::uint8_t { Job, Nodes, User, Partition, Reservation, FrontEnd };

    Kind kind = Kind::Job;
    /// A job's label, a host list, or the name of a user, partition, reservation or front end.
    std::string name;
    /// The line that the list of results shows.
    QString text;

    /// Returns the exact matches, then a few partial matches of each kind. Case is ignored.
    static std::vector<SearchHit> find(const QString& text, const ClusterState& state);
};

/// Returns the users who have a job or an association.
std::set<std::string> knownUsers(const ClusterState& state);

} // namespace toroid
