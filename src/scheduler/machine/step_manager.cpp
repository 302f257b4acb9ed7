// SPDX-License-Identifier: GPL-3.0-only
#include "scheduler/machine/step_manager.h"

#include "slurmtext/units.h"

namespace toroid {
namespace {

std::vector<JobStep> findUnfinishedSteps(const ClusterState& state, const auto& matches)
{
    std::vector<JobStep> found;
    for (const auto* list : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *list) {
            const auto& job = state.job(id);
            for (const auto& step : job.steps) {
                if (!step.ended && matches(step))
                    found.push_back({&job, &step});
            }
        }
    }
    std::ranges::sort(found, {}, [](const JobStep& entry) {
        return std::tuple(entry.step->started, entry.job->startNumber, entry.step->number);
    });
    return found;
}

/// Starts steps one after another, and keeps track of the switch resources that each takes.
class StepStarter {
public:
    StepStarter(const ClusterState& state, Facts& facts)
        : m_state(state)
        , m_switchPlugin(createSwitchPlugin(state))
        , m_facts(facts)
    {
    }

    void tryToStart(const Job& job, const Step& step)
    {
        auto offer = m_switchPlugin->offer(job.id, step);
        if (!offer)
            failStep(job, step, offer.error());
        else if (offer->shortage.empty())
            start(job, step, std::move(offer->adapterAllocations));
    }

    void addOwnStep(const Job& job)
    {
        auto step = layOutWholeStep(*job.request, job, m_state);
        if (!step) {
            failStep(job, {.name = job.request->name, .started = m_state.now}, step.error());
            return;
        }
        step->state = JobState::Pending;
        if (const auto runTime = runTimeOf(job).value_or(unlimited); runTime < unlimited)
            step->dueAt = m_state.now + runTime;
        const auto factsBefore = m_facts.size();
        tryToStart(job, *step);
        const bool mustWait = m_facts.size() == factsBefore;
        if (mustWait)
            m_facts.emplace_back(StepChanged{job.id, std::move(*step)});
    }

private:
    void start(const Job& job, Step step, std::vector<AdapterAllocation> adapterAllocations)
    {
        if (step.dueAt)
            *step.dueAt += m_state.now - step.started;
        step.state = JobState::Running;
        step.started = m_state.now;
        step.adapterAllocations = std::move(adapterAllocations);
        std::ignore = m_switchPlugin->markTaken(job.id, step);
        m_facts.emplace_back(StepChanged{job.id, std::move(step)});
    }

    void failStep(const Job& job, Step step, const Error& error)
    {
        const bool isOwnStep = step.number == 0 && getsOwnStep(job, *m_state.config);
        step.exitCode = 1;
        step.measured.failure = error.message();
        m_facts.emplace_back(StepChanged{job.id, endedStep(std::move(step), JobState::Failed, m_state.now)});
        if (isOwnStep)
            m_facts.emplace_back(JobEnded{job.id, JobState::Failed, /*exitCode=*/1});
    }

    const ClusterState& m_state;
    std::unique_ptr<SwitchPlugin> m_switchPlugin;
    Facts& m_facts;
};

} // namespace

bool getsOwnStep(const Job& job, const ClusterConfig& config)
{
    return !config.adapters.empty() && !config.execution.isReal && !job.request->network.empty();
}

const Step* ownStepOf(const Job& job, const ClusterConfig& config)
{
    return getsOwnStep(job, config) && !job.steps.empty() && !job.steps.front().ended ? &job.steps.front() : nullptr;
}

std::optional<Seconds> runTimeOf(const Job& job)
{
    const auto fullSpeedRunTime = job.emulatedRunTime();
    return fullSpeedRunTime && *fullSpeedRunTime < unlimited
               ? *fullSpeedRunTime + *fullSpeedRunTime * job.allocation.power.slowdownPercent / 100
               : fullSpeedRunTime;
}

Step endedStep(Step step, JobState state, Time now)
{
    if (step.state == JobState::Pending)
        step.started = now;
    step.state = state;
    step.ended = now;
    return step;
}

