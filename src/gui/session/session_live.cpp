// SPDX-License-Identifier: GPL-3.0-only
// The part of Session that is about a real Slurm cluster.
#include "backends/backend.h"
#include "backends/slurm/slurm_connection.h"
#include "gui/session/refusal.h"
#include "gui/session/session.h"
#include "gui/session/timeline.h"

namespace toroid {
namespace {

QString asSentence(const std::string& clause)
{
    const auto text = QString::fromStdString(clause);
    return text.isEmpty() ? text : text.left(1).toUpper() + text.mid(1) + u'.';
}

} // namespace

QString Session::obstacleTo(const Words& words) const
{
    const auto& live = m_snapshot->live;
    return live ? asSentence(toroid::obstacleTo(words, m_snapshot->present, *live)) : QString();
}

QString Session::administrationObstacle() const
{
    const auto& live = m_snapshot->live;
    return live ? asSentence(toroid::obstacleTo(CommandScope::Administers, *live)) : QString();
}

bool Session::administersLive(const Words& words) const
{
    return isLive() && scopeOf(words, m_snapshot->present, m_caller.actor.name) == CommandScope::Administers;
}

void Session::setUnlocked(bool isUnlocked)
{
    if (const auto connection = m_snapshot->connection.lock()) {
        connection->setUnlocked(isUnlocked);
        refresh();
    }
}

void Session::setHidden(bool isHidden)
{
    m_isHidden = isHidden;
    if (const auto connection = m_snapshot->connection.lock())
        connection->setHidden(isHidden);
}

void Session::pollNow()
{
    if (const auto connection = m_snapshot->connection.lock())
        connection->pollNow();
}

void Session::followLive(const std::optional<SlurmStatus>& before)
{
    const auto& live = m_snapshot->live;
    setHidden(m_isHidden);
    const auto rightsIn = [](const std::optional<SlurmStatus>& status) {
        return status ? std::tuple(status->site.user, status->isUnlocked, status->isConnected())
                      : std::tuple(std::string(), false, false);
    };
    // Only Slurm knows who its administrators are, so anyone may try.
    if (rightsIn(live) != rightsIn(before))
        actAs(live ? Actor{live->site.user, true} : actorNamed({}));
}

void Session::relay(const Words& words, const Caller& caller, std::function<void(const CommandResult&)> done)
{
    ++m_requestsOut;
    m_messenger.start([this, words, caller, snapshot = m_snapshot, done = std::move(done)] {
        CommandResult transcript;
        if (const auto connection = snapshot->connection.lock())
            transcript = connection->send(words, caller, snapshot->present);
        else
            transcript.addError(words.front(),
                                {Refusal::tr("the connection has been closed, so nothing is sent").toStdString()});
        const auto show = [this, transcript, done] {
            change([this] { return m_timeline->present().refresh(); },
                   [transcript, done](bool /*succeeded*/) { done(transcript); });
            --m_requestsOut;
        };
        QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
    });
}

} // namespace toroid
