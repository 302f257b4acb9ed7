// SPDX-License-Identifier: GPL-3.0-only
#include "backends/emulator.h"

#include "scheduler/admission.h"

namespace toroid {
namespace {

/// The job that a fact gives a new time to end or to become eligible.
std::optional<JobId> jobRetimedBy(const Fact& fact)
{
    return std::visit(
        []<class Kind>(const Kind& known) -> std::optional<JobId> {
            if constexpr (std::same_as<Kind, JobStarted> || std::same_as<Kind, JobSubmitted>
                          || std::same_as<Kind, JobChanged> || std::same_as<Kind, JobRequeued>)
                return known.id;
            return std::nullopt;
        },
        fact);
}

} // namespace

Emulator::Emulator(std::shared_ptr<const ClusterConfig> config, Time start, Listener listener)
    : m_listener(std::move(listener))
{
    apply(m_state, {start, ClockAdvanced()});
    happen(Configured{std::move(config)});
}

Emulator::Emulator(ClusterState state, Listener listener)
    : m_state(std::move(state))
    , m_listener(std::move(listener))
    , m_hardware(Hardware::of(m_state.config))
{
    for (const auto* job : m_state.jobs.all())
        setAlarm(job->id);
}

Result<Reply> Emulator::execute(const Actor& actor, Command command)
{
    auto facts = TRY(admit(command, actor, m_state, *m_hardware));
    Reply reply;
    happen(CommandAccepted{actor, std::move(command)});
    for (auto& fact : facts) {
        if (const auto* submitted = std::get_if<JobSubmitted>(&fact))
            reply.submitted = submitted->id;
        happen(std::move(fact));
    }
    reschedule(reply.submitted ? Trigger::JobSubmitted : Trigger::OtherChange);
    // A job may take no time at all, and a limit may have been cut to less than its job has run.
    advanceTo(m_state.now);
    return reply;
}

void Emulator::advanceTo(Time time)
{
    for (auto wake = nextWake(); wake && *wake <= time; wake = nextWake()) {
        apply(m_state, {std::max(*wake, m_state.now), ClockAdvanced()});
        if (!m_alarms.empty() && m_alarms.top().time == wake)
            ring(m_state.job(m_alarms.top().job));
        else
            reschedule(Trigger::Timer);
    }
    apply(m_state, {std::max(time, m_state.now), ClockAdvanced()});
}

std::optional<Time> Emulator::nextWake()
{
    while (!m_alarms.empty() && alarmFor(m_alarms.top().job) != m_alarms.top())
        m_alarms.pop();
    auto wake = m_alarms.empty() ? std::nullopt : std::optional(m_alarms.top().time);
    for (const auto timer : {m_state.timers.main, m_state.timers.backfill}) {
        if (timer && (!wake || *timer < *wake))
            wake = timer;
    }
    return wake;
}

std::optional<Emulator::Alarm> Emulator::alarmFor(JobId id) const
{
    const auto* job = m_state.jobs.find(id);
    if (job != nullptr && job->deferredUntil)
        return Alarm{*job->deferredUntil, std::numeric_limits<std::int64_t>::max(), id};
    if (job == nullptr || !job->isRunning() || !job->started)
        return std::nullopt;
    const auto runTime = std::min(job->request->trueRunTime.value_or(unlimited), job->terms.timeLimit);
    return runTime < unlimited ? std::optional(Alarm{*job->started + runTime, job->startNumber, id}) : std::nullopt;
}

void Emulator::setAlarm(JobId id)
{
    if (const auto alarm = alarmFor(id))
        m_alarms.push(*alarm);
}

void Emulator::ring(const Job& job)
{
    if (job.isPending()) {
        happen(JobEligible{job.id});
        reschedule(Trigger::OtherChange);
        return;
    }
    const auto& request = *job.request;
    if (request.trueRunTime > job.terms.timeLimit)
        happen(JobEnded{job.id, JobState::Timeout});
    else
        happen(
            JobEnded{job.id, request.trueExitCode == 0 ? JobState::Completed : JobState::Failed, request.trueExitCode});
    reschedule(Trigger::JobEnded);
}

void Emulator::happen(Fact fact)
{
    const Event event{m_state.now, std::move(fact)};
    apply(m_state, event);
    if (std::holds_alternative<Configured>(event.fact))
        m_hardware = Hardware::of(m_state.config);
    if (const auto job = jobRetimedBy(event.fact))
        setAlarm(*job);
    if (m_listener)
        m_listener(event, m_state);
}

void Emulator::reschedule(Trigger trigger)
{
    for (auto& fact : schedule(m_state, *m_hardware, trigger))
        happen(std::move(fact));
}

} // namespace toroid
