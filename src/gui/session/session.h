// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/shell.h"
#include "gui/session/background_task.h"
#include "gui/session/snapshot.h"
#include "history/file/load_history.h"
#include "history/queries/jump_targets.h"

#include <QElapsedTimer>
#include <QFileSystemWatcher>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>
#include <stop_token>

namespace toroid {

class Timeline;

/// Gives the window all its access to a cluster. Requests run in order on one worker thread, and each publishes a new
/// snapshot, so no call blocks. Callbacks run on the GUI thread, and are skipped if their context object has been
/// deleted.
class Session : public QObject {
    Q_OBJECT

public:
    using Opener = std::function<Result<std::unique_ptr<Timeline>>()>;

    Session(std::unique_ptr<Timeline> timeline, Caller caller, QObject* parent = nullptr);
    ~Session() override;

    [[nodiscard]] const SnapshotPtr& snapshot() const { return m_snapshot; }
    [[nodiscard]] const ClusterState& state() const { return m_snapshot->state; }
    [[nodiscard]] const Caller& caller() const { return m_caller; }
    void actAs(Actor actor);
    /// Returns true if the user is an administrator and the view isn't read-only. Administrative actions are then
    /// shown.
    [[nodiscard]] bool offersAdministration() const
    {
        return !m_snapshot->isReadOnly() && m_caller.actor.administers(*state().config);
    }
    /// Returns true if administrative actions are enabled as well as shown: a live cluster must be reachable and
    /// unlocked.
    [[nodiscard]] bool mayAdminister() const { return offersAdministration() && administrationObstacle().isEmpty(); }

    /// Returns true if commands go to a real Slurm, which decides whether to accept them.
    [[nodiscard]] bool isLive() const { return m_snapshot->live.has_value(); }
    /// Returns a sentence on why the live cluster can't be administered now, or an empty string if it can.
    [[nodiscard]] QString administrationObstacle() const;
    /// Allows or forbids administrative commands on the live cluster.
    void setUnlocked(bool isUnlocked);
    /// Tells the session that the window is hidden, so that it polls a live cluster less often.
    void setHidden(bool isHidden);
    void pollNow();

    /// Returns true if the cluster exists only in memory and has changes or bookmarks that closing would lose.
    [[nodiscard]] bool hasUnsavedWork() const
    {
        return std::ranges::find(m_clusters, m_shownCluster, &OpenCluster::id)->hasUnsavedWork();
    }
    [[nodiscard]] bool isIdle() const { return m_pendingRequests == 0; }
    /// The worker thread, for a BackgroundTask that reads the history or must run in order with the requests.
    [[nodiscard]] SharedPool worker() { return {&m_worker, &m_pendingRequests, m_stopOnClose.get_token()}; }

    /// Returns true if the configuration editor has text that is neither applied nor saved.
    [[nodiscard]] bool hasUnsavedEdits() const { return m_hasUnsavedEdits; }
    void setHasUnsavedEdits(bool hasEdits) { m_hasUnsavedEdits = hasEdits; }

    /// Does `scontrol reconfigure` with these texts instead of the files on the disk.
    void reconfigure(std::vector<ConfigFile> files);

    /// One of the clusters that are open. All but the one that is shown stand still, unless they are real.
    struct OpenCluster {
        int id = 0;
        SnapshotPtr snapshot;
        bool hasUserChanges = false;
        std::string configPath;

        [[nodiscard]] bool hasUnsavedWork() const
        {
            return snapshot->path.empty() && (hasUserChanges || !snapshot->bookmarks.empty());
        }
    };
    enum class Opening : std::uint8_t { InFront, InBackground };

    /// In the order in which they were opened.
    [[nodiscard]] const std::vector<OpenCluster>& clusters() const { return m_clusters; }
    [[nodiscard]] int shownCluster() const { return m_shownCluster; }
    /// Opens another cluster beside those that are open. It takes the place of one that has the same file.
    void open(Opener opener, Opening opening = Opening::InFront);
    void showCluster(int id, std::function<void()> onShown = {});
    /// The last cluster can't be closed.
    void closeCluster(int id);
    /// Has the cluster that is shown closed as soon as another is opened, unless it has unsaved work by then.
    void closeWhenReplaced() { m_placeholder = m_shownCluster; }
    void saveAs(const QString& path, std::function<void()> onSaved = {});

    void seek(Time time);
    void goToPresent() { seek(endOfTime); }
    void jump(JumpTarget target, TimeDirection direction);
    [[nodiscard]] bool isPlaying() const { return m_playTimer.isActive(); }
    void setPlaying(bool playing);
    /// Sets how often playback shows a new moment.
    void setPlayInterval(std::chrono::milliseconds interval) { m_playTimer.setInterval(interval); }
    /// Sets the playback speed, in cluster seconds per real second.
    void setSpeed(int speed) { m_speed = speed; }

