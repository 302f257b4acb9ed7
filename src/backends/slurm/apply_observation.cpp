// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/apply_observation.h"

#include "backends/slurm/config_text.h"
#include "backends/slurm/observed_allocation.h"
#include "backends/slurm/unlisted_use.h"

#include <algorithm>
#include <map>
#include <set>

namespace toroid {
namespace {

/// Limits the events that an absurd restart count can cause.
constexpr int maxRequeuesPerPoll = 1000;

/// One job or array task, and the row that lists it.
struct ListedJob {
    JobReference reference;
    const ObservedJob* row = nullptr;
};

/// A job's submission, start or end that a poll shows, and that the state doesn't have yet.
struct JobTransition {
    /// Transitions in the same second are sorted by kind. Running jobs end first, to free their nodes. EndEarlierRun
    /// ends the run in the state when the row shows a later run. ImmediateEnd is for a job that starts and ends in that
    /// second.
    enum class Kind : std::uint8_t { End, EndEarlierRun, Submit, Start, ImmediateEnd };

    Time time;
    Kind kind = Kind::Submit;
    ListedJob listed;
};

std::vector<ListedJob> listedJobsIn(const std::vector<ObservedJob>& rows)
{
    std::vector<ListedJob> listedJobs;
    for (const auto& row : rows) {
        if (row.tasks.indexes.empty())
            listedJobs.push_back({{row.id}, &row});
        for (const int index : row.tasks.indexes)
            listedJobs.push_back({{row.id, index}, &row});
    }
    std::ranges::sort(listedJobs, {},
                      [](const ListedJob& entry) { return std::pair(entry.reference.id, entry.reference.arrayIndex); });
    return listedJobs;
}

class ObservationApplier {
public:
    ObservationApplier(const Observation& observation, ClusterState& state,
                       const std::function<void(const Event&)>& onEvent)
        : m_observation(observation)
        , m_state(state)
        , m_onEvent(onEvent)
        , m_listedJobs(listedJobsIn(observation.jobs))
        , m_previousPoll(state.now)
    {
    }

    void run()
    {
        const auto& config = m_observation.config;
        const bool isFirstPoll = !m_state.config;
        if (isFirstPoll) {
            m_state.now = m_observation.time;
            for (const auto& row : m_observation.jobs)
                m_state.now = std::min(m_state.now, row.submitted);
        }
        // A changed set of nodes is applied first, because the observed jobs use the new nodes' indexes.
        if (isFirstPoll
            || !std::ranges::equal(m_state.config->nodes.list(), config->nodes.list(), {}, &NodeConfig::name,
                                   &NodeConfig::name))
            applyFact(Configured{config});

        endForgottenJobs();
        countUnexplainedCpus();
        findNodeChanges();
        applyJobTransitions();
        applyNodeChangesBefore(m_observation.time);
        apply(m_state, {std::max(m_state.now, m_observation.time), ClockAdvanced()});
        if (m_state.config != config && !haveSameText(m_state.config->files, config->files))
            applyFact(Configured{config});
        for (auto& change : m_nodeChanges)
            applyFact(std::move(change));
        updatePowerSaving();
        updateRebootRequests();
        updateReservations();
        updateListedJobs();
        changeUnlistedUse(unlistedUseAfterPoll(
            m_observation.mayHaveUnlistedJobs ? m_observation.used : std::span<const NodeShare>(), m_state));
        if (m_observation.usage)
            updateUsage(*m_observation.usage);
    }

private:
    void applyFact(Fact fact)
    {
        const Event event{m_state.now, std::move(fact)};
        apply(m_state, event);
        m_onEvent(event);
    }

    [[nodiscard]] const Job* findJob(const JobReference& reference) const
    {
        if (!reference.arrayIndex)
            return m_state.jobs.find(reference.id);
        const auto tasks = m_state.jobsNamed(reference);
        return tasks.empty() ? nullptr : tasks.back();
    }

