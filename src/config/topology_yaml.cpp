// SPDX-License-Identifier: GPL-3.0-only
#include "config/topology_yaml.h"

#include "config/topology_conf.h"
#include "slurmtext/host_list.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

namespace toroid {
namespace {

using YAML::Node;

constexpr std::size_t maxRingNodes = 16;
/// A YAML alias can repeat a whole list, so even a short file can expand to a huge number of entries.
constexpr std::int64_t maxYamlEntries = 8 * maxHosts;

bool hasYamlKey(const Node& map, const char* key)
{
    return map[key].IsDefined() && !map[key].IsNull();
}

/// Reads the topologies of topology.yaml. An error is reported at the line of the entry that was read last.
class YamlReader {
public:
    YamlReader(const std::string& path, const NodeTable& nodes, Diagnostics& diagnostics)
        : m_where{path}
        , m_nodes(nodes)
        , m_diagnostics(diagnostics)
    {
    }

    std::vector<Topology> read(const Node& list)
    {
        if (!list.IsSequence() && !list.IsNull())
            m_diagnostics.error(m_where, "expected a list of topologies; begin each with '- topology: NAME'");
        for (const auto& entry : list.IsSequence() ? list : Node())
            m_diagnostics.reportIfFailed(m_where, readTopology(entry));
        return std::move(m_topologies);
    }

private:
    /// Adds to the number of entries read, and fails above the limit.
    Result<> countTowardsLimit(std::int64_t entries)
    {
        m_entryCount += entries;
        return m_entryCount > maxYamlEntries
                   ? fail("the topologies may have {} entries and nodes at most", maxYamlEntries)
                   : Result<>();
    }

    void setErrorLine(const Node& node) { m_where.line = node.Mark().is_null() ? m_where.line : node.Mark().line + 1; }

    Result<> checkKeys(const Node& map, const Words& keys)
    {
        setErrorLine(map);
        if (!map.IsMap())
            return fail("expected keys and values here; use {}", joined(keys, ", "));
        // Reading a key takes much more work than reading one node of a host list, so it counts more towards the limit.
        constexpr int entriesPerKey = 100;
        TRY(countTowardsLimit(entriesPerKey * static_cast<std::int64_t>(map.size())));
        std::set<std::string> seenKeys;
        for (const auto& entry : map) {
            const auto& key = entry.first.Scalar();
            if (!seenKeys.insert(key).second) {
                setErrorLine(entry.first);
                return fail("{} is given twice; keep one, or join the two", excerpt(key));
            }
            if (!contains(keys, key))
                m_diagnostics.warning({m_where.file, entry.first.Mark().line + 1},
                                      fmt::format("{} is unknown here, and ignored{}", excerpt(key),
                                                  didYouMean(key, keys, "use " + joined(keys, ", "))),
                                      unknownKeyKind(key, keys), key);
        }
        return {};
    }

    Result<std::string> readScalar(const Node& map, const char* key)
    {
        if (!hasYamlKey(map, key))
            return fail("{} is missing", key);
        setErrorLine(map[key]);
        if (!map[key].IsScalar())
            return fail("{} must be one value; put a host list in quotes", key);
        return map[key].Scalar();
    }

    Result<bool> readFlag(const Node& map, const char* key)
    {
        bool value = false;
        if (!hasYamlKey(map, key) || YAML::convert<bool>::decode(map[key], value))
            return value;
        setErrorLine(map[key]);
        return fail("{} must be true or false", key);
    }

    Result<std::vector<Node>> readList(const Node& map, const char* key)
    {
        if (!hasYamlKey(map, key) || !map[key].IsSequence() || map[key].size() == 0)
            return fail("{} must be a list, with at least one entry", key);
        TRY(countTowardsLimit(static_cast<std::int64_t>(map[key].size())));
        std::vector<Node> list;
        for (const auto& item : map[key])
            list.push_back(item);
        return list;
    }

    Result<std::vector<int>> readNodeList(const Node& map)
    {
        const auto list = TRY(readScalar(map, "nodes"));
        auto nodes = TRY(orderedNodes(list, m_nodes));
        TRY(countTowardsLimit(std::ssize(nodes)));
        return nodes;
    }

    Result<std::vector<int>> readBlockNodes(const Node& map)
    {
        const auto list = TRY(readScalar(map, "nodes"));
        auto nodes = TRY(nodesOfBlock(list, m_nodes, m_where, m_diagnostics));
        TRY(countTowardsLimit(std::ssize(nodes)));
        return nodes;
    }

