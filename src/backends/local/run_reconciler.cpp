// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/run_reconciler.h"

#include "backends/local/run_spec.h"
#include "launch/channel.h"
#include "launch/job_supervisor.h"
#include "launch/step_supervisor.h"

#include <algorithm>

namespace toroid {
namespace {

/// A step is cancelled if its srun hasn't sent it to the job supervisor this long after it was granted.
constexpr Seconds stepStartTimeout{60};

DesiredRunState desiredStateFor(const Job* job, DesiredRunState desiredState)
{
    desiredState.isEnded = job == nullptr || job->isFinished();
    if (desiredState.isEnded)
        return desiredState;
    const auto allowedTime = job->terms.timeLimit + job->terms.overTime;
    desiredState.allowedSeconds = allowedTime < unlimited ? allowedTime.count() : 0;
    desiredState.timeLimitSeconds = job->terms.timeLimit < unlimited ? job->terms.timeLimit.count() : 0;
    desiredState.isSuspended = job->isSuspended();
    desiredState.awaitsStep = std::ranges::any_of(job->steps, [](const Step& step) { return !step.ended; });
    desiredState.endedSteps.clear();
    for (const auto& step : job->steps) {
        if (step.state == JobState::Cancelled)
            desiredState.endedSteps.push_back(step.number);
    }
    return desiredState;
}

} // namespace

RunReconciler::RunReconciler(Spool spool, CgroupParents cgroups)
    : m_spool(std::move(spool))
    , m_cgroups(std::move(cgroups))
{
    for (const auto number : m_spool.numbersWithPrefix("run-")) {
        const auto folder = m_spool.runFolder(number);
        // The spec is written last, so a run without one was never started, unless its claim file says that it was.
        if (!folder.has(runFiles::spec) && !folder.has(runFiles::claim)) {
            folder.remove();
            continue;
        }
        auto& run = m_runs[number];
        run.spec = folder.read<RunSpec>(runFiles::spec).value_or(RunSpec{.number = number, .token = "lost"});
        run.desiredState = folder.read<DesiredRunState>(runFiles::desiredState).value_or(DesiredRunState());
    }
}

Result<> RunReconciler::discardRuns()
{
    for (const auto& [number, run] : m_runs) {
        if (m_spool.runFolder(number).isLocked())
            return fail("job {} of the file that was here before is still running; wait for its end", run.spec.label);
    }
    for (const auto& [number, run] : std::exchange(m_runs, {}))
        m_spool.runFolder(number).remove();
    return {};
}

/// Returns null once the job has been requeued or has left the state.
const Job* RunReconciler::jobOf(const Run& run, const ClusterState& state)
{
    const auto* job = state.jobs.find(run.spec.job);
    return job != nullptr && job->startNumber == run.spec.number ? job : nullptr;
}

void RunReconciler::readOutcome(Run& run, Time now) const
{
    const auto folder = m_spool.runFolder(run.spec.number);
    // Test the lock first, because a supervisor writes its outcome before it releases the lock.
    const bool isAlive = folder.isLocked();
    if (const auto outcome = folder.read<Outcome>(runFiles::outcome)) {
        run.outcome = *outcome;
    } else if (!isAlive && folder.has(runFiles::claim) && killLeftoverProcesses(run.spec)) {
        run.outcome = {JobState::NodeFail, 0, unixSeconds(now),
                       folder.read<RunProgress>(runFiles::progress).value_or(RunProgress()).measurement};
        run.outcome->measurement.failure = "the process that watched it was killed, or the computer went down";
    }
}

std::vector<Event> RunReconciler::collectChanges(const ClusterState& state, Time now, Seconds clockLead)
{
    std::vector<Event> events;
    for (auto& [number, run] : m_runs) {
        if (!run.outcome)
            readOutcome(run, now);
        const auto* job = jobOf(run, state);
        if (job != nullptr && !job->isFinished())
            addStepEnds(run, *job, now, clockLead, events);
        run.isReported = run.outcome.has_value();
        if (job == nullptr || !run.outcome)
            continue;
        const auto end = std::min(fromUnixSeconds(run.outcome->unixEnd) + clockLead, now);
        if (job->measured != run.outcome->measurement)
            events.push_back({end, RunMeasured{job->id, run.outcome->measurement}});
        if (!job->isFinished())
            events.push_back({end, JobEnded{job->id, run.outcome->state, run.outcome->exitCode}});
    }
    std::ranges::stable_sort(events, {}, &Event::time);
    return events;
}

void RunReconciler::addStepEnds(const Run& run, const Job& job, Time now, Seconds clockLead,
                                std::vector<Event>& events) const
{
    const auto folder = m_spool.runFolder(run.spec.number);
    for (const auto& runningStep : job.steps) {
        if (runningStep.ended || runningStep.state != JobState::Running)
            continue;
        auto outcome = folder.read<Outcome>(runFiles::ofStep(runningStep.number, runFiles::outcome));
        if (!outcome && now - runningStep.started > stepStartTimeout && job.isRunning()
            && !folder.has(runFiles::ofStep(runningStep.number, runFiles::claim)))
            outcome = Outcome{.state = JobState::Cancelled, .unixEnd = unixSeconds(now)};
        if (!outcome)
            continue;
        auto step = runningStep;
        // As in Slurm, a step that a signal ended counts as cancelled.
        step.state = outcome->state == JobState::Failed && outcome->measurement.signal != 0 ? JobState::Cancelled
                                                                                            : outcome->state;
        step.exitCode = outcome->exitCode;
        step.measured = outcome->measurement;
        const auto end = std::clamp(fromUnixSeconds(outcome->unixEnd) + clockLead, std::min(step.started, now), now);
        step.ended = end;
        events.push_back({end, StepChanged{job.id, std::move(step)}});
    }
}

void RunReconciler::reconcile(const ClusterState& state)
{
    for (const auto* ids : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *ids) {
            if (const auto& job = state.job(id); !job.isConfiguring() && !m_runs.contains(job.startNumber))
                prepareRun(job, state);
        }
    }
    for (auto& [number, run] : m_runs)
        setDesiredState(run, desiredStateFor(jobOf(run, state), run.desiredState));
    std::erase_if(m_runs, [&](const auto& entry) {
        const auto& [number, run] = entry;
        const auto folder = m_spool.runFolder(number);
        const auto hasNeverStarted = [&] { return !folder.isLocked() && !folder.has(runFiles::claim); };
        const bool isOver = run.desiredState.isEnded && (run.isReported || hasNeverStarted());
        if (isOver)
            folder.remove();
        return isOver;
    });
    for (auto& [number, run] : m_runs) {
        const auto folder = m_spool.runFolder(number);
        if (run.outcome || run.desiredState.isSuspended || folder.isLocked() || folder.has(runFiles::claim)
            || mustWaitForEndedRun(run))
            continue;
        if (const auto started = startJobSupervisor(folder); !started && !folder.isLocked())
            run.outcome = failureOutcome(started.error().message());
    }
}

