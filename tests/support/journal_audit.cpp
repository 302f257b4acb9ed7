// SPDX-License-Identifier: GPL-3.0-only
#include "journal_audit.h"

#include "history/codec/codec.h"
#include "slurmtext/time_text.h"

#include <set>

namespace toroid::testing {
namespace {

using Amounts = std::map<std::string, std::int64_t>;

const NodeShare* shareOn(int node, const Resources& held)
{
    const auto found = std::ranges::find(held.shares, node, &NodeShare::node);
    return found == held.shares.end() ? nullptr : &*found;
}

/// Adds up what a set of jobs hold together.
class ResourceTotals {
public:
    explicit ResourceTotals(const ClusterState& state)
        : m_state(state)
    {
    }

    void add(const Job& job, const Resources& held)
    {
        for (const auto& [name, amount] :
             (job.request->licenceChoices.empty() ? job.request->licences : held.licences).items)
            m_licences[name] += amount;
        const auto* partition = m_state.findPartition(job.terms.partition);
        const auto mode = partition != nullptr ? partition->overSubscribe.mode : OverSubscribe::Mode::Force;
        // OverSubscribe=FORCE overrules --exclusive.
        const bool exclusive = job.request->exclusive && mode != OverSubscribe::Mode::Force;
        for (const int node : held.nodes) {
            auto& sums = m_nodes[node];
            const auto* share = shareOn(node, held);
            ++sums.jobs;
            sums.whole = sums.whole || share == nullptr || exclusive;
            if (share == nullptr)
                continue;
            const bool shares =
                mode == OverSubscribe::Mode::Force || (mode == OverSubscribe::Mode::Yes && job.request->oversubscribe);
            (shares ? sums.sharedCpus : sums.ownCpus) += share->cpus + share->oversubscribedCpus;
            if (shares)
                sums.jobsPerCpu = std::max(sums.jobsPerCpu,
                                           partition != nullptr ? partition->overSubscribe.jobs : OverSubscribe().jobs);
            sums.memoryMb += share->memoryMb;
            for (const auto& [name, amount] : share->gres.items)
                sums.gres[name] += amount;
        }
    }

    /// Returns the first resource that is over-allocated, or empty.
    [[nodiscard]] std::string excess() const
    {
        const auto& config = *m_state.config;
        for (const auto& [name, amount] : m_licences) {
            if (amount > config.licences[name])
                return "licence " + name;
        }
        for (const auto& [number, sums] : m_nodes) {
            const auto& node = config.nodes[number];
            if (sums.whole && sums.jobs > 1)
                return "the whole of " + node.name;
            if (sums.sharedCpus > (node.cpus - sums.ownCpus) * sums.jobsPerCpu)
                return "CPUs of " + node.name;
            if (config.select.tracksMemory && sums.memoryMb > node.memoryMb)
                return "memory of " + node.name;
            for (const auto& [name, amount] : sums.gres) {
                if (amount > node.gres[name])
                    return fmt::format("{} of {}", name, node.name);
            }
        }
        return {};
    }

    [[nodiscard]] bool sharesANode() const
    {
        return std::ranges::any_of(m_nodes, [](const auto& entry) { return entry.second.jobs > 1; });
    }

private:
    struct Sums {
        int jobs = 0;
        bool whole = false;
        int ownCpus = 0;
        int sharedCpus = 0;
        int jobsPerCpu = 1;
        std::int64_t memoryMb = 0;
        Amounts gres;
    };

