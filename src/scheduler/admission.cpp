// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/admission.h"

#include "scheduler/job_admission.h"

#include <set>

namespace toroid {
namespace {

/// priority/basic counts down from here, so that earlier jobs go first.
constexpr std::uint32_t firstPriority = 4'294'901'759;

/// Slurm keeps a requeued job back until the credential of its last run has expired.
constexpr Seconds requeuePause{120};

class Admission {
public:
    Admission(const Actor& actor, const ClusterState& state, const Hardware& hardware)
        : m_actor(actor)
        , m_state(state)
        , m_config(*state.config)
        , m_hardware(hardware)
    {
    }

    Facts takeFacts() { return std::move(m_facts); }

    Result<> operator()(const SubmitJob& command)
    {
        if (command.request->user != m_actor.name)
            TRY(requireAdministrator("submit a job as someone else"));
        if (m_config.scheduler.policy == Policy::Slurm && m_state.jobs.size() >= m_config.maxJobCount)
            return fail("Resource temporarily unavailable: the cluster holds MaxJobCount={} jobs",
                        m_config.maxJobCount);

        const JobId id = command.id.value_or(std::max(m_state.lastJobId + 1, m_config.firstJobId));
        if (m_state.jobs.find(id) != nullptr)
            return fail("Duplicate job id: {}", id);
        auto terms = TRY(termsFor(*command.request, m_state, m_hardware));
        terms.priority = firstPriority - static_cast<std::uint32_t>(m_state.submissionCount);
        m_facts.emplace_back(JobSubmitted{
            id, command.request, std::move(terms), {}, {}, command.request->hold ? Hold::User : Hold::None});
        return {};
    }

    Result<> operator()(const CancelJobs& command)
    {
        for (const auto* job : TRY(activeJobs(command.ids)))
            m_facts.emplace_back(JobEnded{job->id, JobState::Cancelled});
        return {};
    }

    Result<> operator()(const HoldJobs& command)
    {
        const auto hold = command.hold == Hold::Admin && !m_actor.administers(m_config) ? Hold::User : command.hold;
        for (const auto* job : TRY(activeJobs(command.ids))) {
            if (job->hold == Hold::Admin)
                TRY(requireAdministrator("change an administrator's hold"));
            if (job->isRunning() && hold != Hold::None)
                return fail("Job is no longer pending execution: job {} is running; requeuehold stops it", job->id);
            m_facts.emplace_back(JobHeld{job->id, hold});
        }
        return {};
    }

    Result<> operator()(const RequeueJobs& command)
    {
        for (const auto* job : TRY(activeJobs(command.ids))) {
            if (job->isPending())
                return fail("Job is pending execution: job {} hasn't started", job->id);
            if (!job->request->requeue)
                return fail("Requested operation is presently disabled: job {} was submitted with --no-requeue",
                            job->id);
            requeue(*job, JobState::Requeued);
            if (command.hold)
                m_facts.emplace_back(JobHeld{job->id, Hold::User});
        }
        return {};
    }

    Result<> operator()(const UpdateJob& command)
    {
        const auto& job = *TRY(activeJobs({command.id})).front();
        auto request = *job.request;
        request.name = command.name.value_or(request.name);
        request.comment = command.comment.value_or(request.comment);
        request.partition = command.partition.value_or(job.terms.partition);
        request.timeLimit = command.timeLimit.value_or(job.terms.timeLimit);
        request.minNodes = command.minNodes.value_or(request.minNodes);
        request.maxNodes = command.maxNodes.value_or(request.maxNodes);
        request.hold = job.hold != Hold::None;
        if (command.minNodes)
            request.geometry.reset();
        if (request.timeLimit > job.terms.timeLimit || command.priority > job.terms.priority)
            TRY(requireAdministrator("raise a time limit or a priority"));

        auto terms = job.terms;
        const bool moves = command.partition || command.minNodes;
        if (moves && job.isRunning())
            return fail("Job is no longer pending execution: job {} can't move or change its size", job.id);
        if (moves || (command.timeLimit && job.isPending()))
            terms = TRY(termsFor(request, m_state, m_hardware));
        terms.timeLimit = command.timeLimit.value_or(job.terms.timeLimit);
        terms.priority = command.priority.value_or(job.terms.priority);
        m_facts.emplace_back(JobChanged{job.id, std::make_shared<const JobRequest>(std::move(request)), terms});
        return {};
    }

