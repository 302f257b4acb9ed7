// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "commands/shell.h"
#include "gui/session/background_task.h"
#include "gui/session/snapshot.h"
#include "history/file/load_history.h"
#include "history/queries/landmarks.h"

#include <QElapsedTimer>
#include <QFileSystemWatcher>
#include <QObject>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>
#include <stop_token>

namespace toroid {

class Timeline;

/// The window's one way to a cluster. Requests are carried out in order on a worker thread, and each is answered
/// with a new snapshot, so nothing here blocks. Callbacks come on the GUI thread, unless their context has gone.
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
    /// Whether the user is an administrator, and looks at a present that can be changed.
    [[nodiscard]] bool offersAdministration() const
    {
        return !m_snapshot->isReadOnly() && m_caller.actor.administers(*state().config);
    }
    /// The same, and no real cluster's lock or outage is in the way.
    [[nodiscard]] bool mayAdminister() const { return offersAdministration() && administrationObstacle().isEmpty(); }

    /// Whether commands go to a real Slurm, which then has the last word on them.
    [[nodiscard]] bool isLive() const { return m_snapshot->live.has_value(); }
    /// These two say why a real cluster would not be sent a command, in a sentence; empty if it would.
    [[nodiscard]] QString obstacleTo(const Words& words) const;
    [[nodiscard]] QString administrationObstacle() const;
    /// Whether it would change more of a real cluster than the user's own jobs.
    [[nodiscard]] bool administersLive(const Words& words) const;
    void setUnlocked(bool isUnlocked);
    /// A real cluster is polled less often while nobody looks.
    void setHidden(bool isHidden);
    void pollNow();

    /// Whether closing would lose commands or bookmarks of a cluster that has no file.
    [[nodiscard]] bool hasUnsavedWork() const
    {
        return m_snapshot->path.empty() && (m_changed || !m_snapshot->bookmarks.empty());
    }
    [[nodiscard]] bool isIdle() const { return m_requestsOut == 0; }
    /// The worker thread, for a BackgroundTask that reads the history or must run in order with the requests.
    [[nodiscard]] SharedPool worker() { return {&m_worker, &m_requestsOut, m_closing.get_token()}; }

    /// Whether an editor holds text that is neither applied nor saved.
    [[nodiscard]] bool hasLooseEdits() const { return m_hasLooseEdits; }
    void setHasLooseEdits(bool has) { m_hasLooseEdits = has; }

    /// `scontrol reconfigure`, from these texts and not from the disk.
    void reconfigure(std::vector<ConfigFile> files);

    /// Changes to another cluster; if that fails, this one stays.
    void open(Opener opener);
    void saveAs(const QString& path, std::function<void()> saved = {});

    void seek(Time time);
    void goToPresent() { seek(endOfTime); }
    void jump(Landmark landmark, Towards towards);
    [[nodiscard]] bool isPlaying() const { return m_playTimer.isActive(); }
    void setPlaying(bool playing);
    /// Virtual seconds in each real one.
    void setSpeed(int speed) { m_speed = speed; }

    void run(const Words& words, QObject* context = nullptr, std::function<void(const CommandResult&)> done = {});
    /// For an sbatch that reads its script from standard input.
    void runWithInput(const Words& words, const std::string& input, QObject* context,
                      std::function<void(const CommandResult&)> done);
    /// Slow work that needs nothing but what it has captured, such as a snapshot.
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
    /// Makes work for compute() out of work that reads the history.
    template <class T>
    std::function<Result<T>()> reading(std::function<Result<T>(Database&)> work)
    {
        return [this, work = std::move(work)] { return work(history()); };
    }

    void readLoad(TimeSpan span, int bins, QObject* context, std::function<void(LoadSeries)> done);
    void readFinishedJobs(const JobQuery& query, QObject* context, std::function<void(std::vector<JobRecord>)> done);

signals:
    /// Another cluster has been opened, and its first snapshot is out.
    void clusterChanged();
    void snapshotChanged();
    void playingChanged(bool playing);
    /// Who acts has changed, or what they may do.
    void actorChanged();
    void commandFinished(const QString& line, const toroid::CommandResult& transcript);
    void failed(const QString& message);

private:
    /// Runs on the worker, and returns what is then to be done on the GUI thread.
    using Continuation = std::function<void()>;
    void request(std::function<Continuation()> work);

    /// For work that may change what is shown. `then` runs after the new snapshot is out, also after a failure.
    void change(std::function<Result<>()> work, std::function<void(bool succeeded)> then = {});
    template <class T>
    void query(std::function<Result<T>()> work, QObject* context, std::function<void(T)> done);

    /// Only for the worker.
    Database& history();
    void publish(SnapshotPtr snapshot);
    void refresh();
    void beat();
    void followLive(const std::optional<SlurmStatus>& before);
    /// Sends a command line to the real cluster. `done` runs once a snapshot that shows it is out.
    void relay(const Words& words, const Caller& caller, std::function<void(const CommandResult&)> done);
    void sendSeek();
    void step();

    std::unique_ptr<Timeline> m_timeline;
    QThreadPool m_worker;
    /// Waits for Slurm's answers, so that a slow cluster doesn't keep the worker from the views.
    QThreadPool m_messenger;
    bool m_isHidden = false;
    int m_requestsOut = 0;
    SnapshotPtr m_snapshot;
    Caller m_caller;
    bool m_changed = false;
    bool m_hasLooseEdits = false;
    std::stop_source m_closing;
    QFileSystemWatcher m_fileWatcher;
    QTimer m_afterLogChange;
    /// A real cluster's clock moves, and its jobs write, without a change to its file.
    QTimer m_heartbeat;
    bool m_refreshing = false;

    // While the worker is busy with one move, later ones are merged.
    bool m_moving = false;
    std::optional<Time> m_wantedMoment;

    QTimer m_playTimer;
    QElapsedTimer m_sinceStep;
    std::chrono::milliseconds m_owed{};
    int m_speed = 60;
};

} // namespace toroid
