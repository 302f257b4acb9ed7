// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace toroid {

/// The part of the header that shows how old a real cluster's data is, and locks or unlocks administration.
class LivePanel : public QWidget {
    Q_OBJECT

public:
    explicit LivePanel(Session& session, QWidget* parent = nullptr);

signals:
    void connectionLost(const QString& message);
    void connectionRestored();

private:
    void refresh();
    void reportConnectionChange(const SlurmStatus& slurmStatus);

    Session& m_session;
    QLabel* m_ageLabel;
    QPushButton* m_lockButton;
    QPushButton* m_logInButton;
    /// Updates the displayed age every second, even when no snapshot arrives.
    QTimer m_ageTimer;
    bool m_wasConnected = true;
    bool m_wasLoginRefused = false;
};

} // namespace toroid
