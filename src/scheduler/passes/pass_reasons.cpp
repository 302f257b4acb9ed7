// SPDX-License-Identifier: GPL-3.0-only
// This file holds the part of Pass that finds and records why jobs wait.
#include "cluster/job_reservations.h"
#include "scheduler/passes/policies.h"
#include "scheduler/passes/shortcuts.h"

namespace toroid {
namespace {

WaitReason reasonForReservationsOn(const Bitset& nodes, TimeSpan span, const ClusterState& state)
{
    const bool hasMaintenance = std::ranges::any_of(state.reservations, [&](const Reservation& reservation) {
        return reservation.flags.maintenance && reservation.overlaps(span) && reservation.nodes.intersects(nodes);
    });
    return hasMaintenance ? WaitReason::ReservedForMaintenance : WaitReason::ReservedForOthers;
}

} // namespace

/// Tells a lack of nodes from a lack of watts, for a job that would fit on an idle machine.
WaitReason Pass::shortageReason(const Job& job, const Demand& demand, TimeSpan span)
{
    if (!m_power.isLimited())
        return WaitReason::Resources;
    const auto fits = [&](const Resources& taken, std::int64_t watts) {
        return m_power
            .place(demand, watts - taken.watts,
                   [&](const Demand& trialDemand) { return m_hardware.place(trialDemand, taken); })
            .has_value();
    };
    const auto unreserved = m_power.unreservedWatts(*job.request, span);
    if (!fits({}, unreserved))
        return fits({}, m_power.totalWatts()) ? WaitReason::PowerReserved : WaitReason::PowerNotAvailable;
    if (!m_hardware.place(demand, busy()) || fits(busy(), unreserved))
        return WaitReason::Resources;
    m_waitingForWatts.insert(job.id);
    return fits(busy(), m_power.totalWatts()) ? WaitReason::PowerReserved : WaitReason::PowerNotAvailable;
}

std::optional<JobSize> Pass::idleSizeOf(const Demand& demand, const Job& job, const PartitionCandidate& candidate)
{
    const auto& limits = candidate.conditions->limits;
    return m_nodePlan != nullptr && !limits.limitsNodes() ? shapeOf(job, candidate).sizeWhenIdle(demand, m_hardware)
                                                          : sizeWhenIdle(demand, m_hardware, limits.maxNodes());
}

bool Pass::licencesAreFreeFor(const Job& job)
{
    if (job.request->licences.empty() || partitionsOf(job).empty())
        return true;
    return std::ranges::any_of(partitionsOf(job), [&](const PartitionCandidate& candidate) {
        const auto taken =
            m_reservedShares.addedTo({.licences = m_busyLicences}, reservationTried(*job.request, *candidate.terms),
                                     promisedSpan(m_state.now, job));
        return freeLicencesFor(*job.request, taken.licences, *m_state.config).has_value();
    });
}

WaitReason Pass::waitReasonFor(const Job& job)
{
    const auto span = promisedSpan(m_state.now, job);
    if (!licencesAreFreeFor(job))
        return WaitReason::Licences;
    if (m_brokenLimits.contains(job.id))
        return WaitReason::Limit;
    auto obstacle = WaitReason::BadConstraints;
    for (const auto& candidate : partitionsOf(job)) {
        const auto available = availableDemand(job, candidate);
        auto unreserved = available;
        applyReservations(unreserved, *candidate.terms, span, m_state);
        if (const auto size = idleSizeOf(unreserved, job, candidate)) {
            // Slurm tests the limits of a job that can't start against what it would get of an idle cluster.
            auto limit = candidate.conditions->limits.check(*size);
            if (!limit)
                return shortageReason(job, unreserved, span);
            m_brokenLimits[job.id] = std::move(limit->reason);
            return WaitReason::Limit;
        }

        if (job.request->reservation.empty() && m_hardware.place(available, {})) {
            obstacle = reasonForReservationsOn(available.usable, span, m_state);
        } else if (obstacle == WaitReason::BadConstraints
                   && m_hardware.place(demandOf(*job.request, *candidate.terms, *candidate.partition, *m_state.config),
                                       {})) {
            obstacle = WaitReason::NodesUnavailable;
        }
    }
    return obstacle;
}

bool Pass::areCandidates(const QueueEntry& entry, JobIdRange ids)
{
    const auto& evaluation = m_candidates.evaluate(entry);
    if (!evaluation.partitions.empty())
        return true;
    const auto* reservation = evaluation.obstacle == WaitReason::Reservation
                                  ? m_state.findReservation(entry.conditions->reservation)
                                  : nullptr;
    const auto mayRunThere = [](const StartConditions::InPartition& partition) { return !partition.obstacle; };
    const bool beginsLater = reservation != nullptr && reservation->span.from > m_state.now
                             && std::ranges::any_of(entry.conditions->partitions, mayRunThere);
    if (!beginsLater && !entry.isPlanned) {
        recordReason(entry, ids, evaluation.obstacle, evaluation.brokenLimit);
        return false;
    }
    for (const JobId id : ids) {
        recordReason(entry, {id, id + 1}, evaluation.obstacle, evaluation.brokenLimit);
        recordPlannedStart(m_state.job(id),
                           beginsLater ? std::optional(PlannedStart{reservation->span.from}) : std::nullopt);
    }
    return false;
}

std::string Pass::brokenLimitOf(const Job& job) const
{
    const auto found = m_brokenLimits.find(job.id);
    return found != m_brokenLimits.end() ? found->second : std::string();
}

void Pass::recordReason(const Job& job, WaitReason reason, const std::string& brokenLimit)
{
    const auto& limit = reason == WaitReason::Limit && brokenLimit.empty() ? m_brokenLimits[job.id] : brokenLimit;
    if (job.reason != reason || job.slurmReasonName != limit)
        m_facts.emplace_back(JobWaiting{job.id, reason, limit});
}

void Pass::recordPlannedStart(const Job& job, std::optional<PlannedStart> start)
{
    if (job.planned != start)
        m_facts.emplace_back(std::in_place_type<JobPlanned>, job.id, std::move(start));
}

void Pass::recordReason(const QueueEntry& entry, JobIdRange ids, WaitReason reason, std::string_view brokenLimit)
{
    if (entry.reason == reason && entry.slurmReasonName == brokenLimit)
        return;
    for (const JobId id : ids)
        m_facts.emplace_back(JobWaiting{id, reason, std::string(brokenLimit)});
}

void Pass::recordNoPlannedStart(const QueueEntry& entry, JobIdRange ids)
{
    if (!entry.isPlanned)
        return;
    for (const JobId id : ids)
        m_facts.emplace_back(JobPlanned{id});
}

WaitReason reasonToWait(Pass& pass, const Job& job, bool isPlanned, bool isBehindAnother)
{
    if (isPlanned && isBehindAnother)
        return WaitReason::Priority;
    const bool isPlain = isPlanned && needsOnlyNodes(job.request->placement()) && pass.state().reservations.empty()
                         && !pass.isPowerLimited();
    return isPlain ? WaitReason::Resources : pass.waitReasonFor(job);
}

} // namespace toroid
