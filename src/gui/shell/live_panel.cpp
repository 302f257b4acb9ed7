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
    , m_ageLabel(new QLabel)
    , m_lockButton(new QPushButton)
    , m_logInButton(new QPushButton(tr("Log In Again")))
{
    setObjectName("LivePanel");
    m_ageLabel->setObjectName("age");
    m_ageLabel->setTextFormat(Qt::PlainText);
    m_lockButton->setObjectName("lock");
    m_logInButton->setObjectName("logIn");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(10);
    row->addWidget(m_ageLabel);
    row->addWidget(m_lockButton);
    row->addWidget(m_logInButton);

    m_ageTimer.setInterval(std::chrono::seconds(1));
    connect(&m_ageTimer, &QTimer::timeout, this, &LivePanel::refresh);
    connect(&session, &Session::snapshotChanged, this, &LivePanel::refresh);
    connect(m_lockButton, &QPushButton::clicked, this,
            [this] { m_session.setUnlocked(!m_session.snapshot()->live.value_or(SlurmStatus()).isUnlocked); });
    connect(m_logInButton, &QPushButton::clicked, &session, &Session::pollNow);
    refresh();
}

void LivePanel::refresh()
{
    const auto snapshot = m_session.snapshot();
    const auto& slurmStatus = snapshot->live;
    setVisible(slurmStatus.has_value());
    if (!slurmStatus) {
        m_ageTimer.stop();
        m_wasConnected = true;
        m_wasLoginRefused = false;
        return;
    }
    if (!m_ageTimer.isActive())
        m_ageTimer.start();

    const auto age = wallClock() - slurmStatus->lastPollAt;
    const bool isPollOverdue = age > 2 * slurmStatus->pause + Seconds(5);
    const bool isStale = !slurmStatus->isConnected() || isPollOverdue;
    m_ageLabel->setText(!isStale                     ? tr("Every %1").arg(Wording::duration(slurmStatus->pause))
                        : slurmStatus->isConnected() ? tr("Data is %1 old; Slurm is slow").arg(Wording::duration(age))
                        : slurmStatus->isRefused()   ? tr("Data is %1 old; login refused").arg(Wording::duration(age))
                                                     : tr("Data is %1 old; reconnecting").arg(Wording::duration(age)));
    if (const auto* role = isStale ? "alert" : "muted"; m_ageLabel->property("role") != QLatin1StringView(role))
        style::setRole(m_ageLabel, role);
    auto details = slurmStatus->site.rowErrors;
    details.insert(details.begin(), slurmStatus->pollError);
    m_ageLabel->setToolTip(Qt::convertFromPlainText(
        (tr("Last polled %1, as %2. F5 polls at once.\n")
             .arg(Wording::fullMoment(slurmStatus->lastPollAt), toQString(slurmStatus->site.user))
         + toQString(joined(details, "\n")))
            .trimmed()));

    m_lockButton->setText(slurmStatus->isUnlocked ? tr("Lock") : tr("Unlock"));
    style::setRole(m_lockButton, slurmStatus->isUnlocked ? "armed" : "");
    m_lockButton->setIcon(style::icon(slurmStatus->isUnlocked ? QStringLiteral("unlocked") : QStringLiteral("locked")));
    m_lockButton->setToolTip(
        slurmStatus->isUnlocked ? tr("Administrative commands are sent to the cluster, and Slurm's permissions decide.")
                                : tr("Only your own jobs can be changed. Unlock to administer the cluster."));

    m_lockButton->setVisible(!slurmStatus->isRefused());
    m_logInButton->setVisible(slurmStatus->isRefused());
    reportConnectionChange(*slurmStatus);
}

void LivePanel::reportConnectionChange(const SlurmStatus& slurmStatus)
{
    const bool wasRefused = std::exchange(m_wasLoginRefused, slurmStatus.isRefused());
    if (std::exchange(m_wasConnected, slurmStatus.isConnected()) == slurmStatus.isConnected()
        && wasRefused == slurmStatus.isRefused())
        return;
    const auto pollError = toQString(slurmStatus.pollError);
    if (slurmStatus.isConnected())
        emit connectionRestored();
    else if (slurmStatus.login == SshLogin::AwaitsUsersConnection)
        emit connectionLost(
            tr("Toroid has stopped logging in, so that your account isn't banned. Log in with “ssh -M %1” "
               "in a terminal, and it goes on: %2")
                .arg(toQString(slurmStatus.host), pollError));
    else if (slurmStatus.isRefused())
        emit connectionLost(tr("Toroid has stopped logging in, so that your account isn't banned. Choose Log In Again "
                               "once ssh lets you in: %1")
                                .arg(pollError));
    else
        emit connectionLost(tr("The cluster can't be reached, and is tried again by itself: %1").arg(pollError));
}

} // namespace toroid
