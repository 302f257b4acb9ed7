// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/slurm_connection.h"

#include "backends/backend.h"
#include "backends/slurm/own_jobs.h"
#include "base/shell_words.h"
#include "history/file/export_values.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// Polling stops while nobody takes the news, which keeps memory bounded.
constexpr std::size_t mostUntaken = 2;
constexpr auto settlingTime = 2s;
constexpr auto longestWaitForPoll = 10s;

/// The controller may have acted although its answer was lost.
bool leavesOutcomeOpen(const ProgramRun& run)
{
    constexpr std::array signs{"Socket timed out",        "Zero Bytes were transmitted", "Unexpected message received",
                               "Message receive failure", "(receive failure)",           "Connection reset by peer"};
    return run.status.code > 128 || (!run.status.isSuccess() && std::ranges::any_of(signs, [&](const char* sign) {
               return run.errors.find(sign) != std::string::npos;
           }));
}

} // namespace

Result<std::shared_ptr<SlurmConnection>> SlurmConnection::open(std::shared_ptr<SlurmLink> link, Seconds interval,
                                                               std::optional<Time> seenUntil)
{
    auto connection = std::make_shared<SlurmConnection>(std::move(link), interval, seenUntil);
    {
        std::unique_lock lock(connection->m_mutex);
        TRY(connection->poll(lock));
    }
    connection->m_poller = std::thread(&SlurmConnection::keepPolling, connection.get());
    return connection;
}

SlurmConnection::SlurmConnection(std::shared_ptr<SlurmLink> link, Seconds interval, std::optional<Time> seenUntil)
    : m_link(std::move(link))
    , m_surveyor(*m_link, seenUntil)
    , m_status{.host = m_link->address().host}
    , m_pace{.interval = interval}
{
}

void SlurmConnection::close()
{
    {
        const std::scoped_lock lock(m_mutex);
        if (std::exchange(m_isClosed, true))
            return;
    }
    m_changed.notify_all();
    m_link->interrupt();
    if (m_poller.joinable())
        m_poller.join();
}

SlurmStatus SlurmConnection::status() const
{
    const std::scoped_lock lock(m_mutex);
    auto status = m_status;
    status.pause = m_pace.pause();
    return status;
}

bool SlurmConnection::hasNews() const
{
    const std::scoped_lock lock(m_mutex);
    return !m_news.polls.empty() || !m_news.sent.empty();
}

SlurmConnection::News SlurmConnection::takeNews()
{
    const std::scoped_lock lock(m_mutex);
    m_changed.notify_all();
    return std::exchange(m_news, {});
}

void SlurmConnection::setHidden(bool isHidden)
{
    const std::scoped_lock lock(m_mutex);
    m_pace.isHidden = isHidden;
    m_changed.notify_all();
}

void SlurmConnection::setUnlocked(bool isUnlocked)
{
    const std::scoped_lock lock(m_mutex);
    m_status.isUnlocked = isUnlocked;
}

void SlurmConnection::pollNow()
{
    m_link->allowLogin();
    const std::scoped_lock lock(m_mutex);
    m_rereadsSettings = true;
    m_wanted = m_begun + 1;
    m_changed.notify_all();
}

SlurmConnection::Clock::time_point SlurmConnection::nextPoll() const
{
    if (m_wanted > m_begun)
        return {};
    const auto pause =
        m_looksAgain && m_pace.pause() == m_pace.interval ? std::min(settlingTime, m_pace.interval) : m_pace.pause();
    return m_news.polls.size() < mostUntaken ? m_polledAt + pause : Clock::now() + 1h;
}

void SlurmConnection::keepPolling()
{
    for (std::unique_lock lock(m_mutex); !m_isClosed;) {
        if (Clock::now() < nextPoll()) {
            m_changed.wait_until(lock, nextPoll());
            continue;
        }
        m_looksAgain = m_looksAgain && m_wanted > m_begun;
        std::ignore = poll(lock);
    }
}

