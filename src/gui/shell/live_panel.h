// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace toroid {

/// The header's part for a real cluster: how fresh its data is, and the lock on administration.
class LivePanel : public QWidget {
    Q_OBJECT

public:
    explicit LivePanel(Session& session, QWidget* parent = nullptr);

signals:
    void contactLost(const QString& message);
    void contactRestored();

private:
    void refresh();
    void announceContact(const SlurmStatus& live);

    Session& m_session;
    QLabel* m_age;
    QPushButton* m_lock;
    QPushButton* m_logIn;
    /// The age grows while nothing else happens.
    QTimer m_ageing;
    bool m_wasConnected = true;
    bool m_wasRefused = false;
};

} // namespace toroid
