// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "backends/slurm/live_rules.h"
#include "backends/slurm/poll_interval.h"
#include "backends/slurm/slurm_poller.h"
#include "commands/shell.h"
#include "history/file/event_log.h"

#include <condition_variable>
#include <thread>

namespace toroid {

/// Polls a real cluster on its own thread, one poll at a time, and sends it commands. It is thread-safe.
class SlurmConnection {
public:
    /// The polls that finished and the commands that were sent since the last takeUpdates().
    struct PendingUpdates {
        std::vector<Result<Observation>> polls;
        std::vector<AuditEntry> sent;
    };

    /// Connects and polls once, and fails if that poll fails. takeUpdates() returns its result. When a recording is
    /// continued, `recordedUntil` is the time at which it ended.
    static Result<std::shared_ptr<SlurmConnection>> open(std::shared_ptr<SlurmLink> link, Seconds interval,
                                                         std::optional<Time> recordedUntil);

    SlurmConnection(std::shared_ptr<SlurmLink> link, Seconds interval, std::optional<Time> recordedUntil);
    SlurmConnection(const SlurmConnection&) = delete;
    SlurmConnection& operator=(const SlurmConnection&) = delete;
    ~SlurmConnection() { close(); }

    /// Stops polling, and interrupts any poll or command in progress.
    void close();

    [[nodiscard]] SlurmStatus status() const;
    /// For queries of one's own. Changes must go through send().
    [[nodiscard]] SlurmLink& link() const { return *m_link; }
    [[nodiscard]] bool hasUpdates() const;
    PendingUpdates takeUpdates();

    void setHidden(bool isHidden);
    void setUnlocked(bool isUnlocked);
    /// Polls at once and rereads the configuration. If the login was refused, this allows one more attempt.
    void pollNow();

    /// Returns true if this command line should go to send(). While the cluster is unreachable, read-only commands are
    /// answered from the last poll instead.
    [[nodiscard]] bool shouldSend(const Words& words) const;

    /// Checks the command with judgeCommand(), then sends it once and never retries. After a change it waits for a poll
    /// that shows the effect.
    CommandResult send(const Words& words, const Caller& caller, const ClusterState& state);

private:
    using Clock = std::chrono::steady_clock;

    void keepPolling();
    /// poll() and awaitPoll() release `lock` while they wait.
    Result<> poll(std::unique_lock<std::mutex>& lock);
    void awaitPoll(std::unique_lock<std::mutex>& lock);
    [[nodiscard]] Clock::time_point nextPoll() const;

    std::shared_ptr<SlurmLink> m_link;
    SlurmPoller m_poller;

    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    SlurmStatus m_status;
    PendingUpdates m_pendingUpdates;
    PollInterval m_interval;
    Clock::time_point m_polledAt;
    /// How many polls have started and finished. Polls up to number m_requestedPoll start without waiting
    /// for the interval.
    std::int64_t m_pollsStarted = 0;
    std::int64_t m_pollsFinished = 0;
    std::int64_t m_requestedPoll = 0;
    /// Slurm takes a moment to show a change in full, so the poll after a command is soon followed by another.
    bool m_needsFollowUpPoll = false;
    bool m_rereadsSettings = false;
    bool m_isClosed = false;
    std::thread m_pollThread;
};

} // namespace toroid
