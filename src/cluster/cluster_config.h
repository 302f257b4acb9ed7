// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/node.h"
#include "cluster/partition.h"
#include "cluster/torus.h"

namespace toroid {

/// `Slurm` follows the configuration's intervals, depths and limits. The textbook policies react at every event.
enum class Policy : std::uint8_t { Slurm = 0, Fcfs = 1, Easy = 2, Conservative = 3 };

constexpr auto policies = std::to_array<Keyword<Policy>>({
    {Policy::Fcfs, "fcfs"},
    {Policy::Easy, "easy"},
    {Policy::Conservative, "conservative"},
    {Policy::Slurm, "slurm"},
});

/// SchedulerType and SchedulerParameters, with Slurm's defaults. A count of 0 means no limit.
struct SchedulerConfig {
    Policy policy = Policy::Slurm;
    bool backfill = true;
    bool defer = false;
    int quickDepth = 100;
    Seconds mainInterval{60};
    int mainMaxStarts = 0;
    Seconds backfillInterval{30};
    Seconds backfillWindow = std::chrono::days(1);
    Seconds backfillResolution{60};
    int backfillDepth = 500;
    int backfillMaxStarts = 0;
};

/// bluegene.conf, and the shape that the midplanes' names give.
struct TorusConfig {
    static constexpr int coresPerComputeNode = 16;

    TorusShape shape;
    int computeNodesPerMidplane = 512;
    int computeNodesPerBoard = 32;
    int ioNodesPerMidplane = 0;
    Connections defaultConnections{Connection::Torus, Connection::Torus, Connection::Torus, Connection::Torus};
    PerDimension<bool> denyPassthrough{};
    std::string mloaderImage;
};

struct ConfigFile {
    std::string path;
    std::string text;
};

/// Nodes that start out down, drained or absent.
struct InitialStatus {
    Bitset nodes;
    NodeStatus status;
};

struct ClusterConfig {
    std::string name = "cluster";
    std::string slurmUser = "root";
    std::uint32_t firstJobId = 1;
    int maxJobCount = 10'000;
    Seconds minJobAge{300};
    bool enforcePartitionLimits = false;
    SchedulerConfig scheduler;
    NodeTable nodes;
    std::vector<InitialStatus> initialStatuses;
    std::vector<Partition> partitions;
    std::optional<TorusConfig> torus;
    /// What all this was read from, slurm.conf first. Empty for a machine taken from a trace's header.
    std::vector<ConfigFile> files;

    [[nodiscard]] int computeNodesPerNode() const { return torus ? torus->computeNodesPerMidplane : 1; }
    [[nodiscard]] int computeNodeCount() const { return nodes.count() * computeNodesPerNode(); }
};

} // namespace toroid