    /// Ends the jobs that Slurm no longer lists. They end at the previous poll's time, as other jobs may have used
    /// their nodes since.
    void endForgottenJobs()
    {
        std::set<JobId> forgottenIds;
        for (const auto* job : m_state.jobs.all()) {
            if (!job->isFinished())
                forgottenIds.insert(job->id);
        }
        for (const auto& listed : m_listedJobs) {
            if (const auto* job = findJob(listed.reference))
                forgottenIds.erase(job->id);
        }
        // Slurm keeps no row for a pending array task that is cancelled. A task that had run would still have its row,
        // unless MinJobAge has passed.
        const bool isWithinMinJobAge = m_observation.time - m_state.now < m_observation.minJobAge;
        for (const JobId id : forgottenIds) {
            const auto& job = m_state.job(id);
            const bool wasCancelled = isWithinMinJobAge && job.arrayTask && job.isPending();
            applyFact(JobEnded{id, wasCancelled ? JobState::Cancelled : JobState::Unknown});
        }
    }

    /// Counts each node's busy CPUs, less those of the jobs whose CPUs on each node are known: jobs on a single node,
    /// and jobs that already run in the state.
    void countUnexplainedCpus()
    {
        std::ranges::transform(m_observation.used, std::back_inserter(m_unexplainedCpus), &NodeShare::cpus);
        m_unexplainedCpus.resize(m_state.config->nodes.count());
        for (const auto& [reference, row] : m_listedJobs) {
            const auto* job = row->state == JobState::Running ? findJob(reference) : nullptr;
            if (row->state == JobState::Running && row->nodes.count() == 1)
                m_unexplainedCpus[row->nodes.next(0)] -= static_cast<int>(row->terms.size.cpus);
            else if (job != nullptr && job->isRunning())
                subtractFromUnexplained(job->allocation);
        }
    }

    void subtractFromUnexplained(const Allocation& allocation)
    {
        for (const auto& share : allocation.resources.shares)
            m_unexplainedCpus.at(share.node) -= share.cpus + share.oversubscribedCpus;
    }

    /// Releases a job that has started from any hold or begin time, even if no poll saw that happen.
    void releaseForStart(JobId id)
    {
        if (m_state.job(id).hold != Hold::None)
            applyFact(JobHeld{id, Hold::None});
        if (m_state.job(id).deferredUntil > m_state.now)
            applyFact(JobEligible{id});
    }

    void startJob(const Job& job, const ObservedJob& row)
    {
        const bool isRunningOnSeveralNodes = row.state == JobState::Running && row.nodes.count() > 1;
        auto allocation =
            allocationOf(row, m_state, isRunningOnSeveralNodes ? m_unexplainedCpus : std::span<const int>());
        if (isRunningOnSeveralNodes)
            subtractFromUnexplained(allocation);
        const JobId id = job.id;
        const auto rawId = job.arrayTask ? std::optional(row.rawId) : std::nullopt;
        changeUnlistedUse(unlistedUseAfterStart(allocation.resources, m_state));
        applyFact(JobStarted{id, std::move(allocation), /*backfilled=*/false, row.terms, rawId});
    }

    void changeUnlistedUse(std::vector<NodeShare> shares)
    {
        if (!shares.empty())
            applyFact(UnlistedUseChanged{std::move(shares)});
    }

    /// Returns whether the row is a later run than the state's, because the job was requeued or its id was reused.
    static bool isLaterRun(const ObservedJob& row, const Job& job)
    {
        if (row.isCompleting)
            return false;
        const bool returnsToEarlierState =
            (row.state == JobState::Pending && !job.isPending()) || (!row.ended && job.isFinished());
        // A run from the fetched past doesn't know its number of restarts, but each restart has its own submit time.
        const bool isSameRun =
            row.submitted == job.submitted && job.started && row.hasStarted() && row.start == job.started;
        return returnsToEarlierState || (row.restarts > job.restarts && !isSameRun)
               || (row.submitted > job.submitted && !job.isPending());
    }

