// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/accounting_change.h"
#include "cluster/cluster_config.h"
#include "cluster/job.h"
#include "cluster/node_activity.h"
#include "cluster/reservation.h"
#include "layouts/layout_undo.h"
#include "layouts/layout_update.h"

#include <variant>

namespace toroid {

struct SubmitJob {
    std::shared_ptr<const JobRequest> request;
    /// A job from a trace keeps its id. Any other job gets the next free one.
    std::optional<JobId> id;
    /// The other components of a heterogeneous job, which get the ids that follow.
    std::vector<std::shared_ptr<const JobRequest>> laterComponents;
};

struct CancelJobs {
    std::vector<JobId> ids;
};

/// Holds the jobs, or releases them if `hold` is `Hold::None`.
struct HoldJobs {
    std::vector<JobId> ids;
    Hold hold = Hold::None;
};

struct RequeueJobs {
    std::vector<JobId> ids;
    bool hold = false;
};

/// `scontrol update JobId=...`. An unset member leaves the job's value alone. The rows in job_option_table.cpp parse
/// and apply the members.
struct UpdateJob {
    JobId id = 0;
    std::optional<std::string> name;
    std::optional<std::string> comment;
    std::optional<std::string> partition;
    std::optional<Seconds> timeLimit;
    std::optional<int> minNodes;
    std::optional<int> maxNodes;
    /// A priority of 0 holds the job, as in Slurm.
    std::optional<std::uint32_t> priority;
    std::optional<std::string> account;
    std::optional<std::string> qos;
    std::optional<std::string> reservation;
    std::optional<std::string> constraint;
    std::optional<std::string> dependency;
    std::optional<std::string> requiredNodes;
    std::optional<std::string> excludedNodes;
    std::optional<Time> begin;
    std::optional<Seconds> minTime;
    std::optional<int> nice;
    std::optional<int> arrayThrottle;
    std::optional<bool> requeue;
    std::optional<std::int64_t> tmpDiskMb;
    /// Each of these four replaces the job's requests of one GresRequest::Per.
    std::optional<GresRequestList> gresPerJob;
    std::optional<GresRequestList> gresPerNode;
    std::optional<GresRequestList> gresPerSocket;
    std::optional<GresRequestList> gresPerTask;
    std::optional<int> cpusPerGpu;
    std::optional<std::int64_t> memoryPerGpuMb;
    std::optional<int> specialisedCores;
    std::optional<int> specialisedThreads;
    /// Replaces the job's list of sizes whenever `minNodes` is set.
    std::vector<int> nodeCounts;
    std::optional<bool> isContiguous;
    std::optional<std::string> preferredFeatures;
    std::optional<std::string> mcsLabel;
    std::optional<Time> deadline;
    std::optional<std::string> wckey;
    std::optional<std::string> extra;
    std::optional<std::string> mailEvents;
    std::optional<std::string> mailUser;
};

struct SuspendJobs {
    std::vector<JobId> ids;
    bool resume = false;
};

/// Sends a signal. An emulated job has no signal handlers: a signal that would end a process ends the job, and any
/// other is ignored.
struct SignalJobs {
    /// Selects the processes of a real job that get the signal: its steps, its batch shell, or all.
    enum class Scope : std::uint8_t { Steps = 0, Shell = 1, All = 2 };

