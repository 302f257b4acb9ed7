// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulated/emulator.h"

#include "base/count_ceiling.h"
#include "scheduler/admission/admission.h"
#include "scheduler/machine/block_manager.h"
#include "scheduler/machine/boot_manager.h"
#include "scheduler/machine/step_manager.h"
#include "scheduler/tables/scheduler_tables.h"
#include "slurmtext/units.h"

namespace toroid {
namespace {

/// Returns the job or array whose end time or eligible time the fact may change.
std::optional<JobId> jobRetimedBy(const Fact& fact)
{
    return std::visit(
        []<class Kind>(const Kind& typedFact) -> std::optional<JobId> {
            if constexpr (isFactAmong<Kind, JobStarted, JobSubmitted, JobChanged, JobRequeued, JobDeferred, JobResumed,
                                      StepChanged, OverheadChanged>)
                return typedFact.id;
            return std::nullopt;
        },
        fact);
}

Seconds allowedTime(const Job& job)
{
    return std::min(job.terms.timeLimit + job.terms.overTime, unlimited);
}

/// Whether the job's end time is that of the step that it was submitted to run.
bool endsWithItsStep(const Job& job, const ClusterConfig& config)
{
    const auto* ownStep = ownStepOf(job, config);
    return ownStep != nullptr && (ownStep->state == JobState::Pending || ownStep->dueAt);
}

/// A job whose run time isn't known completes at its time limit.
std::optional<Time> jobEndTime(const Job& job, const ClusterConfig& config)
{
    const auto fullRunTime = endsWithItsStep(job, config) ? unlimited : runTimeOf(job).value_or(job.terms.timeLimit);
    const auto runTime = std::min(fullRunTime, allowedTime(job));
    return runTime < unlimited && job.started ? std::optional(*job.started + job.nonRunningTime() + runTime)
                                              : std::nullopt;
}

const Step* nextStepToEnd(const Job& job)
{
    const Step* next = nullptr;
    for (const auto& step : job.steps) {
        if (step.state == JobState::Running && step.dueAt && (next == nullptr || step.dueAt < next->dueAt))
            next = &step;
    }
    return next;
}

Measurement emulatedUseOf(const Job& job, Time now)
{
    const auto& request = *job.request;
    const auto given = job.size().memoryMb;
    const auto peakMb = given > 0 ? std::min(given, request.emulatedMemoryMb) : request.emulatedMemoryMb;
    return {.userMilliseconds =
                cappedProduct(job.elapsed(now).count() * 10 * request.emulatedCpuPercent, job.size().cpus),
            .peakBytes = cappedProduct(peakMb, megabyte)};
}

} // namespace

Emulator::Emulator(std::shared_ptr<const ClusterConfig> config, Time start, Listener listener)
    : m_statistics{.since = start}
    , m_listener(std::move(listener))
{
    apply(m_state, {start, ClockAdvanced()});
    applyFact(Configured{std::move(config)});
    Facts facts;
    syncBlocksWithConfig(*m_state.config, *m_hardware, m_state, facts);
    setDownNodesThatLoseCores(m_state, facts);
    for (auto& fact : facts)
        applyFact(std::move(fact));
}

Emulator::Emulator(ClusterState state, Listener listener)
    : m_state(std::move(state))
    , m_listener(std::move(listener))
{
    setUpForConfig();
    for (const auto* job : m_state.jobs.all())
        setAlarm(job->id);
}

Emulator::~Emulator() = default;

void Emulator::setUpForConfig()
{
    m_tables.reset();
    m_hardware = Hardware::of(m_state.config);
    m_tables = std::make_unique<SchedulerTables>(m_state, *m_hardware);
}

Result<Reply> Emulator::execute(const Actor& actor, Command command)
{
    auto facts = TRY(admit(command, actor, *m_tables));
    Reply reply;
    applyFact(CommandAccepted{actor, std::move(command)});
    for (auto& fact : facts) {
        if (const auto* submitted = std::get_if<JobSubmitted>(&fact))
            reply.submitted = reply.submitted.value_or(submitted->id);
        else if (const auto* step = std::get_if<StepChanged>(&fact))
            reply.step = step->step.number;
        else if (const auto* changed = std::get_if<ReservationChanged>(&fact))
            reply.reservation = changed->reservation.name;
        applyFact(std::move(fact));
    }
    reschedule(reply.submitted ? Trigger::JobSubmitted : Trigger::OtherChange);
    // A job may be due to end already: its run time can be 0, or its limit may have been lowered.
    advanceTo(m_state.now);
    return reply;
}

void Emulator::advanceTo(Time time)
{
    for (auto wake = nextWake(); wake && *wake <= time; wake = nextWake()) {
        apply(m_state, {std::max(*wake, m_state.now), ClockAdvanced()});
        if (!m_alarms.empty() && m_alarms.top().time == wake)
            handleAlarm(m_state.job(m_alarms.top().job));
        else
            reschedule(Trigger::Timer);
    }
    apply(m_state, {std::max(time, m_state.now), ClockAdvanced()});
}

void Emulator::applyObservation(Event event)
{
    apply(m_state, {std::max(event.time, m_state.now), ClockAdvanced()});
    applyFact(std::move(event.fact));
    m_hasNewObservations = true;
}

void Emulator::catchUp(Time now)
{
    apply(m_state, {std::max(now, m_state.now), ClockAdvanced()});
    if (std::exchange(m_hasNewObservations, false))
        reschedule(Trigger::OtherChange);
    advanceTo(m_state.now);
}

std::optional<Time> Emulator::nextWake()
{
    while (!m_alarms.empty() && alarmFor(m_alarms.top().job) != m_alarms.top())
        m_alarms.pop();
    const auto timer = m_state.nextTimer();
    return m_alarms.empty() ? timer : std::min(m_alarms.top().time, timer.value_or(Time::max()));
}

std::optional<Emulator::Alarm> Emulator::alarmFor(JobId id) const
{
    const auto* job = m_state.jobs.find(id);
    if (job != nullptr && job->deferredUntil)
        return Alarm{*job->deferredUntil, std::numeric_limits<std::int64_t>::max(), id};
    if (job == nullptr || !job->isRunning() || job->isConfiguring() || m_state.config->execution.isReal)
        return std::nullopt;
    auto time = jobEndTime(*job, *m_state.config);
    if (const auto* step = nextStepToEnd(*job); step != nullptr && (!time || step->dueAt < time))
        time = step->dueAt;
    return time ? std::optional(Alarm{*time, job->startNumber, id}) : std::nullopt;
}

void Emulator::setAlarm(JobId id)
{
    if (const auto alarm = alarmFor(id))
        m_alarms.push(*alarm);
}

void Emulator::handleAlarm(const Job& job)
{
    if (job.isPending()) {
        applyFact(JobEligible{job.id});
        reschedule(Trigger::OtherChange);
        return;
    }
    const auto* ownStep = ownStepOf(job, *m_state.config);
    const auto* nextStep = nextStepToEnd(job);
    const bool isStepDue = nextStep != nullptr && nextStep->dueAt <= m_state.now;
    if (isStepDue && nextStep != ownStep) {
        const bool freesAdapterResources = !nextStep->adapterAllocations.empty();
        applyFact(StepChanged{job.id, endedStep(*nextStep, nextStep->dueState, m_state.now)});
        if (freesAdapterResources)
            reschedule(Trigger::OtherChange);
        return;
    }
    const int exitCode = job.emulatedExitCode();
    const bool timesOut = endsWithItsStep(job, *m_state.config) ? !isStepDue : runTimeOf(job) > allowedTime(job);
    const bool lacksMemory = job.size().memoryMb > 0 && job.request->emulatedMemoryMb > job.size().memoryMb;
    const auto end = timesOut      ? JobEnded{job.id, JobState::Timeout}
                     : lacksMemory ? JobEnded{job.id, JobState::OutOfMemory}
                                   : JobEnded{job.id, exitCode == 0 ? JobState::Completed : JobState::Failed, exitCode};
    if (ownStep != nullptr && !timesOut) {
        auto step = endedStep(*ownStep, end.state, m_state.now);
        step.exitCode = exitCode;
        applyFact(StepChanged{end.id, std::move(step)});
    }
    applyFact(end);
    reschedule(Trigger::JobEnded);
}

void Emulator::applyFact(Fact&& fact)
{
    if (const auto* end = std::get_if<JobEnded>(&fact)) {
        const auto& job = m_state.job(end->id);
        if (const auto use = job.isPending() ? Measurement() : emulatedUseOf(job, m_state.now); use != Measurement())
            applyFact(RunMeasured{end->id, use});
    }
    const Event event{m_state.now, std::move(fact)};
    if (std::holds_alternative<Configured>(event.fact) || std::holds_alternative<AccountingChanged>(event.fact)) {
        apply(m_state, event);
        setUpForConfig();
    } else {
        m_tables->apply(m_state, event);
    }
    if (const auto id = jobRetimedBy(event.fact)) {
        setAlarm(*id);
        if (const auto array = m_state.index.arrays.find(*id); array != m_state.index.arrays.end())
            std::ranges::for_each(array->second, std::bind_front(&Emulator::setAlarm, this));
    }
    updateStatistics(event.fact);
    if (m_listener)
        m_listener(event, m_state);
}

void Emulator::updateStatistics(const Fact& fact)
{
    if (std::holds_alternative<JobSubmitted>(fact)) {
        ++m_statistics.submitted;
    } else if (const auto* started = std::get_if<JobStarted>(&fact)) {
        ++m_statistics.started;
        m_statistics.backfilled += started->backfilled ? 1 : 0;
    } else if (const auto* ended = std::get_if<JobEnded>(&fact)) {
        // As in Slurm, only a node failure counts as failed. A non-zero exit code counts as completed.
        ++(ended->state == JobState::Cancelled  ? m_statistics.cancelled
           : ended->state == JobState::NodeFail ? m_statistics.failed
                                                : m_statistics.completed);
    }
}

Facts Emulator::timedPass(Trigger trigger)
{
    PassReport report;
    const auto passStart = std::chrono::steady_clock::now();
    auto facts = schedule(*m_tables, trigger, &report);
    const auto microseconds =
        std::chrono::ceil<std::chrono::microseconds>(std::chrono::steady_clock::now() - passStart).count();
    if (report.kind == PassReport::Kind::None)
        return facts;

    auto& passes = report.kind == PassReport::Kind::Main ? m_statistics.main : m_statistics.backfill;
    ++passes.count;
    passes.lastAt = m_state.now;
    passes.maxMicroseconds = std::max<std::int64_t>(passes.maxMicroseconds, microseconds);
    passes.totalMicroseconds += passes.lastMicroseconds = microseconds;
    passes.totalDepth += passes.lastDepth = report.jobsTested + report.jobsSkipped;
    passes.totalSkipped += passes.lastSkipped = report.jobsSkipped;
    passes.totalQueueLength += passes.lastQueueLength = std::ssize(m_state.index.queue);
    return facts;
}

void Emulator::reschedule(Trigger trigger)
{
    scheduleUntilStable(
        *m_tables, trigger, [this](Trigger next) { return timedPass(next); },
        [this](Fact&& fact) { applyFact(std::move(fact)); });
}

} // namespace toroid
