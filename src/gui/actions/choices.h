// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QStringList>

/// What forms offer, spelt as Slurm's commands take it. A list is empty if the cluster has no such thing.
namespace toroid::choices {

QStringList partitions(const ClusterState& state);
QStringList reservations(const ClusterState& state);
/// An empty `user` stands for anyone.
QStringList accounts(const ClusterState& state, const std::string& user);
QStringList qos(const ClusterState& state, const std::string& user);
/// On the user's latest jobs that haven't ended.
QStringList dependencies(const ClusterState& state, const std::string& user);

/// Every size that a block has, or the powers of two where any size goes.
QStringList sizes(const ClusterConfig& config);
QStringList cpuCounts(const ClusterConfig& config);
QStringList memory(const ClusterConfig& config);
QStringList features(const ClusterConfig& config);
/// Each of a KNL's pairs, such as `flat,quad`, and then each mode by itself.
QStringList modes(const ClusterConfig& config);
QStringList hbm(const ClusterConfig& config);
/// Without a KNL's HBM.
QStringList gres(const ClusterConfig& config);
/// In kHz, as --cpu-freq takes them.
QStringList frequencies(const ClusterState& state);
QStringList licences(const ClusterConfig& config);
/// The shapes of a block of `size`, which is as sbatch's --nodes takes it.
QStringList geometries(const ClusterConfig& config, const QString& size);

QStringList timeLimits();
QStringList beginTimes();

} // namespace toroid::choices
