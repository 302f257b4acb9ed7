// SPDX-License-Identifier: GPL-3.0-only
#include "backends/recorded/run_counter.h"

#include "backends/recorded/inferred_machine.h"
#include "backends/recorded/memory_and_gres.h"
#include "backends/recorded/submit_line.h"
#include "base/count_ceiling.h"
#include "cluster/places.h"
#include "slurmtext/host_list.h"
#include "slurmtext/units.h"

#include <numeric>

namespace toroid {
namespace {

void insertIfMissing(Words& sortedWords, const std::string& word)
{
    if (const auto position = std::ranges::lower_bound(sortedWords, word);
        position == sortedWords.end() || *position != word)
        sortedWords.insert(position, word);
}

void raisePeak(ResourceAmounts& peak, const ResourceAmounts& amounts, std::int64_t extraCpus = 0)
{
    peak.cpus = std::max(peak.cpus, amounts.cpus + extraCpus);
    peak.memoryMb = std::max(peak.memoryMb, amounts.memoryMb);
    peak.gres.raiseToMax(amounts.gres);
}

/// Adds the amounts if `sign` is 1, and takes them away if it is -1.
void changeUse(ResourceAmounts& inUse, int sign, const ResourceAmounts& amounts, std::int64_t extraCpus = 0)
{
    const auto changed = [&](std::int64_t total, std::int64_t amount) {
        return std::clamp<std::int64_t>(total + sign * amount, 0, countCeiling);
    };
    inUse.cpus = changed(inUse.cpus, amounts.cpus + extraCpus);
    inUse.memoryMb = changed(inUse.memoryMb, amounts.memoryMb);
    for (const auto& [name, amount] : amounts.gres.items)
        inUse.gres.set(name, changed(inUse.gres[name], amount));
}

/// Returns the features that a constraint demands of each node: `ib` for `ib&(skylake|icelake)`.
Words featuresOfEveryNode(std::string_view constraint)
{
    std::string outsideGroups;
    int depth = 0;
    for (const char c : constraint) {
        depth += c == '(' || c == '[' ? 1 : 0;
        outsideGroups += depth > 0 ? '*' : c == ',' ? '&' : c;
        depth -= c == ')' || c == ']' ? 1 : 0;
    }
    // Slurm reads from left to right, so only what follows the last alternative binds all nodes.
    Words features;
    for (const auto term : split(outsideGroups, '&')) {
        if (term.find('|') != std::string_view::npos)
            features.clear();
        else if (!term.empty() && std::ranges::all_of(term, [](char c) {
                     return isLetterOrDigit(c) || c == '_' || c == '-' || c == '.';
                 }))
            features.emplace_back(term);
    }
    return features;
}

Counts gresPerNode(Counts gres, std::int64_t nodeCount)
{
    for (auto& item : gres.items)
        item.amount = dividedRoundingUp(item.amount, nodeCount);
    return gres;
}

} // namespace

RunCounter::RunCounter(RunTotals totals, const ClusterConfig* usersConfig)
    : m_totals(std::move(totals))
    , m_usersConfig(usersConfig)
    , m_countsFrom(m_totals.until)
    , m_inUseByNode(m_totals.nodes.size())
{
    for (int index = 0; const auto& node : m_totals.nodes)
        m_nodeByName.emplace(node.name, index++);
}

Result<> RunCounter::add(const JobRecord& run)
{
    const bool isNew = run.submitted >= m_countsFrom;
    if (isNew) {
        ++m_totals.runCount;
        if (!run.details.cluster.empty())
            insertIfMissing(m_totals.clusters, run.details.cluster);
    }
    if (m_usersConfig != nullptr) {
        if (isNew)
            countOnUsersMachine(run);
        return {};
    }

    applyChangesBefore(run.submitted);
    auto nodes = TRY(nodesOf(run));
    auto gres = nodes.empty() ? gresIn(run.details.tres) : gresWithTypesIn(run.details.tres);
    if (isNew)
        countForInference(run, gres, nodes);
    if (nodes.empty() && !m_totals.nodes.empty())
        return {};
    const auto use = std::make_shared<const Use>(nodes.empty() ? useOfMachine(run, std::move(gres))
                                                               : useOfNodes(run, std::move(gres), std::move(nodes)));
    if (run.started && run.started != run.ended) {
        m_changes.push({*run.started, 1, use});
        m_changes.push({run.ended.value_or(endOfTime), -1, use});
    }
    return {};
}

const RunTotals& RunCounter::totalsBefore(Time time)
{
    applyChangesBefore(time);
    m_totals.until = time;
    return m_totals;
}

void RunCounter::countOnUsersMachine(const JobRecord& run)
{
    if (run.nodeList.empty() || parsePlaces(run.nodeList, *m_usersConfig))
        return;
    if (m_totals.runsOnUnknownNodes++ == 0 || run.nodeList < m_totals.unknownNodeList)
        m_totals.unknownNodeList = run.nodeList;
}

void RunCounter::countForInference(const JobRecord& run, const Counts& gres, std::span<const int> nodes)
{
    m_totals.hasNodeLists = m_totals.hasNodeLists || !run.nodeList.empty();
    m_totals.hasMemory = m_totals.hasMemory || run.details.tres["mem"] > 0;
    for (const auto& item : gres.items)
        insertIfMissing(m_totals.gresKinds, item.name);
    for (const auto& feature : nodes.empty() ? Words() : featuresOfEveryNode(constraintOf(run))) {
        for (const int node : nodes)
            insertIfMissing(m_totals.nodes[node].features, feature);
    }
    const auto partitions = partitionsOf(run);
    for (const auto& name : partitions)
        ++partitionNamed(name).runCount;
    for (auto& partition = partitionNamed(partitions.front()); const int node : nodes)
        partition.nodes.insert(node);
    m_totals.mostNodes = std::max<std::int64_t>(m_totals.mostNodes, run.computeNodes);
    if (run.computeNodes > 0)
        m_totals.mostCpusPerNode = std::max(m_totals.mostCpusPerNode, dividedRoundingUp(run.cpus, run.computeNodes));
    m_totals.cpuDivisor = std::gcd(m_totals.cpuDivisor, run.cpus);
}

/// Returns the nodes of the run's list that slurm.conf can name, and adds those that are new.
Result<std::vector<int>> RunCounter::nodesOf(const JobRecord& run)
{
    std::vector<int> nodes;
    for (const auto& name : expandHosts(run.nodeList).value_or(Words())) {
        auto known = m_nodeByName.find(name);
        if (known == m_nodeByName.end()) {
            if (name != sanitizedName(name))
                continue;
            known = m_nodeByName.emplace(name, nodeCount()).first;
            m_totals.nodes.push_back({name});
            m_inUseByNode.emplace_back();
        }
        nodes.push_back(known->second);
    }
    if (nodeCount() > maxHosts)
        return inferenceFailure(fmt::format("the jobs name more than {} nodes", maxHosts));
    return nodes;
}

PartitionTotals& RunCounter::partitionNamed(const std::string& name)
{
    auto& partitions = m_totals.partitions;
    const auto position = std::ranges::lower_bound(partitions, name, {}, &PartitionTotals::name);
    return position != partitions.end() && position->name == name ? *position : *partitions.insert(position, {name});
}

/// Also raises the peaks to the run's amounts, because even a run that never started must fit.
RunCounter::Use RunCounter::useOfNodes(const JobRecord& run, Counts gres, std::vector<int> nodes)
{
    const auto count = std::ssize(nodes);
    const auto memoryMb = run.details.tres["mem"] / count;
    // A job without recorded memory counts as DefMemPerCPU=1.
    Use use{std::move(nodes),
            {run.cpus / count, memoryMb > 0 ? memoryMb : dividedRoundingUp(run.cpus, count),
             gresPerNode(std::move(gres), count)},
            run.cpus % count};
    for (std::int64_t index = 0; const int node : use.nodes)
        raisePeak(m_totals.nodes[node].peak, use.amounts, index++ < use.extraCpus ? 1 : 0);
    return use;
}

/// Also raises the peaks, as useOfNodes() does.
RunCounter::Use RunCounter::useOfMachine(const JobRecord& run, Counts gres)
{
    const auto [cpusPerNode, sharesNodes] = m_totals.counting;
    const auto cpus =
        run.cpus > 0 && (sharesNodes || run.computeNodes == 0) ? run.cpus : cpusPerNode * std::max(1, run.computeNodes);
    const auto count =
        run.computeNodes > 0 ? run.computeNodes : std::max<std::int64_t>(1, dividedRoundingUp(run.cpus, cpusPerNode));
    Use use{.amounts = {cpus, run.details.tres["mem"], std::move(gres)}};
    raisePeak(m_totals.peak, use.amounts);
    raisePeak(m_totals.largestShare,
              {0, dividedRoundingUp(use.amounts.memoryMb, count), gresPerNode(use.amounts.gres, count)});
    return use;
}

void RunCounter::applyChangesBefore(Time time)
{
    for (; !m_changes.empty() && m_changes.top().time < time; m_changes.pop()) {
        const auto& use = *m_changes.top().use;
        const int sign = m_changes.top().sign;
        if (use.nodes.empty()) {
            changeUse(m_inUse, sign, use.amounts);
            raisePeak(m_totals.peak, m_inUse);
        }
        for (std::int64_t index = 0; const int node : use.nodes) {
            changeUse(m_inUseByNode[node], sign, use.amounts, index++ < use.extraCpus ? 1 : 0);
            raisePeak(m_totals.nodes[node].peak, m_inUseByNode[node]);
        }
    }
}

} // namespace toroid
