// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/obstacles.h"

#include "cluster/front_ends.h"
#include "cluster/job_reservations.h"
#include "cluster/suspended_memory.h"
#include "forecast/obstacles_limits.h"
#include "hardware/nodes/gpu_placement.h"
#include "scheduler/machine/boot_manager.h"
#include "scheduler/passes/gang_scheduling.h"
#include "scheduler/plan/demand.h"
#include "scheduler/priority/candidate_filter.h"
#include "scheduler/priority/preemption.h"
#include "slurmtext/time_text.h"
#include "slurmtext/units.h"

#include <ranges>

namespace toroid {
namespace {

using MaybeObstacle = std::optional<Explanation>;

Explanation explainNeverStarts(const std::string& cause)
{
    return {fmt::format("It can never start as it is: {}.", cause)};
}

/// Finds what blocks an eligible job in one of its partitions. The most lasting obstacles are checked first.
class ObstacleFinder {
public:
    ObstacleFinder(const Job& job, JobTerms terms, const Partition& partition, const ClusterState& state,
                   const Hardware& hardware)
        : m_job(job)
        , m_terms(termsInFirstReservation(*job.request, std::move(terms), state))
        , m_partition(partition)
        , m_state(state)
        , m_config(*state.config)
        , m_hardware(hardware)
        , m_demand(demandOf(*job.request, m_terms, partition, m_config))
    {
    }

    /// A check that finds nothing still narrows m_demand, so the order of the checks matters.
    Explanation run()
    {
        for (const auto check :
             {&ObstacleFinder::checkPartitionRules, &ObstacleFinder::checkAccountLimits,
              &ObstacleFinder::checkOwnReservation, &ObstacleFinder::checkFitOnIdleMachine,
              &ObstacleFinder::checkUnavailableNodes, &ObstacleFinder::checkFaults, &ObstacleFinder::checkBoots,
              &ObstacleFinder::checkOtherReservations, &ObstacleFinder::checkLicences,
              &ObstacleFinder::checkSuspendedJobs, &ObstacleFinder::checkPower, &ObstacleFinder::checkUnlistedJobs,
              &ObstacleFinder::checkOccupants}) {
            if (auto found = (this->*check)())
                return std::move(*found);
        }
        const auto allocation = m_hardware.place(m_demand, m_state.index.busy);
        return allocation ? explainJobsAhead(allocation->resources) : explainRunningJobs();
    }

private:
    /// Returns the time limit, or `--time-min` if that is lower.
    [[nodiscard]] Seconds shortestLimit() const
    {
        return std::min(m_terms.timeLimit, m_job.request->minTime.value_or(unlimited));
    }

    MaybeObstacle checkPartitionRules()
    {
        const auto& name = m_partition.name;
        if (m_partition.state == PartitionState::Down || m_partition.state == PartitionState::Inactive) {
            return Explanation{.obstacle = fmt::format("Partition {} is {}, and starts no jobs.", name,
                                                       keywordFor(partitionStates, m_partition.state)),
                               .advice = {fmt::format(
                                   "An administrator can open it: scontrol update PartitionName={} State=UP", name)}};
        }
        const auto violation = brokenLimit(m_terms, m_partition, m_config);
        if (violation == WaitReason::PartitionTimeLimit && shortestLimit() > m_partition.maxTime) {
            return explainNeverStarts(fmt::format("its time limit is {}, and partition {} allows {}",
                                                  formatDuration(m_terms.timeLimit), name,
                                                  formatDuration(m_partition.maxTime)));
        }
        if (violation == WaitReason::PartitionNodeLimit) {
            const int maximum =
                std::min(m_partition.maxNodes, m_partition.nodes.count() * m_config.computeNodesPerNode());
            return explainNeverStarts(fmt::format("it needs {}, and partition {} allows {} to {}",
                                                  countInWords(m_terms.size.computeNodes, "node"), name,
                                                  std::max(1, m_partition.minNodes), maximum));
        }
        if (violation == WaitReason::AccountNotAllowed)
            return explainNeverStarts(fmt::format("partition {} doesn't admit account {}", name, m_terms.account));
        if (violation == WaitReason::QosNotAllowed)
            return explainNeverStarts(
                fmt::format("partition {} doesn't admit QOS {}", name, m_terms.qos.empty() ? "normal" : m_terms.qos));
        return std::nullopt;
    }

