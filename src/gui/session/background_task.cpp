// SPDX-License-Identifier: GPL-3.0-only
#include "gui/session/background_task.h"

#include "base/cancellation.h"

#include <QtConcurrent/QtConcurrentRun>

namespace toroid {

BackgroundTask::BackgroundTask(SharedPool pool)
    : m_pool(std::move(pool))
{
    m_ownThread.setMaxThreadCount(1);
    if (m_pool.threads.isNull())
        m_pool.threads = &m_ownThread;
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &BackgroundTask::deliverResult);
    connect(&m_watcher, &QFutureWatcherBase::progressValueChanged, this, &BackgroundTask::progressChanged);
}

BackgroundTask::~BackgroundTask()
{
    stopCurrentRequest();
    setBusy(false);
}

void BackgroundTask::stopCurrentRequest()
{
    m_watcher.cancel();
    std::exchange(m_stopSource, {}).request_stop();
}

void BackgroundTask::startNextRequest()
{
    stopCurrentRequest();
    setBusy(true);
    m_isCancelled = std::make_shared<std::atomic<bool>>(false);
    auto runRequest = [request = std::exchange(m_nextRequest, nullptr), stopSource = m_stopSource,
                       closing = m_pool.closing, isCancelled = m_isCancelled](QPromise<Callback>& promise) {
        const std::stop_callback onClosing(closing, [source = stopSource]() mutable { source.request_stop(); });
        const CancellationScope scope(stopSource.get_token());
        promise.setProgressRange(0, 100);
        promise.addResult(request(Progress{[&](double fraction) {
            promise.setProgressValue(static_cast<int>(100 * fraction));
            return !*isCancelled && !stopSource.stop_requested();
        }}));
    };
    m_watcher.setFuture(QtConcurrent::run(m_pool.threads.data(), std::move(runRequest)));
    emit progressChanged(0);
}

void BackgroundTask::deliverResult()
{
    // An empty future counts as cancelled and finished, and has no result.
    if (m_watcher.isCanceled())
        return;
    // takeResult() isn't safe here: it marks the future unfinished, so the worker's promise may finish it again.
    const auto callback = m_watcher.result();
    // The result may hold a whole snapshot. Without the future, it is freed as soon as the callback has run.
    m_watcher.setFuture({});
    if (m_nextRequest)
        startNextRequest();
    else
        setBusy(false);
    callback();
}

void BackgroundTask::setBusy(bool isBusy)
{
    if (std::exchange(m_isBusy, isBusy) != isBusy && m_pool.pendingRequests != nullptr && !m_pool.threads.isNull())
        *m_pool.pendingRequests += isBusy ? 1 : -1;
}

} // namespace toroid
