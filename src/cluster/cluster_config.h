// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/execution.h"
#include "cluster/interconnect.h"
#include "cluster/machine_traits.h"
#include "cluster/mcs.h"
#include "cluster/modes.h"
#include "cluster/node.h"
#include "cluster/partition.h"
#include "cluster/resources.h"
#include "cluster/slurm_version.h"
#include "cluster/topology.h"
#include "cluster/torus_config.h"
#include "layouts/layout.h"

namespace toroid {

/// Policy::Slurm obeys the intervals, depths and limits of SchedulerParameters. The other policies run a whole pass at
/// every event.
enum class Policy : std::uint8_t { Slurm = 0, Fcfs = 1, Easy = 2, Conservative = 3 };

constexpr auto policies = std::to_array<Keyword<Policy>>({
    {Policy::Fcfs, "fcfs"},
    {Policy::Easy, "easy"},
    {Policy::Conservative, "conservative"},
    {Policy::Slurm, "slurm"},
});

/// bf_hetjob_prio: which of its components' priorities gives a heterogeneous job its place in backfill.
enum class HetJobPriority : std::uint8_t { Highest = 0, Average = 1, Lowest = 2 };

/// SchedulerType and SchedulerParameters, with Slurm's defaults. A count of 0 means no limit.
struct SchedulerConfig {
    Policy policy = Policy::Slurm;
    bool backfill = true;
    bool defer = false;
    /// default_queue_depth: the most jobs that a quick pass tests. That pass follows each submission or other change.
    int quickDepth = 100;
    /// sched_interval and sched_max_job_start, for the periodic pass that sdiag calls the main schedule.
    Seconds mainInterval{60};
    int mainMaxStarts = 0;
    Seconds backfillInterval{30};
    Seconds backfillWindow = std::chrono::days(1);
    Seconds backfillResolution{60};
    int backfillDepth = 500;
    int backfillMaxStarts = 0;
    /// Set by sched/hold.
    bool holdsNewJobs = false;
    /// partition_job_depth.
    int partitionDepth = 0;
    /// batch_sched_delay and sched_min_interval: the shortest time between two quick passes, after a submission and
    /// after any event.
    Seconds batchDelay{};
    std::int64_t minIntervalMicroseconds = 0;
    int backfillDepthPerPartition = 0;
    int backfillDepthPerUser = 0;
    Seconds backfillMinAgeToReserve{};
    Seconds maxSwitchWait{300};
    bool killsInvalidDependencies = false;
    /// False with sched_interval=-1, which leaves all starts to backfill.
    bool runsMainPass = true;
    bool defersBatchJobs = false;
    bool stopsAtAssociationLimit = false;
    int maxArrayTasks = 0;
    int backfillDepthPerUserAndPartition = 0;
    int backfillDepthPerAssociation = 0;
    /// bf_job_part_count_reserve and bf_min_prio_reserve.
    int backfillPlansPerPartition = 0;
    std::int64_t backfillMinPriorityToPlan = 0;
    /// bf_max_job_array_resv and bf_licenses. Reading slurm.conf gives these two Slurm's defaults; the values here are
    /// for files that don't store them.
    std::optional<int> backfillPlansPerArray;
    bool backfillPlansLicences = true;
    /// bf_one_resv_per_job and bf_busy_nodes.
    bool backfillPlansInFirstPartition = false;
    bool backfillPrefersBusyNodes = false;
    HetJobPriority hetJobPriority = HetJobPriority::Highest;
    /// whole_hetjob.
    bool actsOnWholeHetJob = false;
    /// PreemptMode=GANG and SchedulerTimeSlice.
    bool gangScheduling = false;
    Seconds timeSlice{30};
    /// PlanByCount of toroid.conf: where all nodes are alike, backfill promises a number of nodes and not certain ones.
    bool plansByCount = false;
};

/// SelectType and SelectTypeParameters.
struct SelectConfig {
    enum class Plugin : std::uint8_t { Linear = 0, ConsRes = 1, ConsTres = 2 };
    /// The smallest part of a node that a job gets: CR_CPU, CR_Core or CR_Socket.
    enum class Unit : std::uint8_t { Cpu = 0, Core = 1, Socket = 2 };

    Plugin plugin = Plugin::Linear;
    Unit unit = Unit::Core;
    bool tracksMemory = false;
    /// Set by CR_LLN.
    bool leastLoadedFirst = false;
    MemoryRule defaultMemory;
    MemoryRule maxMemory;
    GpuDefaults gpuDefaults;
    /// These four are set by CR_ONE_TASK_PER_CORE, ENFORCE_BINDING_GRES, MULTIPLE_SHARING_GRES_PJ and LL_SHARED_GRES.
    bool hasOneTaskPerCore = false;
    bool enforcesGresBinding = false;
    bool sharesMaySpanGpus = false;
    bool leastLoadedGpuFirst = false;
    /// AllowSpecResourcesUsage. Without it, `--core-spec` and `--thread-spec` are ignored.
    bool jobsMaySpecialise = false;
    /// Set by CR_Pack_Nodes.
    bool packsTasks = false;
    /// Set by pack_serial_at_end of SchedulerParameters.
    bool packsSerialJobsAtEnd = false;