    MaybeObstacle checkAccountLimits() { return explainLimitObstacle(m_job, m_terms, m_demand, m_state, m_hardware); }

    MaybeObstacle checkOwnReservation()
    {
        const auto* jobReservation = m_state.findReservation(m_terms.reservation);
        if (jobReservation == nullptr)
            return std::nullopt;
        restrictTo(m_demand, *jobReservation);
        if (!admitsJob(*jobReservation, *m_job.request, m_terms, m_config)) {
            return Explanation{.obstacle = fmt::format("Its reservation {} no longer admits its user or account.",
                                                       jobReservation->name),
                               .reservation = jobReservation->name};
        }
        if (isOpenTo(*jobReservation, *m_job.request, m_terms, m_state))
            return std::nullopt;
        return Explanation{.obstacle = fmt::format("Its reservation {} begins at {}.", jobReservation->name,
                                                   formatTime(jobReservation->span.from)),
                           .reservation = jobReservation->name};
    }

    MaybeObstacle checkFitOnIdleMachine()
    {
        if (m_hardware.place(m_demand, {}))
            return std::nullopt;
        const auto& reservationName = m_job.request->reservation;
        return Explanation{
            fmt::format("It can never start in {}: {}.",
                        reservationName.empty() ? "partition " + m_partition.name : "reservation " + reservationName,
                        m_hardware.whyItCannotFit(m_demand))};
    }

    MaybeObstacle checkUnavailableNodes()
    {
        auto missing = m_demand.required & m_state.index.unavailable;
        if (missing.empty())
            missing = m_demand.usable & m_state.index.unavailable;
        m_demand.usable -= m_state.index.unavailable;
        if (missing.empty() || m_hardware.place(m_demand, {}))
            return std::nullopt;

        std::map<std::string, Bitset> byCause;
        for (const int node : missing) {
            const auto& status = m_state.statusOf(node);
            const auto reason = status.reason.empty() ? std::string() : fmt::format(" ({})", status.reason);
            byCause[lowered(nameOf(m_state.stateOf(node))) + reason].insert(node);
        }
        Words causes;
        for (const auto& [cause, nodes] : byCause)
            causes.push_back(
                fmt::format("{} {} {}", m_config.nodes.format(nodes), nodes.count() == 1 ? "is" : "are", cause));
        return Explanation{
            .obstacle = fmt::format("It needs nodes that take no jobs: {}.", joined(causes, "; ")),
            .advice = {fmt::format("An administrator can bring them back: scontrol update NodeName={} State=RESUME",
                                   m_config.nodes.format(missing))}};
    }

    MaybeObstacle checkFaults()
    {
        if (lacksFrontEndFor(*m_job.request, m_state))
            return explainFrontEndObstacle(*m_job.request, m_config);
        const auto withoutFaults = m_hardware.place(m_demand, {});
        m_demand.avoid(m_state.outage());
        m_demand.blocks = m_state.blocks;
        if (!withoutFaults || m_hardware.place(m_demand, {}))
            return std::nullopt;

        return explainFaultObstacle(m_demand.usable, m_state);
    }

