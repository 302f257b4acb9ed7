// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/command.h"

#include <QCoreApplication>
#include <QStringList>

namespace toroid {

/// Describes a CommandDialog's fields, and how their values become a command line.
struct CommandForm {
    Q_DECLARE_TR_FUNCTIONS(CommandForm)

public:
    struct Field {
        /// The prefix of the value, such as `TimeLimit=`. The values of adjacent fields with the same key are joined:
        /// `Features=flat,quad`.
        QString key;
        QString label;
        QString value;
        QStringList choices;
        QString hint;
        /// A required field is always sent. Any other field is sent only if the user changes it.
        bool required = false;
        /// If set, the value is also sent with this key.
        QString additionalKey;
        /// The value to send if the user clears the field. If unset, the field must be filled in, because Slurm reads
        /// most empty values as a number: 0 for a priority, and 1 for MaxNodes.
        std::optional<QString> valueIfCleared;
        /// If set, a cleared field sends the value of the field that has this key.
        QString fallbackFieldKey;
        /// If true, a single count N is sent as N-N, because Slurm 22.05 otherwise keeps the old maximum.
        bool isRange = false;
        /// The key of a field that this one replaces, as memory per CPU replaces memory per node. Typing in either
        /// clears the other.
        QString rivalFieldKey;
        /// The title of the section that shows the field. A form with several sections shows one at a time.
        QString section;

        /// If true, each item that the user has deleted is sent as `NAME=-1`, because sacctmgr would keep it.
        bool isTresList = false;

        /// Returns a copy that may be cleared, and then sends `clearedValue`.
        [[nodiscard]] Field clearable(const QString& clearedValue = QString()) const;
    };

    QString title;
    QString explanation;
    /// The text of the OK button.
    QString verb;
    Words command;
    std::vector<Field> fields;
    /// The words that follow the fields on the command line.
    Words trailingWords;

    /// Returns the field that says why something is taken out of service.
    static Field reasonField();

    static CommandForm editJob(const Job& job, const ClusterState& state, bool isAdministrator);
    /// Slurm sets the throttle only for a whole array, so editJob() has no field for it.
    static CommandForm throttleArray(const ArrayTask& task);
    static CommandForm signalJobs(const Words& labels);
    /// `action` must be Drain, Down, Fail or Idle.
    static CommandForm changeNodes(const Bitset& nodes, NodeAction action, const ClusterState& state);
    static CommandForm editNodes(const Bitset& nodes, const ClusterState& state);
    static CommandForm createPartition(const ClusterState& state, bool isLive);
    static CommandForm editPartition(const Partition& partition, const ClusterState& state, bool isLive);
    static CommandForm removePartition(const Partition& partition);

    static CommandForm rebootNodes(const Bitset& nodes, const ClusterState& state);
    static CommandForm changeModes(const Bitset& nodes, const ClusterState& state);
    /// Returns a field for each mode group that has a mode which all the nodes offer.
    static std::vector<Field> modeFields(const Bitset& nodes, const ClusterState& state);
    /// The state must have a power model.
    static CommandForm setPowerCap(const ClusterState& state);
};

} // namespace toroid
