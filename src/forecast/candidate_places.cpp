// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/candidate_places.h"

#include "forecast/obstacles.h"
#include "scheduler/plan/demand.h"
#include "scheduler/priority/candidate_filter.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

constexpr std::size_t maxCandidatePlaces = 3;

enum class FaultHandling : std::uint8_t { Avoid, Ignore };

/// Searches one partition for the places of a waiting job, by letting running jobs and reservations end in turn.
class PlaceFinder {
public:
    struct FreePlace {
        Resources resources;
        Time time;
    };

    PlaceFinder(const Job& job, JobTerms terms, const Partition& partition, const ClusterState& state,
                const Hardware& hardware)
        : m_terms(std::move(terms))
        , m_state(state)
        , m_hardware(hardware)
        , m_outage(state.outage())
        , m_demand(demandOf(*job.request, m_terms, partition, *state.config))
        , m_duration(std::min({m_terms.timeLimit, job.request->minTime.value_or(unlimited), longestDuration}))
    {
    }

    /// Returns the place that comes free first, supposing that `endlessJobs` never end.
    [[nodiscard]] std::optional<FreePlace> firstFree(const std::vector<JobId>& endlessJobs, FaultHandling faults) const
    {
        auto busy = m_state.index.busy;
        auto nextToEnd = m_state.index.running.begin();
        for (const auto time : timesWhenRoomOpens()) {
            for (; nextToEnd != m_state.index.running.end() && m_state.job(*nextToEnd).deadline() <= time;
                 ++nextToEnd) {
                if (std::ranges::count(endlessJobs, *nextToEnd) == 0)
                    busy -= m_state.job(*nextToEnd).allocation.resources;
            }
            auto demand = m_demand;
            applyReservations(demand, m_terms, {time, time + m_duration}, m_state);
            if (faults == FaultHandling::Avoid) {
                demand.usable -= m_state.index.unavailable;
                demand.avoid(m_outage);
                demand.blocks = m_state.blocks;
            }
            if (auto allocation = m_hardware.place(demand, busy))
                return FreePlace{std::move(allocation->resources), time};
        }
        return std::nullopt;
    }

    [[nodiscard]] CandidatePlace withBlockers(const Resources& resources) const
    {
        CandidatePlace place{.footprint = {resources.nodes, resources.cables}, .freeAt = m_state.now};
        if (!resources.shares.empty())
            place.footprint.computeNodes = resources.shares.front().computeNodes;
        addRunningJobs(resources, place);
        addReservations(resources, place);

        place.faultyMidplanes =
            (resources.nodes & m_state.index.unavailable)
            | midplanesTouchedBy(resources.places().allComputeNodes() & m_outage.closedComputeNodes);
        place.faultyCables = resources.cables & m_outage.cables;
        if (!place.faultyMidplanes.empty() || !place.faultyCables.empty() || place.freeAt > endOfTime)
            place.freeAt.reset();
        return place;
    }

private:
    [[nodiscard]] std::vector<Time> timesWhenRoomOpens() const
    {
        std::vector times{m_state.now};
        auto lastJobEnd = m_state.now;
        for (const JobId id : m_state.index.running) {
            times.push_back(std::max(m_state.now, m_state.job(id).deadline()));
            if (times.back() < endOfTime)
                lastJobEnd = std::max(lastJobEnd, times.back());
        }
        // Of a repeating reservation, the occurrences up to the first one after the last job's end can matter.
        for (const auto& reservation : m_state.reservations) {
            for (auto next = reservation.occurrenceAfter(m_state.now); next;
                 next = next->from <= lastJobEnd ? reservation.occurrenceAfter(next->until) : std::nullopt)
                times.push_back(isRequestedByJob(reservation) ? std::max(m_state.now, next->from) : next->until);
        }
        std::ranges::sort(times);
        times.erase(std::ranges::unique(times).begin(), times.end());
        return times;
    }

    [[nodiscard]] bool isRequestedByJob(const Reservation& reservation) const
    {
        return reservation.name == m_demand.request->reservation;
    }

    void addRunningJobs(const Resources& resources, CandidatePlace& place) const
    {
        for (const JobId id : m_state.index.running) {
            const auto& held = m_state.job(id).allocation.resources;
            if (m_hardware.hasRoomFor(resources, held))
                continue;
            const auto cables = held.cables & resources.cables;
            const auto midplanes = held.nodes & resources.nodes;
            (midplanes.empty() && !cables.empty() ? place.jobsOnCables : place.jobsOnMidplanes).push_back(id);
            place.busyMidplanes |= midplanes;
            place.busyCables |= cables;
            place.freeAt = std::max(place.freeAt.value_or(m_state.now), m_state.job(id).deadline());
        }
    }