    const ClusterState& m_state;
    std::map<int, Sums> m_nodes;
    Amounts m_licences;
};

/// Understands `a`, `a&b` and `a|b`, and accepts every other constraint unchecked.
bool hasFeatures(const NodeConfig& node, std::string constraint)
{
    std::ranges::replace(constraint, ',', '&');
    const auto has = [&](std::string_view feature) { return std::ranges::count(node.features, feature) > 0; };
    if (constraint.empty() || constraint.find_first_of("[(*") != std::string::npos)
        return true;
    return constraint.find('|') != std::string::npos ? std::ranges::any_of(split(constraint, '|'), has)
                                                     : std::ranges::all_of(split(constraint, '&'), has);
}

std::int64_t matching(const GresRequest& wanted, const Counts& gres)
{
    std::int64_t count = 0;
    for (const auto& [name, amount] : gres.items) {
        const auto parts = split(name, ':');
        count += parts.front() == wanted.name && (wanted.type.empty() || parts.back() == wanted.type) ? amount : 0;
    }
    return count;
}

bool touches(const Reservation& reservation, Time from, Time until)
{
    auto span = reservation.span;
    while (reservation.flags.repeat && span.until <= from)
        span = {span.from + *reservation.flags.repeat, span.until + *reservation.flags.repeat};
    return span.from < until && from < span.until;
}

/// Adds up the jobs that are still running at `time`.
ResourceTotals totalsAt(Time time, const ClusterState& state)
{
    ResourceTotals totals(state);
    for (const auto* job : state.jobs.all()) {
        if (job->isRunning() && (time == state.now || job->deadline() > time))
            totals.add(*job, job->allocation.resources);
    }
    return totals;
}

class StartAuditor : public Auditor {
public:
    void onEvent(const Event& event) override
    {
        const auto* start = std::get_if<JobStarted>(&event.fact);
        if (start != nullptr) {
            const auto& job = m_state.job(start->id);
            if (!job.isPending() || job.hold != Hold::None || job.request->begin > event.time)
                report(job, "started before it was eligible");
        }
        apply(m_state, event);

        if (start != nullptr) {
            const auto& job = m_state.job(start->id);
            countCase("starts");
            checkTotals(job);
            checkNodes(job);
            checkReservations(job);
            checkOrder(job);
            checkQos(job);
        } else if (const auto* resumed = std::get_if<JobResumed>(&event.fact)) {
            countCase("resumptions");
            checkTotals(m_state.job(resumed->id));
        } else if (const auto* ended = std::get_if<JobEnded>(&event.fact)) {
            countCase("preemptions", ended->state == JobState::Preempted);
            // A dependency may name a task by its array's id or by its own.
            const auto& job = m_state.job(ended->id);
            m_outcomes.emplace(job.userFacingId().id, ended->state);
            if (job.arrayTask)
                m_outcomes.emplace(job.arrayTask->rawId, ended->state);
        } else if (const auto* suspended = std::get_if<JobSuspended>(&event.fact)) {
            countCase("preemptions", suspended->resumesAutomatically);
        }
    }

private:
    void checkTotals(const Job& job)
    {
        const auto totals = totalsAt(m_state.now, m_state);
        countCase("shared nodes", totals.sharesANode());
        countCase("licences", !job.request->licences.empty());
        if (const auto excess = totals.excess(); !excess.empty())
            report(job, "over-allocates " + excess);
    }

    void checkNodes(const Job& job)
    {
        const auto& request = *job.request;
        const auto& held = job.allocation.resources;
        countCase("GRES", !request.gres.empty());
        int cpus = 0;
        for (const int number : held.nodes) {
            const auto& node = m_state.config->nodes[number];
            const auto* part = shareOn(number, held);
            const auto share = part != nullptr ? *part : NodeShare{number, node.cpus, 0, node.memoryMb, node.gres};
            cpus += share.cpus + share.oversubscribedCpus;
            const bool isPreferred = !request.preferredFeatures.empty() && hasFeatures(node, request.preferredFeatures);
            if (!m_state.statusOf(number).takesJobs() || (!isPreferred && !hasFeatures(node, request.constraint))
                || !m_state.findPartition(job.terms.partition)->nodes.contains(number))
                report(job, "may not have " + node.name);
            if (m_state.config->select.tracksMemory
                && share.memoryMb < std::max(request.memoryPerNodeMb, request.memoryPerCpuMb))
                report(job, "has too little memory on " + node.name);
            for (const auto& wanted : request.gres) {
                if (wanted.per == GresRequest::Per::Node && matching(wanted, share.gres) < wanted.count)
                    report(job, fmt::format("has too little {} on {}", wanted.name, node.name));
            }
        }
        if (job.allocation.size.computeNodes < request.minNodes
            || (!request.overcommit && cpus < request.tasks * request.cpusPerTask))
            report(job, fmt::format("has only {} CPUs on {} for {} tasks of {}", cpus,
                                    m_state.config->nodes.format(held.nodes), request.tasks, request.cpusPerTask));
    }

    void checkReservations(const Job& job)
    {
        const auto& nodes = job.allocation.resources.nodes;
        const auto* own = m_state.findReservation(job.request->reservation);
        countCase("starts in reservations", own != nullptr);
        if (!job.request->reservation.empty() && (own == nullptr || !own->flags.isFlexible)
            && (own == nullptr || (!own->nodes.empty() && !own->flags.allowsAnyNodes && !own->nodes.containsAll(nodes))
                || !touches(*own, m_state.now, m_state.now + Seconds(1))))
            report(job, "started outside its reservation");
        for (const auto& other : m_state.reservations) {
            const bool mayOverlap = own != nullptr && (!other.flags.maintenance || own->flags.maintenance);
            if (mayOverlap || !other.shares.empty() || !other.nodes.intersects(nodes))
                continue;
            countCase("starts before reservations");
            // A job ends with its own reservation.
            if (touches(other, m_state.now,
                        own != nullptr ? std::min(job.deadline(), own->span.until) : job.deadline()))
                report(job, "runs into reservation " + other.name);
        }
    }

    /// Checks array throttles, and dependencies that are a single `afterok:ID` or `afterany:ID`.
    void checkOrder(const Job& job)
    {
        const auto parts = split(job.request->dependency, ':');
        if (const auto id = parseInteger(parts.back()); id && parts.size() == 2 && parts.front() != "after") {
            countCase("dependencies");
            const auto met = [&](const auto& outcome) {
                return outcome.first == *id
                       && (parts.front() == "afterok" ? outcome.second == JobState::Completed
                                                      : outcome.second != JobState::Requeued);
            };
            if (std::ranges::none_of(m_outcomes, met))
                report(job, "started before its dependency was met: " + job.request->dependency);
        }
        if (job.arrayTask && job.arrayTask->throttle > 0) {
            countCase("throttled tasks");
            if (std::ranges::count_if(m_state.jobsNamed({job.arrayTask->arrayId}), &Job::isRunning)
                > job.arrayTask->throttle)
                report(job, "exceeds its array's throttle");
        }
    }

