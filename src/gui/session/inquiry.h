// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

namespace toroid {

/// A question that is asked again and again, and answered on the session's worker. Of those asked while it is busy
/// with one, only the last is answered.
template <class Answer>
class Inquiry {
public:
    Inquiry(Session& session, std::function<void(const Answer&)> answered)
        : m_session(session)
        , m_answered(std::move(answered))
    {
    }

    void ask(std::function<Answer()> work)
    {
        m_next = std::move(work);
        send();
    }

    /// Whether the last question has had its answer.
    [[nodiscard]] bool isSettled() const { return !m_busy && !m_next; }

private:
    void send()
    {
        if (m_busy || !m_next)
            return;
        m_busy = true;
        m_session.compute<Answer>(std::exchange(m_next, nullptr), &m_lifetime, [this](const Answer& answer) {
            m_busy = false;
            send();
            m_answered(answer);
        });
    }

    Session& m_session;
    std::function<void(const Answer&)> m_answered;
    std::function<Answer()> m_next;
    bool m_busy = false;
    QObject m_lifetime;
};

} // namespace toroid