    /// Runs a command line. `input` is its standard input, such as a script for sbatch.
    void run(const Words& words, QObject* context = nullptr, std::function<void(const CommandResult&)> done = {},
             const std::string& input = {});
    /// Runs slow work on the worker thread. The work may read only what it has captured, such as a snapshot.
    template <class T>
    void compute(std::function<T()> work, QObject* context, std::function<void(const T&)> done)
    {
        request([work = std::move(work), context = QPointer(context), done = std::move(done)]() -> Continuation {
            return [context, done, result = work()] {
                if (context)
                    done(result);
            };
        });
    }
    /// Wraps a function that reads the history database, so that the worker thread can run it.
    template <class T>
    std::function<Result<T>()> reading(std::function<Result<T>(Database&)> work)
    {
        return [this, work = std::move(work)] { return work(history()); };
    }

    /// The one of trackedResourcesOf() whose use the time bar and the Overview plot.
    [[nodiscard]] Count shownResource() const;
    void showResource(const std::string& name);
    void readLoad(TimeSpan span, int bins, QObject* context, std::function<void(LoadSeries)> done);
    void readFinishedJobs(const JobQuery& query, QObject* context, std::function<void(std::vector<JobRecord>)> done);

signals:
    /// Emitted when another cluster is shown, after its first snapshot is published.
    void clusterChanged();
    /// Emitted when a cluster is opened or closed, and when one in the background has changed.
    void clustersChanged();
    void snapshotChanged();
    void shownResourceChanged();
    void playingChanged(bool playing);
    /// Emitted when the acting user or their permissions change.
    void actorChanged();
    void commandFinished(const QString& line, const toroid::CommandResult& result);
    void failed(const QString& message);

private:
    /// A request runs on the worker thread and returns a continuation, which then runs on the GUI thread.
    using Continuation = std::function<void()>;
    void request(std::function<Continuation()> work);

    /// Runs work that may change what is shown. `onFinished` runs after the new snapshot is published, even if the work
    /// failed.
    void changeAndPublish(std::function<Result<>()> work, std::function<void(bool succeeded)> onFinished = {});
    /// Runs work that only reads. If it fails, failed() is emitted and `done` receives an empty value.
    template <class T>
    void query(std::function<Result<T>()> work, QObject* context, std::function<void(T)> done);

    /// Call this only on the worker thread.
    Database& history();
    void publish(SnapshotPtr snapshot);
    void refresh();
    /// Refreshes if a live connection has updates or, on any other cluster, if the present is shown.
    void refreshIfNeeded();
    /// Passes the window's visibility on to a live connection, and sets the acting user again if the Slurm user, the
    /// lock or the connection's state differs from `before`.
    void updateLiveAccess(const std::optional<SlurmStatus>& before);
    /// Sends a command line to the live cluster. `done` runs after a snapshot with its effect is published.
    void sendToSlurm(const Words& words, const Caller& caller, std::function<void(const CommandResult&)> done);
    // These are defined in session_clusters.cpp.
    [[nodiscard]] OpenCluster& shownEntry() { return *std::ranges::find(m_clusters, m_shownCluster, &OpenCluster::id); }
    /// Call these three only on the worker thread. The continuation brings the GUI thread up to date.
    [[nodiscard]] int addTimeline(std::unique_ptr<Timeline> timeline);
    void bringToFront(int id);
    [[nodiscard]] Continuation reportClusters();
    void refreshBackgroundClusters();

    void startPendingSeek();
    void playStep();

    // The worker thread owns these four. m_timeline is that of the cluster m_frontCluster.
    std::unique_ptr<Timeline> m_timeline;
    std::map<int, std::unique_ptr<Timeline>> m_backgroundTimelines;
    int m_frontCluster = 1;
    int m_lastClusterId = 1;

    std::vector<OpenCluster> m_clusters{{.id = 1}};
    int m_shownCluster = 1;
    int m_placeholder = 0;
    QTimer m_backgroundTimer;
    /// These two counts differ while a newly opened cluster isn't shown yet. A command given then was meant for the
    /// previous cluster, so run() refuses it.
    int m_clustersOpenedByWorker = 0;
    int m_clustersShown = 0;
    QThreadPool m_worker;
    /// This thread waits for Slurm's commands, so that a slow cluster doesn't block the worker thread.
    QThreadPool m_slurmCommandThread;
    bool m_isHidden = false;
    int m_pendingRequests = 0;
    SnapshotPtr m_snapshot;
    Caller m_caller;
    std::string m_shownResource;
    bool m_hasUnsavedEdits = false;
    std::stop_source m_stopOnClose;
    QFileSystemWatcher m_fileWatcher;
    QTimer m_writeAheadLogTimer;
    /// This timer refreshes a Local or live Slurm cluster, whose clock and job output change without any change to its
    /// file.
    QTimer m_refreshTimer;
    bool m_isRefreshing = false;

    // While the worker thread is seeking, only the latest further seek is kept.
    bool m_isSeeking = false;
    std::optional<Time> m_pendingSeek;

    QTimer m_playTimer;
    QElapsedTimer m_timeSincePlayStep;
    /// Playback advances in whole seconds of cluster time. This carries the remainder over to the next step.
    std::chrono::milliseconds m_unplayedTime{};
    int m_speed = 60;
};

} // namespace toroid
