// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/local_server.h"

#include "backends/local/default_cluster.h"
#include "backends/local/file_identity.h"
#include "backends/local/run_spec.h"
#include "config/slurm_conf.h"
#include "history/codec/codec.h"
#include "history/file/toroid_file.h"
#include "launch/cgroup.h"
#include "launch/credential.h"
#include "slurmtext/time_text.h"

#include <algorithm>
#include <sys/resource.h>
#include <unistd.h>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// A series of submissions is committed once it pauses for submissionPause, or has lasted for maxSubmissionBatchTime.
constexpr auto submissionPause = 20ms;
constexpr auto maxSubmissionBatchTime = 200ms;

/// While the cluster's clock is ahead of the system clock, its time is written to the file this often.
constexpr Seconds clockWriteInterval{5};

Result<std::shared_ptr<const ClusterConfig>> loadRealConfig(const std::string& path, Words& warnings)
{
    const auto loaded = TRY(loadConfig(path));
    warnings.insert(warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
    auto config = std::make_shared<ClusterConfig>(*loaded.config);
    config->execution.isReal = true;
    return config;
}

/// Checks the file or the configuration before a spool is created for it. For a new file it returns the configuration
/// at `configPath`, and otherwise null.
Result<std::shared_ptr<const ClusterConfig>> checkSetup(const LocalServer::Setup& setup, Words& warnings)
{
    if (existsAndIsNotEmpty(setup.path))
        TRY(EmulatedBackend::open(setup.path, BackendKind::Local));
    else if (!setup.configPath.empty())
        return loadRealConfig(setup.configPath, warnings);
    return nullptr;
}

/// Clients may use half of the file descriptors, so that enough are left for starting jobs.
std::size_t maxClients()
{
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur / 2;
}

/// Returns the changes for a file that is a copy. Its running jobs fail, because their processes aren't here. Its
/// waiting jobs are held, because they may have run from the original.
Facts factsForCopiedFile(const ClusterState& state)
{
    Facts facts;
    for (const auto* job : state.jobs.all()) {
        if (job->isPending() && job->hold == Hold::None) {
            facts.emplace_back(JobHeld{job->id, Hold::User});
        } else if (job->isRunning() || job->isSuspended()) {
            facts.emplace_back(RunMeasured{job->id, {.failure = "it ran where this file was copied from"}});
            facts.emplace_back(JobEnded{job->id, JobState::NodeFail});
        }
    }
    return facts;
}

} // namespace

Result<std::unique_ptr<LocalServer>> LocalServer::start(const Setup& setup, Words& warnings)
{
    auto config = TRY(checkSetup(setup, warnings));
    auto spool = Spool::of(setup.path);
    if (spool.path().find(':') != std::string::npos)
        return fail("{}: jobs find srun beside this file, and PATH can't name a place with a colon in it",
                    spool.databasePath());
    TRY(spool.create());
    auto lock = spool.lock();
    if (!lock)
        return spool.isLocked() ? fail("{}: another process runs this cluster already", setup.path)
                                : tl::make_unexpected(lock.error());
    if (!existsAndIsNotEmpty(setup.path)) {
        if (!config) {
            const auto folder = TRY(writeDefaultConfig(spool));
            // Toroid generated this configuration, so its warnings mean nothing to the user.
            Words ignoredWarnings;
            config = TRY(loadRealConfig(folder, ignoredWarnings));
        }
        TRY(EmulatedBackend::create({config, wallClock()}, setup.path));
    }
    std::vector<Descriptor> locks;
    locks.push_back(std::move(*lock));
    locks.push_back(TRY(lockFile(setup.path)));
    auto cluster = TRY(EmulatedBackend::open(spool.databasePath(), BackendKind::Local));
    TRY(createSigningKey(spool));
    TRY(linkCommands(spool));

    const auto& confinement = cluster->state().config->execution.confinement;
    auto cgroups = confinement.usesCgroups ? prepareCgroups() : CgroupParents();
    if (const auto limits = unenforcedLimits(confinement, cgroups); !limits.empty())
        warnings.push_back(fmt::format("these limits are not enforced, as no cgroup can be made for them here: {}",
                                       joined(limits, ", ")));
    auto listener = TRY(Listener::open(spool.path()));
    auto server = std::make_unique<LocalServer>(std::move(spool), std::move(locks), std::move(cluster),
                                                std::move(listener), std::move(cgroups));
    if (const auto lead = server->m_clock.lead(); lead > Seconds())
        warnings.push_back(
            fmt::format("the history is {} ahead of the system clock, which has been set back; jobs run "
                        "as usual, and their times are later by that much until idle time has made it up",
                        formatDuration(lead)));
    TRY(server->adaptStoredState(setup.drivesModes, warnings));
    TRY(server->catchUp(/*force=*/true));
    TRY(server->commit());
    return server;
}

