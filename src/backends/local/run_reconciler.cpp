// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/run_reconciler.h"

#include "backends/local/run_orders.h"
#include "launch/channel.h"
#include "launch/job_supervisor.h"
#include "launch/step_supervisor.h"

#include <algorithm>

namespace toroid {
namespace {

/// How long after a step is granted its srun may take to bring it to the shepherd.
constexpr Seconds patienceForStep{60};

DesiredRunState wishesFor(const Job* job, DesiredRunState wishes)
{
    wishes.isEnded = job == nullptr || job->isFinished();
    if (wishes.isEnded)
        return wishes;
    const auto allowed = job->terms.timeLimit + job->terms.overTime;
    wishes.allowedSeconds = allowed < unlimited ? allowed.count() : 0;
    wishes.isSuspended = job->isSuspended();
    wishes.awaitsStep = std::ranges::any_of(job->steps, [](const Step& step) { return !step.ended; });
    wishes.endedSteps.clear();
    for (const auto& step : job->steps) {
        if (step.state == JobState::Cancelled)
            wishes.endedSteps.push_back(step.number);
    }
    return wishes;
}

} // namespace

RunReconciler::RunReconciler(Spool spool, CgroupHomes cgroups)
    : m_spool(std::move(spool))
    , m_cgroups(std::move(cgroups))
{
    for (const auto number : m_spool.numbered("run-")) {
        const auto folder = m_spool.run(number);
        // The order is written last, so a run without one was never started.
        if (!folder.has(runFiles::order) && !folder.has(runFiles::claim)) {
            folder.remove();
            continue;
        }
        auto& run = m_runs[number];
        run.order = folder.read<RunOrder>(runFiles::order).value_or(RunOrder{.number = number, .token = "lost"});
        run.wishes = folder.read<DesiredRunState>(runFiles::wishes).value_or(DesiredRunState());
    }
}

Result<> RunReconciler::disown()
{
    for (const auto& [number, run] : m_runs) {
        if (m_spool.run(number).isLocked())
            return fail("job {} of the file that was here before is still running; wait for its end", run.order.label);
    }
    for (const auto& [number, run] : std::exchange(m_runs, {}))
        m_spool.run(number).remove();
    return {};
}

/// Null once the job has been requeued or forgotten.
const Job* RunReconciler::jobOf(const Run& run, const ClusterState& state)
{
    const auto* job = state.jobs.find(run.order.job);
    return job != nullptr && job->startNumber == run.order.number ? job : nullptr;
}

void RunReconciler::lookAt(Run& run, Time now) const
{
    const auto folder = m_spool.run(run.order.number);
    // In this order: a shepherd writes its outcome before it lets go of the lock.
    const bool isAlive = folder.isLocked();
    if (const auto outcome = folder.read<Outcome>(runFiles::outcome)) {
        run.outcome = *outcome;
    } else if (!isAlive && folder.has(runFiles::claim) && sweepUpAfter(run.order)) {
        run.outcome = {JobState::NodeFail, 0, unixSeconds(now),
                       folder.read<RunProgress>(runFiles::progress).value_or(RunProgress()).measurement};
        run.outcome->measurement.failure = "the process that watched it was killed, or the computer went down";
    }
}

std::vector<Event> RunReconciler::news(const ClusterState& state, Time now, Seconds clockLead)
{
    std::vector<Event> events;
    for (auto& [number, run] : m_runs) {
        if (!run.outcome)
            lookAt(run, now);
        const auto* job = jobOf(run, state);
        if (job != nullptr && !job->isFinished())
            addStepNews(run, *job, now, clockLead, events);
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

void RunReconciler::addStepNews(const Run& run, const Job& job, Time now, Seconds clockLead,
                                std::vector<Event>& events) const
{
    const auto folder = m_spool.run(run.order.number);
    for (const auto& known : job.steps) {
        if (known.ended || known.state != JobState::Running)
            continue;
        auto outcome = folder.read<Outcome>(runFiles::ofStep(known.number, runFiles::outcome));
        if (!outcome && now - known.started > patienceForStep && job.isRunning()
            && !folder.has(runFiles::ofStep(known.number, runFiles::claim)))
            outcome = Outcome{.state = JobState::Cancelled, .unixEnd = unixSeconds(now)};
        if (!outcome)
            continue;
        auto step = known;
        // As in Slurm, a step that a signal has ended counts as cancelled.
        step.state = outcome->state == JobState::Failed && outcome->measurement.signal != 0 ? JobState::Cancelled
                                                                                            : outcome->state;
        step.exitCode = outcome->exitCode;
        step.measured = outcome->measurement;
        const auto end = std::clamp(fromUnixSeconds(outcome->unixEnd) + clockLead, std::min(step.started, now), now);
        step.ended = end;
        events.push_back({end, StepChanged{job.id, std::move(step)}});
    }
}

void RunReconciler::follow(const ClusterState& state)
{
    for (const auto* ids : {&state.index.running, &state.index.suspended}) {
        for (const JobId id : *ids) {
            if (const auto& job = state.job(id); !job.isConfiguring() && !m_runs.contains(job.startNumber))
                prepare(job, state);
        }
    }
    for (auto& [number, run] : m_runs)
        wish(run, wishesFor(jobOf(run, state), run.wishes));
    std::erase_if(m_runs, [&](const auto& entry) {
        const auto& [number, run] = entry;
        const auto folder = m_spool.run(number);
        const bool isOver =
            run.wishes.isEnded && (run.isReported || (!folder.isLocked() && !folder.has(runFiles::claim)));
        if (isOver)
            folder.remove();
        return isOver;
    });
    for (auto& [number, run] : m_runs) {
        const auto folder = m_spool.run(number);
        if (run.outcome || run.wishes.isSuspended || folder.isLocked() || folder.has(runFiles::claim) || mustWait(run))
            continue;
        if (const auto started = startJobSupervisor(folder); !started && !folder.isLocked())
            run.outcome = failureOutcome(started.error().message());
    }
}

/// The state frees a cancelled job's resources at once, and its processes may take KillWait to go.
bool RunReconciler::mustWait(const Run& run) const
{
    return std::ranges::any_of(m_runs, [&](const auto& entry) {
        const auto& other = entry.second;
        const auto shared =
            std::ranges::find_first_of(other.order.nodes, run.order.nodes, {}, &NodeSlots::node, &NodeSlots::node);
        return other.wishes.isEnded && !other.outcome
               && (other.order.job == run.order.job || shared != other.order.nodes.end());
    });
}

void RunReconciler::prepare(const Job& job, const ClusterState& state)
{
    std::vector<NodeSlots> taken;
    for (const auto& [number, other] : m_runs) {
        if (const auto* holder = jobOf(other, state); holder != nullptr && holder->isRunning())
            taken.insert(taken.end(), other.order.nodes.begin(), other.order.nodes.end());
    }
    auto& run = m_runs[job.startNumber];
    run.order = runOrderFor(job, state, m_spool, chooseSlots(job, *state.config, taken));
    run.order.cgroups = m_cgroups;
    run.wishes = wishesFor(&job, {});
    const auto written = [&]() -> Result<> {
        const auto folder = m_spool.run(job.startNumber);
        TRY(folder.create());
        TRY(replaceFile(folder.file(runFiles::script), job.request->script.view(), 0700));
        TRY(folder.write(runFiles::wishes, run.wishes));
        return folder.write(runFiles::order, run.order);
    }();
    if (!written)
        run.outcome = failureOutcome(written.error().message());
}

void RunReconciler::wish(Run& run, const DesiredRunState& wishes) const
{
    const auto folder = m_spool.run(run.order.number);
    // One that can't be written is tried again next time.
    if (wishes == run.wishes || (!run.outcome && !folder.write(runFiles::wishes, wishes)))
        return;
    run.wishes = wishes;
    Channel::nudge(folder.path());
}

void RunReconciler::signal(const SignalJobs& command, const ClusterState& state)
{
    for (auto& [number, run] : m_runs) {
        if (jobOf(run, state) == nullptr || std::ranges::count(command.ids, run.order.job) == 0)
            continue;
        auto wishes = run.wishes;
        wishes.signalsToSend.push_back({command.signal, command.scope, command.step.value_or(-1)});
        wish(run, wishes);
    }
}

} // namespace toroid
