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
    // Asking umask() would mean changing it for a moment, under other threads.
    const auto status = readFile("/proc/self/status").value_or("");
    if (const auto line = status.find("Umask:\t"); line != std::string::npos)
        environment["SLURM_UMASK"] = status.substr(line + 7, 4);
    return environment;
}

} // namespace

Result<std::unique_ptr<LocalClient>> LocalClient::open(const std::string& path)
{
    return adopt(TRY(openHistory(path)), path);
}

Result<std::unique_ptr<LocalClient>> LocalClient::adopt(Database database, const std::string& path)
{
    if (TRY(backendOf(database)) != BackendKind::Local)
        return fail("{}: it holds an emulated cluster, and no job of that is ever run; choose another file", path);
    auto client = std::make_unique<LocalClient>(std::move(database), Spool::of(path));
    TRY(client->refresh());
    return client;
}

Result<Words> LocalClient::ensureOwner(const std::string& path, const std::string& configPath)
{
    if (Channel::connect(Spool::of(path).path()))
        return Words();
    Words command{TRY(commandLineProgram()), "--db", path};
    if (!configPath.empty())
        command.insert(command.end(), {"--conf", configPath});
    command.insert(command.end(), {"serve", "--detach", "--until-idle"});
    const auto run = TRY(runProgram({.command = command, .environment = ownEnvironment()}, std::chrono::minutes(1)));
    Words messages;
    for (const auto line : splitLines(run.errors)) {
        // Past `serve: warning: `.
        if (const auto colon = line.find(": ", line.find(": ") + 1); colon != std::string_view::npos)
            messages.emplace_back(line.substr(colon + 2));
    }
    // Another window may have been quicker.
    if (!run.status.isSuccess() && !Spool::of(path).isLocked())
        return fail("{}", joined(messages, "\n"));
    return run.status.isSuccess() ? messages : Words();
}

LocalClient::LocalClient(Database database, Spool spool)
    : m_database(std::move(database))
    , m_spool(std::move(spool))
{
}

CommandResult LocalClient::run(const Words& words, const Caller& caller)
{
    m_mayDefer = !words.empty() && words.front() == "sbatch";
    if (const auto settled = m_mayDefer || words.empty() ? Result<>() : settle(); !settled) {
        CommandResult transcript;
        transcript.addError(words.front(), settled.error());
        return transcript;
    }
    auto transcript = Backend::run(words, caller);
    m_mayDefer = false;
    return transcript;
}

Result<> LocalClient::settle()
{
    if (std::exchange(m_awaitsCommit, false) && m_outcome) {
        const auto answer = exchange({.kind = OwnerRequest::Kind::Commit});
        m_outcome = answer ? Result<>() : tl::make_unexpected(answer.error());
        TRY(refresh());
    }
    return m_outcome;
}

Result<> LocalClient::commit()
{
    auto settled = settle();
    m_outcome = {};
    return settled;
}

Result<Reply> LocalClient::execute(const Actor& actor, Command command)
{
    const bool submits = std::holds_alternative<SubmitJob>(command);
    OwnerRequest request{.input = codec::encode(Input{m_state.now, actor, std::move(command)}),
                         .mayDefer = submits && m_mayDefer};
    if (submits && !m_awaitsCommit)
        request.environment = environmentForJobs();
    const auto answer = TRY(ask(request));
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
    return codec::decodeStatistics(TRY(ask({.kind = OwnerRequest::Kind::Statistics})).bytes);
}

Result<> LocalClient::resetStatistics()
{
    TRY(ask({.kind = OwnerRequest::Kind::ResetStatistics}));
    return {};
}

Result<std::string> LocalClient::credentialFor(JobId job, int step)
{
    return TRY(ask({.kind = OwnerRequest::Kind::Credential, .job = job, .step = step})).bytes;
}

Result<> LocalClient::refresh()
{
    // The owner holds the file, and has nothing in it yet that the next sbatch needs.
    if (m_awaitsCommit)
        return {};
    const auto replayAll = [this]() -> Result<> { return m_replay.seek(TRY(recordedSpan(m_database)).until); };
    TRY(m_database.inspect(replayAll));
    m_state = m_replay.state();
    if (reachOwner())
        apply(m_state, {std::max(m_state.now, wallClock()), ClockAdvanced()});
    return {};
}

/// The owner never speaks first, so any news is that it has gone.
bool LocalClient::reachOwner()
{
    if (m_owner && !m_owner->hasNews())
        return true;
    auto owner = Channel::connect(m_spool.path());
    m_owner = owner ? std::optional(std::move(*owner)) : std::nullopt;
    return m_owner.has_value();
}

Result<OwnerAnswer> LocalClient::ask(const OwnerRequest& request)
{
    // Another owner would know nothing of the jobs that are still to be committed.
    if (!m_awaitsCommit && !reachOwner())
        return fail("Unable to contact slurm controller: nothing of yours runs {0}, so it is read-only; start it with "
                    "toroidctl --db {0} serve",
                    m_database.name());
    return exchange(request);
}

Result<OwnerAnswer> LocalClient::exchange(const OwnerRequest& request)
{
    const auto message = m_owner && m_owner->send(encodeRecord(request)) ? m_owner->receive() : fail("");
    if (!message) {
        m_owner.reset();
        return fail("Unable to contact slurm controller: it stopped before it answered, so look whether the command "
                    "has taken effect");
    }
    auto answer = TRY(decodeRecord<OwnerAnswer>(message->bytes));
    if (!answer.error.empty())
        return fail("{}", answer.error);
    return answer;
}

} // namespace toroid
