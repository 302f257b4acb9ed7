// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "base/text.h"
#include "base/time.h"
#include "slurmtext/counts.h"

#include <algorithm>
#include <map>

namespace toroid {

/// The administrative state of a node. Whether the node is busy is derived from the jobs.
struct NodeStatus {
    bool down = false;
    bool drain = false;
    /// State=FUTURE: the node can't be used yet, and reports leave it out.
    bool future = false;
    std::string reason;
    std::string setBy;
    std::optional<Time> since;
    /// The node registered with fewer resources than configured. It is also drained, and can't be resumed until the
    /// configuration matches.
    bool invalid = false;
    /// State=FAIL: the node is expected to break. Like a drained node, it finishes its jobs and takes no more.
    bool fail = false;

    [[nodiscard]] bool takesJobs() const { return !down && !drain && !fail && !future; }
    bool operator==(const NodeStatus&) const = default;
};

enum class NodeState : std::uint8_t {
    Idle,
    Allocated,
    Draining,
    Drained,
    Down,
    Future,
    Mixed,
    Invalid,
    Reserved,
    Maintenance,
    /// An idle midplane with a block in error or a failed board.
    Error,
    /// State=FAIL on an idle node, and on one with jobs.
    Fail,
    Failing,
};

/// Never returns Mixed, Reserved, Maintenance or Error, which need the whole state; see ClusterState::stateOf().
NodeState nodeState(const NodeStatus& status, bool busy);
std::string_view nameOf(NodeState state);
std::string_view shortNameOf(NodeState state);

struct FrontEnd {
    std::string name;
    NodeStatus status;
};

/// What a `FrontendName=` line says beyond the name. An empty Allow list allows everyone.
struct FrontEndSettings {
    std::string name;
    NodeStatus initialStatus;
    Words allowUsers;
    Words denyUsers;
    Words allowGroups;
    Words denyGroups;

    bool operator==(const FrontEndSettings&) const = default;
};

/// One GPU of a node, where it matters which one a job gets.
struct GpuDevice {
    /// Its name in NodeConfig::gres.
    std::string gres;
    /// The sockets of its `Cores=` in gres.conf. Empty if it is equally near all of them.
    Bitset sockets;
    /// The name in NodeConfig::gres of its shards or MPS shares, and how many it has.
    std::string sharedGres;
    int shares = 0;

    bool operator==(const GpuDevice&) const = default;
};

/// Returns whether a name in NodeConfig::gres is a GPU of any type.
bool isGpu(std::string_view gresName);
/// Returns whether the name stands for parts of GPUs: `shard` or `mps`, of any type.
bool isSharedGres(std::string_view gresName);

/// The most memory or disk that a node may have. A million such nodes still add up within 64 bits.
constexpr std::int64_t largestNodeSizeMb = 1'000'000'000'000;

struct NodeConfig {
    std::string name;
    int cpus = 1;
    int sockets = 1;
    int coresPerSocket = 1;
    int threadsPerCore = 1;
    std::int64_t memoryMb = 1;
    std::int64_t weight = 1;
    Words features;
    /// Keyed by name, with the type if there is one: `scratch`, `gpu:a100`.
    Counts gres;
    std::int64_t tmpDiskMb = 0;
    /// The names in `gres` that are marked `no_consume`. A job may require them, but doesn't use them up.
    Words unconsumedGres;
    /// In the order of `gres`. Empty unless some GPUs are shared or are bound to sockets.
    std::vector<GpuDevice> gpuDevices;
    /// CoreSpecCount or CpuSpecList, and MemSpecLimit: what is kept for the system. Cores are numbered across sockets.
    Bitset specialisedCores;
    std::int64_t specialisedMemoryMb = 0;
    /// State=CLOUD: the node is powered down until a job needs it.
    bool isCloud = false;
    /// For a node that `scontrol create` made, the rest of its NodeName line; otherwise empty.
    std::string dynamicSettings;

    [[nodiscard]] int cpusPerCore() const { return std::max(1, cpus / std::max(1, sockets * coresPerSocket)); }
    /// These two return what jobs can get.
    [[nodiscard]] int effectiveCpus() const
    {
        return specialisedCores.empty() ? cpus : cpus - specialisedCores.count() * cpusPerCore();
    }
    [[nodiscard]] std::int64_t effectiveMemoryMb() const { return memoryMb - specialisedMemoryMb; }
    /// Returns the GRES of a job that has the whole node: every GPU and none of its shards, and nothing unconsumed.
    [[nodiscard]] Counts gresOfWholeNode() const;
    [[nodiscard]] bool hasBoundGpus() const;
    /// Returns how many numbers NodeShare::parts has on this node.
    [[nodiscard]] std::size_t partCount() const { return gpuDevices.size() + (hasBoundGpus() ? sockets : 0); }
    [[nodiscard]] bool hasSameInteriorAs(const NodeConfig& other) const;
};

/// A cluster's nodes, sorted by name. A node's index here is its number in every Bitset.
class NodeTable {
public:
    NodeTable() = default;

    /// `coordinateDigits` is how many final characters of each name give its position on a torus; 0 elsewhere.
    explicit NodeTable(std::vector<NodeConfig> nodes, int coordinateDigits = 0);

    [[nodiscard]] int count() const { return static_cast<int>(m_nodes.size()); }
    [[nodiscard]] const NodeConfig& operator[](int node) const { return m_nodes[node]; }
    [[nodiscard]] const std::vector<NodeConfig>& list() const { return m_nodes; }
    [[nodiscard]] int coordinateDigits() const { return m_coordinateDigits; }

    [[nodiscard]] std::optional<int> find(std::string_view name) const;

    /// Null if no node has the feature.
    [[nodiscard]] const Bitset* withFeature(std::string_view feature) const;

    /// Parses a host list, or `ALL`. The error names the first unknown node.
    [[nodiscard]] Result<Bitset> parse(std::string_view hostList) const;
    [[nodiscard]] std::string format(const Bitset& nodes) const;

    /// Converts node numbers of `oldTable` to this one. Nodes that no longer exist are dropped.
    [[nodiscard]] Bitset renumbered(const Bitset& nodes, const NodeTable& oldTable) const;

private:
    /// The order of node names: by their numbers, but alphabetical on a torus.
    [[nodiscard]] bool precedes(std::string_view left, std::string_view right) const;

    std::vector<NodeConfig> m_nodes;
    int m_coordinateDigits = 0;
    /// The nodes whose number in the name is one more than the previous node's, so that format() can find ranges
    /// quickly.
    Bitset m_successors;
    std::map<std::string, Bitset, std::less<>> m_nodesByFeature;
};

} // namespace toroid
