// SPDX-License-Identifier: GPL-3.0-only
// This file holds the part of Pass that starts and plans heterogeneous jobs. Components are placed one after another,
// each off the nodes of those before it. If one doesn't fit, an earlier one may have taken the only nodes that suit it,
// so it is moved to the front and all are placed again.
#include "scheduler/passes/pass.h"

#include <numeric>

namespace toroid {
namespace {

/// Components that together need more watts than the cap allows would wait for each other's end for ever, so the search
/// for a common start gives up after this many times.
constexpr int maxCommonStartsTried = 256;

/// Calls `attempt` with orders of the components until it returns no component that failed. Each component is first at
/// most once.
bool succeedsInSomeOrder(std::size_t count, const auto& attempt)
{
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (std::set<std::size_t> wereFirst; wereFirst.insert(order.front()).second;) {
        const std::optional<std::size_t> failed = attempt(order);
        if (!failed)
            return true;
        const auto position = std::ranges::find(order, *failed);
        std::rotate(order.begin(), position, position + 1);
    }
    return false;
}

Bitset nodesPlannedForOthers(const HetComponents& components, const Job& job)
{
    Bitset nodes;
    for (const auto* other : components) {
        if (other != &job && other->planned)
            nodes |= other->planned->resources.nodes;
    }
    return nodes;
}

} // namespace

HetComponents Pass::candidateComponentsOf(const Job& job)
{
    auto components = unfinishedComponentsOf(job, m_state);
    HetComponents candidates;
    for (const auto* component : components) {
        if (component->isPending() && isEligible(*component) && isCandidate(m_queue.entryOf(*component), component->id))
            candidates.push_back(component);
    }

    std::string brokenLimit;
    if (candidates.size() == components.size()) {
        std::vector<std::pair<const Job*, JobTerms>> counted;
        for (const auto* component : components) {
            if (partitionsOf(*component).empty()) {
                brokenLimit = m_candidates.evaluate(m_queue.entryOf(*component)).brokenLimit;
                break;
            }
            const auto& terms = counted.emplace_back(component, *partitionsOf(*component).front().terms).second;
            m_tables.limits().countStart(*component, terms, {.size = terms.size}, 1);
            m_candidates.evaluateAgain();
        }
        for (const auto& [component, terms] : counted)
            m_tables.limits().countStart(*component, terms, {.size = terms.size}, -1);
        m_candidates.evaluateAgain();
        if (counted.size() == components.size())
            return components;
    }
    for (const auto* component : candidates) {
        recordReason(*component, brokenLimit.empty() ? WaitReason::Resources : WaitReason::Limit, brokenLimit);
        recordPlannedStart(*component, std::nullopt);
    }
    return {};
}

std::optional<std::size_t> Pass::placeComponents(const HetComponents& components, std::span<const std::size_t> order,
                                                 bool followsPlan, std::vector<Placement>& placements)
{
    std::vector<JobTerms> termsInOrder;
    const auto count = [&](std::size_t position, int sign) {
        const auto& job = *components[order[position]];
        const auto& [candidate, allocation, limit] = placements[order[position]];
        const auto& terms = termsInOrder[position];
        const auto span = spanOfStart(allocation, terms, limit);
        occupy(allocation.resources, span.until, sign);
        if (sign > 0)
            m_reservedShares.hold(job.id, reservationTried(*job.request, terms), allocation.resources, span);
        else
            m_reservedShares.release(job.id);
        m_tables.limits().countStart(job, terms, allocation, sign);
        m_candidates.evaluateAgain();
    };

    // occupy() must find the same totals when it takes a component out again.
    std::ignore = ownBusy();
    Bitset takenNodes;
    for (const auto index : order) {
        const auto& job = *components[index];
        m_restriction =
            Restriction{followsPlan ? takenNodes | nodesPlannedForOthers(components, job) : takenNodes, m_state.now};
        auto placement = findPlacement(job);
        if (!placement)
            break;
        takenNodes |= placement->allocation.resources.nodes;
        termsInOrder.push_back(*partitionsOf(job)[placement->candidate].terms);
        placements[index] = std::move(*placement);
        count(termsInOrder.size() - 1, 1);
    }
    m_restriction.reset();

    const auto placedCount = termsInOrder.size();
    for (std::size_t position = placedCount; position-- > 0;)
        count(position, -1);
    return placedCount < order.size() ? std::optional(order[placedCount]) : std::nullopt;
}

bool Pass::tryStartTogether(const HetComponents& components, bool backfilled)
{
    ++m_testedCount;
    std::vector<Placement> placements(components.size());
    std::vector<std::size_t> lastOrder;
    const auto fits = [&](bool followsPlan) {
        return succeedsInSomeOrder(components.size(), [&](const std::vector<std::size_t>& order) {
            lastOrder = order;
            return placeComponents(components, order, followsPlan, placements);
        });
    };
    const auto& planned = components.front()->planned;
    if (!fits(false) && !(planned && planned->time <= m_state.now && fits(true)))
        return false;
    // In the same order, the limits leave each component the partitions that it had when it was placed.
    for (const auto index : lastOrder) {
        auto& [candidate, allocation, limit] = placements[index];
        const auto& job = *components[index];
        start(job, partitionsOf(job)[candidate], std::move(allocation), limit, backfilled);
    }
    return true;
}

std::optional<std::size_t> Pass::planComponents(const HetComponents& components, std::span<const std::size_t> order,
                                                TimeSpan starts, CommonStart& start)
{
    const auto resolution = m_resolution;
    Bitset takenNodes;
    std::size_t plannedCount = 0;
    for (const auto index : order) {
        m_restriction = Restriction{takenNodes, starts.from};
        plan().addStartTime(starts.from);
        start[index] = earliestStart(*components[index], starts.until).value_or(PlannedStart{Time::max()});
        if (start[index].time != starts.from)
            break;
        // The promise keeps the later components from counting on the same licences and watts.
        promise(*components[index], start[index]);
        m_resolution = resolution;
        takenNodes |= start[index].resources.nodes;
        ++plannedCount;
    }
    m_restriction.reset();
    for (const auto index : order.first(plannedCount))
        withdrawPromise(*components[index], start[index]);
    return plannedCount < order.size() ? std::optional(order[plannedCount]) : std::nullopt;
}

CommonStart Pass::earliestCommonStart(const HetComponents& components, Time latest)
{
    // A component with `a|b` needs only one of its licences, and the plan chooses which.
    Counts licences;
    for (const auto* component : components) {
        if (component->request->licenceChoices.empty())
            licences += component->request->licences;
    }
    if (!licencesAreFree(licences, {}, *m_state.config))
        return {};

    CommonStart start(components.size());
    auto time = m_state.now;
    for (int tried = 0; tried < maxCommonStartsTried && time <= latest && time != Time::max(); ++tried) {
        auto nextTime = Time::max();
        const auto attempt = [&](const std::vector<std::size_t>& order) {
            const auto failed = planComponents(components, order, {time, latest}, start);
            // A component that is late even with the first choice of nodes rules out all earlier times.
            if (failed)
                nextTime = *failed == order.front() ? start[*failed].time : std::min(nextTime, start[*failed].time);
            return failed;
        };
        if (succeedsInSomeOrder(components.size(), attempt))
            return start;
        time = nextTime;
    }
    return {};
}

void Pass::promise(const HetComponents& components, const CommonStart& start)
{
    for (std::size_t index = 0; index < start.size(); ++index)
        promise(*components[index], start[index]);
}

void Pass::recordWaiting(const HetComponents& components, const CommonStart& start, bool isBehindAnother)
{
    for (std::size_t index = 0; index < components.size(); ++index) {
        const auto& job = *components[index];
        recordReason(job, isBehindAnother ? WaitReason::Priority : waitReasonFor(job));
        recordPlannedStart(job, start.empty() ? std::nullopt : std::optional(start[index]));
    }
}

} // namespace toroid
