// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/inferred_machine.h"

#include "backends/recorded/run_counter.h"
#include "config/slurm_conf.h"
#include "slurmtext/host_list.h"
#include "slurmtext/units.h"

#include <fmt/ranges.h>

namespace toroid {
namespace {

constexpr std::int64_t maxInferredCpus = 65'000;
constexpr std::int64_t maxInferredMemoryMb = 1'000'000'000;

/// Returns the GRES in slurm.conf's format. Those that rows gave without a type get the first type that the node has.
std::string gresSetting(Counts gres)
{
    for (const auto& [kind, total] : std::vector(gres.items)) {
        const auto isTypeOfKind = [prefix = kind + ':'](const Count& item) { return item.name.starts_with(prefix); };
        const auto firstType = std::ranges::find_if(gres.items, isTypeOfKind);
        if (firstType == gres.items.end())
            continue;
        auto withoutType = total;
        for (const auto& item : gres.items)
            withoutType -= isTypeOfKind(item) ? item.amount : 0;
        firstType->amount += std::max<std::int64_t>(0, withoutType);
        gres.add(kind, -total);
    }
    Words items;
    for (const auto& [name, amount] : gres.items)
        items.push_back(fmt::format("{}:{}", name, amount));
    return joined(items, ",");
}

struct NodeGroup {
    std::int64_t cpus = 1;
    std::string gres;
    std::int64_t memoryMb = 1;
    std::string hosts;
    Words features;
};

struct Machine {
    std::vector<NodeGroup> nodes;
    bool sharesNodes = false;
};

/// Infers the machine from the nodes that the runs name.
Machine inferFromNodeLists(const RunTotals& totals)
{
    // Nodes with the same CPUs and GRES all get the most memory that any of them used, because few nodes ever fill
    // their memory.
    using Kind = std::pair<std::int64_t, std::string>;
    std::map<Kind, std::int64_t> memoryByKind;
    std::map<std::pair<Kind, Words>, Words> namesByKindAndFeatures;
    for (const auto& [name, peak, features] : totals.nodes) {
        const Kind kind{std::clamp<std::int64_t>(peak.cpus, 1, maxInferredCpus), gresSetting(peak.gres)};
        namesByKindAndFeatures[{kind, features}].push_back(name);
        memoryByKind[kind] =
            std::max(memoryByKind[kind], std::clamp<std::int64_t>(peak.memoryMb, 1, maxInferredMemoryMb));
    }
    Machine machine{.sharesNodes = totals.cpuDivisor > 0};
    for (const auto& [key, names] : namesByKindAndFeatures) {
        const auto& [kind, features] = key;
        machine.nodes.push_back({kind.first, kind.second, memoryByKind[kind], sortAndFoldHosts(names), features});
    }
    return machine;
}

/// Infers identical nodes from the runs' sizes. `size` is the number of nodes, or 0 to infer that too.
Result<Machine> inferFromCounts(const RunTotals& totals, std::int64_t size)
{
    const auto [cpusPerNode, sharesNodes] = totals.counting;
    const auto count = size > 0 ? size : std::max(totals.mostNodes, dividedRoundingUp(totals.peak.cpus, cpusPerNode));
    if (count > maxHosts)
        return inferenceFailure(
            fmt::format("the machine would have {} nodes, which is above the limit of {}", count, maxHosts));
    // A node has an equal share of the peak, or the most that any run had on one node if that is more.
    auto gres = totals.largestShare.gres;
    for (auto& [name, amount] : gres.items)
        amount = std::max(amount, dividedRoundingUp(totals.peak.gres[name], count));
    const auto memoryMb =
        std::clamp(std::max(totals.largestShare.memoryMb, dividedRoundingUp(totals.peak.memoryMb, count)), cpusPerNode,
                   maxInferredMemoryMb);
    return Machine{{{cpusPerNode, gresSetting(gres), memoryMb, fmt::format("n[1-{}]", count)}}, sharesNodes};
}

std::string_view selectSettings(bool sharesNodes, bool knowsMemory)
{
    if (!sharesNodes)
        return "SelectType=select/linear\n";
    return knowsMemory ? "SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU_Memory\nDefMemPerCPU=1\n"
                       : "SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\n";
}

std::string partitionLines(const RunTotals& totals)
{
    std::string text;
    const auto busiest = std::ranges::max_element(totals.partitions, {}, &PartitionTotals::runCount);
    for (const auto& partition : totals.partitions) {
        Words names;
        for (const int node : partition.nodes)
            names.push_back(totals.nodes[node].name);
        text += fmt::format("PartitionName={} Nodes={}{}\n", partition.name,
                            names.empty() ? "ALL" : sortAndFoldHosts(names),
                            partition.name == busiest->name ? " Default=YES" : "");
    }
    return text;
}

std::string slurmConfOf(const Machine& machine, const RunTotals& totals, const std::string& name)
{
    auto text =
        fmt::format("# Inferred from the imported jobs. The real machine may have been larger, and had limits.\n"
                    "ClusterName={}\nMaxJobCount=10000000\nMaxArraySize={}\nPriorityType=priority/basic\n{}\n",
                    sanitizedName(!totals.clusters.empty() ? joined(totals.clusters, "+")
                                  : name.empty()           ? "cluster"
                                                           : name),
                    ArraySpec::largest, selectSettings(machine.sharesNodes, totals.hasMemory));
    auto untypedKinds = totals.gresKinds;
    std::erase_if(untypedKinds, [](const std::string& kind) { return kind.find(':') != std::string::npos; });
    if (!untypedKinds.empty())
        text += fmt::format("GresTypes={}\nAccountingStorageTRES=gres/{}\n", fmt::join(untypedKinds, ","),
                            fmt::join(totals.gresKinds, ",gres/"));
    for (const auto& [cpus, gres, memoryMb, hosts, features] : machine.nodes) {
        text += fmt::format(
            "NodeName={} CPUs={}{}{}{}\n", hosts, cpus, totals.hasMemory ? fmt::format(" RealMemory={}", memoryMb) : "",
            gres.empty() ? "" : " Gres=" + gres, features.empty() ? "" : " Features=" + joined(features, ","));
    }
    return text + partitionLines(totals);
}

Result<RunTotals> totalsOf(const std::vector<JobRecord>& runs, CpuCounting counting)
{
    RunCounter counter({.counting = counting}, nullptr);
    for (const auto& run : runs)
        TRY(counter.add(run));
    return counter.totalsBefore(endOfTime);
}

std::vector<std::string_view> linesBesideNodes(const ClusterConfig& config)
{
    auto lines = config.files.empty() ? std::vector<std::string_view>() : splitLines(config.files.front().text);
    std::erase_if(lines, [](std::string_view line) { return line.starts_with("NodeName="); });
    return lines;
}

} // namespace

Result<std::shared_ptr<const ClusterConfig>> inferMachine(const RunTotals& totals, const std::string& name,
                                                          std::int64_t size)
{
    const auto machine = totals.nodes.empty() ? TRY(inferFromCounts(totals, size)) : inferFromNodeLists(totals);
    std::vector<ConfigFile> files{{"inferred/slurm.conf", slurmConfOf(machine, totals, name)}};
    // Planning with named nodes is slow on a machine that has one for each of its many processors.
    constexpr std::int64_t mostNodesToPlanByName = 10'000;
    if (totals.nodes.empty() && size > mostNodesToPlanByName)
        files.push_back({"inferred/toroid.conf", "# The nodes only stand for the machine's size.\nPlanByCount=yes\n"});
    const auto loaded = loadConfig(files);
    if (!loaded)
        return inferenceFailure(loaded.error().message());
    return loaded->config;
}

Result<std::shared_ptr<const ClusterConfig>> inferMachine(const std::vector<JobRecord>& runs, const std::string& name,
                                                          std::int64_t size)
{
    auto totals = TRY(totalsOf(runs, {}));
    if (const auto counting = correctedCounting(totals, size))
        totals = TRY(totalsOf(runs, *counting));
    return inferMachine(totals, name, size);
}

tl::unexpected<Error> inferenceFailure(std::string_view cause)
{
    return fail("no machine can be inferred; describe it with --conf: {}", cause);
}

std::optional<CpuCounting> correctedCounting(const RunTotals& totals, std::int64_t size)
{
    const auto cpusPerNode = size > 0 ? 1 : std::min(totals.mostCpusPerNode, maxInferredCpus);
    const CpuCounting counting{cpusPerNode, totals.cpuDivisor % cpusPerNode != 0};
    return totals.nodes.empty() && counting != totals.counting ? std::optional(counting) : std::nullopt;
}

bool differOnlyInNodeSizes(const ClusterConfig& first, const ClusterConfig& second)
{
    return linesBesideNodes(first) == linesBesideNodes(second)
           && std::ranges::equal(first.nodes.list(), second.nodes.list(), {}, &NodeConfig::name, &NodeConfig::name);
}

void completeSize(JobRecord& run, const ClusterConfig& config)
{
    if (!run.started && run.computeNodes == 0 && run.cpus == 0)
        return;
    if (run.computeNodes == 0)
        run.details.derivedCount = run.cpus == 0 ? DerivedCount::NodesAndCpus : DerivedCount::Nodes;
    else if (run.cpus == 0)
        run.details.derivedCount = DerivedCount::Cpus;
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

void forgetDerivedSize(JobRecord& run)
{
    if (const auto derived = std::exchange(run.details.derivedCount, std::nullopt)) {
        run.computeNodes = derived == DerivedCount::Cpus ? run.computeNodes : 0;
        run.cpus = derived == DerivedCount::Nodes ? run.cpus : 0;
    }
}

std::string sanitizedName(std::string text)
{
    std::ranges::replace_if(
        text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.' && c != '+'; }, '_');
    return equalsIgnoringCase(text, "DEFAULT") || equalsIgnoringCase(text, "ALL") ? text + '_' : text;
}

Words partitionsOf(const JobRecord& run)
{
    auto names = listItems(run.partition);
    std::ranges::transform(names, names.begin(), sanitizedName);
    return names.empty() ? Words{"main"} : names;
}

} // namespace toroid
