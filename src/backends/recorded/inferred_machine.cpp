// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/inferred_machine.h"

#include "backends/recorded/memory_and_gres.h"
#include "base/count_ceiling.h"
#include "config/slurm_conf.h"
#include "slurmtext/host_list.h"
#include "slurmtext/units.h"

#include <fmt/ranges.h>
#include <set>
#include <unordered_map>

namespace toroid {
namespace {

constexpr std::int64_t maxInferredCpus = 65'000;
constexpr std::int64_t maxInferredMemoryMb = 1'000'000'000;

std::string sanitizedName(std::string text)
{
    std::ranges::replace_if(
        text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.' && c != '+'; }, '_');
    return equalsIgnoringCase(text, "DEFAULT") || equalsIgnoringCase(text, "ALL") ? text + '_' : text;
}

/// Finds how much of one resource a node, or each of several identical nodes, needs for the runs to fit.
class Peak {
public:
    /// Adds a run that has `amount` in all, spread evenly over `runNodes` of the nodes.
    void add(const JobRecord& run, std::int64_t amount, std::int64_t runNodes = 1)
    {
        m_largestRun = std::max(m_largestRun, amount);
        m_largestShare = std::max(m_largestShare, dividedRoundingUp(amount, runNodes));
        if (!run.started)
            return;
        m_changes.emplace_back(*run.started, amount);
        m_changes.emplace_back(run.ended.value_or(endOfTime), -amount);
    }

    /// Returns an equal share of the peak use, or the most that any run had on one node if that is more.
    std::int64_t perNode(std::int64_t nodeCount = 1)
    {
        std::ranges::sort(m_changes);
        std::int64_t amountInUse = 0;
        auto peak = m_largestRun;
        for (const auto& [time, change] : m_changes)
            peak = std::max(peak, amountInUse = std::min(amountInUse + change, countCeiling));
        return std::max(m_largestShare, dividedRoundingUp(peak, nodeCount));
    }

private:
    std::vector<std::pair<Time, std::int64_t>> m_changes;
    std::int64_t m_largestRun = 1;
    std::int64_t m_largestShare = 1;
};

struct ResourcePeaks {
    Peak cpus;
    Peak memory;
    std::map<std::string, Peak> gres;

    /// Returns each node's GRES in slurm.conf's format.
    std::string gresPerNode(std::int64_t nodeCount = 1)
    {
        Words items;
        for (auto& [name, peak] : gres)
            items.push_back(fmt::format("{}:{}", name, peak.perNode(nodeCount)));
        return joined(items, ",");
    }
};

struct NodeGroup {
    std::int64_t cpus = 1;
    std::string gres;
    std::int64_t memoryMb = 1;
    std::string hosts;
};

struct Machine {
    std::vector<NodeGroup> nodes;
    /// Maps a partition to its host list, if its nodes are known.
    std::map<std::string, std::string> partitions;
    bool sharesNodes = false;
};

bool hasMemory(const JobRecord& run)
{
    return run.details.tres["mem"] > 0;
}

bool hasMemoryOrGres(const JobRecord& run)
{
    return hasMemory(run) || !gresIn(run.details.tres).items.empty();
}

/// Infers the machine from the nodes that the runs name. It has no nodes if they name none.
Result<Machine> inferFromNodeLists(const std::vector<JobRecord>& runs)
{
    const bool tracksMemoryOrGres = std::ranges::any_of(runs, hasMemoryOrGres);
    std::unordered_map<std::string, ResourcePeaks> peaks;
    std::map<std::string, std::set<std::string>> nodesByPartition;
    for (const auto& run : runs) {
        auto names = expandHosts(run.nodeList).value_or(Words());
        std::erase_if(names, [](const std::string& name) { return name != sanitizedName(name); });
        const auto partition = partitionsOf(run).front();
        const auto count = std::ssize(names);
        for (std::int64_t index = 0; const auto& name : names) {
            nodesByPartition[partition].insert(name);
            auto& node = peaks[name];
            // The CPUs are spread evenly, and the first nodes get the remainder.
            const auto cpusOnNode = (run.cpus + count - ++index) / count;
            node.cpus.add(run, cpusOnNode);
            if (!tracksMemoryOrGres)
                continue;
            // A job without recorded memory counts as DefMemPerCPU=1.
            const auto memory = run.details.tres["mem"] / count;
            node.memory.add(run, memory > 0 ? memory : dividedRoundingUp(run.cpus, count));
            for (const auto& [kind, amount] : gresIn(run.details.tres).items)
                node.gres[kind].add(run, dividedRoundingUp(amount, count));
        }
        if (peaks.size() > maxHosts)
            return fail("the jobs name more than {} nodes", maxHosts);
    }
    Machine machine{.sharesNodes = std::ranges::any_of(runs, &JobRecord::cpus)};
    // Nodes with the same CPUs and GRES all get the most memory that any of them used, because few nodes ever fill
    // their memory.
    std::map<std::pair<std::int64_t, std::string>, std::pair<Words, std::int64_t>> nodesByKind;
    for (auto& [name, node] : peaks) {
        auto& [names, memory] = nodesByKind[{std::min(node.cpus.perNode(), maxInferredCpus), node.gresPerNode()}];
        names.push_back(name);
        memory = std::max(memory, std::min(node.memory.perNode(), maxInferredMemoryMb));
    }
    for (const auto& [kind, group] : nodesByKind)
        machine.nodes.push_back({kind.first, kind.second, group.second, sortAndFoldHosts(group.first)});
    for (const auto& [partition, names] : nodesByPartition)
        machine.partitions[partition] = sortAndFoldHosts(Words(names.begin(), names.end()));
    return machine;
}

/// Infers identical nodes from the runs' sizes. `size` is the number of nodes, or 0 to infer that too.
Result<Machine> inferFromCounts(const std::vector<JobRecord>& runs, std::int64_t size)
{
    std::int64_t cpusPerNode = 1;
    for (const auto& run : runs) {
        if (size == 0 && run.computeNodes > 0)
            cpusPerNode = std::clamp(dividedRoundingUp(run.cpus, run.computeNodes), cpusPerNode, maxInferredCpus);
    }
    const bool sharesNodes =
        std::ranges::any_of(runs, [&](const JobRecord& run) { return run.cpus % cpusPerNode != 0; });
    ResourcePeaks peaks;
    std::int64_t maxNodesPerRun = 1;
    for (const auto& run : runs) {
        peaks.cpus.add(run, run.cpus > 0 && (sharesNodes || run.computeNodes == 0)
                                ? run.cpus
                                : cpusPerNode * std::max(1, run.computeNodes));
        maxNodesPerRun = std::max<std::int64_t>(maxNodesPerRun, run.computeNodes);
        const auto nodes = run.computeNodes > 0 ? run.computeNodes
                                                : std::max<std::int64_t>(1, dividedRoundingUp(run.cpus, cpusPerNode));
        if (hasMemory(run))
            peaks.memory.add(run, run.details.tres["mem"], nodes);
        for (const auto& [kind, amount] : gresIn(run.details.tres).items)
            peaks.gres[kind].add(run, amount, nodes);
    }
    const auto count = size > 0 ? size : std::max(maxNodesPerRun, dividedRoundingUp(peaks.cpus.perNode(), cpusPerNode));
    if (count > maxHosts)
        return fail("the machine would have {} nodes, which is above the limit of {}", count, maxHosts);
    const auto memoryMb = std::clamp(peaks.memory.perNode(count), cpusPerNode, maxInferredMemoryMb);
    return Machine{{{cpusPerNode, peaks.gresPerNode(count), memoryMb, fmt::format("n[1-{}]", count)}}, {}, sharesNodes};
}

std::string_view selectSettings(bool sharesNodes, bool knowsMemory)
{
    if (!sharesNodes)
        return "SelectType=select/linear\n";
    return knowsMemory ? "SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU_Memory\nDefMemPerCPU=1\n"
                       : "SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\n";
}

std::string slurmConfOf(const Machine& machine, const std::vector<JobRecord>& runs, const std::string& name)
{
    const auto clusters = clustersOf(runs);
    const bool knowsMemory = std::ranges::any_of(runs, hasMemory);
    auto text =
        fmt::format("# Inferred from the imported jobs. The real machine may have been larger, and had limits.\n"
                    "ClusterName={}\nMaxJobCount=10000000\nMaxArraySize={}\n{}\n",
                    sanitizedName(!clusters.empty() ? joined(clusters, "+")
                                  : name.empty()    ? "cluster"
                                                    : name),
                    ArraySpec::largest, selectSettings(machine.sharesNodes, knowsMemory));
    std::set<std::string> gresKinds;
    for (const auto& run : runs) {
        for (const auto& gres : gresIn(run.details.tres).items)
            gresKinds.insert(gres.name);
    }
    if (!gresKinds.empty())
        text += fmt::format("GresTypes={0}\nAccountingStorageTRES=gres/{1}\n", fmt::join(gresKinds, ","),
                            fmt::join(gresKinds, ",gres/"));
    for (const auto& [cpus, gres, memoryMb, hosts] : machine.nodes) {
        text += fmt::format("NodeName={} CPUs={}{}{}\n", hosts, cpus,
                            knowsMemory ? fmt::format(" RealMemory={}", memoryMb) : "",
                            gres.empty() ? "" : " Gres=" + gres);
    }
    std::map<std::string, int> jobCounts;
    for (const auto& run : runs) {
        for (const auto& partition : partitionsOf(run))
            ++jobCounts[partition];
    }
    const auto busiestPartition =
        std::ranges::max_element(jobCounts, {}, [](const auto& entry) { return entry.second; });
    for (const auto& [partition, count] : jobCounts) {
        const auto hostList = machine.partitions.find(partition);
        text += fmt::format("PartitionName={} Nodes={}{}\n", partition,
                            hostList != machine.partitions.end() ? hostList->second : "ALL",
                            partition == busiestPartition->first ? " Default=YES" : "");
    }
    return text;
}

} // namespace

Result<std::shared_ptr<const ClusterConfig>> inferMachine(const std::vector<JobRecord>& runs, const std::string& name,
                                                          std::int64_t size)
{
    const auto infer = [&]() -> Result<LoadedConfig> {
        auto machine = TRY(inferFromNodeLists(runs));
        if (machine.nodes.empty())
            machine = TRY(inferFromCounts(runs, size));
        return loadConfig({{"inferred/slurm.conf", slurmConfOf(machine, runs, name)}});
    };
    const auto loaded = infer();
    if (!loaded)
        return fail("no machine can be inferred; describe it with --conf: {}", loaded.error().message());
    return loaded->config;
}

Words clustersOf(const std::vector<JobRecord>& runs)
{
    std::set<std::string> names;
    for (const auto& run : runs)
        names.insert(run.details.cluster);
    names.erase("");
    return {names.begin(), names.end()};
}

void completeSize(JobRecord& run, const ClusterConfig& config)
{
    if (!run.started && run.computeNodes == 0 && run.cpus == 0)
        return;
    const std::int64_t cpusPerNode = std::max(1, config.nodes[0].cpus / config.computeNodesPerNode());
    if (run.computeNodes == 0)
        run.computeNodes =
            static_cast<int>(expandHosts(run.nodeList).value_or(Words()).size()) * config.computeNodesPerNode();
    if (run.computeNodes == 0)
        run.computeNodes = static_cast<int>(std::max<std::int64_t>(1, dividedRoundingUp(run.cpus, cpusPerNode)));
    // sacct counts no CPUs for a job that hasn't started. It needs at least one on each node.
    if (run.cpus == 0)
        run.cpus = run.computeNodes * (!run.started && config.select.sharesNodes() ? 1 : cpusPerNode);
    run.details.tres.set("cpu", run.cpus);
    run.details.tres.set("node", run.computeNodes);
}

Words partitionsOf(const JobRecord& run)
{
    auto names = listItems(run.partition);
    std::ranges::transform(names, names.begin(), sanitizedName);
    return names.empty() ? Words{"main"} : names;
}

} // namespace toroid
