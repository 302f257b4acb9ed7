// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job.h"

#include <variant>

namespace toroid {

struct SubmitJob {
    std::shared_ptr<const JobRequest> request;
    /// A trace's job keeps its number. Otherwise the next free id is taken.
    std::optional<JobId> id;
};

struct CancelJobs {
    std::vector<JobId> ids;
};

/// `Hold::None` releases.
struct HoldJobs {
    std::vector<JobId> ids;
    Hold hold = Hold::None;
};

struct RequeueJobs {
    std::vector<JobId> ids;
    bool hold = false;
};

struct UpdateJob {
    JobId id = 0;
    std::optional<std::string> name;
    std::optional<std::string> comment;
    std::optional<std::string> partition;
    std::optional<Seconds> timeLimit;
    std::optional<int> minNodes;
    std::optional<int> maxNodes;
    std::optional<std::uint32_t> priority;
};

enum class NodeAction : std::uint8_t { Drain = 0, Down = 1, Resume = 2, Undrain = 3, Idle = 4 };

struct UpdateNodes {
    std::string nodes;
    NodeAction action = NodeAction::Drain;
    std::string reason;
};

struct UpdatePartition {
    std::string name;
    bool create = false;
    PartitionSettings settings;
};

struct DeletePartition {
    std::string name;
};

struct Reconfigure {
    std::shared_ptr<const ClusterConfig> config;
};

/// A request to change the cluster, whether it came from a form or a command line.
using Command = std::variant<SubmitJob, CancelJobs, HoldJobs, RequeueJobs, UpdateJob, UpdateNodes, UpdatePartition,
                             DeletePartition, Reconfigure>;

struct Actor {
    std::string name;
    /// Whether this is the person running Toroid, who administers an emulated cluster under any name.
    bool ownsCluster = false;

    [[nodiscard]] bool administers(const ClusterConfig& config) const
    {
        return ownsCluster || name == "root" || name == config.slurmUser;
    }
};

/// A command as the outside world gave it. The same inputs at the same times give the same history.
struct Input {
    Time time;
    Actor actor;
    Command command;
};

struct Reply {
    std::optional<JobId> submitted;
};

} // namespace toroid
