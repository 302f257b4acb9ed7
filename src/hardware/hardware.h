// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job.h"
#include "hardware/features/constraint.h"

namespace toroid {

class ModeDriver;
class TorusHardware;
struct NodeKinds;

/// NodeSharingRules says how a job uses each of its nodes, after the partition's and the cluster's rules are applied.
struct NodeSharingRules {
    int cpusPerTask = 1;
    int minCpus = 0;
    MemoryRule memory;
    bool allMemory = false;
    /// The job gets every CPU of its nodes, as with select/linear or `--exclusive`.
    bool allCpus = true;
    /// This many jobs may share each of the job's CPUs.
    int oversubscription = 1;
    /// These three are 0 if neither the job nor a default sets them.
    int cpusPerGpu = 0;
    std::int64_t memoryPerGpuMb = 0;
    int tasksPerCore = 0;
    GresBinding gresBinding = GresBinding::Disabled;
    /// Set for the first of two tries at placing a GPU job: each GPU gets its part of the tasks, on its own socket.
    bool keepsTasksWithGpus = false;
    /// Slurm gives some jobs with enforced binding as many tasks as fit on the sockets of their GPUs.
    bool fillsGpuSockets = false;
    /// Set for the test at submission. There Slurm doesn't notice that shards don't fit on one GPU, or that a job has
    /// fewer tasks than its GPUs need nodes.
    bool checksOnlyGresTotals = false;
    /// The most that the job may hold together with the other jobs of its partition.
    int maxCpusPerNode = anyCpuCount;
    int maxCpusPerSocket = anyCpuCount;

    [[nodiscard]] bool hasCpuCap() const { return maxCpusPerNode != anyCpuCount || maxCpusPerSocket != anyCpuCount; }
    /// Returns how many of the node's CPUs the cap keeps from the job, while its partition holds `partitionCpus` there.
    [[nodiscard]] int cpusBeyondCap(const NodeConfig& node, int partitionCpus = 0) const;
    [[nodiscard]] bool takesWholeNodes() const { return allCpus && oversubscription == 1; }
};

/// The order in which a job takes nodes of equal Weight.
enum class NodeOrder : std::uint8_t {
    /// Nodes that are in use come first, which leaves others idle.
    BusyFirst,
    /// The run of consecutive nodes with the least room that is enough, as in Slurm.
    BestFit,
    /// Likewise, but the job must get consecutive nodes.
    Contiguous,
    LeastLoaded,
    LowestFirst,
    HighestFirst,
};

/// A Demand is a job's request resolved against one partition. It is the input to Hardware::place().
struct Demand {
    const JobRequest* request = nullptr;
    int minNodes = 0;
    int maxNodes = 0;
    /// The job may use these nodes, whether or not they are busy now.
    Bitset usable;
    Bitset required;
    NodeSharingRules use;
    /// The ways to meet the job's constraint. Empty if any nodes of `usable` meet it.
    std::vector<FeatureChoice> choices;
    /// The job may span this many leaf switches; 0 means any number.
    int maxSwitches = 0;
    /// The partition's topology, or null if the cluster's default switches apply.
    const Topology* topology = nullptr;
    NodeOrder order = NodeOrder::BusyFirst;
    /// For each node, the CPUs that other jobs of the partition hold. It is filled in only if they are capped.
    std::vector<int> partitionCpus;
    /// This is off when a future start is planned. Placement then prefers hardware that is in use, which leaves idle
    /// hardware to other jobs meanwhile. A start now takes the best fit, and builds its block away from booted ones.
    bool startsNow = true;

    /// The modes that the nodes will have when the current boots are over. If empty, the configured modes are used.
    std::span<const NodeModes> modes;
    /// `mayWait` lets the job wait for a boot, and `mayReboot` lets it cause one by changing modes.
    bool mayWait = false;
    bool mayReboot = false;
    /// These nodes are booting or powered down.
    Bitset asleep;
    /// These nodes must not be rebooted, although no running job holds them: they have a suspended job, say.
    Bitset unrebootableNodes;
    /// These nodes are picked before any others.
    Bitset preferred;
    /// These nodes already count against one of the job's limits on nodes. They are picked before others of their kind.
    Bitset countedNodes;

    /// The remaining members matter only on a torus, where `minNodes` counts midplanes and `maxNodes` counts c-nodes.
    int computeNodes = 0;
    Bitset excludedComputeNodes;
    Bitset excludedCables;
    /// The midplanes that exclude() has removed wholly or in part. A sub-block job may not use an enclosing block that
    /// would keep a block on these midplanes from booting.
    Bitset reservedMidplanes;
    Outage outage;
    /// These blocks exist already. Placement prefers one that is booted.
    std::span<const Block> blocks;

