// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/background_recorder.h"

#include "history/file/recorder.h"

namespace toroid {
namespace {

constexpr std::size_t eventsPerBatch = 512;
constexpr std::size_t maxQueuedBatches = 8;

} // namespace

BackgroundRecorder::BackgroundRecorder(Database& database)
    : m_writerThread([this, &database] { writeBatches(database); })
{
}

BackgroundRecorder::~BackgroundRecorder()
{
    close();
}

void BackgroundRecorder::record(const Event& event)
{
    m_currentBatch.push_back(event);
    if (m_currentBatch.size() == eventsPerBatch)
        queueBatch();
}

Result<> BackgroundRecorder::finish(Time now)
{
    queueBatch();
    m_endTime = now;
    close();
    return m_writeResult;
}

void BackgroundRecorder::queueBatch()
{
    {
        std::unique_lock lock(m_mutex);
        m_queueChanged.wait(lock, [&] { return m_queuedBatches.size() < maxQueuedBatches; });
        m_queuedBatches.push_back(std::exchange(m_currentBatch, {}));
        if (!m_writtenBatches.empty()) {
            m_currentBatch = std::move(m_writtenBatches.back());
            m_writtenBatches.pop_back();
        }
    }
    m_queueChanged.notify_one();
    m_currentBatch.clear();
}

void BackgroundRecorder::close()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isClosed = true;
    }
    m_queueChanged.notify_one();
    if (m_writerThread.joinable())
        m_writerThread.join();
}

/// Hands back the batch that was just written, and waits for the next. Returns nothing once the queue is closed and
/// empty.
std::optional<BackgroundRecorder::Batch> BackgroundRecorder::nextBatch(Batch writtenBatch)
{
    std::unique_lock lock(m_mutex);
    m_writtenBatches.push_back(std::move(writtenBatch));
    m_queueChanged.wait(lock, [&] { return m_isClosed || !m_queuedBatches.empty(); });
    if (m_queuedBatches.empty())
        return std::nullopt;
    auto batch = std::move(m_queuedBatches.front());
    m_queuedBatches.pop_front();
    m_queueChanged.notify_one();
    return batch;
}

void BackgroundRecorder::writeBatches(Database& database)
{
    Recorder recorder(database);
    ClusterState state;
    for (auto batch = nextBatch({}); batch; batch = nextBatch(std::move(*batch))) {
        for (const auto& event : *batch) {
            apply(state, event);
            recorder.record(event, state);
        }
    }
    if (m_endTime) {
        apply(state, {*m_endTime, ClockAdvanced()});
        m_writeResult = recorder.flush(state);
    }
}

} // namespace toroid
