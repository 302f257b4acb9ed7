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
/// Lists the node counts of the placements that topology.yaml allows, if the partition's topology is a torus.
QStringList boxSizes(const Partition& partition, const ClusterConfig& config);
/// The functions that take `nodes` list what at least one of those nodes has.
QStringList cpuCounts(const ClusterConfig& config, const Bitset& nodes);
QStringList memory(const ClusterConfig& config, const Bitset& nodes);
QStringList tmpDisk(const ClusterConfig& config, const Bitset& nodes);
QStringList features(const ClusterConfig& config, const Bitset& nodes);
/// Lists the pairs of KNL modes, such as `flat,quad`, and then every single mode.
QStringList modes(const ClusterConfig& config);
QStringList hbm(const ClusterConfig& config);
/// Leaves out KNL high-bandwidth memory, which hbm() lists.
QStringList gres(const ClusterConfig& config, const Bitset& nodes);
/// Lists numbers of GPUs for a whole job, as --gpus takes them: first without a type, such as `2`, and then with each
/// type, such as `a100:2`.
QStringList gpus(const ClusterConfig& config, const Bitset& nodes);
/// Lists frequencies in kHz, and then their whole range, as --cpu-freq takes them.
QStringList frequencies(const ClusterState& state);
QStringList licences(const ClusterConfig& config);
/// Lists the possible shapes of a block. `size` is a value for sbatch's --nodes.
QStringList geometries(const ClusterConfig& config, const QString& size);
/// Lists the mloader images that `user` may boot, with the default first. It is empty if only one is allowed.
QStringList mloaderImages(const ClusterConfig& config, const std::string& user);
/// Lists limits for --switches. It is empty unless some tree has several leaf switches.
QStringList switchCounts(const ClusterConfig& config);
/// Lists waits for --switches, up to max_switch_wait.
QStringList switchWaits(const ClusterConfig& config);
/// Lists common values of --network that the cluster's adapters can serve.
QStringList networks(const ClusterConfig& config);

/// Lists round time limits below `maximum`, and then `maximum` itself unless it is unlimited.
QStringList timeLimits(Seconds maximum = unlimited);
QStringList beginTimes();

} // namespace toroid::choices
