// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QCoreApplication>

namespace toroid {

/// What to tell a user of their own jobs. All of it is plain text.
struct JobNotice {
    Q_DECLARE_TR_FUNCTIONS(JobNotice)

public:
    QString title;
    QString text;

    /// One for the jobs that have started between two states, and one for those that have ended.
    static QList<JobNotice> between(const ClusterState& before, const ClusterState& after, const std::string& user);
};

} // namespace toroid
