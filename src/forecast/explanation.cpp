// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/explanation.h"

#include "forecast/forward_simulation.h"
#include "forecast/obstacles.h"
#include "forecast/obstacles_limits.h"
#include "forecast/obstacles_passes.h"
#include "forecast/run_ending.h"
#include "scheduler/passes/gang_scheduling.h"
#include "scheduler/priority/limits.h"
#include "slurmtext/time_text.h"

#include <ranges>
#include <set>

namespace toroid {
namespace {

/// These budgets count the jobs that the simulated passes test. They keep the answer quick however long the queue is.
constexpr int jobBudgetForStart = 30'000;
constexpr int jobBudgetForAlternative = 3'000;
constexpr int maxAlternativesOfAKind = 8;

constexpr std::chrono::days forecastHorizon{365};

/// Simulates changes to a waiting job, and reports those that make it start sooner.
class AlternativeFinder {
public:
    AlternativeFinder(const Job& job, const ForwardSimulation& base, std::optional<Time> expectedStart)
        : m_job(job)
        , m_unchangedSimulation(base)
        , m_state(base.state())
        , m_nextBackfillPass(
              m_state.now
              + (m_state.config->scheduler.backfill ? m_state.config->scheduler.backfillInterval : Seconds()))
        , m_expectedStart(expectedStart)
    {
    }

    Words findAlternatives(const LimitRemedies& remedies)
    {
        if (m_expectedStart && *m_expectedStart <= m_nextBackfillPass)
            return {};
        // An alternative's smaller budget may end in an estimate, which mustn't look sooner only by being rougher.
        if (m_expectedStart && anyJobWaitsForTimeSlice(m_state)) {
            if (const auto estimate = ForwardSimulation(m_unchangedSimulation)
                                          .startOf(m_job.id, *m_expectedStart, jobBudgetForAlternative))
                m_expectedStart = std::min(*m_expectedStart, estimate->start);
        }
        if (remedies.timeLimit)
            suggestTimeLimit(*remedies.timeLimit);
        else
            suggestShorterLimit();
        if (remedies.nodes && !m_state.config->torus)
            suggestNodeCount(*remedies.nodes);
        else
            suggestFewerNodes();
        suggestOtherPartitions();
        suggestOtherQos();
        if (!m_job.request->requiredNodes.empty())
            suggestIfSooner({.requiredNodes = ""}, "On any nodes", "ReqNodeList=");
        if (!m_job.request->constraint.empty())
            suggestIfSooner({.constraint = ""}, "Without its constraint", "Features=");
        return std::move(m_advice);
    }

private:
    [[nodiscard]] std::optional<Forecast> forecastWithUpdate(UpdateJob update, Time latest) const
    {
        auto alternative = m_unchangedSimulation;
        update.id = m_job.id;
        return alternative.change(update) ? alternative.startOf(m_job.id, latest, jobBudgetForAlternative)
                                          : std::nullopt;
    }

    /// Returns the largest of the sorted choices with which the job would start by the next backfill pass.
    template <class Choices>
    [[nodiscard]] auto largestThatStartsNow(const Choices& choices, const auto& updateFor) const
    {
        const auto startsNow = [&](auto choice) {
            const auto start = forecastWithUpdate(updateFor(choice), m_nextBackfillPass);
            return start && start->start <= m_nextBackfillPass;
        };
        std::optional<std::ranges::range_value_t<Choices>> largest;
        if (!choices.empty() && startsNow(choices.front()))
            largest = *(std::ranges::partition_point(choices.begin() + 1, choices.end(), startsNow) - 1);
        return largest;
    }

    void suggestIfSooner(const UpdateJob& update, std::string_view change, std::string_view setting)
    {
        const auto latest = m_expectedStart.value_or(m_state.now + forecastHorizon);
        const auto start = forecastWithUpdate(update, latest);
        if (start && start->start < latest) {
            const auto when = start->start <= m_nextBackfillPass ? "now" : "at " + formatTime(start->start);
            m_advice.push_back(
                fmt::format("{} it would start {}: scontrol update JobId={} {}", change, when, m_job.label(), setting));
        }
    }

