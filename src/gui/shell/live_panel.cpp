// SPDX-License-Identifier: GPL-3.0-only
#include "gui/shell/live_panel.h"

#include "backends/backend.h"
#include "gui/kit/style.h"
#include "gui/session/wording.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTextDocument>

namespace toroid {

LivePanel::LivePanel(Session& session, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_age(new QLabel)
    , m_lock(new QPushButton)
    , m_logIn(new QPushButton(tr("Log In Again")))
{
    setObjectName("LivePanel");
    m_age->setObjectName("age");
    m_age->setTextFormat(Qt::PlainText);
    m_lock->setObjectName("lock");
    m_logIn->setObjectName("logIn");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(10);
    row->addWidget(m_age);
    row->addWidget(m_lock);
    row->addWidget(m_logIn);

    m_ageing.setInterval(std::chrono::seconds(1));
    connect(&m_ageing, &QTimer::timeout, this, &LivePanel::refresh);
    connect(&session, &Session::snapshotChanged, this, &LivePanel::refresh);
    connect(m_lock, &QPushButton::clicked, this,
            [this] { m_session.setUnlocked(!m_session.snapshot()->live.value_or(SlurmStatus()).isUnlocked); });
    connect(m_logIn, &QPushButton::clicked, &session, &Session::pollNow);
    refresh();
}

void LivePanel::refresh()
{
    const auto snapshot = m_session.snapshot();
    const auto& live = snapshot->live;
    setVisible(live.has_value());
    if (!live) {
        m_ageing.stop();
        m_wasConnected = true;
        m_wasRefused = false;
        return;
    }
    if (!m_ageing.isActive())
        m_ageing.start();

    const auto age = wallClock() - live->seenAt;
    const bool isStale = !live->isConnected() || age > 2 * live->pause + Seconds(5);
    m_age->setText(!isStale              ? tr("Every %1").arg(Wording::duration(live->pause))
                   : live->isConnected() ? tr("Data is %1 old; Slurm is slow").arg(Wording::duration(age))
                   : live->isRefused()   ? tr("Data is %1 old; login refused").arg(Wording::duration(age))
                                         : tr("Data is %1 old; reconnecting").arg(Wording::duration(age)));
    if (const auto* role = isStale ? "alert" : "muted"; m_age->property("role") != QLatin1StringView(role))
        style::setRole(m_age, role);
    auto details = live->site.complaints;
    details.insert(details.begin(), live->trouble);
    m_age->setToolTip(Qt::convertFromPlainText((tr("Last polled %1, as %2. F5 polls at once.\n")
                                                    .arg(Wording::fullMoment(live->seenAt), toQString(live->site.user))
                                                + toQString(joined(details, "\n")))
                                                   .trimmed()));

    m_lock->setText(live->isUnlocked ? tr("Lock") : tr("Unlock"));
    style::setRole(m_lock, live->isUnlocked ? "armed" : "");
    m_lock->setIcon(style::icon(live->isUnlocked ? QStringLiteral("unlocked") : QStringLiteral("locked")));
    m_lock->setToolTip(live->isUnlocked
                           ? tr("Administrative commands are sent to the cluster, and Slurm's permissions decide.")
                           : tr("Only your own jobs can be changed. Unlock to administer the cluster."));

    m_lock->setVisible(!live->isRefused());
    m_logIn->setVisible(live->isRefused());
    announceContact(*live);
}

void LivePanel::announceContact(const SlurmStatus& live)
{
    const bool wasRefused = std::exchange(m_wasRefused, live.isRefused());
    if (std::exchange(m_wasConnected, live.isConnected()) == live.isConnected() && wasRefused == live.isRefused())
        return;
    const auto trouble = toQString(live.trouble);
    if (live.isConnected())
        emit contactRestored();
    else if (live.login == SshLogin::AwaitsUsersConnection)
        emit contactLost(tr("Toroid has stopped logging in, so that your account isn't banned. Log in with “ssh -M %1” "
                            "in a terminal, and it goes on: %2")
                             .arg(toQString(live.host), trouble));
    else if (live.isRefused())
        emit contactLost(tr("Toroid has stopped logging in, so that your account isn't banned. Choose Log In Again "
                            "once ssh lets you in: %1")
                             .arg(trouble));
    else
        emit contactLost(tr("The cluster can't be reached, and is tried again by itself: %1").arg(trouble));
}

} // namespace toroid