    std::vector<JobId> ids;
    int signal = 0;
    Scope scope = Scope::Steps;
    std::optional<int> step;
};

/// `srun --jobid`. The step takes its name, size, time limit and emulated outcome from the request.
struct StartStep {
    JobId id = 0;
    std::shared_ptr<const JobRequest> request;
};

struct CancelStep {
    JobId id = 0;
    int step = 0;
};

/// Creates or changes a reservation. A new reservation without a name gets a generated one.
struct UpdateReservation {
    std::string name;
    bool create = false;
    ReservationSettings settings;
};

struct DeleteReservation {
    std::string name;
};

/// Changes the configuration of nodes. The change lasts until the configuration is read again.
struct EditNodes {
    std::string nodes;
    /// A comma-separated list.
    std::optional<std::string> features;
    std::optional<Counts> gres;
    std::optional<std::int64_t> weight;
};

/// `scontrol create NodeName=`.
struct CreateNodes {
    std::string nodes;
    /// The rest of a NodeName line of slurm.conf.
    std::string settings;
};

struct DeleteNodes {
    std::string nodes;
};

enum class NodeAction : std::uint8_t { Drain = 0, Down = 1, Resume = 2, Undrain = 3, Idle = 4, Fail = 5, Future = 6 };

constexpr bool takesOutOfService(NodeAction action)
{
    return action == NodeAction::Drain || action == NodeAction::Down || action == NodeAction::Fail;
}

/// `scontrol update NodeName=... State=...`.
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

enum class BlockAction : std::uint8_t { Error = 0, Free = 1, Recreate = 2, Remove = 3, Resume = 4 };

/// `scontrol update BlockName=... State=...`.
struct UpdateBlock {
    std::string name;
    BlockAction action = BlockAction::Free;
    std::string reason;
};

/// Takes a part of a BlueGene out of service, or puts it back.
struct UpdateHardware {
    enum class Kind : std::uint8_t { IoNodes = 0, ComputeNodes = 1, Boards = 2, Cables = 3 };

    Kind kind = Kind::IoNodes;
    /// The parts as the user wrote them, such as `bgq0000[0-3]`.
    std::string list;
    /// True takes the parts out of service, and false puts them back.
    bool fails = true;
    std::string reason;
};

struct UpdateFrontEnds {
    std::string names;
    NodeAction action = NodeAction::Drain;
    std::string reason;
};

/// Discards all jobs, blocks and reservations, as `slurmctld -c` does.
struct ColdStart {};

struct RebootNodes {
    /// `Declare` is `scontrol update ActiveFeatures=`: it records modes that the nodes already have, and reboots
    /// nothing.
    enum class Action : std::uint8_t {
        Reboot = 0,
        Cancel = 1,
        Declare = 2,
        PowerDown = 3,
        PowerUp = 4,
        ForcePowerDown = 5
    };

    std::string nodes;
    Action action = Action::Reboot;
    Words features;
    /// `scontrol reboot ASAP`, or State=POWER_DOWN_ASAP.
    bool isUrgent = false;
    AfterBoot then = AfterBoot::AsBefore;
    std::string reason;
};

/// Sets the power cap. A cap of 0 watts removes it.
struct SetPowerCap {
    std::int64_t watts = 0;
};

/// A request to change the cluster, whether it came from a form or a command line.
using Command =
    std::variant<SubmitJob, CancelJobs, HoldJobs, RequeueJobs, UpdateJob, UpdateNodes, UpdatePartition, DeletePartition,
                 Reconfigure, SuspendJobs, SignalJobs, StartStep, CancelStep, UpdateReservation, DeleteReservation,
                 EditNodes, UpdateBlock, UpdateHardware, UpdateFrontEnds, ColdStart, RebootNodes, LayoutUpdate,
                 SetPowerCap, LayoutUndo, CreateNodes, DeleteNodes, ChangeAccounting>;

struct Actor {
    std::string name;
    /// True for the person who runs Toroid. They administer an emulated cluster, whatever their name.
    bool ownsCluster = false;

    [[nodiscard]] bool administers(const ClusterConfig& config) const
    {
        return ownsCluster || name == "root" || name == config.slurmUser
               || config.accounting.adminLevelOf(name) == AdminLevel::Administrator;
    }
};

/// A command with its time and its user. The same inputs always produce the same history.
struct TimedCommand {
    Time time;
    Actor actor;
    Command command;
};

/// What the cluster answers to a command that it has accepted.
struct Reply {
    /// The id of the submitted job or array.
    std::optional<JobId> submitted;
    /// The number of the step that StartStep created.
    std::optional<int> step;
    /// The name of the reservation that was created or changed.
    std::string reservation;
};

} // namespace toroid
