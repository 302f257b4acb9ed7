// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles_passes.h"

#include "cluster/het_jobs.h"
#include "forecast/obstacles.h"
#include "scheduler/passes/gang_scheduling.h"
#include "scheduler/passes/planning_rules.h"
#include "scheduler/plan/demand.h"
#include "scheduler/priority/limits.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

/// Describes a limit that the components break together, although each may be within it alone.
std::optional<std::string> limitBrokenTogether(const HetComponents& components, const ClusterState& state)
{
    LimitCounter counter(state);
    for (const auto* component : components) {
        const auto& terms = component->terms;
        if (auto limit = counter.limitsOf(*component->request, terms).check(terms.size))
            return component != components.front() && !limit->isPermanent() ? std::optional(limit->detail())
                                                                            : std::nullopt;
        counter.countStart(*component, terms, {.size = terms.size}, 1);
    }
    return std::nullopt;
}

/// Returns how many nodes the components need, and how many they may use between them.
std::pair<int, int> neededAndUsableNodes(const HetComponents& components, const ClusterState& state)
{
    int needed = 0;
    Bitset usable;
    for (const auto* component : components) {
        needed += component->terms.size.nodes;
        for (const auto& partition : state.partitions) {
            if (component->isIn(partition.name))
                usable |= demandOf(*component->request, component->terms, partition, *state.config).usable;
        }
    }
    return {needed, usable.count()};
}

/// Whether all components get their licences beside those in `used`. Each takes the first of `a|b` that is free.
bool licencesSufficeTogether(const HetComponents& components, Counts used, const ClusterConfig& config)
{
    return std::ranges::all_of(components, [&](const Job* component) {
        const auto licences = freeLicencesFor(*component->request, used, config);
        used += licences.value_or(Counts());
        return licences.has_value();
    });
}

/// Returns the first job ahead in the queue that stops this job's partition under assoc_limit_stop. May be null.
const Job* jobStoppingPartition(const Job& job, const ClusterState& state)
{
    for (const JobId id : state.index.queue) {
        const auto& other = state.job(id);
        if (id == job.id)
            break;
        if (isSharedAssociationLimit(other.slurmReasonName) && other.isIn(job.terms.partition))
            return &other;
    }
    return nullptr;
}

/// Returns why backfill keeps nothing free for the job, or empty text.
std::string whyNotPlanned(const Job& job, const ClusterState& state)
{
    const auto& config = *state.config;
    if (hasNoReserveQos(job, config))
        return fmt::format("its QOS {} has the flag NoReserve", job.terms.qos);
    if (const auto threshold = minPriorityToPlan(job, state); std::int64_t{job.terms.priority} < threshold)
        return fmt::format("its priority is below the threshold of {}", threshold);
    if (const auto time = oldEnoughToPlanAt(job, state); time > state.now)
        return fmt::format("it reaches bf_min_age_reserve only at {}", formatTime(time));
    if (!config.scheduler.backfillPlansLicences && !freeLicencesFor(*job.request, state.index.busy.licences, config))
        return "SchedulerParameters lacks bf_licenses";
    return {};
}

} // namespace

Explanation explainHetJob(const Job& job, const ClusterState& state, const Hardware& hardware)
{
    const auto components = unfinishedComponentsOf(job, state);
    if (const auto [needed, usable] = neededAndUsableNodes(components, state); needed > usable)
        return {
            fmt::format("It can never start as it is: the components of job {} need {} different nodes, and only {} "
                        "can be used.",
                        job.hetLeaderId(), needed, usable)};
    const auto choosesLicences = [](const Job* component) { return !component->request->licenceChoices.empty(); };
    if (std::ranges::none_of(components, choosesLicences) && !licencesSufficeTogether(components, {}, *state.config))
        return {fmt::format("It can never start as it is: the components of job {} together need more licences than "
                            "the cluster has.",
                            job.hetLeaderId())};
    Explanation combined{
        fmt::format("The components of job {} start together, on different nodes.", job.hetLeaderId())};
    if (const auto limit = limitBrokenTogether(components, state)) {
        combined.obstacle += fmt::format(" Together they reach a limit: {}.", *limit);
        return combined;
    }
    if (!licencesSufficeTogether(components, state.index.busy.licences, *state.config))
        combined.obstacle += " Too few licences are free for all of them.";
    for (const auto* component : components) {
        auto found = findObstacle(*component, state, hardware);
        combined.obstacle += fmt::format(" {}: {}", component->label(), found.obstacle);
        std::ranges::copy_if(found.jobsInTheWay, std::back_inserter(combined.jobsInTheWay),
                             [&](JobId id) { return std::ranges::count(combined.jobsInTheWay, id) == 0; });
        std::ranges::move(found.advice, std::back_inserter(combined.advice));
        combined.reservation = combined.reservation.empty() ? found.reservation : combined.reservation;
    }
    return combined;
}

void addSchedulingRules(const Job& job, const ClusterState& state, Explanation& explanation)
{
    const auto& scheduler = state.config->scheduler;
    if (scheduler.policy == Policy::Slurm && isEligible(job) && job.reason != WaitReason::Limit && !job.planned) {
        if (const auto* other = scheduler.stopsAtAssociationLimit ? jobStoppingPartition(job, state) : nullptr) {
            explanation.obstacle = fmt::format("It stands behind job {}, which has reached a limit of its association. "
                                               "With assoc_limit_stop, no later job of the partition starts.",
                                               other->label());
            explanation.jobsInTheWay = {other->id};
        } else if (const auto cause = scheduler.backfill ? whyNotPlanned(job, state) : ""; !cause.empty()) {
            explanation.obstacle += fmt::format(" Later jobs may delay it, because {}.", cause);
        }
    }
    if (job.request->deadline)
        explanation.obstacle += fmt::format(" It is removed unless it starts by {}, to meet its deadline.",
                                            formatTime(latestStartOf(*job.request)));
}

Explanation explainTimeSliceWait(const Job& job, const ClusterState& state)
{
    auto others = jobsTakingTurnsWith(job, state);
    const auto next = state.timers.timeSlice;
    return {fmt::format("It shares CPUs with {}, and waits for its turn.{}", jobsInWords(others, state),
                        next ? fmt::format(" The next time slice begins at {}.", formatTime(*next)) : ""),
            others};
}

} // namespace toroid
