// SPDX-License-Identifier: GPL-3.0-only
#include "backends/local/local_owner.h"

#include "backends/local/home.h"
#include "backends/local/run_orders.h"
#include "config/slurm_conf.h"
#include "history/codec/codec.h"
#include "history/file/export_values.h"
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

/// A stream of submissions is committed when it pauses for this long, or has kept all else waiting for that long.
constexpr auto pauseInStream = 20ms;
constexpr auto longestStream = 200ms;

constexpr Seconds clockNoteInterval{5};

constexpr std::string_view environmentDraft = "environment-new";

Result<std::shared_ptr<const ClusterConfig>> realConfigIn(const std::string& path, Words& warnings)
{
    const auto loaded = TRY(loadConfig(path));
    warnings.insert(warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
    auto config = std::make_shared<ClusterConfig>(*loaded.config);
    config->execution.isReal = true;
    return config;
}

/// All that can refuse a file or a configuration, before a spool is made for it.
Result<std::shared_ptr<const ClusterConfig>> checkSetup(const LocalOwner::Setup& setup, Words& warnings)
{
    if (holdsData(setup.path))
        TRY(EmulatedBackend::open(setup.path, BackendKind::Local));
    else if (!setup.configPath.empty())
        return realConfigIn(setup.configPath, warnings);
    return nullptr;
}

/// Half of the descriptors are kept for the jobs' sake.
std::size_t mostClients()
{
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur / 2;
}

/// A file that has come from elsewhere: its running jobs aren't here, and its waiting ones may have run there.
Facts factsOfArrival(const ClusterState& state)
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

Result<std::unique_ptr<LocalOwner>> LocalOwner::start(const Setup& setup, Words& warnings)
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
    if (!holdsData(setup.path)) {
        if (!config) {
            const auto folder = TRY(describeThisComputer(spool));
            // Its few settings are Toroid's own choice, so nobody needs telling about them.
            Words unheard;
            config = TRY(realConfigIn(folder, unheard));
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
    auto cgroups = confinement.usesCgroups ? prepareCgroups() : CgroupHomes();
    if (const auto limits = unenforcedLimits(confinement, cgroups); !limits.empty())
        warnings.push_back(fmt::format("these limits are not enforced, as no cgroup can be made for them here: {}",
                                       joined(limits, ", ")));
    auto listener = TRY(Listener::open(spool.path()));
    auto owner = std::make_unique<LocalOwner>(std::move(spool), std::move(locks), std::move(cluster),
                                              std::move(listener), std::move(cgroups));
    if (const auto lead = owner->m_clock.lead(); lead > Seconds())
        warnings.push_back(
            fmt::format("the history is {} ahead of the system clock, which has been set back; jobs run "
                        "as usual, and their times are later by that much until idle time has made it up",
                        formatDuration(lead)));
    TRY(owner->adopt(setup.drivesModes, warnings));
    TRY(owner->catchUp(true));
    TRY(owner->commit());
    return owner;
}

LocalOwner::LocalOwner(Spool spool, std::vector<Descriptor> locks, std::unique_ptr<EmulatedBackend> cluster,
                       Listener listener, CgroupHomes cgroups)
    : m_spool(std::move(spool))
    , m_locks(std::move(locks))
    , m_cluster(std::move(cluster))
    , m_listener(std::move(listener))
    , m_runs(m_spool, std::move(cgroups))
    , m_clock(state().now, {})
{
}

LocalOwner::~LocalOwner()
{
    unlink(m_spool.file("socket").c_str());
}

Result<> LocalOwner::adopt(bool drivesModes, Words& warnings)
{
    Facts facts;
    if (!isOriginalFile(m_spool, TRY(lastChunk()))) {
        TRY(m_runs.disown());
        for (const auto id : m_spool.numbered(environmentPrefix))
            unlink(m_spool.file(environmentFileOf(id)).c_str());
        facts = factsOfArrival(state());
        if (!state().index.queue.empty())
            warnings.emplace_back("this file is a copy, so its waiting jobs are held; look at them, and let them run "
                                  "with scontrol release");
    }
    if (state().config->execution.drivesModes != drivesModes) {
        auto config = std::make_shared<ClusterConfig>(*state().config);
        config->execution.drivesModes = drivesModes;
        facts.emplace_back(Configured{config, true});
    }
    return m_cluster->edit([&](Emulator& emulator) {
        for (auto& fact : facts)
            emulator.applyObservation({state().now, std::move(fact)});
        for (auto& fact : m_modes.start(state()))
            emulator.applyObservation({state().now, std::move(fact)});
    });
}

std::vector<int> LocalOwner::descriptors() const
{
    std::vector<int> numbers{m_listener.number(), m_modes.descriptor()};
    for (const auto& client : m_clients)
        numbers.push_back(client.channel.number());
    return numbers;
}

Result<> LocalOwner::work()
{
    while (auto client = m_listener.accept()) {
        m_clients.push_back({std::move(*client)});
        if (m_clients.size() <= mostClients())
            continue;
        // A client that loses its line while it asks nothing just connects again.
        const auto isQuiet = [](const Client& known) { return !known.channel.hasNews(); };
        if (const auto quiet = std::ranges::find_if(m_clients, isQuiet); quiet != m_clients.end())
            m_clients.erase(quiet);
        break;
    }
    auto done = catchUp(false);
    if (done)
        done = commit();
    answerClients();
    if (std::chrono::steady_clock::now() >= m_nextTidying)
        forgetEnvironments();
    return done;
}

bool LocalOwner::isIdle() const
{
    const auto mayStart = [&](JobId id) {
        return state().job(id).hold == Hold::None && !state().job(id).dependencies.canNeverBeMet();
    };
    return m_clients.empty() && m_runs.isEmpty() && m_modes.isIdle() && state().index.running.empty()
           && std::ranges::none_of(state().index.queue, mayStart);
}

/// While nothing happens, the file is left alone.
Result<> LocalOwner::catchUp(bool evenIfQuiet)
{
    const auto& index = state().index;
    const bool timesNothing = index.queue.empty() && index.running.empty() && index.suspended.empty()
                              && state().reservations.empty() && state().activity.boots.empty();
    const auto now = std::max(m_clock.read({}, timesNothing), state().now);
    // Clients add the system's time to what the file says, so they learn of a clock that is ahead only from the file.
    evenIfQuiet = evenIfQuiet || (m_clock.lead() > Seconds() && now - state().now >= clockNoteInterval);
    auto events = m_runs.news(state(), now, m_clock.lead());
    for (auto& fact : m_modes.news(state()))
        events.push_back({now, std::move(fact)});
    if (!evenIfQuiet && events.empty() && now < m_cluster->nextWake().value_or(endOfTime))
        return {};
    return m_cluster->edit([&](Emulator& emulator) {
        for (auto& event : events)
            emulator.applyObservation(std::move(event));
        emulator.catchUp(now);
    });
}

Result<> LocalOwner::commit()
{
    TRY(m_cluster->commit());
    const auto chunk = TRY(lastChunk());
    if (m_notedChunk != chunk)
        TRY(noteOriginalFile(m_spool, chunk));
    m_notedChunk = chunk;
    m_runs.follow(state());
    m_modes.follow(state());
    return {};
}

Result<std::int64_t> LocalOwner::lastChunk()
{
    return TRY(m_cluster->history().integer("SELECT max(chunk) FROM journal")).value_or(0);
}

void LocalOwner::answerClients()
{
    for (auto client = m_clients.begin(); client != m_clients.end();)
        client = !client->channel.hasNews() || serve(*client) ? std::next(client) : m_clients.erase(client);
}

/// Stays with a client while its submissions keep coming, and leaves nothing uncommitted. False if it has gone.
bool LocalOwner::serve(Client& client)
{
    const auto end = std::chrono::steady_clock::now() + longestStream;
    bool isThere = true;
    for (bool goesOn = true; goesOn;) {
        const auto message = client.channel.receive();
        isThere = message.has_value();
        if (isThere) {
            const auto reply = answer(message->bytes, client);
            isThere = client.channel.send(encodeRecord(reply ? *reply : OwnerAnswer{.error = reply.error().message()}))
                          .has_value();
        }
        goesOn = isThere && m_isDeferring && std::chrono::steady_clock::now() < end
                 && client.channel.awaitNews(pauseInStream);
    }
    if (m_isDeferring)
        std::ignore = commitFor(client);
    if (std::exchange(m_draftedEnvironment, std::nullopt))
        unlink(m_spool.file(environmentDraft).c_str());
    return isThere;
}

Result<> LocalOwner::commitFor(Client& client)
{
    auto committed = m_cluster->commit();
    if (std::exchange(m_isDeferring, false) && !committed)
        client.outcome = committed;
    // The commands have taken effect, whatever becomes of this. work() reports it.
    if (committed)
        std::ignore = commit();
    return committed;
}

Result<OwnerAnswer> LocalOwner::answer(std::string_view message, Client& client)
{
    const auto request = TRY(decodeRecord<OwnerRequest>(message));
    OwnerAnswer reply;
    switch (request.kind) {
    case OwnerRequest::Kind::Execute: return execute(request, client);
    case OwnerRequest::Kind::Commit:
        std::ignore = commitFor(client);
        TRY(std::exchange(client.outcome, {}));
        break;
    case OwnerRequest::Kind::Credential: reply.bytes = TRY(credentialFor(request.job, request.step)); break;
    case OwnerRequest::Kind::Statistics: reply.bytes = codec::encode(TRY(m_cluster->statistics())); break;
    case OwnerRequest::Kind::ResetStatistics: TRY(m_cluster->resetStatistics()); TRY(commitFor(client));
    }
    return reply;
}

Result<OwnerAnswer> LocalOwner::execute(const OwnerRequest& request, Client& client)
{
    const auto input = TRY(codec::decodeInput(request.input));
    if (!request.environment.empty())
        client.environment = request.environment;
    const auto* submission = std::get_if<SubmitJob>(&input.command);
    client.environment.erase(exportListVariable);
    if (submission != nullptr && hasExportValues(*submission->request))
        client.environment[exportListVariable] = submission->request->exports;
    // Before the job is accepted, which can't be taken back if the disk is full.
    if (submission != nullptr && m_draftedEnvironment != client.environment) {
        TRY(m_spool.write(environmentDraft, client.environment));
        m_draftedEnvironment = client.environment;
    }
    if (!m_isDeferring)
        TRY(catchUp(true));
    const auto reply = m_cluster->execute(input.actor, input.command);
    if (reply && reply->submitted) {
        // A job whose commit failed may have left one.
        const auto own = m_spool.file(environmentFileOf(reply->submitted.value_or(0)));
        unlink(own.c_str());
        if (link(m_spool.file(environmentDraft).c_str(), own.c_str()) != 0)
            std::ignore = replaceFile(own, encodeRecord(client.environment));
    }
    if (request.mayDefer && reply)
        m_isDeferring = true;
    else
        TRY(commitFor(client));
    if (!reply)
        return tl::make_unexpected(reply.error());
    if (const auto* signal = std::get_if<SignalJobs>(&input.command))
        m_runs.signal(*signal, state());
    return OwnerAnswer{.submitted = reply->submitted.value_or(0),
                       .step = reply->step.value_or(-1),
                       .reservation = reply->reservation,
                       .isDeferred = m_isDeferring};
}

Result<std::string> LocalOwner::credentialFor(JobId id, int number) const
{
    const auto* job = state().jobs.find(id);
    const auto steps = job != nullptr ? std::span(job->steps) : std::span<const Step>();
    const auto step = std::ranges::find(steps, number, &Step::number);
    if (job == nullptr || step == steps.end() || step->state != JobState::Running)
        return fail("Job/step already completing or completed");
    StepCredential credential{
        .run = job->startNumber, .step = number, .tasksPerNode = step->tasksPerNode, .tasks = step->tasks};
    for (const int node : TRY(parsePlaces(step->nodeList, *state().config)).nodes)
        credential.nodes.push_back(state().config->nodes[node].name);
    for (const auto& grant : step->grants) {
        for (const int window : grant.windows)
            credential.windows.push_back(fmt::format("{}:{}:{}", grant.node, grant.adapter, window));
    }
    return sign(credential, m_spool);
}

/// They may hold secrets, so none is kept longer than its job needs it.
void LocalOwner::forgetEnvironments()
{
    m_nextTidying = std::chrono::steady_clock::now() + Seconds(5);
    for (const auto id : m_spool.numbered(environmentPrefix)) {
        if (std::ranges::all_of(state().jobsNamed({static_cast<JobId>(id)}), &Job::isFinished))
            unlink(m_spool.file(environmentFileOf(id)).c_str());
    }
}

} // namespace toroid
