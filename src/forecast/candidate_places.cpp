// SPDX-License-Identifier: GPL-3.0-only
#include "forecast/candidate_places.h"

#include "forecast/obstacles.h"
#include "hardware/network/domain_placer.h"
#include "scheduler/plan/demand.h"
#include "scheduler/priority/candidate_filter.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <array>

namespace toroid {
namespace {

constexpr std::size_t maxCandidatePlaces = 3;

enum class FaultHandling : std::uint8_t { Avoid, Ignore };

bool hasPlace(const std::vector<CandidatePlace>& places, const Footprint& footprint)
{
    return std::ranges::any_of(places,
                               [&](const CandidatePlace& place) { return place.blockers.footprint == footprint; });
}

/// Returns the size and the first corner of the box that these nodes fill, or empty text if they are on no torus.
std::string nameOfBox(const Bitset& nodes, const Topology& topology)
{
    for (const auto& torus : topology.domains) {
        std::array<Bitset, 3> positions;
        for (int cell = 0; cell < torus.size.volume(); ++cell) {
            if (torus.nodes[cell] == Bitset::none || !nodes.contains(torus.nodes[cell]))
                continue;
            positions[0].insert(cell % torus.size.x);
            positions[1].insert(cell / torus.size.x % torus.size.y);
            positions[2].insert(cell / torus.size.x / torus.size.y);
        }
        // A box that wraps around begins after the gap in its positions.
        const auto startOf = [&](int axis) { return std::max(0, positions[axis].next(positions[axis].nextAbsent(0))); };
        if (!positions[0].empty())
            return fmt::format("the {}x{}x{} box at X {}, Y {}, Z {} of {}", positions[0].count(), positions[1].count(),
                               positions[2].count(), startOf(0), startOf(1), startOf(2), torus.name);
    }
    return {};
}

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
        , m_times(timesWhenRoomOpens())
    {
    }

    /// Returns the place that comes free first, and tries to avoid the `known` ones. A torus of nodes has few enough
    /// boxes to try them all. On a BlueGene, the search supposes that the last job on each known place never ends.
    [[nodiscard]] std::optional<FreePlace> firstFree(const std::vector<CandidatePlace>& known,
                                                     FaultHandling faults) const
    {
        const bool isBlueGene = m_hardware.torus() != nullptr;
        const auto endlessJobs = isBlueGene ? lastJobsOn(known) : std::vector<JobId>();
        auto busy = m_state.index.busy;
        auto nextToEnd = m_state.index.running.begin();
        for (const auto time : m_times) {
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
            auto allocation = m_hardware.place(demand, busy);
            if (allocation && !isBlueGene && hasPlace(known, {allocation->resources.nodes}))
                allocation = placeInOtherBox(demand, busy, allocation->size.nodes, known);
            if (allocation)
                return FreePlace{std::move(allocation->resources), time};
        }
        return std::nullopt;
    }

    /// A job that names several partitions may be planned in another one, whose topology is no torus.
    [[nodiscard]] bool isPlaceForJob(const Bitset& nodes) const
    {
        if (nodes.empty() || !m_demand.usable.containsAll(nodes))
            return false;
        auto demand = m_demand;
        demand.usable = nodes;
        return m_hardware.torus() != nullptr || m_hardware.place(demand, {}).has_value();
    }

    [[nodiscard]] CandidatePlace withBlockers(const Resources& resources) const
    {
        CandidatePlace place{PlaceBlockers::of(resources, m_state, m_hardware)};
        auto& blockers = place.blockers;
        if (m_demand.topology != nullptr)
            place.boxName = nameOfBox(resources.nodes, *m_demand.topology);

        auto lastJobEnd = m_state.now;
        for (const JobId id : blockers.runningJobs())
            lastJobEnd = std::max(lastJobEnd, m_state.job(id).deadline());
        const auto freeAt = firstUnreservedTime(resources, lastJobEnd);
        for (const auto& reservation : m_state.reservations) {
            const auto next = reservation.occurrenceAfter(m_state.now);
            if (next && next->until <= freeAt && !isRequestedByJob(reservation) && blockers.sharesPartWith(reservation))
                blockers.addReservation(reservation);
        }

        const auto willResume = [&](JobId id) { return m_state.job(id).resumesAutomatically; };
        if (freeAt <= endOfTime && !blockers.hasFault() && !blockers.hasUnlistedJobs
            && std::ranges::none_of(blockers.suspendedJobs, willResume))
            place.freeAt = freeAt;
        return place;
    }

private:
    [[nodiscard]] std::vector<JobId> lastJobsOn(const std::vector<CandidatePlace>& places) const
    {
        std::vector<JobId> lastJobs;
        for (const auto& place : places) {
            if (const auto jobs = place.blockers.runningJobs(); !jobs.empty() && !place.blockers.hasFault())
                lastJobs.push_back(std::ranges::max(jobs, {}, [&](JobId id) { return m_state.job(id).deadline(); }));
        }
        return lastJobs;
    }

    [[nodiscard]] std::optional<Allocation> placeInOtherBox(Demand demand, const Resources& busy, int nodeCount,
                                                            const std::vector<CandidatePlace>& known) const
    {
        const DomainPlacer::Request request{demand.usable - busy.wholeNodes(), demand.required, nodeCount, nodeCount};
        const PickNodes pick = [&](const Bitset& box) -> std::optional<Allocation> {
            if (!box.containsAll(demand.required) || hasPlace(known, {box}))
                return std::nullopt;
            demand.usable = box;
            return m_hardware.place(demand, busy);
        };
        return DomainPlacer(*demand.topology, request, pick).place();
    }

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