Result<> SlurmConnection::poll(std::unique_lock<std::mutex>& lock)
{
    ++m_begun;
    if (std::exchange(m_rereadsSettings, false))
        m_surveyor.forgetSettings();
    const auto paused =
        std::max(m_pace.pause(), m_begun > 1 ? std::chrono::ceil<Seconds>(std::min<Clock::duration>(
                                                   Clock::now() - m_polledAt, PollInterval::longestBackOff))
                                             : 0s);
    const auto begunAt = Clock::now();
    lock.unlock();
    auto observation = m_surveyor.poll();
    lock.lock();

    m_polledAt = Clock::now();
    m_status.trouble = observation ? "" : observation.error().message();
    m_status.login = m_link->login();
    // Looking for the user's own connection costs the cluster nothing, so it needn't slow down.
    m_pace.failures = observation || m_status.isRefused() ? 0 : m_pace.failures + 1;
    if (observation) {
        const auto took = std::chrono::ceil<std::chrono::milliseconds>(m_polledAt - begunAt);
        observation->longestSilence = 2 * paused + std::chrono::ceil<Seconds>(m_pace.took + took) + 5s;
        // The first also waits for the login, which says nothing of Slurm.
        m_pace.took = m_begun > 1 ? took : 0ms;
        m_status.site = m_surveyor.site();
        m_status.seenAt = wallClock();
    }
    m_news.polls.push_back(std::move(observation));
    ++m_ended;
    m_changed.notify_all();
    return m_status.isConnected() ? Result<>() : fail("{}", m_status.trouble);
}

void SlurmConnection::awaitPoll(std::unique_lock<std::mutex>& lock)
{
    const auto wanted = m_wanted = m_begun + 1;
    m_looksAgain = true;
    m_changed.notify_all();
    m_changed.wait_for(lock, longestWaitForPoll, [&] { return m_ended >= wanted || m_isClosed; });
}

bool SlurmConnection::relays(const Words& words, const ClusterState& state) const
{
    const auto present = status();
    return isSlurmCommand(words)
           && (present.isConnected() || scopeOf(words, state, present.site.user) != CommandScope::Reads);
}

CommandResult SlurmConnection::send(const Words& words, const Caller& caller, const ClusterState& state)
{
    const auto before = status();
    CommandResult transcript;
    if (const auto obstacle = obstacleTo(words, state, before); !obstacle.empty()) {
        transcript.addError(words.front(), {obstacle});
        return transcript;
    }

    const auto input = caller.readInput ? caller.readInput() : std::string();
    const auto reach = scopeOf(words, state, before.site.user);
    const auto confined = before.isUnlocked || reach == CommandScope::Reads
                              ? Result<Words>(words)
                              : confineToOwnJobs(words, before.site.user, *m_link);
    if (!input || !confined) {
        transcript.addError(words.front(), input ? confined.error() : input.error());
        return transcript;
    }

    const auto run = m_link->run(*confined, *input, caller.workDirectory);
    if (run) // Some of scontrol's refusals go to its output.
        transcript = run->status.isSuccess() ? CommandResult{run->output, run->errors}
                                             : CommandResult{{}, run->output + run->errors, false};
    else
        transcript.addError(words.front(), run.error());
    if (!transcript.succeeded && transcript.messages.empty())
        transcript.addError(words.front(), {"it ended with " + run->status.text()});
    if (reach == CommandScope::Reads)
        return transcript;

    const bool isOpen = run ? leavesOutcomeOpen(*run) : m_link->login() == SshLogin::Allowed;
    if (isOpen)
        transcript.addError(
            words.front(),
            {"it is not known whether this took effect, and it won't be sent again; look before you repeat it"});
    std::unique_lock lock(m_mutex);
    if (isOpen || transcript.succeeded)
        m_news.sent.push_back({state.now, before.site.user,
                               withoutExportValues(quotedLine(*confined)) + (isOpen ? " (outcome unknown)" : "")});
    m_rereadsSettings =
        m_rereadsSettings || (words.front() == "scontrol" && abbreviates(words.back(), "reconfigure", 3));
    awaitPoll(lock);
    return transcript;
}

} // namespace toroid