    /// Reads x, y and z. `valueCounts` says how many values each may take, from `minimum` up. So for a torus of size 4,
    /// a length may be 1 to 4 and a position 0 to 3.
    Result<Triple> readTriple(const Node& map, const char* key, int minimum, Triple valueCounts,
                              std::optional<Triple> defaultValue = {})
    {
        if (!hasYamlKey(map, key))
            return defaultValue ? Result<Triple>(*defaultValue) : fail("{} is missing", key);
        TRY(checkKeys(map[key], {"x", "y", "z"}));
        Triple coordinates;
        for (const auto& [name, part] : {std::pair("x", &Triple::x), {"y", &Triple::y}, {"z", &Triple::z}}) {
            const auto coordinateText = TRY(withErrorContext(key, readScalar(map[key], name)));
            coordinates.*part = TRY(withErrorContext(key, parseCount(coordinateText, minimum)));
            if (coordinates.*part >= valueCounts.*part + minimum)
                return fail("{}: {} is {}, and may be {} at most", key, name, coordinates.*part,
                            valueCounts.*part + minimum - 1);
        }
        return coordinates;
    }

    Result<> readTopology(const Node& entry)
    {
        TRY(checkKeys(entry, {"topology", "cluster_default", "flat", "tree", "block", "ring", "torus3d"}));
        Topology topology;
        topology.name = TRY(readScalar(entry, "topology"));
        if (topology.name.empty() || std::ranges::count(m_topologies, topology.name, &Topology::name) > 0)
            return fail("topology '{}' needs a name of its own", excerpt(topology.name));
        // The options of a flat topology only order the tasks of a step.
        const bool isFlat = (hasYamlKey(entry, "flat") && entry["flat"].IsMap()) || TRY(readFlag(entry, "flat"));
        const bool isDefault = TRY(readFlag(entry, "cluster_default"));
        topology.isDefault = isDefault && std::ranges::none_of(m_topologies, &Topology::isDefault);

        const auto isGiven = [&](const Keyword<TopologyKind>& kind) {
            return kind.word == "flat" ? isFlat : hasYamlKey(entry, std::string(kind.word).c_str());
        };
        if (std::ranges::count_if(topologyKinds, isGiven) != 1)
            return fail("topology {} needs one type; give one of tree, block, ring, torus3d and 'flat: true'",
                        excerpt(topology.name));
        const auto& [kind, word] = *std::ranges::find_if(topologyKinds, isGiven);
        topology.kind = kind;
        TRY(readBody(entry[std::string(word)], topology));
        m_topologies.push_back(std::move(topology));
        return {};
    }

    Result<> readBody(const Node& body, Topology& topology)
    {
        switch (topology.kind) {
        case TopologyKind::Tree: return readTree(body, topology);
        case TopologyKind::Block: return readBlocks(body, topology);
        case TopologyKind::Ring:
            TRY(checkKeys(body, {"rings"}));
            return readDomains(TRY(readList(body, "rings")), "ring", topology);
        case TopologyKind::Torus: return readToruses(body, topology);
        case TopologyKind::Flat: break;
        }
        return {};
    }

    /// Converts the switches to lines of a topology.conf, because the same rules apply to both.
    Result<> readTree(const Node& body, Topology& topology)
    {
        TRY(checkKeys(body, {"switches"}));
        const auto where = m_where;
        std::vector<ConfigLine> lines;
        for (const auto& entry : TRY(readList(body, "switches"))) {
            TRY(checkKeys(entry, {"switch", "children", "nodes"}));
            auto& line = lines.emplace_back(ConfigLine{m_where});
            for (const auto& [key, name] :
                 {std::pair("switch", "SwitchName"), {"children", "Switches"}, {"nodes", "Nodes"}}) {
                if (!line.settings.empty() && !hasYamlKey(entry, key))
                    continue;
                auto value = TRY(readScalar(entry, key));
                line.settings.push_back({name, std::move(value)});
            }
            const bool isEmptyLeaf = line.settings.size() == 1;
            if (isEmptyLeaf)
                line.settings.push_back({"Nodes", ""});
        }
        topology.switches = readTopologyConf(where, lines, m_nodes, m_diagnostics);
        return {};
    }

    Result<> readDomains(const std::vector<Node>& entries, const char* key, Topology& topology)
    {
        for (const auto& entry : entries) {
            TRY(checkKeys(entry, {key, "nodes"}));
            Domain domain;
            domain.name = TRY(readScalar(entry, key));
            if (hasYamlKey(entry, "nodes"))
                domain.nodes = TRY(topology.kind == TopologyKind::Block ? readBlockNodes(entry) : readNodeList(entry));
            if (topology.kind == TopologyKind::Ring && domain.nodes.size() > maxRingNodes)
                return fail("ring {} has {} nodes; a ring may have {} at most", excerpt(domain.name),
                            domain.nodes.size(), maxRingNodes);
            TRY(addDomain(topology, std::move(domain), m_nodes));
        }
        return {};
    }

    Result<> readBlocks(const Node& body, Topology& topology)
    {
        TRY(checkKeys(body, {"block_sizes", "blocks"}));
        const auto blocks = TRY(readList(body, "blocks"));
        TRY(readDomains(blocks, "block", topology));
        setErrorLine(body);
        for (const auto& size :
             hasYamlKey(body, "block_sizes") ? TRY(readList(body, "block_sizes")) : std::vector<Node>()) {
            setErrorLine(size);
            topology.blockSizes.push_back(TRY(withErrorContext("block_sizes", parseCount(size.Scalar(), 1))));
        }
        TRY(resolveBlockSizes(topology));
        const auto& sizes = topology.blockSizes;
        if (!sizes.empty() && std::ranges::all_of(topology.domains, [&](const Domain& block) {
                return std::ssize(block.nodes) < sizes.front();
            }))
            m_diagnostics.warning(
                m_where,
                fmt::format("no block has {} nodes; begin block_sizes with the size of one block", sizes.front()));
        return {};
    }

