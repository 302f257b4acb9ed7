// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/job_record.h"
#include "forecast/explanation.h"

#include <QColor>
#include <QCoreApplication>

namespace toroid {

/// Holds what the inspector shows about the selected item. All strings are plain text.
struct Details {
    Q_DECLARE_TR_FUNCTIONS(Details)

public:
    /// Only one of `job`, `reservation` and `frontEnd` is set. Clicking the link selects it.
    struct Link {
        QString text;
        std::optional<JobId> job;
        std::string reservation;
        std::string frontEnd;
    };

    QString title;
    QString subtitle;
    QString state;
    QColor stateColour;
    /// A remark under the title, such as why a job is pending or why a node is down.
    QString note;
    /// The fraction of its time limit that a running job has used.
    std::optional<double> progress;
    /// Suggestions that would let a pending job start sooner.
    QString advice;
    QString linksTitle;
    QList<Link> links;
    /// The rows of the table, as name and value.
    QList<std::pair<QString, QString>> facts;

    static Details ofJobs(const std::vector<JobId>& ids, const ClusterState& state);
    static Details ofNodes(const Bitset& nodes, const ClusterState& state);
    static Details ofJob(const Job& job, const ClusterState& state);
    static Details ofRecord(const JobRecord& record, const ClusterState& state);
    /// For a job that neither `state` nor the history up to it has. `present` is the state at the history's end.
    static Details ofJobWithoutRecord(const JobReference& reference, const ClusterState& state,
                                      const ClusterState& present);
    static Details ofNode(int node, const ClusterState& state);
    static Details ofPartition(const Partition& partition, const ClusterState& state);
    static Details ofReservation(const Reservation& reservation, const ClusterState& state);
    static Details ofFrontEnd(const std::string& name, const ClusterState& state);

    static Details ofBlock(const Block& block, const ClusterState& state);
    static Details ofArea(const Places& area, const ClusterState& state);

    /// Adds the reason, advice and expected start of a pending job.
    void addExplanation(const Explanation& explanation, const ClusterState& cluster);

private:
    /// Sets the heading of the links, and links to the first few of these jobs.
    void linkJobs(const QString& heading, const std::vector<JobId>& ids, const ClusterState& cluster);
    void addHostList(const std::string& hostList, const ClusterConfig& config);
    /// Adds the last few steps.
    void addSteps(const std::vector<Step>& steps, Time now);
    /// Adds what the job asked for beyond its size.
    void addJobRequest(const JobRequest& request);
    void addJobModes(const Job& job, const ClusterState& cluster);
    void addJobBoot(const Job& job, const ClusterState& cluster);
    void addJobPower(const JobRecord& record, Time now);
    void addNodeFeatures(int node, const ClusterState& cluster);
    void addNodeBoot(int node, const ClusterState& cluster);
    void addNodePower(int node, const ClusterState& cluster);

    /// Adds a row to the table, unless `value` is empty.
    void add(const QString& name, const QString& value);
};

} // namespace toroid