    Result<> operator()(const UpdateNodes& command)
    {
        TRY(requireAdministrator("change nodes"));
        const auto nodes = TRY(within("Invalid node name specified", m_config.nodes.parse(command.nodes)));
        const bool takesOut = command.action == NodeAction::Drain || command.action == NodeAction::Down;
        if (takesOut && trimmed(command.reason).empty())
            return fail("You must specify a reason when DOWNING or DRAINING a node. Request denied");

        std::vector<NodesChanged> changes;
        for (const int node : nodes) {
            const auto status = TRY(statusAfter(command, node));
            if (changes.empty() || changes.back().status != status)
                changes.push_back({{}, status});
            changes.back().nodes.insert(node);
        }
        m_facts.assign(changes.begin(), changes.end());
        if (command.action == NodeAction::Down)
            failJobsOn(nodes);
        return {};
    }

    Result<> operator()(const UpdatePartition& command)
    {
        TRY(requireAdministrator("change partitions"));
        const auto* existing = m_state.findPartition(command.name);
        if (command.name.empty() || (existing != nullptr) == command.create) {
            return fail("Invalid partition name specified: '{}' {}", excerpt(command.name),
                        existing != nullptr ? "exists already" : "doesn't exist");
        }
        const auto before = existing != nullptr ? *existing : Partition{.name = command.name};
        auto partition = TRY(within("Invalid node name specified", command.settings.appliedTo(before, m_config.nodes)));
        resizeWaitingJobs({partition}, m_config, m_hardware);
        m_facts.emplace_back(PartitionChanged{std::move(partition)});
        return {};
    }

    Result<> operator()(const DeletePartition& command)
    {
        TRY(requireAdministrator("delete partitions"));
        if (m_state.findPartition(command.name) == nullptr)
            return fail("Invalid partition name specified: '{}' doesn't exist", excerpt(command.name));
        for (const auto* job : m_state.jobs.all()) {
            if (!job->isFinished() && job->terms.partition == command.name)
                return fail("Partition is in use: job {} is in it", job->id);
        }
        m_facts.emplace_back(PartitionDeleted{command.name});
        return {};
    }

    Result<> operator()(const Reconfigure& command)
    {
        TRY(requireAdministrator("reconfigure"));
        auto config = std::make_shared<ClusterConfig>(*command.config);
        // No file names the policy: it is chosen when a trace is simulated.
        config->scheduler.policy = m_config.scheduler.policy;
        for (const auto* job : m_state.jobs.all()) {
            if (!job->isFinished())
                TRY(checkSurvives(*job, *config));
        }
        m_facts.emplace_back(Configured{config});
        resizeWaitingJobs(config->partitions, *config, *Hardware::of(config));
        return {};
    }

    Result<> operator()(const auto& /*command*/) { return fail("this command is not admitted yet"); }

private:
    [[nodiscard]] Result<> requireAdministrator(std::string_view action) const
    {
        if (!m_actor.administers(m_config))
            return fail("Access/permission denied: only an administrator may {}", action);
        return {};
    }

