// SPDX-License-Identifier: GPL-3.0-only
#include "studies/trial.h"

#include "backends/emulated/emulator.h"
#include "history/file/future_commands.h"

#include <random>

namespace toroid {
namespace {

using namespace std::chrono_literals;

constexpr Seconds longestDelay = 2min;

/// Delays submissions by lot. No submission passes another command or is passed by one, as either may need the other.
class DisturbedInputs {
public:
    DisturbedInputs(FutureCommandsReader reader, unsigned seed)
        : m_reader(std::move(reader))
        , m_isDisturbed(seed != 0)
        , m_random(seed)
    {
    }

    /// Returns the next input, if it is due by `time`.
    Result<std::optional<StoredInput>> takeUntil(Time time)
    {
        const auto nextDue = [&] { return m_due.empty() ? time : std::min(time, m_due.begin()->first); };
        while (m_reader.nextTime().value_or(Time::max()) <= nextDue())
            add(TRY(m_reader.take()));
        if (m_due.empty() || m_due.begin()->first > time)
            return std::nullopt;
        return std::move(m_due.extract(m_due.begin()).mapped());
    }

private:
    void add(StoredInput stored)
    {
        auto& time = stored.input.time;
        if (const auto* submission = std::get_if<SubmitJob>(&stored.input.command); submission == nullptr) {
            time = m_lastOtherCommand = std::max(time, m_latest);
        } else if (m_isDisturbed) {
            auto& lastOfUser = m_lastByUser[submission->request->user];
            const Seconds delay(m_random() % static_cast<std::uint32_t>(longestDelay.count() + 1));
            time = lastOfUser = std::max({time + delay, lastOfUser, m_lastOtherCommand,
                                          submission->request->dependency.empty() ? Time() : m_latest});
        }
        m_latest = std::max(m_latest, time);
        m_due.emplace(time, std::move(stored));
    }

    FutureCommandsReader m_reader;
    bool m_isDisturbed;
    std::mt19937 m_random;
    std::multimap<Time, StoredInput> m_due;
    std::map<std::string, Time> m_lastByUser;
    Time m_lastOtherCommand;
    Time m_latest;
};

/// Held jobs and broken dependencies wait for a person, and not for the scheduler.
bool hasJobWaitingSince(Time time, const ClusterState& state)
{
    return std::ranges::any_of(state.index.queue, [&](JobId id) {
        const auto& job = state.job(id);
        return job.submitted < time && job.hold == Hold::None && job.reason != WaitReason::DependencyNeverSatisfied;
    });
}

} // namespace

Result<RunTimes> runTrial(ForkPoint& point, const TrialSetup& setup, const Progress& progress)
{
    const TimeSpan span{point.state().now, std::max(point.state().now, setup.until)};
    auto database = TRY(Database::openInMemory());
    TRY(point.copyTo(database));
    DisturbedInputs inputs(TRY(FutureCommandsReader::open(database, span.from)), setup.disturbance);
    RunTimesCollector collector(span);
    Emulator emulator(point.state(), std::bind_front(&RunTimesCollector::onEvent, &collector));

    const auto advanceTo = [&](Time time) -> Result<> {
        while (auto stored = TRY(inputs.takeUntil(time))) {
            emulator.advanceTo(stored->input.time);
            auto input = std::move(*stored).resolvedIn(emulator.state());
            std::ignore = emulator.execute(input.actor, std::move(input.command));
        }
        emulator.advanceTo(time);
        return progress.report(std::min(1.0, std::chrono::duration<double>(time - span.from) / (span.length() + 1s)));
    };
    const auto step = std::max<Seconds>(1min, span.length() / 1000);
    while (emulator.state().now < span.until)
        TRY(advanceTo(std::min(span.until, emulator.state().now + step)));
    if (setup.longestAwait > Seconds()) {
        TRY(advanceTo(span.until + longestDelay));
        while (hasJobWaitingSince(span.until + longestDelay, emulator.state())
               && emulator.state().now < span.until + setup.longestAwait)
            TRY(advanceTo(emulator.state().now + 1h));
    }
    if (setup.countsWaitingJobs)
        collector.addWaitingJobs(emulator.state());
    return std::move(collector).finish(emulator.state());
}

} // namespace toroid