    void addTransitions(const ListedJob& listed, std::vector<JobTransition>& transitions) const
    {
        using enum JobTransition::Kind;
        const auto& row = *listed.row;
        const auto* job = findJob(listed.reference);
        // Skip a job that ended so long ago that the state has dropped it. Slurm may go on listing it for longer.
        if (job == nullptr && row.ended && *row.ended <= m_state.now - m_state.config->minJobAge)
            return;
        const bool isNew = job == nullptr || isLaterRun(row, *job);
        const auto startTime = std::max(row.submitted, row.hasStarted() ? row.start.value_or(Time()) : Time());
        if (isNew && job != nullptr)
            transitions.push_back({std::min(row.submitted, endOfRun(*job, row).ended), EndEarlierRun, listed});
        if (isNew)
            transitions.push_back({row.submitted, Submit, listed});
        if (row.hasStarted() && (isNew || job->isPending()))
            transitions.push_back({startTime, Start, listed});
        if (row.ended && (isNew || !job->isFinished()))
            transitions.push_back(
                {std::max(startTime, *row.ended), *row.ended <= startTime ? ImmediateEnd : End, listed});
    }

    void applyJobTransitions()
    {
        std::vector<JobTransition> transitions;
        for (const auto& listed : m_listedJobs)
            addTransitions(listed, transitions);
        std::ranges::stable_sort(transitions, {},
                                 [](const JobTransition& entry) { return std::pair(entry.time, entry.kind); });

        for (auto remainingTransitions = std::span<const JobTransition>(transitions); !remainingTransitions.empty();) {
            const auto& first = remainingTransitions.front();
            applyNodeChangesBefore(first.time);
            apply(m_state, {std::max(m_state.now, first.time), ClockAdvanced()});
            const auto* job = findJob(first.listed.reference);
            if (first.kind == JobTransition::Kind::Submit
                && (job == nullptr || !wasRequeued(*first.listed.row, *job))) {
                remainingTransitions = remainingTransitions.subspan(submitJobs(remainingTransitions));
                continue;
            }
            if (job != nullptr)
                applyTransition(*job, first);
            remainingTransitions = remainingTransitions.subspan(1);
        }
    }

    /// Returns whether a later run is a requeue, and not a new job with the same id. An array task always counts as
    /// requeued, because its id is internal and can't be reused.
    static bool wasRequeued(const ObservedJob& row, const Job& job)
    {
        return row.restarts > job.restarts || job.arrayTask || !row.earlierRuns.empty();
    }

    /// Returns how the state's run ended, given that the row is a later run. squeue doesn't say why a job was requeued.
    [[nodiscard]] EarlierRun endOfRun(const Job& job, const ObservedJob& row) const
    {
        const auto run =
            std::ranges::find_if(row.earlierRuns, [&](const auto& entry) { return entry.ended >= job.started; });
        if (run != row.earlierRuns.end())
            return *run;
        if (!wasRequeued(row, job))
            return {row.submitted, JobState::Unknown};
        const auto hadFailed = [&](const NodeStatus& status) {
            return status.down && status.since && status.since <= row.submitted;
        };
        for (const int node : job.allocation.resources.nodes) {
            if (hadFailed(m_observation.statuses.at(node)) || hadFailed(m_state.statusOf(node)))
                return {row.submitted, JobState::NodeFail};
        }
        return {row.submitted, JobState::Requeued};
    }

    /// Submits the job of the first transition, together with the tasks of the same array that follow it. Returns how
    /// many transitions it used.
    std::size_t submitJobs(std::span<const JobTransition> transitions)
    {
        const auto& first = transitions.front();
        const auto isSibling = [&](const JobTransition& other) {
            return other.kind == first.kind && other.time == first.time
                   && other.listed.reference.id == first.listed.reference.id && other.listed.reference.arrayIndex
                   && other.listed.row->restarts == first.listed.row->restarts
                   && findJob(other.listed.reference) == nullptr;
        };
        const auto count =
            static_cast<std::size_t>(std::ranges::find_if_not(transitions.subspan(1), isSibling) - transitions.begin());

        // The last row is used, because pending tasks come last and still have the original request.
        const auto& row = *transitions[count - 1].listed.row;
        JobSubmitted fact{row.id,
                          row.request,
                          row.terms,
                          row.dependencies,
                          {{}, row.tasks.throttle},
                          row.hold,
                          row.restarts.value_or(0)};
        for (const auto& transition : transitions.first(count)) {
            if (const auto task = transition.listed.reference.arrayIndex)
                fact.array.indexes.push_back(*task);
        }
        applyFact(std::move(fact));
        return count;
    }

