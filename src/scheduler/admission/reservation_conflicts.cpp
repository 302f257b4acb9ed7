// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission/reservation_conflicts.h"

#include "hardware/torus/torus_hardware.h"
#include "scheduler/admission/reserved_cores.h"
#include "scheduler/machine/reserved_cables.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

/// This many occurrences cover every way in which two repeating reservations can overlap.
constexpr int maxOccurrencesCompared = 400;

bool flagsAllowOverlap(const Reservation& reservation)
{
    return reservation.flags.maintenance || reservation.flags.overlap;
}

bool overlapInTime(const Reservation& reservation, const Reservation& other)
{
    if (!other.flags.repeat)
        return reservation.overlaps(other.span);
    auto occurrence = reservation.occurrenceAfter(std::max(reservation.span.from, other.span.from));
    for (int count = 0; occurrence && count < maxOccurrencesCompared;
         ++count, occurrence = reservation.occurrenceAfter(occurrence->until)) {
        if (other.overlaps(*occurrence))
            return true;
    }
    return false;
}

/// Says how a job is in the way of the nodes and cables that `reservation` has and its earlier version `before` lacks.
/// Returns empty text if the job isn't in the way.
std::string describeObstruction(const Job& job, const Reservation& reservation, const Reservation& before,
                                const Admission& admission)
{
    const auto& config = admission.config;
    if (const auto shared = job.allocation.resources.places() & (reservation.places() - before.places());
        !shared.nodes.empty())
        return "running on " + formatPlaces(shared, config);
    const auto* torus = admission.hardware.torus();
    if (torus == nullptr)
        return {};
    if (const auto shared = cablesInUseBy(job, admission.state) & (reservation.cables - before.cables); !shared.empty())
        return "using cables " + formatCables(shared, config);
    const auto* block = admission.state.findBlock(job.allocation.block);
    if (block != nullptr && torus->displacesBlockWithin(block->footprint, reservation.nodes)
        && !torus->displacesBlockWithin(block->footprint, before.nodes))
        return "running in a block of " + config.nodes.format(block->footprint.midplanes);
    return {};
}

Result<> checkNoJobsOnAddedHardware(const Reservation& reservation, const Reservation& before,
                                    const Admission& admission)
{
    const auto& state = admission.state;
    const auto obstructionBy = [&](const Job* job) {
        return describeObstruction(*job, reservation, before, admission);
    };
    auto jobs = overlappingJobs(reservation, state);
    std::erase_if(jobs, [&](const Job* job) { return obstructionBy(job).empty(); });
    if (jobs.empty())
        return {};
    Time latestEnd = state.now;
    for (const auto* job : jobs) {
        const bool hasEnd = !job->isSuspended() && job->terms.timeLimit < unlimited && job->terms.overTime < unlimited;
        latestEnd = std::max(latestEnd, hasEnd ? job->deadline() + job->terms.overTime : endOfTime);
    }
    return failBecause("Requested nodes are busy", "job {} may still be {} then{}; {}add Flags=IGNORE_JOBS",
                       jobs.front()->label(), obstructionBy(jobs.front()),
                       jobs.size() > 1 ? fmt::format(", and so may {} more", jobs.size() - 1) : "",
                       latestEnd < endOfTime ? fmt::format("start at {} or later, or ", formatTime(latestEnd)) : "");
}

Result<> checkLicencesAreFree(const Reservation& reservation, const ClusterState& state)
{
    const auto& total = state.config->licences;
    const auto taken = takenFrom(reservation, state, /*withJobs=*/false).licences;
    for (const auto& [name, amount] : reservation.licences.items) {
        if (amount > total[name] || !total.has(name))
            return failBecause("Invalid license specification", "the cluster has {} of {}", total[name], excerpt(name));
        if (amount > total[name] - taken[name])
            return failBecause("Requested licenses are currently unavailable",
                               "other reservations have {} of the {} {} at that time", taken[name], total[name], name);
    }
    return {};
}