    /// Skips each reservation that the job would run into, which may bring it up against the next one.
    [[nodiscard]] Time firstUnreservedTime(const Resources& resources, Time earliest) const
    {
        const auto found = std::find_if(std::ranges::lower_bound(m_times, earliest), m_times.end(), [&](Time time) {
            auto demand = m_demand;
            applyReservations(demand, m_terms, {time, time + m_duration}, m_state);
            return demand.allows(resources);
        });
        return found == m_times.end() ? Time::max() : *found;
    }

    JobTerms m_terms;
    const ClusterState& m_state;
    const Hardware& m_hardware;
    Outage m_outage;
    Demand m_demand;
    Seconds m_duration;
    std::vector<Time> m_times;
};

bool placesJobsOnTorus(const Partition& partition, const ClusterConfig& config)
{
    const auto* topology = config.findTopology(partition.topology);
    return config.torus || (topology != nullptr && topology->kind == TopologyKind::Torus);
}

std::vector<CandidatePlace> placesInPartition(const PlaceFinder& finder)
{
    std::vector<CandidatePlace> places;
    // Returns false if nothing new was found.
    const auto add = [&](const std::optional<PlaceFinder::FreePlace>& found) {
        if (!found)
            return false;
        auto place = finder.withBlockers(found->resources);
        const bool isNew = !hasPlace(places, place.blockers.footprint);
        if (isNew)
            places.push_back(std::move(place));
        return isNew;
    };
    const auto earliest = finder.firstFree({}, FaultHandling::Avoid);
    add(earliest);
    if (const auto despiteFaults = finder.firstFree({}, FaultHandling::Ignore);
        despiteFaults && (!earliest || despiteFaults->time < earliest->time))
        add(despiteFaults);
    for (const auto faults : {FaultHandling::Avoid, FaultHandling::Ignore}) {
        for (bool mayHaveMore = !places.empty(); mayHaveMore && places.size() < maxCandidatePlaces;)
            mayHaveMore = add(finder.firstFree(places, faults));
    }
    return places;
}

} // namespace

std::vector<CandidatePlace> candidatePlaces(const Job& job, const ClusterState& state)
{
    if (!job.isPending())
        return {};

    const auto hardware = Hardware::of(state.config);
    std::vector<CandidatePlace> places;
    const auto add = [&](CandidatePlace place) {
        if (places.size() < maxCandidatePlaces && !hasPlace(places, place.blockers.footprint))
            places.push_back(std::move(place));
    };
    auto options = job.terms.candidatePartitions;
    if (options.empty())
        options.push_back({job.terms.partition, job.terms.size, job.terms.timeLimit});
    for (const auto& option : options) {
        const auto* partition = state.findPartition(option.partition);
        if (partition == nullptr || !placesJobsOnTorus(*partition, *state.config))
            continue;
        const PlaceFinder finder(job, termsIn(job.terms, option), *partition, state, *hardware);
        if (job.planned && finder.isPlaceForJob(job.planned->resources.nodes))
            add(finder.withBlockers(job.planned->resources));
        for (auto& place : placesInPartition(finder))
            add(std::move(place));
    }
    return places;
}

std::string describeBlockers(const CandidatePlace& place, const ClusterState& state)
{
    const auto& config = *state.config;
    const auto& blockers = place.blockers;
    Words clauses;
    if (!blockers.faultyNodes.empty())
        clauses.push_back(fmt::format("{} {} out of service", config.nodes.format(blockers.faultyNodes),
                                      blockers.faultyNodes.count() == 1 ? "is" : "are"));
    if (!blockers.faultyCables.empty())
        clauses.push_back(fmt::format("{} can't be used", countInWords(blockers.faultyCables.count(), "cable")));
    const auto addJobs = [&](const std::vector<JobId>& jobs, const char* singular, const char* plural,
                             const char* rest) {
        if (!jobs.empty())
            clauses.push_back(
                fmt::format("{} {} {}", jobsInWords(jobs, state), jobs.size() == 1 ? singular : plural, rest));
    };
    const auto* parts = !config.torus ? "nodes" : blockers.footprint.isSmall() ? "c-nodes" : "midplanes";
    addJobs(blockers.jobsOnNodes, "holds", "hold", parts);
    addJobs(blockers.jobsOnCables, "holds", "hold", "cables");
    addJobs(blockers.suspendedJobs, "is", "are", "suspended there");
    if (blockers.hasUnlistedJobs)
        clauses.push_back(fmt::format("jobs that the cluster doesn't list hold {}", parts));
    for (const auto& name : blockers.reservations)
        clauses.push_back(fmt::format("reservation {} is in the way", name));

    auto text = fmt::format("On {}, {}.",
                            place.boxName.empty() ? formatPlaces(blockers.footprint.places(), config) : place.boxName,
                            clauses.empty() ? "nothing is in the way" : joined(clauses, "; "));
    if (place.freeAt && *place.freeAt > state.now)
        text += fmt::format(" It is available from {}.", formatTime(*place.freeAt));
    return text;
}

} // namespace toroid