    void applyTransition(const Job& job, const JobTransition& transition)
    {
        const auto& row = *transition.listed.row;
        const JobId id = job.id;
        switch (transition.kind) {
        case JobTransition::Kind::EndEarlierRun:
            if (const auto run = endOfRun(job, row); !job.isFinished() && (job.started || !wasRequeued(row, job)))
                applyFact(JobEnded{id, run.state, run.exitCode});
            break;
        case JobTransition::Kind::Submit:
            // The job is known, so it has been requeued, perhaps several times since the previous poll.
            for (int left = std::clamp(row.restarts.value_or(0) - job.restarts, 1, maxRequeuesPerPoll); left > 0;
                 --left)
                applyFact(JobRequeued{id, m_state.now});
            break;
        case JobTransition::Kind::Start:
            releaseForStart(id);
            startJob(m_state.job(id), row);
            break;
        default:
            updateTerms(job, row);
            if (row.signal != 0 || row.measured)
                applyFact(RunMeasured{id, row.measured.value_or(Measurement{.signal = row.signal})});
            applyFact(JobEnded{id, row.state, row.exitCode});
        }
    }

    void updateListedJobs()
    {
        PrioritiesChanged priorities;
        for (const auto& [reference, row] : m_listedJobs) {
            const auto* stored = findJob(reference);
            if (const auto measured = row->measured;
                measured && stored != nullptr && stored->isFinished() && measured != stored->measured) {
                applyFact(RunMeasured{stored->id, *measured});
                continue;
            }
            if (stored == nullptr || stored->isFinished() || row->isCompleting)
                continue;
            const JobId id = stored->id;
            updateTerms(m_state.job(id), *row);
            if (const auto& job = m_state.job(id); !job.isPending()) {
                if (job.isSuspended() != (row->state == JobState::Suspended))
                    applyFact(job.isSuspended() ? Fact(JobResumed{id}) : Fact(JobSuspended{id}));
                continue;
            }
            const bool isFirstOfRow = !reference.arrayIndex || reference.arrayIndex == row->tasks.indexes.front();
            updatePendingJob(id, *row, isFirstOfRow);
            if (m_state.job(id).terms.priority != row->terms.priority) {
                priorities.ids.push_back(id);
                priorities.priorities.push_back(row->terms.priority);
            }
        }
        if (!priorities.ids.empty())
            applyFact(std::move(priorities));
    }

    /// Updates the job's request and terms. Once a job has started, its row shows what it was given and not what it
    /// asked for, so only its name, comment and time limit are taken.
    void updateTerms(const Job& job, const ObservedJob& row)
    {
        const bool isPending = job.isPending() && !row.ended;
        auto request = isPending ? *row.request : *job.request;
        auto terms = isPending ? row.terms : job.terms;
        request.name = row.request->name;
        // sacct's rows have no comment.
        if (!row.ended || !row.request->comment.empty())
            request.comment = row.request->comment;
        request.timeLimit = terms.timeLimit = row.terms.timeLimit;
        // These fields are kept, because JobHeld, JobDeferred, DependenciesChanged and PrioritiesChanged record their
        // changes.
        request.hold = job.request->hold;
        request.begin = job.request->begin;
        request.dependency = job.request->dependency;
        terms.priority = job.terms.priority;
        if (request != *job.request || terms != job.terms)
            applyFact(JobChanged{
                job.id, request == *row.request ? row.request : std::make_shared<const JobRequest>(std::move(request)),
                std::move(terms)});
    }

