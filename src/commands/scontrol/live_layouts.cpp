// SPDX-License-Identifier: GPL-3.0-only
#include "commands/scontrol/live_layouts.h"

#include "cluster/powercap_layout.h"
#include "hardware/torus/locations.h"
#include "scheduler/priority/fair_share.h"
#include "slurmtext/units.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

namespace toroid {
namespace {

constexpr int noParent = -1;

class LayoutBuilder {
public:
    LayoutBuilder(std::string name, std::string source, std::vector<LayoutKey> keys)
        : m_description{
              .name = std::move(name), .variant = "live", .keys = std::move(keys), .liveSource = std::move(source)}
    {
    }

    /// Adds an entity; the first one is the root. A duplicate name gets a `+`, because a switch may have the same name
    /// as a node.
    int add(int parent, std::string name, std::string type)
    {
        while (!m_names.insert(name).second)
            name += '+';
        const auto entity = static_cast<int>(m_description.entities.size());
        m_description.entities.push_back({std::move(name), std::move(type)});
        if (parent != noParent)
            addChild(parent, entity);
        return entity;
    }

    /// Sets a value on the entity that was added last.
    void setValue(int key, const auto& value)
    {
        auto& entry = m_description.entities.back().values.emplace_back();
        entry.key = key;
        entry.value = value;
    }

    void addChild(int parent, int child) { m_description.entities[parent].children.push_back(child); }

    /// Appends the finished layout, unless it is malformed.
    void appendLayoutTo(std::vector<Layout>& layouts)
    {
        if (auto layout = Layout::of(std::move(m_description)))
            layouts.push_back(std::move(*layout));
    }

private:
    LayoutDescription m_description;
    std::set<std::string> m_names;
};

/// Builds a layout whose leaves are nodes. Every other entity shows the sums of the nodes below it.
class NodeTree : public LayoutBuilder {
public:
    NodeTree(std::string name, std::string source, const ClusterState& state)
        : LayoutBuilder(std::move(name), std::move(source), keysFor(state))
        , m_state(state)
    {
    }

    int addGroup(int parent, std::string name, std::string type)
    {
        const int entity = add(parent, std::move(name), std::move(type));
        setValue(SumCpus, 0);
        setValue(SumBusyCpus, 0);
        if (m_state.power)
            setValue(SumWatts, 0);
        return entity;
    }

    void addNode(int parent, int node)
    {
        if (const auto existingEntity = m_entityOfNode.find(node); existingEntity != m_entityOfNode.end()) {
            addChild(parent, existingEntity->second);
            return;
        }
        const auto& config = m_state.config->nodes[node];
        m_entityOfNode[node] = add(parent, config.name, std::string(m_state.config->traits().nodeTitle));
        setValue(Cpus, config.cpus);
        setValue(BusyCpus, m_state.usedOn(node).cpus);
        setValue(State, std::string(nameOf(m_state.stateOf(node))));
        if (const auto features = m_state.activeFeaturesOf(node); !features.empty())
            setValue(Features, joined(features, ","));
        if (m_state.power)
            setValue(Watts, m_watts[node]);
    }

private:
    enum Key : std::uint8_t { Cpus, BusyCpus, SumCpus, SumBusyCpus, State, Features, Watts, SumWatts };

    static std::vector<LayoutKey> keysFor(const ClusterState& state)
    {
        const auto sumKey = [](const char* name, Key source) {
            return LayoutKey{name, ValueType::Integer, Formula{.source = source}};
        };
        std::vector<LayoutKey> keys{{"CPUs"},
                                    {"BusyCPUs"},
                                    sumKey("SumCPUs", Cpus),
                                    sumKey("SumBusyCPUs", BusyCpus),
                                    {"State", ValueType::Text},
                                    {"Features", ValueType::Text}};
        if (state.power)
            keys.insert(keys.end(), {{"Watts"}, sumKey("SumWatts", Watts)});
        return keys;
    }