/// Whether an ended run of the same job, or on the same node, still has processes. The state frees a cancelled job's
/// resources at once, but its processes may take KillWait to exit.
bool RunReconciler::mustWaitForEndedRun(const Run& run) const
{
    return std::ranges::any_of(m_runs, [&](const auto& entry) {
        const auto& other = entry.second;
        const auto sharedNode =
            std::ranges::find_first_of(other.spec.nodes, run.spec.nodes, {}, &NodeSlots::node, &NodeSlots::node);
        return other.desiredState.isEnded && !other.outcome
               && (other.spec.job == run.spec.job || sharedNode != other.spec.nodes.end());
    });
}

void RunReconciler::prepareRun(const Job& job, const ClusterState& state)
{
    std::vector<NodeSlots> slotsInUse;
    for (const auto& [number, other] : m_runs) {
        if (const auto* holder = jobOf(other, state); holder != nullptr && holder->isRunning())
            slotsInUse.insert(slotsInUse.end(), other.spec.nodes.begin(), other.spec.nodes.end());
    }
    auto& run = m_runs[job.startNumber];
    run.spec = runSpecFor(job, state, m_spool, chooseSlots(job, *state.config, slotsInUse));
    run.spec.cgroups = m_cgroups;
    run.desiredState = desiredStateFor(&job, {});
    const auto written = [&]() -> Result<> {
        const auto folder = m_spool.runFolder(job.startNumber);
        TRY(folder.create());
        TRY(replaceFile(folder.file(runFiles::script), job.request->script.view(), 0700));
        TRY(folder.write(runFiles::desiredState, run.desiredState));
        return folder.write(runFiles::spec, run.spec);
    }();
    if (!written)
        run.outcome = failureOutcome(written.error().message());
}

void RunReconciler::setDesiredState(Run& run, const DesiredRunState& desiredState) const
{
    const auto folder = m_spool.runFolder(run.spec.number);
    // If the write fails, the next reconcile() tries again.
    if (desiredState == run.desiredState || (!run.outcome && !folder.write(runFiles::desiredState, desiredState)))
        return;
    run.desiredState = desiredState;
    Channel::wake(folder.path());
}

void RunReconciler::signal(const SignalJobs& command, const ClusterState& state)
{
    for (auto& [number, run] : m_runs) {
        if (jobOf(run, state) == nullptr || std::ranges::count(command.ids, run.spec.job) == 0)
            continue;
        auto desiredState = run.desiredState;
        desiredState.signalsToSend.push_back({command.signal, command.scope, command.step.value_or(-1)});
        setDesiredState(run, desiredState);
    }
}

} // namespace toroid
