// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_state.h"

namespace toroid {

/// Bounded slowdown counts a shorter run as this long, so that tiny jobs don't dominate the mean.
constexpr Seconds slowdownFloor{10};

enum class DerivedCount : std::uint8_t { Nodes = 0, Cpus = 1, NodesAndCpus = 2 };

/// With whom a job shares its nodes, once its partition's settings are applied to its request.
enum class Exclusivity : std::uint8_t { None = 0, Node = 1, User = 2, McsLabel = 3, Topology = 4 };
/// Whether a job may use the same CPUs as others: because it asked to, or because its partition allows it.
enum class Oversubscription : std::uint8_t { No = 0, Requested = 1, Allowed = 2 };

Exclusivity exclusivityOf(const Job& job, const ClusterState& state);
Oversubscription oversubscriptionOf(const Job& job, const ClusterState& state);
/// Returns the job's `--mem` or `--mem-per-cpu`, or else the default of its partition or the cluster. It is 0 for a job
/// that asked for all memory, or for memory per GPU.
MemoryRule memoryRuleOf(const Job& job, const ClusterState& state);
/// Returns what the job asked for. Its billing is left out if it got more and its partition has billing weights.
Counts requestedTresOf(const Job& job, const ClusterState& state);

/// The parts of a run that the job history stores in one blob rather than in SQL columns.
struct RunDetails {
    JobKind kind = JobKind::Batch;
    /// The array index. For a task, JobRecord::id is the array's id.
    std::optional<int> arrayIndex;
    JobId rawId = 0;
    std::string qos;
    std::string reservation;
    std::optional<Time> eligible;
    Seconds suspendedFor{};
    /// The allocated resources, or the requested ones for a job that never started.
    Counts tres;
    /// The node on which the batch script runs.
    std::string firstNode;
    std::vector<Step> steps;
    std::string block;
    /// The modelled power draw while the job ran, and its CPU frequency if a power cap lowered that.
    std::int64_t watts = 0;
    std::int64_t kilohertz = 0;
    bool sortsMemory = false;
    /// These three are set only for a job that ran as real processes.
    Measurement measured;
    std::string outputPath;
    std::string errorPath;
    /// The cluster named in an imported job's row, if any.
    std::string cluster;
    /// sacct's TotalCPU, if an imported job's row has it.
    std::optional<std::int64_t> totalCpuMilliseconds;
    /// Whether the job continued at another size, which accounting lists as a separate run.
    bool endsInResize = false;
    /// What an imported job's row left out, and the import worked out from the machine.
    std::optional<DerivedCount> derivedCount;
    std::optional<HetComponent> hetComponent;

    /// An import has only as much of the rest as its rows gave. A member with its default value takes no room.
    /// `requestedTres` may be empty if the job got just what it asked for.
    Counts requestedTres;
    std::uint32_t priority = 0;
    int restarts = 0;
    std::string lastBlockingReason;
    std::string group;
    std::string requestedQos;
    std::string constraint;
    Counts licences;
    std::int64_t memoryPerCpuMb = 0;
    int segmentSize = 0;
    Exclusivity exclusivity = Exclusivity::None;
    Oversubscription oversubscription = Oversubscription::No;
    std::string wckey;
    std::string mcsLabel;
    std::string extra;
    std::string workDirectory;
    std::string inputPattern;
    std::string outputPattern;
    std::string errorPattern;
    /// Only an import has this.
    std::string submitLine;
    /// The job's GPUs, if `tres` lacks them or their types. Read them with gpusOf().
    Counts gpus;

    bool operator==(const RunDetails&) const = default;
};

/// One run of a job as the job history keeps it. It needs no configuration to be read.
struct JobRecord {
    JobId id = 0;
    std::string name;
    std::string user;
    std::string account;
    std::string partition;
    std::string comment;
    JobState state = JobState::Pending;
    int exitCode = 0;
    Time submitted;
    std::optional<Time> started;
    std::optional<Time> ended;
    Seconds timeLimit = unlimited;
    int computeNodes = 0;
    std::int64_t cpus = 0;
    std::string nodeList;
    /// The block's connection types, such as `T,T,M,T`, for a job that ran on a torus.
    std::string connections;
    bool backfilled = false;
    RunDetails details;

    [[nodiscard]] JobReference userFacingId() const
    {
        return {id, details.arrayIndex, hetOffsetOf(details.hetComponent)};
    }
    [[nodiscard]] std::string label() const { return formatJobReference(userFacingId()); }

    [[nodiscard]] Seconds elapsed(Time now) const
    {
        return started ? ended.value_or(now) - *started - details.suspendedFor : Seconds();
    }
    [[nodiscard]] Seconds waited(Time now) const { return started.value_or(ended.value_or(now)) - submitted; }
    [[nodiscard]] std::int64_t joules(Time now) const { return details.watts * elapsed(now).count(); }
    bool operator==(const JobRecord&) const = default;
};

JobRecord recordOf(const Job& job, const ClusterState& state);

/// Selects finished runs from the job history.
struct JobQuery {
    /// Only runs that ended within this span match.
    TimeSpan ended{fromUnixSeconds(0), endOfTime};
    /// An empty list matches every job. An array's id matches all of its tasks.
    std::vector<JobId> ids;
    /// The most runs to return. The ones that ended last are kept.
    std::optional<int> limit;
    /// See isFailure().
    bool onlyFailures = false;
};

} // namespace toroid
