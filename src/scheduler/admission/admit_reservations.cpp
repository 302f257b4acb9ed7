// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_reservations.h"
#include "scheduler/admission/reservation_conflicts.h"
#include "scheduler/admission/reserved_cores.h"
#include "scheduler/machine/reservation_upkeep.h"
#include "scheduler/machine/reserved_cables.h"
#include "slurmtext/time_text.h"

#include <numeric>

namespace toroid {
namespace {

/// Returns the first name in the reservation's access lists, or empty text.
std::string firstAccessName(const Reservation& reservation)
{
    for (const auto* list : {&reservation.accounts, &reservation.users, &reservation.groups, &reservation.qos,
                             &reservation.allowedPartitions}) {
        if (!list->empty())
            return list->front();
    }
    return {};
}

Result<> setTimes(Reservation& reservation, const UpdateReservation& command, Time now)
{
    const auto& settings = command.settings;
    if (command.create && (!settings.start || (!settings.end && !settings.duration)))
        return fail("A start time and an end time or duration must be given.  No reservation created.");
    const auto earliestAllowedStart = now - std::chrono::minutes(10);
    if (settings.start && *settings.start != reservation.span.from && *settings.start < earliestAllowedStart
        && !reservation.flags.allowsPastStart)
        return failBecause("Invalid time specified", "{} has passed", formatTime(*settings.start));
    if (!command.create && settings.start && *settings.start != reservation.span.from && reservation.span.from <= now)
        return failBecause("Reservation already started", "only its end can be moved");

    const auto from = settings.start.value_or(reservation.span.from);
    // As in Slurm, a reservation of unlimited duration lasts a year.
    const auto length =
        settings.duration >= unlimited ? std::chrono::days(365) : settings.duration.value_or(reservation.span.length());
    reservation.span = {from, settings.end.value_or(from + length)};
    reservation.utcOffset = settings.utcOffset.value_or(reservation.utcOffset);
    if (settings.skipsOccurrence && !reservation.flags.repeat)
        return failBecause("Only reoccurring reservations can be skipped", "delete it instead");
    if (reservation.span.length() > Seconds() && (settings.skipsOccurrence || reservation.flags.allowsPastStart))
        reservation.span = reservation.occurrenceAfter(settings.skipsOccurrence ? reservation.span.until : now)
                               .value_or(reservation.span);
    if (reservation.span.until <= std::max(reservation.span.from, now) || reservation.span.until > endOfTime)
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
    if (!reservation.features.empty())
        demand.choices = TRY(resolveConstraint(reservation.features, config.nodes));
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
            return failBecause("Requested nodes are busy", "the reservation asks for {}, with {} free for that time{}",
                               count, freePlaces.size(config),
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

/// Returns the places that the settings name, or else those that a count may choose from.
Result<Places> placesToChooseFrom(Reservation& reservation, const UpdateReservation& command, bool choosesNodes,
                                  const Admission& admission)
{
    const auto& settings = command.settings;
    const auto& state = admission.state;
    auto places = TRY(
        withErrorContext("Invalid node name specified", parsePlaces(settings.nodes.value_or("ALL"), admission.config)));
    reservation.partition = settings.partition.value_or(reservation.partition);
    if (reservation.partition.empty() && choosesNodes && !settings.nodes) {
        const auto& allowed = reservation.allowedPartitions;
        if (!allowed.empty() && !allowed.front().starts_with('-'))
            reservation.partition = allowed.front();
        else if (const auto* partition = state.defaultPartition())
            reservation.partition = partition->name;
    }
    if (settings.partition || (choosesNodes && !settings.nodes && !reservation.partition.empty())) {
        const auto* partition = state.findPartition(reservation.partition);
        if (partition == nullptr)
            return failBecause("Invalid partition name specified", "there is no partition '{}'",
                               excerpt(reservation.partition));
        places = places & Places{partition->nodes};
    }
    if (reservation.features.empty() || (!choosesNodes && !settings.nodes && !settings.features))
        return places;
    places = places & Places{TRY(nodesWithFeaturesOf(reservation, admission.config))};
    if (places.nodes.empty())
        return failBecause("Requested node configuration is not available", "none of those nodes has the features {}",
                           excerpt(reservation.features));
    return places;
}

Result<> setCores(Reservation& reservation, const ReservationSettings& settings, const Bitset& pool,
                  const Admission& admission)
{
    const auto& config = admission.config;
    if (!config.select.sharesNodes() || config.torus)
        return failBecause("Requested operation not supported on this system",
                           "CoreCnt, and CPUs or GRES in TRES, need select/cons_tres");
    CoreRequest request{pool, 0, settings.tres, settings.tresPerNode};
    if (request.total.empty() && request.perNode.empty())
        request.total = reservedTres(reservation, config.nodes);
    const bool namesEveryNode =
        settings.nodes && settings.nodeCounts.empty() && !equalsIgnoringCase(*settings.nodes, "ALL");
    if (namesEveryNode || (settings.nodes && settings.nodeCounts.empty() && !request.perNode.empty()))
        request.nodeCount = pool.count();
    else
        request.candidates -= admission.state.index.unavailable;
    for (const int count : settings.nodeCounts)
        request.nodeCount = std::min(request.nodeCount + count, config.nodes.count() + 1);
    reservation.shares =
        TRY(chooseCores(request, takenFrom(reservation, admission.state, /*withJobs=*/true), config.nodes));
    reservation.nodes.clear();
    for (const auto& share : reservation.shares)
        reservation.nodes.insert(share.node);
    reservation.isChosenByCount = false;
    return {};
}

Result<> checkHoldsSomething(const Reservation& reservation, const UpdateReservation& command)
{
    if (!reservation.nodes.empty() || reservation.watts > 0)
        return {};
    if (!reservation.licences.empty() && !reservation.flags.allowsAnyNodes)
        return failBecause("Invalid node name specified", "licences without nodes need Flags=ANY_NODES");
    if (reservation.licences.empty())
        return fail("{}", command.create ? "Nodes or NodeCnt must be specified.  No reservation created."
                                         : "it would hold neither nodes nor watts; delete it instead");
    return {};
}

Result<> setNodes(Reservation& reservation, const UpdateReservation& command, const Admission& admission)
{
    const auto& settings = command.settings;
    const bool allowsAnySize = admission.config.traits().allowsAnySize;
    const bool asksForCores = !settings.tres.empty() || !settings.tresPerNode.empty();
    const bool hasCount = !settings.nodeCounts.empty();
    const bool hasNewFeatures = settings.features && !settings.features->empty() && !command.create;
    auto places = TRY(placesToChooseFrom(reservation, command, hasCount || asksForCores, admission));
    if (asksForCores || (!reservation.shares.empty() && (hasCount || settings.nodes)))
        return setCores(reservation, settings, places.nodes, admission);

    if (hasNewFeatures && !hasCount && !settings.nodes && !places.nodes.containsAll(reservation.nodes))
        return failBecause("Requested node configuration is not available",
                           "some of its nodes lack those features; give Nodes= or NodeCnt= too");
    if (settings.nodeCounts.size() == 1 && settings.nodeCounts.front() > 0 && !command.create && !settings.nodes
        && allowsAnySize && !hasNewFeatures) {
        reservation.nodes = TRY(resizedNodeSet(reservation, settings.nodeCounts.front(), places, admission));
    } else if (hasCount || settings.nodes || (command.create && settings.partition)) {
        const auto chosenResources =
            hasCount ? TRY(chooseNodes(reservation, settings.nodeCounts, places, admission)) : Resources();
        places = hasCount ? chosenResources.places() : places;
        reservation.nodes = places.nodes;
        reservation.computeNodes = places.computeNodes;
        reservation.cables = hasCount ? chosenResources.cables : cablesToReserve(places, admission.hardware);
        // A replacement for one node might not keep the counts in features such as `[a*2&b*1]`.
        reservation.isChosenByCount =
            hasCount && !settings.nodes && allowsAnySize && reservation.features.find('*') == std::string::npos;
    }
    return checkHoldsSomething(reservation, command);
}

Result<> setAccess(Reservation& reservation, const UpdateReservation& command)
{
    const auto& settings = command.settings;
    bool isChanged = command.create;
    const auto set = [&](Words& list, const std::optional<std::string>& setting, bool ignoresCase) {
        if (setting)
            list = listItems(ignoresCase ? lowered(*setting) : *setting);
        isChanged = isChanged || setting;
    };
    set(reservation.users, settings.users, false);
    set(reservation.groups, settings.groups, false);
    set(reservation.accounts, settings.accounts, true);
    set(reservation.qos, settings.qos, true);
    set(reservation.allowedPartitions, settings.allowedPartitions, false);
    if (!reservation.users.empty() && !reservation.groups.empty())
        return failBecause("Users and Groups are mutually exclusive", "give only one of them");
    if (std::ranges::any_of(reservation.groups, [](const std::string& group) { return group.starts_with('-'); }))
        return failBecause("Invalid group id", "groups can be admitted, but not kept out");
    // A reservation that was read from a real cluster may have no list, and can still be updated.
    if (isChanged && firstAccessName(reservation).empty())
        return fail("Either Users/Groups and/or Accounts must be specified.  No reservation created.");
    return {};
}

Result<> checkFlagsAgree(const Reservation& reservation, const UpdateReservation& command, const ClusterConfig& config)
{
    const auto& flags = reservation.flags;
    const auto& settings = command.settings;
    // A real cluster's reservation doesn't say how its nodes were chosen, and its times can still be changed.
    if (!command.create && !settings.flags && !settings.nodes && settings.nodeCounts.empty())
        return {};
    const bool replaces = flags.replacesBusyNodes || flags.replacesDownNodes;
    if (replaces && (flags.keepsNodes || flags.maintenance))
        return fail("REPLACE and REPLACE_DOWN flags cannot be used with STATIC_ALLOC or MAINT flags");
    if (replaces && !reservation.isChosenByCount)
        return fail(
            "REPLACE or REPLACE_DOWN flags should be used with the NodeCnt reservation option; do not specify Nodes");
    if (flags.followsPartition
        && (reservation.partition.empty() || !reservation.shares.empty() || !settings.nodeCounts.empty()
            || !equalsIgnoringCase(settings.nodes.value_or(command.create ? "" : "ALL"), "ALL")))
        return fail("PART_NODES flag requires specifying a Partition and ALL nodes");
    if (flags.followsPartition && config.torus)
        return fail("PART_NODES isn't supported on a BlueGene");
    if (flags.allowsPastStart && !flags.repeat)
        return fail("FORCE_START flag requires a reoccuring reservation");
    return {};
}

Result<> requireRightToDelete(const Reservation& reservation, const Admission& admission)
{
    auto forUsers = reservation;
    forUsers.qos = forUsers.allowedPartitions = {};
    JobRequest request;
    request.user = admission.actor.name;
    const auto admitsWith = [&](const std::string& account) {
        return admitsJob(forUsers, request, {.account = account}, admission.config);
    };
    const auto admitsAssociation = [&](const Association& association) {
        return association.user == request.user && admitsWith(association.account);
    };
    if (reservation.flags.usersMayDelete
        && (admitsWith({}) || std::ranges::any_of(admission.config.accounting.associations, admitsAssociation)))
        return {};
    return admission.requireAdministrator("delete reservations");
}

std::string unusedName(const Reservation& reservation, const ClusterState& state)
{
    const auto owner = firstAccessName(reservation);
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
    reservation.features = settings.features.value_or(reservation.features);
    reservation.licences = settings.licences.value_or(reservation.licences);
    TRY(setAccess(reservation, command));
    if (reservation.name.empty())
        reservation.name = unusedName(reservation, state);

    TRY(setTimes(reservation, command, state.now));
    reservation.watts = settings.watts.value_or(reservation.watts);
    TRY(checkReservedWatts(reservation, state));
    TRY(setNodes(reservation, command, admission));
    TRY(checkFlagsAgree(reservation, command, admission.config));
    TRY(checkNoConflicts(reservation, oldReservation, admission));
    admission.facts.emplace_back(ReservationChanged{std::move(reservation)});
    return {};
}

Result<> admitCommand(const DeleteReservation& command, Admission& admission)
{
    const auto* reservation = admission.state.findReservation(command.name);
    TRY(requireRightToDelete(reservation != nullptr ? *reservation : Reservation(), admission));
    if (reservation == nullptr)
        return failBecause("Requested reservation is invalid", "there is no reservation '{}'", excerpt(command.name));
    for (const auto* job : admission.state.jobs.all()) {
        if (!job->isFinished() && namesReservation(*job->request, command.name))
            return failBecause("Requested reservation is in use", "job {} belongs to it", job->label());
    }
    admission.facts.emplace_back(ReservationDeleted{command.name});
    return {};
}

} // namespace toroid
