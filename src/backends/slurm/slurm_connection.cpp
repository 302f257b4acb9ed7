// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/slurm_connection.h"

#include "backends/backend.h"
#include "backends/slurm/own_jobs.h"
#include "base/shell_words.h"
#include "history/file/export_values.h"

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// Polling pauses while this many results wait to be collected, which bounds memory use.
constexpr std::size_t maxUncollectedPolls = 2;
constexpr auto followUpPollDelay = 2s;
constexpr auto pollWaitTimeout = 10s;

/// Returns true if the failure suggests that slurmctld may have acted but its reply was lost.
bool mayHaveTakenEffect(const ProgramRun& run)
{
    constexpr std::array lostReplyMessages{
        "Socket timed out",        "Zero Bytes were transmitted", "Unexpected message received",
        "Message receive failure", "(receive failure)",           "Connection reset by peer"};
    // A shell exits with 128 plus the signal for a killed command, and ssh with 255 if it loses the connection.
    const bool wasCutOff = run.status.code > 128;
    return wasCutOff || (!run.status.isSuccess() && std::ranges::any_of(lostReplyMessages, [&](const char* message) {
               return run.errors.find(message) != std::string::npos;
           }));
}

/// Reads the new job's id or the new reservation's name from what Slurm printed.
Reply replyInOutput(const Words& words, std::string_view output)
{
    constexpr std::string_view jobPrefix = "Submitted batch job ";
    constexpr std::string_view reservationPrefix = "Reservation created: ";
    Reply reply;
    for (auto line : splitLines(output)) {
        if (words.front() == "sbatch") {
            // With --parsable there is no prefix. A cluster's name may follow the id, after a space or a semicolon.
            line.remove_prefix(line.starts_with(jobPrefix) ? jobPrefix.size() : 0);
            if (const auto job = parseJobReference(line.substr(0, line.find_first_of(" ;"))))
                reply.submitted = job->id;
        } else if (words.front() == "scontrol" && line.starts_with(reservationPrefix)) {
            reply.reservation = line.substr(reservationPrefix.size());
        }
    }
    return reply;
}

CommandResult commandFailure(const Words& words, const Error& error)
{
    CommandResult result;
    result.addError(words.front(), error);
    return result;
}

CommandResult resultOfRun(const Words& words, const ProgramRun& run)
{
    if (run.status.isSuccess())
        return {.output = run.output, .messages = run.errors, .reply = replyInOutput(words, run.output)};
    // scontrol prints some of its errors on standard output.
    const auto text = run.output + run.errors;
    if (text.empty())
        return commandFailure(words, {"it ended with " + run.status.text()});
    return {.messages = text, .succeeded = false, .error = Error{std::string(trimmed(text))}};
}

} // namespace

Result<std::shared_ptr<SlurmConnection>> SlurmConnection::open(std::shared_ptr<SlurmLink> link, Seconds interval,
                                                               std::optional<Time> recordedUntil)
{
    auto connection = std::make_shared<SlurmConnection>(std::move(link), interval, recordedUntil);
    {
        std::unique_lock lock(connection->m_mutex);
        TRY(connection->poll(lock));
    }
    connection->m_pollThread = std::thread(&SlurmConnection::keepPolling, connection.get());
    return connection;
}

SlurmConnection::SlurmConnection(std::shared_ptr<SlurmLink> link, Seconds interval, std::optional<Time> recordedUntil)
    : m_link(std::move(link))
    , m_poller(*m_link, recordedUntil)
    , m_status{.host = m_link->address().host, .commandFolder = m_link->address().commandFolder, .interval = interval}
    , m_interval{.interval = interval}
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
    if (m_pollThread.joinable())
        m_pollThread.join();
}

SlurmStatus SlurmConnection::status() const
{
    const std::scoped_lock lock(m_mutex);
    auto status = m_status;
    status.pause = m_interval.pause();
    return status;
}

bool SlurmConnection::hasUpdates() const
{
    const std::scoped_lock lock(m_mutex);
    return !m_pendingUpdates.polls.empty() || !m_pendingUpdates.sent.empty();
}

SlurmConnection::PendingUpdates SlurmConnection::takeUpdates()
{
    const std::scoped_lock lock(m_mutex);
    m_changed.notify_all();
    return std::exchange(m_pendingUpdates, {});
}

void SlurmConnection::setHidden(bool isHidden)
{
    const std::scoped_lock lock(m_mutex);
    m_interval.isHidden = isHidden;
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
    m_requestedPoll = m_pollsStarted + 1;
    m_changed.notify_all();
}

SlurmConnection::Clock::time_point SlurmConnection::nextPoll() const
{
    const bool isDueAtOnce = m_requestedPoll > m_pollsStarted;
    if (isDueAtOnce)
        return {};
    const bool isBackingOff = m_interval.pause() != m_interval.interval;
    const auto pause =
        m_needsFollowUpPoll && !isBackingOff ? std::min(followUpPollDelay, m_interval.interval) : m_interval.pause();
    // The hour stands for "not until takeUpdates() wakes the polling thread".
    return m_pendingUpdates.polls.size() < maxUncollectedPolls ? m_polledAt + pause : Clock::now() + 1h;
}

