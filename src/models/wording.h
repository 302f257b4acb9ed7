// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QCoreApplication>
#include <QDateTime>

namespace toroid {

/// How the window puts the cluster's values into words, in the user's language and locale.
class Wording {
    Q_DECLARE_TR_FUNCTIONS(Wording)

public:
    static QString number(std::int64_t value);
    static QString percent(double share);
    /// Its two largest units: `45 s`, `12 min`, `3 h 20 min`, `2 d 4 h`.
    static QString duration(Seconds duration);
    static QString moment(Time time);
    static QString fullMoment(Time time);
    static QDateTime dateTime(Time time) { return QDateTime::fromSecsSinceEpoch(unixSeconds(time)); }

    /// `512 c-nodes` or `4 nodes`.
    static QString size(std::int64_t computeNodes, const ClusterConfig& config);
    static QString sizeUnit(const ClusterConfig& config);
    static QString machine(const ClusterConfig& config);
    static QString policy(const ClusterConfig& config);
    static QString geometry(const Coordinate& extent);
    static QString connections(const Connections& connections);

    static QString state(JobState state);
    static QString state(NodeState state);
    static QString shortReason(WaitReason reason);
    static QString whyWaiting(const Job& job, const ClusterState& state);
};

inline QString toQString(const std::string& text)
{
    return QString::fromStdString(text);
}

} // namespace toroid
