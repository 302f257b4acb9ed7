// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/bitset.h"
#include "base/text.h"
#include "base/time.h"
#include "slurmtext/counts.h"

#include <map>

namespace toroid {

/// What an administrator has said about a node. Whether it is busy follows from the jobs.
struct NodeStatus {
    bool down = false;
    bool drain = false;
    /// Configured ahead of its arrival: unusable, and left out of reports.
    bool future = false;
    std::string reason;
    std::string setBy;
    std::optional<Time> since;
    /// It registered with less than is configured. It is drained too, and can't be resumed until the files agree.
    bool invalid = false;

    [[nodiscard]] bool takesJobs() const { return !down && !drain && !future; }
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
};

/// Leaves aside what only the whole state can tell: Mixed, Reserved, Maintenance and Error.
NodeState nodeState(const NodeStatus& status, bool busy);
std::string_view nameOf(NodeState state);
std::string_view shortNameOf(NodeState state);

struct FrontEnd {
    std::string name;
    NodeStatus status;
};

struct NodeConfig {
    std::string name;
    int cpus = 1;
    int sockets = 1;
    int coresPerSocket = 1;
    int threadsPerCore = 1;
    std::int64_t memoryMb = 1;
    int weight = 1;
    Words features;
    /// By name and perhaps type: `scratch`, `gpu:a100`.
    Counts gres;
};

/// A cluster's nodes in the order of their names. A node's place here is its number in every Bitset.
class NodeTable {
public:
    NodeTable() = default;

    /// `coordinateDigits` is how many characters of each name give its place on a torus, if any do.
    explicit NodeTable(std::vector<NodeConfig> nodes, int coordinateDigits = 0);

    [[nodiscard]] int count() const { return static_cast<int>(m_nodes.size()); }
    [[nodiscard]] const NodeConfig& operator[](int node) const { return m_nodes[node]; }
    [[nodiscard]] const std::vector<NodeConfig>& list() const { return m_nodes; }
    [[nodiscard]] int coordinateDigits() const { return m_coordinateDigits; }

    [[nodiscard]] std::optional<int> find(std::string_view name) const;

    /// Null if no node has the feature.
    [[nodiscard]] const Bitset* withFeature(std::string_view feature) const;

    /// The nodes of a host list, or all for `ALL`. The error names the first unknown one.
    [[nodiscard]] Result<Bitset> parse(std::string_view hostList) const;
    [[nodiscard]] std::string format(const Bitset& nodes) const;

    /// The numbers that nodes of an `earlier` table have in this one. Those that are gone are left out.
    [[nodiscard]] Bitset renumbered(const Bitset& nodes, const NodeTable& earlier) const;

private:
    [[nodiscard]] bool precedes(std::string_view left, std::string_view right) const;

    std::vector<NodeConfig> m_nodes;
    int m_coordinateDigits = 0;
    /// The nodes whose names continue the numbering of the one before.
    Bitset m_successors;
    std::map<std::string, Bitset, std::less<>> m_nodesByFeature;
};

} // namespace toroid
