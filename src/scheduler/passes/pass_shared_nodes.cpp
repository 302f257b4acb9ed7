// SPDX-License-Identifier: GPL-3.0-only
// This file holds the part of Pass that finds room in a NodePlan. It gives the same results as the search in a Plan.
#include "hardware/nodes/gpu_placement.h"
#include "scheduler/passes/pass.h"

namespace toroid {

JobShape& Pass::shapeOf(const Job& job, const PartitionCandidate& candidate) const
{
    auto& shape = candidate.conditions->shape;
    if (!shape)
        shape =
            m_tables.shapes().of(job, *candidate.terms, *candidate.partition, m_state, *m_hardware.sharedNodeKinds());
    return *shape;
}

bool Pass::needsNarrowing(const Job& job) const
{
    return !m_state.reservations.empty() || !m_boots.nodeStatesAreStable() || !m_state.index.suspended.empty()
           || job.request->reboot || m_restriction.has_value();
}

bool Pass::licencesStayFree(const Counts& licences, TimeSpan span)
{
    return licences.empty() || licencesAreFree(licences, plan().takenDuring(span).licences, *m_state.config);
}

std::optional<Counts> Pass::licencesDuring(const Job& job, TimeSpan span)
{
    if (job.request->licences.empty())
        return Counts();
    return freeLicencesFor(*job.request, plan().takenDuring(span).licences, *m_state.config);
}

void Pass::holdLicences(const Counts& licences, TimeSpan span)
{
    if (licences.empty())
        return;
    const Resources resources{.licences = licences};
    plan().hold(Plan::Claim::of(resources), span);
}

/// `narrowed` is the demand for the room's start, or null if the job needs no narrowing.
std::optional<Allocation> Pass::placeInRoom(const RoomSearch& search, const RoomSearch::Opening& room,
                                            const Demand* narrowed, const Job& job, const PartitionCandidate& candidate)
{
    const auto takenSpan = search.spanFor(room.start);
    const bool needsNoBoot =
        m_boots.nodeStatesAreStable()
        || (narrowed != nullptr && narrowed->preferred.empty() && !narrowed->asleep.intersects(narrowed->usable));
    const auto& limits = candidate.conditions->limits;
    const auto& needs = shapeOf(job, candidate).needs();
    // The search ranks nodes without regard to their sockets, or to which of them count against the job's limits.
    const bool needsFullRanking =
        room.start <= m_state.now && (limits.limitsNodes() || needsGpuPlacement(needs.demand(), needs.kinds()));
    if (room.onlyNode && needsNoBoot && !needsFullRanking) {
        auto allocation = needs.placeBeside((*m_nodePlan)[*room.onlyNode].peakDuring(takenSpan));
        auto limit = allocation ? limits.check(*allocation) : std::nullopt;
        if (!limit)
            return allocation;
        m_brokenLimits[job.id] = std::move(limit->reason);
        return std::nullopt;
    }
    const TimeSpan span{room.start, room.start + search.length()};
    auto demand = narrowed != nullptr ? *narrowed : demandDuring(job, candidate, span);
    if (!room.onlyNode)
        demand.usable &= room.nodes;
    if (const auto occupants = occupantFilter(job, candidate))
        occupants->applyTo(demand, takenSpan);
    return place(demand, m_nodePlan->takenLeaving(demand.usable, takenSpan), span, job, candidate);
}

std::optional<Allocation> Pass::placeNowOnSharedNodes(const Job& job, const PartitionCandidate& candidate,
                                                      Seconds length, bool mayWait)
{
    const auto now = m_state.now;
    auto usedLicences = job.request->licences.empty() ? Counts() : m_busyLicences;
    if (m_plan && !job.request->licences.empty())
        usedLicences.raiseToMax(m_plan->takenDuring(toEndOfSlice({now, now + length})).licences);
    auto licences = freeLicencesFor(*job.request, usedLicences, *m_state.config);
    if (!licences)
        return std::nullopt;

    const auto& shape = shapeOf(job, candidate);
    std::optional<Demand> narrowed;
    if (needsNarrowing(job) || !m_heldBackNodes.empty())
        narrowed = demandForNow(job, candidate, {now, now + length}, mayWait);
    const auto occupants = occupantFilter(job, candidate);
    const RoomSearch search(*m_nodePlan, shape.needs(), (narrowed ? *narrowed : shape.demand()).usable,
                            {{now, now}, inSlices(length), true, occupants ? &*occupants : nullptr});
    const auto room = search.firstOpening();
    auto allocation = room ? placeInRoom(search, *room, narrowed ? &*narrowed : nullptr, job, candidate) : std::nullopt;
    if (allocation)
        allocation->resources.licences = std::move(*licences);
    return allocation;
}

/// Returns at least the nodes that the job may use for any start from the span's until the plan's next slot. A
/// reservation can come into the job's way in that time, but only ends at a slot.
Bitset Pass::nodesUsableUntilNextSlot(const Job& job, const PartitionCandidate& candidate, TimeSpan span)
{
    const auto* own = m_state.findReservation(job.request->reservation);
    const bool ownReservationRepeats = own != nullptr && own->occurrenceAfter(own->span.until);
    if (m_boots.nodeStatesAreStable() && !ownReservationRepeats && plan().nextSlotAfter(span.from) <= m_planValidUntil)
        return demandDuring(job, candidate, span).usable;
    auto demand = availableDemand(job, candidate);
    if (own != nullptr)
        restrictTo(demand, *own);
    return std::move(demand.usable);
}

std::optional<PlannedStart> Pass::earliestStartOnSharedNodes(const Job& job, const PartitionCandidate& candidate,
                                                             const RoomSearch::Limits& limits)
{
    const auto& shape = shapeOf(job, candidate);
    const auto& licences = job.request->licences;
    const auto latest = std::min(limits.starts.until, Time::max() - Seconds(1));
    const auto spanFrom = [&](Time start) { return TimeSpan{start, start + limits.length.length}; };
    auto& slots = plan();
    if (const auto waitEnd = switchWaitEndOf(job, *m_state.config); waitEnd && *waitEnd <= latest)
        slots.addStartTime(*waitEnd);

    const bool narrows = needsNarrowing(job);
    const auto occupants = occupantFilter(job, candidate);
    for (auto from = limits.starts.from; from <= latest;) {
        // Reservations and licences can make room only at the slots, so each search ends before the next.
        const auto until =
            narrows || !licences.empty() ? std::min(latest, slots.nextSlotAfter(from) - Seconds(1)) : latest;
        const auto usable = narrows ? nodesUsableUntilNextSlot(job, candidate, spanFrom(from)) : Bitset();
        const RoomSearch search(*m_nodePlan, shape.needs(), narrows ? usable : shape.demand().usable,
                                {{from, until}, limits.length, false, occupants ? &*occupants : nullptr});
        const auto room = licencesDuring(job, search.spanFor(from)) ? search.firstOpening() : std::nullopt;
        auto freeLicences = room ? licencesDuring(job, search.spanFor(room->start)) : std::nullopt;
        if (!room || !freeLicences) {
            from = until + Seconds(1);
            continue;
        }
        if (auto allocation = narrows ? placeNarrowed(search, *room, job, candidate)
                                      : placeInRoom(search, *room, nullptr, job, candidate)) {
            PlannedStart start{room->start, m_hardware.resourcesToKeepFree(std::move(*allocation), shape.demand())};
            start.resources.licences = std::move(*freeLicences);
            return start;
        }
        from = std::min(slots.nextSlotAfter(room->start), m_nodePlan->nextChangeAfter(room->start));
    }
    return std::nullopt;
}

/// The search may have covered more nodes than the job may use at the room's start.
std::optional<Allocation> Pass::placeNarrowed(const RoomSearch& search, const RoomSearch::Opening& room, const Job& job,
                                              const PartitionCandidate& candidate)
{
    const auto demand = demandDuring(job, candidate, {room.start, room.start + search.length()});
    const auto narrowedRoom = search.openingAmong(demand.usable, room);
    return narrowedRoom ? placeInRoom(search, *narrowedRoom, &demand, job, candidate) : std::nullopt;
}

} // namespace toroid
