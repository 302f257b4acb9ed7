// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/job_notifier.h"

#include "gui/shell/job_notices.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QGuiApplication>
#include <QSettings>

namespace toroid {

JobNotifier::JobNotifier(Session& session)
    : m_session(session)
    , m_lastSnapshot(session.snapshot())
{
    connect(&session, &Session::snapshotChanged, this, &JobNotifier::notifyOfChanges);
    connect(this, &JobNotifier::notified, this, &JobNotifier::sendToDesktop);
}

bool JobNotifier::isEnabled()
{
    return QSettings().value("notifiesOfJobs", true).toBool();
}

void JobNotifier::setEnabled(bool isEnabled)
{
    QSettings().setValue("notifiesOfJobs", isEnabled);
}

void JobNotifier::notifyOfChanges()
{
    const auto oldSnapshot = std::exchange(m_lastSnapshot, m_session.snapshot());
    const auto clusterIdentity = [](const Snapshot& snapshot) {
        return std::tuple(snapshot.isRunning, snapshot.path, snapshot.present.origin, snapshot.present.config->name);
    };
    if (!m_lastSnapshot->isRunning || clusterIdentity(*oldSnapshot) != clusterIdentity(*m_lastSnapshot) || !isEnabled())
        return;
    for (const auto& [title, text] :
         JobNotice::between(oldSnapshot->present, m_lastSnapshot->present, m_session.caller().actor.name))
        emit notified(title, text);
}

/// Does nothing if there is no D-Bus session or notification server.
void JobNotifier::sendToDesktop(const QString& title, const QString& text)
{
    const auto service = QStringLiteral("org.freedesktop.Notifications");
    auto message = QDBusMessage::createMethodCall(service, QStringLiteral("/org/freedesktop/Notifications"), service,
                                                  QStringLiteral("Notify"));
    constexpr unsigned replacesNoNotification = 0;
    constexpr int defaultTimeout = -1;
    // Escape the body: it contains a job's name, and the server may read it as markup.
    message.setArguments({QGuiApplication::applicationDisplayName(), replacesNoNotification, QStringLiteral("toroid"),
                          title, text.toHtmlEscaped(), QStringList(), QVariantMap(), defaultTimeout});
    QDBusConnection::sessionBus().send(message);
}

} // namespace toroid