    [[nodiscard]] Result<std::vector<const Job*>> activeJobs(const std::vector<JobId>& ids) const
    {
        std::vector<const Job*> jobs;
        for (const JobId id : std::set(ids.begin(), ids.end())) {
            const auto* job = m_state.jobs.find(id);
            if (job == nullptr)
                return fail("Invalid job id specified: {}", id);
            if (job->isFinished())
                return fail("Job has already finished: {}", id);
            if (job->request->user != m_actor.name)
                TRY(requireAdministrator(fmt::format("change job {}, which belongs to {}", id, job->request->user)));
            jobs.push_back(job);
        }
        return jobs;
    }

    void requeue(const Job& job, JobState cause)
    {
        m_facts.emplace_back(JobEnded{job.id, cause});
        m_facts.emplace_back(JobRequeued{job.id, m_state.now + requeuePause});
    }

    void failJobsOn(const Bitset& nodes)
    {
        for (const JobId id : m_state.index.running) {
            const auto& job = m_state.job(id);
            if (!job.allocation.resources.nodes.intersects(nodes))
                continue;
            if (job.request->requeue)
                requeue(job, JobState::NodeFail);
            else
                m_facts.emplace_back(JobEnded{id, JobState::NodeFail});
        }
    }

    [[nodiscard]] Result<NodeStatus> statusAfter(const UpdateNodes& command, int node) const
    {
        auto status = m_state.statusOf(node);
        const auto action = command.action;
        if ((action == NodeAction::Resume && status.takesJobs()) || (action == NodeAction::Undrain && !status.drain)) {
            return fail("Invalid node state specified: {} is {}, so there is nothing to undo",
                        m_config.nodes[node].name, nameOf(m_state.stateOf(node)));
        }
        if (action == NodeAction::Drain || action == NodeAction::Down) {
            return NodeStatus{.down = status.down || action == NodeAction::Down,
                              .drain = status.drain || action == NodeAction::Drain,
                              .reason = command.reason,
                              .setBy = m_actor.name,
                              .since = m_state.now};
        }
        status.drain = false;
        return action == NodeAction::Undrain && status.down ? status : NodeStatus();
    }

    [[nodiscard]] Result<> checkSurvives(const Job& job, const ClusterConfig& config) const
    {
        const auto shapeOf = [](const ClusterConfig& of) {
            return std::pair(of.torus ? of.torus->shape : TorusShape(), of.computeNodesPerNode());
        };
        const auto& nodes = job.allocation.resources.nodes;
        if (shapeOf(config) != shapeOf(m_config))
            return fail("the torus can't change its shape while job {} waits or runs", job.id);
        if (std::ranges::count(config.partitions, job.terms.partition, &Partition::name) == 0)
            return fail("Partition is in use: the new configuration drops {}, which job {} is in", job.terms.partition,
                        job.id);
        if (config.nodes.renumbered(nodes, m_config.nodes).count() != nodes.count())
            return fail("the new configuration drops some of {}, where job {} runs", m_config.nodes.format(nodes),
                        job.id);
        return {};
    }

    /// How many nodes a number of tasks needs depends on the nodes that the partition has.
    void resizeWaitingJobs(const std::vector<Partition>& partitions, const ClusterConfig& config,
                           const Hardware& hardware)
    {
        for (const JobId id : m_state.index.queue) {
            const auto& job = m_state.job(id);
            const auto partition = std::ranges::find(partitions, job.terms.partition, &Partition::name);
            if (partition == partitions.end())
                continue;
            auto terms = job.terms;
            terms.size = sizeFor(*job.request, *partition, config, hardware).value_or(terms.size);
            if (terms.size != job.terms.size)
                m_facts.emplace_back(JobChanged{id, job.request, terms});
        }
    }

    const Actor& m_actor;
    const ClusterState& m_state;
    const ClusterConfig& m_config;
    const Hardware& m_hardware;
    Facts m_facts;
};

} // namespace

Result<Facts> admit(const Command& command, const Actor& actor, const ClusterState& state, const Hardware& hardware)
{
    Admission admission(actor, state, hardware);
    TRY(std::visit(admission, command));
    return admission.takeFacts();
}

} // namespace toroid
