// SPDX-License-Identifier: GPL-3.0-only
#include "cluster/job_reservations.h"

#include "cluster/user_groups.h"

#include <algorithm>

namespace toroid {
namespace {

/// What the list says of an account also holds for its sub-accounts.
bool listAdmitsAccount(const Words& list, const std::string& account, const Accounting& accounting)
{
    const bool admitsUnlisted = list.empty() || list.front().starts_with('-');
    for (auto name = account; !list.empty() && !name.empty();) {
        if (listAdmits(list, name) != admitsUnlisted)
            return !admitsUnlisted;
        const auto* association = accounting.find(name, "");
        name = association != nullptr ? association->parent : "";
    }
    return admitsUnlisted;
}

} // namespace

bool admitsJob(const Reservation& reservation, const JobRequest& request, const JobTerms& terms,
               const ClusterConfig& config)
{
    const auto hasUser = [&](const std::string& group) { return isInGroup(request, group, config); };
    const auto isAllowedPartition = [&](const std::string& name) {
        return listAdmits(reservation.allowedPartitions, name);
    };
    return listAdmits(reservation.users, request.user)
           && listAdmitsAccount(reservation.accounts, terms.account, config.accounting)
           && (reservation.groups.empty() || std::ranges::any_of(reservation.groups, hasUser))
           && listAdmits(reservation.qos, terms.qos.empty() ? "normal" : terms.qos)
           && (reservation.allowedPartitions.empty()
               || std::ranges::any_of(listItems(terms.partition), isAllowedPartition));
}

std::string formatAccess(const Reservation& reservation)
{
    auto text = fmt::format("Users={} Accounts={}", joined(reservation.users, ","), joined(reservation.accounts, ","));
    for (const auto& [key, list] : {std::pair("Groups", &reservation.groups),
                                    {"QOS", &reservation.qos},
                                    {"AllowedPartitions", &reservation.allowedPartitions}}) {
        if (!list->empty())
            text += fmt::format(" {}={}", key, joined(*list, ","));
    }
    return text;
}

bool isOpenTo(const Reservation& reservation, const JobRequest& request, const JobTerms& terms,
              const ClusterState& state)
{
    return (reservation.flags.isFlexible || reservation.isActive(state.now))
           && admitsJob(reservation, request, terms, *state.config);
}

std::vector<const Reservation*> reservationsNamedBy(const JobRequest& request, const ClusterState& state)
{
    if (const auto* only = state.findReservation(request.reservation))
        return {only};
    std::vector<const Reservation*> found;
    for (const auto& name : listItems(request.reservation)) {
        if (const auto* reservation = state.findReservation(name))
            found.push_back(reservation);
    }
    return found;
}

bool namesReservation(const JobRequest& request, const std::string& name)
{
    return !request.reservation.empty()
           && (request.reservation == name || contains(listItems(request.reservation), name));
}

void recordChoicesMade(Job& job)
{
    if (job.terms.reservation.empty() && job.request->licenceChoices.empty())
        return;
    auto request = std::make_shared<JobRequest>(*job.request);
    if (!job.terms.reservation.empty())
        request->submittedReservation = std::exchange(request->reservation, std::exchange(job.terms.reservation, {}));
    request->licences = job.allocation.resources.licences;
    job.request = std::move(request);
}

void restoreChoices(Job& job)
{
    if (!job.request->submittedReservation && job.request->licenceChoices.empty())
        return;
    auto request = std::make_shared<JobRequest>(*job.request);
    request->reservation = std::exchange(request->submittedReservation, {}).value_or(request->reservation);
    for (const auto& [name, amount] : request->licenceChoices)
        request->licences.set(name, amount);
    job.request = std::move(request);
}

} // namespace toroid
