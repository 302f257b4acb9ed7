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

/// Polls a real cluster on a thread of its own, one poll at a time, and sends it commands. Any thread may use it.
class SlurmConnection {
public:
    struct News {
        std::vector<Result<Observation>> polls;
        std::vector<AuditEntry> sent;
    };

    /// The first poll must succeed, and is among the news. `seenUntil` is the end of a recording that is continued.
    static Result<std::shared_ptr<SlurmConnection>> open(std::shared_ptr<SlurmLink> link, Seconds interval,
                                                         std::optional<Time> seenUntil);

    SlurmConnection(std::shared_ptr<SlurmLink> link, Seconds interval, std::optional<Time> seenUntil);
    SlurmConnection(const SlurmConnection&) = delete;
    SlurmConnection& operator=(const SlurmConnection&) = delete;
    ~SlurmConnection() { close(); }

    /// Gives up the poll and the command that are under way.
    void close();

    [[nodiscard]] SlurmStatus status() const;
    [[nodiscard]] bool hasNews() const;
    News takeNews();

    void setHidden(bool isHidden);
    void setUnlocked(bool isUnlocked);
    /// At the user's wish: reads everything anew, and makes one more attempt if the login was refused.
    void pollNow();

    /// Whether Slurm is to answer this command line. While it can't be reached, reports come from the last poll.
    [[nodiscard]] bool relays(const Words& words, const ClusterState& state) const;

    /// Sends it once, whatever happens. After a change, a poll that shows it is among the news.
    CommandResult send(const Words& words, const Caller& caller, const ClusterState& state);

private:
    using Clock = std::chrono::steady_clock;

    void keepPolling();
    /// These two let go of the lock meanwhile.
    Result<> poll(std::unique_lock<std::mutex>& lock);
    void awaitPoll(std::unique_lock<std::mutex>& lock);
    [[nodiscard]] Clock::time_point nextPoll() const;

    std::shared_ptr<SlurmLink> m_link;
    SlurmPoller m_surveyor;

    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    SlurmStatus m_status;
    News m_news;
    PollInterval m_pace;
    Clock::time_point m_polledAt;
    /// Polls are counted as they begin and as they end. Those up to the wanted one don't wait for their turn.
    std::int64_t m_begun = 0;
    std::int64_t m_ended = 0;
    std::int64_t m_wanted = 0;
    /// A change takes a moment to show in full, so the poll after it is followed by another.
    bool m_looksAgain = false;
    bool m_rereadsSettings = false;
    bool m_isClosed = false;
    std::thread m_poller;
};

} // namespace toroid
