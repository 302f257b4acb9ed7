// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QCoreApplication>
#include <QDateTime>

namespace toroid {

/// Formats the cluster's values as text in the user's language and locale.
class Wording {
    Q_DECLARE_TR_FUNCTIONS(Wording)

public:
    static QString number(std::int64_t value);
    static QString percent(double fraction);
    /// Shows at most the two largest units: `45 s`, `12 min`, `3 h 20 min`, `2 d 4 h`.
    static QString duration(Seconds duration);
    static QString moment(Time time);
    /// Returns an empty string if there is no time.
    static QString moment(std::optional<Time> time) { return time ? moment(*time) : QString(); }
    /// Unlike moment(), this includes the weekday, the year and the seconds.
    static QString fullMoment(Time time);
    static QDateTime dateTime(Time time) { return QDateTime::fromSecsSinceEpoch(unixSeconds(time)); }

    /// Formats a size, such as `512 c-nodes` or `4 nodes`.
    static QString size(std::int64_t computeNodes, const ClusterConfig& config);
    /// Formats an amount of load: in CPUs if jobs share nodes, and otherwise as size() does.
    static QString units(std::int64_t count, const ClusterConfig& config);
    /// These two take one of trackedResourcesOf(). They give `a100 GPUs`, and `12 of 64` or `3 TB of 8 TB`.
    static QString resource(std::string_view name, const ClusterConfig& config);
    static QString resourceShare(std::string_view name, std::int64_t used, std::int64_t total);
    /// Converts a text from outside src/gui, and gives the times in it the window's format. Those in commands stay.
    static QString withMoments(const std::string& text);
    static QString memory(std::int64_t megabytes);
    /// Formats the use of high-bandwidth memory, given in bytes: `8 GB of 16 GB`.
    static QString hbm(std::int64_t used, std::int64_t total);
    static QString watts(std::int64_t watts);
    static QString energy(std::int64_t joules);
    static QString frequency(std::int64_t kilohertz);
    static QString modeGroup(const ModeGroup& group);
    /// Says what a reservation holds: nodes, watts or both.
    static QString reserved(const Reservation& reservation, const ClusterConfig& config);
    /// Formats a part of a total: `3 of 8`.
    static QString share(std::int64_t used, std::int64_t total);
    /// Formats GRES or licences: `2 gpu:a100, 1 nic`, or with totals `2 of 4 gpu:a100`.
    static QString counts(const Counts& counts);
    static QString counts(const Counts& used, const Counts& total);
    /// Turns a lower-case message from outside src/gui into a sentence. An empty message stays empty.
    static QString sentence(const std::string& message);
    static QString list(const Words& words);
    /// Describes the first ten jobs, one per line, and counts the rest.
    static QString jobs(const std::vector<JobId>& ids, const ClusterState& cluster);
    /// Lists the first few job ids: `7, 9_2 and 3 more`.
    static QString jobLabels(const std::vector<const Job*>& jobs);
    /// Returns the heading for job sizes: `C-nodes` or `Nodes`.
    static QString sizeUnit(const ClusterConfig& config);
    static QString machine(const ClusterConfig& config);
    static QString policy(const ClusterConfig& config);
    static QString geometry(const Coordinate& extent, const ClusterConfig& config);
    static QString wiring(const Footprint& footprint);
    static QString connections(const Connections& connections);

    static QString state(JobState state);
    static QString state(NodeState state);
    static QString state(PartitionState state);
    static QString shortReason(const Job& job);
    /// Words a refusal by the emulator as a warning, for a live cluster where Slurm may decide otherwise.
    static QString expectedRefusal(const QString& message);
};

inline QString toQString(const std::string& text)
{
    return QString::fromStdString(text);
}

} // namespace toroid
