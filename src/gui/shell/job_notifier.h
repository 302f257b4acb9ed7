// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "gui/session/session.h"

namespace toroid {

/// Sends a desktop notification when the user's real jobs start or end.
class JobNotifier : public QObject {
    Q_OBJECT

public:
    explicit JobNotifier(Session& session);

    [[nodiscard]] static bool isEnabled();
    static void setEnabled(bool isEnabled);

signals:
    void notified(const QString& title, const QString& text);

private:
    void notifyOfChanges();
    static void sendToDesktop(const QString& title, const QString& text);

    Session& m_session;
    SnapshotPtr m_lastSnapshot;
};

} // namespace toroid
