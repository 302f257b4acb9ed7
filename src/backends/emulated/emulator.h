// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "cluster/statistics.h"
#include "scheduler/passes/scheduler.h"

#include <functional>
#include <queue>

namespace toroid {

/// A cluster in virtual time: it admits commands, ends jobs when their time is up, and asks the scheduler after each
/// change. It keeps nothing that the state doesn't imply, so it can go on from any stored moment.
class Emulator {
public:
    /// Hears each event, with the state that it has led to.
    using Listener = std::function<void(const Event&, const ClusterState&)>;

    Emulator(std::shared_ptr<const ClusterConfig> config, Time start, Listener listener);
    Emulator(ClusterState state, Listener listener);

    [[nodiscard]] const ClusterState& state() const { return m_state; }
    [[nodiscard]] const Hardware& hardware() const { return *m_hardware; }

    [[nodiscard]] const Statistics& statistics() const { return m_statistics; }
    void setStatistics(const Statistics& statistics) { m_statistics = statistics; }

    Result<Reply> execute(const Actor& actor, Command command);

    /// Lets all happen that is due up to and including `time`. Jobs that end in one second do so in the order of
    /// their starts, and before the scheduler's timers.
    void advanceTo(Time time);

    /// Where jobs really run, their ends are seen and not modelled. This takes in such an event, and decides nothing.
    void applyObservation(Event event);
    /// Goes straight to a moment of the real clock, so that no job is started in the past, and does all that is due.
    void catchUp(Time now);

    /// When something will next happen unprompted.
    [[nodiscard]] std::optional<Time> nextWake();

private:
    /// When a running job or one of its steps ends, or a deferred one becomes eligible.
    struct Alarm {
        Time time;
        std::int64_t order = 0;
        JobId job = 0;

        auto operator<=>(const Alarm&) const = default;
    };

    [[nodiscard]] std::optional<Alarm> alarmFor(JobId id) const;
    void setAlarm(JobId id);
    void ring(const Job& job);
    void happen(Fact&& fact);
    void count(const Fact& fact);
    Facts timedPass(Trigger trigger);
    void reschedule(Trigger trigger);

    ClusterState m_state;
    bool m_hasWitnessed = false;
    Statistics m_statistics;
    Listener m_listener;
    std::unique_ptr<Hardware> m_hardware;
    /// Alarms that no longer match their job are dropped when they come up.
    std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> m_alarms;
};

} // namespace toroid
