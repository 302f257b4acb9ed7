// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/result.h"
#include "cluster/event.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace toroid {

class Database;

/// Records a new history on a separate thread, which applies the events to its own copy of the state. Nothing else may
/// use the database until finish() has returned or this object is destroyed.
class BackgroundRecorder {
public:
    explicit BackgroundRecorder(Database& database);
    BackgroundRecorder(const BackgroundRecorder&) = delete;
    BackgroundRecorder& operator=(const BackgroundRecorder&) = delete;
    ~BackgroundRecorder();

    /// Queues the event. This blocks if the writing thread has fallen far behind.
    void record(const Event& event);
    /// Ends the history at this time, and waits until everything is written.
    Result<> finish(Time now);

private:
    using Batch = std::vector<Event>;

    void queueBatch();
    void close();
    std::optional<Batch> nextBatch(Batch writtenBatch);
    void writeBatches(Database& database);

    Batch m_currentBatch;

    std::mutex m_mutex;
    std::condition_variable m_queueChanged;
    std::deque<Batch> m_queuedBatches;
    /// Written batches return here, so that the thread that allocated the events frees them and reuses the vectors.
    std::vector<Batch> m_writtenBatches;
    bool m_isClosed = false;
    std::optional<Time> m_endTime;

    Result<> m_writeResult;
    std::thread m_writerThread;
};

} // namespace toroid