    /// Moves `freeAt` past each reservation that the job would run into, which may bring it up against the next one.
    void addReservations(const Resources& resources, CandidatePlace& place) const
    {
        const auto times = timesWhenRoomOpens();
        const auto firstUnreservedTime = std::ranges::find_if(times, [&](Time time) {
            auto demand = m_demand;
            applyReservations(demand, m_terms, {time, time + m_duration}, m_state);
            return time >= place.freeAt && demand.allows(resources);
        });
        place.freeAt = firstUnreservedTime == times.end() ? Time::max() : *firstUnreservedTime;
        for (const auto& reservation : m_state.reservations) {
            const auto next = reservation.occurrenceAfter(m_state.now);
            const auto midplanes = (reservation.places() & resources.places()).nodes;
            const auto cables = reservation.cables & resources.cables;
            const bool isInTheWay = next && next->until <= place.freeAt && !(midplanes.empty() && cables.empty());
            if (isInTheWay && !isRequestedByJob(reservation)) {
                place.reservations.push_back(reservation.name);
                place.busyMidplanes |= midplanes;
                place.busyCables |= cables;
            }
        }
    }

    JobTerms m_terms;
    const ClusterState& m_state;
    const Hardware& m_hardware;
    Outage m_outage;
    Demand m_demand;
    Seconds m_duration;
};

/// Each further search supposes that the job which holds the previous place longest never ends, and so finds another
/// place.
std::vector<CandidatePlace> placesInPartition(const PlaceFinder& finder, const ClusterState& state)
{
    std::vector<CandidatePlace> places;
    std::vector<JobId> endlessJobs;
    const auto earliest = finder.firstFree(endlessJobs, FaultHandling::Avoid);
    for (auto found = earliest; found && places.size() < maxCandidatePlaces;
         found = finder.firstFree(endlessJobs, FaultHandling::Avoid)) {
        const auto& place = places.emplace_back(finder.withBlockers(found->resources));
        auto holders = place.jobsOnMidplanes;
        holders.insert(holders.end(), place.jobsOnCables.begin(), place.jobsOnCables.end());
        if (holders.empty())
            break;
        endlessJobs.push_back(std::ranges::max(holders, {}, [&](JobId id) { return state.job(id).deadline(); }));
    }
    const auto despiteFaults = finder.firstFree({}, FaultHandling::Ignore);
    if (despiteFaults && (!earliest || despiteFaults->time < earliest->time))
        places.insert(places.begin() + (places.empty() ? 0 : 1), finder.withBlockers(despiteFaults->resources));
    return places;
}

} // namespace

std::vector<CandidatePlace> candidatePlaces(const Job& job, const ClusterState& state)
{
    const auto hardware = Hardware::of(state.config);
    if (hardware->torus() == nullptr || !job.isPending())
        return {};

    std::vector<CandidatePlace> places;
    const auto add = [&](CandidatePlace place) {
        if (places.size() < maxCandidatePlaces
            && std::ranges::count(places, place.footprint, &CandidatePlace::footprint) == 0)
            places.push_back(std::move(place));
    };
    auto options = job.terms.candidatePartitions;
    if (options.empty())
        options.push_back({job.terms.partition, job.terms.size, job.terms.timeLimit});
    for (const auto& option : options) {
        const auto* partition = state.findPartition(option.partition);
        if (partition == nullptr)
            continue;
        const PlaceFinder finder(job, termsIn(job.terms, option), *partition, state, *hardware);
        if (job.planned && !job.planned->resources.nodes.empty()
            && partition->nodes.containsAll(job.planned->resources.nodes))
            add(finder.withBlockers(job.planned->resources));
        for (auto& place : placesInPartition(finder, state))
            add(std::move(place));
    }
    return places;
}

std::string describeBlockers(const CandidatePlace& place, const ClusterState& state)
{
    const auto& config = *state.config;
    Words blockers;
    if (!place.faultyMidplanes.empty())
        blockers.push_back(fmt::format("{} {} out of service", config.nodes.format(place.faultyMidplanes),
                                       place.faultyMidplanes.count() == 1 ? "is" : "are"));
    if (!place.faultyCables.empty())
        blockers.push_back(fmt::format("{} can't be used", countInWords(place.faultyCables.count(), "cable")));
    const auto addHolders = [&](const std::vector<JobId>& jobs, std::string_view what) {
        if (!jobs.empty())
            blockers.push_back(
                fmt::format("{} hold{} {}", jobsInWords(jobs, state), jobs.size() == 1 ? "s" : "", what));
    };
    addHolders(place.jobsOnMidplanes, place.footprint.isSmall() ? "c-nodes" : "midplanes");
    addHolders(place.jobsOnCables, "cables");
    for (const auto& name : place.reservations)
        blockers.push_back(fmt::format("reservation {} is in the way", name));

    auto sentence = fmt::format("On {}, {}.", formatPlaces(place.footprint.places(), config),
                                blockers.empty() ? "nothing is in the way" : joined(blockers, "; "));
    if (place.freeAt && *place.freeAt > state.now)
        sentence += fmt::format(" It is free from {}.", formatTime(*place.freeAt));
    return sentence;
}

} // namespace toroid
