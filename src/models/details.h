// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/job_record.h"

#include <QColor>
#include <QCoreApplication>

namespace toroid {

/// What the inspector says about one thing. All of it is plain text.
struct Details {
    Q_DECLARE_TR_FUNCTIONS(Details)

public:
    QString title;
    QString subtitle;
    QString state;
    QColor stateColour;
    /// Why it waits, or what to do next.
    QString note;
    /// The share of its time limit that a running job has used.
    std::optional<double> progress;
    QList<std::pair<QString, QString>> facts;

    static Details ofCluster(const ClusterState& state);
    static Details ofJob(const Job& job, const ClusterState& state);
    static Details ofRecord(const JobRecord& record, const ClusterState& state);
    static Details ofAbsentJob(JobId id);
    static Details ofNode(int node, const ClusterState& state);

private:
    /// Leaves out a fact without a value.
    void add(const QString& name, const QString& value);
};

} // namespace toroid