    Result<> readToruses(const Node& body, Topology& topology)
    {
        TRY(checkKeys(body, {"toruses"}));
        for (const auto& entry : TRY(readList(body, "toruses"))) {
            auto torus = TRY(readTorus(entry));
            setErrorLine(entry);
            TRY(addDomain(topology, std::move(torus), m_nodes));
        }
        return {};
    }

    Result<Domain> readTorus(const Node& entry)
    {
        TRY(checkKeys(entry, {"name", "dims", "nodes", "regions", "placements"}));
        Domain torus;
        torus.name = TRY(readScalar(entry, "name"));
        constexpr Triple maxTorusSize{1024, 1024, 1024};
        torus.size = TRY(readTriple(entry, "dims", 1, maxTorusSize));
        if (torus.size.volume() > maxHosts)
            return fail("a torus may have {} cells at most", maxHosts);
        TRY(countTowardsLimit(torus.size.volume()));
        torus.nodes.assign(torus.size.volume(), Bitset::none);

        if (hasYamlKey(entry, "nodes") == hasYamlKey(entry, "regions"))
            return fail("torus {} needs either nodes or regions; give one of the two", excerpt(torus.name));
        if (hasYamlKey(entry, "nodes"))
            TRY(assignNodesToCells(torus, {}, torus.size, entry));
        for (const auto& region : hasYamlKey(entry, "regions") ? TRY(readList(entry, "regions")) : std::vector<Node>())
            TRY(readRegion(region, torus));

        setErrorLine(entry);
        for (const auto& placement : TRY(readList(entry, "placements"))) {
            TRY(checkKeys(placement, {"dims", "anchor_seed", "anchor_spacing"}));
            const auto size = TRY(readTriple(placement, "dims", 1, torus.size));
            const auto anchorSeed = TRY(readTriple(placement, "anchor_seed", 0, torus.size, Triple()));
            const auto spacing = TRY(readTriple(placement, "anchor_spacing", 1, torus.size, size));
            torus.placements.push_back({size, anchorSeed, spacing});
        }
        return torus;
    }

    Result<> readRegion(const Node& region, Domain& torus)
    {
        TRY(checkKeys(region, {"anchor", "dims", "nodes"}));
        const auto anchor = TRY(readTriple(region, "anchor", 0, torus.size));
        const Triple remaining{torus.size.x - anchor.x, torus.size.y - anchor.y, torus.size.z - anchor.z};
        const auto size =
            TRY(withErrorContext("a region doesn't wrap around", readTriple(region, "dims", 1, remaining)));
        return assignNodesToCells(torus, anchor, size, region);
    }

    Result<> assignNodesToCells(Domain& torus, Triple anchor, Triple size, const Node& entry)
    {
        const auto nodes = TRY(readNodeList(entry));
        if (std::ssize(nodes) > size.volume())
            return fail("{} nodes don't fit into {}x{}x{}; correct dims or nodes", nodes.size(), size.x, size.y,
                        size.z);
        for (int index = 0; const int node : nodes) {
            auto& cell = torus.nodes[torus.cellAt(
                {anchor.x + index % size.x, anchor.y + index / size.x % size.y, anchor.z + index / size.x / size.y})];
            if (cell != Bitset::none)
                return fail("{} and {} have the same cell; keep the regions apart", m_nodes[cell].name,
                            m_nodes[node].name);
            cell = node;
            ++index;
        }
        return {};
    }

    Location m_where;
    const NodeTable& m_nodes;
    Diagnostics& m_diagnostics;
    std::vector<Topology> m_topologies;
    std::int64_t m_entryCount = 0;
};

} // namespace

void readTopologyYaml(const ConfigFile& file, ClusterConfig& config, Diagnostics& diagnostics)
{
    try {
        std::vector<Node> documents;
        std::ranges::copy_if(YAML::LoadAll(file.text), std::back_inserter(documents), std::not_fn(&Node::IsNull));
        if (documents.size() > 1)
            diagnostics.error({file.path, documents[1].Mark().line + 1},
                              "a second document begins here; remove the '---' before it");
        config.topologies =
            YamlReader(file.path, config.nodes, diagnostics).read(documents.empty() ? Node() : documents.front());
    } catch (const YAML::Exception& exception) {
        diagnostics.error({file.path, exception.mark.line + 1},
                          fmt::format("this is not YAML: {}; indent with blanks, and put host lists in quotes",
                                      excerpt(exception.msg)));
    }
    if (const auto* defaultTopology = config.findTopology({}))
        config.switches = defaultTopology->switches;
}

} // namespace toroid