    void updatePendingJob(JobId id, const ObservedJob& row, bool isFirstOfRow)
    {
        const auto job = [&]() -> const Job& { return m_state.job(id); };
        if (job().hold != row.hold)
            applyFact(JobHeld{id, row.hold});
        if (job().dependencies != row.dependencies)
            applyFact(DependenciesChanged{id, row.dependencies});
        const auto begin = row.request->begin > m_state.now ? row.request->begin : std::nullopt;
        // Slurm shows only one reason, so a job may have a begin time that its row doesn't show. A deferral ends early
        // only if the row rules that out.
        const bool showsNoDeferral =
            !row.start || row.reason == WaitReason::Resources || row.reason == WaitReason::Priority;
        if (job().deferredUntil != begin && (begin || showsNoDeferral || job().deferredUntil <= m_state.now))
            applyFact(begin ? Fact(JobDeferred{id, *begin}) : Fact(JobEligible{id}));
        if (const auto task = job().arrayTask;
            task && row.tasks.indexes.size() > 1 && task->throttle != row.tasks.throttle)
            applyFact(ThrottleChanged{row.id, row.tasks.throttle});
        if (job().reason != row.reason || job().slurmReasonName != row.otherReason)
            applyFact(JobWaiting{id, row.reason, row.otherReason});

        // The pending tasks of an array share one row, whose expected start is given only to the first of them.
        std::optional<PlannedStart> planned;
        if (isFirstOfRow && row.start && row.reason != WaitReason::BeginTime && row.start != row.request->begin)
            planned = PlannedStart{*row.start, {.nodes = row.nodes, .nodeCount = row.terms.size.nodes}};
        if (job().planned != planned)
            applyFact(JobPlanned{id, planned});
    }

    /// Slurm reports when a node's reason was set. Any other change of a node gets the poll's time.
    [[nodiscard]] Time timeOf(const NodesChanged& change) const
    {
        return change.status.since >= m_previousPoll ? change.status.since.value_or(Time()) : m_observation.time;
    }

    void findNodeChanges()
    {
        for (int node = 0; node < std::ssize(m_observation.statuses); ++node) {
            const auto& status = m_observation.statuses[node];
            // Slurm marks a node that has been resumed as not responding until it next answers. That is no new fault.
            const bool isOnlySilent = status.down && !status.drain && !status.since;
            if (status == m_state.statusOf(node) || (isOnlySilent && m_state.statusOf(node).drain))
                continue;
            const auto sameStatusChange = std::ranges::find(m_nodeChanges, status, &NodesChanged::status);
            (sameStatusChange != m_nodeChanges.end() ? *sameStatusChange
                                                     : m_nodeChanges.emplace_back(NodesChanged{{}, status}))
                .nodes.insert(node);
        }
        std::ranges::stable_sort(m_nodeChanges, {}, [this](const NodesChanged& change) { return timeOf(change); });
    }

    void applyNodeChangesBefore(Time time)
    {
        for (; !m_nodeChanges.empty() && timeOf(m_nodeChanges.front()) < std::min(time, m_observation.time);
             m_nodeChanges.pop_front()) {
            apply(m_state, {std::max(m_state.now, timeOf(m_nodeChanges.front())), ClockAdvanced()});
            applyFact(std::move(m_nodeChanges.front()));
        }
    }