    [[nodiscard]] NodeOrder orderFor(bool isStartNow) const
    {
        return order == NodeOrder::BestFit && !isStartNow ? NodeOrder::BusyFirst : order;
    }
    void restrictTo(const Places& places);
    void exclude(const Places& places, const Bitset& cables = {});
    void avoid(const Outage& currentOutage);
    [[nodiscard]] bool allows(const Resources& resources) const;
    /// Returns the usable nodes of which no part is excluded.
    [[nodiscard]] Bitset fullyUsableNodes() const;
};

/// Returns whether the job could ever have to wait for its nodes to boot.
bool mayWaitForBoot(const JobRequest& request, const ClusterConfig& config);

/// Hardware that is created on this thread while a CachesOffScope exists turns off its own caches and all those of
/// the scheduler. Tests use it to show that no cache changes a decision.
class CachesOffScope {
public:
    CachesOffScope();
    CachesOffScope(const CachesOffScope&) = delete;
    CachesOffScope& operator=(const CachesOffScope&) = delete;
    ~CachesOffScope();
};

/// Hardware decides where a job fits on one kind of machine. It knows nothing of time or queues. To add a kind of
/// machine, subclass it and add a line to of(). An object may cache searches, so only one thread may use it at a time.
class Hardware {
public:
    static std::unique_ptr<Hardware> of(std::shared_ptr<const ClusterConfig> config);

    Hardware();
    Hardware(const Hardware&) = delete;
    Hardware& operator=(const Hardware&) = delete;
    virtual ~Hardware() = default;

    /// Returns the smallest size that serves the request on `nodes`, rounded by this machine's rules. A job of that
    /// size may still not fit.
    [[nodiscard]] virtual Result<JobSize> measure(const JobRequest& request, const Bitset& nodes,
                                                  const Bitset& required, const NodeSharingRules& use = {}) const = 0;

    /// Finds resources for the demand beside the busy ones. The same arguments always give the same result. Licences
    /// aren't checked.
    [[nodiscard]] virtual std::optional<Allocation> place(const Demand& demand, const Resources& busy) const = 0;

    /// Returns whether exactly these resources are available beside the busy ones.
    [[nodiscard]] virtual bool hasRoomFor(const Resources& neededResources, const Resources& busy) const = 0;

    /// Explains why place() finds nothing even on an idle machine, and what the user could change.
    [[nodiscard]] virtual std::string whyItCannotFit(const Demand& demand) const = 0;

    /// Returns how many of a node's CPUs other jobs may use before the node is of no use to this demand, or nothing if
    /// only place() can tell. 0 means that the demand needs whole nodes.
    [[nodiscard]] virtual std::optional<int> maxSharedCpus(const Demand& demand) const = 0;

    /// Keeps a demand with a range of sizes from growing beyond this many nodes.
    virtual void limitGrowth(Demand& demand, int nodeCount) const = 0;

    /// Returns what must be kept free for a planned start, which may be more than the job will hold.
    [[nodiscard]] virtual Resources resourcesToKeepFree(Allocation&& allocation, const Demand& demand) const = 0;

    // The next four functions tell the scheduler which shortcuts it may take. Their defaults are the safe answers.

    /// Returns whether any free node is as good as any other, so that the scheduler can plan with node counts alone.
    [[nodiscard]] virtual bool nodesAreInterchangeable() const { return false; }

    /// Returns whether starting one job can make another fit that didn't before.
    [[nodiscard]] virtual bool startCanMakeRoom() const { return true; }

    /// Returns whether some requests are placed by a heuristic, which may fail and then succeed with fewer free nodes.
    [[nodiscard]] virtual bool usesHeuristics() const { return true; }

    /// Returns the kinds of node if jobs share nodes and NodeFit alone decides how much room a node has; otherwise
    /// null.
    [[nodiscard]] virtual const NodeKinds* sharedNodeKinds() const { return nullptr; }

    /// Returns how much longer than its time limit a job may hold its resources, for boots, prologs and epilogs.
    [[nodiscard]] virtual Seconds longestOverhead(const JobRequest& /*request*/, const JobSize& /*size*/) const
    {
        return {};
    }
    /// Returns null if the machine's nodes don't boot one by one.
    [[nodiscard]] virtual const ModeDriver* modeDriver() const { return nullptr; }

    /// Returns null unless the machine is a torus. Only code about blocks should call this.
    [[nodiscard]] virtual const TorusHardware* torus() const { return nullptr; }

    [[nodiscard]] bool usesCaches() const { return m_usesCaches; }

private:
    bool m_usesCaches;
};

} // namespace toroid