    void checkQos(const Job& job)
    {
        const auto* qos = m_state.config->accounting.findQos(job.terms.qos);
        if (qos == nullptr || !m_state.config->accounting.enforceLimits)
            return;
        int usersJobs = 0;
        std::int64_t cpus = 0;
        for (const auto* other : m_state.jobs.all()) {
            if (other->isRunning() && other->terms.qos == qos->name) {
                usersJobs += other->request->user == job.request->user ? 1 : 0;
                cpus += other->terms.size.cpus;
            }
        }
        const auto& limits = qos->limits;
        if (usersJobs > limits.perUser.runningJobs.value_or(usersJobs)
            || (limits.group.tres.has("cpu") && cpus > limits.group.tres["cpu"]))
            report(job, "breaks a limit of QOS " + qos->name);
    }

    std::set<std::pair<JobId, JobState>> m_outcomes;
};

class BackfillAuditor : public Auditor {
public:
    void onEvent(const Event& event) override
    {
        const auto* first = firstWaiting();
        if (first == nullptr || first->id != m_promisedTo || mayDelay(event.fact))
            m_promisedTo = 0;
        apply(m_state, event);

        const auto* start = std::get_if<JobStarted>(&event.fact);
        if (m_promisedTo != 0 && m_state.now > m_promise + m_state.config->scheduler.backfillInterval)
            report(m_state.job(std::exchange(m_promisedTo, 0)),
                   "still waits, though planned for " + formatTime(m_promise));
        if (start != nullptr && start->id == m_promisedTo)
            countCase("kept plans");
        else if (start != nullptr && start->backfilled && firstWaiting() != nullptr)
            checkRoom(*firstWaiting(), m_state.job(start->id));
    }

private:
    [[nodiscard]] const Job* firstWaiting() const
    {
        const auto rankOf = [&](const Job& job) {
            return std::pair(m_state.findPartition(job.terms.partition)->priorityTier, job.terms.priority);
        };
        const Job* first = nullptr;
        for (const JobId id : m_state.index.queue) {
            const auto& job = m_state.job(id);
            const bool isKeptBack =
                job.reason == WaitReason::ArrayThrottle || job.reason == WaitReason::PartitionNodeLimit
                || job.reason == WaitReason::Reservation || job.reason == WaitReason::BadConstraints;
            if (job.eligibleSince && !isKeptBack && (first == nullptr || rankOf(job) > rankOf(*first)))
                first = &job;
        }
        return first;
    }

    /// Returns whether the fact may delay the first job through no fault of backfilling.
    [[nodiscard]] bool mayDelay(const Fact& fact) const
    {
        if (const auto* suspended = std::get_if<JobSuspended>(&fact)) {
            const auto& kept = m_state.job(suspended->id).allocation;
            return !kept.size.gres.empty() || !kept.resources.licences.empty();
        }
        const auto* start = std::get_if<JobStarted>(&fact);
        return (start != nullptr && !start->backfilled && start->id != m_promisedTo)
               || std::holds_alternative<ReservationChanged>(fact) || std::holds_alternative<ReservationDeleted>(fact)
               || std::holds_alternative<JobResumed>(fact) || std::holds_alternative<NodesChanged>(fact)
               || std::holds_alternative<JobChanged>(fact) || std::holds_alternative<PartitionChanged>(fact);
    }

    void checkRoom(const Job& first, const Job& backfilled)
    {
        // A job that waits for its reservation has a planned time, but no planned nodes.
        if (!first.planned || first.planned->time <= m_state.now || first.planned->resources.nodes.empty())
            return;
        countCase("backfills");
        auto totals = totalsAt(first.planned->time, m_state);
        totals.add(first, first.planned->resources);
        if (const auto excess = totals.excess(); !excess.empty() && backfilled.deadline() > first.planned->time)
            report(backfilled, fmt::format("takes {} from job {}", excess, first.label()));
        m_promise = m_promisedTo == first.id ? std::min(m_promise, first.planned->time) : first.planned->time;
        m_promisedTo = first.id;
    }

    JobId m_promisedTo = 0;
    Time m_promise;
};

} // namespace

Audit Auditor::run(const std::vector<Event>& journal)
{
    for (const auto& event : journal)
        onEvent(event);
    onEnd();
    return m_audit;
}

void Auditor::report(std::string_view fault)
{
    m_audit.faults += fmt::format("at {} {}\n", formatTime(m_state.now), fault);
}

std::string journalBytes(const std::vector<Event>& journal)
{
    codec::ChunkWriter chunk;
    for (const auto& event : journal)
        chunk.append(event);
    return chunk.take();
}

Audit auditStarts(const std::vector<Event>& journal)
{
    return StartAuditor().run(journal);
}

Audit auditBackfill(const std::vector<Event>& journal)
{
    return BackfillAuditor().run(journal);
}

} // namespace toroid::testing