    /// Slurm doesn't say when a node will have powered up or down, so a twin takes the whole timeout from now.
    void updatePowerSaving()
    {
        const auto& flags = m_observation.flags;
        const auto& activity = m_state.activity;
        const auto& modes = m_state.config->modes;
        const auto off = (flags.poweredDown | flags.poweringDown) - flags.poweringUp;
        if (const auto woken = (flags.poweringUp | (activity.poweredDown - off)) - activity.booting(); !woken.empty())
            applyFact(BootStarted{
                {.nodes = woken,
                 .span = {m_state.now, m_state.now + std::min(modes.bootTimeout.value_or(Seconds()), longestDuration)},
                 .isPowerUp = true}});
        if (const auto booted = activity.booting() - flags.poweringUp; !booted.empty())
            applyFact(BootEnded{booted});
        if (const auto suspended = off - activity.poweredDown; !suspended.empty())
            applyFact(NodesPoweredDown{suspended, m_state.now});

        Bitset held;
        for (const auto& hold : activity.kept) {
            if (hold.cause == HeldNodes::Cause::PoweringDown)
                held |= hold.nodes;
        }
        if (const auto nodes = flags.poweringDown - held; !nodes.empty())
            applyFact(BootedNodesHeld{{0, nodes, m_state.now + modes.suspendTimeout, HeldNodes::Cause::PoweringDown}});
        // A hold is lifted by replacing it with one that is over.
        if (const auto nodes = held - flags.poweringDown; !nodes.empty())
            applyFact(BootedNodesHeld{{.nodes = nodes, .until = m_state.now}});
        if (activity.powerDownRequests != flags.powerDownRequested)
            applyFact(PowerDownRequested{flags.powerDownRequested});
    }

    void updateRebootRequests()
    {
        const auto& observed = m_observation.flags.rebootRequested;
        Bitset stored;
        for (const auto& request : m_state.activity.requests)
            stored |= request.nodes;
        if (const auto nodes = stored - observed; !nodes.empty())
            applyFact(RebootCancelled{nodes});
        if (const auto nodes = observed - stored; !nodes.empty())
            applyFact(RebootRequested{{.nodes = nodes}});
    }

    /// Allows a floating reservation's times to be a minute off. Slurm computes them as it answers, which is shortly
    /// after the poll began.
    static bool isUnchanged(Reservation stored, const Reservation& observed)
    {
        const auto isClose = [](Time left, Time right) {
            return std::chrono::abs(left - right) <= std::chrono::minutes(1);
        };
        if (stored.flags.isTimeFloat && isClose(stored.span.from, observed.span.from)
            && isClose(stored.span.until, observed.span.until))
            stored.span = observed.span;
        stored.idleSince = observed.idleSince;
        return stored == observed;
    }

    void updateReservations()
    {
        const auto& observed = m_observation.reservations;
        for (const auto& stored : std::vector(m_state.reservations)) {
            if (std::ranges::count(observed, stored.name, &Reservation::name) == 0)
                applyFact(ReservationDeleted{stored.name});
        }
        for (const auto& reservation : observed) {
            if (const auto* stored = m_state.findReservation(reservation.name);
                stored == nullptr || !isUnchanged(*stored, reservation))
                applyFact(ReservationChanged{reservation});
        }
    }

    /// Subtracts the usage of unfinished jobs from Slurm's figures, because the state adds that usage itself.
    void updateUsage(std::vector<Usage> usage)
    {
        std::map<std::pair<std::string, std::string>, double> unfinishedUsage;
        for (const auto* job : m_state.jobs.all()) {
            if (!job->isFinished())
                unfinishedUsage[{job->terms.account, job->request->user}] += usageOf(*job, m_state);
        }
        for (auto& entry : usage)
            entry.amount = std::max(0.0, entry.amount - std::exchange(unfinishedUsage[{entry.account, entry.user}], 0));
        applyFact(UsageReported{std::move(usage)});
    }

    const Observation& m_observation;
    ClusterState& m_state;
    const std::function<void(const Event&)>& m_onEvent;
    std::vector<ListedJob> m_listedJobs;
    /// For each node, the busy CPUs that belong to no job whose CPUs on that node are known.
    std::vector<int> m_unexplainedCpus;
    Time m_previousPoll;
    /// The changes of nodes that aren't applied yet, sorted by time.
    std::deque<NodesChanged> m_nodeChanges;
};

} // namespace

void applyObservation(const Observation& observation, ClusterState& state,
                      const std::function<void(const Event&)>& onEvent)
{
    ObservationApplier(observation, state, onEvent).run();
}

} // namespace toroid