    [[nodiscard]] bool sharesNodes() const { return plugin != Plugin::Linear; }
};

struct UserGroup {
    std::string name;
    Words members;
};

/// A setting of slurm.conf as it was written, whether or not it is modelled.
struct ConfigValue {
    std::string key;
    std::string value;
};

struct ConfigFile {
    std::string path;
    std::string text;
};

/// Nodes that slurm.conf marks as down, drained or future.
struct InitialStatus {
    Bitset nodes;
    NodeStatus status;
};

/// The hwloc XML that describes some nodes. Its text is among ClusterConfig::files.
struct HwlocFile {
    Bitset nodes;
    std::string path;
};

struct PowerConfig {
    /// PowerParameters=cap_watts; 0 for no cap.
    std::int64_t capWatts = 0;
    /// The percentage of an emulated job's run time that grows when its CPU frequency is lowered.
    int cpuBoundPercent = 0;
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
    /// The files that this configuration was read from, slurm.conf first. Empty for a machine taken from a trace's
    /// header.
    std::vector<ConfigFile> files;

    /// EnforcePartLimits=ANY rather than ALL: one of a job's partitions is enough.
    bool anyPartitionSuffices = false;
    int maxArraySize = 1001;
    bool disableRootJobs = false;
    /// JobRequeue.
    bool requeuesJobs = true;
    Seconds overTimeLimit{};
    SelectConfig select;
    McsConfig mcs;
    PriorityConfig priority;
    PreemptType preemptType = PreemptType::None;
    PreemptMode preemptMode = PreemptMode::Off;
    PreemptionRules preemption;
    Accounting accounting;
    Words gresTypes;
    Counts licences;
    /// The switches of topology.conf, or of the default topology if that is a tree.
    std::vector<Switch> switches;
    /// Each user is also in the group of their own name.
    std::vector<UserGroup> groups;
    Words frontEnds;
    /// Only front ends with an initial state or access lists have an entry.
    std::vector<FrontEndSettings> frontEndSettings;
    /// The settings of slurm.conf as they were written.
    std::vector<ConfigValue> values;

    ModeConfig modes;
    /// TopologyParam=dragonfly: each leaf switch is a group.
    bool isDragonfly = false;
    /// LaunchParameters=mem_sort.
    bool sortsMemory = false;
    std::vector<HwlocFile> hwlocFiles;
    /// The layouts that files describe, with their initial values.
    std::vector<Layout> layouts;
    /// TreeWidth, if `Layouts=` names the forwarding tree and no file describes it; otherwise 0.
    int forwardingWidth = 0;
    PowerConfig power;
    ExecutionConfig execution;
    /// Empty without switch/nrt.
    std::vector<NodeAdapters> adapters;
    std::vector<Topology> topologies;
    /// For a real cluster, its settings that emulation ignores.
    Words unmodelled;
    SlurmVersion slurmVersion;
    /// MaxNodeCount: how many nodes there may be with those that scontrol creates.
    int maxNodeCount = 0;
    /// ResvOverRun: how long jobs may run on after their reservation has ended.
    Seconds reservationOverrun{};
    /// EpilogTime of toroid.conf: how long an emulated job's nodes are COMPLETING after it has ended.
    Seconds epilogTime{};
    Seconds completeWait{};

    /// Finds a topology by name, or the default one for an empty name. May be null.
    [[nodiscard]] const Topology* findTopology(std::string_view topologyName) const
    {
        for (const auto& topology : topologies) {
            if (topologyName.empty() ? topology.isDefault : topology.name == topologyName)
                return &topology;
        }
        return nullptr;
    }

    [[nodiscard]] const MachineTraits& traits() const { return torus ? blueGeneTraits : ordinaryClusterTraits; }

    /// Real hardware is powered down only through a node features plugin.
    [[nodiscard]] bool savesPower() const
    {
        return (modes.suspendTime || !modes.suspendRules.empty()) && (!execution.drivesModes || !modes.groups.empty());
    }

    /// Returns `torus`, for code that only a BlueGene reaches. Throws on any other machine.
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
    [[nodiscard]] const TorusConfig& blueGene() const { return torus.value(); }
    /// Returns a job's size in the unit of load: CPUs where jobs share nodes, and compute nodes elsewhere.
    [[nodiscard]] std::int64_t unitsOf(const JobSize& size) const
    {
        return select.sharesNodes() ? size.cpus : size.computeNodes;
    }
    [[nodiscard]] std::int64_t unitCount() const
    {
        std::int64_t count = 0;
        for (const auto& node : nodes.list())
            count += select.sharesNodes() ? node.cpus : computeNodesPerNode();
        return count;
    }

    [[nodiscard]] int computeNodesPerNode() const { return torus ? torus->computeNodesPerMidplane : 1; }
    [[nodiscard]] int computeNodeCount() const { return nodes.count() * computeNodesPerNode(); }
};

} // namespace toroid
