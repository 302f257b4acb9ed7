// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/tables/usage_changes.h"

#include "scheduler/priority/basic_priority.h"

namespace toroid {
namespace {

bool limitsAccrual(const Limits& limits)
{
    return limits.group.accruingJobs || limits.perAccount.accruingJobs || limits.perUser.accruingJobs;
}

bool hasAccrualLimits(const Accounting& accounting)
{
    return accounting.enforceLimits
           && (std::ranges::any_of(accounting.qos, limitsAccrual, &Qos::limits)
               || std::ranges::any_of(accounting.associations, limitsAccrual, &Association::limits));
}

/// Gives the places that accrual limits have free to the jobs that wait for one.
class AccrualReview {
public:
    explicit AccrualReview(SchedulerTables& tables)
        : m_limits(tables.limits())
        , m_state(tables.state())
    {
    }

    void review(const Job& job, JobTerms& terms)
    {
        const auto rules = m_limits.accrualRulesOf(*job.request, job.terms);
        if (!job.eligibleSince) {
            terms.waitsToAccrue = !rules.empty();
            return;
        }
        const auto isFull = [&](const CountedRule* rule) { return rule->used() + m_added[rule->total] >= rule->bound; };
        if (!terms.waitsToAccrue || std::ranges::any_of(rules, isFull))
            return;
        for (const auto* rule : rules)
            ++m_added[rule->total];
        terms.waitsToAccrue = false;
        // The place became free at some time since the last review.
        terms.accruesSince = m_state.now - m_state.config->priority.calculationPeriod;
    }

private:
    LimitCounter& m_limits;
    const ClusterState& m_state;
    std::unordered_map<const LimitTotal*, int> m_added;
};

void reviewWaitingJobs(SchedulerTables& tables, Facts& facts)
{
    const auto& state = tables.state();
    const auto& accounting = state.config->accounting;
    const bool reviewsAll = hasAccrualLimits(accounting) || std::ranges::any_of(accounting.qos, [](const Qos& qos) {
                                return qos.flags.enforceUsageThreshold;
                            });
    AccrualReview accrual(tables);
    const auto review = [&](const Job& job) {
        auto terms = job.terms;
        accrual.review(job, terms);
        terms.isBelowUsageThreshold = tables.priorities().isBelowUsageThreshold(job);
        if (terms != job.terms)
            facts.emplace_back(JobChanged{job.id, job.request, std::move(terms)});
    };
    if (reviewsAll) {
        for (const JobId id : state.index.queue)
            review(state.job(id));
    } else if (!accounting.associations.empty()) {
        // The limit that a job waits under may have been lifted.
        for (const auto& entry : tables.queue().eligible()) {
            for (const JobId id : state.job(entry->firstId()).terms.waitsToAccrue ? entry->ids() : JobIdRange())
                review(state.job(id));
        }
    }
}

} // namespace

void addUsageReset(UsageReset reset, const ClusterState& state, Facts& facts)
{
    auto timers = state.timers;
    if (reset.isPeriodic)
        timers.usageReset.reset();
    if (!state.index.queue.empty() && usesMultifactor(*state.config))
        timers.priorities = state.now;
    facts.emplace_back(std::move(reset));
    facts.emplace_back(timers);
}

void reviewUsage(SchedulerTables& tables, Facts& facts)
{
    const auto& state = tables.state();
    if (state.timers.usageReset && *state.timers.usageReset <= state.now) {
        addUsageReset({.isPeriodic = true}, state, facts);
    } else if (state.config->accounting.enforceLimits) {
        for (const JobId id : tables.limits().jobsOverBudget())
            facts.emplace_back(JobEnded{id, JobState::Timeout});
    }
}

void recalculatePriorities(SchedulerTables& tables, Facts& facts)
{
    const auto& state = tables.state();
    if (!state.timers.priorities || *state.timers.priorities > state.now)
        return;
    reviewWaitingJobs(tables, facts);
    if (!facts.empty())
        return;
    auto& calculator = tables.priorities();
    const auto ineligible = calculator.beginRecalculation() ? tables.queue().ineligible() : QueueEntries();
    PrioritiesChanged changes;
    const auto recalculate = [&](JobIdRange ids) {
        const auto& job = state.job(ids.front());
        if (const auto priority = calculator.recalculatedPriorityOf(job); priority != job.terms.priority) {
            std::ranges::copy(ids, std::back_inserter(changes.ids));
            changes.priorities.resize(changes.ids.size(), priority);
        }
    };
    for (const auto entries : {tables.queue().eligible(), ineligible}) {
        for (const auto& entry : entries)
            recalculate(entry->ids());
    }
    if (state.config->priority.calculatesRunningJobs) {
        for (const auto* started : {&state.index.running, &state.index.suspended}) {
            for (const JobId id : *started)
                recalculate({id, id + 1});
        }
    }
    if (!changes.ids.empty())
        facts.emplace_back(std::move(changes));
}

void setUsageTimers(SchedulerTables& tables, PassTimers& timers)
{
    const auto& state = tables.state();
    const auto& config = *state.config;
    // A timer without anything to reset would only keep an idle cluster awake.
    if (config.priority.usageResetPeriod == UsageResetPeriod::None)
        timers.usageReset.reset();
    else if (!timers.usageReset && (!state.usage.empty() || state.jobs.size() > std::ssize(state.index.finished)))
        timers.usageReset = nextUsageReset(config.priority, state.now);
    if (const auto change = config.accounting.enforceLimits ? tables.limits().nextChange() : std::nullopt)
        timers.requestedPass = std::min(timers.requestedPass.value_or(*change), *change);
}

void applyResetPeriodOf(const ClusterConfig& config, const ClusterState& state, Facts& facts)
{
    if (config.priority.usageResetPeriod == UsageResetPeriod::Now)
        facts.emplace_back(UsageReset{.isPeriodic = true});
    if (state.timers.usageReset && state.timers.usageReset != nextUsageReset(config.priority, state.now)) {
        auto timers = state.timers;
        timers.usageReset.reset();
        facts.emplace_back(timers);
    }
}

} // namespace toroid
