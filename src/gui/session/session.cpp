// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/session.h"

#include "backends/slurm/slurm_connection.h"
#include "base/cancellation.h"
#include "cluster/tracked_resources.h"
#include "commands/dry_run.h"
#include "config/slurm_conf.h"
#include "gui/session/timeline.h"
#include "gui/session/wording.h"

#include <QFileInfo>

namespace toroid {
namespace {

using namespace std::chrono_literals;

/// Returns true if the command makes a change that the user may want to save. `advance` doesn't count, because playback
/// also moves the clock.
bool changesCluster(const Words& words)
{
    const bool isScontrolChange = words.front() == "scontrol" && !contains(words, "show");
    const bool isLayoutUndo = words.front() == "layout" && contains(words, "undo");
    const Words changingCommands{"sbatch", "srun", "salloc", "scancel", "poe", "runjob", "prune"};
    const bool isAccountingChange =
        words.front() == "sacctmgr" && std::ranges::any_of(words, [](const std::string& word) {
            return contains({"add", "create", "modify", "update", "delete", "remove", "load"}, word);
        });
    return words.back() != "--help" && !contains(words, "--test-only")
           && (isScontrolChange || isAccountingChange || isLayoutUndo || contains(changingCommands, words.front()));
}

} // namespace

Session::Session(std::unique_ptr<Timeline> timeline, Caller caller, QObject* parent)
    : QObject(parent)
    , m_timeline(std::move(timeline))
    , m_caller(std::move(caller))
{
    m_worker.setMaxThreadCount(1);
    m_slurmCommandThread.setMaxThreadCount(1);
    m_playTimer.setInterval(100ms);
    connect(&m_playTimer, &QTimer::timeout, this, &Session::playStep);
    // Another process's change goes to SQLite's write-ahead log first, and may not reach the main file for a long time,
    // so both are watched. The log is written shortly before the commit is visible, so wait before refreshing.
    m_writeAheadLogTimer.setSingleShot(true);
    m_writeAheadLogTimer.setInterval(500ms);
    connect(&m_writeAheadLogTimer, &QTimer::timeout, this, &Session::refresh);
    connect(&m_fileWatcher, &QFileSystemWatcher::fileChanged, this, [this](const QString& path) {
        if (path.toStdString() == m_snapshot->path)
            refresh();
        else
            m_writeAheadLogTimer.start();
    });
    connect(&m_refreshTimer, &QTimer::timeout, this, &Session::refreshIfNeeded);
    m_backgroundTimer.setInterval(2s);
    connect(&m_backgroundTimer, &QTimer::timeout, this, &Session::refreshBackgroundClusters);
    publish(m_timeline->snapshot());
}

Session::~Session()
{
    m_stopOnClose.request_stop();
    for (const auto& cluster : m_clusters) {
        if (const auto connection = cluster.snapshot->connection.lock())
            connection->close();
    }
    m_slurmCommandThread.waitForDone();
    m_worker.waitForDone();
    // Only the clock's position can still be uncommitted, so a failure loses no work.
    std::ignore = m_timeline->present().commit();
}

void Session::actAs(Actor actor)
{
    m_caller.actor = std::move(actor);
    emit actorChanged();
}

void Session::request(std::function<Continuation()> work)
{
    ++m_pendingRequests;
    m_worker.start([this, work = std::move(work)] {
        const CancellationScope scope(m_stopOnClose.get_token());
        QMetaObject::invokeMethod(
            this,
            [this, continuation = work()] {
                continuation();
                --m_pendingRequests;
            },
            Qt::QueuedConnection);
    });
}

void Session::changeAndPublish(std::function<Result<>()> work, std::function<void(bool)> onFinished)
{
    request([this, work = std::move(work), onFinished = std::move(onFinished)]() -> Continuation {
        const auto result = work();
        return [this, onFinished, result, snapshot = m_timeline->snapshot()] {
            publish(snapshot);
            if (onFinished)
                onFinished(result.has_value());
            if (!result)
                emit failed(toQString(result.error().message()));
        };
    });
}

template <class T>
void Session::query(std::function<Result<T>()> work, QObject* context, std::function<void(T)> done)
{
    request([this, work = std::move(work), context = QPointer(context), done = std::move(done)]() -> Continuation {
        return [this, context, done, result = work()] {
            if (!result)
                emit failed(toQString(result.error().message()));
            if (context)
                done(result.value_or(T()));
        };
    });
}

void Session::publish(SnapshotPtr snapshot)
{
    const bool pathChanged = !m_snapshot || m_snapshot->path != snapshot->path;
    const auto previousLiveStatus = m_snapshot ? m_snapshot->live : std::nullopt;
    m_snapshot = shownEntry().snapshot = std::move(snapshot);
    if (pathChanged && !m_fileWatcher.files().isEmpty())
        m_fileWatcher.removePaths(m_fileWatcher.files());
    if (const auto path = toQString(m_snapshot->path); pathChanged && !path.isEmpty()) {
        m_fileWatcher.addPath(path);
        if (const auto log = QFileInfo(path).canonicalFilePath() + QStringLiteral("-wal"); QFileInfo::exists(log))
            m_fileWatcher.addPath(log);
    }
    if (!m_snapshot->present.config->execution.isReal && !isLive())
        m_refreshTimer.stop();
    else if (!m_refreshTimer.isActive() || isLive() != previousLiveStatus.has_value())
        m_refreshTimer.start(isLive() ? 250ms : 1000ms);
    updateLiveAccess(previousLiveStatus);
    emit snapshotChanged();
}

void Session::refreshIfNeeded()
{
    // A live Slurm cluster is still recorded while the user views its past.
    const auto connection = m_snapshot->connection.lock();
    if (!m_isRefreshing && (connection ? connection->hasUpdates() : !m_snapshot->isReplay))
        refresh();
}

void Session::refresh()
{
    m_isRefreshing = true;
    // After a failure m_isRefreshing stays set, except on a live cluster, so that the timer doesn't repeat the error
    // every second.
    changeAndPublish([this] { return m_timeline->present().refresh(); },
                     [this](bool succeeded) { m_isRefreshing = !succeeded && !isLive(); });
}

void Session::saveAs(const QString& path, std::function<void()> onSaved)
{
    changeAndPublish([this, file = path.toStdString()] { return m_timeline->saveAs(file); },
                     [onSaved = std::move(onSaved)](bool succeeded) {
                         if (succeeded && onSaved)
                             onSaved();
                     });
}

void Session::reconfigure(std::vector<ConfigFile> files)
{
    changeAndPublish(
        [this, files = std::move(files), actor = m_caller.actor]() -> Result<> {
            auto& backend = m_timeline->present();
            const auto config = TRY(loadConfig(files, backend.state().config->slurmVersion)).config;
            const auto reply = backend.execute(actor, Reconfigure{config});
            TRY(backend.commit());
            return reply ? Result<>() : tl::make_unexpected(reply.error());
        },
        [this](bool succeeded) {
            shownEntry().hasUserChanges = shownEntry().hasUserChanges || succeeded;
            if (succeeded)
                emit commandFinished(tr("scontrol reconfigure  # from the editor's text"), {});
        });
}

void Session::seek(Time time)
{
    m_pendingSeek = time;
    startPendingSeek();
}

void Session::jump(JumpTarget target, TimeDirection direction)
{
    setPlaying(false);
    changeAndPublish([this, target, direction] { return m_timeline->jump(target, direction); });
}

Database& Session::history()
{
    return m_timeline->present().history();
}

void Session::startPendingSeek()
{
    if (m_isSeeking || !m_pendingSeek)
        return;
    m_isSeeking = true;
    const auto time = *m_pendingSeek;
    m_pendingSeek.reset();
    changeAndPublish([this, time] { return m_timeline->seek(time); },
                     [this](bool /*succeeded*/) {
                         m_isSeeking = false;
                         startPendingSeek();
                     });
}

void Session::setPlaying(bool playing)
{
    if (playing == isPlaying())
        return;
    if (playing) {
        // Playing from the very end restarts at the beginning, as a media player does.
        if (const bool isAtEnd = !m_snapshot->isReplay && !m_snapshot->hasFuture; isAtEnd)
            seek(m_snapshot->history().from);
        m_timeSincePlayStep.start();
        m_playTimer.start();
    } else {
        m_playTimer.stop();
        changeAndPublish([this] { return m_timeline->present().commit(); });
    }
    emit playingChanged(playing);
}

void Session::playStep()
{
    if (m_isSeeking)
        return;
    // Count at most two seconds, so that playback doesn't jump after the computer was busy or asleep.
    m_unplayedTime += std::min(std::chrono::milliseconds(m_timeSincePlayStep.restart()), 2000ms) * m_speed;
    const auto duration = std::chrono::floor<Seconds>(m_unplayedTime);
    if (duration == 0s)
        return;
    m_unplayedTime -= duration;
    m_isSeeking = true;
    changeAndPublish([this, duration] { return m_timeline->play(duration); },
                     [this](bool succeeded) {
                         m_isSeeking = false;
                         const bool isAtEnd = !m_snapshot->isReplay && !m_snapshot->hasFuture;
                         if (!succeeded || (!m_pendingSeek && isAtEnd))
                             setPlaying(false);
                         startPendingSeek();
                     });
}

void Session::run(const Words& words, QObject* context, std::function<void(const CommandResult&)> done,
                  const std::string& input)
{
    if (words.empty())
        return;
    // Do any pending seek first, because the user meant the command for that time.
    const auto moment = std::exchange(m_pendingSeek, std::nullopt);
    const auto reportResult = [this, line = shellText(words, input), context = QPointer(context),
                               done = std::move(done)](const CommandResult& result) {
        emit commandFinished(toQString(line), result);
        if (context && done)
            done(result);
    };
    request([this, words, moment, reportResult, caller = withInput(m_caller, input),
             connection = m_snapshot->connection, clustersShown = m_clustersShown]() -> Continuation {
        if (clustersShown != m_clustersOpenedByWorker) {
            CommandResult refusal;
            refusal.addError(words.front(), {"another cluster was opened before the command could run"});
            return [reportResult, refusal] { reportResult(refusal); };
        }
        if (moment)
            std::ignore = m_timeline->seek(*moment);
        const bool showsPresent = &m_timeline->shown() == &m_timeline->present();
        const auto live = showsPresent ? connection.lock() : nullptr;
        if (live && live->shouldSend(words))
            return [this, words, caller, reportResult] { sendToSlurm(words, caller, reportResult); };

        const auto result = m_timeline->run(words, caller);
        const bool changed = result.succeeded && changesCluster(words) && !live;
        return [this, reportResult, result, changed, snapshot = m_timeline->snapshot()] {
            shownEntry().hasUserChanges = shownEntry().hasUserChanges || changed;
            publish(snapshot);
            reportResult(result);
        };
    });
}

Count Session::shownResource() const
{
    const auto resources = trackedResourcesOf(*state().config);
    const auto chosen = std::ranges::find(resources, m_shownResource, &Count::name);
    return chosen != resources.end() ? *chosen : mainResourceOf(*state().config);
}

void Session::showResource(const std::string& name)
{
    m_shownResource = name;
    emit shownResourceChanged();
}

void Session::readLoad(TimeSpan span, int bins, QObject* context, std::function<void(LoadSeries)> done)
{
    query<LoadSeries>([this, span, bins] { return toroid::readLoad(history(), span, bins); }, context, std::move(done));
}

void Session::readFinishedJobs(const JobQuery& jobQuery, QObject* context,
                               std::function<void(std::vector<JobRecord>)> done)
{
    query<std::vector<JobRecord>>([this, jobQuery] { return m_timeline->shown().finishedJobs(jobQuery); }, context,
                                  std::move(done));
}

} // namespace toroid