void SlurmConnection::keepPolling()
{
    for (std::unique_lock lock(m_mutex); !m_isClosed;) {
        if (Clock::now() < nextPoll()) {
            m_changed.wait_until(lock, nextPoll());
            continue;
        }
        // A poll that wasn't requested serves as the follow-up.
        m_needsFollowUpPoll = m_needsFollowUpPoll && m_requestedPoll > m_pollsStarted;
        std::ignore = poll(lock);
    }
}

Result<> SlurmConnection::poll(std::unique_lock<std::mutex>& lock)
{
    ++m_pollsStarted;
    if (std::exchange(m_rereadsSettings, false))
        m_poller.rereadSettings();
    // The pause before this poll is longer than planned if the results weren't collected in time.
    const auto previousPause =
        std::max(m_interval.pause(), m_pollsStarted > 1 ? std::chrono::ceil<Seconds>(std::min<Clock::duration>(
                                                              Clock::now() - m_polledAt, PollInterval::maxBackOff))
                                                        : 0s);
    const auto startedAt = Clock::now();
    lock.unlock();
    auto observation = m_poller.poll();
    lock.lock();

    m_polledAt = Clock::now();
    m_status.pollError = observation ? "" : observation.error().message();
    m_status.login = m_link->loginState();
    // After a refused login a poll only looks for a shared connection that the user has opened with `ssh -M`. That
    // costs the cluster nothing, so don't back off.
    m_interval.failures = observation || m_status.isRefused() ? 0 : m_interval.failures + 1;
    if (observation) {
        const auto pollDuration = std::chrono::ceil<std::chrono::milliseconds>(m_polledAt - startedAt);
        // The longest expected gap between polls is twice the pause, plus the durations of both polls, plus a margin.
        observation->maxPollGap = 2 * previousPause + std::chrono::ceil<Seconds>(m_interval.took + pollDuration) + 5s;
        // Ignore the first poll's duration, because it includes the login.
        m_interval.took = m_pollsStarted > 1 ? pollDuration : 0ms;
        m_status.site = m_poller.site();
        m_status.lastPollAt = wallClock();
    }
    m_pendingUpdates.polls.push_back(std::move(observation));
    ++m_pollsFinished;
    m_changed.notify_all();
    return m_status.isConnected() ? Result<>() : fail("{}", m_status.pollError);
}

void SlurmConnection::awaitPoll(std::unique_lock<std::mutex>& lock)
{
    const auto awaitedPoll = m_requestedPoll = m_pollsStarted + 1;
    m_needsFollowUpPoll = true;
    m_changed.notify_all();
    m_changed.wait_for(lock, pollWaitTimeout, [&] { return m_pollsFinished >= awaitedPoll || m_isClosed; });
}

bool SlurmConnection::shouldSend(const Words& words) const
{
    return isSlurmCommand(words) && (status().isConnected() || !isReadOnlyCommand(words));
}

CommandResult SlurmConnection::send(const Words& words, const Caller& caller, const ClusterState& state)
{
    const auto statusBeforeSend = status();
    const auto judgement = judgeCommand(words, state, statusBeforeSend);
    if (!judgement.obstacle.empty())
        return commandFailure(words, {judgement.obstacle});

    const bool isReadOnly = judgement.scope == CommandScope::Reads;
    const auto input = caller.readInput ? caller.readInput() : std::string();
    const auto commandToSend = statusBeforeSend.isUnlocked || isReadOnly
                                   ? Result<Words>(words)
                                   : confineToOwnJobs(words, statusBeforeSend.site.user, *m_link);
    if (!input || !commandToSend)
        return commandFailure(words, input ? commandToSend.error() : input.error());

    const auto run = m_link->run(*commandToSend, *input, caller.workDirectory);
    auto result = run ? resultOfRun(words, *run) : commandFailure(words, run.error());
    if (isReadOnly)
        return result;

    // If the link failed, the command may still have arrived, unless the login was refused.
    const bool isOutcomeUnknown = run ? mayHaveTakenEffect(*run) : m_link->loginState() == SshLogin::Allowed;
    if (isOutcomeUnknown) {
        const std::string warning =
            "it is not known whether this took effect, and it won't be sent again; look before you repeat it";
        const auto cause = result.error.value_or(Error()).message();
        result.addError(words.front(), {warning});
        result.error = Error{cause + '\n' + warning};
    }
    std::unique_lock lock(m_mutex);
    if (isOutcomeUnknown || result.succeeded)
        m_pendingUpdates.sent.push_back(
            {state.now, statusBeforeSend.site.user,
             withoutExportValues(quotedLine(*commandToSend)) + (isOutcomeUnknown ? " (outcome unknown)" : "")});
    m_rereadsSettings = m_rereadsSettings || words.front() == "sacctmgr"
                        || (words.front() == "scontrol" && abbreviates(words.back(), "reconfigure", 3));
    awaitPoll(lock);
    return result;
}

} // namespace toroid
