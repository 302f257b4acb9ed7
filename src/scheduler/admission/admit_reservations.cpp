// SPDX-License-Identifier: GPL-3.0-only
#include "hardware/torus/torus_hardware.h"
#include "scheduler/admission/admission_context.h"
#include "scheduler/machine/reserved_cables.h"
#include "slurmtext/time_text.h"

#include <numeric>

namespace toroid {
namespace {

/// This many occurrences cover every way in which a daily and a weekly reservation can overlap.
constexpr int maxOccurrencesCompared = 400;

bool flagsAllowOverlap(const Reservation& reservation)
{
    return reservation.flags.maintenance || reservation.flags.overlap;
}

bool overlapInTime(const Reservation& reservation, const Reservation& other)
{
    auto occurrence = reservation.occurrenceAfter(std::max(reservation.span.from, other.span.from));
    for (int count = 0; occurrence && count < maxOccurrencesCompared;
         ++count, occurrence = reservation.occurrenceAfter(occurrence->until)) {
        if (other.overlaps(*occurrence))
            return true;
    }
    return false;
}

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

/// Returns the jobs outside the reservation that may still be running when it begins.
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

Result<> setTimes(Reservation& reservation, const UpdateReservation& command, Time now)
{
    const auto& settings = command.settings;
    if (command.create && (!settings.start || (!settings.end && !settings.duration)))
        return fail("A start time and an end time or duration must be given.  No reservation created.");
    const auto earliestAllowedStart = now - std::chrono::minutes(10);
    if (settings.start && *settings.start != reservation.span.from && *settings.start < earliestAllowedStart)
        return failBecause("Invalid time specified", "{} has passed", formatTime(*settings.start));
    if (!command.create && settings.start && *settings.start != reservation.span.from && reservation.span.from <= now)
        return failBecause("Reservation already started", "only its end can be moved");

    const auto from = settings.start.value_or(reservation.span.from);
    // As in Slurm, a reservation of unlimited duration lasts a year.
    const auto length =
        settings.duration >= unlimited ? std::chrono::days(365) : settings.duration.value_or(reservation.span.length());
    reservation.span = {from, settings.end.value_or(from + length)};
    if (reservation.span.until <= std::max(from, now) || reservation.span.until > endOfTime)
        return failBecause("Invalid time specified", "a reservation must end after it starts, and in the future");
    if (reservation.span.length() > reservation.flags.repeat.value_or(unlimited))
        return failBecause("Invalid time specified", "a repeating reservation can't last beyond its next start");
    return {};
}

/// Chooses a reservation's nodes by placing each count like a job of that size, the largest first.
Result<Resources> chooseNodes(const Reservation& reservation, std::vector<int> counts, const Places& pool,
                              const Admission& admission)
{
    const auto& state = admission.state;
    const auto& config = admission.config;
    // Several counts, as in NodeCnt=1k,2k, differ from their sum only on a BlueGene, where each is a block.
    if (counts.size() > 1 && config.traits().allowsAnySize)
        counts = {static_cast<int>(
            std::min<std::int64_t>(std::accumulate(counts.begin(), counts.end(), std::int64_t{0}), anyNodeCount))};
    std::ranges::sort(counts, std::greater());

    Demand demand{.usable = pool.nodes - state.index.unavailable};
    demand.restrictTo(pool);
    demand.avoid(state.outage());
    for (const auto* conflict : conflictingReservations(reservation, state))
        demand.exclude(conflict->places(), conflict->cables);
    for (const auto* job : overlappingJobs(reservation, state))
        demand.exclude(job->allocation.resources.places(), cablesInUseBy(*job, state));

    Resources chosenResources;
    for (const int count : counts) {
        JobRequest request;
        request.minNodes = count;
        request.maxNodes = count;
        const auto size = TRY(admission.hardware.measure(request, demand.usable, {}));
        demand.request = &request;
        demand.minNodes = demand.maxNodes = size.nodes;
        demand.computeNodes = size.computeNodes;
        const auto allocation = admission.hardware.place(demand, chosenResources);
        if (count < 1 || !allocation) {
            const auto freePlaces =
                Places{demand.usable} - Places::ofComputeNodes(demand.excludedComputeNodes) - chosenResources.places();
            return failBecause("Requested nodes are busy", "{} are asked for and {} are free for that time{}", count,
                               freePlaces.size(config),
                               !config.traits().allowsAnySize && freePlaces.size(config) >= count
                                   ? ", but they make no such block"
                                   : "");
        }
        chosenResources += allocation->resources;
    }
    return chosenResources;
}

/// Changes a reservation's node count. It keeps as many of its nodes as it can, above all those that its jobs run on.
Result<Bitset> resizedNodeSet(const Reservation& reservation, int count, const Places& pool, const Admission& admission)
{
    if (const int missing = count - reservation.nodes.count(); missing > 0)
        return reservation.nodes
               | TRY(chooseNodes(reservation, {missing}, pool - reservation.places(), admission)).nodes;
    Bitset inUse;
    for (const auto* job : admission.state.jobs.all()) {
        if (!job->isFinished() && job->request->reservation == reservation.name)
            inUse |= job->allocation.resources.nodes & reservation.nodes;
    }
    // As in Slurm, the lowest-numbered nodes are released first.
    return reservation.nodes - (reservation.nodes - inUse).lowest(reservation.nodes.count() - count);
}

Result<> setNodes(Reservation& reservation, const UpdateReservation& command, const Admission& admission)
{
    const auto& settings = command.settings;
    auto places = TRY(
        withErrorContext("Invalid node name specified", parsePlaces(settings.nodes.value_or("ALL"), admission.config)));
    if (settings.partition) {
        const auto* partition = admission.state.findPartition(*settings.partition);
        if (partition == nullptr)
            return failBecause("Invalid partition name specified", "there is no partition '{}'",
                               excerpt(*settings.partition));
        places = places & Places{partition->nodes};
    } else if (const auto* defaultPartition = admission.state.defaultPartition();
               defaultPartition != nullptr && !settings.nodes && !settings.nodeCounts.empty()) {
        places = places & Places{defaultPartition->nodes};
    }
    if (settings.nodeCounts.size() == 1 && settings.nodeCounts.front() > 0 && !command.create && !settings.nodes
        && admission.config.traits().allowsAnySize) {
        reservation.nodes = TRY(resizedNodeSet(reservation, settings.nodeCounts.front(), places, admission));
    } else if (!settings.nodeCounts.empty() || settings.nodes || (command.create && settings.partition)) {
        const auto chosenResources = settings.nodeCounts.empty()
                                         ? Resources()
                                         : TRY(chooseNodes(reservation, settings.nodeCounts, places, admission));
        places = settings.nodeCounts.empty() ? places : chosenResources.places();
        reservation.nodes = places.nodes;
        reservation.computeNodes = places.computeNodes;
        reservation.cables =
            settings.nodeCounts.empty() ? cablesToReserve(places, admission.hardware) : chosenResources.cables;
    }
    if (reservation.nodes.empty() && reservation.watts == 0)
        return fail("{}", command.create ? "Nodes or NodeCnt must be specified.  No reservation created."
                                         : "it would hold neither nodes nor watts; delete it instead");
    return {};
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

/// Refuses a reservation that overlaps another one or a running job, or that would leave one of its own jobs outside.
Result<> checkNoConflicts(const Reservation& reservation, const Reservation* oldReservation, const Admission& admission)
{
    const auto& state = admission.state;
    const auto& config = *state.config;
    const auto places = reservation.places();
    for (const auto* conflict : conflictingReservations(reservation, state)) {
        if (conflict->places().intersects(places))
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
    TRY(checkNoJobsOnAddedHardware(reservation, startsEarlier ? emptyReservation : *oldReservation, admission));
    for (const auto* job : state.jobs.all()) {
        const bool runsInReservation =
            !job->isFinished() && !job->isPending() && job->request->reservation == reservation.name;
        if (runsInReservation
            && (reservation.span.from > state.now
                || (!places.nodes.empty() && !(job->allocation.resources.places() - places).nodes.empty())))
            return failBecause("Requested reservation is in use", "job {} runs in it", job->label());
    }
    return {};
}

std::string unusedName(const Reservation& reservation, const ClusterState& state)
{
    const auto& owner = (reservation.accounts.empty() ? reservation.users : reservation.accounts).front();
    for (int number = 1;; ++number) {
        if (auto name = fmt::format("{}_{}", owner.substr(owner.starts_with('-') ? 1 : 0), number);
            state.findReservation(name) == nullptr)
            return name;
    }
}

} // namespace

Result<> admitCommand(const UpdateReservation& command, Admission& admission)
{
    TRY(admission.requireAdministrator("change reservations"));
    const auto& state = admission.state;
    const auto& settings = command.settings;
    const auto* oldReservation = state.findReservation(command.name);
    if (command.create && oldReservation != nullptr)
        return failBecause("Duplicate reservation name", "{}", command.name);
    if (!command.create && oldReservation == nullptr)
        return failBecause("Requested reservation is invalid", "there is no reservation '{}'", excerpt(command.name));

    auto reservation = oldReservation != nullptr ? *oldReservation : Reservation{.name = command.name};
    reservation.flags = settings.flags.value_or(reservation.flags);
    if (settings.users)
        reservation.users = listItems(*settings.users);
    if (settings.accounts)
        reservation.accounts = listItems(lowered(*settings.accounts));
    // A real cluster's reservation for groups has neither users nor accounts, and can still be updated.
    if (reservation.users.empty() && reservation.accounts.empty()
        && (command.create || settings.users || settings.accounts))
        return fail("Either Users/Groups and/or Accounts must be specified.  No reservation created.");
    if (reservation.name.empty())
        reservation.name = unusedName(reservation, state);

    TRY(setTimes(reservation, command, state.now));
    reservation.watts = settings.watts.value_or(reservation.watts);
    TRY(checkReservedWatts(reservation, state));
    TRY(setNodes(reservation, command, admission));
    TRY(checkNoConflicts(reservation, oldReservation, admission));
    admission.facts.emplace_back(ReservationChanged{std::move(reservation)});
    return {};
}

Result<> admitCommand(const DeleteReservation& command, Admission& admission)
{
    TRY(admission.requireAdministrator("delete reservations"));
    if (admission.state.findReservation(command.name) == nullptr)
        return failBecause("Requested reservation is invalid", "there is no reservation '{}'", excerpt(command.name));
    for (const auto* job : admission.state.jobs.all()) {
        if (!job->isFinished() && job->request->reservation == command.name)
            return failBecause("Requested reservation is in use", "job {} belongs to it", job->label());
    }
    admission.facts.emplace_back(ReservationDeleted{command.name});
    return {};
}

} // namespace toroid
