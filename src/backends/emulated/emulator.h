// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/statistics.h"
#include "hardware/hardware.h"
#include "scheduler/passes/scheduler.h"

#include <functional>
#include <queue>

namespace toroid {

/// Runs a cluster in virtual time: it admits commands, ends jobs when their time is up, and calls the scheduler after
/// each change. Everything that it needs follows from the ClusterState, so it can resume from any stored moment.
class Emulator {
public:
    /// Called for each event, with the state after the event.
    using Listener = std::function<void(const Event&, const ClusterState&)>;

    Emulator(std::shared_ptr<const ClusterConfig> config, Time start, Listener listener);
    Emulator(ClusterState state, Listener listener);
    Emulator(const Emulator&) = delete;
    Emulator& operator=(const Emulator&) = delete;
    ~Emulator();

    [[nodiscard]] const ClusterState& state() const { return m_state; }
    [[nodiscard]] const Hardware& hardware() const { return *m_hardware; }

    [[nodiscard]] const Statistics& statistics() const { return m_statistics; }
    void setStatistics(const Statistics& statistics) { m_statistics = statistics; }

    Result<Reply> execute(const Actor& actor, Command command);

    /// Runs everything that is due up to and including `time`. Jobs that end in the same second end in the order in
    /// which they started, and before the scheduler's timers fire.
    void advanceTo(Time time);

    /// Applies an event from outside, such as the end of a real job. The scheduler reacts in the next catchUp().
    void applyObservation(Event event);
    /// Jumps straight to the real time, so that no job starts in the past, and then runs everything that is due.
    void catchUp(Time now);

    /// The time of the next event that needs no command.
    [[nodiscard]] std::optional<Time> nextWake();

private:
    /// The time at which a running job or one of its steps ends, or a deferred job becomes eligible.
    struct Alarm {
        Time time;
        /// Orders the alarms of one second: running jobs by Job::startNumber, and then deferred jobs.
        std::int64_t tieBreaker = 0;
        JobId job = 0;

        auto operator<=>(const Alarm&) const = default;
    };

    [[nodiscard]] std::optional<Alarm> alarmFor(JobId id) const;
    void setAlarm(JobId id);
    void handleAlarm(const Job& job);
    void setUpForConfig();
    void applyFact(Fact&& fact);
    void updateStatistics(const Fact& fact);
    Facts timedPass(Trigger trigger);
    void reschedule(Trigger trigger);

    ClusterState m_state;
    bool m_hasNewObservations = false;
    Statistics m_statistics;
    Listener m_listener;
    std::unique_ptr<Hardware> m_hardware;
    std::unique_ptr<SchedulerTables> m_tables;
    /// An alarm that no longer matches its job is dropped when it reaches the top.
    std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> m_alarms;
};

} // namespace toroid
