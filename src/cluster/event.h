// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/command.h"

namespace toroid {

struct Configured {
    std::shared_ptr<const ClusterConfig> config;
};

/// Changes nothing. It is kept so that the history says who asked for what.
struct CommandAccepted {
    Actor actor;
    Command command;
};

/// Nothing happened, but time has passed.
struct ClockAdvanced {};

struct JobSubmitted {
    JobId id = 0;
    std::shared_ptr<const JobRequest> request;
    JobTerms terms;
};

struct JobChanged {
    JobId id = 0;
    std::shared_ptr<const JobRequest> request;
    JobTerms terms;
};

struct JobHeld {
    JobId id = 0;
    Hold hold = Hold::None;
};

/// The job's begin time has come.
struct JobEligible {
    JobId id = 0;
};

struct JobWaiting {
    JobId id = 0;
    WaitReason reason = WaitReason::None;
};

struct JobPlanned {
    JobId id = 0;
    std::optional<PlannedStart> start;
};

struct JobStarted {
    JobId id = 0;
    Allocation allocation;
    bool backfilled = false;
};

struct JobEnded {
    JobId id = 0;
    JobState state = JobState::Completed;
    int exitCode = 0;
};

/// A job that has ended waits again.
struct JobRequeued {
    JobId id = 0;
    Time notBefore;
};

struct NodesChanged {
    Bitset nodes;
    NodeStatus status;
};

struct PartitionChanged {
    Partition partition;
};

struct PartitionDeleted {
    std::string name;
};

/// When the scheduler wants to run again without being prompted by an event.
struct PassTimers {
    std::optional<Time> main;
    std::optional<Time> backfill;

    bool operator==(const PassTimers&) const = default;
};

using Fact = std::variant<ClockAdvanced, Configured, CommandAccepted, JobSubmitted, JobChanged, JobHeld, JobEligible,
                          JobWaiting, JobPlanned, JobStarted, JobEnded, JobRequeued, NodesChanged, PartitionChanged,
                          PartitionDeleted, PassTimers>;
using Facts = std::vector<Fact>;

struct Event {
    Time time;
    Fact fact;
};

} // namespace toroid
