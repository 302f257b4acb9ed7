// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "base/cancellation.h"

#include <QObject>
#include <QThreadPool>

namespace toroid {

/// Does one kind of work off the GUI thread. Only the latest request matters: earlier ones go unanswered.
class Background : public QObject {
public:
    Background() { m_thread.setMaxThreadCount(1); }
    ~Background() override
    {
        m_stop.request_stop();
        m_thread.clear();
        m_thread.waitForDone();
    }

    /// `work` must own all that it reads. `done` gets its result on the GUI thread.
    template <class Work, class Done>
    void run(Work work, Done done)
    {
        m_thread.clear();
        std::exchange(m_stop, {}).request_stop();
        m_busy = true;
        m_thread.start(
            [this, serial = ++m_latest, stop = m_stop.get_token(), work = std::move(work), done = std::move(done)] {
                const CancellationScope scope(stop);
                auto answer = [this, serial, done, result = work()]() mutable {
                    if (serial != m_latest)
                        return;
                    m_busy = false;
                    done(std::move(result));
                };
                QMetaObject::invokeMethod(this, std::move(answer), Qt::QueuedConnection);
            });
    }

    [[nodiscard]] bool isBusy() const { return m_busy; }

private:
    QThreadPool m_thread;
    std::stop_source m_stop;
    std::uint64_t m_latest = 0;
    bool m_busy = false;
};

} // namespace toroid
