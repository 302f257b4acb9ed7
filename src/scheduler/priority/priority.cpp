// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/priority.h"

namespace toroid {
namespace {

double fraction(std::int64_t part, std::int64_t whole)
{
    return whole > 0 ? std::clamp(static_cast<double>(part) / static_cast<double>(whole), 0.0, 1.0) : 0;
}

Counts tresIn(const Partition& partition, const ClusterConfig& config)
{
    JobSize totalSize;
    for (const int node : partition.nodes) {
        totalSize.computeNodes += config.computeNodesPerNode();
        totalSize.cpus += config.nodes[node].cpus;
        totalSize.memoryMb += config.nodes[node].memoryMb;
        totalSize.gres += config.nodes[node].gres;
    }
    JobRequest request;
    request.licences = config.licences;
    return tresOf(request, totalSize, 0, config, true);
}

} // namespace

std::uint32_t PriorityFactors::priority(const PriorityConfig& config) const
{
    double sum = age * config.ageWeight + fairShare * config.fairShareWeight + jobSize * config.jobSizeWeight
                 + partition * config.partitionWeight + qos * config.qosWeight - nice;
    for (std::size_t i = 0; i < std::min(tres.size(), config.tresWeights.size()); ++i)
        sum += tres[i] * config.tresWeights[i].weight;
    return static_cast<std::uint32_t>(std::clamp<double>(sum, 1, std::numeric_limits<std::uint32_t>::max()));
}

PriorityCalculator::PriorityCalculator(const ClusterState& state, bool mayEstimate)
    : m_state(state)
    , m_mayEstimate(mayEstimate)
{
    const auto& config = *state.config;
    for (const auto& node : config.nodes.list())
        m_machineCpus += node.cpus;
    for (const auto& qos : config.accounting.qos)
        m_highestQosPriority = std::max(m_highestQosPriority, qos.priority);
    for (const auto& partition : state.partitions) {
        m_highestPartitionFactor = std::max(m_highestPartitionFactor, partition.priorityJobFactor);
        if (!config.priority.tresWeights.empty())
            m_partitionTres.push_back(tresIn(partition, config));
    }
}

void PriorityCalculator::count(const Job& job, int sign)
{
    m_hasNewIneligibleJobs = m_hasNewIneligibleJobs || (sign > 0 && job.isPending() && !job.eligibleSince);
    if (m_shareTree)
        m_shareTree->count(job, sign);
}

void PriorityCalculator::countEnd(const Job& job)
{
    if (m_shareTree)
        m_shareTree->countEnd(job);
}

ShareTree* PriorityCalculator::shareTree()
{
    if (m_state.config->priority.fairShareWeight == 0)
        return nullptr;
    return m_shareTree && !m_shareTree->hasObsoleteUser() ? &*m_shareTree : &m_shareTree.emplace(m_state);
}

PriorityFactors PriorityCalculator::factorsOf(const Job& job)
{
    auto* tree = shareTree();
    return factorsWith(job, tree != nullptr ? tree->factorOf(job) : 0);
}

bool PriorityCalculator::beginRecalculation()
{
    auto* tree = m_mayEstimate ? shareTree() : nullptr;
    const bool factorsHaveChanged = tree != nullptr && tree->estimateAll();
    return std::exchange(m_hasNewIneligibleJobs, false) || factorsHaveChanged || !m_mayEstimate;
}

std::uint32_t PriorityCalculator::priorityOf(const Job& job)
{
    const auto& config = m_state.config->priority;
    auto* tree = shareTree();
    if (const auto estimate = tree != nullptr && m_mayEstimate ? tree->estimateFactorOf(job) : std::nullopt) {
        auto factors = factorsWith(job, estimate->factor - estimate->maxError);
        const auto lowest = factors.priority(config);
        factors.fairShare = estimate->factor + estimate->maxError;
        if (estimate->maxError == 0 || factors.priority(config) == lowest)
            return lowest;
    }
    return factorsWith(job, tree != nullptr ? tree->factorOf(job) : 0).priority(config);
}

PriorityFactors PriorityCalculator::factorsWith(const Job& job, double fairShare) const
{
    const auto& config = *m_state.config;
    const auto& terms = job.terms;
    const auto* partition = m_state.firstPartitionOf(terms);
    const auto* qos = config.accounting.findQos(terms.qos);
    const auto waited = m_state.now - job.eligibleSince.value_or(m_state.now);
    const double size =
        (fraction(terms.size.computeNodes, config.computeNodeCount()) + fraction(terms.size.cpus, m_machineCpus)) / 2;
    return {.age = fraction(waited.count(), std::max(config.priority.maxAge, Seconds(1)).count()),
            .fairShare = fairShare,
            .jobSize = config.priority.favorSmall ? 1 - size : size,
            .partition = partition != nullptr ? fraction(partition->priorityJobFactor, m_highestPartitionFactor) : 0,
            .qos = qos != nullptr ? fraction(qos->priority, m_highestQosPriority) : 0,
            .tres = tresFactorsOf(job, partition),
            .nice = job.request->nice};
}

std::vector<double> PriorityCalculator::tresFactorsOf(const Job& job, const Partition* partition) const
{
    const auto& weights = m_state.config->priority.tresWeights;
    std::vector<double> factors(weights.size());
    if (weights.empty() || partition == nullptr)
        return factors;
    const auto& partitionTres = m_partitionTres[partition - m_state.partitions.data()];
    const auto requestedTres = tresOf(*job.request, job.terms.size, 0, *m_state.config, true);
    std::ranges::transform(weights, factors.begin(), [&](const TresWeight& tres) {
        return fraction(requestedTres[tres.name], partitionTres[tres.name]);
    });
    return factors;
}

} // namespace toroid
