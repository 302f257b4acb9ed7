// SPDX-License-Identifier: GPL-3.0-only
// This file has the parts of Session that deal with a live Slurm cluster.
#include "backends/backend.h"
#include "backends/slurm/slurm_connection.h"
#include "gui/session/refusal.h"
#include "gui/session/session.h"
#include "gui/session/timeline.h"
#include "gui/session/wording.h"

namespace toroid {

QString Session::administrationObstacle() const
{
    const auto& live = m_snapshot->live;
    return live ? Wording::sentence(whyCannotSend(CommandScope::Administers, *live)) : QString();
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

void Session::updateLiveAccess(const std::optional<SlurmStatus>& before)
{
    const auto& live = m_snapshot->live;
    // The connection may be a new one, which doesn't know yet whether the window is hidden.
    setHidden(m_isHidden);
    const auto accessOf = [](const std::optional<SlurmStatus>& status) {
        return status ? std::tuple(status->site.user, status->isUnlocked, status->isConnected())
                      : std::tuple(std::string(), false, false);
    };
    // Only Slurm knows who its administrators are, so treat every user as one and let Slurm refuse.
    if (accessOf(live) != accessOf(before))
        actAs(live ? Actor{.name = live->site.user, .ownsCluster = true} : actorNamed({}));
}

void Session::sendToSlurm(const Words& words, const Caller& caller, std::function<void(const CommandResult&)> done)
{
    ++m_pendingRequests;
    m_slurmCommandThread.start([this, words, caller, snapshot = m_snapshot, done = std::move(done)] {
        CommandResult result;
        if (const auto connection = snapshot->connection.lock())
            result = connection->send(words, caller, snapshot->present);
        else
            result.addError(words.front(),
                            {Refusal::tr("the connection has been closed, so nothing is sent").toStdString()});
        const auto refreshAndFinish = [this, result, done] {
            changeAndPublish([this] { return m_timeline->present().refresh(); },
                             [result, done](bool /*succeeded*/) { done(result); });
            --m_pendingRequests;
        };
        QMetaObject::invokeMethod(this, refreshAndFinish, Qt::QueuedConnection);
    });
}

} // namespace toroid
