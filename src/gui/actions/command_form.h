// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"
#include "cluster/command.h"

#include <QCoreApplication>
#include <QStringList>

namespace toroid {

/// What a CommandDialog asks, and how the answers make a command line.
struct CommandForm {
    Q_DECLARE_TR_FUNCTIONS(CommandForm)

public:
    struct Field {
        /// What goes before the value, such as `TimeLimit=`. Neighbours with the same key make one list.
        QString key;
        QString label;
        QString value;
        QStringList choices;
        QString hint;
        /// Other fields join the command only once they are changed.
        bool required = false;
        /// Another key that gets the same value.
        QString secondKey;
        /// What is sent for a field that has been emptied. Without this it must be filled in, as Slurm reads most
        /// empty values as some number: 0 for a priority, and 1 for the largest job.
        std::optional<QString> whenEmpty;
        /// Or the key of the field whose text is sent instead.
        QString whenEmptyAs;
        /// A single count is sent as a range, as Slurm 22.05 otherwise keeps the old maximum.
        bool isRange = false;

        [[nodiscard]] Field orEmpty(const QString& sent = QString()) const;
    };

    QString title;
    QString explanation;
    QString verb;
    Words command;
    std::vector<Field> fields;
    /// What follows the fields.
    Words ending;

    static CommandForm editJob(const Job& job, const ClusterState& state, bool administrator);
    /// Slurm takes this only for the array as a whole, so it is no field of editJob().
    static CommandForm throttleArray(const ArrayTask& task);
    static CommandForm signalJobs(const Words& labels);
    /// Drain, Down or Idle.
    static CommandForm changeNodes(const Bitset& nodes, NodeAction action, const ClusterState& state);
    static CommandForm editNodes(const Bitset& nodes, const ClusterState& state);
    static CommandForm createPartition(const ClusterState& state);
    static CommandForm editPartition(const Partition& partition, const ClusterState& state);
    static CommandForm removePartition(const Partition& partition);

    static CommandForm rebootNodes(const Bitset& nodes, const ClusterState& state);
    static CommandForm changeModes(const Bitset& nodes, const ClusterState& state);
    /// One for each group of which all the nodes offer a mode.
    static std::vector<Field> modeFields(const Bitset& nodes, const ClusterState& state);
    /// The state must have a power model.
    static CommandForm setPowerCap(const ClusterState& state);

private:
    static std::vector<Field> partitionFields(const Partition& partition, const ClusterState& state);
};

} // namespace toroid