    /// Returns the highest time limit that the partition, the QOS and the association allow.
    [[nodiscard]] Seconds maxTimeLimit() const
    {
        const auto* partition = m_state.findPartition(m_job.terms.partition);
        return std::min(partition != nullptr ? partition->maxTime : unlimited,
                        wallLimitFor(*m_job.request, m_job.terms, m_state).value_or(unlimited));
    }

    /// Returns the time limits worth trying: those that end the job before a reservation or another job's planned
    /// start.
    [[nodiscard]] std::vector<Seconds> shorterLimits() const
    {
        std::set<Seconds> limits{maxTimeLimit()};
        const auto addLimitsEndingAt = [&](Time time) {
            for (const auto start : {m_state.now, m_nextBackfillPass})
                limits.insert(std::chrono::floor<std::chrono::minutes>(time - start));
        };
        for (const auto& reservation : m_state.reservations) {
            if (const auto next = reservation.occurrenceAfter(m_state.now))
                addLimitsEndingAt(reservation.name == m_job.request->reservation ? next->until : next->from);
        }
        for (const JobId id : m_state.index.queue) {
            if (const auto& planned = m_state.job(id).planned; planned && id != m_job.id)
                addLimitsEndingAt(planned->time);
        }
        std::erase_if(limits, [&](Seconds limit) { return limit <= Seconds() || limit >= m_job.terms.timeLimit; });
        return {limits.begin(), limits.end()};
    }

    void suggestShorterLimit()
    {
        const auto updateFor = [](Seconds limit) { return UpdateJob{.timeLimit = limit}; };
        const auto limit = largestThatStartsNow(shorterLimits(), updateFor).value_or(maxTimeLimit());
        if (limit < m_job.terms.timeLimit)
            suggestTimeLimit(limit);
    }

    void suggestTimeLimit(Seconds limit)
    {
        suggestIfSooner({.timeLimit = limit}, fmt::format("With a time limit of {}", formatDuration(limit)),
                        "TimeLimit=" + formatPaddedDuration(limit));
    }

    void suggestNodeCount(int count)
    {
        suggestIfSooner({.minNodes = count, .maxNodes = count}, "With " + countInWords(count, "node"),
                        fmt::format("NumNodes={0}-{0}", count));
    }

    void suggestFewerNodes()
    {
        const int computeNodesPerNode = m_state.config->computeNodesPerNode();
        const int nodes = m_job.terms.size.nodes;
        if (m_job.request->minNodes <= computeNodesPerNode || nodes < 2)
            return;
        const auto updateFor = [&](int count) {
            return UpdateJob{.minNodes = count * computeNodesPerNode, .maxNodes = count * computeNodesPerNode};
        };
        const auto* partition = m_state.findPartition(m_job.terms.partition);
        const int maxAllowedNodes = partition != nullptr
                                        ? std::min(partition->maxNodes / computeNodesPerNode, partition->nodes.count())
                                        : nodes;
        const int smallest = std::clamp(partition != nullptr ? partition->minNodes / computeNodesPerNode : 1, 1, nodes);
        const int count = largestThatStartsNow(std::views::iota(smallest, nodes), updateFor).value_or(maxAllowedNodes);
        if (count < nodes)
            suggestNodeCount(count * computeNodesPerNode);
    }

    void suggestOtherPartitions()
    {
        const auto isOther = [&](const Partition& partition) {
            return !partition.hidden && !m_job.isIn(partition.name);
        };
        for (const auto& partition :
             m_state.partitions | std::views::filter(isOther) | std::views::take(maxAlternativesOfAKind))
            suggestIfSooner({.partition = partition.name}, "In partition " + partition.name,
                            "Partition=" + partition.name);
    }

    void suggestOtherQos()
    {
        const auto* association =
            m_state.config->accounting.findForJob(m_job.terms.account, m_job.request->user, m_job.terms.partition);
        const auto* partition = m_state.findPartition(m_job.terms.partition);
        const auto choices = association != nullptr ? association->qos
                             : partition != nullptr ? partition->access.allowQos
                                                    : Words();
        for (const auto& qos : choices | std::views::take(maxAlternativesOfAKind)) {
            if (qos != m_job.terms.qos)
                suggestIfSooner({.qos = qos}, "With QOS " + qos, "QOS=" + qos);
        }
    }