    const ClusterState& m_state;
    std::vector<std::int64_t> m_watts = m_state.wattsOfNodes();
    std::unordered_map<int, int> m_entityOfNode;
};

void addBaseLayout(const ClusterState& state, std::vector<Layout>& layouts)
{
    NodeTree tree("base", "the nodes of slurm.conf", state);
    const int root = tree.addGroup(noParent, state.config->name, "Cluster");
    for (int node = 0; node < state.config->nodes.count(); ++node)
        tree.addNode(root, node);
    tree.appendLayoutTo(layouts);
}

void addTopologyLayout(const ClusterState& state, std::vector<Layout>& layouts)
{
    const auto& switches = state.config->switches;
    std::set<std::string> children;
    for (const auto& networkSwitch : switches)
        children.insert(networkSwitch.switches.begin(), networkSwitch.switches.end());
    const auto isTopSwitch = [&](const Switch& networkSwitch) { return !children.contains(networkSwitch.name); };

    NodeTree tree("topology", "topology.conf", state);
    int root = noParent;
    if (std::ranges::count_if(switches, isTopSwitch) > 1)
        root = tree.addGroup(noParent, state.config->name, "Cluster");
    std::map<std::string, int> entities;
    // The top switches go first, because the first entity is the root. The others get their parents in the next loop.
    for (const bool addsTopSwitches : {true, false}) {
        for (const auto& networkSwitch : switches) {
            if (isTopSwitch(networkSwitch) == addsTopSwitches)
                entities[networkSwitch.name] =
                    tree.addGroup(addsTopSwitches ? root : noParent, networkSwitch.name, "Switch");
        }
    }
    for (const auto& networkSwitch : switches) {
        for (const auto& name : networkSwitch.switches)
            tree.addChild(entities[networkSwitch.name], entities[name]);
        for (const int node : networkSwitch.switches.empty() ? networkSwitch.nodes : Bitset())
            tree.addNode(entities[networkSwitch.name], node);
    }
    tree.appendLayoutTo(layouts);
}

void addRacksLayout(const ClusterState& state, std::vector<Layout>& layouts)
{
    const auto& shape = state.config->blueGene().shape;
    NodeTree tree("racks", "the torus", state);
    const int root = tree.addGroup(noParent, state.config->name, "Cluster");
    int row = 0;
    int rack = 0;
    for (int midplane = 0; midplane < shape.midplaneCount(); ++midplane) {
        const auto position = rackPositionOf(shape, midplane);
        if (position.rack == 0 && position.midplane == 0)
            row = tree.addGroup(root, fmt::format("row{}", position.row), "Row");
        if (position.midplane == 0)
            rack = tree.addGroup(row, fmt::format("rack{}-{}", position.row, position.rack), "Rack");
        tree.addNode(rack, midplane);
    }
    tree.appendLayoutTo(layouts);
}

void addAssociationsLayout(const ClusterState& state, std::vector<Layout>& layouts)
{
    enum Key : std::uint8_t { Shares, NormShares, RawUsage, FairShare };
    LayoutBuilder tree("associations", "the accounts that fair-share uses",
                       {{"Shares"}, {"NormShares", ValueType::Real}, {"Usage"}, {"FairShare", ValueType::Real}});
    const auto shares = fairShares(state);
    std::map<std::string, int> nameCounts;
    for (const auto& share : shares)
        ++nameCounts[share.user.empty() ? share.account : share.user];
    std::vector<int> ancestors;
    for (const auto& share : shares) {
        const bool isUser = !share.user.empty();

        // A user appears once in each of their accounts, so add the account to keep the names unique.
        auto name = !isUser ? share.account
                    : nameCounts[share.user] > 1
                        ? share.user + '@' + share.account + (share.partition.empty() ? "" : '@' + share.partition)
                        : share.user;
        ancestors.resize(std::min<std::size_t>(ancestors.size(), share.depth));
        ancestors.push_back(
            tree.add(ancestors.empty() ? noParent : ancestors.back(), std::move(name), isUser ? "user" : "account"));
        if (share.rawShares)
            tree.setValue(Shares, *share.rawShares);
        tree.setValue(NormShares, share.normalisedShares);
        tree.setValue(RawUsage, std::llround(share.rawUsage));
        if (isUser)
            tree.setValue(FairShare, share.factor);
    }
    tree.appendLayoutTo(layouts);
}

enum ForwardingKey : std::uint8_t { Depth, FanOut };

/// Models Slurm's message forwarding: a sender splits its node list into at most `width` parts, and the first node of
/// each part forwards to the rest of that part.
void addForwarders(LayoutBuilder& tree, int sender, std::span<const NodeConfig> nodes, std::int64_t width, int depth)
{
    for (auto parts = std::min(width, std::ssize(nodes)); parts > 0; --parts) {
        const auto part = nodes.first(dividedRoundingUp(std::ssize(nodes), parts));
        nodes = nodes.subspan(part.size());
        const int entity = tree.add(sender, part.front().name, part.size() > 1 ? "Collector" : "Leaf");
        tree.setValue(Depth, depth);
        tree.setValue(FanOut, std::min(width, std::ssize(part) - 1));
        addForwarders(tree, entity, part.subspan(1), width, depth + 1);
    }
}

void addForwardingLayout(const ClusterState& state, std::vector<Layout>& layouts)
{
    const auto& config = *state.config;
    LayoutBuilder tree("forwarding", "TreeWidth", {{"Depth"}, {"FanOut"}});
    const int root = tree.add(noParent, "slurmctld", "Slurmctld");
    tree.setValue(Depth, 0);
    tree.setValue(FanOut, std::min(config.forwardingWidth, config.nodes.count()));
    addForwarders(tree, root, config.nodes.list(), config.forwardingWidth, 1);
    tree.appendLayoutTo(layouts);
}

struct LiveLayout {
    std::string_view name;
    bool (*appliesToCluster)(const ClusterConfig&);
    void (*add)(const ClusterState&, std::vector<Layout>&);
};

// clang-format off
constexpr auto liveLayouts = std::to_array<LiveLayout>({
    {"topology", [](const ClusterConfig& config) { return !config.switches.empty(); }, addTopologyLayout},
    {"racks", [](const ClusterConfig& config) { return config.torus.has_value(); }, addRacksLayout},
    {"associations", [](const ClusterConfig& config) { return config.priority.multifactor || !config.accounting.associations.empty(); }, addAssociationsLayout},
    {"forwarding", [](const ClusterConfig& config) { return config.forwardingWidth > 0; }, addForwardingLayout},
});
// clang-format on

} // namespace

EntityPool buildLayouts(const ClusterState& state)
{
    std::vector<Layout> layouts;
    layouts.reserve(state.layouts.size());
    for (const auto& layout : state.layouts)
        layouts.push_back(withCurrentPower(layout, state));
    const auto isDefinedByFile = [&](std::string_view name) {
        return std::ranges::count(state.layouts, name, &Layout::name) > 0;
    };
    for (const auto& liveLayout : liveLayouts) {
        if (liveLayout.appliesToCluster(*state.config) && !isDefinedByFile(liveLayout.name))
            liveLayout.add(state, layouts);
    }
    if (!isDefinedByFile("base"))
        addBaseLayout(state, layouts);
    return EntityPool(std::move(layouts));
}

bool hasLayouts(const ClusterConfig& config)
{
    return !config.layouts.empty() || std::ranges::any_of(liveLayouts, [&](const LiveLayout& liveLayout) {
        return liveLayout.appliesToCluster(config);
    });
}

} // namespace toroid
