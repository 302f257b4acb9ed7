// SPDX-License-Identifier: GPL-3.0-only
#include "backends/import/inferred_machine.h"

#include "base/host_list.h"
#include "base/units.h"
#include "config/slurm_conf.h"

#include <set>
#include <unordered_map>

namespace toroid {
namespace {

constexpr std::int64_t mostCpusInANode = 65'000;

std::string asName(std::string text)
{
    std::ranges::replace_if(
        text, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.' && c != '+'; }, '_');
    return equalsIgnoringCase(text, "DEFAULT") || equalsIgnoringCase(text, "ALL") ? text + '_' : text;
}

/// The most that was ever in use at once.
class Peak {
public:
    void add(const JobRecord& run, std::int64_t amount)
    {
        m_largest = std::max(m_largest, amount);
        if (!run.started)
            return;
        m_changes.emplace_back(*run.started, amount);
        m_changes.emplace_back(run.ended.value_or(endOfTime), -amount);
    }

    std::int64_t height()
    {
        std::ranges::sort(m_changes);
        std::int64_t used = 0;
        auto peak = m_largest;
        for (const auto& [time, change] : m_changes)
            peak = std::max(peak, used += change);
        return peak;
    }

private:
    std::vector<std::pair<Time, std::int64_t>> m_changes;
    std::int64_t m_largest = 1;
};

struct Machine {
    /// Host lists by the CPUs of each node.
    std::map<std::int64_t, std::string> nodes;
    /// Host lists by name, for those whose nodes are known.
    std::map<std::string, std::string> partitions;
    bool sharesNodes = false;
};

Result<Machine> fromNodeLists(const std::vector<JobRecord>& runs)
{
    std::unordered_map<std::string, Peak> peaks;
    std::map<std::string, std::set<std::string>> members;
    for (const auto& run : runs) {
        auto names = expandHosts(run.nodeList).value_or(Words());
        std::erase_if(names, [](const std::string& name) { return name != asName(name); });
        const auto partition = partitionsOf(run).front();
        for (std::int64_t place = 0; const auto& name : names) {
            peaks[name].add(run, (run.cpus + std::ssize(names) - ++place) / std::ssize(names));
            members[partition].insert(name);
        }
        if (peaks.size() > mostHosts)
            return fail("the jobs name more than {} nodes", mostHosts);
    }
    Machine machine{.sharesNodes = std::ranges::any_of(runs, &JobRecord::cpus)};
    std::map<std::int64_t, Words> byCpus;
    for (auto& [name, peak] : peaks)
        byCpus[std::min(peak.height(), mostCpusInANode)].push_back(name);
    for (const auto& [cpus, names] : byCpus)
        machine.nodes[cpus] = sortAndFoldHosts(names);
    for (const auto& [partition, names] : members)
        machine.partitions[partition] = sortAndFoldHosts(Words(names.begin(), names.end()));
    return machine;
}

Result<Machine> fromCounts(const std::vector<JobRecord>& runs, std::int64_t size)
{
    std::int64_t each = 1;
    for (const auto& run : runs) {
        if (size == 0 && run.computeNodes > 0)
            each = std::clamp(dividedRoundingUp(run.cpus, run.computeNodes), each, mostCpusInANode);
    }
    const bool sharesNodes = std::ranges::any_of(runs, [&](const JobRecord& run) { return run.cpus % each != 0; });
    Peak cpus;
    std::int64_t widest = 1;
    for (const auto& run : runs) {
        cpus.add(run, run.cpus > 0 && (sharesNodes || run.computeNodes == 0) ? run.cpus
                                                                             : each * std::max(1, run.computeNodes));
        widest = std::max<std::int64_t>(widest, run.computeNodes);
    }
    const auto count = size > 0 ? size : std::max(widest, dividedRoundingUp(cpus.height(), each));
    if (count > mostHosts)
        return fail("the machine would have {} nodes, which is above the limit of {}", count, mostHosts);
    return Machine{{{each, fmt::format("n[1-{}]", count)}}, {}, sharesNodes};
}

std::string slurmConfOf(const Machine& machine, const std::vector<JobRecord>& runs, const std::string& name)
{
    const auto clusters = clustersOf(runs);
    auto text =
        fmt::format("# Inferred from the imported jobs. The real machine may have been larger, and had limits.\n"
                    "ClusterName={}\nMaxJobCount=10000000\nMaxArraySize={}\n{}\n",
                    asName(!clusters.empty() ? joined(clusters, "+")
                           : name.empty()    ? "cluster"
                                             : name),
                    ArraySpec::largest,
                    machine.sharesNodes ? "SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\n"
                                        : "SelectType=select/linear\n");
    for (const auto& [cpus, list] : machine.nodes)
        text += fmt::format("NodeName={} CPUs={}\n", list, cpus);
    std::map<std::string, int> jobCounts;
    for (const auto& run : runs) {
        for (const auto& partition : partitionsOf(run))
            ++jobCounts[partition];
    }
    const auto busiest = std::ranges::max_element(jobCounts, {}, [](const auto& entry) { return entry.second; });
    for (const auto& [partition, count] : jobCounts) {
        const auto known = machine.partitions.find(partition);
        text += fmt::format("PartitionName={} Nodes={}{}\n", partition,
                            known != machine.partitions.end() ? known->second : "ALL",
                            partition == busiest->first ? " Default=YES" : "");
    }
    return text;
}

} // namespace

Result<std::shared_ptr<const ClusterConfig>> inferMachine(const std::vector<JobRecord>& runs, const std::string& name,
                                                          std::int64_t size)
{
    const auto infer = [&]() -> Result<LoadedConfig> {
        auto machine = TRY(fromNodeLists(runs));
        if (machine.nodes.empty())
            machine = TRY(fromCounts(runs, size));
        return loadConfig({{"inferred/slurm.conf", slurmConfOf(machine, runs, name)}});
    };
    const auto loaded = infer();
    if (!loaded)
        return fail("no machine can be inferred; describe it with --conf: {}", loaded.error().message);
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
    const std::int64_t each = std::max(1, config.torus ? config.torus->coresPerComputeNode : config.nodes[0].cpus);
    if (run.computeNodes == 0)
        run.computeNodes =
            static_cast<int>(expandHosts(run.nodeList).value_or(Words()).size()) * config.computeNodesPerNode();
    if (run.computeNodes == 0)
        run.computeNodes = static_cast<int>(std::max<std::int64_t>(1, dividedRoundingUp(run.cpus, each)));
    if (run.cpus == 0)
        run.cpus = run.computeNodes * each;
    run.details.tres.set("cpu", run.cpus);
    run.details.tres.set("node", run.computeNodes);
}

Words partitionsOf(const JobRecord& run)
{
    auto names = listItems(run.partition);
    std::ranges::transform(names, names.begin(), asName);
    return names.empty() ? Words{"main"} : names;
}

} // namespace toroid
