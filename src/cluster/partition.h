// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/keywords.h"
#include "cluster/accounting.h"
#include "cluster/node.h"

#include <limits>

namespace toroid {

enum class PartitionState : std::uint8_t { Up = 0, Down = 1, Drain = 2, Inactive = 3 };

constexpr auto partitionStates = std::to_array<Keyword<PartitionState>>({
    {PartitionState::Up, "UP"},
    {PartitionState::Down, "DOWN"},
    {PartitionState::Drain, "DRAIN"},
    {PartitionState::Inactive, "INACTIVE"},
});

/// The node count that stands for UNLIMITED.
constexpr int anyNodeCount = std::numeric_limits<int>::max();
/// The CPU count that stands for UNLIMITED.
constexpr int anyCpuCount = std::numeric_limits<int>::max();

/// OverSubscribe: whether jobs may use the same CPUs.
struct OverSubscribe {
    enum class Mode : std::uint8_t { No = 0, Exclusive = 1, Yes = 2, Force = 3 };

    Mode mode = Mode::No;
    /// How many jobs may share a CPU, with Yes or Force.
    int jobs = 4;
};

/// Megabytes, for each CPU or for each node. 0 means that nothing is set.
struct MemoryRule {
    std::int64_t megabytes = 0;
    bool perCpu = false;
};

/// DefCpuPerGPU and DefMemPerGPU. 0 means that nothing is set.
struct GpuDefaults {
    int cpus = 0;
    std::int64_t memoryMb = 0;
};

/// Who may use a partition. An empty Allow list allows everyone. If an Allow list isn't empty, its Deny list is
/// ignored.
struct Access {
    Words allowAccounts;
    Words denyAccounts;
    Words allowGroups;
    Words allowQos;
    Words denyQos;
};

/// A partition's own SuspendTime, SuspendTimeout and ResumeTimeout. Only slurm.conf sets them.
struct PowerSavingTimes {
    std::optional<Seconds> suspendTime;
    std::optional<Seconds> suspendTimeout;
    std::optional<Seconds> resumeTimeout;

    bool operator==(const PowerSavingTimes&) const = default;
};

struct Partition {
    std::string name;
    Bitset nodes;
    PartitionState state = PartitionState::Up;
    bool isDefault = false;
    bool hidden = false;
    Seconds maxTime = unlimited;
    std::optional<Seconds> defaultTime;
    /// These two count compute nodes: c-nodes on a BlueGene, and nodes elsewhere.
    int minNodes = 0;
    int maxNodes = anyNodeCount;
    int priorityTier = 1;
    int priorityJobFactor = 1;
    OverSubscribe overSubscribe;
    Access access;
    bool rootOnly = false;
    /// A QOS whose limits hold for all jobs here.
    std::string qos;
    std::vector<TresWeight> billingWeights;
    /// TRESBillingWeights as it was written. It is empty in anonymised files, and in files that earlier releases of
    /// Toroid wrote.
    std::string billingWeightsText;
    /// Where these are absent or 0, the cluster's settings apply.
    std::optional<bool> disableRootJobs;
    std::optional<Seconds> overTimeLimit;
    std::optional<PreemptMode> preemptMode;
    MemoryRule defaultMemory;
    MemoryRule maxMemory;
    GpuDefaults gpuDefaults;
    /// Empty for the cluster's default.
    std::string topology;
    /// ExclusiveUser and ExclusiveTopo. If both are set, the second wins.
    bool exclusiveUser = false;
    bool exclusiveTopology = false;
    /// LLN.
    bool leastLoadedFirst = false;
    /// The most that all of the partition's jobs may hold together.
    int maxCpusPerNode = anyCpuCount;
    int maxCpusPerSocket = anyCpuCount;
    PowerSavingTimes powerSaving;
    /// How long a job goes on after preempt/partition_prio has chosen it.
    Seconds graceTime{};

    [[nodiscard]] bool capsCpus() const { return maxCpusPerNode != anyCpuCount || maxCpusPerSocket != anyCpuCount; }
    [[nodiscard]] bool acceptsJobs() const { return state == PartitionState::Up || state == PartitionState::Down; }
};

/// The settings on one `PartitionName=` line, of slurm.conf or of scontrol.
struct PartitionSettings {
    std::optional<std::string> nodes;
    std::optional<PartitionState> state;
    std::optional<bool> isDefault;
    std::optional<bool> hidden;
    std::optional<Seconds> maxTime;
    std::optional<Seconds> defaultTime;
    std::optional<int> minNodes;
    std::optional<int> maxNodes;
    std::optional<int> priorityTier;
    std::optional<int> priorityJobFactor;
    std::optional<OverSubscribe> overSubscribe;
    /// These five are comma-separated lists. `ALL` or empty text clears a list.
    std::optional<std::string> allowAccounts;
    std::optional<std::string> denyAccounts;
    std::optional<std::string> allowGroups;
    std::optional<std::string> allowQos;
    std::optional<std::string> denyQos;
    std::optional<bool> rootOnly;
    std::optional<std::string> qos;
    /// TRESBillingWeights, parsed and as written. If either is set, both replace the partition's, so
    /// `TRESBillingWeights=` clears its weights.
    std::vector<TresWeight> billingWeights;
    std::optional<std::string> billingWeightsText;
    std::optional<bool> disableRootJobs;
    std::optional<Seconds> overTimeLimit;
    std::optional<PreemptMode> preemptMode;
    std::optional<MemoryRule> defaultMemory;
    std::optional<MemoryRule> maxMemory;
    std::optional<int> defaultCpusPerGpu;
    std::optional<std::int64_t> defaultMemoryPerGpuMb;
    std::optional<std::string> topology;
    /// Whether `Exclusive=` is NODE, which is another spelling of OverSubscribe=EXCLUSIVE.
    std::optional<bool> exclusiveNode;
    std::optional<bool> exclusiveUser;
    std::optional<bool> exclusiveTopology;
    std::optional<bool> leastLoadedFirst;
    std::optional<int> maxCpusPerNode;
    std::optional<int> maxCpusPerSocket;
    PowerSavingTimes powerSaving;
    std::optional<Seconds> graceTime;

    /// Returns the partition with these settings applied. Only an invalid node list makes it fail.
    [[nodiscard]] Result<Partition> appliedTo(Partition partition, const NodeTable& nodeTable) const;
};

/// Adds the partition, or replaces the one with the same name. A new default partition replaces the old default.
void putPartition(std::vector<Partition>& partitions, Partition partition);

} // namespace toroid
