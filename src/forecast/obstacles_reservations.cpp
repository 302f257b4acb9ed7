// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_reservations.h"
#include "forecast/obstacles.h"
#include "scheduler/plan/demand.h"
#include "scheduler/plan/reserved_shares.h"
#include "slurmtext/time_text.h"

namespace toroid {
namespace {

std::vector<JobId> runningJobsWhere(const ClusterState& state, const auto& matches)
{
    std::vector<JobId> ids;
    std::ranges::copy_if(state.index.running, std::back_inserter(ids),
                         [&](JobId id) { return matches(state.job(id)); });
    return ids;
}

/// Explains the first other reservation in the span for which `holdsWhatIsNeeded` is true.
std::optional<Explanation> explainHolder(std::string_view needs, const std::string& own, TimeSpan span,
                                         const ClusterState& state, const auto& holdsWhatIsNeeded)
{
    for (const auto& other : state.reservations) {
        const auto next = other.occurrenceAfter(state.now);
        if (next && other.name != own && other.overlaps(span) && holdsWhatIsNeeded(other))
            return Explanation{.obstacle =
                                   fmt::format("It needs {} that reservation {} holds {}until {}.", needs, other.name,
                                               next->from > state.now ? "from " + formatTime(next->from) + ' ' : "",
                                               formatTime(next->until)),
                               .reservation = other.name};
    }
    return std::nullopt;
}

} // namespace

std::optional<Explanation> explainReservedShares(const Demand& demand, const JobTerms& terms, TimeSpan span,
                                                 const ClusterState& state, const Hardware& hardware)
{
    const ReservedShares reserved(state);
    if (reserved.empty())
        return std::nullopt;
    const auto& request = *demand.request;
    const auto& name = reservationTried(request, terms);
    const auto& busy = state.index.busy;
    const auto taken = reserved.addedTo(busy, name, span);
    if (freeLicencesFor(request, busy.licences, *state.config)
        && !freeLicencesFor(request, taken.licences, *state.config))
        return explainHolder("licences", name, span, state, [&](const Reservation& other) {
            return std::ranges::any_of(other.licences.items,
                                       [&](const Count& held) { return request.licences.has(held.name); });
        });
    // Returns the nodes that the job would get beside `used`, if only reservations keep it from starting there.
    const auto nodesDeniedBeside = [&](const Resources& used) {
        const auto allocation = hardware.place(demand, used);
        return allocation && !hardware.place(demand, reserved.addedTo(used, name, span)) ? allocation->resources.nodes
                                                                                         : Bitset();
    };
    auto deniedNodes = nodesDeniedBeside({});
    if (deniedNodes.empty())
        deniedNodes = nodesDeniedBeside(busy);
    if (deniedNodes.empty())
        return std::nullopt;
    if (const auto* own = state.findReservation(name); own != nullptr && !own->shares.empty() && own->confinesJobs()) {
        const auto holders = runningJobsWhere(state, [&](const Job& job) { return job.request->reservation == name; });
        return Explanation{.obstacle =
                               fmt::format("It needs more than its reservation {} has free, which is {}{}.", name,
                                           formatTres(reservedTres(*own, state.config->nodes)),
                                           holders.empty() ? "" : " less the share of " + jobsInWords(holders, state)),
                           .jobsInTheWay = holders,
                           .reservation = name};
    }
    return explainHolder("cores or GRES", name, span, state, [&](const Reservation& other) {
        return !other.shares.empty() && other.nodes.intersects(deniedNodes);
    });
}

std::optional<Explanation> explainLicenceChoices(const JobRequest& request, const ClusterState& state)
{
    if (freeLicencesFor(request, state.index.busy.licences, *state.config))
        return std::nullopt;
    Words choices;
    for (const auto& [name, amount] : request.licenceChoices)
        choices.push_back(countInWords(amount, name + " licence"));
    auto holders = state.index.running;
    holders.insert(holders.end(), state.index.suspended.begin(), state.index.suspended.end());
    std::erase_if(holders, [&](JobId id) {
        return std::ranges::none_of(state.job(id).allocation.resources.licences.items,
                                    [&](const Count& held) { return request.licences.has(held.name); });
    });
    return Explanation{
        fmt::format("It needs {}, and waits for those of {}.", joined(choices, " or "), jobsInWords(holders, state)),
        holders};
}

JobTerms termsInFirstReservation(const JobRequest& request, JobTerms terms, const ClusterState& state)
{
    auto reservations = reservationsNamedBy(request, state);
    std::ranges::stable_sort(reservations, {}, [&](const Reservation* reservation) {
        return isOpenTo(*reservation, request, terms, state) ? Time::min() : reservation->span.from;
    });
    if (!reservations.empty())
        terms.reservation = reservations.front()->name;
    return terms;
}

} // namespace toroid
