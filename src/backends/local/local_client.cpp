// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/local_client.h"

#include "history/codec/codec.h"
#include "history/file/toroid_file.h"
#include "launch/process.h"

#include <filesystem>

namespace toroid {
namespace {

Environment environmentForJobs()
{
    auto environment = ownEnvironment();
    std::error_code ignored;
    environment["PWD"] = std::filesystem::current_path(ignored);
    // Read the umask from /proc, because umask() would change it for a moment, which affects other threads.
    const auto status = readFile("/proc/self/status").value_or("");
    constexpr std::string_view umaskLabel = "Umask:\t";
    constexpr std::size_t umaskDigits = 4;
    if (const auto line = status.find(umaskLabel); line != std::string::npos)
        environment["SLURM_UMASK"] = status.substr(line + umaskLabel.size(), umaskDigits);
    return environment;
}

} // namespace

Result<std::unique_ptr<LocalClient>> LocalClient::open(const std::string& path)
{
    return adopt(TRY(openHistory(path)), path);
}

Result<std::unique_ptr<LocalClient>> LocalClient::adopt(Database database, const std::string& path)
{
    if (TRY(readBackendKind(database)) != BackendKind::Local)
        return fail("{}: it holds an emulated cluster, and no job of that is ever run; choose another file", path);
    auto client = std::make_unique<LocalClient>(std::move(database), Spool::of(path));
    TRY(client->refresh());
    return client;
}

Result<Words> LocalClient::ensureServer(const std::string& path, const std::string& configPath)
{
    if (Channel::connect(Spool::of(path).path()))
        return Words();
    Words command{TRY(toroidctlProgram()), "--db", path};
    if (!configPath.empty())
        command.insert(command.end(), {"--conf", configPath});
    command.insert(command.end(), {"serve", "--detach", "--until-idle", "--startup-report"});
    const auto run = TRY(runProgram({.command = command, .environment = ownEnvironment()}, std::chrono::minutes(1)));
    const auto report = decodeRecord<StartupReport>(run.output).value_or(StartupReport{.error = errorTextOf(run)});
    if (run.status.isSuccess())
        return report.warnings;
    // Another window may have started a server first.
    if (Spool::of(path).isLocked())
        return Words();
    return fail("{}", report.error.empty() ? errorTextOf(run) : report.error);
}

LocalClient::LocalClient(Database database, Spool spool)
    : m_database(std::move(database))
    , m_spool(std::move(spool))
{
}

CommandResult LocalClient::run(const Words& words, const Caller& caller)
{
    m_mayDeferCommit = !words.empty() && words.front() == "sbatch";
    if (const auto settled = m_mayDeferCommit || words.empty() ? Result<>() : settle(); !settled) {
        CommandResult result;
        result.addError(words.front(), settled.error());
        return result;
    }
    auto result = Backend::run(words, caller);
    m_mayDeferCommit = false;
    return result;
}

Result<> LocalClient::settle()
{
    if (std::exchange(m_awaitsCommit, false) && m_deferredResult) {
        const auto answer = sendOnOpenConnection({.kind = ServerRequest::Kind::Commit});
        m_deferredResult = answer ? Result<>() : tl::make_unexpected(answer.error());
        TRY(refresh());
    }
    return m_deferredResult;
}

Result<> LocalClient::commit()
{
    auto settled = settle();
    m_deferredResult = {};
    return settled;
}

Result<Reply> LocalClient::execute(const Actor& actor, Command command)
{
    const bool submits = std::holds_alternative<SubmitJob>(command);
    ServerRequest request{.input = codec::encode(TimedCommand{m_state.now, actor, std::move(command)}),
                          .mayDefer = submits && m_mayDeferCommit};
    const bool isFirstJobOfCommit = submits && !m_awaitsCommit;
    if (isFirstJobOfCommit)
        request.environment = environmentForJobs();
    const auto answer = TRY(sendRequest(request));
    m_awaitsCommit = m_awaitsCommit || answer.isDeferred;
    TRY(refresh());
    Reply reply{.reservation = answer.reservation};
    if (answer.submitted > 0)
        reply.submitted = answer.submitted;
    if (answer.step >= 0)
        reply.step = answer.step;
    return reply;
}

Result<> LocalClient::advance(Seconds /*duration*/)
{
    return fail("this cluster's jobs really run, so its clock is the real one");
}

Result<Statistics> LocalClient::statistics()
{
    return codec::decodeStatistics(TRY(sendRequest({.kind = ServerRequest::Kind::Statistics})).bytes);
}

Result<> LocalClient::resetStatistics()
{
    TRY(sendRequest({.kind = ServerRequest::Kind::ResetStatistics}));
    return {};
}

Result<std::string> LocalClient::credentialFor(JobId job, int step)
{
    return TRY(sendRequest({.kind = ServerRequest::Kind::Credential, .job = job, .step = step})).bytes;
}

Result<> LocalClient::refresh()
{
    // The server hasn't committed the last jobs yet, so the file has nothing new for the next sbatch.
    if (m_awaitsCommit)
        return {};
    const auto replayAll = [this]() -> Result<> { return m_replay.seek(TRY(recordedSpan(m_database)).until); };
    TRY(m_database.inspect(replayAll));
    m_state = m_replay.state();
    if (connectToServer())
        apply(m_state, {std::max(m_state.now, wallClock()), ClockAdvanced()});
    return {};
}

/// Connects if needed. The server only sends replies, so an idle connection that is readable has been closed.
bool LocalClient::connectToServer()
{
    if (m_server && !m_server->isReadable())
        return true;
    auto server = Channel::connect(m_spool.path());
    m_server = server ? std::optional(std::move(*server)) : std::nullopt;
    return m_server.has_value();
}

Result<ServerReply> LocalClient::sendRequest(const ServerRequest& request)
{
    // Don't reconnect while jobs are uncommitted, because a new server wouldn't know them.
    if (!m_awaitsCommit && !connectToServer())
        return fail("Unable to contact slurm controller: nothing of yours runs {0}, so it is read-only; start it with "
                    "toroidctl --db {0} serve",
                    m_database.name());
    return sendOnOpenConnection(request);
}

Result<ServerReply> LocalClient::sendOnOpenConnection(const ServerRequest& request)
{
    const auto message = m_server && m_server->send(encodeRecord(request)) ? m_server->receive() : fail("");
    if (!message) {
        m_server.reset();
        return fail("Unable to contact slurm controller: it stopped before it answered, so look whether the command "
                    "has taken effect");
    }
    auto answer = TRY(decodeRecord<ServerReply>(message->bytes));
    if (!answer.error.empty())
        return fail("{}", answer.error);
    return answer;
}

} // namespace toroid