LocalServer::LocalServer(Spool spool, std::vector<Descriptor> locks, std::unique_ptr<EmulatedBackend> cluster,
                         Listener listener, CgroupParents cgroups)
    : m_spool(std::move(spool))
    , m_locks(std::move(locks))
    , m_cluster(std::move(cluster))
    , m_listener(std::move(listener))
    , m_runs(m_spool, std::move(cgroups))
    , m_clock(state().now, {})
{
}

LocalServer::~LocalServer()
{
    unlink(m_spool.file("socket").c_str());
}

/// Makes the stored state fit this server. It handles a copied file, sets drivesModes and reads the nodes' modes.
Result<> LocalServer::adaptStoredState(bool drivesModes, Words& warnings)
{
    Facts facts;
    if (!isOriginalFile(m_spool, TRY(lastChunk()))) {
        TRY(m_runs.discardRuns());
        m_environments.removeAll();
        facts = factsForCopiedFile(state());
        if (!state().index.queue.empty())
            warnings.emplace_back("this file is a copy, so its waiting jobs are held; look at them, and let them run "
                                  "with scontrol release");
    }
    if (state().config->execution.drivesModes != drivesModes) {
        auto config = std::make_shared<ClusterConfig>(*state().config);
        config->execution.drivesModes = drivesModes;
        facts.emplace_back(Configured{.config = config, .changesOnlyNodeAttributes = true});
    }
    return m_cluster->edit([&](Emulator& emulator) {
        for (auto& fact : facts)
            emulator.applyObservation({state().now, std::move(fact)});
        for (auto& fact : m_modes.start(state()))
            emulator.applyObservation({state().now, std::move(fact)});
    });
}

std::vector<int> LocalServer::descriptors() const
{
    std::vector<int> numbers{m_listener.number(), m_modes.descriptor()};
    for (const auto& client : m_clients)
        numbers.push_back(client.channel.number());
    return numbers;
}

Result<> LocalServer::processEvents()
{
    while (auto client = m_listener.accept()) {
        m_clients.push_back({std::move(*client)});
        if (m_clients.size() <= maxClients())
            continue;
        // Drop an idle client. It will reconnect when it next has a request.
        const auto isIdleClient = [](const Client& connectedClient) { return !connectedClient.channel.isReadable(); };
        if (const auto idle = std::ranges::find_if(m_clients, isIdleClient); idle != m_clients.end())
            m_clients.erase(idle);
        break;
    }
    auto result = catchUp(/*force=*/false);
    if (result)
        result = commit();
    answerClients();
    m_environments.removeUnneeded(state());
    return result;
}

bool LocalServer::isIdle() const
{
    const auto mayStart = [&](JobId id) {
        return state().job(id).hold == Hold::None && !state().job(id).dependencies.canNeverBeMet();
    };
    return m_clients.empty() && m_runs.isEmpty() && m_modes.isIdle() && state().index.running.empty()
           && std::ranges::none_of(state().index.queue, mayStart);
}

/// Applies what has happened to jobs and nodes. Unless `force` is set, the file is written only if something has
/// happened or is due.
Result<> LocalServer::catchUp(bool force)
{
    const auto& index = state().index;
    const bool clockMayPause = index.queue.empty() && index.running.empty() && index.suspended.empty()
                               && state().reservations.empty() && state().activity.boots.empty();
    const auto now = std::max(m_clock.read({}, clockMayPause), state().now);
    // Clients read the system clock, so only the file can tell them that the cluster's clock is ahead.
    force = force || (m_clock.lead() > Seconds() && now - state().now >= clockWriteInterval);
    auto events = m_runs.collectChanges(state(), now, m_clock.lead());
    for (auto& fact : m_modes.collectChanges(state()))
        events.push_back({now, std::move(fact)});
    if (!force && events.empty() && now < m_cluster->nextWake().value_or(endOfTime))
        return {};
    return m_cluster->edit([&](Emulator& emulator) {
        for (auto& event : events)
            emulator.applyObservation(std::move(event));
        emulator.catchUp(now);
    });
}

