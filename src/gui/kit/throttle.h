// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QTimer>

#include <functional>

namespace toroid {

/// Runs an action at once when asked, and then at most once an interval however often it is asked.
class Throttle {
public:
    Throttle(std::chrono::milliseconds interval, std::function<void()> action)
        : m_action(std::move(action))
    {
        m_pause.setSingleShot(true);
        m_pause.setInterval(interval);
        QObject::connect(&m_pause, &QTimer::timeout, &m_pause, [this] {
            if (m_wanted)
                request();
        });
    }

    void request()
    {
        m_wanted = m_pause.isActive();
        if (!m_wanted) {
            m_pause.start();
            m_action();
        }
    }

private:
    std::function<void()> m_action;
    QTimer m_pause;
    bool m_wanted = false;
};

} // namespace toroid