std::vector<JobStep> stepsUsingAdapters(const ClusterState& state)
{
    return findUnfinishedSteps(state, [](const Step& step) { return !step.adapterAllocations.empty(); });
}

std::vector<JobStep> waitingSteps(const ClusterState& state)
{
    return findUnfinishedSteps(state, [](const Step& step) { return step.state == JobState::Pending; });
}

std::unique_ptr<SwitchPlugin> createSwitchPlugin(const ClusterState& state)
{
    auto plugin = SwitchPlugin::of(*state.config);
    // markTaken() can't fail here, because checkHeldSwitchResourcesRemain() refuses configurations that lack what a
    // step holds.
    for (const auto& [job, step] : stepsUsingAdapters(state))
        std::ignore = plugin->markTaken(job->id, *step);
    return plugin;
}

Result<> checkNetwork(const JobRequest& request, const JobSize& size, const Partition& partition,
                      const ClusterConfig& config)
{
    if (request.network.empty())
        return {};
    const auto plugin = SwitchPlugin::of(config);
    const int maxNodes = std::max({1, size.nodes, std::min(request.maxNodes, partition.nodes.count())});
    const auto tasksOnFullestNode = request.tasks > 0 ? static_cast<int>(dividedRoundingUp(request.tasks, maxNodes))
                                                      : std::max(1, request.tasksPerNode);
    // This fails if no node could serve that many tasks.
    TRY(plugin->nodesWithCapacity(request.network, tasksOnFullestNode, partition.nodes));
    const auto capableNodes = TRY(plugin->nodesWithCapacity(request.network, 1, partition.nodes));
    if (capableNodes.count() < size.nodes && capableNodes != partition.nodes)
        return failBecause("Requested network configuration is not available", "in partition {} only {} can serve {}",
                           partition.name, config.nodes.format(capableNodes), excerpt(request.network));
    return {};
}

Result<> checkHeldSwitchResourcesRemain(const ClusterState& state, const ClusterConfig& newConfig)
{
    const bool changesSwitchType = state.config->adapters.empty() != newConfig.adapters.empty();
    if (changesSwitchType) {
        for (const auto* job : state.jobs.all()) {
            const auto usesNetwork = [](const Step& step) { return !step.ended && !step.network.empty(); };
            if (job->started && !job->isFinished()
                && (!job->request->network.empty() || std::ranges::any_of(job->steps, usesNetwork)))
                return fail("SwitchType can't change while job {} runs with --network", job->label());
        }
    }
    const auto plugin = SwitchPlugin::of(newConfig);
    for (const auto& holder : stepsUsingAdapters(state)) {
        if (const auto result = plugin->markTaken(holder.job->id, *holder.step); !result)
            return fail("the new configuration drops {}, which step {} holds; drain the node first",
                        result.error().message(), holder.label());
    }
    return {};
}

void startWaitingSteps(const ClusterState& state, Facts& facts)
{
    if (state.config->adapters.empty())
        return;
    const auto waiting = waitingSteps(state);
    std::vector<const Job*> jobsNeedingStep;
    for (const JobId id : state.index.running) {
        if (const auto& job = state.job(id);
            job.steps.empty() && getsOwnStep(job, *state.config) && !job.isConfiguring())
            jobsNeedingStep.push_back(&job);
    }
    if (waiting.empty() && jobsNeedingStep.empty())
        return;

    StepStarter starter(state, facts);
    for (const auto& [job, step] : waiting) {
        if (job->isRunning())
            starter.tryToStart(*job, *step);
        // A failed step may end its job and so its other steps, which makes `waiting` out of date.
        if (!facts.empty() && std::holds_alternative<JobEnded>(facts.back()))
            return;
    }
    std::ranges::sort(jobsNeedingStep, {}, &Job::startNumber);
    for (const auto* job : jobsNeedingStep)
        starter.addOwnStep(*job);
}

} // namespace toroid