    MaybeObstacle checkBoots()
    {
        const auto demandBeforeBoots = m_demand;
        m_boots.applyBootState(m_demand);
        m_boots.applyStartTime(m_demand, m_job, m_state.now);
        const auto& busy = m_state.index.busy;
        if (!m_state.activity.kept.empty() && !m_hardware.place(m_demand, busy)
            && m_hardware.place(demandBeforeBoots, busy)) {
            const bool namesAllNodes = m_demand.required.count() >= m_demand.minNodes;
            if (auto found =
                    explainHeldNodes(namesAllNodes ? m_demand.required : demandBeforeBoots.usable, m_job, m_state))
                return found;
        }
        if (m_hardware.place(m_demand, {}) || !m_hardware.place(demandBeforeBoots, {}))
            return std::nullopt;
        auto demandWithReboots = m_demand;
        demandWithReboots.mayReboot = demandWithReboots.mayWait;
        return m_hardware.place(demandWithReboots, {}) ? explainModeObstacle(m_job)
                                                       : explainBootObstacle(demandBeforeBoots, m_job, m_state);
    }

    MaybeObstacle checkPower()
    {
        const TimeSpan span{m_state.now, m_state.now + std::min(shortestLimit(), longestDuration)};
        auto permanent = explainPowerObstacle(m_demand, span, true, m_state, m_hardware);
        return permanent ? permanent : explainPowerObstacle(m_demand, span, false, m_state, m_hardware);
    }

    /// Returns how long the job would wait for its nodes to boot if it started now.
    [[nodiscard]] Seconds bootTime() const
    {
        const auto allocation =
            m_config.traits().canRebootNodes ? m_hardware.place(m_demand, m_state.index.busy) : std::nullopt;
        const bool boots =
            allocation && (!allocation->reboots.empty() || allocation->resources.nodes.intersects(m_demand.asleep));
        return boots ? m_hardware.longestOverhead(*m_job.request, m_terms.size) : Seconds();
    }