Result<> checkCoresAreFree(const Reservation& reservation, bool withJobs, const ClusterState& state)
{
    const auto& nodes = state.config->nodes;
    if (const auto node = firstOverfilledNode(reservation.shares, takenFrom(reservation, state, false), nodes))
        return failBecause("Requested reservation overlaps with another reservation",
                           "too little of {} is unreserved at that time", nodes[*node].name);
    if (const auto node = firstOverfilledNode(reservation.shares, takenFrom(reservation, state, withJobs), nodes))
        return failBecause("Requested nodes are busy", "jobs may still be running on {} then; add Flags=IGNORE_JOBS",
                           nodes[*node].name);
    return {};
}

} // namespace

std::vector<const Reservation*> conflictingReservations(const Reservation& reservation, const ClusterState& state)
{
    std::vector<const Reservation*> conflicts;
    for (const auto& other : state.reservations) {
        if (other.name != reservation.name && !flagsAllowOverlap(reservation) && !flagsAllowOverlap(other)
            && overlapInTime(reservation, other))
            conflicts.push_back(&other);
    }
    return conflicts;
}

std::vector<const Job*> overlappingJobs(const Reservation& reservation, const ClusterState& state)
{
    if (reservation.flags.ignoreJobs)
        return {};
    std::vector<const Job*> jobs;
    for (const auto* job : state.jobs.all()) {
        const bool stillRuns =
            job->isSuspended() || (job->isRunning() && job->deadline() + job->terms.overTime > reservation.span.from);
        if (stillRuns && job->request->reservation != reservation.name)
            jobs.push_back(job);
    }
    return jobs;
}

Resources takenFrom(const Reservation& reservation, const ClusterState& state, bool withJobs)
{
    Resources taken;
    Bitset wholeNodes;
    const auto add = [&](const Resources& resources) {
        taken += resources;
        wholeNodes |= resources.wholeNodes();
    };
    for (const auto* other : conflictingReservations(reservation, state))
        add({.nodes = other->nodes, .shares = other->shares, .licences = other->licences});
    for (const auto* job : withJobs ? overlappingJobs(reservation, state) : std::vector<const Job*>())
        add(job->allocation.resources);
    std::erase_if(taken.shares, [&](const NodeShare& share) { return wholeNodes.contains(share.node); });
    return taken;
}

Result<> checkNoConflicts(const Reservation& reservation, const Reservation* oldReservation, const Admission& admission)
{
    const auto& state = admission.state;
    const auto& config = *state.config;
    const auto places = reservation.places();
    for (const auto* conflict : conflictingReservations(reservation, state)) {
        if ((reservation.shares.empty() || conflict->shares.empty()) && conflict->places().intersects(places))
            return failBecause("Requested reservation overlaps with another reservation", "{} has {} at that time",
                               conflict->name, formatPlaces(conflict->places() & places, config));
        if (conflict->cables.intersects(reservation.cables))
            return failBecause("Requested reservation overlaps with another reservation",
                               "{} has cables {} at that time, which blocks of these midplanes need; choose other "
                               "midplanes, or add Flags=OVERLAP to share the cables",
                               conflict->name, formatCables(conflict->cables & reservation.cables, config));
    }
    // Only newly claimed nodes are checked, so a job that already overlapped the reservation doesn't block a change.
    const bool startsEarlier = oldReservation == nullptr || reservation.span.from < oldReservation->span.from;
    const Reservation emptyReservation;
    const auto& before = startsEarlier ? emptyReservation : *oldReservation;
    if (reservation.shares.empty())
        TRY(checkNoJobsOnAddedHardware(reservation, before.shares.empty() ? before : emptyReservation, admission));
    else
        TRY(checkCoresAreFree(reservation, reservation.shares != before.shares, state));
    TRY(checkLicencesAreFree(reservation, state));
    if (reservation.flags.isFlexible)
        return {};
    for (const auto* job : state.jobs.all()) {
        const bool runsInReservation =
            !job->isFinished() && !job->isPending() && job->request->reservation == reservation.name;
        if (runsInReservation
            && (reservation.span.from > state.now
                || (reservation.confinesJobs() && !reservation.flags.replacesBusyNodes
                    && !(job->allocation.resources.places() - places).nodes.empty())))
            return failBecause("Requested reservation is in use", "job {} runs in it", job->label());
    }
    return {};
}

} // namespace toroid
