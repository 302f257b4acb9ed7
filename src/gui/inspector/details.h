// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/job_record.h"
#include "forecast/explanation.h"

#include <QColor>
#include <QCoreApplication>

namespace toroid {

/// What the inspector says about one thing. All of it is plain text.
struct Details {
    Q_DECLARE_TR_FUNCTIONS(Details)

public:
    /// Leads to a job or, without one, to a reservation.
    struct Link {
        QString text;
        std::optional<JobId> job;
        std::string reservation;
    };

    QString title;
    QString subtitle;
    QString state;
    QColor stateColour;
    /// Why it waits, or what to do next.
    QString note;
    /// The share of its time limit that a running job has used.
    std::optional<double> progress;
    /// What would start a waiting job sooner.
    QString advice;
    QString linksTitle;
    QList<Link> links;
    QList<std::pair<QString, QString>> facts;

    static Details ofCluster(const ClusterState& state);
    static Details ofJob(const Job& job, const ClusterState& state);
    static Details ofRecord(const JobRecord& record, const ClusterState& state);
    static Details ofAbsentJob(const JobReference& reference);
    static Details ofNode(int node, const ClusterState& state);
    static Details ofPartition(const Partition& partition, const ClusterState& state);
    static Details ofReservation(const Reservation& reservation, const ClusterState& state);

    static Details ofBlock(const Block& block, const ClusterState& state);
    static Details ofArea(const Places& area, const ClusterState& state);

    /// Completes the details of a waiting job.
    void addExplanation(const Explanation& explanation, const ClusterState& cluster);

private:
    void linkJobs(const std::vector<JobId>& ids, const ClusterState& cluster);
    void addHosts(const std::string& hostList, const ClusterConfig& config);
    /// The latest few.
    void addSteps(const std::vector<Step>& steps, Time now);
    void addPowerUse(const JobRecord& record, Time now);
    void addBoot(const Job& job, const ClusterState& cluster);
    void addNodeActivity(int node, const ClusterState& cluster);

    /// Leaves out a fact without a value.
    void add(const QString& name, const QString& value);
};

} // namespace toroid
