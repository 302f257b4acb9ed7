// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

#include <QStringList>

/// These functions list the values for the forms' drop-down boxes, in Slurm's syntax. A list is empty if the cluster
/// lacks the feature.
namespace toroid::choices {

QStringList partitions(const ClusterState& state);
QStringList reservations(const ClusterState& state);
/// These two list what `user` may use, or everything if `user` is empty.
QStringList accounts(const ClusterState& state, const std::string& user);
QStringList qos(const ClusterState& state, const std::string& user);
/// Lists dependencies on the user's newest unfinished jobs.
QStringList dependencies(const ClusterState& state, const std::string& user);

/// Lists the block sizes on a torus, and powers of two elsewhere.
QStringList sizes(const ClusterConfig& config);
QStringList cpuCounts(const ClusterConfig& config);
QStringList memory(const ClusterConfig& config);
QStringList features(const ClusterConfig& config);
/// Lists the pairs of KNL modes, such as `flat,quad`, and then every single mode.
QStringList modes(const ClusterConfig& config);
QStringList hbm(const ClusterConfig& config);
/// Leaves out KNL high-bandwidth memory, which hbm() lists.
QStringList gres(const ClusterConfig& config);
/// Lists frequencies in kHz, as --cpu-freq takes them.
QStringList frequencies(const ClusterState& state);
QStringList licences(const ClusterConfig& config);
/// Lists the possible shapes of a block. `size` is a value for sbatch's --nodes.
QStringList geometries(const ClusterConfig& config, const QString& size);

QStringList timeLimits();
QStringList beginTimes();

} // namespace toroid::choices
