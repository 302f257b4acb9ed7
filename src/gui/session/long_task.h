// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/progress.h"
#include "gui/session/background.h"

#include <QProgressBar>
#include <atomic>

namespace toroid {

/// Work off the GUI thread that fills a progress bar, and is cancelled when asked or when this goes.
class LongTask {
public:
    LongTask() = default;
    LongTask(const LongTask&) = delete;
    LongTask& operator=(const LongTask&) = delete;
    ~LongTask() { cancel(); }

    /// `work` takes a Progress, and must own all that it reads. `done` gets its result on the GUI thread.
    template <class Work, class Done>
    void start(QProgressBar* bar, Work work, Done done)
    {
        m_cancelled = false;
        bar->setValue(0);
        const auto report = [this, bar, shown = std::make_shared<int>(0)](double share) {
            if (const int percent = static_cast<int>(100 * share); std::exchange(*shown, percent) != percent)
                QMetaObject::invokeMethod(&m_thread, [bar, percent] { bar->setValue(percent); }, Qt::QueuedConnection);
            return !m_cancelled;
        };
        m_thread.run([work = std::move(work), report] { return work(Progress{report}); }, std::move(done));
    }

    void cancel() { m_cancelled = true; }
    [[nodiscard]] bool isCancelled() const { return m_cancelled; }
    [[nodiscard]] bool isBusy() const { return m_thread.isBusy(); }

private:
    std::atomic<bool> m_cancelled = false;
    Background m_thread;
};

} // namespace toroid