/// Commits the state, and only then starts and stops processes to match it.
Result<> LocalServer::commit()
{
    TRY(m_cluster->commit());
    const auto chunk = TRY(lastChunk());
    if (m_recordedChunk != chunk)
        TRY(recordOriginalFile(m_spool, chunk));
    m_recordedChunk = chunk;
    m_runs.reconcile(state());
    m_modes.reconcile(state());
    return {};
}

Result<std::int64_t> LocalServer::lastChunk()
{
    return TRY(m_cluster->history().integer("SELECT max(chunk) FROM journal")).value_or(0);
}

void LocalServer::answerClients()
{
    for (auto client = m_clients.begin(); client != m_clients.end();)
        client = !client->channel.isReadable() || serveClient(*client) ? std::next(client) : m_clients.erase(client);
}

/// Serves one client for as long as its submissions keep coming, and then commits. Returns false if it disconnected.
bool LocalServer::serveClient(Client& client)
{
    const auto end = std::chrono::steady_clock::now() + maxSubmissionBatchTime;
    bool isConnected = true;
    for (bool expectsMore = true; expectsMore;) {
        const auto message = client.channel.receive();
        isConnected = message.has_value();
        if (isConnected) {
            const auto reply = handleRequest(message->bytes, client);
            isConnected =
                client.channel.send(encodeRecord(reply ? *reply : ServerReply{.error = reply.error().message()}))
                    .has_value();
        }
        expectsMore = isConnected && m_hasUncommittedJobs && std::chrono::steady_clock::now() < end
                      && client.channel.waitReadable(submissionPause);
    }
    if (m_hasUncommittedJobs)
        std::ignore = commitFor(client);
    m_environments.discardDraft();
    return isConnected;
}

/// Commits the state. If that fails and loses jobs that were accepted from the client, the error is also kept for it.
Result<> LocalServer::commitFor(Client& client)
{
    auto committed = m_cluster->commit();
    if (std::exchange(m_hasUncommittedJobs, false) && !committed)
        client.deferredResult = committed;
    // The commands are durable by now, even if starting their jobs fails. The next processEvents() reports such a
    // failure.
    if (committed)
        std::ignore = commit();
    return committed;
}

Result<ServerReply> LocalServer::handleRequest(std::string_view message, Client& client)
{
    const auto request = TRY(decodeRecord<ServerRequest>(message));
    ServerReply reply;
    switch (request.kind) {
    case ServerRequest::Kind::Execute: return execute(request, client);
    case ServerRequest::Kind::Commit:
        std::ignore = commitFor(client);
        TRY(std::exchange(client.deferredResult, {}));
        break;
    case ServerRequest::Kind::Credential: {
        const auto credential = TRY(stepCredentialFor(request.job, request.step, state()));
        reply.bytes = TRY(sign(credential, m_spool));
        break;
    }
    case ServerRequest::Kind::Statistics: reply.bytes = codec::encode(TRY(m_cluster->statistics())); break;
    case ServerRequest::Kind::ResetStatistics: TRY(m_cluster->resetStatistics()); TRY(commitFor(client));
    }
    return reply;
}

Result<ServerReply> LocalServer::execute(const ServerRequest& request, Client& client)
{
    const auto input = TRY(codec::decodeInput(request.input));
    if (!request.environment.empty())
        client.environment = request.environment;
    const auto* submission = std::get_if<SubmitJob>(&input.command);
    // Write the environment first: if the disk is full, an accepted job can't be taken back.
    if (submission != nullptr)
        TRY(m_environments.writeDraft(client.environment, *submission->request));
    if (!m_hasUncommittedJobs)
        TRY(catchUp(/*force=*/true));
    const auto reply = m_cluster->execute(input.actor, input.command);
    if (reply && reply->submitted)
        m_environments.keepDraftFor(reply->submitted.value_or(0));
    if (request.mayDefer && reply)
        m_hasUncommittedJobs = true;
    else
        TRY(commitFor(client));
    if (!reply)
        return tl::make_unexpected(reply.error());
    if (const auto* signal = std::get_if<SignalJobs>(&input.command))
        m_runs.signal(*signal, state());
    return ServerReply{.submitted = reply->submitted.value_or(0),
                       .step = reply->step.value_or(-1),
                       .reservation = reply->reservation,
                       .isDeferred = m_hasUncommittedJobs};
}

} // namespace toroid
