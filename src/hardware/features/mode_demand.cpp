// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/features/mode_demand.h"

#include "hardware/features/constraint.h"

#include <algorithm>

namespace toroid {
namespace {

/// Returns the modes that every alternative has: `quad` for `(flat|cache)&quad`.
Words modesCommonTo(const FeatureSet& alternatives)
{
    auto modes = alternatives.byModes.empty() ? Words() : alternatives.byModes.front().modes;
    for (const auto& alternative : alternatives.byModes)
        std::erase_if(modes, [&](const std::string& mode) { return !contains(alternative.modes, mode); });
    return modes;
}

JobSize totalSizeOf(const Bitset& nodes, const NodeTable& table)
{
    JobSize total{.nodes = nodes.count()};
    for (const int node : nodes) {
        total.cpus += table[node].cpus;
        total.memoryMb += table[node].memoryMb;
        for (const auto& [name, amount] : table[node].gres.items)
            total.gres.add(name.substr(0, name.find(':')), amount);
    }
    return total;
}

/// Returns how much of an average node the job fills on each of its nodes, by the resource that it needs most of.
double fractionOfNodeFilled(const JobSize& size, const JobSize& capacity)
{
    const auto averageNodesFor = [&](std::int64_t wanted, std::int64_t total) {
        return total > 0 ? static_cast<double>(wanted) * capacity.nodes / static_cast<double>(total) : 0;
    };
    double nodes =
        std::max(averageNodesFor(size.cpus, capacity.cpus), averageNodesFor(size.memoryMb, capacity.memoryMb));
    for (const auto& [name, amount] : size.gres.items)
        nodes = std::max(nodes, averageNodesFor(amount, capacity.gres[name.substr(0, name.find(':'))]));
    return std::min(nodes / std::max(size.nodes, 1), 1.0);
}

bool waitsForResources(const Job& job)
{
    using enum WaitReason;
    constexpr std::array resourceReasons{
        None,     Resources,         Priority,     NodesUnavailable, ReservedForMaintenance, ReservedForOthers,
        Licences, PowerNotAvailable, PowerReserved};
    return job.eligibleSince && std::ranges::count(resourceReasons, job.reason) > 0;
}

bool takesWholeNodes(const Job& job, const ClusterState& state)
{
    const auto* partition = state.firstPartitionOf(job.terms);
    return !state.config->select.sharesNodes() || job.request->exclusive
           || (partition != nullptr && partition->overSubscribe.mode == OverSubscribe::Mode::Exclusive);
}

} // namespace

std::map<Words, ModeDemand> ModeDemandCounter::count(const ClusterState& state)
{
    if (std::exchange(m_config, state.config) != state.config)
        m_requirementsByConstraint.clear();
    std::map<Words, ModeDemand> demands;
    for (const JobId id : state.index.queue) {
        const auto& job = state.job(id);
        if (!waitsForResources(job))
            continue;
        int remainingNodes = job.size().nodes;
        for (const auto& [modes, nodeCount, capacity] : requirementsOf(job.request->constraint)) {
            const int nodes = std::min(nodeCount.value_or(remainingNodes), remainingNodes);
            remainingNodes -= nodes;
            if (modes.empty() || nodes == 0)
                continue;
            auto& demand = demands[modes];
            ++demand.jobs;
            demand.nodes += nodes * (takesWholeNodes(job, state) ? 1 : fractionOfNodeFilled(job.size(), capacity));
        }
    }
    return demands;
}

const std::vector<ModeDemandCounter::Requirement>& ModeDemandCounter::requirementsOf(const std::string& constraint)
{
    const auto [entry, isNew] = m_requirementsByConstraint.try_emplace(constraint);
    auto& requirements = entry->second;
    if (!isNew || modesNamedIn(constraint, m_config->modes).empty())
        return requirements;
    // A reconfiguration may have removed a feature that the job names. The job can then use no node.
    const auto choices = resolveConstraint(constraint, m_config->nodes, m_config->modes);
    if (!choices)
        return requirements;

    FeatureSet alternatives;
    for (const auto& choice : *choices)
        std::ranges::copy(choice.all.byModes, std::back_inserter(alternatives.byModes));
    const auto commonModes = modesCommonTo(alternatives);
    for (const auto& [from, nodeCount] : choices->front().quotas)
        requirements.push_back({m_config->modes.mergeModes(commonModes, modesCommonTo(from)), nodeCount,
                                totalSizeOf(from.nodes(), m_config->nodes)});
    requirements.push_back({commonModes, std::nullopt, totalSizeOf(alternatives.nodes(), m_config->nodes)});
    return requirements;
}

} // namespace toroid
