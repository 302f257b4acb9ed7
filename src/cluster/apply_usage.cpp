// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/apply_usage.h"

#include "cluster/state_index.h"

#include <set>

namespace toroid {
namespace {

/// Lets a record decay for `age`, and adds `seconds` of each of the job's TRES.
void addUsedTres(std::vector<UsedTres>& used, Seconds age, Seconds halfLife, const Counts& tres, double seconds)
{
    const double left = decayed(1, age, halfLife);
    for (auto& entry : used)
        entry.seconds *= left;
    for (const auto& [name, amount] : tres.items) {
        const auto found = std::ranges::find(used, name, &UsedTres::name);
        (found != used.end() ? *found : used.emplace_back(UsedTres{name})).seconds +=
            static_cast<double>(amount) * seconds;
    }
}

/// Returns the job's QOS and its partition's. Either may be null.
std::array<const Qos*, 2> chargedQosOf(const Job& job, const ClusterState& state)
{
    const auto& accounting = state.config->accounting;
    const auto* partition = state.findPartition(job.terms.partition);
    const auto* jobQos = accounting.findQos(job.terms.qos);
    const auto* partitionQos = partition != nullptr ? accounting.findQos(partition->qos) : nullptr;
    return {jobQos, partitionQos != jobQos ? partitionQos : nullptr};
}

void chargeBudgets(ClusterState& state, const Job& job, const Counts& tres, Usage& usage)
{
    const auto& config = *state.config;
    const double factor = usageFactorOf(job.terms, config);
    const auto charge = [&](auto& record, const Qos* qos, Seconds uncharged) {
        const auto halfLife = halfLifeOf(qos, config.priority);
        addUsedTres(record.tres, state.now - record.asOf, halfLife, tres,
                    accrued(factor, job.elapsed(state.now) - uncharged, halfLife));
        record.asOf = state.now;
    };
    charge(usage, nullptr, job.elapsedAtUsageReset);
    for (const auto* qos : chargedQosOf(job, state)) {
        if (qos == nullptr)
            continue;
        const auto record = state.findQosUsage(qos->name);
        charge(record ? state.qosUsage[*record] : state.qosUsage.emplace_back(QosUsage{qos->name, state.now}), qos,
               job.elapsedAtQosReset);
    }
}

Usage& addToUsage(ClusterState& state, const Job& job, double amount)
{
    auto& usage = indexing::usageRecordFor(state, job);
    usage.amount = decayed(usage.amount, state.now - usage.asOf, state.config->priority.decayHalfLife) + amount;
    return usage;
}

/// Tells which usage a UsageReset clears.
class UsageResetScope {
public:
    UsageResetScope(const UsageReset& fact, const Accounting& accounting)
        : m_fact(fact)
        , m_accounting(accounting)
        , m_associations(fact.associations.begin(), fact.associations.end())
    {
        for (const auto& association : accounting.associations) {
            if (association.user.empty() && m_associations.contains({association.parent}))
                m_associations.insert({association.account});
        }
    }

    [[nodiscard]] bool covers(const std::string& account, const std::string& user, const std::string& partition) const
    {
        if (m_fact.isPeriodic || m_associations.contains({account}))
            return true;
        const auto* association = m_associations.empty() ? nullptr : m_accounting.findForJob(account, user, partition);
        return association != nullptr && m_associations.contains({account, user, association->partition});
    }

    [[nodiscard]] bool covers(const Qos* qos) const
    {
        return qos != nullptr && (m_fact.isPeriodic ? !qos->flags.noDecay : contains(m_fact.qos, qos->name));
    }

private:
    const UsageReset& m_fact;
    const Accounting& m_accounting;
    /// Includes the accounts below those that the fact names.
    std::set<AssociationId> m_associations;
};

} // namespace

void chargeUsage(ClusterState& state, const Job& job)
{
    const auto& config = *state.config;
    if (!config.priority.multifactor || !job.started)
        return;
    auto& usage = addToUsage(state, job, usageOf(job, state));
    if (!config.accounting.associations.empty()) {
        auto tres = tresOf(*job.request, job.size(), job.terms.billing, config, true);
        tres.add(wallTimeName, 1);
        chargeBudgets(state, job, tres, usage);
    }
    usage.asOf = state.now;
}

void chargeLostNodes(ClusterState& state, const Job& job, const JobResized& fact)
{
    const auto& config = *state.config;
    if (!config.priority.multifactor || !job.started)
        return;
    auto lostPart = job;
    lostPart.terms.billing -= fact.billing;
    auto& usage = addToUsage(state, job, usageOf(lostPart, state));
    if (!config.accounting.associations.empty()) {
        auto tres = tresOf(*job.request, job.size(), job.terms.billing, config, true);
        tres -= tresOf(*job.request, fact.size, fact.billing, config, true);
        chargeBudgets(state, job, tres, usage);
    }
    usage.asOf = state.now;
}

void resetUsage(ClusterState& state, const UsageReset& fact)
{
    const auto& accounting = state.config->accounting;
    const UsageResetScope scope(fact, accounting);
    std::erase_if(state.usage,
                  [&](const Usage& usage) { return scope.covers(usage.account, usage.user, usage.partition); });
    indexing::sortUsage(state);
    std::erase_if(state.qosUsage, [&](const QosUsage& usage) { return scope.covers(accounting.findQos(usage.qos)); });
    for (const auto* ids : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *ids) {
            auto& job = *state.jobs.edit(id);
            if (scope.covers(job.terms.account, job.request->user, job.terms.partition))
                job.elapsedAtUsageReset = job.elapsed(state.now);
            // A job has one mark for both of its QOS, so a periodic reset spares its run if either has NoDecay.
            const auto charged = chargedQosOf(job, state);
            const auto isCovered = [&](const Qos* qos) { return scope.covers(qos); };
            const auto isKept = [&](const Qos* qos) { return qos != nullptr && !scope.covers(qos); };
            if (fact.isPeriodic ? std::ranges::none_of(charged, isKept) : std::ranges::any_of(charged, isCovered))
                job.elapsedAtQosReset = job.elapsed(state.now);
        }
    }
}

} // namespace toroid
