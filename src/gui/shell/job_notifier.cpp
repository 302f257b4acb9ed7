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
    , m_seen(session.snapshot())
{
    connect(&session, &Session::snapshotChanged, this, &JobNotifier::look);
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

void JobNotifier::look()
{
    const auto before = std::exchange(m_seen, m_session.snapshot());
    const auto identityOf = [](const Snapshot& snapshot) {
        return std::tuple(snapshot.isRunning, snapshot.path, snapshot.present.origin, snapshot.present.config->name);
    };
    if (!m_seen->isRunning || identityOf(*before) != identityOf(*m_seen) || !isEnabled())
        return;
    for (const auto& [title, text] :
         JobNotice::between(before->present, m_seen->present, m_session.caller().actor.name))
        emit notified(title, text);
}

/// Without a bus or a server for notifications, nothing happens.
void JobNotifier::sendToDesktop(const QString& title, const QString& text)
{
    const auto service = QStringLiteral("org.freedesktop.Notifications");
    auto message = QDBusMessage::createMethodCall(service, QStringLiteral("/org/freedesktop/Notifications"), service,
                                                  QStringLiteral("Notify"));
    // The body may be taken for markup, and has a job's name.
    message.setArguments({QGuiApplication::applicationDisplayName(), 0U, QStringLiteral("toroid"), title,
                          text.toHtmlEscaped(), QStringList(), QVariantMap(), -1});
    QDBusConnection::sessionBus().send(message);
}

} // namespace toroid
