// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/priority/priority.h"

#include "scheduler/priority/limit_rules.h"

namespace toroid {
namespace {

double fraction(std::int64_t part, std::int64_t whole)
{
    return whole > 0 ? std::clamp(static_cast<double>(part) / static_cast<double>(whole), 0.0, 1.0) : 0;
}

/// A NO_NORMAL flag makes the value itself the factor.
double factorFor(std::int64_t value, std::int64_t highest, bool isPlain)
{
    return isPlain ? static_cast<double>(value) : fraction(value, highest);
}

int fewestCpusAmong(const Bitset& nodes, const ClusterConfig& config)
{
    int fewest = 0;
    for (const int node : nodes)
        fewest = fewest == 0 ? config.nodes[node].cpus : std::min(fewest, config.nodes[node].cpus);
    return fewest;
}

} // namespace

std::uint32_t PriorityFactors::priority(const PriorityConfig& config) const
{
    const auto weighed = [](double factor, std::int64_t weight) { return factor * static_cast<double>(weight); };
    double sum = weighed(age, config.ageWeight) + weighed(fairShare, config.fairShareWeight)
                 + weighed(jobSize, config.jobSizeWeight) + weighed(partition, config.partitionWeight)
                 + weighed(qos, config.qosWeight) + weighed(association, config.associationWeight) - nice;
    for (std::size_t i = 0; i < std::min(tres.size(), config.tresWeights.size()); ++i)
        sum += tres[i] * config.tresWeights[i].weight;
    return static_cast<std::uint32_t>(std::clamp<double>(sum, 1, std::numeric_limits<std::uint32_t>::max()));
}

PriorityCalculator::PriorityCalculator(const ClusterState& state, bool mayEstimate)
    : m_state(state)
    // The bounds on an estimate's error don't cover the logarithms of DEPTH_OBLIVIOUS.
    , m_mayEstimate(mayEstimate && !state.config->priority.isDepthOblivious)
{
    const auto& config = *state.config;
    for (const auto& node : config.nodes.list())
        m_machineCpus += node.cpus;
    for (const auto& qos : config.accounting.qos)
        m_highestQosPriority = std::max(m_highestQosPriority, qos.priority);
    if (config.priority.associationWeight > 0) {
        m_users.emplace(config.accounting);
        for (const auto& association : config.accounting.associations)
            m_highestAssociationPriority = std::max(m_highestAssociationPriority, association.priority);
    }
    for (const auto& partition : state.partitions) {
        m_highestPartitionFactor = std::max(m_highestPartitionFactor, partition.priorityJobFactor);
        if (!config.priority.tresWeights.empty())
            m_partitionTres.push_back(tresIn(&partition, config));
        if (config.priority.jobSizeWeight > 0 && config.slurmVersion >= SlurmVersion{24, 11}
            && config.traits().allowsAnySize)
            m_fewestNodeCpus.push_back(fewestCpusAmong(partition.nodes, config));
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

ShareTree& PriorityCalculator::currentShareTree()
{
    return m_shareTree && !m_shareTree->hasObsoleteUser() ? *m_shareTree : m_shareTree.emplace(m_state);
}

ShareTree* PriorityCalculator::shareTree()
{
    return m_state.config->priority.fairShareWeight != 0 ? &currentShareTree() : nullptr;
}

bool PriorityCalculator::isBelowUsageThreshold(const Job& job)
{
    const auto threshold = usageThresholdOf(job.terms, *m_state.config);
    return threshold && currentShareTree().factorOf(job) < *threshold;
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
    return std::exchange(m_hasNewIneligibleJobs, false) || factorsHaveChanged || !m_mayEstimate
           || m_state.config->priority.accruesAlways;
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

std::uint32_t PriorityCalculator::recalculatedPriorityOf(const Job& job)
{
    if (job.terms.priorityIsFixed)
        return job.terms.priority;
    return std::max(priorityOf(job), m_state.config->priority.onlyIncreases ? job.terms.priority : 0);
}

double PriorityCalculator::ageFactorOf(const Job& job) const
{
    const auto& config = m_state.config->priority;
    auto since = job.submitted;
    if (!config.accruesAlways) {
        if (!job.eligibleSince || job.terms.waitsToAccrue)
            return 0;
        since = std::max(*job.eligibleSince, job.terms.accruesSince.value_or(Time::min()));
    }
    return fraction((job.started.value_or(m_state.now) - since).count(), std::max(config.maxAge, Seconds(1)).count());
}

/// Slurm counts the nodes that a job asks for, and not those that its tasks will need.
int PriorityCalculator::countedNodesOf(const Job& job, const Partition* partition) const
{
    const auto& request = *job.request;
    const auto& config = *m_state.config;
    const bool asksForNodes = request.minNodes > 0 || !request.requiredNodes.empty() || !config.traits().allowsAnySize
                              || (request.tasksPerNode > 0 && config.slurmVersion >= SlurmVersion{24, 11});
    return asksForNodes ? job.terms.size.computeNodes : std::max(1, partition != nullptr ? partition->minNodes : 1);
}

/// Recent releases count all CPUs of an exclusive job's nodes, once they have tried to place it.
std::int64_t PriorityCalculator::countedCpusOf(const Job& job, const Partition* partition) const
{
    const auto& size = job.terms.size;
    const bool wasTried = job.eligibleSince && *job.eligibleSince < m_state.now;
    if (m_fewestNodeCpus.empty() || partition == nullptr || !wasTried
        || (!job.request->exclusive && partition->overSubscribe.mode != OverSubscribe::Mode::Exclusive))
        return size.cpus;
    return std::max(size.cpus, std::int64_t{size.nodes} * m_fewestNodeCpus[partition - m_state.partitions.data()]);
}

double PriorityCalculator::sizeFactorOf(const Job& job, const Partition* partition) const
{
    const auto& config = *m_state.config;
    const auto& terms = job.terms;
    const double nodes = fraction(countedNodesOf(job, partition), config.computeNodeCount());
    const double cpus = fraction(countedCpusOf(job, partition), m_machineCpus);
    const double minutes = std::max(std::chrono::duration<double, std::ratio<60>>(terms.timeLimit).count(), 1.0);
    const double size = config.priority.sizeIsRelativeToTime ? std::max(nodes, cpus) / minutes : (nodes + cpus) / 2;
    return config.priority.favorSmall ? 1 - size : size;
}

double PriorityCalculator::associationFactorOf(const Job& job, const Partition* partition) const
{
    const auto* association = m_users ? m_users->find(job.request->user, job.terms.account,
                                                      partition != nullptr ? std::string_view(partition->name) : "")
                                      : nullptr;
    return factorFor(association != nullptr ? association->priority : 0, m_highestAssociationPriority,
                     m_state.config->priority.weighsPlainAssociation);
}

PriorityFactors PriorityCalculator::factorsWith(const Job& job, double fairShare) const
{
    const auto& config = m_state.config->priority;
    const auto* partition = m_state.firstPartitionOf(job.terms);
    const auto* qos = m_state.config->accounting.findQos(job.terms.firstQos());
    return {.age = ageFactorOf(job),
            .fairShare = fairShare,
            .jobSize = sizeFactorOf(job, partition),
            .partition = factorFor(partition != nullptr ? partition->priorityJobFactor : 0, m_highestPartitionFactor,
                                   config.weighsPlainPartition),
            .qos = factorFor(qos != nullptr ? qos->priority : 0, m_highestQosPriority, config.weighsPlainQos),
            .association = associationFactorOf(job, partition),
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
        return factorFor(requestedTres[tres.name], partitionTres[tres.name], m_state.config->priority.weighsPlainTres);
    });
    return factors;
}

} // namespace toroid
