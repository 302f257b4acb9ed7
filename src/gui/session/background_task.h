// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"

#include <QFutureWatcher>
#include <QPointer>
#include <QThreadPool>

#include <atomic>
#include <memory>
#include <stop_token>

namespace toroid {

/// A thread pool that belongs to another object, such as the one that Session::worker() returns.
struct SharedPool {
    QPointer<QThreadPool> threads;
    /// The owner's count of unfinished requests. A busy task adds one to it.
    int* pendingRequests = nullptr;
    /// The owner requests a stop here when it closes, which cancels the running work.
    std::stop_token closing;
};

/// Runs one kind of work off the GUI thread, one request at a time. The latest request wins.
///
/// `work` must own everything that it reads, and may take a `const Progress&`. `done` receives its result on the GUI
/// thread. Destroying the task stops the work, and `done` is then not called.
class BackgroundTask : public QObject {
    Q_OBJECT

public:
    /// Without a pool, the task has a thread of its own. Work that reads the history needs Session::worker().
    explicit BackgroundTask(SharedPool pool = {});
    ~BackgroundTask() override;

    /// Stops any earlier request, drops its result, and starts this one.
    template <class Work, class Done>
    void run(Work work, Done done)
    {
        m_nextRequest = makeRequest(std::move(work), std::move(done));
        startNextRequest();
    }

    /// Lets the running request finish and deliver its result, then starts this one, unless a later call has replaced
    /// it. Use this for work on each new snapshot: with run(), a view would get no result while snapshots arrive faster
    /// than the work finishes.
    template <class Work, class Done>
    void runAfterCurrent(Work work, Done done)
    {
        m_nextRequest = makeRequest(std::move(work), std::move(done));
        if (!m_isBusy)
            startNextRequest();
    }

    /// Makes the running work's Progress::report() fail. `done` still receives what the work then returns.
    void cancel() { *m_isCancelled = true; }
    [[nodiscard]] bool isCancelled() const { return *m_isCancelled; }
    /// True until the latest request has its result.
    [[nodiscard]] bool isBusy() const { return m_isBusy; }

signals:
    /// Emitted with 0 when a request starts, and then as the work reports progress.
    void progressChanged(int percent);

private:
    /// A Request runs on the pool, and returns the Callback that delivers its result on the GUI thread.
    using Callback = std::function<void()>;
    using Request = std::function<Callback(const Progress&)>;

    template <class Work, class Done>
    static Request makeRequest(Work work, Done done)
    {
        return [work = std::move(work), done = std::move(done)](const Progress& progress) -> Callback {
            const auto makeCallback = [&done]<class Value>(Value value) {
                return [done, result = std::make_shared<Value>(std::move(value))] { done(std::move(*result)); };
            };
            if constexpr (std::is_invocable_v<const Work&, const Progress&>)
                return makeCallback(work(progress));
            else
                return makeCallback(work());
        };
    }

    void startNextRequest();
    void stopCurrentRequest();
    void deliverResult();
    void setBusy(bool isBusy);

    QThreadPool m_ownThread;
    SharedPool m_pool;
    QFutureWatcher<Callback> m_watcher;
    Request m_nextRequest;
    std::stop_source m_stopSource;
    std::shared_ptr<std::atomic<bool>> m_isCancelled = std::make_shared<std::atomic<bool>>(false);
    bool m_isBusy = false;
};

} // namespace toroid