    MaybeObstacle checkOtherReservations()
    {
        m_bootTime = bootTime();
        const TimeSpan span{m_state.now, m_state.now + m_bootTime + std::min(shortestLimit(), longestDuration)};
        const auto unreserved = m_demand;
        applyReservations(m_demand, m_terms, span, m_state);
        const auto excludedNodes =
            (unreserved.usable - m_demand.usable)
            | midplanesTouchedBy(m_demand.excludedComputeNodes - unreserved.excludedComputeNodes);
        std::vector<std::pair<TimeSpan, const Reservation*>> blocking;
        for (const auto& other : m_state.reservations) {
            const auto next = other.occurrenceAfter(m_state.now);
            if (next && other.name != m_terms.reservation && other.overlaps(span)
                && (other.nodes.intersects(excludedNodes) || !other.cables.empty()))
                blocking.emplace_back(*next, &other);
        }
        if (auto found = explainReservedShares(m_demand, m_terms, span, m_state, m_hardware))
            return found;
        if (blocking.empty() || m_hardware.place(m_demand, m_state.index.busy))
            return std::nullopt;
        auto unreservedPlacement = m_hardware.place(unreserved, m_state.index.busy);
        if (!unreservedPlacement && !m_hardware.place(m_demand, {}))
            unreservedPlacement = m_hardware.place(unreserved, {});
        std::ranges::stable_sort(blocking, {}, [](const auto& entry) { return entry.first.from; });
        for (const auto& [when, reservation] : blocking) {
            if (unreservedPlacement
                && (reservation->places().intersects(unreservedPlacement->resources.places())
                    || reservation->cables.intersects(unreservedPlacement->resources.cables)))
                return Explanation{.obstacle = describeReservation(*reservation, when, unreservedPlacement->resources),
                                   .reservation = reservation->name};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string describeReservation(const Reservation& reservation, TimeSpan when,
                                                  const Resources& wanted) const
    {
        const auto reservationLabel =
            fmt::format("{}reservation {}", reservation.flags.maintenance ? "maintenance " : "", reservation.name);
        const bool lacksOnlyCables = !reservation.places().intersects(wanted.places());
        const auto held = lacksOnlyCables ? "cables " + formatCables(reservation.cables & wanted.cables, m_config)
                                          : formatPlaces(reservation.places(), m_config);
        if (when.from <= m_state.now)
            return fmt::format("It needs {} of {}, which holds {} until {}.", lacksOnlyCables ? "the wiring" : "nodes",
                               reservationLabel, held, formatTime(when.until));
        return fmt::format("With a time limit of {}{} it would run into {}, which holds {} from {} until {}.",
                           formatDuration(shortestLimit()),
                           m_bootTime > Seconds() ? " and a boot of " + formatDuration(m_bootTime) : "",
                           reservationLabel, held, formatTime(when.from), formatTime(when.until));
    }

    MaybeObstacle checkLicences()
    {
        if (!m_job.request->licenceChoices.empty())
            return explainLicenceChoices(*m_job.request, m_state);
        for (const auto& [name, requestedCount] : m_job.request->licences.items) {
            const auto totalCount = m_config.licences[name];
            auto missing = requestedCount - (totalCount - m_state.index.busy.licences[name]);
            if (requestedCount > totalCount)
                return explainNeverStarts(fmt::format("it needs {}, and the cluster has {}",
                                                      countInWords(requestedCount, name + " licence"), totalCount));
            std::vector<JobId> holders;
            auto started = m_state.index.running;
            started.insert(started.end(), m_state.index.suspended.begin(), m_state.index.suspended.end());
            for (const JobId id : started) {
                if (const auto held = m_state.job(id).allocation.resources.licences[name]; held > 0 && missing > 0) {
                    holders.push_back(id);
                    missing -= held;
                }
            }
            if (!holders.empty())
                return Explanation{fmt::format("It needs {} of {}, and waits for those that {}.",
                                               countInWords(requestedCount, name + " licence"), totalCount,
                                               describeHolders(holders, m_state)),
                                   holders};
        }
        return std::nullopt;
    }

    MaybeObstacle checkSuspendedJobs()
    {
        std::vector<JobId> owners;
        std::vector<JobId> keepers;
        for (const JobId id : m_state.index.suspended) {
            const auto& other = m_state.job(id);
            if (other.waitsForTimeSlice || !other.allocation.resources.nodes.intersects(m_demand.usable))
                continue;
            if (keepsNodesFrom(other, *m_job.request, m_partition, m_terms, m_state)) {
                owners.push_back(id);
                m_demand.usable -= other.allocation.resources.nodes;
            } else if (const auto kept = keptWithoutCpus(other, m_config); !kept.shares.empty()) {
                keepers.push_back(id);
                m_keptBySuspendedJobs += kept;
            }
        }
        if (!owners.empty() && !m_hardware.place(m_demand, {}))
            return Explanation{
                fmt::format("It needs nodes that are kept for suspended {}.", jobsInWords(owners, m_state)), owners};
        if (keepers.empty() || m_hardware.place(m_demand, m_keptBySuspendedJobs))
            return std::nullopt;
        return Explanation{fmt::format("It needs {}, and waits for what is kept for suspended {}.", describeNeeds(),
                                       jobsInWords(keepers, m_state)),
                           keepers};
    }

    /// A real Slurm may hide other users' jobs, so that only the resources that they hold are known.
    MaybeObstacle checkUnlistedJobs()
    {
        const auto& unlisted = m_state.unlisted;
        if (unlisted.shares.empty() || m_hardware.place(m_demand, unlisted))
            return std::nullopt;
        return Explanation{
            fmt::format("It needs {}, and waits for jobs that the cluster doesn't list.", describeNeeds())};
    }

    MaybeObstacle checkOccupants()
    {
        return explainOccupantObstacle(m_demand, m_job, m_partition, m_state, m_hardware);
    }

    /// Returns the jobs that run or wait for a time slice, in the order of their ends.
    [[nodiscard]] std::vector<JobId> activeJobsByEnd() const
    {
        auto ids = m_state.index.running;
        std::ranges::copy_if(m_state.index.suspended, std::back_inserter(ids),
                             [&](JobId id) { return m_state.job(id).waitsForTimeSlice; });
        if (ids.size() > m_state.index.running.size()) {
            const EndsWithTurns ends(m_state);
            std::ranges::stable_sort(ids, {},
                                     [&](JobId id) { return ends.of(m_state.job(id), m_state.job(id).deadline()); });
        }
        return ids;
    }

    /// Says, with a leading space, that the job can't get the holders' GRES by suspending them. Empty if that isn't so.
    [[nodiscard]] std::string describeGresKeptBy(std::vector<JobId> holders) const
    {
        std::erase_if(holders, [&](JobId id) {
            const auto& other = m_state.job(id);
            const bool keepsShares = !other.allocation.resources.shares.empty() && !other.size().gres.empty()
                                     && (!m_job.request->gres.empty() || m_demand.use.takesWholeNodes());
            return !isSuspendedBy(preemptModeOver(other, m_partition, m_terms, m_state), other)
                   || !(keepsShares || keepsGresOfWholeNodesFrom(*m_job.request, other));
        });
        return holders.empty() ? "" : fmt::format(" Suspending {} would free no GRES.", jobsInWords(holders, m_state));
    }

    /// Names the running jobs that must end first to make room for the job.
    [[nodiscard]] Explanation explainRunningJobs() const
    {
        const auto running = activeJobsByEnd();
        const auto placeAfter = [&](std::size_t endedCount) {
            auto busy = m_state.unlisted;
            busy += m_keptBySuspendedJobs;
            for (const JobId id : running | std::views::drop(endedCount))
                busy += m_state.job(id).allocation.resources;
            return m_hardware.place(m_demand, busy);
        };
        const auto counts = std::views::iota(std::size_t{0}, running.size() + 1);
        const auto endedCount = static_cast<std::size_t>(
            std::ranges::partition_point(counts, [&](std::size_t count) { return !placeAfter(count); })
            - counts.begin());
        const auto placement = placeAfter(endedCount).value_or(Allocation());
        const auto& neededResources = placement.resources;
        std::vector<JobId> holders;
        std::ranges::copy_if(running | std::views::take(endedCount), std::back_inserter(holders), [&](JobId id) {
            return !m_hardware.hasRoomFor(neededResources, m_state.job(id).allocation.resources)
                   || m_state.job(id).allocation.resources.clashesWith(neededResources);
        });
        const auto jobsAhead = competingJobsAhead();
        const auto queueNote =
            jobsAhead.empty() ? std::string()
                              : fmt::format(" It also stands behind {} in the queue.", jobsInWords(jobsAhead, m_state));
        const auto shortage = m_config.torus ? shortageOnTorus(m_demand, m_state, m_hardware)
                                             : Shortage{m_config.select.sharesNodes() ? "room" : "nodes"};
        const bool needsReboot = !placement.reboots.empty();
        const auto gpuRule = brokenGpuRule(m_demand, m_state.index.busy, m_hardware);
        return {fmt::format("It needs {}, and waits for {} that {}.{}{}{}", describeNeeds(), shortage.noun,
                            describeHolders(holders, m_state),
                            describePreemptionWait(m_terms, m_partition, m_demand.usable, m_state)
                                + describeGresKeptBy(holders),
                            queueNote,
                            needsReboot       ? " Some must then be rebooted, which waits until they are empty."
                            : gpuRule.empty() ? shortage.detail
                                              : fmt::format(" Enough is free in all, but {}.", gpuRule)),
                holders};
    }

    [[nodiscard]] std::string describeNeeds() const
    {
        // The size of a waiting job leaves out the nodes and defaults that its GPUs bring.
        const auto whenIdle =
            m_terms.size.gres.empty() || m_demand.use.allCpus ? std::nullopt : m_hardware.place(m_demand, {});
        auto size = whenIdle ? whenIdle->size : m_terms.size;
        size.gres = m_terms.size.gres;
        if (!m_config.select.sharesNodes())
            return countInWords(size.computeNodes, m_config.traits().computeNodeName) + describeArrangement();
        Words parts{countInWords(size.cpus, "CPU")};
        if (size.memoryMb > 0 && m_config.select.tracksMemory)
            parts.push_back(formatMemory(size.memoryMb) + " of memory");
        for (const auto& [name, amount] : size.gres.items)
            parts.push_back(name + ':' + formatGresCount(amount));
        return fmt::format("{} on {}{}", joined(parts, ", "),
                           countInWords(size.computeNodes, m_job.request->exclusive ? "whole node" : "node"),
                           describeArrangement());
    }

    /// Returns how the job's nodes must lie, with a leading space, or empty text.
    [[nodiscard]] std::string describeArrangement() const
    {
        const int segmentSize = m_job.request->segmentSize;
        if (m_demand.order == NodeOrder::Contiguous && !m_config.torus)
            return " in a row";
        if (segmentSize > 0 && m_demand.topology != nullptr && m_demand.topology->isStrict())
            return fmt::format(" in segments of {}", segmentSize);
        return {};
    }

    /// Returns the jobs ahead in the queue that wait only for their turn and may want the same nodes.
    [[nodiscard]] std::vector<JobId> competingJobsAhead() const
    {
        std::vector<JobId> jobsAhead;
        bool reachedThisJob = false;
        for (const JobId id : m_state.index.queue) {
            const auto& other = m_state.job(id);
            reachedThisJob = reachedThisJob || id == m_job.id;
            const int tier = tierOf(other, m_state);
            const bool competes =
                other.planned || other.reason == WaitReason::Resources || other.reason == WaitReason::Priority;
            if (competes && other.hetLeaderId() != m_job.hetLeaderId()
                && (tier > m_partition.priorityTier || (!reachedThisJob && tier == m_partition.priorityTier))
                && std::ranges::any_of(m_state.partitions, [&](const Partition& partition) {
                       return other.isIn(partition.name) && partition.nodes.intersects(m_partition.nodes);
                   }))
                jobsAhead.push_back(id);
        }
        return jobsAhead;
    }

    /// Explains why the job waits although `neededResources` is free for it now.
    [[nodiscard]] Explanation explainJobsAhead(const Resources& neededResources) const
    {
        if (const auto waitEnd = switchWaitEndOf(m_job, m_config); waitEnd && *waitEnd > m_state.now) {
            auto withinSwitches = m_demand;
            withinSwitches.maxSwitches = m_job.request->switches;
            if (!m_hardware.place(withinSwitches, m_state.index.busy))
                return {fmt::format("There is room for it now, but until {} it waits for nodes under at most {} of "
                                    "the leaf switches.",
                                    formatTime(*waitEnd), m_job.request->switches)};
        }
        const auto jobsAhead = competingJobsAhead();
        std::vector<JobId> delayedJobs;
        auto firstPlannedStart = Time::max();
        for (const JobId id : jobsAhead) {
            const auto& planned = m_state.job(id).planned;
            if (planned && planned->time < m_state.now + m_bootTime + shortestLimit()
                && (planned->resources.nodes.empty() || planned->resources.clashesWith(neededResources))) {
                delayedJobs.push_back(id);
                firstPlannedStart = std::min(firstPlannedStart, planned->time);
            }
        }
        if (!delayedJobs.empty()) {
            return {
                fmt::format(
                    "There is room for it now, but it would delay {}, ahead of it in the queue and planned from {}.",
                    jobsInWords(delayedJobs, m_state), formatTime(firstPlannedStart)),
                delayedJobs};
        }
        if (!jobsAhead.empty())
            return {fmt::format("There is room for it now, but it stands behind {} in the queue.",
                                jobsInWords(jobsAhead, m_state)),
                    jobsAhead};
        if (m_job.isHetComponent())
            return {"By itself it would fit now."};
        return {"There is room for it now, and it waits for the scheduler's next pass."};
    }

    const Job& m_job;
    JobTerms m_terms;
    const Partition& m_partition;
    const ClusterState& m_state;
    const ClusterConfig& m_config;
    const Hardware& m_hardware;
    BootManager m_boots{m_state, m_hardware};
    Demand m_demand;
    Seconds m_bootTime{};
    Resources m_keptBySuspendedJobs;
};

Explanation findObstacleIn(const PartitionOption& option, const Job& job, const ClusterState& state,
                           const Hardware& hardware)
{
    const auto* partition = state.findPartition(option.partition);
    if (partition == nullptr)
        return {fmt::format("Partition {} no longer exists.", option.partition)};
    return ObstacleFinder(job, termsIn(job.terms, option), *partition, state, hardware).run();
}

} // namespace

std::string countInWords(std::int64_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string jobsInWords(const std::vector<JobId>& ids, const ClusterState& state)
{
    constexpr std::size_t maxJobsNamed = 4;
    Words labels;
    for (const JobId id : ids | std::views::take(maxJobsNamed))
        labels.push_back(state.job(id).label());
    if (ids.size() > maxJobsNamed)
        labels.push_back(fmt::format("{} more", ids.size() - maxJobsNamed));
    if (labels.size() < 2)
        return labels.empty() ? "other jobs" : "job " + labels.front();
    return fmt::format("jobs {} and {}", joined(std::span(labels).first(labels.size() - 1), ", "), labels.back());
}

std::string describeHolders(const std::vector<JobId>& ids, const ClusterState& state)
{
    const EndsWithTurns ends(state);
    auto lastEnd = state.now;
    bool isEstimate = false;
    bool anyIsSuspended = false;
    for (const JobId id : ids) {
        const auto& job = state.job(id);
        const auto end = ends.of(job, job.deadline());
        lastEnd = std::max(lastEnd, end);
        isEstimate = isEstimate || end != job.deadline();
        anyIsSuspended = anyIsSuspended || (job.isSuspended() && !job.waitsForTimeSlice);
    }
    return fmt::format("{} hold{} {}", jobsInWords(ids, state), ids.size() == 1 ? "s" : "",
                       anyIsSuspended        ? "even while suspended"
                       : lastEnd > endOfTime ? "without a time limit"
                                             : (isEstimate ? "until about " : "until ") + formatTime(lastEnd));
}

Explanation findObstacle(const Job& job, const ClusterState& state, const Hardware& hardware)
{
    if (auto found = explainIneligibility(job, state))
        return std::move(*found);
    if (job.terms.candidatePartitions.empty())
        return findObstacleIn({job.terms.partition, job.terms.size, job.terms.timeLimit}, job, state, hardware);

    Explanation combined;
    using ObstaclePlaces = std::pair<std::string, Words>;
    std::vector<ObstaclePlaces> placesByObstacle;
    for (const auto& option : job.terms.candidatePartitions) {
        auto found = findObstacleIn(option, job, state, hardware);
        const auto place = option.partition + (option.qos.empty() ? "" : " with QOS " + option.qos);
        auto same = std::ranges::find(placesByObstacle, found.obstacle, &ObstaclePlaces::first);
        (same != placesByObstacle.end() ? *same : placesByObstacle.emplace_back(found.obstacle, Words()))
            .second.push_back(place);
        std::ranges::copy_if(found.jobsInTheWay, std::back_inserter(combined.jobsInTheWay),
                             [&](JobId id) { return std::ranges::count(combined.jobsInTheWay, id) == 0; });
        std::ranges::move(found.advice, std::back_inserter(combined.advice));
        combined.reservation = combined.reservation.empty() ? found.reservation : combined.reservation;
    }
    for (const auto& [obstacle, places] : placesByObstacle)
        combined.obstacle +=
            fmt::format("{}In {}: {}", combined.obstacle.empty() ? "" : " ", joined(places, " and in "), obstacle);
    return combined;
}

} // namespace toroid
