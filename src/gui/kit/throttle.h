// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QTimer>

#include <functional>

namespace toroid {

/// Limits an action to once per interval. The first request runs at once, and later ones are merged into one run when
/// the interval ends.
class Throttle {
public:
    Throttle(std::chrono::milliseconds interval, std::function<void()> action)
        : m_action(std::move(action))
    {
        m_timer.setSingleShot(true);
        m_timer.setInterval(interval);
        QObject::connect(&m_timer, &QTimer::timeout, &m_timer, [this] {
            if (m_isPending)
                request();
        });
    }

    void request()
    {
        m_isPending = m_timer.isActive();
        if (!m_isPending) {
            m_timer.start();
            m_action();
        }
    }

private:
    std::function<void()> m_action;
    QTimer m_timer;
    bool m_isPending = false;
};

} // namespace toroid
