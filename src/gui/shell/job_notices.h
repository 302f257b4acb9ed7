// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QCoreApplication>

namespace toroid {

/// A desktop notification about the user's own jobs, in plain text.
struct JobNotice {
    Q_DECLARE_TR_FUNCTIONS(JobNotice)

public:
    QString title;
    QString text;

    /// Returns up to two notices: one for the jobs that started between the two states, and one for those that ended.
    static QList<JobNotice> between(const ClusterState& before, const ClusterState& after, const std::string& user);
};

} // namespace toroid