    const Job& m_job;
    const ForwardSimulation& m_unchangedSimulation;
    const ClusterState& m_state;
    Time m_nextBackfillPass;
    std::optional<Time> m_expectedStart;
    Words m_advice;
};

std::string describeNonPendingJob(const Job& job, const ClusterState& state)
{
    const auto started = job.started.value_or(state.now);
    const auto bootEnds = started + job.allocation.overhead.before;
    const auto& resources = job.allocation.resources;
    if (job.isConfiguring() && state.config->traits().canRebootNodes)
        return fmt::format("It waits for {} to boot, which should take until {}. Its time limit runs from then.",
                           excerpt(state.config->nodes.format(resources.nodes & state.activity.booting())),
                           formatTime(bootEnds));
    if (job.isConfiguring())
        return fmt::format("Its block {} is booting, which should take until {}.", job.allocation.block,
                           formatTime(bootEnds));
    if (job.isRunning()) {
        const auto* grace = state.gracePeriodOf(job.id);
        return fmt::format("It has been running on {} since {}.{}", formatPlaces(resources.places(), *state.config),
                           formatTime(started),
                           grace != nullptr ? fmt::format(" It will be preempted at {}, when its GraceTime ends.",
                                                          formatTime(grace->span.until))
                                            : "");
    }
    if (!job.isSuspended())
        return fmt::format("It ended at {} as {}. {}", formatTime(job.ended.value_or(state.now)), nameOf(job.state),
                           describeEnding(recordOf(job, state)));
    return fmt::format("It has been suspended since {}, and goes on {}.",
                       formatTime(job.suspendedSince.value_or(state.now)),
                       !job.resumesAutomatically ? "when an administrator resumes it"
                       : state.powerCap > 0      ? "when its nodes are free again, and the power cap leaves room"
                                                 : "when its nodes are free again");
}

} // namespace

Result<std::optional<Forecast>> forecast(const JobRequest& request, const Actor& actor, const ClusterState& state)
{
    const auto hardware = Hardware::of(state.config);
    ForwardSimulation simulation(state, *hardware);
    const JobId id = TRY(simulation.submit(request, actor));
    if (simulation.state().job(id).hold != Hold::None)
        return std::optional<Forecast>();
    simulation.dropJobsBehind(id);
    return simulation.startOf(id, state.now + forecastHorizon, jobBudgetForStart);
}

Explanation explain(const Job& job, const ClusterState& state)
{
    if (job.waitsForTimeSlice)
        return explainTimeSliceWait(job, state);
    if (!job.isPending()) {
        Explanation explanation{describeNonPendingJob(job, state)};
        if (job.isSuspended() && job.resumesAutomatically) {
            std::ranges::copy_if(state.index.running, std::back_inserter(explanation.jobsInTheWay), [&](JobId id) {
                return state.job(id).allocation.resources.clashesWith(job.allocation.resources);
            });
        }
        addStepObstacles(job, state, explanation);
        return explanation;
    }

    const auto hardware = Hardware::of(state.config);
    auto explanation =
        job.isHetComponent() ? explainHetJob(job, state, *hardware) : findObstacle(job, state, *hardware);
    addSchedulingRules(job, state, explanation);
    if (job.eligibleSince && job.terms.waitsToAccrue)
        explanation.obstacle += describeAccrualWait(job, state);
    if (job.hold != Hold::None || job.dependencies.canNeverBeMet() || job.reason == WaitReason::Other)
        return explanation;

    ForwardSimulation base(state, *hardware);
    base.dropJobsBehind(job.id);
    const bool plannedStartHolds = job.planned && !waitsToPreempt(job, state);
    if (plannedStartHolds)
        explanation.expectedStart = job.planned->time;
    if (!plannedStartHolds || anyJobWaitsForTimeSlice(state)) {
        if (const auto start = ForwardSimulation(base).startOf(job.id, state.now + forecastHorizon, jobBudgetForStart))
            explanation.expectedStart = start->start;
    }
    if (job.eligibleSince) {
        AlternativeFinder finder(job, base, explanation.expectedStart);
        std::ranges::move(finder.findAlternatives(remediesForLimits(job, state, *hardware)),
                          std::back_inserter(explanation.advice));
    }
    return explanation;
}

} // namespace toroid
