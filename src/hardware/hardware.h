// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/cluster_config.h"
#include "cluster/job.h"
#include "hardware/features/constraint.h"

namespace toroid {

class ModeDriver;
class TorusHardware;

/// How a job uses each of its nodes, once the partition's and the cluster's rules have had their say.
struct NodeUse {
    int cpusPerTask = 1;
    int leastCpus = 0;
    MemoryRule memory;
    bool allMemory = false;
    bool allCpus = true;
    /// How many jobs may use each of its CPUs.
    int oversubscription = 1;

    [[nodiscard]] bool takesWholeNodes() const { return allCpus && oversubscription == 1; }
};

/// A job's request, resolved against one partition.
struct Demand {
    const JobRequest* request = nullptr;
    int minNodes = 0;
    int maxNodes = 0;
    /// The nodes that it may have, busy or not.
    Bitset usable;
    Bitset required;
    NodeUse use;
    /// Empty unless its constraint says more than `usable` can.
    std::vector<FeatureChoice> choices;
    /// Leaf switches; 0 for any number.
    int mostSwitches = 0;
    /// Its partition's; null where the configuration's switches hold.
    const Topology* topology = nullptr;

    /// The nodes' modes once the boots under way are over. Without them, the configured ones are taken.
    std::span<const NodeModes> modes;
    /// Whether the job's time allows for a boot, and whether it may cause one by changing modes.
    bool mayWait = false;
    bool mayReboot = false;
    /// Booting, or powered down.
    Bitset asleep;
    /// Not to be rebooted, although they hold no resources.
    Bitset pinned;
    /// To be taken before any others.
    Bitset preferred;

    /// The rest matters only on a torus, where `minNodes` counts midplanes and `maxNodes` c-nodes.
    int computeNodes = 0;
    Bitset barredComputeNodes;
    Bitset barredCables;
    Outage outage;
    /// Those that exist. One that is booted is preferred.
    std::span<const Block> blocks;
    /// Off for a start that lies ahead: sparing blocks then would promise away midplanes that are idle now.
    bool sparesBlocks = true;

    void exclude(const Places& places, const Bitset& cables = {});
    void avoid(const Outage& present);
    [[nodiscard]] bool allows(const Resources& resources) const;
};

/// Whether the job could ever have to wait for its nodes to boot.
bool mayWaitForBoot(const JobRequest& request, const ClusterConfig& config);

/// Knows where a job fits on one kind of machine, and nothing of time or queues. It remembers searches, so it is for
/// one thread at a time.
class Hardware {
public:
    static std::unique_ptr<Hardware> of(std::shared_ptr<const ClusterConfig> config);

    Hardware() = default;
    Hardware(const Hardware&) = delete;
    Hardware& operator=(const Hardware&) = delete;
    virtual ~Hardware() = default;

    /// The least that would serve the request on `nodes`, rounded as this machine rounds. It may not fit.
    [[nodiscard]] virtual Result<JobSize> measure(const JobRequest& request, const Bitset& nodes,
                                                  const Bitset& required, const NodeUse& use = {}) const = 0;

    /// The same demand and the same busy resources always give the same answer. Licences aren't looked at.
    [[nodiscard]] virtual std::optional<Allocation> place(const Demand& demand, const Resources& busy) const = 0;

    /// Whether just these resources can be had beside the busy ones.
    [[nodiscard]] virtual bool hasRoomFor(const Resources& wanted, const Resources& busy) const = 0;

    /// Why place() finds nothing even on an idle machine, and what to change.
    [[nodiscard]] virtual std::string explainMisfit(const Demand& demand) const = 0;

    /// Whether any free node is as good as any other, so that nodes can be promised by number.
    [[nodiscard]] virtual bool nodesAreInterchangeable() const = 0;
    /// How much longer than its limit a job may hold its resources, to have them made ready and handed back.
    [[nodiscard]] virtual Seconds longestOverhead(const JobRequest& /*request*/, const JobSize& /*size*/) const
    {
        return {};
    }
    /// Null for a machine whose nodes don't boot one by one.
    [[nodiscard]] virtual const ModeDriver* modeDriver() const { return nullptr; }

    /// Null for any other machine.
    [[nodiscard]] virtual const TorusHardware* torus() const { return nullptr; }
};

} // namespace toroid
