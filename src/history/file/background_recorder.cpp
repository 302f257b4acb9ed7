// SPDX-License-Identifier: GPL-3.0-only
#include "history/file/background_recorder.h"

#include "history/file/recorder.h"

namespace toroid {
namespace {

constexpr std::size_t eventsPerBatch = 512;
constexpr std::size_t maxQueuedBatches = 8;

} // namespace

BackgroundRecorder::BackgroundRecorder(Database& database)
    : m_writer([this, &database] { write(database); })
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
    m_end = now;
    close();
    return m_outcome;
}

void BackgroundRecorder::queueBatch()
{
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] { return m_waiting.size() < maxQueuedBatches; });
        m_waiting.push_back(std::exchange(m_currentBatch, {}));
        if (!m_written.empty()) {
            m_currentBatch = std::move(m_written.back());
            m_written.pop_back();
        }
    }
    m_changed.notify_one();
    m_currentBatch.clear();
}

void BackgroundRecorder::close()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isClosed = true;
    }
    m_changed.notify_one();
    if (m_writer.joinable())
        m_writer.join();
}

/// Hands back the batch that was just written, and waits for the next. Returns nothing once the queue is closed and
/// empty.
std::optional<BackgroundRecorder::Batch> BackgroundRecorder::nextBatch(Batch done)
{
    std::unique_lock lock(m_mutex);
    m_written.push_back(std::move(done));
    m_changed.wait(lock, [&] { return m_isClosed || !m_waiting.empty(); });
    if (m_waiting.empty())
        return std::nullopt;
    auto batch = std::move(m_waiting.front());
    m_waiting.pop_front();
    m_changed.notify_one();
    return batch;
}

void BackgroundRecorder::write(Database& database)
{
    Recorder recorder(database);
    ClusterState state;
    for (auto batch = nextBatch({}); batch; batch = nextBatch(std::move(*batch))) {
        for (const auto& event : *batch) {
            apply(state, event);
            recorder.record(event, state);
        }
    }
    if (m_end) {
        apply(state, {*m_end, ClockAdvanced()});
        m_outcome = recorder.flush(state);
    }
}

} // namespace toroid
